"""Reading a transcript from where an earlier check of the same conversation stopped."""

import pickle
import threading
from typing import Any, NamedTuple

from groundcritic.readers.text import located
from groundcritic.readers.transcripts.conversation import Conversation
from groundcritic.readers.transcripts.messages import read_message
from groundcritic.types.evidence import Evidence

MAX_CONVERSATIONS = 64
MAX_BYTES = 8_000_000


class _Checkpoint(NamedTuple):
    content: list[bytes]
    """The evidence and each message that was read. Callers edit messages in place, so identity is no key."""
    size: int
    chat: Conversation


_checkpoints: list[_Checkpoint] = []
"""The latest first."""
_lock = threading.Lock()


def _content(values: list[Any]) -> list[bytes] | None:
    """Pickling is the quickest exact copy of both JSON and a library's objects. Nothing is ever unpickled."""
    try:
        return [*map(pickle.dumps, values)]
    except Exception:
        return None


def _longest_start_of(content: list[bytes]) -> _Checkpoint | None:
    with _lock:
        starts = [one for one in _checkpoints if one.content == content[: len(one.content)]]
    return max(starts, key=lambda one: len(one.content), default=None)


def _keep(new: _Checkpoint, old: _Checkpoint | None) -> None:
    with _lock:
        _checkpoints[:] = [new, *(one for one in _checkpoints if one is not old)][:MAX_CONVERSATIONS]
        while sum(one.size for one in _checkpoints) > MAX_BYTES:
            _checkpoints.pop()


def read_messages(chat: Conversation, messages: list[Any], start: int, stop: int) -> None:
    for position in range(start, stop):
        with located(f"messages[{position}]"):
            read_message(chat, messages[position])


def read_conversation(given: list[Evidence], messages: list[Any]) -> Conversation:
    """The result is the caller's to change. The last message is never kept: it may be refused or reworded."""
    last = max(len(messages) - 1, 0)
    content = _content([given, *messages[:last]])
    old = _longest_start_of(content) if content else None
    chat = old.chat.copy() if old else Conversation.after(given)
    read_messages(chat, messages, len(old.content) - 1 if old else 0, last)
    if content and (size := sum(map(len, content))) <= MAX_BYTES:
        chat.evidence()  # Validating copies the items, which until now share values with the messages.
        _keep(_Checkpoint(content, size, chat.copy()), old)
    read_messages(chat, messages, last, len(messages))
    return chat
