"""What goes to a model, what comes back, and what it costs."""

import json
import math
from dataclasses import dataclass
from typing import Any

from groundcritic.types.errors import InputError
from groundcritic.types.finish_reasons import is_finished

_TEMPLATE_TOKENS = 100  # Role markers, and the system prompt that some chat templates add.


@dataclass(frozen=True, slots=True)
class Usage:
    """Tokens as billed: `output_tokens` includes reasoning."""

    input_tokens: int
    output_tokens: int
    estimated: bool = False
    """The server reported none, so this is the call's worst case."""
    cache_read_tokens: int = 0
    cache_write_tokens: int = 0
    """Those of `input_tokens` that the provider read from its prompt cache, or wrote to it."""

    @property
    def tokens(self) -> int:
        return self.input_tokens + self.output_tokens


@dataclass(frozen=True, slots=True)
class Price:
    """US dollars per million tokens."""

    input: float
    output: float

    def __post_init__(self) -> None:
        if not all(math.isfinite(rate) and rate >= 0 for rate in (self.input, self.output)):
            raise InputError("a price must be zero or more")

    def of(self, usage: Usage) -> float:
        return (usage.input_tokens * self.input + usage.output_tokens * self.output) / 1e6


@dataclass(frozen=True, slots=True)
class Request:
    """One question to a model. There is no history, so prompts cannot pile up."""

    prompt: str
    system: str | None = None
    schema: dict[str, Any] | None = None
    """A JSON Schema for the reply. Servers may ignore it, so the reply must still be validated."""
    max_tokens: int = 512
    temperature: float | None = None
    seed: int | None = None

    @property
    def text(self) -> str:
        """The system message and the prompt as one text."""
        return f"{self.system}\n\n{self.prompt}" if self.system else self.prompt

    def worst_case(self) -> Usage:
        """An upper bound for any tokeniser, since no token is shorter than a byte."""
        sent = self.text + (json.dumps(self.schema) if self.schema else "")
        return Usage(len(sent.encode(errors="replace")) + _TEMPLATE_TOKENS, self.max_tokens, estimated=True)


@dataclass(frozen=True, slots=True)
class Reply:
    text: str
    """Without reasoning. Empty where the server sent null."""
    finish_reason: str = "stop"
    usage: Usage | None = None
    usd: float | None = None
    """None where the price is unknown."""
    reasoning: str | None = None
    refusal: str | None = None
    cached: bool = False
    """Read from the cache: `usage` and `usd` are those of the original call, and were not spent again."""

    @property
    def truncated(self) -> bool:
        return self.finish_reason == "length"

    @property
    def unfinished(self) -> bool:
        """Cut off, filtered, aborted, or ended in a way that is not known."""
        return not is_finished(self.finish_reason or "")
