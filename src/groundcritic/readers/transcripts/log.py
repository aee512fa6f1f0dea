"""What a transcript has said so far, whatever its format."""

import re
from collections import Counter, OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from groundcritic.readers.transcripts.fields import decoded, is_private
from groundcritic.types.case import EarlierTurn
from groundcritic.types.model import encodable

FEEDBACK_MARK = "[groundcritic]"
"""Opens a message that carries findings back. It quotes the wrong values, so it must not count as said."""
UNREAD = "groundcritic.unread"
"""The metadata key that says why an item has no content here although the model saw some."""

# A closing tag alone hides nothing: the user may be shown all that stands before it.
_THOUGHT = re.compile(r"\A\s*<think(?:ing)?>.*?(?:</think(?:ing)?>|\Z)\s*", re.DOTALL)

Item = dict[str, Any]
"""An evidence item's fields. Its `id` may be missing or shared until `Log.name_items` has run."""


def _words(text: str) -> set[str]:
    return {word for word in re.findall(r"[\w-]+", text) if not word.isdigit()}


@dataclass(slots=True)
class OpenCall:
    id: str
    tool: str
    args: Any
    hosted: bool
    """Run by the provider inside the model's turn, so it is never there for the caller to stop."""


@dataclass(slots=True)
class Turn:
    """The model's output since the last thing that it was given."""

    text: str = ""
    spoke: bool = False
    truncated: bool = False
    private: bool = False
    cites: list[Item | str] = field(default_factory=list)
    """Items, and labels that name none."""
    passages: list[tuple[Item, str]] = field(default_factory=list)
    """An item, and the words of the draft that it is cited for."""

    @property
    def draft(self) -> str:
        return _THOUGHT.sub("", self.text) if "think" in self.text else self.text


@dataclass(slots=True)
class Log:
    items: list[Item] = field(default_factory=list)
    said: list[EarlierTurn] = field(default_factory=list)
    system: list[str] = field(default_factory=list)
    turn: Turn = field(default_factory=Turn)
    calls: dict[str, OpenCall] = field(default_factory=dict)
    """Those with no result yet, by id."""
    latest: OrderedDict[str, OpenCall] = field(default_factory=OrderedDict)
    """Those of them that the model made in its latest turn."""
    series: dict[str, list[Item]] = field(default_factory=dict)
    """Items by the kind of block they came in, which is how Anthropic's citations count them."""
    sources: dict[str, list[Item]] = field(default_factory=dict)
    """Documents by URL or file id. A file may have come in several chunks."""
    private: bool = False
    """What is being read is marked private, or stands inside something that is."""
    call_count: int = 0
    run: str = ""
    """The id that Pydantic AI gave to the run of the latest message."""
    stopped: dict[str, Item] = field(default_factory=dict)
    """By tool, a call that a gate kept from running and that the model has not made again."""

    def give(self) -> None:
        """End the model's turn: it is given new input, so what it said before is not the draft."""
        if self.turn.text and self.turn.private:
            self._withhold("assistant", self.turn.draft)
        elif self.turn.text:
            self.said.append(EarlierTurn("assistant", encodable(self.turn.draft), len(self.items)))
        self.turn = Turn()

    def speak(self) -> None:
        """Begin the model's turn. Its earlier calls that got no result are no longer pending."""
        if not self.turn.spoke:
            self.turn.spoke = True
            self.latest.clear()

    def hear(self, text: str) -> None:
        """Record the user's words."""
        if self.private:
            self._withhold("user", text)
        elif text.strip() and not text.startswith(FEEDBACK_MARK):
            self.said.append(EarlierTurn("user", encodable(text), len(self.items)))

    def instruct(self, text: str) -> None:
        if self.private:
            self._withhold("system", text)
        elif text.strip():
            self.system.append(text)

    def _withhold(self, role: str, text: str) -> None:
        if text.strip():
            self.items.append({"id": f"{role}-note", "text": text, "private": True})

    def say(self, text: str, *, continues: bool = False) -> None:
        """Add to the draft. Citations cut one sentence into blocks, which then continue each other."""
        self.speak()
        self.turn.private |= self.private and bool(text)
        before = self.turn.text
        runs_on = continues and not (before.endswith((".", "!", "?")) and text[:1].isupper())
        self.turn.text += text if runs_on or not before or not text else f"\n\n{text}"

    def call(self, call_id: str, tool: str, args: Any, *, hosted: bool = False) -> str:
        self.speak()
        self.call_count += 1
        self.stopped.pop(tool, None)
        if not call_id or call_id in self.latest:
            call_id = f"{call_id or 'call'}-{self.call_count}"
        call = OpenCall(call_id, tool or "tool", {} if args in (None, "") else decoded(args), hosted)
        self.calls[call_id] = self.latest[call_id] = call
        return call_id

    def answered(self, call_id: str, tool: str = "") -> Item:
        """The start of the item for a call's result. Formats with no call ids answer calls in order."""
        if not call_id:
            waiting = (call for call in self.latest.values() if tool in ("", call.tool))
            call_id = next((call.id for call in waiting), "")
        self.latest.pop(call_id, None)
        call = self.calls.pop(call_id, None)
        if call is None:  # With its arguments unknown, naming the tool would let it replace another result.
            return {"id": tool or call_id or "tool"}
        return {"id": call.tool, "tool": call.tool, "args": call.args, "metadata": {"call": call.id}}

    def document(
        self, text: str, *, title: str = "", url: str = "", key: str = "", unread: str = "", series: str = ""
    ) -> Item:
        item: Item = {"id": None, "text": text, "title": title or None, "url": url or None}
        if unread:
            item["metadata"] = {UNREAD: unread}
        self.items.append(item)
        self.series.setdefault(series, []).append(item)
        if key or url:
            self.sources.setdefault(key or url, []).append(item)
        return item

    @contextmanager
    def reading(self, holder: Any) -> Iterator[None]:
        """All that a message or block gives is private if it is marked so."""
        outer, since = self.private, len(self.items)
        self.private = outer or is_private(holder)
        yield
        if self.private:
            for item in self.items[since:]:
                item["private"] = True
        self.private = outer

    @property
    def pending(self) -> list[OpenCall]:
        return [call for call in self.latest.values() if not call.hosted]

    def name_items(self, taken: set[str], asked: str, cited: str) -> None:
        """Give each item an id of its own.

        Documents are numbered, so that `[1]` is the first of them however many tool results there are. A
        tool's name is the id of its latest result, which lets one checklist serve every conversation. A
        call id takes its place where the checklist has `asked` for it, and may be `cited` in any case.
        """
        asked_for, cites = _words(asked), _words(cited)
        for item in self.items:
            call_id = item.get("metadata", {}).get("call")
            if call_id in asked_for:
                item["id"] = call_id
            elif call_id in cites:
                item["title"] = call_id
        left = Counter(item["id"] for item in self.items)
        counts: Counter[str | None] = Counter()
        for item in self.items:
            wanted = name = item["id"]
            left[wanted] -= 1
            while name is None or name in taken or (name == wanted and left[wanted]):
                counts[wanted] += 1
                name = f"{wanted}-{counts[wanted]}" if wanted else str(counts[wanted])
            taken.add(name)
            item["id"] = name
