import pytest

from groundcritic.matching.arithmetic import Operand, derive
from groundcritic.text.values import find_values


@pytest.mark.parametrize(
    ("other", "result", "text"),
    [(15, "51", "60 less 15%"), (130, "138", "60 plus 130%"), (1400, "900", None), (270, "102", None)],
)
def test_only_a_likely_rate_is_a_discount_or_a_markup(other, result, text):
    target = find_values(f"{result} euros")[0].quantity
    found, _ = derive(target, [Operand(60, 0), Operand(other, 0)], {"product"})
    assert (found and found.text) == text
