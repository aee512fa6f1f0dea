import json
from pathlib import Path

import pytest
from junitparser import JUnitXml
from typer.testing import CliRunner

from groundcritic import Case, Critic
from groundcritic.cli.formats import View, Writer
from groundcritic.cli.main import app
from groundcritic.evaluation.jobs import Checked, Result
from groundcritic.rules import RULES

EXAMPLES = Path(__file__).parents[2] / "examples/check"
GOOD = json.dumps({"id": "good", "draft": "The depot opens at 9.", "evidence": ["The depot opens at 9."]})
WRONG = json.dumps({"id": "wrong", "draft": "The depot opens at 9.", "evidence": []})
BROKEN = json.dumps({"id": "broken", "draft": None, "evidence": []})


@pytest.fixture(autouse=True)
def _scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(*args, rows=()):
    return CliRunner().invoke(app, list(map(str, args)), input="\n".join(rows))


def reports(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


@pytest.mark.parametrize("format", ["text", "concise", "json", "junit", "html"])
@pytest.mark.parametrize(("rows", "status"), [([GOOD], 0), ([GOOD, WRONG], 1), ([BROKEN, WRONG], 2), ([], 2)])
def test_exit_status(format, rows, status):
    result = run("check", "-", "--format", format, rows=rows)
    assert result.exit_code == status and "bug" not in result.output


def test_a_bad_row_or_file_keeps_its_place():
    result = run("check", "gone.json", "-", "--format", "json", rows=[GOOD, "{oops", BROKEN, WRONG])
    assert [(report["id"], report["verdict"]) for report in reports(result)] == [
        (None, "unchecked"),
        ("good", "pass"),
        (None, "unchecked"),
        ("broken", "unchecked"),
        ("wrong", "fail"),
    ]
    assert "<stdin>:2: not valid JSON" in result.stderr and "gone.json: cannot be read" in result.stderr
    assert reports(result)[3]["not_checked"][0]["reason"].startswith("<stdin>:3: draft")


def test_a_crash_in_one_row_is_unchecked_and_the_rest_go_on(monkeypatch):
    real = Critic.check
    monkeypatch.setattr(Critic, "check", lambda self, case: real(self, case) if case.id == "good" else 1 / 0)
    result = run("check", "-", "--format", "json", rows=[WRONG, GOOD])
    assert ([report["verdict"] for report in reports(result)], result.exit_code) == (["unchecked", "pass"], 2)


@pytest.mark.parametrize("format", ["text", "json", "junit", "html"])
def test_half_an_emoji_is_no_crash(format):
    row = json.dumps({"id": "a\ud83d", "draft": "It is 28C \ud83d", "evidence": [{"json": {"t\ud83d": 12}}]})
    result = run("check", "-", "--format", format, rows=[row, row.replace("a\\ud83d", "b"), GOOD])
    assert result.exit_code in (1, 2) and "bug" not in result.output and "good" in result.stdout


def test_junit_counts_an_unchecked_case_as_an_error():
    assert run("check", "-", "-o", "out.xml", rows=[GOOD, WRONG, BROKEN]).stdout == ""
    [suite] = JUnitXml.fromfile("out.xml")
    assert (suite.tests, suite.failures, suite.errors) == (3, 1, 1)
    assert [[type(r).__name__ for r in test.result] for test in suite] == [[], ["Failure"], ["Error"]]


def test_no_private_evidence_is_kept_on_the_way_to_the_page():
    note = {"id": "note", "text": "The margin is thin.", "private": True}
    case = Case(draft="It opens at 9.", evidence=["It opens at 9.", note])
    kept = View("html")(Checked("a.jsonl:1", case, Critic().check(case), 0.0))
    assert "It opens at 9." in kept and "margin" not in kept


def test_the_shipped_examples_get_the_verdicts_of_their_labels():
    labels = [
        json.loads(line)["label"] for line in (EXAMPLES / "cases.jsonl").read_text("utf-8").splitlines()
    ]
    result = run("check", EXAMPLES / "cases.jsonl", EXAMPLES / "ragas.csv", "--format", "json")
    assert [report["ok"] for report in reports(result)] == [label == "supported" for label in labels] + [
        True,
        False,
    ]


def test_a_draft_with_evidence_files():
    files = ["--draft", EXAMPLES / "reply.md", "--evidence", EXAMPLES / "order.json", EXAMPLES / "returns.md"]
    [report] = reports(run("check", *files, "--checklist", EXAMPLES / "checklist.yaml", "--format", "json"))
    [finding] = report["findings"]
    assert (finding["rule"], finding["evidence"][0]["id"]) == ("number-mismatch", "returns")


@pytest.mark.parametrize(("inside", "status"), [("", 0), ("<failure/>", 1)])
def test_a_junit_file_as_evidence(inside, status):
    Path("ci.xml").write_text(f'<testsuite><testcase name="test_sso">{inside}</testcase></testsuite>')
    assert run("check", "--draft", "-", "--evidence", "ci.xml", rows=["All tests pass."]).exit_code == status


def test_select_ignore_and_a_checklist_for_trial_runs():
    Path("trial.yaml").write_text("warn: all")
    assert "warning[no-evidence]" in run("check", "-", "--checklist", "trial.yaml", rows=[WRONG]).stdout
    for flags in (["--select", "misquote,empty-draft"], ["--ignore", "no-evidence"]):
        assert "[no-evidence]" not in run("check", "-", *flags, rows=[WRONG]).stdout


def test_a_system_prompt_is_evidence_unless_that_is_turned_off():
    said = [("system", "The depot opens at 9."), ("user", "When?"), ("assistant", "The depot opens at 9.")]
    row = json.dumps({"messages": [{"role": role, "content": text} for role, text in said]})
    assert run("check", "-", rows=[row]).exit_code == 0
    assert "[no-evidence]" in run("check", "-", "--no-system-as-evidence", rows=[row]).stdout
    assert run("check", "-", "--system-as-evidence", rows=[row]).exit_code == 0


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ([], "nothing to check"),
        (["-", "--select", "misqoute"], "did you mean 'misquote'"),
        (["-", "--select", ""], "nothing would be checked"),
        (["-", "--threshold", "2"], "threshold"),
        (["-", "--threshold", ".5", "--strictness", "strict"], "not both"),
        (["--evidence", "a.txt"], "go with --draft"),
        (["--draft", "gone.txt"], "gone.txt: cannot be read"),
        (["-", "--engine", "ray"], "not standard input"),
        (["-", "--output", "no/folder.jsonl"], "folder.jsonl"),
    ],
)
def test_wrong_use(args, cause):
    result = run("check", *args, rows=[GOOD])
    assert result.exit_code == 2 and cause in result.stderr


