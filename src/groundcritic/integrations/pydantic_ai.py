"""The gate for Pydantic AI agents."""

from collections.abc import Collection
from typing import Any, TypeVar

from pydantic_ai import DeferredToolRequests, ModelRetry, RunContext, ToolCallPart, ToolDefinition
from pydantic_ai.capabilities import AbstractCapability

from groundcritic.api import Critic
from groundcritic.integrations.gate import Gate, retry_prompt
from groundcritic.types.case import Call, Case

__all__ = ["Grounded"]

Output = TypeVar("Output")


class Grounded(AbstractCapability[Any]):
    """Checks an agent's output, and each tool call before it runs. Findings go back as a retry.

    `evidence` adds to the run's tool results: items, or a function from the `RunContext` to items.
    `tools` names the tools whose calls are checked; by default all are.
    """

    def __init__(
        self,
        critic: Critic | None = None,
        *,
        evidence: Any = None,
        tools: Collection[str] | None = None,
        system_as_evidence: bool = True,
    ) -> None:
        self._gate = Gate(critic, evidence, tools, system_as_evidence)

    @classmethod
    def get_serialization_name(cls) -> None:
        """A critic holds code, so an agent spec cannot describe one."""

    async def validate_output(self, ctx: RunContext[Any], output: Output) -> Output:
        """The output check alone, to give to `agent.output_validator`."""
        if not ctx.partial_output and output is not None and not isinstance(output, DeferredToolRequests):
            await self._require(self._gate.case(ctx, ctx.messages, output))
        return output

    async def after_output_process(self, ctx: RunContext[Any], *, output_context: Any, output: Any) -> Any:
        return await self.validate_output(ctx, output)

    async def after_tool_validate(
        self, ctx: RunContext[Any], *, call: ToolCallPart, tool_def: ToolDefinition, args: dict[str, Any]
    ) -> dict[str, Any]:
        # This hook also comes before a call is deferred or sent for approval. The model's own arguments
        # are checked, and not `args`, in which the tool's defaults would need evidence too.
        if self._gate.covers(call.tool_name):
            pending = Call(id=call.tool_call_id, tool=call.tool_name, args=call.args_as_dict())
            await self._require(self._gate.case(ctx, ctx.messages, calls=[pending]))
        return args

    async def _require(self, case: Case) -> None:
        if findings := retry_prompt(await self._gate.critic.acheck(case)):
            raise ModelRetry(findings)
