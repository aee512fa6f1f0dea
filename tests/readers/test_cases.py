import csv
import gzip
import io
import json
import re

import pyarrow
import pyarrow.parquet
import pytest
from hypothesis import given
from hypothesis import strategies as st

from groundcritic.readers.cases import read_rows
from groundcritic.types import limits
from groundcritic.types.errors import InputError

CASES = [
    {
        "id": "101",
        "draft": "The café opens at 12:30; really.",
        "evidence": ["Opens 12:30.", 'It\'s "new", too'],
    },
    {"id": "102", "draft": "no", "evidence": ["Two\nlines"]},
]
LINES = "".join(json.dumps(case, ensure_ascii=False) + "\n" for case in CASES)
YAML = """\
- id: 101
  draft: The café opens at 12:30; really.
  evidence: [Opens 12:30., 'It''s "new", too']
- {id: 102, draft: no, evidence: "Two\\nlines"}
"""


def table(header=("id", "draft", "evidence"), cell=json.dumps, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(
        [header, *([c["id"], c["draft"], cell(c["evidence"])] for c in CASES)]
    )
    return text.getvalue()


def rows_of(tmp_path, name, content):
    (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return list(read_rows(tmp_path / name))


def outcomes(rows):
    results = []
    for row in rows:
        try:
            case = row.case()
            results.append({"id": case.id, "draft": case.draft, "evidence": [e.text for e in case.evidence]})
        except InputError as error:
            results.append(str(error).rpartition("/")[2])
    return results


FORMS = {
    "a.jsonl": LINES,
    "lines.json": LINES,
    "blank-lines.JSONL": "\n" + LINES.replace("\n", "\n  \n") + "\x1a",
    "list.json": json.dumps(CASES, indent=2),
    "list-on-one-line.jsonl": json.dumps(CASES),
    "item-a-line.json": "[\n" + ",\n".join(map(json.dumps, CASES)) + "\n]",
    "jq.json": "\n".join(json.dumps(case, indent=2) for case in CASES),
    "wrapped.json": json.dumps({"cases": CASES}),
    "columns.json": json.dumps({key: [case[key] for case in CASES] for key in CASES[0]}),
    "pandas.json": json.dumps({k: {str(n): c[k] for n, c in enumerate(CASES)} for k in CASES[0]}),
    "a.yaml": YAML,
    "yaml-unnamed": YAML,
    "documents.yml": "---\n".join(json.dumps(case) + "\n" for case in CASES),
    "a.csv": table(),
    "csv-unnamed": table(),
    "semicolons.csv": "sep=;\n" + table(delimiter=";"),
    "a.tsv": table(delimiter="\t"),
    "title.csv": "Answers for review,,\n\n" + table() + ",,\n\n",
    "headers.csv": table((" ID", "Actual Output ", "Retrieval-Context")),
    "python-lists.csv": table(cell=repr),
    "numpy-lists.csv": table(cell=lambda texts: "[" + "\n ".join(map(repr, texts)) + "]"),
    "float-ids.csv": table().replace("101", "101.0"),
    "deepeval.csv": table(("id", "actual_output", "retrieval_context"), "|".join),
}


@pytest.mark.parametrize("name", FORMS)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_every_way_to_save_the_cases_reads_the_same(tmp_path, name, encoding):
    data = FORMS[name].encode(encoding)
    assert outcomes(rows_of(tmp_path, name, data)) == CASES
    assert outcomes(rows_of(tmp_path, name + ".gz", gzip.compress(data))) == CASES


@pytest.mark.parametrize("end", ["\r\n", "\r"])
def test_line_ends(tmp_path, end):
    assert outcomes(rows_of(tmp_path, "a.jsonl", LINES.replace("\n", end))) == CASES
    assert outcomes(rows_of(tmp_path, "a.yaml", YAML.replace("\n", end))) == CASES


def test_parquet_with_evidence_of_several_kinds(tmp_path):
    evidence = [{"id": "a", "text": "Open."}, {"id": "b", "error": "timeout"}]
    pyarrow.parquet.write_table(
        pyarrow.Table.from_pylist([{"draft": "x", "evidence": evidence}]), tmp_path / "p"
    )
    [row] = read_rows(tmp_path / "p")
    first, second = row.case().evidence
    assert (first.text, second.error) == ("Open.", "timeout")


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (b'{"draft": "x", ', "not valid JSON"),
        (b"[1, 2]", "expected an object"),
        (b'{"draft": "x"}', "evidence: is required"),
        (b'{"draft": "x", "draft": "y", "evidence": []}', "appears twice"),
        (b'{"answer": "x", "response": "y", "contexts": []}', "could be the draft"),
        (b'{"draft": "x", "evidence": [], "checklist": {"must_site": []}}', "did you mean 'must_cite'"),
        (b'{"draft": "\xe9\x00", "evidence": []}', "not UTF-8"),
        (b"[" * 100_000, "nested"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
@pytest.mark.parametrize("position", [0, 1])
@pytest.mark.parametrize("name", ["a.jsonl", "unnamed"])
def test_a_bad_row_costs_only_itself(tmp_path, bad, cause, position, name):
    lines = [json.dumps(case).encode() for case in CASES]
    lines.insert(position, bad)
    results = outcomes(rows_of(tmp_path, name, b"\n".join(lines)))
    problem = results.pop(position)
    assert problem.startswith(f"{name}:{position + 1}: ") and cause in problem
    assert results == CASES


@pytest.mark.parametrize(
    ("name", "text", "problem"),
    [
        ("a.json", '[\n{"draft": "a", "evidence": []},\n{"draft": 5, "evidence": []}]', "a.json:3: draft"),
        ("a.json", '[\n{"draft": "a", "evidence": []},\n', "the rest of the file was not read"),
        ("a.yaml", "- {draft: a, evidence: []}\n\n- {draft: b}", "a.yaml:3: evidence"),
        ("a.csv", 'draft,evidence\n"two\nlines",x\na, b, c\n', "a.csv:4: has 3 cells under 2 headers"),
        (
            "a.csv",
            'draft,evidence\n"open,x\nnext,y\n',
            "a.csv:2: not valid CSV, in a row that runs to line 3",
        ),
        ("a.csv", 'draft,evidence\nx,"[\'cut sho"\n', "not a whole one"),
        ("a.csv", "draft,evidence\nx,['a' 'b' ... 'z']\n", "not a whole one"),
        ("a.csv", "draft,evidence,now\nx,y,46146\n", "ISO 8601"),
        ("a.csv", "draft,Draft,evidence\nx,y,z\n", "2 columns are named 'draft'"),
        ("a.csv", "reply,sources\nx,y\n", "no header names a draft column"),
        ("a.json", '{"checklist": {}, "cases": [{"draft": "a", "evidence": []}]}', "--checklist"),
        *((name, text, "holds no cases") for name, text in [("a", ""), ("a.json", "[]"), ("a.yaml", "# no")]),
        ("a.csv", "draft,evidence\n", "holds no cases"),
    ],
)
def test_the_last_row_names_the_place_and_the_cause(tmp_path, name, text, problem):
    assert problem in outcomes(rows_of(tmp_path, name, text))[-1]


def test_a_cut_gzip_file_keeps_the_rows_before_the_cut(tmp_path):
    text = "".join(json.dumps({"id": n, "draft": "x", "evidence": []}) + "\n" for n in range(5000))
    packed = gzip.compress(text.encode())
    *good, last = outcomes(rows_of(tmp_path, "a.jsonl.gz", packed[: len(packed) // 2]))
    assert len(good) > 2000 and "cut short" in last


@pytest.mark.parametrize(("filler", "cause"), [(b"a", "line 3 is larger than"), (b"\n", "blank lines")])
def test_a_stream_stops_at_its_limits(tmp_path, monkeypatch, filler, cause):
    monkeypatch.setattr(limits, "MAX_RECORD_BYTES", 1000)
    monkeypatch.setattr(limits, "MAX_BLANK_LINES", 1000)
    *good, last = outcomes(rows_of(tmp_path, "a.gz", gzip.compress(LINES.encode() + filler * 10**6)))
    assert good == CASES and cause in last


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.csv", 'draft,evidence\n"' + "a\n" * 200, "is a quote left open"),
        ("a.csv", "draft,evidence\nx" + "," * 200, "separators"),
        ("a.json", "[\n" + "1\n" * 200, "more than 100 lines"),
        ("a.jsonl", '{"draft": [' + "[]," * 200, "separators"),
    ],
    ids=["csv-lines", "csv-cells", "json-lines", "json-values"],
)
def test_many_small_parts_are_limited_too(tmp_path, monkeypatch, name, text, cause):
    monkeypatch.setattr(limits, "MAX_RECORD_LINES", 100)
    monkeypatch.setattr(limits, "MAX_RECORD_MARKS", 100)
    assert cause in outcomes(rows_of(tmp_path, name, text))[-1]


def test_a_cell_may_hold_a_long_document_or_start_with_a_marker(tmp_path):
    document = "[1] " + "word " * 100_000
    assert outcomes(rows_of(tmp_path, "a.csv", f"draft,evidence\nx,{document}"))[0]["evidence"] == [document]


def test_objects_in_a_table(tmp_path):
    text = "draft,evidence,checklist.promises,expect.ok\n{'amount': 80},x,False,TRUE"
    case = rows_of(tmp_path, "a.csv", text)[0].case()
    assert (case.draft, case.checklist.promises, case.expect) == ({"amount": 80}, False, {"ok": True})


@pytest.mark.parametrize(
    "row",
    [
        {"question": "Q", "answer": "A", "contexts": ["C"], "ground_truth": "R"},
        {"user_input": "Q", "response": "A", "retrieved_contexts": ["C"], "reference_contexts": ["R"]},
        {"input": "Q", "actual_output": "A", "retrieval_context": ["C"], "context": ["R"]},
        {
            "input": "Q",
            "actualOutput": "A",
            "retrievalContext": None,
            "context": ["C"],
            "expectedOutput": "R",
        },
        {"input": "Q", "actual_output": "A", "retrieval_context": [{"context": "C", "source": "s"}]},
        {"input": "Q", "actual_output": "A", "context": ["deepeval_source=s,deepeval_context=C"]},
        {"query": "Q", "output": "A", "context": "C"},
        {"vars": {"query": "Q", "context": "C", "answer": "R"}, "response": {"output": "A", "cached": False}},
        {"results": {"results": [{"vars": {"query": "Q", "context": ["C"]}, "response": {"output": "A"}}]}},
        {"question": ["Q"], "answer": ["A"], "contexts": [["C"]]},
    ],
)
def test_other_tools_field_names(tmp_path, row):
    [case] = (row.case() for row in rows_of(tmp_path, "a.json", json.dumps(row)))
    assert (case.question, case.draft, [item.text for item in case.evidence]) == ("Q", "A", ["C"])


def test_context_ids_and_tool_calls(tmp_path):
    call = {"name": "lookup", "inputParameters": {"n": 1}, "output": {"ok": True}}
    row = {
        "response": "A",
        "retrieved_contexts": ["C", "D"],
        "retrieved_context_ids": [7, 9],
        "toolsCalled": [call],
    }
    first, second, tool = rows_of(tmp_path, "a.json", json.dumps(row))[0].case().evidence
    assert (first.id, second.id, tool.tool, tool.args, tool.data) == (
        "7",
        "9",
        "lookup",
        {"n": 1},
        {"ok": True},
    )


CHAT = [{"role": "user", "content": "Q"}, {"role": "assistant", "content": "A"}]
RAGAS_CHAT = [{"type": "human", "content": "Q"}, {"type": "ai", "content": "A"}]


@pytest.mark.parametrize("value", [CHAT, {"messages": CHAT}, [CHAT], {"user_input": RAGAS_CHAT}])
@pytest.mark.parametrize("indent", [None, 2])
def test_a_transcript_is_one_case(tmp_path, value, indent):
    [row] = rows_of(tmp_path, "a.json", json.dumps(value, indent=indent))
    assert (row.case().question, row.case().draft) == ("Q", "A")


PIECES = [*"{}[]\",:;\n\r\t-' 1", "draft", "evidence", "answer", "contexts", "messages", "null", "\\ud800"]


@given(
    st.lists(st.sampled_from([piece.encode() for piece in PIECES]) | st.binary(max_size=2), max_size=30),
    st.sampled_from([b"", b"draft,evidence\n", b'{"draft": "', b"- draft: "]),
    st.sampled_from(["a.json", "a.jsonl", "a.csv", "a.yaml", "a"]),
)
def test_any_bytes_give_cases_or_input_errors(tmp_path_factory, pieces, start, name):
    assert outcomes(rows_of(tmp_path_factory.getbasetemp(), name, start + b"".join(pieces)))


def only_case(path, text):
    path.write_text(text, encoding="utf-8")
    (row,) = read_rows(path)
    return row.case()


@pytest.mark.parametrize("padding", ["", "# é😀 padding\n" * 10_000], ids=["short", "long"])
def test_yaml_text_is_not_cut_at_a_number_sign(tmp_path, padding):
    path = tmp_path / "case.yaml"
    for number in ("#4411", "#A-17"):
        with pytest.raises(InputError, match=f"from {number} on as a comment"):
            only_case(path, f"{padding}evidence: [é😀]\ndraft: Order {number} has shipped.")
    assert only_case(path, f"{padding}evidence: [x] #1\ndraft: 'Order #4' #2").draft == "Order #4"
    assert only_case(path, f"{padding}evidence: [x]\ndraft: Shipped. # 2 notes").draft == "Shipped."


def test_other_tools_items_keep_their_flags(tmp_path):
    row = {
        "actual_output": 42,
        "retrieval_context": [{"context": "Margin 41%.", "source": "memo", "private": True}],
        "tools_called": [{"name": "a", "output": "x", "private": True}, {"name": "b", "error": "timeout"}],
    }
    case = only_case(tmp_path / "case.json", json.dumps(row))
    assert case.draft == "42"
    assert [item.private for item in case.evidence] == [True, True, False]
    assert case.evidence[2].error == "timeout"


@pytest.mark.parametrize(
    "broken", ["draft: a: b", "draft: 'open", "draft: [a", "draft: a\ndraft: b", "draft: *a"]
)
@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_a_broken_yaml_document_costs_only_itself(tmp_path, broken, end):
    first, second = map(json.dumps, CASES)
    text = f"%YAML 1.2\n---\n{first}\n---\n{broken}\n---\n{second}\n".replace("\n", end)
    rows = rows_of(tmp_path, "a.yaml", text)
    before, problem, after = outcomes(rows)
    assert [before, after] == CASES and re.match("a.yaml:4: line [56]: ", problem)
    assert rows[2].place.endswith(f"a.yaml:{7 + broken.count(chr(10))}")
