"""A run's steps and model calls: kept in memory, and in the store if there is one."""

import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, replace
from functools import partial
from typing import Any

from groundcritic.llm import BudgetError, ChatModel, ModelError, Reply, Request
from groundcritic.llm.client import Client
from groundcritic.loop.routing import learn
from groundcritic.store import Store, StoreError
from groundcritic.store.routes import load_conductances, update_conductances
from groundcritic.store.runs import Step, save_step
from groundcritic.text.json_recovery import recover_json
from groundcritic.types.keys import Masker

Redact = Callable[[str], str]
_COUNTED_FIELDS = {"chain", "role", "scope", "status", "route", "finish_reason", "verdict", "rule"}
"""Summaries count by these, so they are not redacted."""
_USER_DATA = {"case", "draft", "schema"}
"""Inside these everything is redacted, keys included."""


def _redacted(value: Any, redact: Redact, in_user_data: bool = False) -> Any:
    if isinstance(value, str):
        return str(redact(value))
    if isinstance(value, list | tuple):
        return [_redacted(item, redact, in_user_data) for item in value]
    if not isinstance(value, dict):
        return value
    if in_user_data:
        return {redact(key): _redacted(item, redact, True) for key, item in value.items()}
    return {k: v if k in _COUNTED_FIELDS else _redacted(v, redact, k in _USER_DATA) for k, v in value.items()}


class Recorder:
    """A store that fails in mid-run is noted in `errors`, and the run goes on: its work is paid for."""

    def __init__(self, client: Client, store: Store | None = None, redact: Redact | None = None) -> None:
        self.run = uuid.uuid4().hex[:12] if store else None
        self.steps: list[Step] = []
        self.errors: list[str] = []
        self._client, self._store, self._redact = client, store, redact
        self._masker = Masker()
        self._clock = time.perf_counter()

    def add(self, kind: str, parent: int | None, **data: Any) -> int:
        """Record a step that began when the last one ended, and return its id."""
        seconds = round(time.perf_counter() - self._clock, 6)
        self._masker.learn(data)
        data = self._masker(data)
        step = Step(len(self.steps), parent, kind, seconds, data)
        self.steps.append(step)
        if self._store and self.run:
            stored = replace(step, data=_redacted(data, self._redact)) if self._redact else step
            with self._noting_store_faults():
                save_step(self._store, self.run, stored)
        self._clock = time.perf_counter()
        return step.id

    @property
    def last_step(self) -> int:
        return len(self.steps) - 1

    async def ask(self, model: ChatModel, request: Request, parent: int | None, **about: Any) -> Reply:
        """Call a model, and record the call whether or not it succeeds."""
        retries: list[str] = []
        record = partial(self.add, "call", parent, **about, model=model.name, **asdict(request))
        try:
            reply = await self._client.ask(model, request, lambda error: retries.append(str(error)))
        except (ModelError, BudgetError) as error:
            if isinstance(error, ModelError):
                self.errors.append(str(error))
            if isinstance(error, ModelError) or retries:  # Otherwise nothing was sent.
                record(retries=retries, error=str(error))
            raise
        record(
            retries=retries,
            reply=reply.text,
            reasoning=reply.reasoning,
            refusal=reply.refusal,
            finish_reason=reply.finish_reason,
            parse_error=recover_json(reply.text).error if request.schema is not None else None,
            **asdict(reply.usage or request.worst_case()),
            usd=reply.usd,
        )
        return reply

    def conductances(self, patterns: list[str]) -> dict[str, float]:
        with self._noting_store_faults():
            return load_conductances(self._store, *patterns) if self._store else {}
        return {}

    def learn(self, patterns: list[str], results: dict[str, bool]) -> dict[str, float] | None:
        """Update routing with each chain's result. Returns the narrowest pattern's new conductances."""
        with self._noting_store_faults():
            if self._store and results:
                # A narrow pattern gets a record only once it has reached the large model, or the store would
                # gain rows for every question.
                new = patterns if "large" in results else patterns[-1:]
                kept = [name for name in patterns if name in new or load_conductances(self._store, name)]
                learnt = [update_conductances(self._store, name, partial(learn, results)) for name in kept]
                return learnt[0]
        return None

    @contextmanager
    def _noting_store_faults(self) -> Iterator[None]:
        try:
            yield
        except StoreError as error:
            self.errors.append(f"the trace is incomplete: {error}")
            self._store = self.run = None
