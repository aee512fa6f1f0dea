"""A plain fault is caught, and a true statement passes, whatever stands around it."""

import pytest

from groundcritic import check

INN = {"tool": "get_inn", "json": {"name": "Fen Inn", "sauna": False, "gym": True}}
TWINS = [
    ("The deposit is not refundable.", "the deposit is not refundable", "the deposit is refundable"),
    ("Dogs are allowed on the deck.", "dogs are allowed on the deck", "dogs are not allowed on the deck"),
    ("Exports fell in the spring.", "exports fell in the spring", "exports rose in the spring"),
    (
        "Norvik acquired Talmar in March.",
        "Norvik acquired Talmar in March",
        "Talmar acquired Norvik in March",
    ),
    (INN, "Fen Inn has a gym", "Fen Inn has a sauna"),
]
AROUND = [
    "Yes, {}.",
    "Good news: {}!",
    "As it happens, {}.",
    "The passage states that {}.",
    "Based on the information provided in the passages, {}.",
    "Please note that {}.",
    "I'm sorry, but {}.",
    "I checked, and {}.",
    "It looks like {}.",
    "{}, according to the documentation.",
    "{}, I'm afraid.",
    "The lifts reach every floor, and {}.",
    "{} and the lifts reach every floor.",
]


@pytest.mark.parametrize("around", AROUND)
@pytest.mark.parametrize(("evidence", "true", "false"), TWINS)
def test_talk_around_a_statement_changes_no_verdict(around, evidence, true, false):
    given = [evidence, "The lifts reach every floor."]
    drafts = [draft[0].upper() + draft[1:] for draft in map(around.format, (true, false))]
    assert check(drafts[0], given).ok
    assert "contradicted-claim" in [one.rule for one in check(drafts[1], given).findings]


@pytest.mark.parametrize(
    ("evidence", "draft"),
    [
        ("The deposit is not refundable.", "The passage does not say that the deposit is refundable."),
        ("The deposit is not refundable.", "It is a myth that the deposit is refundable."),
        ("The shop is open on weekdays. It is not open on Sundays.", "On Sundays, the shop is not open."),
        ("The outdoor pool is not open. The gym is not open.", "The outdoor pool and the gym are not open."),
    ],
)
def test_words_that_change_the_statement_are_no_talk(evidence, draft):
    assert "says" not in " ".join(one.message for one in check(draft, [evidence]).findings)


@pytest.mark.parametrize(
    "draft",
    [
        "You should restart the pump during a flush.",
        "Here is what I found:\n\n1. Restart the pump during a flush.",
    ],
)
def test_advice_that_copies_the_evidence_without_its_denial_fails(draft):
    assert check(draft, ["You should restart the pump during a flush."]).ok
    assert not check(draft, ["You should not restart the pump during a flush."]).ok


REPORTS = [
    ("send_email", {"error": "mailbox full"}, {"status": "sent"}, "the email was sent"),
    ("run_tests", "=== 1 failed, 4 passed in 0.3s ===", "=== 5 passed in 0.3s ===", "all tests pass"),
]


def after_call(tool, result, text):
    return check(text[0].upper() + text[1:], [{"id": "c", "tool": tool, "json": result}])


@pytest.mark.parametrize(
    "around",
    ["I can confirm that {}.", "Great news: {}!", "No worries, {}.", "{} — is there anything else I can do?"],
)
@pytest.mark.parametrize(("tool", "bad", "good", "report"), REPORTS)
def test_talk_hides_no_failure(around, tool, bad, good, report):
    assert after_call(tool, good, around.format(report)).ok
    assert not after_call(tool, bad, around.format(report)).ok


@pytest.mark.parametrize(
    "around", ["Please confirm that {}.", "I will check that {}.", "I can't confirm that {}."]
)
def test_a_request_a_plan_or_a_doubt_reports_no_run(around):
    tool, bad, _, report = REPORTS[1]
    assert "test-not-green" not in [one.rule for one in after_call(tool, bad, around.format(report)).findings]


@pytest.mark.parametrize("around", ["Great news: {}!", "Please note that {}.", "I'm sorry, but {}."])
def test_talk_hides_no_invention(around):
    evidence = ["The forge is lit on Tuesdays."]
    assert check(around.format("the forge is lit on Tuesdays"), evidence).ok
    assert not check(around.format("every apprentice receives a bronze medallion"), evidence).ok
