"""A case's evidence and conversation as sources: each an index, with who gave it and when."""

import json
import math
import re
from collections import Counter
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import chain
from typing import Any, Literal

from groundcritic.evidence.embedded import embedded_json
from groundcritic.evidence.failures import failure_of
from groundcritic.evidence.index import Index, Passage, index_of
from groundcritic.evidence.records import Fact
from groundcritic.evidence.tools import command_in, only_reads
from groundcritic.text.words import key_phrase
from groundcritic.types.evidence import FROM_SYSTEM, Evidence, Policy, Snippet, TestResults
from groundcritic.types.model import Span
from groundcritic.types.report import Place

Kind = Literal["snippet", "tool", "tests", "policy", "system", "user", "assistant", "arguments"]
_LONGEST_LABEL = 200
_COMMON = 300
_OPAQUE = re.compile(r"(?:call|toolu|tooluse|fc)_\w{8}")


@dataclass(eq=False)
class Source:
    item: Evidence
    position: float
    """In time order. What was said between two items lies between their positions."""
    kind: Kind
    index: Index
    tool: str | None = None
    args: Any = None
    failure: str | None = None
    """How the tool failed. A failed source has no facts."""
    replaced: bool = False
    """A later result for the same tool and arguments stands in its place. It then has no facts."""

    @property
    def id(self) -> str:
        return self.item.id

    @property
    def name(self) -> str:
        """As the subject of a message, where a bare number or a call's random id would say nothing."""
        if self.id.isdigit():
            return f"source {self.id}"
        return self.tool if self.tool and _OPAQUE.match(self.id) else self.id

    @property
    def data(self) -> Any:
        return self.index.data

    @property
    def text(self) -> str:
        return self.index.text

    @cached_property
    def is_current(self) -> bool:
        # What a command printed is so, whatever its exit status.
        return not self.replaced and (not self.failure or bool(command_in(self.args)))

    @property
    def facts(self) -> list[Fact]:
        return self.index.facts if self.is_current else []

    @cached_property
    def writes(self) -> bool:
        name = self.tool or self.id
        return self.kind == "tool" and not self.index.kept(
            only_reads, name, self.args, key=(name, command_in(self.args))
        )

    @property
    def is_shown(self) -> bool:
        """Whether a finding may quote it."""
        return self.kind in ("snippet", "tool", "tests", "policy") and not self.item.private

    def places(self, fact: Fact | None = None, span: Span | None = None) -> list[Place]:
        """Where a fact stands, narrowed to `span` of its text. The conversation is not in the evidence."""
        if self.kind in ("user", "assistant"):
            return []
        if fact is None or not self.is_shown:
            return [Place(id=self.id)]
        if span and fact.span and fact.exact:
            span = (fact.span[0] + span[0], fact.span[0] + span[1])
            return [Place(id=self.id, pointer=fact.pointer, span=span)]
        return [Place(id=self.id, pointer=fact.pointer, span=fact.span)]


def read_sources(evidence: list[Evidence]) -> list[Source]:
    sources = [_read(item, position) for position, item in enumerate(evidence)]
    answered: set[str] = set()
    tried: set[str] = set()
    for source in reversed(sources):
        if source.tool is None or source.item.private:
            continue
        call = source.index.kept(_call_key, source, key=repr(source.args))
        # A later failure takes the place of an earlier one, but does not undo an earlier answer.
        source.replaced = call in (tried if source.failure else answered)
        tried.add(call)
        if not source.failure:
            answered.add(call)
    return sources


def _call_key(source: Source) -> str:
    return json.dumps([source.tool, source.args or None], sort_keys=True)


def _read(item: Evidence, position: int) -> Source:
    if isinstance(item, Policy):
        return Source(item, position, "policy", index_of(item.policy, _label(item, item.id)))
    if isinstance(item, Snippet):
        kind: Kind = "system" if (item.metadata or {}).get(FROM_SYSTEM) else "snippet"
        return Source(item, position, kind, index_of(item.text, _label(item)))
    content = item.tests if isinstance(item, TestResults) else item.data
    args = (embedded_json(item.args) if isinstance(item.args, str) else None) or item.args
    index = index_of("" if content is None else content, _label(item, item.tool or item.id, args))
    if isinstance(item, TestResults):
        return Source(item, position, "tests", index, item.tool, args)
    data = content if index.data is None else index.data
    failure = index.kept(failure_of, item, data, key=(repr(item.error), command_in(args)))
    return Source(item, position, "tool", index, item.tool, args, failure)


def _label(item: Evidence, name: str = "", args: Any = None) -> str:
    given = args.values() if isinstance(args, dict) else [args] if args else []
    short = [str(value) for value in given if isinstance(value, str | int | float | list)]
    parts = [key_phrase(name), item.title, item.url, *(part[:_LONGEST_LABEL] for part in short)]
    return " ".join(filter(None, parts))


@cache
def _speaker(kind: Kind) -> Snippet:
    return Snippet.model_construct(id=kind, text="")


def spoken(kind: Kind, text: str, position: float) -> Source:
    return Source(_speaker(kind), position, kind, index_of(text))


def arguments_of(call: Source) -> Source:
    return Source(call.item, call.position, "arguments", index_of(call.args, key_phrase(call.tool or "")))


def is_blank(source: Source) -> bool:
    """An empty list or object is an answer ("none found"). White space and null are not.

    A shell command is the exception: printing nothing is how it says "no match" or "done".
    """
    if source.kind == "policy":
        return not source.data
    said = source.failure or source.data is not None or command_in(source.args)
    return not (said or any(map(str.isalnum, source.text)))


class Search:
    """The passages of several sources, by stem."""

    def __init__(self, sources: list[Source], stems: frozenset[str]) -> None:
        """Only `stems` can be looked for."""
        self.postings: dict[str, list[Passage]] = {}
        self._owners = {source.index: source for source in sources}
        for source in sources:
            postings = source.index.postings
            for stem in postings.keys() & stems:
                self.postings.setdefault(stem, []).extend(postings[stem])

    def weight(self, stem: str) -> float:
        return 1 / math.sqrt(len(self.postings[stem])) if stem in self.postings else 0.0

    def best(self, stems: frozenset[str], count: int) -> list[tuple[Source, Passage]]:
        shared = sorted(stems & self.postings.keys())
        # A common stem tells no passage apart, so it only counts for those that a rarer one has found.
        rare = [stem for stem in shared if len(self.postings[stem]) <= _COMMON]
        hits = Counter(chain.from_iterable(self.postings[stem] for stem in rare or shared))
        weights = {stem: 0.5 + self.weight(stem) for stem in shared}
        ranked = sorted(
            (passage for passage, _ in hits.most_common(4 * count)),
            key=lambda passage: -math.fsum(map(weights.__getitem__, passage.stems & weights.keys())),
        )
        return [(self._owners[passage.index], passage) for passage in ranked[:count]]
