"""The blocks of Bedrock's Converse format, which have no `type`, as Anthropic's."""

from collections.abc import Mapping
from typing import Any

from groundcritic.readers.transcripts.fields import get, many
from groundcritic.types.safety import resembles


def typed(block: Any) -> Any:
    """`block` with a `type` if it is one of Bedrock's, and otherwise as it is."""
    if not isinstance(block, Mapping) or "type" in block:
        return block
    marks = {key: value for key, value in block.items() if resembles(key, "private")}
    members = [(key, value) for key, value in block.items() if key not in marks]
    converted = _converted(*members[0]) if len(members) == 1 else None
    return block if converted is None else converted | marks


def _converted(member: str, value: Any) -> dict[str, Any] | None:
    if member == "text":
        return {"type": "text", "text": value} if isinstance(value, str) else None
    if not isinstance(value, Mapping):
        return None
    if member == "toolUse":
        return {**value, "type": "tool_use", "id": value.get("toolUseId")}
    if member == "toolResult":
        parts = [_result_part(part) for part in many(value.get("content"))]
        content = parts[0] if len(parts) == 1 else parts
        return {**value, "type": "tool_result", "tool_use_id": value.get("toolUseId"), "content": content}
    if member == "document":
        text = get(value.get("source"), "text")
        source = {"type": "text", "data": text} if text else {"type": "file"}
        return {"type": "document", "title": value.get("name"), "source": source}
    if member in ("image", "video", "audio"):
        return {"type": member, "source": {}}
    if member == "guardContent":
        return _converted("text", get(value.get("text"), "text"))
    kind = {"reasoningContent": "reasoning", "cachePoint": "cache-point"}.get(member)
    return {"type": kind} if kind else None


def _result_part(part: Any) -> Any:
    return part["json"] if isinstance(part, Mapping) and part.keys() == {"json"} else typed(part)
