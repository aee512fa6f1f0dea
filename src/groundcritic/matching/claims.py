"""A draft as claims: its sentences, table rows and fields, each with its words, values and kind."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from groundcritic.english import word_class
from groundcritic.english.frames import frame
from groundcritic.matching.cites import Cite
from groundcritic.models.sentence_kind import KINDS, features, kinds_of
from groundcritic.models.weights import Floats
from groundcritic.text.clauses import Clause, clauses
from groundcritic.text.document import Kind, read_document
from groundcritic.text.patterns import lazy_re
from groundcritic.text.values import Value, find_values
from groundcritic.text.words import Word, content_stems, words
from groundcritic.types.model import Span
from groundcritic.types.report import Finding

_SURELY = 0.9
_LONGEST_OPENING = 12
_GIVEN = {("now", "that"), ("given", "that"), ("seeing", "that")}
"""A question takes what follows these for granted."""
_CROSS = lazy_re("[❌✗✘🚫]")


@dataclass(eq=False)
class Claim:
    """A sentence, row or field of the draft, whether or not it asserts anything."""

    start: int
    """The offset of `text` in the draft, or in the string at `pointer`."""
    raw: str
    text: str
    """`raw` with spaces in place of cites and markup, so that offsets hold."""
    form: Kind | None
    """None for a field: a value of a structured draft that is not prose."""
    block: object
    pointer: str | None = None
    path: tuple[str, ...] = ()
    parent: "Claim | None" = None
    listed: bool = False
    crossed: bool = False
    """A cross beside it stands for "no"."""
    cells: list[tuple[Span, str]] = field(default_factory=list)
    data: Any = None
    """A field's JSON value."""
    cites: list[Cite] = field(default_factory=list)
    language: str = "en"
    carries: bool = False
    """A courtesy, question or plan that goes on to state something: "Sorry, we don't ship there"."""
    kinds: list[float] = field(default_factory=list)
    """The probability of each of `KINDS`."""

    @property
    def span(self) -> Span:
        return self.start, self.start + len(self.raw)

    @property
    def key(self) -> str:
        return self.path[-1] if self.path else ""

    @property
    def kind(self) -> str:
        return KINDS[self.kinds.index(max(self.kinds))]

    @property
    def declines(self) -> bool:
        """It says that something failed or is not known. The two are easily taken for each other."""
        return self.kind in ("failure", "abstention") or self.kinds[2] + self.kinds[3] > 0.5

    @property
    def asserts(self) -> bool:
        return self.form != "code" and (self.kind in ("fact", "done") or self.carries)

    @cached_property
    def words(self) -> list[Word]:
        return words(self.text)

    @cached_property
    def stems(self) -> frozenset[str]:
        return content_stems(self.words)

    @cached_property
    def values(self) -> list[Value]:
        """Code that a draft proposes claims nothing, but where it sends people or money is checked."""
        found = find_values(self.text, self.language)
        if self.form == "code":
            return [value for value in found if value.kind == "link" or _is_account(value)]
        return found

    @cached_property
    def clauses(self) -> list[Clause]:
        return clauses(self.text, self.words)

    def stems_outside_values(self, items: list[Word]) -> set[str]:
        """Of the content words among `items` that are no part of a value."""
        spans = [value.span for value in self.values]
        return {
            word.stem
            for word in items
            if word.content and not any(low <= word.start < high for low, high in spans)
        }

    def clause_at(self, offset: int) -> Clause:
        return next((clause for clause in self.clauses if offset < clause.words[-1].end), self.clauses[-1])

    @cached_property
    def _breaks(self) -> list[int]:
        """Only between two values: "and" also joins two names of one thing."""
        first, last = (self.values[0].span[1], self.values[-1].span[0]) if self.values else (0, 0)
        return [found.start() for found in frame("part").finditer(self.text, first, last)]

    def part_at(self, span: Span) -> Span:
        """The stretch of its clause that speaks of a value, where the clause goes on to speak of another."""
        clause = self.clause_at(span[0]).words if self.words else []
        low, high = (clause[0].start, clause[-1].end) if clause else span
        return max([low, *(at for at in self._breaks if at < span[0])]), min(
            [high, *(at for at in self._breaks if at >= span[1])]
        )

    def header_at(self, offset: int) -> str:
        """The column header or key over an offset."""
        return next((header for (_, end), header in self.cells if offset < end), self.key)

    def finding(self, rule: str, span: Span | None, message: str, **more: Any) -> Finding:
        """A finding on a part of `text`, or on all of it."""
        low, high = span or (0, len(self.raw))
        place = (self.start + low, self.start + high) if self.form else None
        text = self.raw[low:high] if self.form else self.raw
        return Finding(rule=rule, span=place, pointer=self.pointer, text=text, message=message, **more)


