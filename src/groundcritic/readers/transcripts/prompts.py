"""What the user and the system prompt gave the model."""

from collections.abc import Callable
from typing import Any

from groundcritic.readers.transcripts.blocks import as_blocks
from groundcritic.readers.transcripts.conversation import Conversation
from groundcritic.readers.transcripts.results import (
    EMPTY_BLOCKS,
    TEXT_BLOCKS,
    kind_of,
    read_attachment,
    read_result_block,
    text_of,
    unsupported,
)


def _read_blocks(chat: Conversation, blocks: list[Any], add_text: Callable[[str], object]) -> None:
    for block in blocks:
        kind = kind_of(block)
        with chat.privacy_of(block):
            if kind in TEXT_BLOCKS:
                add_text(text_of([block]))
            elif kind.endswith("tool_result"):
                read_result_block(chat, block)
            elif kind not in EMPTY_BLOCKS and not read_attachment(chat, block):
                raise unsupported("block", kind)


def read_prompt(chat: Conversation, content: Any, add_text: Callable[[str], object] | None = None) -> None:
    """A user's turn. `add_text` takes its text where the user did not write it."""
    chat.end_turn()
    blocks = as_blocks(content)
    _read_blocks(chat, blocks, add_text or chat.add_user_text)
    if not any(kind_of(block).endswith("tool_result") for block in blocks):
        chat.turn_calls.clear()


def read_instructions(chat: Conversation, content: Any) -> None:
    _read_blocks(chat, as_blocks(content), chat.add_system_text)
