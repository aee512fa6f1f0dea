"""Puts the calls to the judges: judges side by side, and each judge's calls in their order."""

import asyncio
import inspect
import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, is_dataclass
from typing import Any

from pydantic import BaseModel

from groundcritic.llm import ChatModel, ModelError
from groundcritic.llm.client import Client
from groundcritic.study.calling import Caller
from groundcritic.study.panel.critic_judge import CriticJudge
from groundcritic.study.panel.judges import Judge, JudgeFunction, JudgeLike, Question
from groundcritic.study.panel.loading import Study
from groundcritic.study.panel.plan import Call, CallItem, calls_for, screen_call
from groundcritic.study.panel.prompts import request_for
from groundcritic.study.panel.results import Exchange
from groundcritic.study.panel.scoring import score_screen


def _as_json(value: Any) -> Any:
    if isinstance(value, BaseModel):
        return value.model_dump(mode="json")
    if is_dataclass(value) and not isinstance(value, type):
        return asdict(value)
    return value.tolist() if hasattr(value, "tolist") else getattr(value, "value", str(value))


@dataclass(frozen=True, slots=True)
class Asker:
    study: Study
    calls: Sequence[Call]
    client: Client
    frozen: bool
    tick: Callable[[], None]

    async def ask_all(self, implementations: Mapping[str, JudgeLike | CriticJudge]) -> list[Exchange]:
        each = await asyncio.gather(
            *(self._ask_judge(judge, implementations[judge.id]) for judge in self.study.design.judges)
        )
        return [exchange for exchanges in each for exchange in exchanges]

    async def _ask_judge(self, judge: Judge, impl: JudgeLike | CriticJudge) -> list[Exchange]:
        screens = {screen_call(screen).id: screen for screen in self.study.screens}
        target = Caller(self.client, impl) if isinstance(impl, ChatModel) else impl
        exchanges, screened_out = [], False
        for call in calls_for(judge, self.calls):
            self.tick()
            if screened_out and call.kind != "screen":
                continue
            if isinstance(target, Caller):
                outcome = await self._ask_model(judge, target, call)
            else:
                outcome = await self._ask_each(target, call)
            exchange = Exchange(judge=judge.id, call=call.id, items=[ask.id for ask in call.asks], **outcome)
            exchanges.append(exchange)
            screened_out |= call.id in screens and not score_screen(screens[call.id], exchange).passed
        return exchanges

    async def _ask_model(self, judge: Judge, caller: Caller, call: Call) -> dict[str, Any]:
        if not self.frozen and self.client.budget.spent_usd:
            return {
                "error": "a judge that is priced at zero was billed; correct its price and freeze the design"
            }
        reply = await caller.ask(request_for(judge, call, self.study.design.seed))
        if isinstance(reply, str):
            return {"error": reply}
        return {
            "reply": reply.text,
            "truncated": reply.unfinished,
            "usd": reply.usd or 0.0,
            "cached": reply.cached,
        }

    async def _ask_each(self, impl: JudgeFunction | CriticJudge, call: Call) -> dict[str, Any]:
        """The answers are stored as a model's reply would be, and are read by the same code."""
        answers, failure = [], None
        for number, ask in enumerate(call.asks, 1):
            try:
                answer = json.dumps(await self._answer(impl, call, ask), ensure_ascii=False, default=_as_json)
                answers.append(f'"{number}": {answer}')
            except Exception as error:
                failure = str(error) if isinstance(error, ModelError) else f"{type(error).__name__}: {error}"
        return {"reply": f"{{{', '.join(answers)}}}", "error": failure}

    async def _answer(self, impl: JudgeFunction | CriticJudge, call: Call, ask: CallItem) -> Any:
        if isinstance(impl, CriticJudge):
            sources = [self.study.sources[name] for name in call.sources]
            return await asyncio.to_thread(impl.answer, ask.text, sources)
        question = Question(call.kind, ask.text, call.texts, ask.options, ask.listing)
        answer = await asyncio.to_thread(impl, question)
        return await answer if inspect.isawaitable(answer) else answer
