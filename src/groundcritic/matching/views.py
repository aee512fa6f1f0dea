"""The words around a value of the draft, from the nearest to the conversation's earlier turns."""

from collections.abc import Iterable
from itertools import chain
from typing import NamedTuple

import numpy as np

from groundcritic.english.frames import frame
from groundcritic.evidence.sources import Source
from groundcritic.evidence.values import key_terms
from groundcritic.matching.case import MatchedCase
from groundcritic.matching.claims import Claim
from groundcritic.models.lexicon import lexicon
from groundcritic.models.weights import Floats
from groundcritic.text.values import Value
from groundcritic.text.words import stem_class

_OWN_VIEWS = ("before", "after", "clause", "sentence", "similar")
DRAFT_VIEWS = (*_OWN_VIEWS, "parents", "family", "previous", "next", "user", "assistant", "earlier")
DIMENSIONS = ("money", "duration", "temperature", "percent")
_DIRECTIONS = {"from": "source", "to": "target"}
_REACH = 8
Weighted = dict[str, float]


class _Token(NamedTuple):
    offset: int
    term: str
    value: Value | None


def _tokens(claim: Claim) -> list[_Token]:
    spans = [value.span for value in claim.values if value.quantity]
    found = [
        _Token(word.start, word.stem, None)
        for word in claim.words
        if (word.content or word.lower in _DIRECTIONS)
        and word.stem[0] > "9"
        and not (spans and any(low <= word.start < high for low, high in spans))
    ]
    for value in claim.values:
        found.append(_Token(value.span[0], value.term, value))
        if value.quantity and value.quantity.days and (year := value.quantity.days[0].year):
            found.append(_Token(value.span[0], str(year), value))
    return sorted(found, key=lambda token: token.offset) if claim.values else found


def _similar(terms: Iterable[str], value: Value) -> Weighted:
    unit = value.quantity.unit if value.quantity else None
    implied = stem_class(unit.dimension) if unit and unit.dimension in DIMENSIONS else ()
    alike = (
        stem_class(_DIRECTIONS[term]) if term in _DIRECTIONS else lexicon().synonyms(term) for term in terms
    )
    return dict.fromkeys(chain(implied, *alike), 1.0)


def _terms(source: Source) -> frozenset[str]:
    return frozenset().union(*source.index.values.terms.values())


class DraftViews:
    def __init__(self, case: MatchedCase) -> None:
        self._claims, context = case.claims, case.context
        self._tokens = list(map(_tokens, case.claims))
        self._terms = [
            {token.term for token in tokens}.union(*map(key_terms, claim.path))
            for claim, tokens in zip(case.claims, self._tokens, strict=True)
        ]
        self._near = {
            value: self._beside(at, value) for at, claim in enumerate(case.claims) for value in claim.values
        }
        assistants = [turn for turn in context.turns if turn.kind == "assistant"]
        earlier = [*context.users[-4:-1], *assistants[-3:-1], *context.arguments[-3:]]
        self._history = [
            frozenset().union(*(turn.index.kept(_terms, turn) for turn in turns))
            for turns in (context.users[-1:], assistants[-1:], earlier)
        ]
        self.wanted: set[str] = set().union(*self._terms, *self._history, *chain(*self._near.values()))
        self._positions = {claim: at for at, claim in enumerate(case.claims)}

    def _beside(self, at: int, value: Value) -> tuple[Weighted, Weighted, Weighted]:
        """The words just before and after a value, and those that mean the like."""
        claim, tokens = self._claims[at], self._tokens[at]
        here = next(place for place, token in enumerate(tokens) if token.value is value)
        before = dict.fromkeys(key_terms(claim.header_at(value.span[0])), 1.0)
        after: Weighted = {}
        sides = ((before, tokens[max(here - 3, 0) : here][::-1]), (after, tokens[here + 1 : here + 4]))
        for side, run in sides if not claim.cells else ():
            for weight, (offset, term, other) in zip((1.0, 0.7, 0.5), run, strict=False):
                if other is not value:
                    low, high = sorted((offset, value.span[0]))
                    if (other and other.family == value.family) or (
                        side and frame("part").search(claim.text, low, high)
                    ):
                        break
                    side.setdefault(term, weight)
        return before, after, _similar([*before, *list(after)[:1]], value)

    def number(self, vocabulary: dict[str, int]) -> None:
        """Fix the columns of the rows that `rows` gives."""
        self._vocabulary = vocabulary
        self._columns = [[vocabulary[term] for term in vocabulary.keys() & terms] for terms in self._terms]
        self._said = np.zeros((len(self._history), len(vocabulary)), np.float32)
        for row, terms in enumerate(self._history):
            self._said[row, [vocabulary[term] for term in vocabulary.keys() & terms]] = 1

    def rows(self, places: list[tuple[int, Value]]) -> Floats:
        """For each value, given with its claim's position, the weight of each term in each view."""
        views = np.zeros((len(places), len(DRAFT_VIEWS), len(self._vocabulary)), np.float32)
        views[:, -len(self._said) :] = self._said
        for row, (at, value) in enumerate(places):
            if row and places[row - 1][0] == at:
                views[row, 5:9] = views[row - 1, 5:9]
            else:
                self._around(at, views[row, 5:9])
            self._within(at, value, views[row])
        return views

    def _around(self, at: int, view: Floats) -> None:
        claim = self._claims[at]
        for distance in range(_REACH, 0, -1):
            for side, other in ((2, at - distance), (3, at + distance)):
                if 0 <= other < len(self._claims) and (columns := self._columns[other]):
                    view[side, columns] = 0.7 ** (distance - 1)
                    kin = self._claims[other]
                    nested = claim.parent is not None and kin.parent is claim.parent and not claim.cells
                    if kin.block == claim.block or kin.parent is claim or nested:
                        view[1, columns] = 1 if kin.block == claim.block else 0.85**distance
        above: list[int] = []
        parent = claim.parent
        while parent in self._positions and parent:
            above, parent = [*above, self._positions[parent]], parent.parent
        for height in reversed(range(len(above))):
            view[0, self._columns[above[height]]] = 0.6**height

    def _within(self, at: int, value: Value, view: Floats) -> None:
        claim, known, start = self._claims[at], self._vocabulary, value.span[0]
        for row, near in zip((0, 1, 4), self._near[value], strict=True):
            for term in known.keys() & near.keys():
                view[row, known[term]] = near[term]
        low, high = claim.part_at(value.span)
        others = (token for token in self._tokens[at] if token.term in known and token.value is not value)
        for offset, term, _ in sorted(others, key=lambda token: -abs(token.offset - start)):
            view[3, known[term]] = (
                1 if claim.cells else 1 / (1 + abs(offset - start) / (120 if offset < start else 50))
            )
            view[2, known[term]] = low <= offset < high
