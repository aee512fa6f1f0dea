"""Estimates with intervals, from resampling whole groups of cases."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
_RESAMPLES = 1000
_Z = 1.959964


@dataclass(frozen=True, slots=True)
class Estimate:
    """A figure and its 95% interval. None stands for "not defined on these cases", never NaN."""

    value: float | None
    low: float | None = None
    high: float | None = None


def ratio(part: ArrayLike, whole: ArrayLike) -> Floats:
    """`part / whole`, and NaN where there is no whole."""
    with np.errstate(divide="ignore", invalid="ignore"):
        return np.asarray(np.true_divide(part, whole), dtype=np.float64)


def weighted_auroc(labels: ArrayLike, scores: ArrayLike) -> Callable[[Floats], float]:
    """AUROC as a function of each case's weight, so that the scores are sorted only once."""
    positive = np.asarray(labels, dtype=np.float64)
    _, ranks = np.unique(np.asarray(scores, dtype=np.float64), return_inverse=True)

    def area(weights: Floats) -> float:
        ups, downs = np.bincount(ranks, weights * positive), np.bincount(ranks, weights * (1 - positive))
        return float(ratio((ups * (np.cumsum(downs) - downs / 2)).sum(), ups.sum() * downs.sum()))

    return area


class Groups:
    """Cases by group, for resampling. A case with no group is a group of its own."""

    def __init__(self, names: Sequence[str | None]) -> None:
        seen: dict[str | int, int] = {}
        keys = (place if name is None else name for place, name in enumerate(names))
        self.numbers = np.array([seen.setdefault(key, len(seen)) for key in keys], dtype=np.intp)
        self.size = len(seen)

    def weights(self) -> Iterator[Floats]:
        """How often each group counts: once, and then as in each resample. Every call draws the same."""
        yield np.ones(self.size)
        generator = np.random.default_rng(0)
        for _ in range(_RESAMPLES if self.size > 1 else 0):
            drawn = generator.integers(self.size, size=self.size)
            yield np.bincount(drawn, minlength=self.size).astype(np.float64)

    def sums(self, *columns: np.ndarray) -> list[Floats]:
        """For each column, its sum under each of the `weights`."""
        totals = np.array([np.bincount(self.numbers, column) for column in columns])
        return list(np.array([totals @ weights for weights in self.weights()]).T)

    def count(self, chosen: np.ndarray) -> int:
        """How many groups have a chosen case."""
        return len(np.unique(self.numbers[chosen]))


def estimate(values: Floats, trials: int = 0) -> Estimate:
    """`values[0]`, with the middle 95% of the resampled values after it.

    Resampling a perfect score gives an interval of no width, however few the cases. At 0 or 1 the
    interval is therefore Wilson's, for `trials` independent trials.
    """
    value, others = float(values[0]), values[1:][~np.isnan(values[1:])]
    if np.isnan(value):
        return Estimate(None)
    if not others.size:
        return Estimate(value)
    if trials and value in (0.0, 1.0):
        width = _Z**2 / (trials + _Z**2)
        return Estimate(value, max(0.0, value - width), min(1.0, value + width))
    low, high = np.quantile(others, [0.025, 0.975])
    return Estimate(value, float(low), float(high))
