"""The gate for Pydantic AI agents."""

import asyncio
from collections import deque
from collections.abc import Hashable, Iterator, Sequence
from typing import Any, TypeVar, Unpack, cast

from pydantic import TypeAdapter
from pydantic_ai import (
    AgentRunResult,
    DeferredToolRequests,
    FunctionToolset,
    ModelMessage,
    ModelResponse,
    ModelRetry,
    RunContext,
    TextPart,
    ToolCallPart,
    ToolDefinition,
    UnexpectedModelBehavior,
)
from pydantic_ai.capabilities import AbstractCapability
from pydantic_ai.models import ModelRequestContext
from pydantic_ai.output import OutputContext

from groundcritic.api import Critic, NotGroundedError
from groundcritic.integrations.gate import Gate, GateOptions
from groundcritic.readers.transcripts.fields import decoded, get
from groundcritic.text.json_recovery import recover_json
from groundcritic.types.case import Call
from groundcritic.types.report import Report

__all__ = ["Grounded"]

Output = TypeVar("Output")


class RetriesExhaustedError(NotGroundedError, UnexpectedModelBehavior):
    """The error that Pydantic AI raises after the last retry, with the last `report`."""

    def __init__(self, message: str, report: Report) -> None:
        UnexpectedModelBehavior.__init__(self, message)
        self.report = report

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.message, self.report)


class _Stopped(NotGroundedError):
    """Carries the run's messages to `on_run_error`, whose context has only those from before the run."""

    messages: list[ModelMessage]


def _output_names(spec: Any) -> Iterator[str]:
    """The names of the functions and types in an agent's `output_type`."""
    if isinstance(spec, Sequence):
        for one in spec:
            yield from _output_names(one)
    elif hasattr(spec, "__name__"):
        yield spec.__name__
    else:
        for key in ("output", "outputs", "output_function"):
            yield from _output_names(getattr(spec, key, ()))


def _latest_turn(ctx: RunContext[Any], call_id: str) -> tuple[str, list[ToolCallPart]]:
    """The text beside a call, and the other calls of its turn that have no answer yet."""
    answered = {call_id}
    for message in reversed(ctx.messages):
        if not isinstance(message, ModelResponse):
            answered.update(getattr(part, "tool_call_id", "") for part in message.parts)
        elif any(call.tool_call_id == call_id for call in message.tool_calls):
            text = "\n\n".join(part.content for part in message.parts if isinstance(part, TextPart))
            return text, [call for call in message.tool_calls if call.tool_call_id not in answered]
    return "", []


def _pending(call: ToolCallPart, tool: str | None = None) -> Call:
    """With the arguments as the model sent them: the validated ones add defaults, which need no evidence."""
    return Call(id=call.tool_call_id, tool=tool or call.tool_name, args=decoded(call.args) or {})


