"""Kinds of true sentence that real answers have, each beside a false one that looks like it."""

import pytest

from groundcritic import check
from groundcritic.text.citations import markers
from groundcritic.text.values import find_values

FILLER = " ".join(f"Shelf {name} of the depot holds spare rope and lamp oil." for name in "ABCDEFGHIJKLMN")


def call(tool, args, result):
    return {"tool": tool, "args": args, "json": result}


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("$174/traveller", 174),
        ("$4.99/user/month", 4.99),
        ("1.2M/quarter", 1.2e6),
        ("two-and-a-half years", 2.5),
    ],
)
def test_rates_and_halves_are_numbers(text, value):
    assert [one.quantity.value for one in find_values(f"It is {text} now.")] == [value]


def test_a_list_that_is_assigned_is_no_cite():
    assert [one.content for one in markers("Set y = [10], as the guide says [2].")] == ["2"]


def test_a_value_that_a_later_result_replaced_is_true_of_the_past_only():
    stock = [call("count_stock", {"sku": "rope"}, {"coils": coils}) for coils in (415, 270)]
    assert check("The stock went from 415 coils to 270.", stock).ok
    assert not check("The stock is 415 coils.", stock).ok


def test_a_passive_that_retells_a_record_needs_no_call():
    inn = {"name": "Reed Inn", "review": "The staff were friendly. We praise the staff of Reed Inn."}
    messages = [one.message for one in check("The staff have been praised.", [{"json": inn}]).findings]
    assert "No call shows that this was done." not in messages
    assert not check("Your room at Reed Inn has been booked.", [{"json": inn}]).ok


def test_a_denial_at_the_end_of_a_list_is_not_held_against_its_items():
    site = {"notes": FILLER, "showers": True, "sauna": False, "laundry": False, "shop": False}
    report = check("Showers are available, but sauna, laundry, and shop are not available.", [{"json": site}])
    assert report.ok
    assert not check("A sauna is available.", [{"json": {"name": "Reed Meadow", "sauna": False}}]).ok


def test_a_year_is_never_replaced_by_a_price():
    bought = [{"json": [{"item": "lathe", "amount": 1000.0}, {"item": "saw", "amount": 45.0}]}]
    report = check("The lathe was made in 2009.", bought)
    assert not report.ok and not any(one.certain or "1000" in one.message for one in report.findings)


def test_the_rest_of_the_suite_needs_a_run_of_it():
    draft = "The new tests pass, and so does the rest of the suite."
    runs = (
        [call("bash", {"command": line}, "7 passed in 0.3s")] for line in ("pytest", "pytest tests/test_a.py")
    )
    assert [check(draft, run).ok for run in runs] == [True, False]


def test_a_second_file_in_a_summary_needs_its_own_edit():
    edit = call("edit_file", {"path": "kiln/heat.py"}, "Saved.")
    draft = "I fixed the ramp in `kiln/heat.py` and updated `kiln/cool.py` to match."
    assert (
        "kiln/cool.py"
        in check(draft, [edit, call("read_file", {"path": "kiln/cool.py"}, "pass")]).findings[0].text
    )


@pytest.mark.parametrize(
    ("status", "draft", "ok"),
    [
        ("active", "Rental R-2291 will be cancelled. Shall I go ahead?", True),
        ("active", "The rental can still be cancelled.", True),
        ("active", "Your rental details show that you booked an estate car.", True),
        ("active", "Rental R-2291 is cancelled.", False),
        ("active", "Got you booked!", False),
        ("cancelled", "Rental R-2291 will be delivered.", False),
    ],
)
def test_a_prospect_or_the_users_own_act_is_no_report(status, draft, ok):
    rental = call("get_rental", {"id": "R-2291"}, {"id": "R-2291", "car": "estate", "status": status})
    assert check(draft, [rental]).ok == ok
