"""Evidence given as LangChain documents, LlamaIndex nodes or MCP results."""

import re
from collections import Counter
from collections.abc import Mapping
from typing import Any

from groundcritic.readers.text import located
from groundcritic.readers.transcripts.conversation import Conversation, Item
from groundcritic.readers.transcripts.fields import get, is_private, many, unwrapped, word
from groundcritic.readers.transcripts.messages import read_message
from groundcritic.readers.transcripts.results import OWN_KEYS, is_mcp_result, read_attachment, read_result
from groundcritic.types import limits
from groundcritic.types.evidence import Evidence
from groundcritic.types.values import plain_json

_NUMBERED_SOURCE = re.compile(r"Source (\d+):\n")
_RETRIEVED = {"source", "score", "distance", "rank", "page"}


def read_evidence(evidence: Any) -> Any:
    """`evidence` with each foreign item turned into our own. The rest is left for `Case` to validate."""
    evidence = get(evidence, "source_nodes") or evidence
    if evidence is None or isinstance(evidence, bytes | int | float):
        return evidence
    items: list[Any] = []
    foreign: list[tuple[int, Item]] = []
    for position, item in enumerate(many(evidence, limits.MAX_EVIDENCE_ITEMS), 1):
        with located(f"evidence: item {position}"):
            converted = _converted(unwrapped(item))
        foreign += enumerate(converted or (), len(items) + 1)
        items += [item] if converted is None else converted
    if foreign:
        _make_ids_unique(items, foreign)
    return items


def _make_ids_unique(items: list[Any], foreign: list[tuple[int, Item]]) -> None:
    """Chunks of one file share its name, so an id that is not unique gives way to the item's position."""
    counts = Counter(word(item, "id") or str(position) for position, item in enumerate(items, 1))
    for position, item in foreign:
        if not item["id"] or counts[item["id"]] > 1:
            name = str(position)
            while counts[name] > (0 if item["id"] else 1):
                name += "'"
            item["id"] = name


def _converted(item: Any) -> list[Item] | None:
    if isinstance(item, tuple) and len(item) == 2 and get(item[0], "page_content") is not None:
        item = item[0]  # A vector store's (document, score).
    found = None if isinstance(item, str | Evidence) else _as_items(item)
    private = bool(found) and (is_private(item) or is_private(get(item, "node")))
    return found and [{**one, "private": private or one.get("private") or False} for one in found]


def _as_items(item: Any) -> list[Item] | None:
    """None if it is in no other library's format."""
    if get(item, "page_content", "pageContent") is not None:
        return [_snippet(word(item, "id"), word(item, "page_content", "pageContent"), get(item, "metadata"))]
    node = get(item, "node") or item
    if (node is not item or word(node, "id_", "node_id")) and (
        word(node, "id_") or get(node, "text", "text_resource") is not None
    ):
        text = word(node, "text") or word(get(node, "text_resource"), "text")
        numbered = _NUMBERED_SOURCE.match(text)  # LlamaIndex's citation engine cites these numbers.
        name = numbered[1] if numbered else word(node, "id_", "node_id")
        return [_snippet(name, text, get(node, "metadata", "extra_info"))]
    if isinstance(item, Mapping) and item.keys() & _RETRIEVED and isinstance(item.get("text"), str):
        return _retrieved(item)
    chat = Conversation()
    if is_mcp_result(item):
        own = {} if get(item, "jsonrpc") else {key: get(item, key) for key in OWN_KEYS}
        read_result(chat, {**own, "id": word(own, "id")}, item)
    elif word(item, "tool_call_id"):
        read_message(chat, item)
    elif word(item, "type") == "tool_result":
        read_message(chat, {"role": "user", "content": [item]})
    elif word(item, "type") in ("document", "search_result") and get(item, "source"):
        read_attachment(chat, item)
    return [*chat.items, *chat.refused_calls.values()] or None


def _retrieved(item: Mapping[str, Any]) -> list[Item]:
    """A snippet with a retriever's usual extras. Any other key is left in, to be refused as a typo."""
    own = {key: value for key, value in item.items() if key not in _RETRIEVED}
    source = word(item, "source")
    return [{**own, "id": word(item, "id") or source, "url": item.get("url") or source or None}]


def _snippet(name: str, text: str, metadata: Any) -> Item:
    source = word(metadata, "source", "url", "file_name", "file_path")
    try:
        carried = plain_json(metadata) if isinstance(metadata, Mapping) else None
    except ValueError:  # Metadata is never evidence, so an object in it is no reason to refuse the text.
        carried = None
    title = word(metadata, "title") or None
    return {"id": name or source, "text": text, "title": title, "url": source or None, "metadata": carried}
