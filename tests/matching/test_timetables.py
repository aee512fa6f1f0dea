import pytest

from groundcritic import check

HOURS = dict.fromkeys(["Monday", "Tuesday", "Wednesday", "Thursday"], "09:00-17:00")
HOURS |= {"Friday": "09:00-20:00", "Saturday": "10:00-14:00", "Sunday": "10:00-14:00"}
ROWS = [{"day": day, "opens": hours[:5], "closes": hours[6:]} for day, hours in HOURS.items()]
SHAPES = [
    {"json": {"name": "The pool", "open": HOURS}},
    {"json": ROWS},
    "The pool is open:\n" + "\n".join(f"{day}: {hours}" for day, hours in HOURS.items()),
]


def faults(draft, evidence):
    return [one for one in check(draft, [evidence]).findings if one.message.startswith("For ")]


@pytest.mark.parametrize("evidence", SHAPES)
@pytest.mark.parametrize(
    ("draft", "day"),
    [
        ("The pool is open from 9 AM to 5 PM, Monday to Friday.", "Friday"),
        ("The pool is open on weekdays from 9 AM to 5 PM.", "Friday"),
        ("The pool is open daily from 9 AM to 5 PM.", "Friday"),
        ("The pool is open Fri–Sun, 10:00–14:00.", "Friday"),
        ("The pool is open Monday to Thursday from 9 AM to 5 PM.", None),
        ("The pool is open 9 a.m.–5 p.m. Monday–Thursday and 10 a.m.–2 p.m. Sat & Sun.", None),
        ("The pool is open on weekdays from 9 AM to 5 PM. On Fridays it closes at 8 PM.", None),
        ("The pool is open on most weekdays from 9 AM to 5 PM.", None),
    ],
)
def test_times_must_hold_for_each_day_that_they_are_given_for(evidence, draft, day):
    assert [one.message.split()[1] for one in faults(draft, evidence)] == [f"{day},"] * bool(day)


def test_the_finding_points_at_the_day_that_differs():
    (finding,) = faults("The pool is open from 9 AM to 5 PM, Monday to Friday.", SHAPES[0])
    assert finding.text == "9 AM to 5 PM, Monday to Friday" and not finding.certain
    assert [place.pointer for place in finding.evidence] == ["/open/Friday"]