def test_the_output_never_overwrites_an_input():
    Path("a.jsonl").write_text(GOOD)
    assert run("check", "a.jsonl", "--output", "./a.jsonl").exit_code == 2
    assert Path("a.jsonl").read_text() == GOOD


def test_rule_lists_all_and_explains_each():
    assert [rule["name"] for rule in reports(run("rule", "--format", "json"))] == list(RULES)
    for name in RULES:
        assert name in run("rule").stdout and "Passing example" in run("rule", name).stdout
    assert "error[no-evidence]" in run("rule", "no-evidence").stdout
    assert "did you mean 'misquote'" in run("rule", "misquoted").stderr


@pytest.mark.parametrize(("problem", "status"), [("", 1), ("not checked: The model is missing.", 2)])
def test_a_failed_case_that_was_not_checked_in_full_exits_with_2(problem, status):
    writer = Writer("json", None)
    writer.write(iter([Result("digest", "fail", problem, "{}")]))
    assert writer.status() == status


@pytest.mark.parametrize("options", [[], ["--format", "json"], ["--format", "junit"], ["-o", "out.jsonl"]])
def test_a_case_that_fails_and_is_also_unchecked_exits_with_2(options):
    case = {"draft": {"note": "Pay [7]."}, "evidence": ["Pay."], "checklist": {"must_mention": ["ferry"]}}
    assert run("check", "-", *options, rows=[json.dumps(case)]).exit_code == 1
    case["checklist"]["ground"] = ["/absent"]
    assert [
        report["verdict"]
        for report in reports(run("check", "-", "--format", "json", rows=[json.dumps(case)]))
    ] == ["fail"]
    assert run("check", "-", *options, rows=[json.dumps(case)]).exit_code == 2
    assert run("repair", "-", "--no-store", rows=[json.dumps(case)]).exit_code == 2
