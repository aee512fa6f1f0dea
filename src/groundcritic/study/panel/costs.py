"""What a run could cost, worked out without a call."""

import math
from collections.abc import Iterator, Mapping
from typing import Literal, Self

from groundcritic.llm import ChatModel, Request
from groundcritic.llm.cache import ReplyCache
from groundcritic.study.panel.loading import Study
from groundcritic.study.panel.plan import calls_for, plan
from groundcritic.study.panel.prompts import request_for
from groundcritic.study.panel.results import Fault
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


class Estimate(Model):
    """The worst case of the calls that are not yet in the cache."""

    version: Literal[1] = 1
    calls: list[PlannedCall]
    tokens: int
    usd: float | None
    budget_usd: float | None
    budget_tokens: int | None

    @classmethod
    def of(cls, calls: list[PlannedCall], usd: float | None, tokens: int | None) -> Self:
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
        return not any(fault.severity == "blocker" for fault in cost_faults(self))


def estimate(study: Study, models: Mapping[str, ChatModel], cache: ReplyCache | None = None) -> Estimate:
    design, calls, planned = study.design, plan(study), []
    for judge in design.judges:
        for call in calls_for(judge, calls):
            entry = PlannedCall(judge=judge.id, call=call.id, items=[ask.id for ask in call.asks])
            if model := models.get(judge.id):
                entry = entry.priced(model, request_for(judge, call, design.seed), cache)
            planned.append(entry)
    return Estimate.of(planned, design.budget.usd, design.budget.tokens)


def cost_faults(cost: Estimate) -> Iterator[Fault]:
    def over(message: str, fix: str = "Raise the budget, or ask for fewer calls or tokens.") -> Fault:
        return Fault.of("over-budget", "blocker", "budget", message, fix)

    if cost.budget_tokens is not None and cost.tokens > cost.budget_tokens:
        yield over(f"The worst case is {cost.tokens:,} tokens, and the budget is {cost.budget_tokens:,}.")
    if cost.budget_usd is not None and cost.usd is None:
        unknown = ", ".join(dict.fromkeys(call.judge for call in cost.calls if call.usd is None))
        yield over(f"The price of {unknown} is unknown.", "Give its price (zero for a local model).")
    elif cost.budget_usd is not None and cost.usd is not None and cost.usd > cost.budget_usd:
        yield over(f"The worst case is ${cost.usd:.4f}, and the budget is ${cost.budget_usd:g}.")
    if cost.paid and cost.budget_usd is None and cost.budget_tokens is None:
        message = f"Nothing caps what {', '.join(cost.paid)} may cost."
        fix = "Set a budget, or a price of zero for a local model."
        yield Fault.of("no-budget", "should-fix", "budget", message, fix)
