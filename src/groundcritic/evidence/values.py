"""The values of one index, each with the words that tell what it is a value of."""

import datetime
import math
import re
from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import chain

import numpy as np

from groundcritic.english import word_class
from groundcritic.english.frames import frame
from groundcritic.evidence.records import Fact, Record, path_stems
from groundcritic.text.quantities import Quantity, Unit, unit_named, unit_of_key
from groundcritic.text.quantities.units import MONEY
from groundcritic.text.values import Value, day_comes_first, find_values, value_of
from groundcritic.text.words import function_stems, key_phrase, key_stems, stem_class, stem_sequence

Terms = frozenset[str]
"""Stems of words, and the terms of values."""

VIEWS = ("key", "path", "record", "parents", "around", "own")
TRAITS = ("field", "count", "identifier", "total", "order", "alone", "position", "question")
_NOTHING: Terms = frozenset()
_SMALL = 30
"""Beyond this many, the values of a list or the records below one say nothing about any one value."""
_TIMESTAMP_KEY = re.compile(r"(?:_at|At|time|timestamp|date|created|updated|^ts|^dt|sunrise|sunset)$")
_SHAPE = str.maketrans("0123456789abcdefghijklmnopqrstuvwxyz", "0" * 10 + "a" * 26)


@dataclass(slots=True, eq=False)
class EvidenceValue:
    value: Value
    """With the unit that its key or its record gives it."""
    fact: Fact
    field: str
    """Equal for the same field of two records. It may be empty in prose."""
    is_count: bool = False
    """It is how many items a list has, and is not written anywhere."""
    is_identifier: bool = False
    is_total: bool = False
    is_partial: bool = False
    """It counts one page of a list that goes on."""

    @property
    def text(self) -> str:
        return self.fact.text[slice(*self.value.span)]


def shape_of(value: Value) -> int:
    """Equal for values that look alike. It says nothing of which value it is."""
    if value.quantity is None:
        return hash(value.term.translate(_SHAPE)) % 1_000_003
    if value.kind == "number":
        return len(value.term.partition(".")[0]) + 40 * ("." in value.term)
    return -len(value.kind)


def is_identifier_key(key: str) -> bool:
    return key_phrase(key).rpartition(" ")[2] in word_class("identifier")


@lru_cache(maxsize=1 << 13)
def _field_values(text: str, key: str, day_first: bool | None, named: Unit | None) -> tuple[Value, ...]:
    found = find_values(text, "en", day_first)
    quantity = found[0].quantity if len(found) == 1 else None
    if quantity is None or quantity.kind != "number":
        return tuple(found)
    if 1e9 <= quantity.value < 2.2e9 and _TIMESTAMP_KEY.search(key):
        moment = datetime.datetime.fromtimestamp(quantity.value, datetime.UTC).isoformat()
        return (*found, *(replace(value, span=quantity.span) for value in find_values(moment)))
    units, scale, per = unit_of_key(key)
    if named and not units and (named.dimension != MONEY or key_stems(key) & stem_class("money")):
        units = (named,)
    scale = scale if quantity.scale == 1 else 1.0
    sized = {"value": quantity.value * scale, "precision": quantity.precision * scale}
    changed = replace(quantity, units=quantity.units or units, per=quantity.per or per, **sized)  # type: ignore[arg-type]
    changed.scale *= scale
    return (value_of(changed),)


def _named_unit(record: Record | None) -> Unit | None:
    """What a `currency` or `unit` field beside or above a value says."""
    for fact in record.facts[:_SMALL] if record else ():
        if fact.key.lower() in ("currency", "currency_code", "unit", "units") and unit_named(fact.text):
            return unit_named(fact.text)[0]
    above = _named_unit(record.parent) if record else None
    return above if above and above.dimension == MONEY else None


@lru_cache(maxsize=1 << 12)
def key_terms(key: str) -> Terms:
    values = find_values(key) if key[:1].isupper() or any(map(str.isdigit, key)) else ()
    return key_stems(key).union(value.term for value in values)


