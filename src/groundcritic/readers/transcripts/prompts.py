"""What the user and the system prompt gave the model."""

from collections.abc import Callable
from typing import Any

from groundcritic.readers.transcripts.blocks import as_blocks
from groundcritic.readers.transcripts.log import Log
from groundcritic.readers.transcripts.results import (
    EMPTY_BLOCKS,
    TEXT_BLOCKS,
    kind_of,
    read_attachment,
    read_result_block,
    text_of,
    unsupported,
)


def _read_blocks(log: Log, blocks: list[Any], hear: Callable[[str], object]) -> None:
    for block in blocks:
        kind = kind_of(block)
        with log.reading(block):
            if kind in TEXT_BLOCKS:
                hear(text_of([block]))
            elif kind.endswith("tool_result"):
                read_result_block(log, block)
            elif kind not in EMPTY_BLOCKS and not read_attachment(log, block):
                raise unsupported("block", kind)


def read_prompt(log: Log, content: Any, hear: Callable[[str], object] | None = None) -> None:
    """A user's turn. `hear` takes its text where that is not the user's own."""
    log.give()
    blocks = as_blocks(content)
    _read_blocks(log, blocks, hear or log.hear)
    if not any(kind_of(block).endswith("tool_result") for block in blocks):
        log.latest.clear()


def read_instructions(log: Log, content: Any) -> None:
    _read_blocks(log, as_blocks(content), log.instruct)
