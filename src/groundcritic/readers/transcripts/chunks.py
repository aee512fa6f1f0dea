"""One piece of a streamed reply."""

from typing import Any

from groundcritic.readers.transcripts.blocks import as_blocks
from groundcritic.readers.transcripts.fields import get, many, word
from groundcritic.readers.transcripts.finish_reasons import was_cut_off
from groundcritic.readers.transcripts.gemini import candidate_message
from groundcritic.readers.transcripts.results import text_of
from groundcritic.types.errors import InputError

_BEDROCK_EVENTS = {"messageStart", "messageStop", "metadata"}
_BEDROCK_EVENTS |= {"contentBlockStart", "contentBlockDelta", "contentBlockStop"}


def read_chunk(chunk: Any) -> tuple[str, bool]:
    """The text that a string or an SDK's event adds to the reply, and whether it reports a cut-off."""
    if chunk is None or isinstance(chunk, str):
        return chunk or "", False
    if get(chunk, "choices") is not None:
        choice = next((one for one in many(get(chunk, "choices")) if not get(one, "index")), None)
        cut_off = was_cut_off(choice) or bool(get(chunk, "error"))
        return word(get(choice, "delta"), "content", "refusal"), cut_off
    if candidates := many(get(chunk, "candidates")):
        message = candidate_message(candidates[0])
        return "".join(text_of([block]) for block in as_blocks(message["content"])), was_cut_off(message)
    if isinstance(chunk, dict) and chunk and chunk.keys() <= _BEDROCK_EVENTS:
        delta = get(get(chunk, "contentBlockDelta"), "delta")
        return word(delta, "text"), was_cut_off(get(chunk, "messageStop"))
    kind, delta = word(chunk, "type"), get(chunk, "delta")
    if not kind:
        raise InputError(f"a stream must yield text or a model's events, not {type(chunk).__name__}")
    if kind in ("ai", "AIMessageChunk"):
        text = "".join(text_of([block]) for block in many(get(chunk, "content")))
        return text, was_cut_off(chunk, streaming=True)
    if kind in ("response.output_text.delta", "response.refusal.delta"):
        return word(chunk, "delta"), False
    ended_early = kind in ("response.incomplete", "response.failed", "error") or was_cut_off(delta)
    ended_early |= was_cut_off(get(chunk, "response"), streaming=True)
    return word(delta, "text") if word(delta, "type") == "text_delta" else "", ended_early
