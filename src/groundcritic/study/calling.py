"""Calls to a judge, for `panel` and `judges`: the cache of replies, and giving up on a dead server."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from groundcritic.llm import BudgetError, ChatModel, ModelError, Reply, Request
from groundcritic.llm.cache import ReplyCache
from groundcritic.llm.client import Client
from groundcritic.store import Store

_FAILURES_IN_A_ROW = 3  # Then a server is taken to be down, and is not waited for on every call.


@contextmanager
def reply_cache(path: Path | None, *, create: bool) -> Iterator[ReplyCache | None]:
    if path is None or not (create or path.exists()):
        yield None
        return
    with Store(path) as opened:
        yield ReplyCache(opened)


@dataclass(slots=True)
class Caller:
    client: Client
    model: ChatModel
    failures: int = 0

    async def ask(self, request: Request) -> Reply | str:
        """The reply, whose `usd` is what this run paid for it; or why there is none."""
        if self.failures >= _FAILURES_IN_A_ROW:
            return f"not asked, after {self.failures} failed calls in a row"
        try:
            reply = await self.client.ask(self.model, request)
        except (ModelError, BudgetError) as error:
            self.failures += isinstance(error, ModelError) and error.transient
            return str(error)
        self.failures = 0
        return replace(reply, usd=0.0) if reply.cached else reply
