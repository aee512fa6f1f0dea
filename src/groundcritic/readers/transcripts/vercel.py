"""What a message of Vercel's AI SDK 4 holds beside its `content`."""

from typing import Any

from groundcritic.readers.transcripts.fields import get, many, word
from groundcritic.readers.transcripts.log import Log
from groundcritic.readers.transcripts.results import read_result
from groundcritic.types.errors import InputError


def read_invocations(log: Log, message: Any) -> None:
    """Each invocation is a call and, once it has run, its result. `parts` says them and the text again."""
    in_parts = []
    for part in many(get(message, "parts")):
        kind = word(part, "type")
        if kind == "tool-invocation":
            in_parts.append(get(part, "toolInvocation"))
        elif kind not in ("text", "reasoning", "step-start"):
            raise InputError(f"has a part of the type {kind!r}, which is not supported")
    for one in many(get(message, "toolInvocations")) or in_parts:
        state = word(one, "state") or ("call" if get(one, "result") is None else "result")
        if state not in ("result", "call", "partial-call"):
            raise InputError(f"has a tool invocation in the state {state!r}, which is not supported")
        call_id = log.call(word(one, "toolCallId"), word(one, "toolName"), get(one, "args"))
        log.turn.truncated |= state == "partial-call"
        if state == "result":
            with log.reading(one):
                read_result(log, log.answered(call_id), get(one, "result"))
