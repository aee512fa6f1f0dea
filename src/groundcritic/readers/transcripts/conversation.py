"""What a transcript has said so far, whatever its format. The readers of each format fill it."""

import re
from collections import Counter, OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass, field, fields, replace
from typing import Any

from groundcritic.readers.text import located
from groundcritic.readers.transcripts.fields import decoded, is_private
from groundcritic.types.case import Call, EarlierTurn
from groundcritic.types.evidence import Evidence, Snippet, parse_evidence
from groundcritic.types.model import encodable

FEEDBACK_MARK = "[groundcritic]"
"""Opens a message that carries findings back. It quotes the wrong values, so it must not count as said."""
UNREAD = "groundcritic.unread"
"""The metadata key that says why an item has no content here although the model saw some."""

# A closing tag alone hides nothing: the user may be shown all that stands before it.
_THOUGHT = re.compile(r"\A\s*<think(?:ing)?>.*?(?:</think(?:ing)?>|\Z)\s*", re.DOTALL)

Item = dict[str, Any]
"""An evidence item's fields. Its `id` may be missing, or shared with other items."""


@dataclass(slots=True)
class Turn:
    """The model's output since its last input."""

    text: str = ""
    started: bool = False
    truncated: bool = False
    private: bool = False
    cites: list[tuple[int | str, str]] = field(default_factory=list)
    """The position of a cited item, or a label that names none, with the words that it is cited for."""

    @property
    def draft(self) -> str:
        return _THOUGHT.sub("", self.text) if "think" in self.text else self.text


