"""Rejecting a rewrite that passes only because it has dropped the answer."""

from bisect import bisect_left
from typing import Any

from groundcritic.api import Critic
from groundcritic.loop.candidate import Candidate
from groundcritic.store.withheld import MASK
from groundcritic.text.citations import markers
from groundcritic.text.pointers import leaves, resolve
from groundcritic.text.quantities import find_quantities
from groundcritic.text.words import stems_of
from groundcritic.types.model import Span
from groundcritic.types.report import ClaimResult, Finding

_DELETED = "it deletes the answer"


def content_loss(first: Candidate, new: Candidate) -> str | None:
    """Why `new`, which passes, is no repair of `first`; None if it is one."""
    if MASK in new.text and MASK not in first.text:
        return "it repeats the mask that stood for private evidence"
    if new.report.abstained and not first.report.abstained:
        return "it turns the answer into a refusal"
    if first.structured:
        return _DELETED if _drops_fields(first, new) else None
    if not _claims(new) and (_claims(first) or not first.text.strip()):
        return _DELETED
    return _DELETED if _ProseRewrite(first, new).drops_answer() else None


def _claims(candidate: Candidate) -> list[ClaimResult]:
    return [claim for claim in candidate.report.claims if claim.status != "not-a-claim" and not claim.call]


def _has_content(value: Any) -> bool:
    return any(_is_content(leaf.value) for leaf in leaves(value))


def _is_content(value: Any) -> bool:
    """A report on JSON is never `abstained`, so each string is read as prose."""
    if not isinstance(value, str):
        return value is not None
    return bool(value.strip()) and not Critic(select=["empty-draft"]).check(value, []).abstained


def _drops_fields(first: Candidate, new: Candidate) -> bool:
    if not _has_content(new.value):
        return first.value is None or _has_content(first.value)
    for claim in first.report.claims:
        # The evidence has a value for a contradicted field, so leaving it out gives up. List items may move.
        if claim.status == "contradicted" and claim.pointer and not claim.pointer[-1].isdigit():
            try:
                if not _has_content(resolve(new.value, claim.pointer)):
                    return True
            except LookupError:
                return True
    return False


def _claimed_text(candidate: Candidate, claims: list[ClaimResult]) -> str:
    text = "\n".join(candidate.text[slice(*claim.span)] for claim in claims if claim.span)
    pieces, done = [], 0
    for marker in markers(text):  # The digits of a cite are no content.
        pieces.append(text[done : marker.span[0]])
        done = marker.span[1]
    return " ".join([*pieces, text[done:]])


def _start(finding: Finding) -> int:
    return finding.span[0] if finding.span else 0


def _within(ordered: list[Finding], span: Span) -> list[Finding]:
    return ordered[bisect_left(ordered, span[0], key=_start) : bisect_left(ordered, span[1], key=_start)]


class _ProseRewrite:
    """A sentence may go if the evidence says nothing of it and the question did not ask for it."""

    def __init__(self, first: Candidate, new: Candidate) -> None:
        self._first = first
        self._question_stems = stems_of(first.case.question or "")
        faults = sorted((f for f in first.findings if f.span), key=_start)
        claims = [(claim, _within(faults, claim.span or (0, 0))) for claim in _claims(first)]
        self._failed = [(claim, findings) for claim, findings in claims if findings]
        self._sound_stems = stems_of(
            _claimed_text(first, [claim for claim, findings in claims if not findings])
        )
        self._before, self._after = _claimed_text(first, _claims(first)), _claimed_text(new, _claims(new))
        self._new_claim_stems, self._new_stems = stems_of(self._after), stems_of(new.text)
        self._new_quantity = bool(_quantities(self._after) - _quantities(self._before))
        self._new_places = [place for claim in _claims(new) for place in claim.evidence]

    def drops_answer(self) -> bool:
        if not self._failed:
            return False
        # Where nothing was right, the rewrite must at least be about the same thing.
        subject = self._question_stems & stems_of(self._before) or (
            self._sound_stems or stems_of(self._before)
        )
        if subject and not subject & self._new_claim_stems and not self._corrected(self._first.findings):
            return True
        return any(self._drops(*failed) for failed in self._failed)

    def _corrected(self, findings: list[Finding]) -> bool:
        values = [stems_of(finding.replacement or "") for finding in findings]
        return any(value and value <= self._new_claim_stems for value in values)

    def _drops(self, claim: ClaimResult, findings: list[Finding]) -> bool:
        """Whether the rewrite leaves out this failed claim, where it should have corrected it."""
        if self._corrected(findings):
            return False
        wrong = stems_of(" ".join(f.text or "" for f in findings if f.span != claim.span))
        topic = stems_of(_claimed_text(self._first, [claim])) - self._sound_stems - wrong
        if claim.status != "contradicted":
            return bool(topic & self._question_stems) and not topic & self._question_stems & self._new_stems
        if self._question_stems & self._sound_stems and not topic & self._question_stems:
            return False  # The answer is in another sentence.
        if numbers := [f for f in findings if f.rule == "number-mismatch" and f.replacement]:
            # The right value in other words will do, and a true number about something else will not.
            same_fact = any(place in self._new_places for finding in numbers for place in finding.evidence)
            return not (self._new_quantity and (same_fact or topic <= self._new_claim_stems))
        return bool(topic) and not topic & self._new_claim_stems


def _quantities(text: str) -> set[str]:
    return {text[slice(*quantity.span)] for quantity in find_quantities(text)}
