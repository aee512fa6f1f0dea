import itertools

import pytest
from scipy import stats

from groundcritic.evaluation import exact

SCORES = [(k, n) for n in (1, 2, 5, 12, 31, 200) for k in sorted({0, 1, n // 3, n // 2, n - 1, n})]


@pytest.mark.parametrize("confidence", [0.8, 0.95, 0.999])
def test_bounds_agree_with_scipy(confidence):
    for count, total in SCORES:
        low = stats.binomtest(count, total, alternative="greater").proportion_ci(confidence).low
        high = stats.binomtest(count, total, alternative="less").proportion_ci(confidence).high
        assert exact.lower_bound(count, total, confidence) == pytest.approx(low, abs=1e-9)
        assert exact.upper_bound(count, total, confidence) == pytest.approx(high, abs=1e-9)


def test_tails_agree_with_scipy():
    for (count, total), rate in itertools.product([*SCORES, (6, 5), (2600, 5000)], [0, 0.01, 1 / 3, 0.5, 1]):
        expected = stats.binom.sf(count - 1, total, rate)
        assert exact.upper_tail(count, total, rate) == pytest.approx(expected, rel=1e-9, abs=1e-300)


def test_fisher_agrees_with_scipy():
    for (a, n), (b, m) in itertools.product(SCORES[::2], SCORES[::3]):
        expected = stats.fisher_exact([[a, n - a], [b, m - b]], alternative="greater").pvalue
        assert exact.fisher_greater(a, n, b, m) == pytest.approx(expected, rel=1e-9)


@pytest.mark.parametrize("chance", [1 / 3, 0.5, 0.8])
def test_the_lowest_mark_is_the_first_whose_bound_clears_chance(chance):
    for total in range(30):
        clear = [k for k in range(1, total + 1) if stats.beta.ppf(0.05, k, total - k + 1) > chance]
        assert exact.lowest_mark(total, chance, 0.95) == min(clear, default=None)


def test_items_needed():
    assert [exact.items_needed(0.5, 0.95, misses) for misses in range(4)] == [5, 8, 11, 13]


def test_agreement_worked_by_hand():
    # Pairs that agree: 3 of 3, 1 of 3, 3 of 3. Five ratings of nine are "a".
    observed, kappa = exact.agreement(["aaa", "aab", "bbb", "a", ""])
    assert observed == pytest.approx(7 / 9)
    assert kappa == pytest.approx((7 / 9 - 41 / 81) / (1 - 41 / 81))


def test_agreement_is_undefined_without_variation_or_a_second_rating():
    assert exact.agreement(["aa", "aa"]) == (1.0, None)
    assert exact.agreement(["a", "b"]) is None
