"""Reading what OpenAI-compatible servers really send."""

import json
import math
import re
import time
from collections.abc import Mapping
from contextlib import suppress
from email.utils import parsedate_to_datetime
from typing import Any

from groundcritic.llm.errors import ModelError
from groundcritic.llm.messages import Reply, Usage

# Sent with 429 or 500, and yet no retry can cure them.
_PERMANENT = ("insufficient_quota", "exceed_context_size_error", "context_length_exceeded")
_CUT_OFF = ("length", "max_tokens", "max_output_tokens", "model_context_window_exceeded")


def _object(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _amount(value: Any) -> float | None:
    return value if type(value) in (int, float) and 0 <= value < 1e15 else None


def _string(value: Any) -> str | None:
    return value if isinstance(value, str) and value else None


def _usage(usage: Any) -> Usage | None:
    """None where the counts are missing or all zero, which must not read as a free call."""
    fields = _object(usage)
    prompt, completion = _amount(fields.get("prompt_tokens")), _amount(fields.get("completion_tokens"))
    total = _amount(fields.get("total_tokens"))
    if prompt is None or (completion is None and total is None):
        return None
    # Some providers count reasoning inside completion_tokens, and some outside it.
    reasoning = _amount(_object(fields.get("completion_tokens_details")).get("reasoning_tokens")) or 0
    output = completion or 0
    if reasoning > output:
        output += reasoning
    output = max(output, (total or 0) - prompt)
    cache = _object(fields.get("prompt_tokens_details"))
    read = min(_amount(cache.get("cached_tokens")) or 0, prompt)
    written = min(_amount(cache.get("cache_write_tokens")) or 0, prompt - read)
    return Usage(int(prompt), int(output), False, int(read), int(written)) if prompt or output else None


def _retry_after(headers: Mapping[str, str]) -> float | None:
    for name, scale in (("retry-after-ms", 1000), ("retry-after", 1)):
        with suppress(ValueError):
            if math.isfinite(seconds := float(headers.get(name, "")) / scale):
                return max(seconds, 0.0)
    with suppress(ValueError):
        return max(parsedate_to_datetime(headers.get("retry-after", "")).timestamp() - time.time(), 0.0)
    return None


def status_error(status: int, body: str, headers: Mapping[str, str]) -> ModelError:
    message = body.strip()
    with suppress(ValueError, RecursionError):
        error = _object(json.loads(body)).get("error")
        message = _string(error) or _string(_object(error).get("message")) or message
    transient = (status in (408, 409, 429) or status >= 500) and not any(kind in body for kind in _PERMANENT)
    return ModelError(f"HTTP {status}: {message}", transient=transient, retry_after=_retry_after(headers))


def _error_inside(error: Any) -> ModelError:
    code = _object(error).get("code")
    transient = status_error(code if isinstance(code, int) else 500, json.dumps(error), {}).transient
    message = _object(error).get("message") or error
    return ModelError(f"an error inside HTTP 200: {message}", transient=transient, billable=True)


def _ends_reasoning(before: str) -> bool:
    """Whether a closing tag after this text is the model's own, and not one that the reply talks about.

    The opening tag may be part of the chat template, and so be missing.
    """
    quoted = before.count("`") % 2 or re.search(r"\S[ \t]+\Z|[\"'“‘(]\Z", before[-80:])
    return not quoted and "<think>" not in before


def _split_reasoning(content: Any, separate: str | None) -> tuple[str, str | None]:
    """`separate` is reasoning that the server has already taken out of the text."""
    if isinstance(content, list):
        content = "".join(_string(_object(part).get("text")) or "" for part in content)
    text = _string(content) or ""
    before, tag, after = text.partition("</think>")
    if before.lstrip().startswith("<think>") or (tag and not separate and _ends_reasoning(before)):
        return after.strip(), separate or before.strip().removeprefix("<think>").strip()
    return text, separate


def read_reply(body: str) -> Reply:
    """The reply in the body of a 200. Raises `ModelError` where it holds an error, or no reply."""
    try:
        data = _object(json.loads(body))
    except (ValueError, RecursionError):
        data = {}
    choices = data.get("choices")
    choice = _object(choices[0]) if isinstance(choices, list) and choices else {}
    finish = _string(choice.get("finish_reason")) or "stop"
    if error := data.get("error") or choice.get("error") or (finish == "error" and "generation failed"):
        raise _error_inside(error)
    if not isinstance(message := choice.get("message"), dict):
        problem = f"the answer is not a chat completion: {body.strip()}"
        raise ModelError(problem, transient=True, billable=True)
    separate = _string(message.get("reasoning")) or _string(message.get("reasoning_content"))
    text, thought = _split_reasoning(message.get("content"), separate)
    return Reply(
        text,
        finish_reason="length" if finish.lower() in _CUT_OFF else finish,
        usage=_usage(data.get("usage")),
        usd=_amount(_object(data.get("usage")).get("cost")),
        reasoning=thought,
        refusal=_string(message.get("refusal")),
    )
