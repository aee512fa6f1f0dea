"""What stands at a place in a case's draft or evidence. Private evidence yields nothing."""

import json
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from groundcritic.evidence.embedded import embedded_json
from groundcritic.text.pointers import parts, resolve
from groundcritic.types.case import Case
from groundcritic.types.evidence import Evidence, Policy, Snippet, TestResults
from groundcritic.types.model import Span
from groundcritic.types.report import ClaimResult, Finding, Place


@dataclass(frozen=True, slots=True)
class Passage:
    name: str
    """Such as `weather#/temp_c` or `refund(…) /amount`; empty for a text draft itself."""
    text: str = ""
    span: Span | None = None

    @property
    def position(self) -> str:
        """Its name, or else line:column."""
        if self.name or not self.span:
            return self.name
        lines = self.text[: self.span[0]].split("\n")
        return f"{len(lines)}:{len(lines[-1]) + 1}"


def as_text(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def _at(name: str, content: Any, pointer: str | None, span: Span | None) -> Passage:
    if pointer:
        document = embedded_json(content) if isinstance(content, str) else content
        content = resolve(document, pointer)
    return Passage(name, as_text(content), span if isinstance(content, str) else None)


def _content(item: Evidence) -> Any:
    if isinstance(item, Snippet):
        return item.text
    if isinstance(item, Policy):
        return item.policy
    if isinstance(item, TestResults):
        return item.tests
    return item.error if item.data is None or item.error else item.data


def in_evidence(items: dict[str, Evidence], place: Place) -> Passage:
    item = items.get(place.id)
    if item is None or item.private:
        return Passage(place.id, "(private)" if item else "")
    name = f"{place.id}#{place.pointer}" if place.pointer else place.id
    try:
        return _at(name, _content(item), place.pointer, place.span)
    except LookupError:
        return Passage(name)


def in_draft(case: Case, part: Finding | ClaimResult) -> Passage:
    """A field comes as `"key": value`, with the span moved to match."""
    call = next((call for call in case.pending_calls or () if call.id == part.call), None)
    content = call.args if call else case.draft
    name = " ".join(filter(None, [f"{call.tool}({call.id})" if call else "", part.pointer]))
    if not part.pointer:
        return _at(name, content, None, part.span)
    with suppress(LookupError):
        found = _at(name, content, part.pointer, part.span)
        key = f"{parts(part.pointer)[-1]}: "
        start, end = found.span or (0, len(found.text))
        return Passage(name, key + found.text, (start + len(key), end + len(key)))
    text = part.text if isinstance(part, Finding) else None
    return Passage(name, text, (0, len(text))) if text else Passage(name)
