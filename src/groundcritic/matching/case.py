"""A case, read: the draft's claims, the evidence's sources and the conversation around them."""

import datetime
import json
from collections.abc import Callable
from functools import cached_property
from typing import Any, Literal, TypeVar

from groundcritic.evidence.sources import Search, Source, arguments_of, is_blank, read_sources, spoken
from groundcritic.evidence.tools import only_reads
from groundcritic.matching.cites import Cite, CiteReader
from groundcritic.matching.claims import Claim, classify, read_claims
from groundcritic.matching.talk import classify_without_talk
from groundcritic.models.deep import Entailer
from groundcritic.models.lexicon import lexicon
from groundcritic.models.weights import Weights
from groundcritic.text.json_recovery import recover_json
from groundcritic.text.language import language
from groundcritic.text.pointers import leaves, within
from groundcritic.text.words import key_stems, stem_class, stems_of, words
from groundcritic.types.case import Call, Case

T = TypeVar("T")
_PROSE_WORDS = 4
_BRIEF_CHARS = 600
_LANGUAGE_CHARS = 600
_DATE_TODAY = frozenset({"today", "current", "now"})


class Context:
    """All that a draft is checked against. The text of a turn and each of its calls share one."""

    def __init__(self, case: Case) -> None:
        self._case = case
        self.pending, self.limited_tools = case.pending_calls or [], case.checklist.limited_tools
        self.all = read_sources(case.evidence)
        self.private = [source for source in self.all if source.item.private]
        self.visible = [source for source in self.all if not source.item.private and not is_blank(source)]
        self.current = [source for source in self.visible if source.is_current]
        self.calls = [source for source in self.all if source.kind == "tool" and not source.item.private]
        self.turns = [spoken(turn.role, turn.text, turn.after - 0.5) for turn in case.earlier_turns]
        if case.question and not self.turns:
            self.turns = [spoken("user", case.question, -0.5)]
        self.users = [turn for turn in self.turns if turn.kind == "user"]
        self.asked_at = self.users[-1].position if self.users else -1.0
        """Results after this position answer the user's latest request."""

    @cached_property
    def is_brief(self) -> bool:
        """There is less evidence than the models saw in fitting, and so little can back a draft unseen."""
        return sum(len(source.text) for source in self.current) < _BRIEF_CHARS

    @cached_property
    def arguments(self) -> list[Source]:
        return [arguments_of(call) for call in self.calls if isinstance(call.args, dict | list) and call.args]

    @cached_property
    def today(self) -> datetime.date | None:
        """The case's `now`, or else the date that a system prompt or a tool gives as today's."""
        if self._case.now:
            return self._case.now.date()
        return next(
            filter(None, (source.index.kept(_today_in, source) for source in reversed(self.current))), None
        )


def _today_in(source: Source) -> datetime.date | None:
    named = bool(source.index.label_stems & _DATE_TODAY) and len(source.text) < 60
    for item in source.index.values.items if named or source.kind == "system" else ():
        if item.value.quantity and item.value.kind == "date":
            said = {word.lower for word in words(f"{item.fact.key} {item.fact.text[: item.value.span[0]]}")}
            if named or said & _DATE_TODAY:
                return item.value.quantity.days[0].date()
    return None


