"""Exact statistics on counts: binomial tails and bounds, Fisher's test, and agreement."""

import math
from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence


def _log_ways(total: int, chosen: int) -> float:
    return math.lgamma(total + 1) - math.lgamma(chosen + 1) - math.lgamma(total - chosen + 1)


def upper_tail(count: int, total: int, rate: float) -> float:
    """The probability of `count` or more successes in `total` trials."""
    if count <= 0 or count > total or not 0 < rate < 1:
        return float(count <= 0 or (count <= total and rate >= 1))
    yes, no = math.log(rate), math.log1p(-rate)
    terms = (math.exp(_log_ways(total, k) + k * yes + (total - k) * no) for k in range(count, total + 1))
    return min(1.0, math.fsum(terms))


def lower_bound(count: int, total: int, confidence: float) -> float:
    """The exact one-sided (Clopper-Pearson) lower bound on a rate."""
    if count <= 0:
        return 0.0
    low, high = 0.0, 1.0
    for _ in range(45):
        middle = (low + high) / 2
        low, high = (middle, high) if upper_tail(count, total, middle) < 1 - confidence else (low, middle)
    return low


def upper_bound(count: int, total: int, confidence: float) -> float:
    return 1 - lower_bound(total - count, total, confidence)


def beats(count: int, total: int, chance: float, confidence: float) -> bool:
    """Whether the lower bound clears `chance`. It uses the tail, which has no bisection error."""
    return upper_tail(count, total, chance) < 1 - confidence


def lowest_mark(total: int, chance: float, confidence: float) -> int | None:
    """The fewest successes in `total` that beat chance; None if a perfect score would not."""
    mark = bisect_left(range(total + 1), True, key=lambda count: beats(count, total, chance, confidence))
    return mark if mark <= total else None


def items_needed(chance: float, confidence: float, misses: int = 0) -> int:
    """The fewest items on which a judge who misses `misses` of them still beats chance."""
    total = misses + 1
    while not beats(total - misses, total, chance, confidence):
        total += 1
    return total


def fisher_greater(first: int, first_total: int, second: int, second_total: int) -> float:
    """One-sided p-value of Fisher's exact test that the first rate is the higher."""
    both = first + second
    everything = _log_ways(first_total + second_total, both)
    terms = (
        math.exp(_log_ways(first_total, k) + _log_ways(second_total, both - k) - everything)
        for k in range(first, min(first_total, both) + 1)
    )
    return min(1.0, math.fsum(terms))


def agreement(ratings: Sequence[Sequence[str]]) -> tuple[float, float | None] | None:
    """Observed pairwise agreement and Fleiss' kappa over the items that two or more judges rated.

    None with no such item. Kappa alone is None when every rating is the same, which leaves it undefined.
    """
    rated = [Counter(item) for item in ratings if len(item) > 1]
    if not rated:
        return None
    observed = math.fsum(
        sum(n * (n - 1) for n in item.values()) / (item.total() * (item.total() - 1)) for item in rated
    ) / len(rated)
    pooled = sum(rated, Counter[str]())
    expected = math.fsum((n / pooled.total()) ** 2 for n in pooled.values())
    return observed, (observed - expected) / (1 - expected) if len(pooled) > 1 else None
