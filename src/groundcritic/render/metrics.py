"""An evaluation as plain tables."""

from dataclasses import fields

from groundcritic.evaluation.metrics import Evaluation, Scores, Slice
from groundcritic.evaluation.statistics import Estimate
from groundcritic.evaluation.thresholds import Fit
from groundcritic.render.safe import one_line
from groundcritic.render.screen import aligned

_SCORES = ["precision", "recall", "F1", "balanced acc.", "AUROC", "span F1"]
_APPLY = (
    "To try another threshold, add --threshold 0.6; to keep it, write threshold = 0.6 in groundcritic.toml.\n"
    "--fit picks one for a rate, and --list misses or --list false-alarms shows the cases."
)


def _cell(estimate: Estimate, *, share: bool = True) -> str:
    """A share as `85.0 [80, 90]`, and AUROC as `0.850 [.80, .90]`."""
    if estimate.value is None:
        return "-"
    ends = [end for end in (estimate.low, estimate.high) if end is not None]
    interval = ", ".join(f"{100 * end:.0f}" if share else f"{end:.2f}".removeprefix("0") for end in ends)
    value = f"{100 * estimate.value:5.1f}" if share else f"{estimate.value:.3f}"
    return f"{value} [{interval}]" if ends else value


def _scores(scores: Scores, *, intervals: bool) -> list[str]:
    estimates = {field.name: getattr(scores, field.name) for field in fields(scores)[: len(_SCORES)]}
    return [
        _cell(e if intervals else Estimate(e.value), share=name != "auroc") for name, e in estimates.items()
    ]


def _slice(name: str, part: Slice) -> list[list[str]]:
    return [
        [f"{one_line(name)} ({part.cases:,})", *_scores(part.critic, intervals=True)],
        ["  flag everything", *_scores(part.flag_everything, intervals=False)],
    ]


def evaluation_text(result: Evaluation, threshold: float, fitted: str = "") -> str:
    overall = result.overall
    tasks = [row for name, part in [("all", overall), *result.tasks.items()] for row in _slice(name, part)]
    rules = [
        [one_line(name), f"{r.flagged:,}", *map(_cell, (r.precision, r.recall, r.false_alarm_rate))]
        for name, r in result.rules.items()
    ]
    unchecked = result.unchecked
    left_out = f"; {unchecked:,} more could not be checked and are in no figure" if unchecked else ""
    caught, supported = overall.critic.recall, overall.cases - overall.unsupported
    missed = Estimate(*(None if end is None else 1 - end for end in (caught.value, caught.high, caught.low)))
    mistakes = [
        ("false alarms", overall.false_alarms, supported, overall.critic.false_alarm_rate),
        ("misses", overall.misses, overall.unsupported, missed),
    ]
    lines = [
        f"{overall.cases:,} cases, {overall.unsupported:,} labelled unsupported{left_out}.",
        f"{1000 * result.seconds_per_case:.1f} ms of processor time per case.",
        "",
        f"At threshold {threshold:g}:",
        *aligned([[f"  {name}", f"{n:,} of {of:,}", _cell(rate)] for name, n, of, rate in mistakes]),
        "",
        *aligned([["task (cases)", *_SCORES], *tasks]),
        "",
        *aligned([["rule", "flagged", "precision", "recall", "false alarms"], *rules]),
        "",
        "Percentages, but for AUROC. In brackets: 95% intervals, from resampling groups of cases.",
        "",
        fitted or _APPLY,
    ]
    return "\n".join(lines)


def fit_text(fit: Fit, path: str) -> str:
    return (
        f"Wrote threshold = {fit.threshold:g} to {one_line(path)}; the figures are at that threshold.\n"
        f"On new drafts like these, the {fit.bounded} rate is at most {100 * fit.limit:g}%, "
        f"with {fit.confidence:.0%} confidence."
    )
