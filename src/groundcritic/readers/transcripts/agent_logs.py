"""The lines of Claude Code's and Codex's logs."""

import re
from collections.abc import Mapping
from typing import Any

from groundcritic.readers.transcripts.fields import get, many, word
from groundcritic.readers.transcripts.results import text_of
from groundcritic.types.errors import InputError

_BOOKKEEPING = {"summary", "file-history-snapshot", "queue-operation", "progress", "permission-mode"}
_BOOKKEEPING |= {"last-prompt", "custom-title", "session_meta", "turn_context", "compacted", "event_msg"}
_FROM_A_HOOK = re.compile(r"\s*(?:<hook_prompt\b|(?:Subagent)?Stop hook (?:feedback|blocking error))")


def is_log_line(line: Any) -> bool:
    """Both programs keep adding kinds of line, so a line is also known by the fields around it."""
    if not isinstance(line, Mapping) or "type" not in line or line.keys() & {"role", "draft", "messages"}:
        return False
    known = word(line, "type") in (*_BOOKKEEPING, "response_item")
    return known or "sessionId" in line or {"timestamp", "payload"} <= line.keys()


def logged_message(line: Mapping[str, Any]) -> Any:
    """The message or item that the line adds to the agent's own conversation, or None."""
    kind, queued = word(line, "type"), get(line, "attachment")
    if get(line, "isSidechain") is True:
        return None
    if word(queued, "type") == "queued_command" and word(queued, "commandMode") in ("", "prompt"):
        return {"role": "user", "content": get(queued, "prompt"), "isMeta": get(queued, "isMeta")}
    message = get(line, "payload") if kind == "response_item" else get(line, "message")
    if not isinstance(message, Mapping):
        if kind in ("user", "assistant", "human", "ai", "tool", "response_item"):
            raise InputError(f"a log's line of the type {kind!r} has no message inside")
        return None
    role = word(message, "role") or kind
    from_hook = role == "user" and _FROM_A_HOOK.match(text_of(many(get(message, "content"))))
    notice = {"isMeta": True} if from_hook or get(line, "isMeta") or get(line, "isCompactSummary") else {}
    return {**message, **notice, **({} if kind == "response_item" else {"role": role})}
