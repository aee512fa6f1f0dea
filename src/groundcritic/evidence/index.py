"""One piece of content, indexed once. Indexes are cached by content, so a turn reads only what is new."""

import json
import threading
from collections import OrderedDict, defaultdict
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any, TypeVar

from groundcritic.evidence.embedded import embedded_json, embedded_yaml
from groundcritic.evidence.records import Fact, Record, RecordReader, path_stems
from groundcritic.evidence.values import ValueTable
from groundcritic.text.words import function_stems, stems_of

T = TypeVar("T")
CACHE_CHARS = 3_000_000
"""How much content the cache holds, in characters."""
_ENTRY_CHARS = 100
"""What an entry costs besides its content."""


@dataclass(slots=True, eq=False)
class Passage:
    """What is read together: a sentence with what it stands under, or the fields of one record."""

    facts: list[Fact]
    stems: frozenset[str]
    position: int
    index: "Index"


class Index:
    """Holds no id, because one result has several over a conversation. Each part is built on first use."""

    def __init__(self, text: str, content: Any, label: str) -> None:
        self.text, self.label = text, label
        self.data, self._spans = content, None
        if isinstance(content, str):
            self.data = embedded_json(text)
            if self.data is None and (dump := embedded_yaml(text)):
                self.data, self._spans = dump
        self._kept: dict[object, Any] = {}

    def kept(self, work: Callable[..., T], *args: Any, key: Hashable = None) -> T:
        """`work(*args)`, kept with this index. Beside the content, the result may depend on `key` alone."""
        if (work, key) not in self._kept:
            self._kept[work, key] = work(*args)
        result: T = self._kept[work, key]
        return result

    @cached_property
    def _reader(self) -> RecordReader:
        reader = RecordReader(self._spans)
        if self.data is None:
            reader.text(self.text)
        else:
            reader.data(self.data)
        return reader

    @property
    def facts(self) -> list[Fact]:
        return self._reader.facts

    @property
    def records(self) -> list[Record]:
        return self._reader.records

    @cached_property
    def lower(self) -> str:
        return self.text.lower()

    @cached_property
    def label_stems(self) -> frozenset[str]:
        return stems_of(self.label)

    @cached_property
    def values(self) -> ValueTable:
        return ValueTable(self.facts, self.records, self.text, self.label)

    @cached_property
    def passages(self) -> list[Passage]:
        groups: dict[Fact | Record | None, list[Fact]] = defaultdict(list)
        for fact in self.facts:
            groups[fact.record if fact.is_field else fact].append(fact)
        found: list[Passage] = []
        for facts in groups.values():
            stems, above = facts[0].stems, facts[0].parent
            if facts[0].path or len(facts) > 1:
                keys = path_stems(tuple({key for fact in facts for key in fact.path})) - function_stems()
                stems = keys.union(*(fact.stems for fact in facts))
            found.append(Passage(facts, stems | above.stems if above else stems, len(found), self))
        return found

    @cached_property
    def postings(self) -> dict[str, list[Passage]]:
        found: dict[str, list[Passage]] = defaultdict(list)
        for passage in self.passages:
            for stem in passage.stems:
                found[stem].append(passage)
        return dict(found)

    @cached_property
    def bigrams(self) -> set[tuple[str, str]]:
        return {pair for fact in self.facts for pair in pairwise(fact.sequence)}


_cache: OrderedDict[tuple[str, str, bool], Index] = OrderedDict()
_lock = threading.Lock()
_held = 0


def index_of(content: Any, label: str = "") -> Index:
    """`label` is what names the content: its title, or its tool and arguments."""
    global _held
    is_text = isinstance(content, str)
    key = (content if is_text else json.dumps(content, ensure_ascii=False), label, is_text)
    with _lock:
        if key in _cache:
            _cache.move_to_end(key)
            return _cache[key]
    index = Index(key[0], content, label)
    with _lock:
        if _size(key) <= CACHE_CHARS and _cache.setdefault(key, index) is index:
            _held += _size(key)
        while _held > CACHE_CHARS:
            _held -= _size(_cache.popitem(last=False)[0])
    return index


def _size(key: tuple[str, str, bool]) -> int:
    return len(key[0]) + len(key[1]) + _ENTRY_CHARS
