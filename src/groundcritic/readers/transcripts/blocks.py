"""Content in any format, as blocks in Anthropic's, which is the form that the other readers know."""

from typing import Any

from groundcritic.readers.transcripts import bedrock, gemini, opentelemetry, vercel
from groundcritic.readers.transcripts.fields import get, is_private, many, word

_WRAPPED = (
    "toolResult",
    "document",
    "searchResult",
    "toolInvocation",
    "functionResponse",
    "function_response",
)
"""Members that hold a block's own fields, among which a caller may put `private`."""


def as_blocks(content: Any) -> list[Any]:
    """A block that no format claims stays as it is, to be read or refused."""
    return [new for old in many(content) for new in _converted(old)]


def _converted(block: Any) -> list[Any]:
    if isinstance(block, str):
        return [block]
    if kind := word(block, "type"):
        found = vercel.blocks(block, kind) or opentelemetry.blocks(block, kind)
    elif get(block, "kind", "block_type"):
        found = []
    else:
        found = bedrock.blocks(block) or gemini.blocks(block)
    private = bool(found) and (is_private(block) or is_private(get(block, *_WRAPPED) or ""))
    return [one | {"private": True} for one in found] if private else found or [block]
