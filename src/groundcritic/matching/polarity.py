"""Where a clause and the evidence that it rests on say opposite things."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Literal, NamedTuple

from groundcritic.english import word_class
from groundcritic.english.frames import frame
from groundcritic.evidence.index import Passage
from groundcritic.evidence.records import FLAGS, Fact
from groundcritic.evidence.sources import Source
from groundcritic.matching.case import MatchedCase
from groundcritic.matching.claims import Claim
from groundcritic.matching.plain import plain_claims
from groundcritic.text.clauses import LIGHT, Clause, clauses, denying_stems
from groundcritic.text.exchanges import exchanged
from groundcritic.text.opposites import on_a_scale, opposed
from groundcritic.text.words import Word, function_stems, key_phrase, key_stems, spaced, stem_class, words
from groundcritic.types.model import Span

Kind = Literal["negation", "opposite", "flag", "null", "state", "direction"]
KINDS: tuple[Kind, ...] = ("negation", "opposite", "flag", "null", "state", "direction")
_PARTICLES = ("out", "in", "up", "off")
Found = list[tuple[Source, Passage]]


class Conflict(NamedTuple):
    kind: Kind
    span: Span
    source: Source
    fact: Fact
    coverage: float
    """The share of the clause's other words that the evidence's passage has."""


def passages(case: MatchedCase) -> dict[Claim, Found]:
    """For each sentence, the passages that fit it best."""
    search, found = case.search, {}
    for claim in case.sentences:
        above = claim.parent.stems if claim.parent and len(claim.stems) < 4 else frozenset()
        found[claim] = search.best(claim.stems | above, 4)
    return found


def conflicts(case: MatchedCase) -> dict[Claim, list[Conflict]]:
    return {
        claim: [
            conflict
            for clause in said.clauses
            if not clause.conditional and clause.stems
            for conflict in _conflicts(case, said, clause, found)
        ]
        for claim, found in case.derive(passages).items()
        for said in [case.derive(plain_claims)[claim]]
        if found and case.language == "en" and said.kind not in ("question", "courtesy", "plan")
    }


def _halves(claim: Claim, clause: Clause) -> Iterator[Clause]:
    """What may be two statements joined by "and", where no denial in the one could reach the other."""
    items = clause.words
    at = next((at for at, word in enumerate(items[2:-2], 2) if word.lower == "and"), 0)
    if at and (claim.text[items[at - 1].end] == "," or items[at + 1].lower in word_class("subject")):
        halves = items[:at], items[at + 1 :]
        is_list = any("," in claim.text[half[0].start : half[-1].end] for half in halves)
        for half, *others in () if is_list else (clauses(claim.text, one) for one in halves):
            if not others and len(half.stems) > 1 and len(half.negators) == len(clause.negators):
                yield half


def _conflicts(case: MatchedCase, claim: Claim, clause: Clause, found: Found) -> list[Conflict]:
    whole = list(_Comparison(claim, clause, found).conflicts())
    for half in () if any(one.coverage == 1 for one in whole) else _halves(claim, clause):
        if (
            case.context.is_brief or len(half.stems - LIGHT) > 2
        ):  # In long evidence, two words meet by chance.
            whole += [one for one in _Comparison(claim, half, found).conflicts() if one.coverage == 1]
    return whole


def exchanges(case: MatchedCase) -> Iterator[tuple[Claim, Span, Source, Fact]]:
    """The clauses that copy a stretch of the evidence, but with two parties exchanged."""
    for claim, found in case.derive(passages).items():
        said = case.derive(plain_claims)[claim]
        shown = ((source, fact) for source, one in found if source.is_shown for fact in one.facts[:20])
        facts = [(source, fact) for source, fact in shown if not fact.is_field]
        parts = (one for whole in said.clauses for one in (whole, *_halves(said, whole)))
        for clause in parts if facts and said.asserts else ():
            # Both parties may be inflected, and so may a word that goes with one.
            spare = 0 if case.language == "en" else 4
            alike = [pair for pair in facts if len(clause.stems - pair[1].stems) <= spare]
            copy = spaced(word.stem for word in clause.words)
            if any(copy in spaced(fact.sequence) for _, fact in alike):
                continue  # The evidence may say it both ways round.
            for source, fact in alike:
                if turned := exchanged(said.text, clause.words, fact.text, words(fact.text), case.language):
                    yield claim, (turned[0].start, turned[-1].end), source, fact
                    break


def _read_clauses(fact: Fact) -> list[Clause]:
    return clauses(fact.text, words(fact.text))


def _denies(found: list[Clause]) -> bool:
    """Whether a heading or lead-in turns round what stands under it: "Not covered", "You cannot return:"."""
    return bool(found) and (found[-1].negated or not found[-1].stems.isdisjoint(stem_class("exclusion")))


def _is_in_key(source: Source, verb: Word | None, particle: Word) -> bool:
    """Whether the two name a field, as "check-out" does. The particle then switches nothing off."""
    return bool(verb and re.search(rf"{re.escape(verb.lower)}[ _-]?{particle.lower}\"?:", source.index.lower))


class _Comparison:
    def __init__(self, claim: Claim, clause: Clause, found: Found) -> None:
        self.claim, self.clause, self.found = claim, clause, found
        self.stems = clause.stems - LIGHT or clause.stems
        inherited = claim.crossed or bool(claim.listed and claim.parent and _denies(claim.parent.clauses))
        self.negated = clause.negated or inherited or (claim.words[-1].lower == "no" and len(claim.words) > 1)
        self.span = (clause.words[0].start, clause.words[-1].end)

    def _coverage(self, source: Source, passage: Passage, without: str = "") -> float:
        stems = self.stems - {without} - (stem_class("moving") if without in ("up", "down") else frozenset())
        above = passage.facts[0].parent
        top = above.parent.stems if above and above.parent else frozenset()
        return len(stems & (passage.stems | top | source.index.label_stems)) / max(len(stems), 1)

    def conflicts(self) -> Iterator[Conflict]:
        shared = [self._coverage(*pair) for pair in self.found]
        most = max(shared)
        tied = [pair for pair, share in zip(self.found, shared, strict=True) if share == most >= 0.3]
        if tied:
            verdicts = [self._against(*pair) for pair in tied]
            if all(verdicts):  # One passage that agrees is enough.
                yield from verdicts[0]
            else:
                yield from self._overtaken(tied)
        yield from self._other_row()
        seen: set[str] = set()
        for source, passage in self.found:
            for fact in passage.facts if passage.facts[0].is_field else ():
                if isinstance(fact.value, bool | None) and fact.key not in seen:
                    yield from self._flag(source, passage, fact)
                seen.add(fact.key)  # The row that fits best speaks for its field.

    def _other_row(self) -> Iterator[Conflict]:
        """The clause names one row, and gives it another row's word or a cell that is not its own."""
        rows = [pair for pair in self.found if pair[1].facts[0].is_field and len(pair[1].facts) > 1]
        named = [pair for pair in rows if pair[1].facts[0].stems and pair[1].facts[0].stems <= self.stems]
        if len(named) != 1 or (self.negated and not self.claim.cells):
            return
        source, passage = named[0]
        own = {fact.key: fact for fact in passage.facts[1:]}
        for (low, high), header in self.claim.cells:
            fact = next((one for key, one in own.items() if key_stems(key) == key_stems(header)), None)
            cell = FLAGS.get(self.claim.raw[low:high].strip(" *").lower())
            if (
                fact
                and isinstance(fact.value, bool)
                and cell == (not fact.value)
                and self.clause is self.claim.clauses[0]
            ):
                yield Conflict("state", (low, high), source, fact, 1.0)
        peers = passage.facts[0].record.rows_beside if passage.facts[0].record else []
        if sum(row.facts[0].text == passage.facts[0].text for row in peers if row.facts) != 1:
            return
        for other in (
            fact
            for _, row in rows
            if row is not passage and row.facts[0].record in peers
            for fact in row.facts[1:]
        ):
            fact = own.get(other.key)
            if (
                fact
                and other.stems
                and other.stems <= self.stems - passage.stems
                and not fact.stems & self.stems
                and other.text[:1].isalpha()
            ):
                given = [word for word in self.clause.words if word.stem in other.stems]
                rest = self.stems - other.stems - passage.stems
                yield Conflict(
                    "state", (given[0].start, given[-1].end), source, fact, 1.0 if len(rest) <= 1 else 0.5
                )

    def _overtaken(self, tied: Found) -> Iterator[Conflict]:
        """The state that a later write gave to the same record."""
        source, passage = max(tied, key=lambda pair: pair[0].position)
        for later, other in self.found:
            if (
                later.position > source.position
                and later.writes
                and passage.facts[0].text == other.facts[0].text
            ):
                yield from self._state(later, other)

    def _against(self, source: Source, passage: Passage) -> list[Conflict]:
        fact = passage.facts[0]
        if fact.is_field:  # A short note in a field is a sentence all the same.
            notes = [one for one in passage.facts if len(one.sequence) > 3 and self.stems <= one.stems]
            if not notes or len(self.clause.stems) < 2:
                return [*self._state(source, passage), *self._direction(source, passage)]
            fact = notes[0]
        held = frozenset(fact.sequence)
        is_plain = not (self.negated or fact.parent or "❌" in fact.text) and held.isdisjoint(denying_stems())
        if is_plain and not self._opposites(held, held):
            return []  # Nothing could stand against it, so the evidence's clauses need not be read.
        own = source.index.kept(_read_clauses, fact, key=fact)
        if not own:
            return []
        most = max(len(self.stems & clause.stems) for clause in own)
        fitting = [clause for clause in own if len(self.stems & clause.stems) == most]
        # "Covers theft but not floods": a denial that the draft has every word of is the clause that it is
        # about.
        fitting = [
            clause
            for clause in own
            if clause.negated
            and clause.stems
            and clause.stems - LIGHT <= self.stems
            and len(clause.stems) < 3
            and most < len(self.stems)
        ] or fitting
        above = "❌" in fact.text or bool(
            fact.parent and _denies(source.index.kept(_read_clauses, fact.parent, key=fact.parent))
        )
        other = next((one for one in fitting if (one.negated or above) == self.negated), fitting[0])
        # A quantity's unit is compared with the quantity: "three months" is no opposite of "quarterly".
        units = {one.span[1] for one in source.index.values.by_fact.get(fact, ()) if one.kind == "number"}
        opposites = self._opposites(
            frozenset(word.stem for word in other.said if word.end not in units), held
        )
        if (other.negated or above) == self.negated:
            return [
                Conflict(
                    "opposite",
                    (word.start, word.end),
                    source,
                    fact,
                    self._coverage(source, passage, word.stem),
                )
                for word in opposites
            ]
        denier, asserted = (self.clause, passage.stems) if self.negated else (other, self.stems)
        shared = not denier.negators or any(word.stem in asserted for word in denier.heads)
        if opposites or other.conditional or not shared or other.shades != self.clause.shades:
            return []
        narrower = len({word.stem for word in denier.scope} - asserted - LIGHT)
        own_stems = frozenset(word.stem for word in other.words)
        turned = next((stem for stem in sorted(self.stems - held) if opposed(stem, own_stems)), "")
        coverage = self._coverage(source, passage, turned) / (1 + narrower / 2)
        return [Conflict("negation", self.span, source, fact, coverage)]

    def _opposites(self, given: frozenset[str], held: frozenset[str]) -> list[Word]:
        new = (
            word
            for word in self.clause.said
            if (word.content or word.lower in ("up", "down")) and word.stem not in held
        )
        found = [word for word in new if opposed(word.stem, given)]
        return [word for word in found if opposed(word.stem, given - {one.stem for one in self.claim.words})]

    def _state(self, source: Source, passage: Passage) -> Iterator[Conflict]:
        for fact in passage.facts:
            if len(fact.stems) <= 2 and any(map(on_a_scale, fact.stems)) and isinstance(fact.value, str):
                held = frozenset().union(*(one.stems for one in passage.facts))
                denied = [
                    word for word in self.clause.heads if word.stem in fact.stems and len(fact.stems) == 1
                ]
                for word in denied if self.negated else self._opposites(fact.stems, held):
                    # What is active may yet be cancelled, but what is cancelled will not be delivered.
                    is_prospect = frame("prospect").search(self.claim.text, 0, word.start)
                    if not is_prospect or fact.stems & stem_class("ended"):
                        coverage = self._coverage(source, passage, word.stem)
                        yield Conflict("state", (word.start, word.end), source, fact, coverage)

    def _direction(self, source: Source, passage: Passage) -> Iterator[Conflict]:
        turned = [
            fact
            for before, word in pairwise(self.clause.words)
            if before.lower in ("from", "to")
            for fact in passage.facts
            if word.stem in fact.stems
            and key_stems(fact.key) & stem_class("target" if before.lower == "from" else "source")
        ]
        if len(turned) == 2:
            yield Conflict("direction", self.span, source, turned[0], self._coverage(source, passage))

    def _flag(self, source: Source, passage: Passage, fact: Fact) -> Iterator[Conflict]:
        key = key_stems(fact.key) - function_stems() - stem_class("flag")
        key = key - LIGHT or key
        held = frozenset().union(*(one.stems for one in passage.facts)) if fact.value is None else frozenset()
        named = [word for word in self.clause.words if word.stem in key - held]
        share = len({word.stem for word in named}) / max(len(key), 1)
        last = key_phrase(fact.key).rpartition(" ")[2]  # "Take" alone does not name `take_out`.
        if share < 0.5 or (last in _PARTICLES and all(word.lower != last for word in self.claim.words)):
            return
        turned = bool((self.clause.stems - key) & stem_class("exclusion")) or any(
            word.lower in ("off", "out") and not _is_in_key(source, before, word)
            for before, word in zip([None, *self.clause.words], self.clause.words, strict=False)
        )
        if (fact.value is None and not self.negated) or fact.value == (self.negated != turned):
            kind: Kind = "null" if fact.value is None else "flag"
            yield Conflict(
                kind,
                (named[0].start, named[-1].end),
                source,
                fact,
                share * self._coverage(source, passage) ** 0.5,
            )
