"""A streamed reply, released sentence by sentence as each one passes."""

import re
from collections.abc import AsyncIterable, AsyncIterator, Callable, Iterable, Iterator
from itertools import pairwise
from typing import Any

from groundcritic.doors.door import Door
from groundcritic.readers.transcripts import read_chunk
from groundcritic.text.citations import markers
from groundcritic.text.sentences import sentences
from groundcritic.types import limits
from groundcritic.types.case import Case
from groundcritic.types.errors import InputError, LimitError
from groundcritic.types.report import Report

_CONTEXT_CHARS = 600
"""How much released text is read again with new sentences, since "it" or a list item means nothing alone."""
_BATCH_CHARS_PER_ITEM = 4
_LEAST_BATCH_CHARS = 100
_FENCE = re.compile(r"^[ \t]*(?:```|~~~).*\n", re.MULTILINE)
_TABLE_HEAD = re.compile(r"^.*\|.*\n[ |:]*--[ |:-]*\n", re.MULTILINE)
_MAY_BREAK = re.compile(r"[.!?…。！？؟।\n]")
_BEGUN = re.compile(r"[^\w\[(<【\ue200]*+(?!contentReference)(?:\w++.|\w{20})", re.DOTALL)
"""A whole first word, and not what may yet become a citation marker."""


def _sentence_starts(text: str) -> list[int]:
    """Where later sentences have surely begun. A marker after a full stop stays with its sentence."""
    ends = dict(marker.span for marker in markers(text))
    starts = []
    for start, _ in sentences(text)[1:]:
        while start in ends:
            start = len(text) - len(text[ends[start] :].lstrip())
        if _BEGUN.match(text, start):
            starts.append(start)
    return sorted(set(starts))


