"""Keeping a run's steps: always in memory, and in the store if there is one."""

import time
import uuid
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from groundcritic.loop.routing import learn
from groundcritic.store import Store, StoreError
from groundcritic.store.routes import load_conductances, update_conductances
from groundcritic.store.runs import Step, save_step
from groundcritic.types.keys import Masker

Redact = Callable[[str], str]
# Summaries count by these fields, so they are not redacted, except inside the user's own data.
_OWN = {"chain", "role", "scope", "status", "route", "finish_reason", "verdict", "rule"}
_USERS = {"case", "draft", "schema"}


def redacted(value: Any, redact: Redact, own: bool = True) -> Any:
    if isinstance(value, str):
        return str(redact(value))
    if isinstance(value, list | tuple):
        return [redacted(item, redact, own) for item in value]
    if not isinstance(value, dict):
        return value
    if own:
        return {k: v if k in _OWN else redacted(v, redact, k not in _USERS) for k, v in value.items()}
    return {redact(key): redacted(item, redact, False) for key, item in value.items()}


class Recorder:
    """A store that fails in mid-run is noted in `errors`, and the run goes on: its work is paid for."""

    def __init__(self, store: Store | None, redact: Redact | None) -> None:
        self.run = uuid.uuid4().hex[:12] if store else None
        self.steps: list[Step] = []
        self.errors: list[str] = []
        self._store = store
        self._redact = redact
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
            stored = replace(step, data=redacted(data, self._redact)) if self._redact else step
            try:
                save_step(self._store, self.run, stored)
            except StoreError as error:
                self._give_up(error)
        self._clock = time.perf_counter()
        return step.id

    def conductances(self, patterns: list[str]) -> dict[str, float]:
        try:
            return load_conductances(self._store, *patterns) if self._store else {}
        except StoreError as error:
            self._give_up(error)
            return {}

    def learn(self, patterns: list[str], results: dict[str, bool]) -> dict[str, float] | None:
        try:
            if self._store and results:
                # A narrow pattern gets a record only once it has reached the large model, or the store would
                # gain rows for every question.
                new = patterns if "large" in results else patterns[-1:]
                kept = [name for name in patterns if name in new or load_conductances(self._store, name)]
                learnt = [update_conductances(self._store, name, partial(learn, results)) for name in kept]
                return learnt[0]
        except StoreError as error:
            self._give_up(error)
        return None

    def _give_up(self, error: StoreError) -> None:
        self.errors.append(f"the trace is incomplete: {error}")
        self._store = self.run = None
