"""The whole gate, on the example cases and on real model output."""

import gzip
import json
import runpy
import sys
from pathlib import Path

import pytest

from groundcritic import Critic, GroundcriticError, repair

DATA = Path(__file__).parent / "data"


def rows(path):
    opener = gzip.open if path.suffix == ".gz" else open
    with opener(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def test_every_example_case_gives_its_verdict_and_rule(shared):
    critic, wrong = Critic(), {}
    cases = rows(shared / "cases" / "check.jsonl")
    for case in cases:
        report, expect = critic.check(case), case["expect"]
        rules = [finding.rule for finding in report.findings]
        if report.verdict != ("pass" if expect["ok"] else "fail") or (
            "rule" in expect and expect["rule"] not in rules
        ):
            wrong[case["id"]] = rules
    assert len(cases) > 100
    assert wrong == {}


def test_every_guard_case_gives_its_verdict(shared):
    def is_ok(case):
        try:
            return Critic().check(case).ok
        except GroundcriticError:
            return False

    cases = rows(shared / "cases" / "guards.jsonl")
    assert len(cases) > 80
    assert [case["id"] for case in cases if is_ok(case) != case["expect"]["ok"]] == []


def test_a_patch_is_right_or_is_not_made(shared):
    for case in rows(shared / "cases" / "patches.jsonl"):
        outcome = repair(case["draft"], case["evidence"])
        assert (outcome.draft if outcome.ok else None) == case["expect"]["draft"], case["id"]


@pytest.mark.parametrize("name", ["ragtruth", "tables"])
def test_certain_findings_and_patches_are_rare_on_supported_drafts(shared, name):
    critic = Critic()
    supported = [row for row in rows(shared / "data" / f"{name}.jsonl.gz") if row["label"] == "supported"]
    reports = [critic.check(row) for row in supported]
    assert [item for report in reports for item in report.not_checked if item.blocking] == []
    assert sum(any(one.certain for one in report.findings) for report in reports) <= 0.015 * len(reports)
    assert sum(any(one.replacement for one in report.findings) for report in reports) <= 0.005 * len(reports)


@pytest.mark.parametrize(("name", "each"), [("agents", 100), ("dialogues", 300)])
def test_real_turns_are_seldom_stopped_and_planted_faults_are_caught(shared, name, each):
    """The weights were fitted on these domains, so this holds a ceiling and measures nothing."""
    measure = runpy.run_path(str(shared / "tools" / "turns.py"))["measure"]
    command = [sys.executable, "-m", "groundcritic", "check", "--format", "json", "--jobs", "1"]
    figures = measure(rows(shared / "data" / f"{name}.jsonl.gz"), command, each)["all"]
    rates = {figure: count / of for figure, (count, of) in figures.items() if of}
    assert rates["reply"] <= 0.05 and rates["call"] <= 0.02 and rates["certain"] <= 0.01, rates
    assert rates["invented"] >= 0.88 and rates["swapped"] >= 0.55 and rates["right patch"] >= 0.97, rates
    assert rates["failed"] >= 0.9 and rates["not-done"] >= 0.8, rates


def test_true_turns_of_support_and_coding_agents_pass():
    reports = {turn["id"]: Critic().check(turn) for turn in rows(DATA / "true_turns.jsonl")}
    failed = [key for key, report in reports.items() if not report.ok]
    assert len(reports) == 100
    assert len(failed) <= 12, failed


def test_twins_through_the_whole_gate():
    """Model-labelled. A row is a case and its [true, false, rule] drafts; `changed` is for the false ones."""
    critic, stopped, missed, certain, count = Critic(), [], [], [], 0
    for row in rows(DATA / "gate_twins.jsonl"):
        twins, changed = row.pop("twins"), row.pop("changed", {})
        for true, false, rule in twins:
            count += 1
            passed, failed = (
                critic.check({**row, **case}) for case in ({"draft": true}, {"draft": false, **changed})
            )
            found = [finding.rule for finding in failed.findings]
            stopped += [true] * (not passed.ok)
            missed += [false] * (failed.verdict != "fail" or bool(rule and rule not in found))
            certain += [true for finding in passed.findings if finding.certain]
    assert count > 200
    assert len(certain) <= 0.01 * count, certain
    assert len(stopped) <= 0.08 * count, stopped
    assert len(missed) <= 0.2 * count, missed
