"""Whether a reply says that the model did not finish it."""

from collections.abc import Mapping
from typing import Any

from groundcritic.readers.transcripts.fields import get, word
from groundcritic.types.finish_reasons import is_finished

# The first that is set counts: beside `finish_reason`, vLLM's `stop_reason` is the token that it stopped at.
_REASONS = ("finish_reason", "finishReason", "stop_reason", "stopReason", "done_reason")
_UNDER_WAY = ("in_progress", "queued")
_ENDING_FIELDS = frozenset({*_REASONS, "status", "state", "response_metadata", "done"})


def was_cut_off(holder: Any, *, streaming: bool = False) -> bool:
    """Reads a reply, the envelope around it, or with `streaming` one of its chunks."""
    if type(holder) is dict and holder.keys().isdisjoint(_ENDING_FIELDS):
        return False
    for one in (holder, get(holder, "response_metadata")):
        status = word(one, "status", "state")
        if not is_finished(word(one, *_REASONS)):
            return True
        if not (streaming and status in _UNDER_WAY) and not is_finished(status):
            return True
    return not streaming and get(holder, "done") is False


def row_was_cut_off(row: Mapping[str, Any]) -> bool:
    """Beside `messages`, a `status` may be the user's own label, so only a Responses status counts."""
    stopped = word(row, "status") in ("incomplete", "cancelled", "failed", *_UNDER_WAY)
    return stopped or not is_finished(word(row, *_REASONS))
