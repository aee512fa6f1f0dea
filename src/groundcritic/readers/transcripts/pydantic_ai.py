"""Pydantic AI's requests and responses."""

from typing import Any

from groundcritic.readers.transcripts.citations import read_citations
from groundcritic.readers.transcripts.conversation import Conversation, Item
from groundcritic.readers.transcripts.fields import get, many, word
from groundcritic.readers.transcripts.prompts import read_instructions, read_prompt
from groundcritic.readers.transcripts.results import read_result, text_of, unsupported

_NO_CONTENT = {"thinking", "compaction", "retry-prompt", "retry-feedback"}
_NO_CONTENT |= {"instruction-digest", "instruction-baseline"}


def read_parts(chat: Conversation, message: Any) -> None:
    if word(message, "kind") == "request":
        chat.end_turn()
        read_instructions(chat, word(message, "instructions"))
    else:
        chat.start_turn()
    # A run that resumes deferred calls puts the user's new prompt after their results.
    resumed, chat.run_id = chat.run_id != word(message, "run_id"), word(message, "run_id")
    returned: list[Item] = []
    for part in many(get(message, "parts")):
        with chat.privacy_of(part):
            _read_part(chat, part, [] if resumed else returned)


def _read_part(chat: Conversation, part: Any, returned: list[Item]) -> None:
    """`returned` has the results of this request that may be followed by their `ToolReturn.content`."""
    kind, content = word(part, "part_kind"), get(part, "content")
    call_id, tool = word(part, "tool_call_id"), word(part, "tool_name")
    if kind in ("system-prompt", "instruction"):
        read_instructions(chat, content)
    elif kind == "user-prompt" and returned:
        # The framework sends it in the user's name, and does not say which of the tools it is from.
        with chat.privacy_of({"private": any(item.get("private") for item in returned)}):
            read_prompt(chat, content, add_text=chat.add_document)
    elif kind == "user-prompt":
        read_prompt(chat, content)
    elif kind == "text":
        chat.add_reply_text(text_of(content))
        read_citations(chat, part, text_of(content))
    elif kind == "speech":
        (chat.add_reply_text if chat.turn.started else chat.add_user_text)(word(part, "transcript"))
    elif kind == "file":
        chat.add_document("", unread="it is not text (file)")
    elif kind.endswith("tool-call"):
        chat.add_call(call_id, tool, get(part, "args"), hosted=kind != "tool-call")
    elif kind.endswith("tool-return") or (kind == "retry-prompt" and tool):
        failed = kind == "retry-prompt" or word(part, "outcome") not in ("", "success")
        since = len(chat.items)
        read_result(chat, chat.close_call(call_id, tool), content, failed=failed)
        returned += [] if failed else chat.items[since : since + 1]
    elif kind not in _NO_CONTENT and not kind.endswith("-delta"):
        raise unsupported("part", kind)
