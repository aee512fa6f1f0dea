"""A cap on money or tokens that holds under concurrency."""

import asyncio
import math
import threading
from dataclasses import dataclass, replace
from fractions import Fraction

from groundcritic.llm.errors import BudgetError
from groundcritic.llm.messages import Request, Usage
from groundcritic.llm.models import ChatModel
from groundcritic.types.errors import InputError


@dataclass(frozen=True, slots=True)
class Amount:
    """Money is a fraction, so that sums of many small costs do not drift."""

    tokens: int = 0
    usd: Fraction = Fraction(0)

    @classmethod
    def of(cls, usage: Usage, usd: float | None) -> "Amount":
        return cls(usage.tokens, Fraction(str(usd or 0)))

    def __add__(self, other: "Amount") -> "Amount":
        return Amount(self.tokens + other.tokens, self.usd + other.usd)

    def __sub__(self, other: "Amount") -> "Amount":
        return Amount(self.tokens - other.tokens, self.usd - other.usd)


class Budget:
    """Each call's worst case is reserved before it is sent. Threads and tasks may share one budget."""

    def __init__(self, *, usd: float | None = None, tokens: int | None = None) -> None:
        if any(limit is not None and not (math.isfinite(limit) and limit >= 0) for limit in (usd, tokens)):
            raise InputError("a budget must be zero or more")
        self.usd = usd
        self.tokens = tokens
        self._spent = Amount()
        self._reserved = Amount()
        self._lock = threading.Lock()

    @property
    def spent_usd(self) -> float:
        return float(self._spent.usd)

    @property
    def spent_tokens(self) -> int:
        return self._spent.tokens

    def require_price(self, model: ChatModel) -> None:
        """Refuse a money budget for a model whose price is unknown."""
        if self.usd is not None and model.cost(Usage(1, 1)) is None:
            raise BudgetError(
                f"the price of {model.name} is unknown, so a budget in money cannot be kept; "
                "give its price (zero for a local model), or a budget in tokens"
            )

    def _fits(self, amount: Amount) -> bool:
        return (self.tokens is None or amount.tokens <= self.tokens) and (
            self.usd is None or amount.usd <= Fraction(str(self.usd))
        )

    async def reserve(self, model: ChatModel, request: Request) -> Amount:
        """Hold the worst case. If only calls in flight stand in its way, wait for their real cost."""
        self.require_price(model)
        usage = request.worst_case()
        written = replace(usage, cache_write_tokens=usage.input_tokens)  # Dearer at some providers.
        worst = Amount.of(usage, max(model.cost(usage) or 0, model.cost(written) or 0))
        while True:
            with self._lock:
                if not self._fits(self._spent + worst):
                    raise BudgetError(self._refusal(model, worst))
                if self._fits(self._spent + self._reserved + worst):
                    self._reserved += worst
                    return worst
            await asyncio.sleep(0.01)  # An asyncio.Condition would serve one event loop only.

    def settle(self, reserved: Amount, spent: Amount) -> None:
        with self._lock:
            self._reserved -= reserved
            self._spent += spent

    def _refusal(self, model: ChatModel, worst: Amount) -> str:
        if self.tokens is not None and self.spent_tokens + worst.tokens > self.tokens:
            need, left = f"{worst.tokens:,} tokens", f"{max(self.tokens - self.spent_tokens, 0):,}"
        else:
            need, left = f"${float(worst.usd):.6f}", f"${max((self.usd or 0) - self.spent_usd, 0):.6f}"
        return f"the next call to {model.name} could cost {need}, and the budget has {left} left"
