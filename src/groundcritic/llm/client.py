"""A call to a model, with the cache, the budget and retries for transport faults."""

import asyncio
import random
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from groundcritic.llm.budget import Amount, Budget
from groundcritic.llm.cache import ReplyCache
from groundcritic.llm.errors import ModelError
from groundcritic.llm.messages import Reply, Request
from groundcritic.llm.models import ChatModel

_LONGEST_WAIT = 120.0


@dataclass(frozen=True, slots=True)
class Client:
    budget: Budget = field(default_factory=Budget)
    cache: ReplyCache | None = None
    retries: int = 3
    backoff: float = 0.5
    """Seconds before the first retry, where the server names no wait. It doubles each time."""

    async def ask(
        self, model: ChatModel, request: Request, on_retry: Callable[[ModelError], None] | None = None
    ) -> Reply:
        """The reply, with `usage` always set. Raises `ModelError`, `BudgetError` or `StoreError`."""
        if self.cache and (reply := self.cache.get(model, request)):
            return reply
        tries = 0
        while True:
            try:
                reply = await self._send(model, request)
                break
            except ModelError as error:
                if not error.transient or tries >= self.retries or (error.retry_after or 0) > _LONGEST_WAIT:
                    raise
                if on_retry:
                    on_retry(error)
                pause = self.backoff * 2**tries * random.uniform(0.75, 1.0)
                await asyncio.sleep(pause if error.retry_after is None else error.retry_after)
                tries += 1
        if self.cache:
            self.cache.put(model, request, reply)
        return reply

    async def _send(self, model: ChatModel, request: Request) -> Reply:
        # A call that is cancelled or lost on the way may still be billed, so the worst case stands
        # until something better is known.
        spent = reserved = await self.budget.reserve(model, request)
        try:
            reply = await model.send(request)
            usage = reply.usage or request.worst_case()
            reply = replace(reply, usage=usage, usd=model.cost(usage) if reply.usd is None else reply.usd)
            spent = Amount.of(usage, reply.usd)
            return reply
        except ModelError as error:
            if not error.billable:
                spent = Amount()
            raise
        finally:
            self.budget.settle(reserved, spent)