class MatchedCase:
    """One draft, or one pending call's arguments, with its context. Rules read it and change nothing."""

    def __init__(self, case: Case, context: Context, weights: Weights, call: Call | None = None) -> None:
        self.case, self.context, self.weights, self.call = case, context, weights, call
        self.checklist = case.checklist
        self.mode: Literal["prose", "answer", "write"] = (
            "prose" if case.checklist.json_schema is None else "answer"
        )
        if call or not isinstance(case.draft, str) or case.checklist.limits:
            self.mode = "write"
        draft = case.draft
        self.recovery = recover_json(draft) if self.mode != "prose" and isinstance(draft, str) else None
        self.value: Any = self.recovery.value if self.recovery else None if isinstance(draft, str) else draft
        """The JSON of a structured draft."""
        self.entailer: Entailer | None = None
        """The deep tier, if it is on."""
        self.only_reads = call is not None and only_reads(call.tool, self.value)
        self.claims: list[Claim] = []
        self.cites: list[Cite] = []
        self.texts: dict[str | None, str] = {}
        """The draft's prose, by pointer."""
        self._derived: dict[object, Any] = {}
        if self.mode == "prose" and isinstance(draft, str):
            self._read_prose(draft, None, ())
        elif self.value is not None and not (self.only_reads and self.checklist.ground is None):
            self._read_fields()
        self.sentences = [claim for claim in self.claims if claim.form not in (None, "code")]
        self.language = self._language()
        for claim in self.sentences:
            claim.language = self.language
        classify(self.claims, weights.kinds)
        classify_without_talk(self.claims, weights.kinds)

    def _language(self) -> str:
        sample = " ".join(claim.text for claim in self.sentences[:_LANGUAGE_CHARS])[:_LANGUAGE_CHARS]
        opening = [word for claim in self.sentences[:_LANGUAGE_CHARS] for word in claim.words][:100]
        english = sum(not word.content for word in opening)
        if 4 * english >= len(opening) > 20 and sample.isascii():
            return "en"
        code = language(sample, words(sample), lexicon().ranks)
        # With hardly a sign of its own, it is in the language of a sentence that it nearly copies.
        for _, passage in (
            self.search.best(self.stems, 1) if code == "en" and english < 2 < len(opening) else ()
        ):
            fact = passage.facts[0]
            if not fact.is_field and 4 * len(self.stems & fact.stems) >= 3 * len(self.stems):
                return language(fact.text, words(fact.text))
        return code

    @cached_property
    def cite_reader(self) -> CiteReader:
        return CiteReader(self.context.all)

    def _read_prose(self, text: str, pointer: str | None, path: tuple[str, ...]) -> None:
        cites, hidden = self.cite_reader.read(text, pointer)
        self.texts[pointer] = text
        self.cites += cites
        self.claims += read_claims(text, cites, hidden, pointer, path)

    def _read_fields(self) -> None:
        ground = self.checklist.ground
        for pointer, path, value in leaves(self.value):
            if ground is not None and not any(within(pointer, parent) for parent in ground):
                continue
            is_prose = isinstance(value, str) and _is_prose(value)
            is_free = isinstance(value, str) and bool(path) and _is_free_text(path[-1])
            if self.call and ground is None and (is_prose or is_free):
                continue
            if is_prose:
                self._read_prose(value, pointer, path)
            else:
                text = value if isinstance(value, str) else json.dumps(value)
                holder, _, last = pointer.rpartition("/")
                block = holder.rpartition("/")[0] if last.isdigit() else holder
                self.claims.append(Claim(0, text, text, None, block, pointer, path, data=value))

    @property
    def beside_call(self) -> bool:
        """The text goes with a tool call, so the turn has not ended."""
        return self.call is None and bool(self.case.pending_calls)

    @cached_property
    def stems(self) -> frozenset[str]:
        paths = (key_stems(key) for claim in self.claims for key in claim.path)
        return frozenset().union(*(claim.stems for claim in self.claims), *paths)

    @cached_property
    def search(self) -> Search:
        return Search(self.context.current, self.stems)

    @cached_property
    def user_stems(self) -> frozenset[str]:
        """The draft's stems that the user used, or that name the evidence or are known names."""
        said = (turn.index.postings.keys() & self.stems for turn in self.context.users)
        labels = (source.index.label_stems & self.stems for source in self.context.visible)
        return stems_of(" ".join(self.checklist.known_names)).union(*said, *labels)

    def derive(self, work: Callable[["MatchedCase"], T]) -> T:
        """The result of a pure function of this case, worked out once however many rules ask."""
        if work not in self._derived:
            self._derived[work] = work(self)
        result: T = self._derived[work]
        return result


def _is_free_text(key: str) -> bool:
    return bool(key_stems(key) & stem_class("free-text")) and "id" not in key_stems(key)


def _is_prose(text: str) -> bool:
    return len(text.split()) >= _PROSE_WORDS or (not text.isascii() and len(words(text)) >= 3 * _PROSE_WORDS)
