"""The gate for LangChain agents."""

import asyncio
from collections.abc import Awaitable, Callable, Collection
from typing import Any

from langchain.agents.middleware import AgentMiddleware, ModelRequest, ModelResponse
from langchain_core.messages import AIMessage, AnyMessage, HumanMessage, ToolMessage

from groundcritic.api import Critic, NotGroundedError
from groundcritic.integrations.gate import Gate, feedback, retry_prompt
from groundcritic.readers.transcripts import tool_names
from groundcritic.types.case import Call, Case
from groundcritic.types.errors import InputError

__all__ = ["Grounded"]


class Grounded(AgentMiddleware[Any, Any, Any]):
    """Checks each of the model's turns. One that fails never reaches the agent's state, or a tool.

    `evidence` adds to the run's tool results: items, or a function from the `ModelRequest` to items.
    `tools` names the tools whose calls are checked; by default all are. `max_attempts` counts the first.
    """

    def __init__(
        self,
        critic: Critic | None = None,
        *,
        evidence: Any = None,
        tools: Collection[str] | None = None,
        system_as_evidence: bool = True,
        max_attempts: int = 3,
    ) -> None:
        if max_attempts < 1:
            raise InputError("max_attempts counts the first attempt, so it must be at least 1")
        self._gate = Gate(critic, evidence, tools, system_as_evidence)
        self._max_attempts = max_attempts

    def wrap_model_call(
        self, request: ModelRequest[Any], handler: Callable[[ModelRequest[Any]], ModelResponse[Any]]
    ) -> ModelResponse[Any]:
        self._require_tools(request)
        response, attempt = handler(request), 1
        while retry := self._retry(request, response, attempt):
            request, response, attempt = retry, handler(retry), attempt + 1
        return response

    async def awrap_model_call(
        self,
        request: ModelRequest[Any],
        handler: Callable[[ModelRequest[Any]], Awaitable[ModelResponse[Any]]],
    ) -> ModelResponse[Any]:
        self._require_tools(request)
        response, attempt = await handler(request), 1
        while retry := await asyncio.to_thread(self._retry, request, response, attempt):
            request, response, attempt = retry, await handler(retry), attempt + 1
        return response

    def _require_tools(self, request: ModelRequest[Any]) -> None:
        answer = request.response_format
        schemas = [*getattr(answer, "schema_specs", ())]
        names = {getattr(getattr(answer, "schema", None), "__name__", ""), *(spec.name for spec in schemas)}
        advice = " (if other middleware hides or adds tools, list Grounded where it sees them all)"
        self._gate.require_tools(tool_names(request.tools) | names - {""}, all_known=True, advice=advice)

    def _retry(
        self, request: ModelRequest[Any], response: ModelResponse[Any], attempt: int
    ) -> ModelRequest[Any] | None:
        """The request again with the findings added, or None if the turn may go ahead."""
        reply = next(message for message in response.result if isinstance(message, AIMessage))
        case = self._case(request, response, reply)
        if case is None:
            return None
        report = self._gate.critic.check(case)
        calls = [*reply.tool_calls, *reply.invalid_tool_calls]
        findings = retry_prompt(report, calling=bool(calls) and response.structured_response is None)
        if findings is None:
            return None
        if attempt == self._max_attempts:
            raise NotGroundedError(f"The model's last attempt failed.\n{feedback(report)}", report)
        answers: list[AnyMessage] = [  # Providers refuse a history in which a call has no answer.
            ToolMessage(findings, tool_call_id=call["id"], name=call["name"], status="error")
            for call in calls
            if call["id"]
        ]
        return request.override(messages=[*request.messages, reply, *(answers or [HumanMessage(findings)])])

    def _case(
        self, request: ModelRequest[Any], response: ModelResponse[Any], reply: AIMessage
    ) -> Case | None:
        answered = {message.tool_call_id for message in response.result if isinstance(message, ToolMessage)}
        calls = [
            Call(id=call["id"] or str(position), tool=call["name"], args=call["args"])
            for position, call in enumerate(reply.tool_calls, 1)
            if call["id"] not in answered and self._gate.covers(call["name"])
        ]
        calls += [  # Their arguments are not JSON, which the model is to hear at once.
            Call(id=call["id"] or f"invalid-{n}", tool=call["name"] or "tool", args=call["args"] or "{")
            for n, call in enumerate(reply.invalid_tool_calls, 1)
        ]
        messages = [*filter(None, [request.system_message]), *request.messages, reply]
        if response.structured_response is not None:
            return self._gate.case(request, messages, response.structured_response, calls)
        case = self._gate.case(request, messages, None, calls)
        return case if calls or not reply.tool_calls or str(case.draft).strip() else None
