"""The part of the evidence that bears on a sentence, as text for a model to read."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from groundcritic.evidence.index import Passage
from groundcritic.evidence.records import Fact
from groundcritic.evidence.sources import Search, Source
from groundcritic.matching.case import MatchedCase
from groundcritic.matching.claims import Claim
from groundcritic.models.lexicon import lexicon
from groundcritic.text.words import key_phrase, key_stems, stems_of, words

_ROOM = 620
"""In characters. A longer excerpt costs the entailment model more than it tells it."""
_LONGEST_LEAD = 160
_SPOKEN = {"true": "yes", "false": "no", "null": "unknown"}


class Piece(NamedTuple):
    source: Source
    passage: Passage
    fact: Fact
    text: str

    def order(self) -> tuple[float, int, int]:
        return self.source.position, self.passage.position, self.passage.facts.index(self.fact)


def lead(case: MatchedCase, claim: Claim) -> str:
    """What a sentence leans on: the line that it stands under, or the question that it answers."""
    if claim.parent and (claim.listed or claim.cells):
        return " ".join(claim.parent.text.split())[-_LONGEST_LEAD:]
    asked = case.context.users[-1].text if case.context.users else ""
    answers = claim in case.sentences[:1] or claim.declines
    return f"Q: {' '.join(asked.split())} A:" if answers and 0 < len(asked) <= _LONGEST_LEAD else ""


def _synonyms(stems: frozenset[str]) -> frozenset[str]:
    known = lexicon()
    return frozenset().union(*map(known.synonyms, stems), *map(known.contrasts, stems))


def _search(case: MatchedCase) -> Search:
    asked = stems_of(case.context.users[-1].text[:_LONGEST_LEAD]) if case.context.users else frozenset()
    return Search(case.context.current, case.stems | asked | _synonyms(case.stems))


def pieces(case: MatchedCase, claim: Claim, room: int = _ROOM) -> list[Piece]:
    """The facts that cover the sentence's words best, then what stands near them, in the evidence's order."""
    stems = claim.stems | _synonyms(claim.stems - case.search.postings.keys())
    chosen: dict[Fact, Piece] = {}
    for source, passage, fact in _by_bearing(case, claim, stems):
        if fact not in chosen:
            text = _text(fact, stems, room // 2 if chosen else room)
            size = len(text) + sum(map(str.isdigit, text))
            if size <= room or not chosen:
                chosen[fact], room = Piece(source, passage, fact, text), room - size
        if room < 20:
            break
    return sorted(chosen.values(), key=Piece.order)


def _by_bearing(
    case: MatchedCase, claim: Claim, stems: frozenset[str]
) -> Iterator[tuple[Source, Passage, Fact]]:
    search, left, found = case.derive(_search), stems, list[tuple[Source, Passage]]()
    while len(found) < 4 and (best := search.best(left, 1)):
        found, left = [*found, *best], left - best[0][1].stems
    above = stems_of(lead(case, claim))
    found += search.best(stems | above, 3)
    for source, passage in found:
        named = [fact for fact in passage.facts if (fact.stems | key_stems(fact.key)) & (stems | above)]
        yield from ((source, passage, fact) for fact in [*named[:8], passage.facts[0]])
    near = [
        (source, one)
        for source, passage in found[:3]
        for one in source.index.passages[max(passage.position - 1, 0) : passage.position + 2]
    ]
    openings = [(source, one) for source in case.context.current[:-5:-1] for one in source.index.passages[:8]]
    for source, passage in (*found, *near, *openings):
        yield from ((source, passage, fact) for fact in passage.facts[:12])


def _text(fact: Fact, stems: frozenset[str], room: int) -> str:
    text = fact.text
    if fact.is_field:
        return f"{key_phrase(fact.key[:60])}: {_SPOKEN.get(text, text)}".removeprefix(": ")
    if len(text) > (room := max(room, _ROOM // 2)):  # The stretch with most of the sentence's words.
        hits = [word.start for word in words(text) if word.stem in stems][:100] or [0]
        first = max(hits, key=lambda start: sum(start <= other < start + room - 60 for other in hits))
        text = text[text.rfind(" ", 0, max(first - 40, 0)) + 1 :][:room]
    return text


def premise(found: list[Piece]) -> str:
    """The pieces as running text. A record is named by its key, and a list item by its heading."""
    parts, said = [], {piece.fact for piece in found}
    for source, own in groupby(found, lambda piece: piece.source):
        parts += [f"{source.index.label[:80]}:"] * bool(source.index.label)
        for passage, group in groupby(own, lambda piece: piece.passage):
            first, text = passage.facts[0], ", ".join(piece.text for piece in group)
            if first.parent and first.parent not in said:
                said.add(first.parent)
                parts.append(first.parent.text[:80].rstrip(":") + ":")
            key = key_phrase(" ".join(first.path[-2:-1])[:60]) if first.is_field else ""
            parts.append(f"{key} - {text}.".removeprefix(" - ") if first.is_field else text)
    return " ".join(" ".join(parts).split())
