"""A labelled case and its report, cut down to what the metrics need."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from groundcritic.types.case import Case
from groundcritic.types.errors import InputError
from groundcritic.types.model import Span
from groundcritic.types.report import Report

_UNSUPPORTED = {"unsupported": True, "fail": True, "supported": False, "pass": False}
NEVER, ALWAYS = -1.0, 2.0
"""The levels of a draft that passes at every threshold, and of one that fails at every threshold."""


@dataclass(frozen=True, slots=True)
class Outcome:
    unsupported: bool
    """The label. Unsupported drafts are the positive class."""
    flagged: bool
    risk: float
    group: str | None = None
    task: str | None = None
    rules: tuple[str, ...] = ()
    """The rules with a blocking finding."""
    certain: bool = False
    """One of those findings was decided in code, so the draft fails at any threshold."""
    level: float = NEVER
    """The highest threshold at which the draft fails."""
    characters: tuple[int, int, int, int] | None = None
    """Counts: both labelled and flagged, flagged, labelled, and all. None without span labels."""
    seconds: float = 0.0


def _covered(spans: Iterable[Span]) -> set[int]:
    return {place for start, end in set(spans) for place in range(start, end)}


def stop_level(report: Report) -> float:
    """The highest threshold at which the draft fails."""
    if any(finding.blocking and finding.certain for finding in report.findings):
        return ALWAYS
    if report.ok and report.findings:  # Its risk is that of a finding that only warns.
        return NEVER
    return report.risk or (0.0 if "support" in report.checked else NEVER)


def has_label(case: Case) -> bool:
    extra = case.model_extra or {}
    return extra.get("label") not in (None, "") or extra.get("expect") is not None


def is_unsupported(case: Case) -> bool:
    """The case's label, from `label` or else `expect.ok`."""
    extra = case.model_extra or {}
    label, expect = extra.get("label"), extra.get("expect")
    if label not in (None, ""):
        # True, 1 and "yes" mean "supported" in some data sets and the opposite in others.
        if (word := str(label).strip().lower()) not in _UNSUPPORTED:
            raise InputError(f"label: expected 'supported' or 'unsupported', not {label!r}")
        return _UNSUPPORTED[word]
    if isinstance(expect, Mapping) and isinstance(expect.get("ok"), bool):
        return not expect["ok"]
    raise InputError("has no label; add 'label' (supported or unsupported) or 'expect': {'ok': true}")


def _labelled_spans(value: Any, length: int) -> list[Span]:
    spans = []
    for item in value if isinstance(value, list) else [value]:
        match [item.get("start"), item.get("end")] if isinstance(item, Mapping) else item:
            case [int(start), int(end)] if 0 <= start <= end <= length:
                spans.append((start, end))
            case _:
                raise InputError(
                    f"spans: {item!r} is not [start, end] within the draft's {length} characters"
                )
    return spans


def outcome_of(case: Case, report: Report, seconds: float = 0.0) -> Outcome:
    """Raises `InputError` for a missing or unreadable label. The report must not be `unchecked`."""
    extra = case.model_extra or {}
    blocking = [finding for finding in report.findings if finding.blocking]
    characters = None
    if extra.get("spans") is not None and isinstance(case.draft, str):
        # Span F1 is by character and pooled over cases, as RAGTruth defines it.
        wrong = _covered(_labelled_spans(extra["spans"], len(case.draft)))
        marked = _covered(f.span for f in blocking if f.span and f.pointer is None and f.call is None)
        characters = len(wrong & marked), len(marked), len(wrong), len(case.draft)
    group, task = (None if extra.get(key) is None else str(extra[key]) for key in ("group", "task"))
    return Outcome(
        unsupported=is_unsupported(case),
        flagged=not report.ok,
        risk=float(not report.ok) if report.risk is None else report.risk,
        group=group,
        task=task,
        rules=tuple(sorted({finding.rule for finding in blocking})),
        certain=any(finding.certain for finding in blocking),
        level=stop_level(report),
        characters=characters,
        seconds=seconds,
    )
