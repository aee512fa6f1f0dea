"""Comparisons between the rows of a table: "more than", "the highest"."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from groundcritic.english import word_class
from groundcritic.evidence.records import Record
from groundcritic.evidence.sources import Source
from groundcritic.evidence.values import EvidenceValue
from groundcritic.matching.case import MatchedCase
from groundcritic.matching.claims import Claim
from groundcritic.text.quantities.units import DURATION
from groundcritic.text.words import Word, content_stems, function_stems, key_stems, stem_class
from groundcritic.types.model import Span

Column = dict[Record, tuple[float, EvidenceValue]]
_CHEAP, _FAST = ("cheap", "dear", "pric"), ("fast", "quick", "slow")


class Comparison(NamedTuple):
    claim: Claim
    span: Span
    holds: bool
    source: Source
    own: EvidenceValue
    other: EvidenceValue
    """The value that it was held against."""


def _columns(source: Source) -> list[Column]:
    found: dict[object, Column] = defaultdict(dict)
    for item in source.index.values.items:
        row, quantity = item.fact.record, item.value.quantity
        is_measure = (
            item.value.kind == "number" and item.fact.is_field and not (item.is_total or item.is_identifier)
        )
        if item.field and row and row.parent and quantity and is_measure and not quantity.is_year:
            found[row.parent, item.field][row] = (quantity.value, item)
    return [column for column in found.values() if len(column) > 1]


def _named(column: Column, said: list[Word]) -> Record | None:
    """The one row whose label the words give in full."""
    stems = content_stems(said)
    rows = [
        row
        for row in column
        if any(
            fact.stems and isinstance(fact.value, str) and not fact.text[0].isdigit() and fact.stems <= stems
            for fact in row.facts[:2]
        )
    ]
    return rows[0] if len(rows) == 1 else None


@cache
def _signs() -> dict[str, int]:
    classes = (("greatest", 1), ("least", -1), ("greater", 1), ("lesser", -1))
    return {word: sign for name, sign in classes for word in word_class(name)}


def comparisons(case: MatchedCase) -> list[Comparison]:
    signs = _signs()
    return [
        found
        for claim in case.sentences
        if claim.kind == "fact"
        and not claim.cells
        and word_class("rank").isdisjoint(word.lower for word in claim.words)
        for clause in claim.clauses
        if not (clause.negated or clause.conditional)
        for at, word in enumerate(clause.words)
        if word.lower in signs and clause.words[at - 1].lower != "at"  # "At least" is a bound.
        for found in _compare(case, claim, clause.words, at, signs[word.lower])
    ]


def _compare(case: MatchedCase, claim: Claim, items: list[Word], at: int, sign: int) -> Iterator[Comparison]:
    word, lowers = items[at], [one.lower for one in items]
    than = lowers.index("than", at) if "than" in lowers[at:] else None
    is_extreme = word.lower in word_class("greatest") | word_class("least")
    if not is_extreme and than is None:
        return
    measure = content_stems(items[at + 1 : min(at + 4, than or len(items))])
    measure |= stem_class("money") if word.lower.startswith(_CHEAP) or "expens" in measure else frozenset()
    options = []
    for source in case.context.current[-10:]:
        for column in source.index.kept(_columns, source) if source.index.records else ():
            cell = next(iter(column.values()))[1]
            key, quantity = key_stems(cell.fact.key) - function_stems(), cell.value.quantity
            is_time = bool(quantity and quantity.unit and quantity.unit.dimension == DURATION)
            # Faster is less only of a time. Of a speed or a growth it is more.
            is_meant = (
                is_time and "grow" not in claim.stems if word.lower.startswith(_FAST) else key & measure
            )
            if key and is_meant and (row := _named(column, items if is_extreme else items[:at])):
                options.append((len(key & claim.stems) / len(key), source, column, row))
    best = [option for option in options if option[0] == max(one[0] for one in options)]
    if len(best) != 1:
        return
    _, source, column, row = best[0]
    rival = max(column, key=lambda one: sign * column[one][0]) if is_extreme else _named(column, items[than:])
    if rival:
        gap = sign * (column[row][0] - column[rival][0])
        yield Comparison(
            claim,
            (word.start, word.end),
            gap >= 0 if is_extreme else gap > 0,
            source,
            column[row][1],
            column[rival][1],
        )
