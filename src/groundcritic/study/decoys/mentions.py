"""The values and names of the evidence, each with the words that tell what it belongs to."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any, NamedTuple

import regex

from groundcritic.evidence.records import Fact, RecordReader, path_stems
from groundcritic.text.values import find_values
from groundcritic.text.words import words
from groundcritic.types.model import Span

_CAPITALISED = regex.compile(r"(?<![\w'’.-])(?!The |An )\p{Lu}\p{Ll}{2,}(?: (?:& )?\p{Lu}\p{Ll}+)*(?![\w-])")
_PLACE = regex.compile(r"(?r)\b(?:in|at|from|near|across|the) \Z")
_WIDEST_RECORD = 30  # Fields. A longer record is a list of things that say nothing of each other.


class Mention(NamedTuple):
    span: Span
    text: str
    term: str
    """Equal for two spellings of one value."""
    kind: str
    role: str
    """A field's key, a number's unit, or a name's shape. Values that could be confused share it."""


class Sighting(NamedTuple):
    """A mention in the evidence, and the stems of its sentence or record."""

    mention: Mention
    context: frozenset[str]


class Mentions:
    """`contents` are texts or JSON values."""

    def __init__(self, contents: Iterable[Any], language: str) -> None:
        reader = RecordReader()
        for content in contents:
            reader.data(content)
        facts = reader.facts
        self.facts, self.language = facts, language
        self.stems = frozenset[str]().union(*(fact.stems | path_stems(fact.path) for fact in facts))
        self.by_term: dict[str, list[Sighting]] = defaultdict(list)
        self.by_kind: dict[str, list[Sighting]] = defaultdict(list)
        for fact in facts:
            row = fact.record.facts if fact.is_field and fact.record else []
            beside = [other.stems for other in row if other.is_field] if len(row) <= _WIDEST_RECORD else []
            context = fact.stems.union(path_stems(fact.path), *beside)
            for mention in self.find(fact.text):
                keyed = mention._replace(role=fact.key) if fact.is_field else mention
                self.by_term[mention.term].append(Sighting(keyed, context))
                self.by_kind[mention.kind].append(Sighting(keyed, context))

    @cached_property
    def _names(self) -> set[str]:
        """What the evidence capitalises where no sentence begins, and never writes in small letters."""
        small = {word for fact in self.facts for word in regex.findall(r"\b\p{Ll}+", fact.text)}
        return {
            found[0]
            for fact in self.facts
            for found in _CAPITALISED.finditer(fact.text)
            if fact.text == found[0] or regex.match(r"[\p{Ll},] ", fact.text[: found.start()][-2:])
            if not small >= set(found[0].lower().split()) and words(found[0])[0].content
        }

    def find(self, text: str) -> Iterator[Mention]:
        """The values and names in `text`, less bounds and ranges: "over 5" stays true of other numbers."""
        values = find_values(text, self.language)
        for value in values:
            span, kind, role = value.span, value.kind, ""
            if quantity := value.quantity:
                if quantity.bound or quantity.range or kind in ("ordinal", "relative"):
                    continue
                if kind == "number":
                    span, role = quantity.numeral, repr((quantity.unit, quantity.scale))
                    kind = "year" if quantity.is_year else kind if quantity.value > 1 else ""
            if kind:
                yield Mention(span, text[slice(*span)], value.term, kind, role)
        for name in _CAPITALISED.finditer(text):
            if name[0] in self._names and not any(v.span[0] <= name.start() < v.span[1] for v in values):
                role = "place" if _PLACE.search(text, 0, name.start()) else f"{name[0].count(' ')} spaces"
                yield Mention(name.span(), name[0], name[0], "name", role)

    def nearest(self, stems: frozenset[str]) -> Fact:
        return max(self.facts, key=lambda fact: len(stems & fact.stems))