@dataclass(slots=True)
class Conversation:
    """An item is never changed in place, since copies of a conversation share their items."""

    items: list[Item] = field(default_factory=list)
    earlier_turns: list[EarlierTurn] = field(default_factory=list)
    system: list[str] = field(default_factory=list)
    turn: Turn = field(default_factory=Turn)
    turn_calls: OrderedDict[str, Call] = field(default_factory=OrderedDict)
    """The calls of the model's latest turn that have no result yet, by id."""
    refused_calls: dict[str, Item] = field(default_factory=dict)
    """By tool, a call that a gate kept from running and that the model has not made again."""
    by_kind: dict[str, list[int]] = field(default_factory=dict)
    """Positions of documents by the kind of block they came in. Anthropic's citations count them so."""
    by_address: dict[str, list[int]] = field(default_factory=dict)
    """Positions of documents by URL or file id. A file may have come in several chunks."""
    run_id: str = ""
    """The id that Pydantic AI gave to the run of the latest message."""
    _open_calls: dict[str, Call] = field(default_factory=dict)
    _hosted: set[str] = field(default_factory=set)
    """Ids of this turn's calls that the provider runs itself, which a caller cannot stop."""
    _call_count: int = 0
    _private: bool = False
    _validated: dict[int, Evidence] = field(default_factory=dict)

    @classmethod
    def after(cls, given: list[Evidence]) -> "Conversation":
        """One that starts with the evidence given beside it, so that a provider's citation can name that."""
        chat = cls(_validated=dict(enumerate(given)))
        for position, item in enumerate(given):
            chat.add({"id": item.id, "text": getattr(item, "text", "")})
            for name in {item.id, item.url, item.title} if isinstance(item, Snippet) else ():
                if name:
                    chat.by_address.setdefault(name, []).append(position)
        return chat

    def copy(self) -> "Conversation":
        other = Conversation(**{one.name: copy(getattr(self, one.name)) for one in fields(self)})
        other.turn = replace(self.turn, cites=[*self.turn.cites])
        other.by_kind = {kind: [*positions] for kind, positions in self.by_kind.items()}
        other.by_address = {name: [*positions] for name, positions in self.by_address.items()}
        return other

    @contextmanager
    def privacy_of(self, holder: Any) -> Iterator[None]:
        """Makes all that is added inside private, if the message or block `holder` is marked so."""
        outer = self._private
        self._private = outer or is_private(holder)
        yield
        self._private = outer

    def start_turn(self) -> None:
        """Begin the model's turn. Its earlier calls that got no result are no longer pending."""
        if not self.turn.started:
            self.turn.started = True
            self.turn_calls.clear()
            self._hosted.clear()

    def end_turn(self) -> None:
        """The model gets new input, so what it said before is not the draft."""
        if self.turn.text and self.turn.private:
            self._add_private_text("assistant", self.turn.draft)
        elif self.turn.text:
            self.earlier_turns.append(EarlierTurn("assistant", encodable(self.turn.draft), len(self.items)))
        self.turn = Turn()

    def add(self, item: Item) -> None:
        self.items.append({**item, "private": True} if self._private else item)

    def _add_private_text(self, role: str, text: str) -> None:
        if text.strip():
            self.add({"id": f"{role}-note", "text": text, "private": True})

    def add_user_text(self, text: str) -> None:
        if self._private:
            self._add_private_text("user", text)
        elif text.strip() and not text.startswith(FEEDBACK_MARK):
            self.earlier_turns.append(EarlierTurn("user", encodable(text), len(self.items)))

    def add_system_text(self, text: str) -> None:
        if self._private:
            self._add_private_text("system", text)
        elif text.strip():
            self.system.append(text)

    def add_reply_text(self, text: str, *, continues: bool = False) -> None:
        """Add to the draft. Citations cut one sentence into blocks, which then continue each other."""
        self.start_turn()
        self.turn.private |= self._private and bool(text)
        before = self.turn.text
        runs_on = continues and not (before.endswith((".", "!", "?")) and text[:1].isupper())
        self.turn.text += text if runs_on or not before or not text else f"\n\n{text}"

    def add_document(
        self, text: str, *, title: str = "", url: str = "", key: str = "", unread: str = "", kind: str = ""
    ) -> int:
        """Returns its position. `unread` says why its text is missing, and `key` is a file's id."""
        position = len(self.items)
        metadata = {"metadata": {UNREAD: unread}} if unread else {}
        self.add({"id": None, "text": text, "title": title or None, "url": url or None, **metadata})
        self.by_kind.setdefault(kind, []).append(position)
        if key or url:
            self.by_address.setdefault(key or url, []).append(position)
        return position

    def add_excerpt(self, position: int, excerpt: str) -> None:
        """A provider copies the cited words from the source, so they are all we have of an unread one."""
        item = self.items[position]
        if UNREAD in item.get("metadata", {}) and excerpt not in item["text"]:
            self.items[position] = {**item, "text": f"{item['text']}\n\n{excerpt}".lstrip()}
            self._validated.pop(position, None)

    def add_call(self, call_id: str, tool: str, args: Any, *, hosted: bool = False) -> str:
        """Returns the call's id, which is made up where it is missing or taken."""
        self.start_turn()
        self._call_count += 1
        self.refused_calls.pop(tool, None)
        if not call_id or call_id in self.turn_calls:
            call_id = f"{call_id or 'call'}-{self._call_count}"
        call = Call(id=call_id, tool=tool or "tool", args={} if args in (None, "") else decoded(args))
        self._open_calls[call_id] = self.turn_calls[call_id] = call
        (self._hosted.add if hosted else self._hosted.discard)(call_id)
        return call_id

    def close_call(self, call_id: str, tool: str = "") -> Item:
        """The fields that a result takes from its call. Formats with no call ids answer calls in order."""
        if not call_id:
            call_id = next((key for key, call in self.turn_calls.items() if tool in ("", call.tool)), "")
        self.turn_calls.pop(call_id, None)
        call = self._open_calls.pop(call_id, None)
        if call is None:  # With its arguments unknown, naming the tool would let it replace another result.
            return {"id": tool or call_id or "tool"}
        return {"id": call.tool, "tool": call.tool, "args": call.args, "metadata": {"call": call.id}}

    @property
    def pending_calls(self) -> list[Call]:
        return [call for call_id, call in self.turn_calls.items() if call_id not in self._hosted]

    def evidence(self) -> list[Evidence]:
        """The items, each validated once. Their ids are not yet unique."""
        for position, item in enumerate(self.items):
            if position not in self._validated:
                with located(f"evidence: item {position + 1}"):
                    self._validated[position] = parse_evidence(item, position + 1)
        return [self._validated[position] for position in range(len(self.items))]


def unique_ids(wanted: list[str | None], taken: set[str]) -> Iterator[str]:
    """An id for each item. Those that want none are numbered, so `[1]` is the first document.

    Of those that want the same id the last gets it, so a tool's name is the id of its latest result.
    """
    left, counts = Counter(wanted), Counter[str | None]()
    for wish in wanted:
        name = wish
        left[wish] -= 1
        while name is None or name in taken or (name == wish and left[wish]):
            counts[wish] += 1
            name = f"{wish}-{counts[wish]}" if wish else str(counts[wish])
        taken.add(name)
        yield name
