import pytest

from groundcritic import check

KILNS = [
    {"kiln": "North", "fired": 1840, "cracked": 92},
    {"kiln": "Yard", "fired": 650, "cracked": 52},
    {"kiln": "Annex", "fired": 1300, "cracked": 39},
]
TABLE = """| Kiln | Fired | Cracked | Loss |
|---|---|---|---|
| North | 1,840 | 92 | 5.0% |
| Yard | 650 | 52 | {} |
| Annex | 1,300 | 39 | 3.0% |
"""


def test_a_column_that_follows_one_formula_passes():
    assert check(TABLE.format("8.0%"), [{"json": KILNS}]).ok


@pytest.mark.parametrize("wrong", ["7.0%", "4.0%", "8.5%"])
def test_the_cell_that_breaks_the_formula_is_shown_with_its_sum(wrong):
    (finding,) = check(TABLE.format(wrong), [{"json": KILNS}]).findings
    assert finding.text == wrong
    assert "100 × 52 ÷ 650 = 8" in finding.message


def test_a_total_row_need_not_follow_it():
    rows = [{"item": name, "price": price, "count": n} for name, price, n in [("jug", 14, 3), ("bowl", 9, 6)]]
    draft = (
        "| Item | Price | Count | Amount |\n|---|---|---|---|\n| jug | 14 | 3 | 42 |\n| bowl | 9 | 6 | 54 |\n"
    )
    assert check(draft + "| Total | 23 | 9 | 96 |", [{"json": rows}]).ok


@pytest.mark.parametrize(("total", "ok"), [("183", True), ("191", False)])
def test_a_near_miss_of_a_columns_total_fails(total, ok):
    assert check(f"In total, {total} pots cracked.", [{"json": KILNS}]).ok == ok


@pytest.mark.parametrize(("word", "ok"), [("fastest", True), ("slowest", False)])
def test_the_fastest_has_the_least_time(word, ok):
    rows = [{"kiln": "North", "firing_hours": 9}, {"kiln": "Yard", "firing_hours": 14}]
    findings = check(f"The North kiln is the {word}.", [{"json": rows}]).findings
    assert all(one.rule != "contradicted-claim" for one in findings) == ok
