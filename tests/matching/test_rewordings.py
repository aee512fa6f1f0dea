"""Ways in which true answers reword their evidence, each beside a false twin."""

import pytest

from groundcritic import check

INN = {
    "json": {"name": "Fen Inn", "late_check_out": True, "garden_seating": True, "sauna": False, "gym": False}
}
STARS = {"json": {"name": "Fen Inn", "stars": 3.5, "rooms": 12}}
TWINS = [
    (INN, "Garden seating and late check-out are available.", "Garden seating is off."),
    (
        INN,
        "Fen Inn has garden seating rather than a sauna.",
        "Fen Inn has a sauna rather than garden seating.",
    ),
    (INN, "Fen Inn has no sauna and lacks a gym.", "Fen Inn has no sauna and lacks garden seating."),
    (STARS, "Fen Inn has 3.5/5 stars.", "Fen Inn has 4.5/5 stars."),
    (
        "Fen Inn has 3.5 out of 7 stars.",
        "Fen Inn has 3.5 out of 7 stars.",
        "Fen Inn has 3.5 out of 5 stars.",
    ),
    ("The squadron flies the B-52.", "The squadron flies B-52s.", "The squadron flies B-57s."),
    ("The war lasted from 1914 to 1918.", "The war lasted 1914–18.", "The war lasted 1914–19."),
    (
        "The cause of the leak is unspecified.",
        "The cause of the leak is not specified.",
        "The cause of the leak is specified.",
    ),
    (
        "Most riders get cramps and chills, and some get cramps without chills.",
        "Riders get cramps and chills.",
        "Riders do not get cramps.",
    ),
]


@pytest.mark.parametrize(("evidence", "true", "false"), TWINS)
def test_the_true_wording_passes_and_its_twin_fails(evidence, true, false):
    assert check(true, [evidence]).findings == []
    assert not check(false, [evidence]).ok


def test_what_people_report_of_a_record_is_no_action_of_the_assistants():
    record = {"json": {"name": "Fen Inn", "reviews": ["The lift was broken.", "Noise at night."]}}
    missing = "No call shows that this was done."
    assert missing not in [one.message for one in check("Noise has been reported.", [record]).findings]
    assert missing in [one.message for one in check("I have reported the noise.", [record]).findings]


@pytest.mark.parametrize("gap", [None, "#N/A"])
def test_a_gap_in_one_row_casts_no_doubt_on_another(gap):
    rows = [{"json": [{"lake": "Ennerdale", "depth": gap}, {"lake": "Buttermere", "depth": 28}]}]
    assert check("The depth of Buttermere is 28.", rows).risk < 0.2
    assert not check("The depth of Ennerdale is 28.", rows).ok


@pytest.mark.parametrize(("period", "is_contradicted"), [("three months", False), ("month", True)])
def test_a_count_of_months_is_not_monthly(period, is_contradicted):
    findings = check("The rent is paid quarterly.", [f"The rent is paid every {period}."]).findings
    assert any(one.rule == "contradicted-claim" for one in findings) == is_contradicted
