"""Aliases and exceptions each silence one false alarm, and nothing else."""

import pytest

from groundcritic import GroundcriticError, check

_EVIDENCE = [{"id": "t", "tool": "get_ticket", "json": {"ticket": "HD-4471", "queue": "L2", "state": "open"}}]
_DRAFT = "Ticket HD-4471 is open, in queue TIER-9000."


def test_an_alias_holds_only_where_the_evidence_has_the_name():
    assert not check(_DRAFT, _EVIDENCE)
    assert check(_DRAFT, _EVIDENCE, checklist={"aliases": {"L2": "tier-9000"}})
    assert not check(_DRAFT, _EVIDENCE, checklist={"aliases": {"L3": "TIER-9000"}})


def test_an_exception_covers_one_rule_on_exactly_its_words():
    exceptions = {"exceptions": [{"rule": "unknown-name", "text": "tier-9000"}]}
    report = check(_DRAFT, _EVIDENCE, checklist=exceptions)
    assert report.ok and [(one.text, one.blocking) for one in report.findings] == [("TIER-9000", False)]
    assert not check(_DRAFT.replace("9000", "9001"), _EVIDENCE, checklist=exceptions)


@pytest.mark.parametrize(("tool", "ok"), [("move_ticket", True), ("close_ticket", False)])
def test_an_exception_for_a_tool_holds_in_its_calls_alone(tool, ok):
    call = {
        "id": "c",
        "type": "function",
        "function": {"name": "move_ticket", "arguments": '{"queue_id": "Q-77"}'},
    }
    messages = [{"role": "user", "content": "Escalate it."}, {"role": "assistant", "tool_calls": [call]}]
    exception = {"rule": "unknown-name", "text": "Q-77", "tool": tool}
    assert check(messages=messages, checklist={"exceptions": [exception]}).ok is ok


@pytest.mark.parametrize("rule", ["policy-limit", "private-evidence", "unknown-nmae"])
def test_a_guard_or_a_misspelt_rule_takes_no_exception(rule):
    with pytest.raises(GroundcriticError, match=rule):
        check(_DRAFT, _EVIDENCE, checklist={"exceptions": [{"rule": rule, "text": "x"}]})