class CheckedStream:
    """Iterate it once, with `for` or `async for`. `report` is `unchecked` until the reply has ended.

    Each sentence is checked with the few before it, and at the end the reply is checked whole.
    After a sentence fails nothing more is released, unless the whole draft passes in the end.
    A sentence that needs a judge waits in the same way, so that a reply costs one call to the judge.
    """

    def __init__(
        self,
        chunks: Iterable[Any] | AsyncIterable[Any],
        case: Case,
        check: Callable[[Case], Report],
        check_part: Callable[[Case], Report],
        door: Door,
    ) -> None:
        self.report = Report.unchecked(
            case.id, check="stream", reason="The reply has not ended.", remedy="Read the stream to its end."
        )
        self._chunks, self._case, self._door = chunks, case, door
        self._check, self._check_part = check, check_part
        self._passes_through = not door.may_hold(case)
        is_write = bool(case.checklist.limits) and case.pending_calls is None
        self._holding = is_write or case.checklist.json_schema is not None
        """Nothing is released until the end: a sentence failed, or this is JSON, which is judged whole."""
        self._finished: list[str] = []
        self._unfinished: list[str] = []
        """The chunks of a sentence that may yet go on."""
        self._context = self._header = ""
        """The last text that was released, and the open code fence or table header that it stands under."""
        self._unreleased = ""
        self._length = self._released = self._next_split = self._chunk_count = 0
        self._cut_off = case.truncated
        self._started = self._may_break = False

    @property
    def draft(self) -> str:
        """All that has arrived, released or not."""
        return "".join([*self._finished, *self._unfinished])

    def __iter__(self) -> Iterator[str]:
        if not isinstance(self._chunks, Iterable):
            raise InputError("these chunks arrive asynchronously; use `async for`")
        self._start()
        for chunk in self._chunks:
            for sentence in self._take(chunk):
                yield from self._release(sentence)
        yield from self._finish()

    async def __aiter__(self) -> AsyncIterator[str]:
        from asyncio import to_thread

        if not isinstance(self._chunks, AsyncIterable):
            raise InputError("these chunks are not asynchronous; use `for`")
        self._start()
        async for chunk in self._chunks:
            for sentence in self._take(chunk):
                for text in await to_thread(self._release, sentence):
                    yield text
        for text in await to_thread(self._finish):
            yield text

    def _start(self) -> None:
        if self._started:
            raise InputError("a stream can be read only once")
        self._started = True

    def _take(self, chunk: Any) -> list[str]:
        """Add a chunk. Gives the sentences that it shows to be whole."""
        text, cut_off = read_chunk(chunk)
        self._chunk_count += 1
        self._length += len(text)
        self._cut_off |= cut_off
        if self._length > limits.MAX_DRAFT_CHARS:
            raise LimitError(f"draft: is longer than {limits.MAX_DRAFT_CHARS:,} characters")
        if self._chunk_count > limits.MAX_STREAM_CHUNKS:
            raise LimitError(f"stream: has more than {limits.MAX_STREAM_CHUNKS:,} chunks")
        if not text:
            return []
        if self._passes_through:
            self._finished.append(text)
            self._released = self._length
            return [text]
        self._unfinished.append(text)
        self._may_break |= bool(_MAY_BREAK.search(text))
        if self._holding or not self._may_break or self._length < self._next_split:
            return []
        rest = "".join(self._unfinished)
        starts = [0, *_sentence_starts(rest)]
        self._unfinished = [rest[starts[-1] :]]
        self._may_break = bool(_MAY_BREAK.search(self._unfinished[0]))
        # Splitting reads the unfinished sentence again and checking visits each item. To keep the time
        # linear, a very long sentence is split less often, and many items make batches of sentences.
        batch = min(_BATCH_CHARS_PER_ITEM * len(self._case.evidence), self._length // 8)
        self._next_split = self._length + max(len(self._unfinished[0]) // 8, batch) - _LEAST_BATCH_CHARS
        starts = [0, starts[-1]] if batch > _LEAST_BATCH_CHARS and starts[-1] else starts
        whole = [rest[start:end] for start, end in pairwise(starts)]
        self._finished += whole
        return whole

    def _release(self, sentence: str) -> list[str]:
        if self._passes_through:
            return [sentence]
        if self._holding:
            return []
        # What the whole reply must hold may still come, and a greeting may come before any claim.
        checklist = self._case.checklist.model_copy(
            update={"must_cite": [], "must_mention": [], "allow_chat": True}
        )
        context, self._unreleased = self._header + self._context, self._unreleased + sentence
        update = {
            "draft": context + self._unreleased,
            "checklist": checklist,
            "truncated": False,
            "cited": [],
        }
        report = self._check_part(self._case.model_copy(update=update))
        rules = {
            one.rule
            for one in report.findings
            if self._door.enforces(self._case, one) and (one.span is None or one.span[1] > len(context))
        }
        if rules or self._door.lacks_check(self._case, report):
            self._holding = rules != {"empty-draft"}  # Markup alone waits for the words after it.
            return []
        text, self._unreleased = self._unreleased, ""
        self._released += len(text)
        self._remember(self._context + text)
        return [text]

    def _remember(self, text: str) -> None:
        """Keep the last few sentences, and the open fence or the table header that they stand under."""
        if len(text) > _CONTEXT_CHARS:
            near_end = (at for at in _sentence_starts(text) if len(text) - at <= _CONTEXT_CHARS)
            cut = text.find("\n", -_CONTEXT_CHARS, -1) + 1 or next(near_end, len(text))
            dropped, text = self._header + text[:cut], text[cut:]
            fences = _FENCE.findall(dropped)
            heads = _TABLE_HEAD.findall(dropped) if "|" in text.partition("\n")[0] else []
            self._header = fences[-1] if len(fences) % 2 else "".join(heads[-1:])
        self._context = text

    def _finish(self) -> list[str]:
        case = self._case.model_copy(update={"draft": self.draft, "truncated": self._cut_off})
        self.report = self._check(case)
        rest = self._door.fallback if self._door.stops(case, self.report) else self.draft[self._released :]
        return [rest] if rest else []
