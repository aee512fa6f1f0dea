"""A case and its report, in the form that the page's script draws.

JSON is flattened to rows of text here, because a browser would round large integers and refuse NaN.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from groundcritic.evaluation.outcomes import is_unsupported, stop_level
from groundcritic.evidence.embedded import embedded_json
from groundcritic.render.places import as_text
from groundcritic.text.json_recovery import recover_json
from groundcritic.text.pointers import child
from groundcritic.types.case import Case
from groundcritic.types.errors import InputError
from groundcritic.types.evidence import Evidence, Policy, Snippet, TestResults
from groundcritic.types.masking import masked_case
from groundcritic.types.report import ClaimResult, Finding, Place, Report

Row = tuple[str | None, int, str | None, str | None]
"""Pointer (None for plain text), depth, key, and text (None for an object or array that has members)."""
Placed = Place | Finding | ClaimResult


def case_view(case: Case | None, report: Report) -> dict[str, Any]:
    """`case` is None for a row that could not be read."""
    view: dict[str, Any] = {"report": report.model_dump(exclude_none=True), "drafts": [], "evidence": []}
    if case is None:
        return view
    case = masked_case(case)
    results: list[Finding | ClaimResult] = [*report.findings, *report.claims]
    places = defaultdict(list)
    for place in (place for result in results for place in result.evidence):
        places[place.id].append(place)
    drafts = [(None, None, case.draft)] if case.draft or not case.pending_calls else []
    calls = [(call.id, call.tool, call.args) for call in case.pending_calls or ()]
    view["drafts"] = [
        {"call": call, "tool": tool, "rows": _rows(value, [one for one in results if one.call == call])}
        for call, tool, value in (*drafts, *calls)
    ]
    view["evidence"] = [_item(item, places[item.id]) for item in case.evidence]
    view |= {"question": case.question, "transcript": case.pending_calls is not None}
    with suppress(InputError):
        view["unsupported"] = is_unsupported(case)
    view["level"] = stop_level(report)
    return view


def _item(item: Evidence, places: Sequence[Place]) -> dict[str, Any]:
    if item.private:
        return {"id": item.id, "kind": "private", "about": "", "rows": []}
    about = [name for name in (item.title, item.url) if name and name != item.id]
    value: Any
    if isinstance(item, Snippet):
        kind, value = "text", item.text
    elif isinstance(item, Policy):
        kind, value = "policy", item.policy
    else:
        if item.args is not None or item.tool not in (None, item.id):
            about.append(f"{item.tool or item.id}({as_text(item.args) if item.args else ''})")
        if isinstance(item, TestResults):
            kind, value = "tests", item.tests
        else:
            kind, value = ("failed", item.error) if item.error else ("tool", item.data)
    return {"id": item.id, "kind": kind, "about": " · ".join(about), "rows": _rows(value, places)}


def _rows(value: Any, places: Sequence[Placed]) -> list[Row]:
    """Text that holds JSON is shown as that JSON where something points into it."""
    if not isinstance(value, str):
        return list(_flattened(value, "", -1, None))
    inner = None
    if any(place.pointer for place in places):
        inner = embedded_json(value) or recover_json(value).value
    if inner is None:
        return [(None, 0, None, value)]
    text: list[Row] = [(None, 0, None, value)] if any(one.span and not one.pointer for one in places) else []
    return [*text, *_flattened(inner, "", -1, None)]


def _flattened(value: Any, pointer: str, depth: int, key: str | None) -> Iterator[Row]:
    if not isinstance(value, dict | list) or not value:
        yield pointer, max(depth, 0), key, as_text(value)
        return
    if key is not None:
        yield pointer, depth, key, None
    for name, member in value.items() if isinstance(value, dict) else enumerate(value):
        label = name if isinstance(name, str) else f"[{name}]"
        yield from _flattened(member, child(pointer, name), depth + 1, label)
