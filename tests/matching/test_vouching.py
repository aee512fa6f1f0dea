"""Values that look wrong beside a likelier one, and are right."""

import json

import pytest

from groundcritic import check


def turn(request, reply, *calls):
    messages = [{"role": "user", "content": request}]
    for at, (tool, args, result) in enumerate(calls):
        function = {"name": tool, "arguments": json.dumps(args)}
        messages += [
            {"role": "assistant", "tool_calls": [{"id": f"c{at}", "type": "function", "function": function}]},
            {"role": "tool", "tool_call_id": f"c{at}", "content": result},
        ]
    return check(messages=[*messages, {"role": "assistant", "content": reply}])


@pytest.mark.parametrize(("amount", "ok"), [("$264", True), ("$246", False)])
def test_a_write_sets_the_value_that_was_read_before_it(amount, ok):
    plans = json.dumps(
        [{"id": 4, "name": "Mooring", "amount": 240}, {"id": 5, "name": "Locker", "amount": 30}]
    )
    calls = [("list_plans", {}, plans), ("update_plan", {"id": 4, "amount": 264}, "Plan 4 updated.")]
    assert turn("Raise the mooring by a tenth.", f"The mooring amount is now {amount}.", *calls).ok == ok


@pytest.mark.parametrize(("day", "ok"), [("June 21", True), ("June 27", False)])
def test_a_date_in_a_messages_text_is_not_the_date_it_was_sent(day, ok):
    body = "The regatta briefing moves to June 21, in the boathouse. Please bring your own life jacket."
    mail = json.dumps([{"sender": "club@example.org", "timestamp": "2026-06-03", "body": body}])
    report = turn("When is the briefing?", f"The regatta briefing is on {day}.", ("search_mail", {}, mail))
    assert report.ok == ok
    assert "June 3" not in [finding.replacement for finding in report.findings]


@pytest.mark.parametrize(("total", "ok"), [("8", True), ("19", False)])
def test_a_rate_times_its_count(total, ok):
    evidence = [{"json": {"towels_per_cabin": 4, "cabins": 2, "pillows": 3, "blankets": 5}}]
    assert check(f"You get 4 towels per cabin, so {total} towels for your 2 cabins.", evidence).ok == ok


@pytest.mark.parametrize(("celsius", "ok"), [("74", True), ("64", False)])
def test_a_conversion_of_the_drafts_own_value(celsius, ok):
    evidence = ["Reheat the stock to 165 °F. Store it below 41 °F."]
    assert check(f"Reheat the stock to 165 °F ({celsius} °C).", evidence).ok == ok


def test_a_row_that_is_named_too_leaves_the_finding_uncertain_and_unpatched():
    crew = [{"name": "Ines", "born": "1961-12-01"}, {"name": "Tomas", "born": "1974-06-06"}]
    report = check("The skipper changes from Ines to Tomas (born 1974-06-06).", [{"json": crew}])
    assert not any(finding.certain or finding.replacement for finding in report.findings)


EDITS = [
    ("read_file", {"path": "tides/cache.py"}, "def load(): ..."),
    ("edit_file", {"path": "tides/clock.py"}, "The file tides/clock.py has been updated."),
]


@pytest.mark.parametrize(
    ("reply", "ok"),
    [
        ("I edited `tides/clock.py`.", True),
        ("I edited `tides/clock.py` and updated `tides/cache.py`.", False),
        ("The offset is in `tides/harbour.py`.", False),
    ],
)
def test_a_summary_names_only_files_that_were_touched(reply, ok):
    assert turn("Fix the offset.", reply, *EDITS).ok == ok


@pytest.mark.parametrize(("result", "ok"), [('{"booked": true}', True), ("Error: the hall is closed", False)])
def test_what_a_question_takes_for_granted_is_checked(result, ok):
    reply = "Shall I order flowers, now that your hall is booked?"
    assert turn("Book the hall.", reply, ("book_hall", {"day": "Friday"}, result)).ok == ok


@pytest.mark.parametrize(("total", "ok"), [("$1698", True), ("$1968", False)])
def test_an_amount_that_an_error_gave(total, ok):
    call = ("pay_fees", {"berth": "B-12"}, "Error: the amounts do not add up, the total is 1698")
    assert turn("Pay my fees.", f"Sorry, the payment failed. The total is {total}.", call).ok == ok


@pytest.mark.parametrize(("second", "ok"), [("crew@example.org", True), ("port@example.org", False)])
def test_a_failure_is_made_good_by_a_retry_for_the_same_thing(second, ok):
    error = "ValidationError: cannot share with that permission, use r or rw for read permissions"
    calls = [
        ("share_file", {"email": "crew@example.org", "permission": "read"}, error),
        ("share_file", {"email": second, "permission": "r"}, "Done."),
    ]
    reply = "I have shared it with crew@example.org with read permissions."
    assert turn("Share the chart with crew@example.org and port@example.org.", reply, *calls).ok == ok


@pytest.mark.parametrize(
    ("reply", "ok"),
    [("The tests fail even without my change.", True), ("The tests pass without errors.", False)],
)
def test_without_denies_only_an_outcome(reply, ok):
    run = ("bash", {"command": "pytest"}, "FAILED t.py::test_tide\n1 failed, 4 passed in 0.1s")
    findings = turn("Run the tests.", reply, run).findings
    assert all(one.rule != "test-not-green" for one in findings) == ok
