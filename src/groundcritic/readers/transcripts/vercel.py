"""The parts of the Vercel AI SDK's UI messages and model messages, in version 4 and later."""

from typing import Any

from groundcritic.readers.transcripts.fields import Block, call_block, get, result_block, word
from groundcritic.types.errors import InputError

_WAITING = ("call", "input-available", "approval-requested", "approval-responded")
_UNFINISHED = ("partial-call", "input-streaming")
_FAILED = ("error-text", "error-json", "execution-denied")


def blocks(part: Any, kind: str) -> list[Block]:
    """Empty if the part needs no converting. `data-` parts are the page's, and no model sees them."""
    if kind == "step-start" or kind.startswith(("data-", "tool-approval-", "redacted-reasoning")):
        return [{"type": "reasoning"}]
    if kind in ("source", "source-url", "source-document"):
        source = get(part, "source") or part
        return [{"type": "text_result", "url": word(source, "url"), "title": word(source, "title")}]
    if not kind.startswith(("tool-", "dynamic-tool")):
        return []
    part = get(part, "toolInvocation") or part
    call_id, tool = word(part, "toolCallId"), word(part, "toolName") or kind.removeprefix("tool-")
    call = call_block(call_id, tool, get(part, "input", "args"), hosted=bool(get(part, "providerExecuted")))
    state, output = word(part, "state"), get(part, "output", "result")
    if kind == "tool-result" and not state:
        failed = bool(get(part, "isError")) or word(get(part, "output"), "type") in _FAILED
        wrapped = word(get(part, "output"), "type") in ("text", "json", "content", *_FAILED)
        content = get(output, "value", "reason") if wrapped else output
        return [result_block(call_id, tool, content, failed=failed)]
    if kind in ("tool-call", "tool-invocation") and not state:
        state = "call" if output is None else "result"
    if state in ("output-error", "output-denied") or get(get(part, "approval"), "approved") is False:
        return [call, result_block(call_id, tool, word(part, "errorText") or "not approved", failed=True)]
    if state in ("result", "output-available"):
        return [call, result_block(call_id, tool, output)]
    if state not in (*_WAITING, *_UNFINISHED):
        raise InputError(f"has a part {kind!r} in the state {state!r}, which is not supported")
    return [call | {"state": "streaming"} if state in _UNFINISHED else call]
