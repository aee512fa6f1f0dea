"""A stored run laid out as a graph. A killed or redacted run may lack any field."""

import re
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from rapidfuzz.distance import Indel

from groundcritic.render.html.cases import case_view
from groundcritic.render.places import as_text
from groundcritic.store.runs import Run, Step
from groundcritic.types.case import Case
from groundcritic.types.errors import InputError
from groundcritic.types.report import Report

_WORDS = re.compile(r"\s+|\w+(?:[.,:'’-]\w+)*|.")


@dataclass(frozen=True, slots=True)
class Node:
    step: Step
    parent: "Node | None"
    column: int
    lane: int
    summary: str
    fields: dict[str, str]


def graph(run: Run) -> list[Node]:
    """A step stands to the right of its parent. A second child of one parent opens a new lane."""
    nodes: dict[int | None, Node] = {}
    continued: set[int | None] = set()
    lanes = 0
    for step in run.steps:
        parent = nodes.get(step.parent)
        if parent is None or step.parent in continued:
            lane, lanes = lanes, lanes + 1
        else:
            lane = parent.lane
        continued.add(step.parent)
        column = parent.column + 1 if parent else 0
        nodes[step.id] = Node(step, parent, column, lane, _summary(step), _fields(step))
    return list(nodes.values())


def _summary(step: Step) -> str:
    data = step.data
    if step.kind == "check":
        return "rejected" if data.get("rejected") else str((data.get("report") or {}).get("verdict", ""))
    if data.get("error"):
        return "error"
    return str(next((data[key] for key in ("status", "role", "chain", "id") if data.get(key)), ""))


def _fields(step: Step) -> dict[str, str]:
    """Cases and reports are left to the view of drafts, which also keeps private evidence out of sight."""
    shown = {key: value for key, value in step.data.items() if key not in ("case", "report")}
    return {key: as_text(value) for key, value in shown.items() if value not in (None, "", [], {})}


def _changes(before: Any, after: Any) -> list[tuple[str, str]]:
    """Pairs of words as they were and as they are, which are equal where nothing changed."""
    old, new = _WORDS.findall(as_text(before)), _WORDS.findall(as_text(after))
    pairs: list[tuple[str, str]] = []
    for _, start, end, new_start, new_end in Indel.opcodes(old, new).as_list():
        was, now = "".join(old[start:end]), "".join(new[new_start:new_end])
        # A rewritten phrase reads better whole than cut at each space that it kept.
        if pairs and pairs[-1][0] != pairs[-1][1] and (was != now or was.isspace()):
            was, now = pairs[-1][0] + was, pairs.pop()[1] + now
        pairs.append((was, now))
    return pairs


def run_view(run: Run) -> dict[str, Any]:
    """Each draft that was checked, with its changes from the first, and from the one it was made from."""
    start, views = run.last("start"), []
    first = next((step for step in run.steps if step.kind == "check"), None)
    sources: dict[int | None, Step | None] = {}
    for step in run.steps:
        source = sources.get(step.parent)
        sources[step.id] = step if step.kind == "check" else source
        if step.kind != "check":
            continue
        case, draft = None, step.data.get("draft")
        with suppress(InputError):
            case = Case.parse({**(start.get("case") or {}), "draft": draft, "label": None, "expect": None})
        earlier = {one.id: one.data.get("draft") for one in (first, source) if one and one is not step}
        changes = [(number, _changes(text, draft)) for number, text in earlier.items()]
        with suppress(InputError):
            view = case_view(case, Report.parse(step.data.get("report") or {}))
            views.append(view | {"step": step.id, "changes": changes, "rejected": step.data.get("rejected")})
    return {"run": run.id, "id": start.get("id"), "status": run.status, "time": run.started, "checks": views}
