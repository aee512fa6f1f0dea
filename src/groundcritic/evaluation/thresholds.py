"""Pick a risk threshold on labelled cases, with a bound that holds for a finite sample.

The threshold is an order statistic of the risks (a distribution-free tolerance limit). If new drafts come
from the same source as the labelled ones, the true rate is within the limit with the stated confidence.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from groundcritic.critic import THRESHOLDS
from groundcritic.evaluation.exact import lowest_mark
from groundcritic.settings import Settings
from groundcritic.types.errors import InputError

_CONFIDENCE = 0.95
_STEPS = 10_000  # Risks are reported to four decimals, and so is a threshold.


@dataclass(frozen=True, slots=True)
class Fit:
    threshold: float
    bounded: Literal["miss", "false-alarm"]
    limit: float
    confidence: float
    miss_rate: float | None
    """On the given cases; None if none is unsupported."""
    false_alarm_rate: float | None
    """On the given cases; None if none is supported."""


def threshold_of(settings: Settings) -> float:
    return THRESHOLDS[settings.strictness] if settings.threshold is None else settings.threshold


def _last_safe(ranked: list[float], label: str, name: str, limit: float) -> float:
    """The level of the worst draft that must be judged rightly, for the error rate to stay within `limit`."""
    right = lowest_mark(len(ranked), 1 - limit, _CONFIDENCE)
    if right is None:
        needed = math.ceil(math.log(1 - _CONFIDENCE) / math.log(1 - limit))
        raise InputError(
            f"too few cases: showing a {name} rate of at most {limit:g} with {_CONFIDENCE:.0%} confidence "
            f"takes {needed} cases labelled {label}, and there are {len(ranked)}. "
            "Label more, or allow a higher rate."
        )
    return ranked[-right]


def fit_threshold(
    unsupported: Sequence[float],
    supported: Sequence[float],
    *,
    max_miss: float | None = None,
    max_false_alarm: float | None = None,
) -> Fit:
    """The threshold that keeps one rate within its limit and makes the other as low as it can be.

    Give the risks of the drafts with each label. A draft that fails at any threshold (it has a certain,
    blocking finding) counts as above 1, and one that passes at any (it claims nothing) as below 0.
    """
    limit = max_false_alarm if max_miss is None else max_miss
    if limit is None or (max_miss is not None and max_false_alarm is not None):
        raise InputError("give exactly one of max-miss and max-false-alarm: one threshold bounds one rate")
    if not 0 < limit < 1:
        raise InputError(f"a rate lies between 0 and 1, as in 0.1; got {limit:g}")
    if max_miss is not None:
        edge = _last_safe(sorted(unsupported), "unsupported", "miss", limit)
        if edge < 0:
            raise InputError(
                f"no threshold keeps the miss rate within {limit:g}: "
                "too many of the unsupported drafts make no claim that the scorer reads"
            )
        threshold = math.floor(round(min(edge, 1.0) * _STEPS, 6)) / _STEPS
    else:
        edge = _last_safe(sorted(supported, reverse=True), "supported", "false-alarm", limit)
        if edge >= 1:
            raise InputError(
                f"no threshold keeps the false-alarm rate within {limit:g}: too many of the supported drafts "
                "fail a rule. Read their findings, and list the rules that do not suit them under 'warn'."
            )
        threshold = (math.floor(round(max(edge, 0.0) * _STEPS, 6)) + 1) / _STEPS
    return Fit(
        threshold=threshold,
        bounded="false-alarm" if max_miss is None else "miss",
        limit=limit,
        confidence=_CONFIDENCE,
        miss_rate=_share([risk < threshold for risk in unsupported]),
        false_alarm_rate=_share([risk >= threshold for risk in supported]),
    )


def _share(flags: list[bool]) -> float | None:
    return sum(flags) / len(flags) if flags else None
