"""Pydantic AI's requests and responses."""

from typing import Any

from groundcritic.readers.transcripts.citations import read_citations
from groundcritic.readers.transcripts.fields import get, many, word
from groundcritic.readers.transcripts.log import Item, Log
from groundcritic.readers.transcripts.prompts import read_instructions, read_prompt
from groundcritic.readers.transcripts.results import read_result, text_of, unsupported

_NO_CONTENT = {"thinking", "compaction", "retry-prompt", "retry-feedback"}
_NO_CONTENT |= {"instruction-digest", "instruction-baseline"}


def read_parts(log: Log, message: Any) -> None:
    if word(message, "kind") == "request":
        log.give()
        read_instructions(log, word(message, "instructions"))
    else:
        log.speak()
    # A run that resumes deferred calls puts the user's new prompt after their results.
    resumed, log.run = log.run != word(message, "run_id"), word(message, "run_id")
    returned: list[Item] = []
    for part in many(get(message, "parts")):
        with log.reading(part):
            _read_part(log, part, [] if resumed else returned)


def _read_part(log: Log, part: Any, returned: list[Item]) -> None:
    """`returned` has the results of this request that may be followed by their `ToolReturn.content`."""
    kind, content = word(part, "part_kind"), get(part, "content")
    call_id, tool = word(part, "tool_call_id"), word(part, "tool_name")
    if kind in ("system-prompt", "instruction"):
        read_instructions(log, content)
    elif kind == "user-prompt" and returned:
        # The framework sends it in the user's name, and does not say which of the tools it is from.
        with log.reading({"private": any(item.get("private") for item in returned)}):
            read_prompt(log, content, hear=log.document)
    elif kind == "user-prompt":
        read_prompt(log, content)
    elif kind == "text":
        log.say(text_of(content))
        read_citations(log, part, text_of(content))
    elif kind == "speech":
        (log.say if log.turn.spoke else log.hear)(word(part, "transcript"))
    elif kind == "file":
        log.document("", unread="it is not text (file)")
    elif kind.endswith("tool-call"):
        log.call(call_id, tool, get(part, "args"), hosted=kind != "tool-call")
    elif kind.endswith("tool-return") or (kind == "retry-prompt" and tool):
        failed = kind == "retry-prompt" or word(part, "outcome") not in ("", "success")
        since = len(log.items)
        read_result(log, log.answered(call_id, tool), content, failed=failed)
        returned += [] if failed else log.items[since : since + 1]
    elif kind not in _NO_CONTENT and not kind.endswith("-delta"):
        raise unsupported("part", kind)
