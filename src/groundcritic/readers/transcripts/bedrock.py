"""The blocks of Bedrock's Converse format, each an object with one member and no `type`."""

from collections.abc import Mapping
from typing import Any

from groundcritic.readers.transcripts.fields import (
    Block,
    call_block,
    get,
    is_private,
    many,
    result_block,
    word,
)
from groundcritic.types.safety_fields import resembles

_EMPTY = ("reasoningContent", "cachePoint", "toolAddition", "toolRemoval")


def blocks(block: Any) -> list[Block]:
    """Empty if the block is not one of Bedrock's."""
    members = [key for key in block if not resembles(key, "private")] if isinstance(block, Mapping) else []
    found = _converted(members[0], block[members[0]]) if len(members) == 1 else None
    return [found] if found else []


def _converted(member: str, value: Any) -> Block | None:
    if member == "text" or not isinstance(value, Mapping):
        return {"type": "text", "text": value} if member == "text" and isinstance(value, str) else None
    call_id = word(value, "toolUseId")
    if member == "toolUse":
        return call_block(call_id, word(value, "name"), value.get("input"), hosted=bool(value.get("type")))
    if member == "toolResult":
        parts = [_result_part(part) for part in many(value.get("content"))]
        failed = value.get("status") == "error"
        result = result_block(call_id, "", parts[0] if len(parts) == 1 else parts, failed=failed)
        return result | {"private": any(map(is_private, many(value.get("content"))))}
    if member == "document":
        text = word(value.get("source"), "text") or _text(value.get("source"), "content")
        source = {"type": "text", "data": text} if text else {"type": "file"}
        return {"type": "document", "title": value.get("name"), "source": source}
    if member == "searchResult":
        return {**value, "type": "search_result", "content": _text(value, "content")}
    if member == "citationsContent":
        citations = [_citation(one) for one in many(value.get("citations"))]
        return {"type": "text", "text": _text(value, "content"), "citations": citations}
    if member == "guardContent":
        return _converted("text", get(value.get("text"), "text")) or _converted("image", value.get("image"))
    if member in ("image", "video", "audio"):
        return {"type": member, "source": {}}
    return {"type": "reasoning"} if member in _EMPTY else None


def _text(holder: Any, key: str) -> str:
    return "\n".join(word(part, "text") for part in many(get(holder, key)))


def _citation(citation: Any) -> Block:
    kinds = ("documentChar", "documentPage", "documentChunk", "searchResultLocation", "web")
    place = get(get(citation, "location"), *kinds)
    return {
        "document_index": get(place, "documentIndex"),
        "search_result_index": get(place, "searchResultIndex"),
        "url": get(place, "url"),
        "title": get(citation, "title"),
        "cited_text": _text(citation, "sourceContent") or None,
    }


def _result_part(part: Any) -> Any:
    return part["json"] if isinstance(part, Mapping) and "json" in part else next(iter(blocks(part)), part)
