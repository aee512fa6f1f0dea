import json

import pytest

from groundcritic.readers.evidence import read_draft, read_evidence_files
from groundcritic.readers.transcripts import read_case
from groundcritic.types.errors import InputError


def items(tmp_path, name, text, encoding="utf-8"):
    (tmp_path / name).write_bytes(text.encode(encoding))
    return read_evidence_files([tmp_path / name])


ROWS = [{"item": "Café", "units": 1200, "price": 12.5, "code": "007"}]


@pytest.mark.parametrize(
    "text",
    [
        "item,units,price,code\nCafé,1200,12.5,007\n",
        "item,units,price,code,\r\n\r\nCafé, 1200, 1.25E+01, 007,\r\n,,,,\r\n",
        "sep=;\nitem;units;price;code\nCafé;1.200;12,5;007\n",
        "item\tunits\tprice\tcode\nCafé\t1200\t12.5\t007",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_table_becomes_rows(tmp_path, text, encoding):
    assert items(tmp_path, "stock.csv", text, encoding) == [
        {"id": "stock", "title": "stock.csv", "json": ROWS}
    ]


def test_a_title_is_kept_and_an_ambiguous_number_stays_as_written(tmp_path):
    table, title = items(tmp_path, "stock.csv", "Stock in May;\n\nitem;units\nTea;1.200\n")
    assert (table["json"], title["text"]) == ([{"item": "Tea", "units": "1.200"}], "Stock in May")


@pytest.mark.parametrize(
    ("name", "text", "key", "value"),
    [
        ("a.md", "One.\r\nTwo.\r\n", "text", "One.\nTwo."),
        ("a.json", '{"id": 7, "text": "hi", "likes": 3}', "json", {"id": 7, "text": "hi", "likes": 3}),
        ("a.yaml", "policy: {cap: 50}", "policy", {"cap": 50}),
        ("a.jsonl", '{"n": 1}\n\n{"n": 2}\n', "json", [{"n": 1}, {"n": 2}]),
        ("a.xml", "<testsuite/>", "tests", "<testsuite/>"),
        ("a.log", "=== 3 passed in 0.12s ===", "json", "=== 3 passed in 0.12s ==="),
    ],
)
def test_each_kind_of_file(tmp_path, name, text, key, value):
    assert items(tmp_path, name, text) == [{"id": "a", "title": name, key: value}]


def test_a_list_of_evidence_items_keeps_its_ids_and_its_privacy(tmp_path):
    listed = [{"id": "s1", "text": "Open."}, {"id": "note", "text": "Secret.", "private": True}]
    assert items(tmp_path, "a.json", json.dumps(listed)) == listed


def test_files_of_one_name_get_different_ids(tmp_path):
    paths = [tmp_path / "a.txt", tmp_path / "a.md"]
    for path in paths:
        path.write_text("x")
    assert [item["id"] for item in read_evidence_files(paths)] == list(map(str, paths))


def test_broken_evidence_is_an_error_and_a_broken_draft_is_text(tmp_path):
    with pytest.raises(InputError, match=r"a\.json: not valid JSON"):
        items(tmp_path, "a.json", '{"amount": 8')
    assert read_draft(tmp_path / "a.json") == '{"amount": 8'
    (tmp_path / "a.json").write_text('{"amount": 8}')
    assert read_draft(tmp_path / "a.json") == {"amount": 8}


def test_a_file_named_as_a_policy_is_one(tmp_path):
    paths = [tmp_path / "refund-policy.yaml", tmp_path / "order.yaml"]
    for path in paths:
        path.write_text("cap: 50")
    policy, order = read_evidence_files(paths)
    assert policy["policy"] == order["json"] == {"cap": 50}


OPEN, NOTE = {"id": "s1", "text": "Open."}, {"id": "note", "text": "Secret.", "private": True}


def evidence(tmp_path, name, content):
    text = content if isinstance(content, str) else json.dumps(content)
    return read_case({"draft": "", "evidence": items(tmp_path, name, text)}).evidence


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.json", [OPEN | {"source": "faq.md"}, NOTE]),
        ("a.json", {"version": 1, "evidence": [OPEN, NOTE]}),
        ("a.json", {"version": 1, "updated": "May", "items": [OPEN, NOTE]}),
        ("a.json", {"private": True, "evidence": ["Secret."]}),
        ("a.json", [OPEN, {"page_content": "Secret.", "metadata": {"private": True}}]),
        ("a.jsonl", f"{json.dumps(OPEN | {'score': 1})}\n{json.dumps(NOTE)}"),
        ("a.csv", "id,text,private\ns1,Open.,FALSE\nnote,Secret.,TRUE"),
        ("a.csv", "Note;Is private\nOpen.;\nSecret.;yes"),
        ("a.md", "---\nprivate: true\n---\nSecret."),
        ("policy.yaml", "private: true\ncap: 50\nnote: Secret."),
    ],
)
def test_private_is_honoured_in_any_layout(tmp_path, name, content):
    found = evidence(tmp_path, name, content)
    assert [item.private for item in found if "Secret" in repr(item)] == [True]
    assert not any(item.private for item in found if "Open" in repr(item))


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.json", [OPEN, {"text": "Secret.", "privat": True}], "item 2: .*did you mean 'private'"),
        ("a.json", {"text": "Secret.", "Private": True}, "did you mean 'private'"),
        ("a.json", [{"cost": 5}, NOTE], "item 1: "),
        ("a.json", {"rows": [{"cost": 5, "private": True}]}, "/rows/0 is marked private"),
        ("a.json", {"polcy": {"cap": 50}}, "did you mean 'policy'"),
        ("a.json", {"policy": {"cap": 50}, "owner": "billing"}, "unknown key 'owner'"),
        ("a.csv", "text,private\nOpen.,no\nSecret.,staff", "row 2: private: expected true or false"),
    ],
)
def test_a_safety_key_that_cannot_be_honoured_is_refused(tmp_path, name, content, cause):
    with pytest.raises(InputError, match=f"{name}: .*{cause}"):
        evidence(tmp_path, name, content)


