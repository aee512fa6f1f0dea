import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

from groundcritic.cli.main import app

SOURCE = "The library lends garden tools to its members on weekdays."
TRUE = {"draft": SOURCE, "evidence": [SOURCE], "label": "supported", "task": "qa"}
FALSE = {**TRUE, "draft": "Volunteers repaint the harbour wall every spring.", "label": "unsupported"}


@pytest.fixture(autouse=True)
def _scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(rows, *args, command="eval"):
    Path("cases.jsonl").write_text("\n".join(map(json.dumps, rows)))
    return CliRunner().invoke(app, [command, "cases.jsonl", *args])


def test_labels_come_from_either_field_and_unchecked_rows_are_counted_apart():
    missed = {"draft": SOURCE, "evidence": [SOURCE], "expect": {"ok": False}}
    result = run(
        [TRUE, FALSE, missed, {"draft": SOURCE, "evidence": []}, {"label": "supported"}], "--format", "json"
    )
    figures = json.loads(result.stdout)
    assert (result.exit_code, figures["unchecked"], figures["overall"]["cases"]) == (2, 2, 3)
    assert figures["overall"]["critic"]["recall"]["value"] == 0.5
    assert figures["tasks"]["qa"]["critic"]["f1"]["value"] == 1
    assert "cases.jsonl:4: has no label" in result.stderr


def test_the_table_and_the_page():
    result = run([TRUE, FALSE] * 3)
    assert result.exit_code == 0
    for words in ("span F1", "AUROC", "flag everything", "qa (6)", "unsupported-claim", "per case"):
        assert words in result.stdout
    page = run([TRUE, FALSE, {}] * 3, "--format", "html")
    assert page.exit_code == 2 and "<svg" in page.stdout and "harbour wall" in page.stdout


def test_misses_and_false_alarms_are_counted_and_listed():
    rows = [TRUE, FALSE, {**TRUE, "id": "slipped", "label": "unsupported"}, {**FALSE, "label": "supported"}]
    listed = run(rows, "--list", "misses", "--strictness", "strict").stdout
    assert listed.startswith("PASS slipped") and "FAIL" not in listed
    assert "At threshold 0.3:\n  false alarms  1 of 2   50.0" in listed
    assert run(rows, "--list", "false-alarms").stdout.startswith("FAIL (cases.jsonl:4")
    figures = json.loads(run(rows, "--format", "json").stdout)
    assert (figures["threshold"], figures["overall"]["critic"]["false_alarm_rate"]["value"]) == (0.5, 0.5)
    assert figures["misses"] == [{"place": "cases.jsonl:3", "id": "slipped"}]
    assert figures["false_alarms"] == [{"place": "cases.jsonl:4", "id": None}]


def test_a_fit_on_standard_input_shows_the_figures_at_the_new_threshold():
    rows = f"{json.dumps({**TRUE, 'label': 'unsupported'})}\n" * 29
    result = CliRunner().invoke(
        app, ["eval", "-", "--fit", "--max-miss", "0.1", "--format", "json"], input=rows
    )
    figures = json.loads(result.stdout)
    assert (figures["threshold"], figures["overall"]["cases"]) == (figures["fit"]["threshold"], 29)
    assert (figures["overall"]["misses"], figures["misses"]) == (0, [])


def test_nothing_to_score_is_an_error():
    assert run([]).exit_code == 2


def test_check_then_uses_the_fitted_threshold():
    # Labelled unsupported, though the default threshold lets it pass.
    near = {**FALSE, "draft": "The library lends tools to members."}
    assert run([near], command="check").exit_code == 0
    fit = json.loads(run([near] * 29, "--fit", "--max-miss", "0.1", "--format", "json").stdout)["fit"]
    assert f"threshold = {fit['threshold']}" in Path("groundcritic.toml").read_text()
    assert run([near], command="check").exit_code == 1


@pytest.mark.parametrize(
    ("rows", "flags", "cause"),
    [
        ([TRUE, FALSE] * 5, ["--fit", "--max-miss", "0.1"], "takes 29 cases"),
        ([TRUE] * 30 + [{}], ["--fit", "--max-false-alarm", "0.1"], "could not be checked"),
        ([FALSE] * 30, ["--fit", "--max-miss", "0.1", "--ignore", "unsupported-claim"], "keep from failing"),
        ([TRUE], ["--fit"], "--max-miss"),
        ([TRUE], ["--max-miss", "0.1"], "--fit"),
    ],
)
def test_no_threshold_is_written_that_the_cases_cannot_back(rows, flags, cause):
    result = run(rows, *flags)
    assert result.exit_code == 2 and cause in result.stderr
    assert not Path("groundcritic.toml").exists()
