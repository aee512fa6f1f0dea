"""`output/` holds what the real runners wrote for one suite: two tests pass, one fails, one is skipped."""

import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from groundcritic import check
from groundcritic.evidence.test_runs import UnreadableError, read_run

OUTPUTS = {
    path.name: path.read_text("utf-8") for path in sorted((Path(__file__).parent / "output").iterdir())
}
RAN = [name for name in OUTPUTS if not name.startswith("broken")]
SAVED = {
    "as printed": lambda text: text,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "byte order mark": lambda text: "\ufeff" + text,
    "shell result": lambda text: {"exit_code": 1, "stdout": text, "stderr": ""},
    "MCP result": lambda text: {"content": [{"type": "text", "text": text}]},
}


def rules(report):
    return {finding.rule for finding in report.findings if finding.certain}


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("name", RAN)
def test_every_runner_gives_the_same_counts(name, saved):
    run = read_run(SAVED[saved](OUTPUTS[name]))
    assert run.describe() == "2 passed, 1 failed, 1 skipped"
    assert [test.name.lower().endswith("total") for test in run.tests if test.status == "failed"] == [True]


@pytest.mark.parametrize("key", ["tests", "json"])
@pytest.mark.parametrize("name", RAN)
def test_a_draft_is_held_to_the_run(name, key):
    evidence = [{"id": "run", key: OUTPUTS[name]}]
    red = "TestTotal" if name.startswith("go") else "test_total"
    assert rules(check(f"2 tests passed, and {red} failed.", evidence)) == set()
    assert rules(check("All tests pass.", evidence)) == {"test-not-green"}
    assert rules(check(f"{red} passes.", evidence)) == {"test-not-green"}


@pytest.mark.parametrize("name", sorted(OUTPUTS.keys() - RAN))
def test_a_failed_build_or_collection_is_red(name):
    assert rules(check("No tests failed.", [{"id": "run", "json": OUTPUTS[name]}])) == {"test-not-green"}


@pytest.mark.parametrize(("name", "end"), [("go.jsonl", "TestRemove"), ("pytest-verbose.txt", "test_remove")])
def test_output_that_was_cut_before_the_red_test_is_not_green(name, end):
    text = OUTPUTS[name]
    assert read_run(text[: text.index("\n", text.index(end))]).red


def test_a_place_slices_the_output():
    text = OUTPUTS["pytest.txt"]
    finding = check("All tests pass.", [{"id": "run", "json": {"stdout": text}}]).findings[0]
    assert finding.evidence[0].pointer == "/stdout"
    assert text[slice(*finding.evidence[0].span)].startswith("FAILED tests/test_cart.py::test_total")


def test_xml_entities_are_never_expanded():
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    report = f'<!DOCTYPE t [<!ENTITY e0 "x">{entities}]><testsuite><testcase name="&e9;"/></testsuite>'
    with pytest.raises(UnreadableError, match="entities"):
        read_run(report, expected=True)


@pytest.mark.parametrize(
    ("tests", "cause"),
    [
        ([{"name": "test_a"}], "/0 has neither passed nor status"),
        ([{"name": "test_a", "status": "running"}], "/0 has 'running'"),
        (["test_a"], "/0 is not an object"),
        ('<testsuite><testcase name="test_a"/>', "not well formed"),
        ("looks fine", "no format that is known"),
    ],
)
def test_a_report_that_cannot_be_read_never_passes(tests, cause):
    report = check("test_a passes.", [{"id": "ci", "tests": tests}])
    assert not report.ok
    assert cause in report.not_checked[0].reason


@pytest.mark.parametrize(
    "data", ["The motion passed in 1990.", {"tests": [{"name": "iron", "result": "low"}]}]
)
def test_other_data_is_no_run(data):
    assert read_run(data) is None


KEYS = st.sampled_from(
    ["tests", "summary", "results", "name", "status", "passed", "exitcode", "stdout", "Action", "Package"]
)
SHAPES = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 3) | st.sampled_from(["pass", "test_a", "1 passed in 1s"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=4),
)


@given(SHAPES)
def test_any_shape_reads_alike_as_a_value_and_as_a_string(data):
    runs = [read_run(one) for one in (data, data if isinstance(data, str) else json.dumps(data))]
    assert len({run and run.describe() for run in runs}) == 1
