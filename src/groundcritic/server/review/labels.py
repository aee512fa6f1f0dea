"""What a check's labels say of its draft, and the check as a labelled case."""

from collections.abc import Iterable, Mapping
from typing import Any

from groundcritic.store.checks import Check

Given = Mapping[str, Any]
"""What a file of cases says beside a case: its `label`, `spans`, `group` and `task`."""


def is_unsupported(check: Check, given: Given) -> bool | None:
    """None until the labels settle it. One real fault outweighs any number of false alarms."""
    report = check.report
    marks = {label.finding: label.mark for label in check.labels if label.mark != "miss"}
    verdict = marks.pop(None, None)
    if "right" in marks.values() or any(label.mark == "miss" for label in check.labels):
        return True
    if verdict and report.verdict != "unchecked":
        return (verdict == "right") == (report.verdict == "fail")
    blocking = {position for position, finding in enumerate(report.findings) if finding.blocking}
    if blocking and blocking <= marks.keys():
        return False
    return given["label"] == "unsupported" if "label" in given else None


def _spans(check: Check) -> list[Any] | None:
    """The faulty words, where each finding has been judged and each fault has its place in the text."""
    marks = {label.finding: label.mark for label in check.labels if label.finding is not None}
    real = [check.report.findings[position] for position, mark in marks.items() if mark == "right"]
    spans = [None if finding.pointer or finding.call else finding.span for finding in real]
    spans += [label.span for label in check.labels if label.mark == "miss"]
    return spans if spans and all(spans) and len(marks) == len(check.report.findings) else None


def labelled_cases(checks: Iterable[Check], given: Mapping[int, Given]) -> tuple[list[dict[str, Any]], int]:
    """Cases for `eval`, and how many were left out because their verdict rests on private evidence."""
    cases, left_out = [], 0
    for check in checks:
        own = given.get(check.id, {})
        if (unsupported := is_unsupported(check, own)) is None:
            continue
        if not check.whole:
            left_out += 1
            continue
        spans = (_spans(check) or own.get("spans") or None) if unsupported else []
        label = {"label": "unsupported" if unsupported else "supported", "expect": {"ok": not unsupported}}
        name = check.report.id if check.id in given else f"check-{check.id}"
        cases.append({**check.fields, **own, "id": name, **label, "spans": spans})
    return cases, left_out