class ValueTable:
    """Arrays with a row for each value, and postings from each term to the views that hold it."""

    def __init__(self, facts: list[Fact], records: list[Record], text: str, label: str) -> None:
        self.items: list[EvidenceValue] = []
        self.by_fact: dict[Fact, tuple[Value, ...]] = {}
        self._read(facts, records, day_comes_first(text))
        self._label = key_terms(label) - function_stems()
        self._numbers: dict[Terms, int] = {_NOTHING: 0}
        self._contexts: dict[Record | None, tuple[int, int, int]] = {None: (0, self._view(self._label), 0)}
        rows = [row for at in range(len(facts)) if self.by_fact[facts[at]] for row in self._rows(facts, at)]
        rows += [row for record in records if record.size is not None for row in self._counts(record)]
        self.views = np.array(rows, np.intp).reshape(-1, len(VIEWS))
        self.sizes = np.array([len(terms) for terms in self._numbers], np.float32)
        self.postings: dict[str, list[int]] = defaultdict(list)
        for terms, number in self._numbers.items():
            for term in terms:
                self.postings[term].append(number)
        self.fields = np.array([hash(item.field) for item in self.items], np.int64)
        """Zero where there is none."""
        quantities = [item.value.quantity for item in self.items if item.value.quantity]
        self.years = {day.year for one in quantities for day in one.days if day.year}
        self.years.update(int(one.value) for one in quantities if one.is_year)
        self.columns = self._columns()
        """Family, magnitude, shape and dimension, then the traits."""
        del self._numbers, self._contexts

    def _read(self, facts: list[Fact], records: list[Record], day_first: bool | None) -> None:
        units = {record: _named_unit(record) for record in records}
        self.terms: dict[Fact, Terms] = {}
        for fact in facts:
            if not fact.is_field:
                found = tuple(find_values(fact.text, "en", day_first))
            elif fact.value is None or isinstance(fact.value, bool):
                found = ()
            else:
                found = _field_values(fact.text, fact.key, day_first, fact.record and units[fact.record])
            self.by_fact[fact] = found
            self.terms[fact] = fact.stems
            if found:
                words = [stem for stem in fact.stems if stem[0] > "9"]
                self.terms[fact] = frozenset([*words, *(value.term for value in found)])

    def _view(self, terms: Terms) -> int:
        return self._numbers.setdefault(terms, len(self._numbers))

    def _own(self, record: Record) -> Terms:
        own = sorted(record.facts, key=lambda fact: not fact.is_field)[: 2 * _SMALL]
        parts = (part.facts[:_SMALL] for part in record.children[:_SMALL] if part.is_part)
        return _NOTHING.union(*(self.terms[fact] for fact in chain(own, *parts)))

    def _below(self, record: Record) -> Terms:
        inner = record.children if len(record.children) <= _SMALL else ()
        return _NOTHING.union(*map(self._own, inner), *map(self._below, inner))

    def _context(self, record: Record | None) -> tuple[int, int, int]:
        """The views `record`, `parents` and `around` of a record's fields."""
        record = record.parent if record and record.is_part else record
        if record and record not in self._contexts:
            up = record.parent
            above = self._label
            while up:
                above, up = above | self._own(up), up.parent
            heading = record.facts[0].parent if record.facts else None
            around = self._below(record)
            if not around and record.parent and len(record.parent.children) <= 4:
                around = self._below(record.parent) - self._own(record)
            views = (self._own(record), above | self.terms[heading] if heading else above, around)
            self._contexts[record] = (self._view(views[0]), self._view(views[1]), self._view(views[2]))
        return self._contexts[record]

    def _rows(self, facts: list[Fact], at: int) -> list[tuple[int, ...]]:
        fact = facts[at]
        rows: list[tuple[int, ...]] = []
        found = self.by_fact[fact]
        if fact.is_field:
            context = self._context(fact.record)
            if fact.record and fact.record.is_map:  # Each entry is a record, named by its key.
                context = (self._view(self.terms[fact] | key_terms(fact.key)), context[1], 0)
            outer = _NOTHING.union(*map(key_terms, fact.path[:-1]))
        else:
            above = self._label | self.terms[fact.parent] if fact.parent else self._label
            beside = (self.terms[other] for other in facts[max(at - 1, 0) : at + 2] if other is not fact)
            is_entry = fact.record and fact.record.is_map
            parents = above | self._own(fact.record) if fact.record and not is_entry else above
            own = self.terms[fact] | key_terms(fact.key)
            context = (self._view(own), self._view(parents), self._view(_NOTHING.union(*beside)))
            outer = _NOTHING
        first = fact.record.facts[0].text.lower().split()[:2] if fact.is_field and fact.record else []
        is_total = not word_class("total-row").isdisjoint(first)
        breaks = [] if fact.is_field else [match.start() for match in frame("part").finditer(fact.text)]
        for position, value in enumerate(found):
            start = found[position - 1].span[1] if position else 0
            end = found[position + 1].span[0] if position + 1 < len(found) else len(fact.text)
            low = max((at for at in breaks if at <= value.span[0]), default=0)
            high = min((at for at in breaks if at >= value.span[1]), default=len(fact.text))
            start, end = max(start, low), min(end, high)
            if not fact.is_field:  # In prose, the part of the sentence that it stands in is its record.
                inside = (one.term for one in found if low <= one.span[0] < high)
                outer = frozenset(
                    [*_content(fact.text[low:high]), *inside] if breaks else self.terms[fact]
                ) - {value.term}
            before = _content(fact.text[max(start, value.span[0] - 60) : value.span[0]])
            near = frozenset(
                before[-3:] + _content(fact.text[value.span[1] : min(end, value.span[1] + 40)])[:2]
            )
            field = _field_of(fact, position, near)
            named = is_identifier_key(fact.key if fact.is_field else " ".join(before[-1:]))
            self.items.append(EvidenceValue(value, fact, field, False, named, is_total))
            name = fact.path[-2:-1] if fact.record and fact.record.is_map else fact.path[-1:]
            key = near.union(*map(key_terms, name)) if fact.is_field else near
            rows.append((self._view(key), self._view(outer), *context, self._view(frozenset([value.term]))))
        return rows

    def _counts(self, record: Record) -> list[tuple[int, ...]]:
        """How many items a list has, and how many of them share each word that some of them share."""
        beside = record.parent.facts if record.parent else []
        goes_on = any(fact.value and fact.key in word_class("more-pages") for fact in beside)
        rows = record.children
        shared = Counter(
            (fact.key, fact.text)
            for row in rows
            for fact in row.facts
            if fact.is_field and not self.by_fact[fact] and fact.value is not None
        )
        kinds = Counter(key for key, _ in shared)
        counts = [(record.size or 0, "", "")]
        counts += [(n, *pair) for pair, n in shared.items() if 1 < kinds[pair[0]] <= min(4, len(rows) - 1)]
        name = path_stems(record.path[-1:]) or self._label
        _, parents, around = self._context(record)
        found: list[tuple[int, ...]] = []
        for count, key, text in counts[:_SMALL]:
            span = (0, len(str(count)))
            value = value_of(Quantity("number", span, span, count))
            path = (f"the number of {' '.join(filter(None, [text, *record.path[-1:]])) or 'items'}",)
            fact = Fact(str(count), count, record.pointer, None, False, path, record, True, [], _NOTHING)
            self.items.append(EvidenceValue(value, fact, "", is_count=True, is_partial=goes_on))
            about = key_terms(key if text == "true" else text)
            own = self._view(frozenset([value.term]))
            found.append(
                (
                    self._view(name | about),
                    self._view(key_terms(key)),
                    self._view(about),
                    parents,
                    around,
                    own,
                )
            )
        return found

    def _columns(self) -> "np.ndarray":
        groups: dict[tuple[object, int], list[EvidenceValue]] = defaultdict(list)
        for item in self.items:
            groups[item.fact.record if item.fact.is_field else item.fact, item.value.family].append(item)
        order = {}
        for group in groups.values():
            if group[0].fact.is_field:  # A reply gives a start before an end, whatever the order of the keys.
                group.sort(key=lambda item: item.value.term.zfill(12))
            order.update(
                {item: (at / max(len(group) - 1, 1), 1 / len(group)) for at, item in enumerate(group)}
            )
        seen: Counter[str] = Counter()
        rows = []
        for item in self.items:
            value = item.value
            seen[item.field] += 1
            rows.append(
                (
                    *(value.family, magnitude_of(value), shape_of(value), dimension_of(value)),
                    *(item.fact.is_field, item.is_count, item.is_identifier, item.is_total, *order[item]),
                    *(1 / seen[item.field] if item.field else 0, item.fact.text.endswith("?")),
                )
            )
        return np.array(rows, np.float64).reshape(-1, 4 + len(TRAITS))


def magnitude_of(value: Value) -> float:
    return abs(value.quantity.value) if value.quantity and value.kind == "number" else math.nan


def _field_of(fact: Fact, position: int, near: Terms) -> str:
    """In a map by name the keys are labels, and all values are one field. In prose, the words beside it."""
    if not fact.is_field:
        return " ".join(sorted(near)) if len(near) > 1 and len(fact.text) < 200 else ""
    is_map = fact.record and fact.record.is_map
    return f"{fact.path[-2:-1] if is_map else fact.key} {position}"


def dimension_of(value: Value) -> int:
    """Zero for a value with no unit."""
    return (
        hash(value.quantity.units[0].dimension) % 1_000_003 + 1
        if value.quantity and value.quantity.units
        else 0
    )


def _content(text: str) -> list[str]:
    skip = function_stems()
    return [stem for stem in stem_sequence(text) if stem not in skip and stem[0] > "9"] if text else []
