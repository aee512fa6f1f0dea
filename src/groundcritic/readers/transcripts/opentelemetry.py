"""The messages of OpenTelemetry's conventions for generative AI, and the span that carries them."""

from collections.abc import Mapping
from typing import Any

from groundcritic.readers.transcripts.fields import Block, call_block, decoded, get, result_block, word
from groundcritic.types.errors import InputError

_INPUT, _OUTPUT, _SYSTEM = "gen_ai.input.messages", "gen_ai.output.messages", "gen_ai.system_instructions"


def blocks(part: Any, kind: str) -> list[Block]:
    """Empty if the part needs no converting."""
    if kind == "text" and get(part, "text") is None and isinstance(get(part, "content"), str):
        return [{"type": "text", "text": get(part, "content")}]
    if kind in ("tool_call_response", "server_tool_call_response"):
        return [result_block(word(part, "id"), word(part, "name"), get(part, "response", "result", kind))]
    if kind == "server_tool_call" and get(part, kind) is not None:
        return [call_block(word(part, "id"), word(part, "name"), get(part, kind), hosted=True)]
    return [{"type": "file"}] if kind in ("blob", "uri") else []


def span_messages(span: Any) -> list[Any] | None:
    """None if it is no such span. Each output message is one choice, and the first is taken."""
    given = get(span, "attributes") or span
    if isinstance(given, list):  # OTLP's JSON.
        given = {word(one, "key"): get(get(one, "value"), "stringValue") for one in given}
    if not isinstance(given, Mapping) or given.keys().isdisjoint((_INPUT, _OUTPUT)):
        return None
    values = {key: decoded(given.get(key)) for key in (_SYSTEM, _INPUT, _OUTPUT)}
    for key in (_INPUT, _OUTPUT):
        if not isinstance(values[key], list | tuple):
            raise InputError(f"{key}: is missing, or is not whole JSON; was the attribute cut to a length?")
    return [{"role": "system", "content": values[_SYSTEM]}, *values[_INPUT], *values[_OUTPUT][:1]]