@pytest.mark.parametrize(
    "wrap", [dict, lambda item: [OPEN, item], lambda item: {"version": 2, "rules": [item]}]
)
def test_a_policy_with_a_description_is_a_policy(tmp_path, wrap):
    found = evidence(tmp_path, "a.json", wrap({"description": "Refund caps", "policy": {"cap": 50}}))
    assert found[-1].policy == {"cap": 50}


def test_a_tools_own_data_may_use_the_same_words(tmp_path):
    for value in (
        {"private": False, "private_ip": "10.0.0.7", "policy": "strict"},
        {"evidence": [1], "n": 2},
    ):
        assert evidence(tmp_path, "a.json", value)[0].data == value
    (wrapped,) = evidence(tmp_path, "a.json", {"json": {"repo": "x", "private": True}})
    assert (wrapped.private, wrapped.data["private"]) == (False, True)


@pytest.mark.parametrize(
    ("text", "last"),
    [
        ("Stock, May 2026\n\nitem;price\nTea;1,5\nBun;2,5\n", {"item": "Bun", "price": 2.5}),
        ("Stock\nitem\tprice\nTea\t1,5\nBun\t2,5\n", {"item": "Bun", "price": 2.5}),
        ("a;b;c\n1;2\n3;4;5\n6;7\n", {"a": 6, "b": 7}),
        ("id,tags\n1,a;b\n2,c;d\n", {"id": 2, "tags": "c;d"}),
        ('id,note\n1,"a; b, c"\n2,it\'s; fine\n', {"id": 2, "note": "it's; fine"}),
        ("name\nAna\nBob\n", {"name": "Bob"}),
    ],
)
def test_the_separator_is_told_from_marks_in_titles_and_cells(tmp_path, text, last):
    assert items(tmp_path, "a.csv", text)[0]["json"][-1] == last
