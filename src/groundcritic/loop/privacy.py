"""A draft and its findings as a model may see them: with whatever leaks private evidence masked."""

import copy
from dataclasses import dataclass
from typing import Any

from groundcritic.loop.candidate import Candidate, overlap
from groundcritic.loop.patch import as_text, splice
from groundcritic.store.withheld import MASK, find_leaks
from groundcritic.text.pointers import leaves, parts, put, within
from groundcritic.types.case import Case
from groundcritic.types.model import Span
from groundcritic.types.report import Finding


@dataclass(frozen=True, slots=True)
class MaskedDraft:
    candidate: Candidate
    leaks: list[Finding]
    omit: frozenset[str] = frozenset()
    """Top-level keys of a structured draft that are not shown."""
    leaked_keys: tuple[str, ...] = ()

    @classmethod
    def of(cls, candidate: Candidate) -> "MaskedDraft":
        return cls(candidate, _leaks(candidate.case, candidate.value), leaked_keys=_leaked_keys(candidate))

    def passage(self, start: int, end: int) -> str:
        spans: list[Span] = []
        for low, high in sorted(leak.span for leak in self.leaks if leak.span and leak.pointer is None):
            low, high = max(low, start) - start, min(high, end) - start
            if spans and low <= spans[-1][1]:
                spans[-1] = (spans[-1][0], max(high, spans[-1][1]))
            elif low < high:
                spans.append((low, high))
        return splice(self.candidate.text[start:end], {(span, MASK) for span in spans})

    @property
    def draft(self) -> str:
        value = copy.deepcopy(self.candidate.value)
        if value is None:
            return self.passage(0, len(self.candidate.text))
        for leak in self.leaks:
            if leak.pointer is not None:
                value = put(value, leak.pointer, MASK)
        value = {k: v for k, v in value.items() if k not in self.omit} if self.omit else value
        return self._masking_keys(as_text(value))

    def _masking_keys(self, text: str) -> str:
        for key in self.leaked_keys:
            text = text.replace(as_text(key)[1:-1], MASK).replace(key, MASK)
        return text

    @property
    def diagnoses(self) -> list[str]:
        """The findings' own words. One that touches a leak may quote it, and is left out."""
        private = {item.id for item in self.candidate.case.evidence if item.private}
        lines = []
        for finding in self.candidate.findings:
            if finding.rule == "private-evidence" or any(place.id in private for place in finding.evidence):
                lines.append(f"{MASK} stands for something that the user may not see. Leave it out.")
            elif not any(_touches(finding, leak) for leak in self.leaks):
                lines.append(self._masking_keys(_diagnosis(finding)))
        return list(dict.fromkeys(lines))


def _diagnosis(finding: Finding) -> str:
    """The message and its fix. A schema violation's fix only repeats its message."""
    said = not finding.fix or finding.rule == "schema-violation"
    return finding.message if said else f"{finding.message} {finding.fix}"


def _touches(finding: Finding, leak: Finding) -> bool:
    if leak.pointer is not None:
        return finding.pointer is not None and within(leak.pointer, finding.pointer)
    if finding.span and leak.span:
        return overlap(finding.span, leak.span)
    return finding.rule == "invalid-json"  # Its message may quote the text.


def _leaks(case: Case, value: Any) -> list[Finding]:
    text_alone = case.model_copy(update={"pending_calls": None, "truncated": False})
    return find_leaks(text_alone, as_json=value is not None)


def _leaked_keys(candidate: Candidate) -> tuple[str, ...]:
    """The draft's keys that leak. The rule reads values, so the keys are checked as a list of strings."""
    case = candidate.case
    if candidate.value is None or not any(item.private for item in case.evidence):
        return ()
    schema = as_text(case.checklist.json_schema)
    used = {part for leaf in leaves(candidate.value) for part in parts(leaf.pointer) if not part.isdigit()}
    keys = sorted((key for key in used if key and as_text(key) not in schema), key=len, reverse=True)
    found = {leak.pointer for leak in _leaks(case.model_copy(update={"draft": as_text(keys)}), keys)}
    return tuple(key for position, key in enumerate(keys) if f"/{position}" in found)
