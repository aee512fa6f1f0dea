"""How well the critic's verdicts match labels: overall, per task and per rule."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from groundcritic.evaluation.outcomes import Outcome
from groundcritic.evaluation.statistics import Estimate, Floats, Groups, estimate, ratio, weighted_auroc

ANY_CERTAIN = "any certain finding"
_CURVE_POINTS = 200
_BINS = 10


@dataclass(frozen=True, slots=True)
class Scores:
    precision: Estimate
    recall: Estimate
    f1: Estimate
    balanced_accuracy: Estimate
    auroc: Estimate
    span_f1: Estimate
    false_alarm_rate: Estimate


@dataclass(frozen=True, slots=True)
class Slice:
    """All the scored cases, or one task's."""

    cases: int
    unsupported: int
    false_alarms: int
    misses: int
    critic: Scores
    flag_everything: Scores


@dataclass(frozen=True, slots=True)
class RuleScores:
    """What the critic would score if this rule alone could fail a draft."""

    flagged: int
    false_alarms: int
    precision: Estimate
    recall: Estimate
    false_alarm_rate: Estimate


@dataclass(frozen=True, slots=True)
class CurvePoint:
    threshold: float
    precision: float
    recall: float


@dataclass(frozen=True, slots=True)
class CalibrationBin:
    """Drafts of about one risk: its mean, and the share of them labelled unsupported."""

    risk: float
    unsupported: float
    cases: int


@dataclass(frozen=True, slots=True)
class Evaluation:
    overall: Slice
    tasks: dict[str, Slice]
    rules: dict[str, RuleScores]
    curve: list[CurvePoint]
    calibration: list[CalibrationBin]
    unchecked: int
    """Rows left out of every figure: unreadable, unlabelled, or with the verdict `unchecked`."""
    seconds_per_case: float
    """Mean processor time of the check itself."""


class _Sample(Groups):
    def __init__(self, outcomes: Sequence[Outcome]) -> None:
        super().__init__([outcome.group for outcome in outcomes])
        self.bad = np.array([outcome.unsupported for outcome in outcomes])
        self.risks = np.array([outcome.risk for outcome in outcomes])

    def aurocs(self) -> Floats:
        area = weighted_auroc(self.bad, self.risks)
        return np.array([area(weights[self.numbers]) for weights in self.weights()])


def _scores(sample: _Sample, flagged: np.ndarray, characters: Floats, auroc: Floats) -> Scores:
    bad = sample.bad
    hits, flags, bads, cleared, goods, shared, marked, wrong = sample.sums(
        flagged & bad, flagged, bad, ~flagged & ~bad, ~bad, *characters.T
    )
    rarer = min(sample.count(bad), sample.count(~bad))
    return Scores(
        precision=estimate(ratio(hits, flags), sample.count(flagged)),
        recall=estimate(ratio(hits, bads), 0 if flagged.all() else sample.count(bad)),
        f1=estimate(ratio(2 * hits, flags + bads), sample.count(bad | flagged)),
        balanced_accuracy=estimate((ratio(hits, bads) + ratio(cleared, goods)) / 2, rarer),
        auroc=estimate(auroc, rarer),
        span_f1=estimate(ratio(2 * shared, marked + wrong), sample.count(characters.sum(axis=1) > 0)),
        false_alarm_rate=estimate(ratio(goods - cleared, goods), sample.count(~bad)),
    )


def _slice(outcomes: Sequence[Outcome]) -> Slice:
    sample = _Sample(outcomes)
    flagged = np.array([outcome.flagged for outcome in outcomes])
    characters = np.array([outcome.characters or (0, 0, 0, 0) for outcome in outcomes], dtype=np.float64)
    aurocs = sample.aurocs()
    chance = np.where(np.isnan(aurocs), np.nan, 0.5)
    all_marked = characters[:, [2, 3, 2]]  # Every labelled character is flagged, and so are all the others.
    return Slice(
        cases=len(outcomes),
        unsupported=int(sample.bad.sum()),
        false_alarms=int((flagged & ~sample.bad).sum()),
        misses=int((sample.bad & ~flagged).sum()),
        critic=_scores(sample, flagged, characters[:, :3], aurocs),
        flag_everything=_scores(sample, np.ones_like(flagged), all_marked, chance),
    )


def _rules(outcomes: Sequence[Outcome], sample: _Sample) -> dict[str, RuleScores]:
    names = sorted({rule for outcome in outcomes for rule in outcome.rules})
    flags = {name: np.array([name in outcome.rules for outcome in outcomes]) for name in names}
    flags[ANY_CERTAIN] = np.array([outcome.certain for outcome in outcomes])
    bad = sample.bad
    bads, goods, *sums = sample.sums(bad, ~bad, *(f & side for f in flags.values() for side in (bad, ~bad)))
    return {
        name: RuleScores(
            flagged=int(flagged.sum()),
            false_alarms=int(alarms[0]),
            precision=estimate(ratio(hits, hits + alarms), sample.count(flagged)),
            recall=estimate(ratio(hits, bads), sample.count(bad)),
            false_alarm_rate=estimate(ratio(alarms, goods), sample.count(~bad)),
        )
        for (name, flagged), hits, alarms in zip(flags.items(), sums[::2], sums[1::2], strict=True)
    }


def _curve(sample: _Sample) -> list[CurvePoint]:
    """Precision and recall of "risk is at least the threshold", from the highest threshold down."""
    if not sample.bad.any():
        return []
    points = []
    cuts = np.quantile(sample.risks, np.linspace(0, 1, _CURVE_POINTS), method="nearest")
    for cut in np.unique(cuts)[::-1]:
        chosen = sample.bad[sample.risks >= cut]
        points.append(CurvePoint(float(cut), float(chosen.mean()), float(chosen.sum() / sample.bad.sum())))
    return points


def _calibration(sample: _Sample) -> list[CalibrationBin]:
    bins = np.minimum((sample.risks * _BINS).astype(int), _BINS - 1)
    return [
        CalibrationBin(float(sample.risks[own].mean()), float(sample.bad[own].mean()), int(own.sum()))
        for own in (bins == number for number in np.unique(bins))
    ]


def evaluate(outcomes: Sequence[Outcome], *, unchecked: int = 0) -> Evaluation:
    """The figures for at least one outcome."""
    by_task = defaultdict(list)
    for outcome in outcomes:
        if outcome.task is not None:
            by_task[outcome.task].append(outcome)
    sample = _Sample(outcomes)
    return Evaluation(
        overall=_slice(outcomes),
        tasks={task: _slice(by_task[task]) for task in sorted(by_task)},
        rules=_rules(outcomes, sample),
        curve=_curve(sample),
        calibration=_calibration(sample),
        unchecked=unchecked,
        seconds_per_case=sum(outcome.seconds for outcome in outcomes) / len(outcomes),
    )