class Grounded(AbstractCapability[Any]):
    """Checks an agent's output, and each tool call before it runs. Findings go back as a retry.

    The arguments are those of `GateOptions`.
    """

    def __init__(self, critic: Critic | None = None, **options: Unpack[GateOptions]) -> None:
        self._gate = Gate("pydantic-ai", critic, options)
        self._published: deque[Hashable] = deque(maxlen=256)
        """Turns already reported. The framework asks once for each call, and a turn is reported only once."""

    @classmethod
    def get_serialization_name(cls) -> None:
        """A critic holds code, so an agent spec cannot describe one."""

    async def validate_output(self, ctx: RunContext[Any], output: Output) -> Output:
        """The output check alone, to give to `agent.output_validator`."""
        try:
            return await self._checked_output(ctx, output)
        except _Stopped:
            return cast(Output, self._gate.door.fallback)

    async def _checked_output(self, ctx: RunContext[Any], output: Output) -> Output:
        if not ctx.partial_output and output is not None and not isinstance(output, DeferredToolRequests):
            await self._check(ctx, output)
        return output

    async def on_run_error(self, ctx: RunContext[Any], *, error: BaseException) -> AgentRunResult[Any]:
        """Ends the run with the fallback in place of the last turn, and keeps its history and usage."""
        fallback = self._gate.door.fallback
        if fallback is None or not isinstance(error, _Stopped):
            raise error
        last = max(n for n, message in enumerate(error.messages) if isinstance(message, ModelResponse))
        messages = [*error.messages[:last], ModelResponse([TextPart(fallback)], run_id=ctx.run_id)]
        first = next(n for n, message in enumerate(messages) if message.run_id == ctx.run_id)
        saved = {"output": fallback, "messages": messages, "new_message_index": first, "usage": ctx.usage}
        saved |= {"run_id": ctx.run_id, "conversation_id": ctx.conversation_id}
        return TypeAdapter(AgentRunResult[Any]).validate_python(saved)

    async def before_model_request(
        self, ctx: RunContext[Any], request_context: ModelRequestContext
    ) -> ModelRequestContext:
        offered = request_context.model_request_parameters
        names = {*ctx.tools, *(tool.name for tool in (*offered.function_tools, *offered.output_tools))}
        all_known = False
        if ctx.agent is not None:
            fixed = [toolset for toolset in ctx.agent.toolsets if isinstance(toolset, FunctionToolset)]
            names.update(name for toolset in fixed for name in toolset.tools)  # `prepare` may hide some.
            names.update(set(_output_names(ctx.agent.output_type)) - {"str"})
            own_output = ctx.agent.output_type is not str or offered.output_mode == "text"
            all_known = own_output and len(fixed) == len(ctx.agent.toolsets)
        self._gate.require_tools(names, all_known=all_known)
        return request_context

    async def before_output_process(
        self, ctx: RunContext[Any], *, output_context: OutputContext, output: Any
    ) -> Any:
        """Checks an output function before it runs: it may write, and the hooks for tools do not see it."""
        call, function = output_context.tool_call, output_context.function_name
        if not output_context.has_function:
            if call and not ctx.partial_output and (text := _latest_turn(ctx, call.tool_call_id)[0]).strip():
                await self._check(ctx, text, calling=True)
        elif call:
            # A limit may name the function, or the tool that the model knows it as.
            names = self._gate.limited_tools & {function, call.tool_name} or {function or call.tool_name}
            for name in sorted(names):
                await self._check_call(ctx, _pending(call, name))
        elif output_context.object_def is None:  # A function of the reply's text.
            await self._check(ctx, output)
        else:
            await self._check(ctx, "", self._output_calls(ctx, output_context, output))
        return output

    def _output_calls(self, ctx: RunContext[Any], context: OutputContext, output: Any) -> list[Call]:
        """The call that a native or prompted output stands for."""
        last = ctx.messages[-1]
        value = recover_json(last.text or "").value if isinstance(last, ModelResponse) else None
        if context.function_name is None:  # One of several, which the model names beside its arguments.
            chosen = get(value, "result")
            tools, value = [get(chosen, "kind")], get(chosen, "data")
        else:
            tools = [context.function_name]
        if value is None:  # A part of a stream is not in the messages yet.
            fields = context.object_def.json_schema.get("properties", {}) if context.object_def else {}
            is_bare = isinstance(output, str | int | float) and fields
            value = {next(iter(fields)): output} if is_bare else output
        names = [*filter(None, tools)] or sorted(self._gate.limited_tools) or ["output"]
        return [Call(id=f"output-{n}", tool=str(name), args=value) for n, name in enumerate(names, 1)]

    async def after_output_process(
        self, ctx: RunContext[Any], *, output_context: OutputContext, output: Any
    ) -> Any:
        # What a function returns is not the model's, and a retry would run the function again.
        return output if output_context.has_function else await self._checked_output(ctx, output)

    async def after_tool_validate(
        self, ctx: RunContext[Any], *, call: ToolCallPart, tool_def: ToolDefinition, args: dict[str, Any]
    ) -> dict[str, Any]:
        # This hook also comes before a call is deferred or sent for approval.
        if self._gate.covers(call.tool_name):
            await self._check_call(ctx, _pending(call))
        elif (text := _latest_turn(ctx, call.tool_call_id)[0]).strip():
            await self._check(ctx, text, calling=True)
        return args

    async def _check_call(self, ctx: RunContext[Any], call: Call) -> None:
        """With its turn's text and other calls, since calls that each meet a limit may add up past it."""
        text, others = _latest_turn(ctx, call.id)
        calls = [
            _pending(one) for one in others if one.tool_name in ctx.tools and self._gate.covers(one.tool_name)
        ]
        await self._check(ctx, text, [*calls, call], calling=True)

    async def _check(
        self, ctx: RunContext[Any], reply: Any, calls: Sequence[Call] = (), *, calling: bool = False
    ) -> None:
        key = (ctx.run_id, ctx.run_step, frozenset(call.id for call in calls))
        publish = not ctx.partial_output and not (calling and key in self._published)
        if publish and calling:
            self._published.append(key)
        turn = self._gate.turn(ctx, ctx.messages, reply, calls, calling)
        last = ctx.last_attempt and not ctx.partial_output
        try:
            findings = await asyncio.to_thread(self._gate.review, turn, last=last, publish=publish)
        except NotGroundedError as error:
            if self._gate.door.fallback is not None:
                stopped = _Stopped(str(error), error.report)
                stopped.messages = list(ctx.messages)
                raise stopped from None
            if error.report.verdict == "unchecked":
                raise
            raise RetriesExhaustedError(str(error), error.report) from None
        if findings:
            raise ModelRetry(findings)