def _is_account(value: Value) -> bool:
    return value.kind == "id" and sum(map(str.isdigit, value.term)) >= 12


def read_claims(
    text: str, cites: list[Cite], hidden: list[Span], pointer: str | None = None, path: tuple[str, ...] = ()
) -> list[Claim]:
    marker_ends = dict(hidden)
    claims = {}
    for sentence in read_document(text, hidden):
        start, end = sentence.start, sentence.start + len(sentence.text)
        while text.endswith(("*", "`"), 0, start):
            start -= 1
        while (after := end + text.startswith(" ", end)) in marker_ends or text.startswith(("*", "`"), end):
            end = marker_ends.get(after, end + 1)
        shift = sentence.start - start
        plain = (" " * shift + sentence.text).ljust(end - start)
        claim = claims[sentence] = Claim(
            start, text[start:end], plain, sentence.kind, (pointer, sentence.block)
        )
        claim.pointer, claim.path, claim.listed = pointer, path, sentence.listed
        claim.parent = claims.get(sentence.parent) if sentence.parent else None
        claim.cells = [((low + shift, high + shift), header) for (low, high), header in sentence.cells]
        claim.crossed = bool(_CROSS.search(claim.raw))
    found = [claim for claim in claims.values() if claim.words]
    starts = [claim.start for claim in found]
    for cite in cites if found else ():
        at = max(bisect_right(starts, cite.span[0]) - 1, 0)
        opens_next = at + 1 < len(found) and "\n" in text[found[at].span[1] : cite.span[0]]
        found[at + opens_next].cites.append(cite)
    return found


def kind_features(claim: Claim) -> list[int]:
    return features([word.lower for word in claim.words], claim.text.rstrip()[-1:])


def classify(claims: list[Claim], weights: Floats) -> None:
    """The model reads English sentences. Anything else is taken for a fact, or by its mark for a question."""
    for claim, row in zip(claims, kinds_of(weights, list(map(kind_features, claims))).tolist(), strict=True):
        if claim.language != "en" or claim.form in (None, "row"):
            kind = "question" if claim.form and claim.text.rstrip().endswith(("?", "？")) else "fact"
            row = [float(name == kind) for name in KINDS]
        claim.kinds = row
    tails = [
        (claim, tail)
        for claim in claims
        if claim.form == "text" and not claim.asserts
        for tail in _tails(claim)
    ]
    for (claim, _), row in zip(tails, kinds_of(weights, [tail for _, tail in tails]).tolist(), strict=True):
        claim.carries |= row[0] + row[1] > _SURELY


def _tails(claim: Claim) -> Iterator[list[int]]:
    """The features of what follows each place where a statement may begin."""
    items = claim.words
    for at in range(2, len(items) - 2) if claim.kind == "question" else ():
        if (items[at - 2].lower, items[at - 1].lower) in _GIVEN:
            yield features([word.lower for word in items[at:]], ".")
    for at in range(1, min(len(items) - 2, _LONGEST_OPENING)) if claim.kind in ("courtesy", "plan") else ():
        gap = claim.text[items[at - 1].end : items[at].start]
        opens = items[at].lower in word_class("subject") and (
            gap.strip() or items[at - 1].lower in ("that", "but", "say", "report")
        )
        if opens and not claim.clause_at(items[at].start).conditional:
            yield features([word.lower for word in items[at:]], claim.text.rstrip()[-1:])
