"""The route with no model: put each finding's one right value in its place."""

import copy
import json
from collections import defaultdict
from typing import Any

from groundcritic.loop.candidate import Candidate
from groundcritic.text.json_recovery import recover_json
from groundcritic.text.pointers import put, resolve
from groundcritic.types.model import Span


def splice(text: str, edits: set[tuple[Span, str]]) -> str:
    """Apply the edits, leaving out any that overlap: they disagree, so neither is the one right value."""
    ordered = sorted(edits)
    pieces, done, reached = [], 0, 0
    for position, ((start, end), new) in enumerate(ordered):
        alone = start >= reached and (position + 1 == len(ordered) or ordered[position + 1][0][0] >= end)
        if alone:
            pieces += [text[done:start], new]
            done = end
        reached = max(reached, end)
    return "".join([*pieces, text[done:]])


def as_text(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)


def patched(candidate: Candidate) -> str | None:
    """The draft with every replacement applied; None if that changes nothing."""
    edits: defaultdict[str | None, set[tuple[Span | None, str]]] = defaultdict(set)
    for finding in candidate.findings:
        if finding.certain and finding.replacement is not None:
            edits[finding.pointer].add((finding.span, finding.replacement))
    if candidate.cut_off or candidate.says_yes_or_no or not edits:
        return None
    if candidate.value is None:
        text = splice(candidate.text, {(span, new) for span, new in edits[None] if span})
        return text if text != candidate.text else None
    value = copy.deepcopy(candidate.value)
    for pointer, changes in edits.items():
        try:
            if pointer is not None:
                value = put(value, pointer, _field(resolve(value, pointer), changes))
        except LookupError:  # A custom rule may point anywhere.
            continue
    return as_text(value) if as_text(value) != as_text(candidate.value) else None


def _field(old: Any, changes: set[tuple[Span | None, str]]) -> Any:
    if isinstance(old, str):
        return splice(old, {(span or (0, len(old)), new) for span, new in changes})
    found = recover_json(next(iter(changes))[1])
    return found.value if len(changes) == 1 and found.error is None else old
