"""Puts the drafts to the judges, or prices that."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import product

from groundcritic.llm.client import Client
from groundcritic.llm.sync import run_sync
from groundcritic.study.calling import Caller
from groundcritic.study.judging.items import Item
from groundcritic.study.judging.judges import CaseJudge, PromptJudge
from groundcritic.study.judging.results import Answer
from groundcritic.study.judging.scoring import Answers
from groundcritic.study.judging.verdicts import read_verdict
from groundcritic.study.panel.costs import CostEstimate, PlannedCall


@dataclass(frozen=True, slots=True)
class Trial:
    items: Sequence[Item]
    judges: Sequence[CaseJudge]
    client: Client
    repeats: int = 2
    jobs: int = 4
    """Calls in flight to each model. A function gets one at a time, as it may not be thread-safe."""

    def estimate(self) -> CostEstimate:
        calls = []
        for judge, item, repeat in product(self.judges, self.items, range(self.repeats)):
            call = PlannedCall(judge=judge.id, call=item.kind, items=[item.name])
            call = call.priced(judge.model, judge.request(item.case, repeat), self.client.cache)
            calls.append(call if isinstance(judge, PromptJudge) else call.model_copy(update={"tokens": 0}))
        return CostEstimate.of(calls, self.client.budget.usd, self.client.budget.tokens)

    def run(self, tick: Callable[[], None] = lambda: None) -> dict[str, Answers]:
        for judge in self.judges:
            self.client.budget.require_price(judge.model)

        async def ask_all() -> list[Answers]:
            return await asyncio.gather(*(self._ask(judge, tick) for judge in self.judges))

        return dict(zip((judge.id for judge in self.judges), run_sync(ask_all()), strict=True))

    async def _ask(self, judge: CaseJudge, tick: Callable[[], None]) -> Answers:
        is_model = isinstance(judge, PromptJudge)
        # A function costs nothing, so the budget must not stop it.
        caller = Caller(self.client if is_model else Client(cache=self.client.cache), judge.model)
        answers: list[list[Answer]] = [[Answer()] * self.repeats for _ in self.items]
        # Repeats come last, so that a budget is first spent on the answers that are scored.
        due = product(range(self.repeats), enumerate(self.items))

        async def ask(item: Item, repeat: int) -> Answer:
            reply = await caller.ask(judge.request(item.case, repeat))
            if isinstance(reply, str):
                return Answer(error=reply)
            verdict = read_verdict(reply, judge.pass_if)
            return Answer(supported=verdict, reply=reply.text, usd=reply.usd or 0, cached=reply.cached)

        async def work() -> None:
            for repeat, (number, item) in due:
                answers[number][repeat] = await ask(item, repeat)
                tick()

        await asyncio.gather(*(work() for _ in range(self.jobs if is_model else 1)))
        return answers
