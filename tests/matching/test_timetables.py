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


SHUT_ON_MONDAY = {"json": {"name": "The pool", "open": HOURS | {"Monday": "00:00-00:00"}}}


@pytest.mark.parametrize(
    "draft",
    [
        "The pool is open Tuesday to Thursday from 9 AM to 5 PM and is closed on Mondays.",
        "The pool is open Tue–Thu, 9 AM–5 PM (closed Monday).",
        "Closed Mondays, the pool is open 9 AM–5 PM Tuesday to Thursday.",
        "Closed Monday; Tuesday to Thursday 9 AM–5 PM.",
        "The pool is open 9 AM to 5 PM Tuesday to Thursday, with Monday listed as closed.",
    ],
)
def test_a_day_that_is_told_as_closed_is_given_no_times(draft):
    assert not faults(draft, SHUT_ON_MONDAY)
    assert faults("The pool is open Monday to Thursday from 9 AM to 5 PM.", SHUT_ON_MONDAY)


@pytest.mark.parametrize(
    ("draft", "is_wrong"),
    [
        ("The pool is open every day.", True),
        ("The pool opens Monday to Thursday.", True),
        ("The pool is open daily except Tuesday.", False),
        ("The pool is open every day. It is closed on Tuesdays.", False),
        ("The pool is open each day from Wednesday to Sunday.", False),
        ("The Daily Dip is open on Monday.", False),
    ],
)
def test_it_is_not_open_on_a_day_that_the_timetable_leaves_out(draft, is_wrong):
    week = {"json": {"name": "The pool", "open": {day: at for day, at in HOURS.items() if day != "Tuesday"}}}
    assert [one.message.split()[1] for one in faults(draft, week)] == ["Tuesday,"] * is_wrong
