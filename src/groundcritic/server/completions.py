"""A Chat Completions reply from its stream of events, and back."""

import json
import re
from collections.abc import AsyncIterable, AsyncIterator, Iterable
from typing import Any

Json = dict[str, Any]

DONE = b"data: [DONE]\n\n"
_EVENT_END = re.compile(rb"\r\n\r\n|\n\n|\r\r")
_REPEATED = ("id", "type", "role", "name", "finish_reason")
"""Fields that some servers send again in each chunk, where others would be the next piece."""


async def events(blocks: AsyncIterable[bytes]) -> AsyncIterator[tuple[bytes, bytes]]:
    """Each server-sent event as it came, and its data. As text, U+2028 would end a line too."""
    rest = b""
    async for block in blocks:
        *whole, rest = _EVENT_END.split(rest + block)
        for event in whole:
            yield event + b"\n\n", _data(event)
    if rest.strip():
        yield rest.rstrip() + b"\n\n", _data(rest)


def _data(event: bytes) -> bytes:
    return b"\n".join(line[5:] for line in event.splitlines() if line.startswith(b"data:")).strip()


def event(value: Json) -> bytes:
    return b"data: %s\n\n" % json.dumps(value).encode()


def _merge(whole: Json, piece: Json) -> None:
    for key, new in piece.items():
        old = whole.get(key)
        if key == "tool_calls" and new:
            for call in new:
                _merge(_call(whole.setdefault(key, []), call), call)
        elif isinstance(new, dict):
            _merge(whole.setdefault(key, {}), new)
        elif isinstance(new, str | list) and old and not (key in _REPEATED and old == new):
            whole[key] = old + new
        elif new is not None:
            whole[key] = new


def _call(calls: list[Json], piece: Json) -> Json:
    """The call that a piece belongs to. Some servers give no index, or 0 for every call, and a new id."""
    index, call_id = piece.get("index"), piece.get("id") or None
    for call in reversed(calls):
        if index in (None, call.get("index")) and call_id in (None, call.get("id")):
            return call
    calls.append({})
    return calls[-1]


def assembled(chunks: Iterable[Json]) -> Json:
    reply: Json = {}
    choices: dict[int, Json] = {}
    for chunk in chunks:
        reply |= {key: value for key, value in chunk.items() if value}
        for piece in chunk.get("choices") or ():
            index = piece.get("index") or 0
            choice = choices.setdefault(index, {"index": index, "message": {}})
            _merge(choice, {"message": piece.get("delta"), "finish_reason": piece.get("finish_reason")})
    for choice in choices.values():
        for call in choice["message"].get("tool_calls") or ():
            call.pop("index", None)
    return reply | {"object": "chat.completion", "choices": list(choices.values())}


def as_stream(reply: Json) -> bytes:
    """Without the closing `DONE`."""
    head = {key: value for key, value in reply.items() if key != "usage"}
    head["object"] = "chat.completion.chunk"
    chunks = []
    for choice in reply["choices"]:
        calls = [{**call, "index": n} for n, call in enumerate(choice["message"].get("tool_calls") or ())]
        delta = choice["message"] | ({"tool_calls": calls} if calls else {})
        for piece, end in ((delta, None), ({}, choice.get("finish_reason") or "stop")):
            part = {"index": choice.get("index", 0), "delta": piece, "finish_reason": end}
            chunks.append(head | {"choices": [part]})
    if reply.get("usage"):
        chunks.append(head | {"choices": [], "usage": reply["usage"]})
    return b"".join(map(event, chunks))


def summed_usage(first: Any, second: Any) -> Any:
    if isinstance(first, dict) and isinstance(second, dict):
        return {key: summed_usage(first.get(key), second.get(key)) for key in first | second}
    both = all(type(one) in (int, float) for one in (first, second))
    return first + second if both else first if second is None else second
