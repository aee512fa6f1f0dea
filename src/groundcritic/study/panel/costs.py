"""What a run could cost, worked out without a call."""

import math
from collections.abc import Iterator, Mapping
from typing import Literal, Self

from groundcritic.llm import ChatModel, Request
from groundcritic.llm.cache import ReplyCache
from groundcritic.study.faults import Fault, blocker, blockers, should_fix
from groundcritic.study.panel.loading import Study
from groundcritic.study.panel.plan import calls_for, plan
from groundcritic.study.panel.prompts import request_for
from groundcritic.types.model import Model


class PlannedCall(Model):
    """`tokens` and `usd` are the worst case. A function or the critic has neither."""

    judge: str
    call: str
    items: list[str]
    tokens: int = 0
    usd: float | None = 0.0
    """None where the price is unknown."""
    cached: bool = False

    def priced(self, model: ChatModel, request: Request, cache: ReplyCache | None) -> Self:
        usage, cached = request.worst_case(), bool(cache and cache.get(model, request))
        return self.model_copy(update={"tokens": usage.tokens, "usd": model.cost(usage), "cached": cached})


class CostEstimate(Model):
    """The worst case of the calls that are not yet in the cache."""

    version: Literal[1] = 1
    calls: list[PlannedCall]
    tokens: int
    usd: float | None
    budget_usd: float | None
    budget_tokens: int | None

    @classmethod
    def of(cls, calls: list[PlannedCall], usd: float | None = None, tokens: int | None = None) -> Self:
        due = [call for call in calls if not call.cached]
        total = None if any(call.usd is None for call in due) else math.fsum(call.usd or 0 for call in due)
        worst = sum(call.tokens for call in due)
        return cls(calls=calls, tokens=worst, usd=total, budget_usd=usd, budget_tokens=tokens)

    @property
    def paid(self) -> list[str]:
        """The judges that cost money, or might."""
        return list(dict.fromkeys(call.judge for call in self.calls if call.usd != 0))

    @property
    def fits(self) -> bool:
        return not blockers(self.faults())

    def faults(self) -> Iterator[Fault]:
        def over(message: str, fix: str = "Raise the budget, or ask for fewer calls or tokens.") -> Fault:
            return blocker("over-budget", "budget", message, fix)

        if self.budget_tokens is not None and self.tokens > self.budget_tokens:
            yield over(f"The worst case is {self.tokens:,} tokens, and the budget is {self.budget_tokens:,}.")
        if self.budget_usd is not None and self.usd is None:
            unknown = ", ".join(dict.fromkeys(call.judge for call in self.calls if call.usd is None))
            yield over(f"The price of {unknown} is unknown.", "Give its price (zero for a local model).")
        elif self.budget_usd is not None and self.usd is not None and self.usd > self.budget_usd:
            yield over(f"The worst case is ${self.usd:.4f}, and the budget is ${self.budget_usd:g}.")
        if self.paid and self.budget_usd is None and self.budget_tokens is None:
            message = f"Nothing caps what {', '.join(self.paid)} may cost."
            fix = "Set a budget, or a price of zero for a local model."
            yield should_fix("no-budget", "budget", message, fix)


def estimate(study: Study, models: Mapping[str, ChatModel], cache: ReplyCache | None = None) -> CostEstimate:
    design, calls, planned = study.design, plan(study), []
    for judge in design.judges:
        for call in calls_for(judge, calls):
            entry = PlannedCall(judge=judge.id, call=call.id, items=[ask.id for ask in call.asks])
            if model := models.get(judge.id):
                entry = entry.priced(model, request_for(judge, call, design.seed), cache)
            planned.append(entry)
    return CostEstimate.of(planned, design.budget.usd, design.budget.tokens)
