"""These read a store of format version 1 that `repair` wrote. Every later release must open it."""

import json
import shutil
from pathlib import Path

import pytest
from typer.testing import CliRunner

from groundcritic import repair
from groundcritic.cli.main import app


@pytest.fixture
def store(tmp_path):
    return shutil.copy(Path(__file__).parents[1] / "store" / "version-1.sqlite", tmp_path)


def trace(store, *arguments):
    return CliRunner().invoke(app, ["trace", "--store", store, *arguments])


def rows(store, *arguments):
    return [json.loads(line) for line in trace(store, *arguments, "--format", "json").stdout.splitlines()]


@pytest.mark.parametrize("command", [[], ["show", "beach"]])
def test_a_page_is_written_with_o_but_never_over_the_store(store, tmp_path, command):
    assert trace(store, *command, "-o", str(tmp_path / "page.html")).stdout == ""
    assert (tmp_path / "page.html").read_text("utf-8").startswith("<!doctype html>")
    assert "is also an input" in trace(store, *command, "-o", store).stderr


def test_the_summary(store):
    (summary,) = rows(store)
    counts = ("runs", "passed", "repairs_attempted", "rescued", "handoffs", "escalations", "input_tokens")
    assert [summary[name] for name in counts] == [4, 1, 2, 2, 1, 1, 40]
    assert summary["rescues_by_route"] == {"patch": 1, "large": 1}
    assert summary["conductances"]["venues"]["large"] == pytest.approx(0.2)
    assert "rescued                      2 (patch 1, large 1)" in trace(store).stdout
    assert rows(store, "--pattern", "another")[0]["runs"] == 0


def test_a_run_is_found_by_its_id_the_start_of_it_or_its_case(store):
    run = next(row["run"] for row in rows(store, "list") if row["id"] == "beach")
    assert {rows(store, *words)[0]["id"] for words in (["show", run], [run[:8]], ["beach"])} == {run}
    assert "no run or case has the id 'nothing'" in trace(store, "nothing").stderr


def test_a_run_shows_its_prompts_replies_and_retries_whole(store):
    text = trace(store, "beach").stdout
    calls = [step["data"] for step in rows(store, "beach")[0]["steps"] if step["kind"] == "call"]
    assert [call["model"] for call in calls] == ["small", "large"]
    assert all(line in text for call in calls for line in [*call["prompt"].splitlines(), call["reply"]])
    assert "HTTP 429" in text
    assert calls[1]["reply"] in trace(store, "show", "beach", "--format", "html").stdout


def test_exported_runs_are_cases_that_eval_reads(store):
    exported = trace(store, "export").stdout
    assert [json.loads(line)["expect"]["ok"] for line in exported.splitlines()].count(True) == 3
    assert CliRunner().invoke(app, ["eval", "-"], input=exported).exit_code == 0


def test_the_old_store_takes_new_runs_and_still_routes(store):
    outcome = repair("The hall seats 140.", ["The hall seats 140."], store=store, pattern="venues")
    assert outcome.steps[1].data["conductances"]["draft"] < 0
    assert len(rows(store, "list")) == 5


def test_prune_needs_to_be_told_what_to_delete_and_keeps_the_routes(store):
    assert trace(store, "prune").exit_code == 2
    assert trace(store, "prune", "--older-than", "100000").stdout == "deleted 0 runs\n"
    assert trace(store, "prune", "--keep", "1").stdout == "deleted 3 runs\n"
    assert (rows(store)[0]["runs"], list(rows(store)[0]["conductances"])) == (1, ["venues"])


def test_a_missing_store_does_not_empty_the_output(tmp_path):
    (page := tmp_path / "page.html").write_text("kept")
    assert (trace(str(tmp_path / "none"), "-o", str(page)).exit_code, page.read_text()) == (2, "kept")


def test_a_missing_store_is_not_created(tmp_path):
    result = trace(str(tmp_path / "none"))
    assert (result.exit_code, list(tmp_path.iterdir())) == (2, [])
    assert "no such store" in result.stderr
