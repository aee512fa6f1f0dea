"""The gate for LangChain agents."""

import asyncio
from collections.abc import Awaitable, Callable
from itertools import count
from typing import Any, Unpack

from langchain.agents.middleware import AgentMiddleware, ModelRequest, ModelResponse
from langchain_core.messages import AIMessage, AnyMessage, HumanMessage, ToolMessage

from groundcritic.api import Critic, NotGroundedError
from groundcritic.integrations.gate import Gate, GateOptions, Turn
from groundcritic.readers.transcripts import tool_names
from groundcritic.types.case import Call
from groundcritic.types.errors import InputError

__all__ = ["Grounded"]

_Step = ModelRequest[Any] | ModelResponse[Any]
"""A request that is still to be made, or the response that ends the retries."""


class Grounded(AgentMiddleware[Any, Any, Any]):
    """Checks each of the model's turns. One that fails never reaches the agent's state, or a tool.

    `max_attempts` counts the first. The other arguments are those of `GateOptions`.
    """

    def __init__(
        self, critic: Critic | None = None, *, max_attempts: int = 3, **options: Unpack[GateOptions]
    ) -> None:
        if max_attempts < 1:
            raise InputError("max_attempts counts the first attempt, so it must be at least 1")
        self._gate = Gate("langchain", critic, options)
        self._max_attempts = max_attempts

    def wrap_model_call(
        self, request: ModelRequest[Any], handler: Callable[[ModelRequest[Any]], ModelResponse[Any]]
    ) -> ModelResponse[Any]:
        step, attempts = self._first(request), count(1)
        while isinstance(step, ModelRequest):
            step = self._next(step, handler(step), next(attempts))
        return step

    async def awrap_model_call(
        self,
        request: ModelRequest[Any],
        handler: Callable[[ModelRequest[Any]], Awaitable[ModelResponse[Any]]],
    ) -> ModelResponse[Any]:
        step, attempts = self._first(request), count(1)
        while isinstance(step, ModelRequest):
            step = await asyncio.to_thread(self._next, step, await handler(step), next(attempts))
        return step

    def _first(self, request: ModelRequest[Any]) -> _Step:
        """The request, once each tool that the gate names is known to be among its own."""
        answer = request.response_format
        schemas = [*getattr(answer, "schema_specs", ())]
        names = {getattr(getattr(answer, "schema", None), "__name__", ""), *(spec.name for spec in schemas)}
        advice = " (if other middleware hides or adds tools, list Grounded where it sees them all)"
        self._gate.require_tools(tool_names(request.tools) | names - {""}, all_known=True, advice=advice)
        return request

    def _next(self, request: ModelRequest[Any], response: ModelResponse[Any], attempt: int) -> _Step:
        """The response that may go ahead, or the request again with the findings added."""
        reply = next(message for message in response.result if isinstance(message, AIMessage))
        turn = self._turn(request, response, reply)
        try:
            findings = self._gate.review(turn, last=attempt == self._max_attempts) if turn else None
        except NotGroundedError:
            if self._gate.door.fallback is None:
                raise
            return ModelResponse([AIMessage(self._gate.door.fallback)])
        if findings is None:
            return response
        answers: list[AnyMessage] = [  # Providers refuse a history in which a call has no answer.
            ToolMessage(findings, tool_call_id=call["id"], name=call["name"], status="error")
            for call in [*reply.tool_calls, *reply.invalid_tool_calls]
            if call["id"]
        ]
        return request.override(messages=[*request.messages, reply, *(answers or [HumanMessage(findings)])])

    def _turn(
        self, request: ModelRequest[Any], response: ModelResponse[Any], reply: AIMessage
    ) -> Turn | None:
        """None for a turn that has no text, and only calls that the gate does not cover."""
        answered = {message.tool_call_id for message in response.result if isinstance(message, ToolMessage)}
        calls = [
            Call(id=call["id"] or str(position), tool=call["name"], args=call["args"])
            for position, call in enumerate(reply.tool_calls, 1)
            if call["id"] not in answered and self._gate.covers(call["name"])
        ]
        calls += [  # Their arguments are not JSON, so the check fails and the model is told.
            Call(id=call["id"] or f"invalid-{n}", tool=call["name"] or "tool", args=call["args"] or "{")
            for n, call in enumerate(reply.invalid_tool_calls, 1)
        ]
        messages = [*filter(None, [request.system_message]), *request.messages, reply]
        if response.structured_response is not None:
            return self._gate.turn(request, messages, response.structured_response, calls, calling=False)
        if reply.tool_calls and not calls and not reply.text.strip():
            return None
        return self._gate.turn(request, messages, None, calls, calling=bool(reply.tool_calls or calls))
