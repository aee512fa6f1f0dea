"""The gate inside real Pydantic AI agents, whose model is the framework's own FunctionModel."""

import asyncio
import json

import pytest
from pydantic import BaseModel
from pydantic_ai import (
    Agent,
    DeferredToolRequests,
    ModelResponse,
    NativeOutput,
    PromptedOutput,
    TextOutput,
    TextPart,
    Tool,
    ToolCallPart,
    ToolOutput,
    ToolReturn,
    UnexpectedModelBehavior,
)
from pydantic_ai.models.function import DeltaToolCall, FunctionModel

from groundcritic import Critic, GroundcriticError, check
from groundcritic.integrations.pydantic_ai import Grounded
from groundcritic.readers.transcripts import case_from_messages
from groundcritic.types.errors import InputError

LOOK = ToolCallPart("weather", {"city": "Paris"})
RIGHT, WRONG = "It is 12C with rain in Paris.", "It is 28C with rain in Paris."
CAP = Critic({"limits": [{"tool": "refund", "field": "/amount", "max": "refunds#/cap"}]})
POLICY = [{"id": "refunds", "policy": {"cap": 50}}]


def agent_for(*turns, gate=None, **settings):
    """An agent, what its model was told before each turn, and the refunds that were paid."""
    script, told, paid = iter(turns), [], []

    def model(messages, info):
        told.append(str(messages[-1].parts[-1].content))
        turn = next(script)
        parts = turn if isinstance(turn, list) else [turn]
        return ModelResponse([TextPart(part) if isinstance(part, str) else part for part in parts])

    agent = Agent(FunctionModel(model), capabilities=[gate] if gate else [], **settings)

    @agent.tool_plain
    def weather(city: str) -> dict:
        return {"city": city, "temp_c": 12, "sky": "rain"}

    @agent.tool_plain
    def refund(order: str, amount: float, channel: str = "Norpay") -> dict:
        paid.append((order, amount))
        return {"order": order, "refunded": amount, "status": "refund sent"}

    return agent, told, paid


@pytest.mark.parametrize("as_validator", [False, True])
def test_findings_go_back_as_a_retry(as_validator):
    agent, told, _ = agent_for(LOOK, WRONG, RIGHT, gate=None if as_validator else Grounded())
    if as_validator:
        agent.output_validator(Grounded().validate_output)
    assert agent.run_sync("Weather in Paris?").output == RIGHT
    assert "12C" in told[2] and "28C" in told[2]


@pytest.mark.parametrize("retries", [0, 1, 3])
@pytest.mark.parametrize("wrong", [WRONG, ToolCallPart("refund", {"order": "A-17", "amount": 80})])
def test_after_the_last_retry_the_frameworks_error_has_the_report(wrong, retries):
    agent, told, paid = agent_for(LOOK, *[wrong] * 9, gate=Grounded(CAP, evidence=POLICY), retries=retries)
    with pytest.raises(UnexpectedModelBehavior) as raised:
        agent.run_sync("Weather in Paris? And refund order A-17.")
    assert isinstance(raised.value, GroundcriticError)
    assert (raised.value.report.verdict, len(told), paid) == ("fail", retries + 2, [])


def test_structured_output_is_checked_field_by_field():
    class Forecast(BaseModel):
        city: str
        temp_c: int

    answers = [ToolCallPart("final_result", {"city": "Paris", "temp_c": degrees}) for degrees in (28, 28, 12)]
    agent, told, _ = agent_for(LOOK, *answers, gate=Grounded(), output_type=Forecast, retries=2)
    assert agent.run_sync("Weather in Paris?").output.temp_c == 12
    assert "temp_c" in told[2]


def test_a_call_over_the_limit_does_not_run_and_one_under_it_does():
    calls = [ToolCallPart("refund", {"order": "A-17", "amount": amount}) for amount in (80, 40)]
    gate = Grounded(CAP, evidence=lambda ctx: POLICY)
    agent, told, paid = agent_for(*calls, "The refund for order A-17 was sent.", gate=gate)
    agent.run_sync("Refund order A-17.")
    assert paid == [("A-17", 40)]
    assert "50" in told[1]


def test_a_refused_value_is_no_evidence_for_the_next_attempt():
    calls = [ToolCallPart("refund", {"order": "Z-99", "amount": 5}) for _ in range(2)]
    turns = ["I have refunded your order.", "I could not send the refund."]
    agent, _, paid = agent_for(*calls, *turns, gate=Grounded(CAP, evidence=POLICY), retries=3)
    assert agent.run_sync("Refund order A-17.").output == turns[1]
    assert paid == []


def test_only_the_named_tools_are_gated():
    elsewhere = ToolCallPart("weather", {"city": "Lyon"})
    agent, told, _ = agent_for(elsewhere, "It is 12C in Lyon.", gate=Grounded(tools=["refund"]))
    agent.run_sync("Weather?")
    assert "temp_c" in told[1]


def test_what_cannot_be_checked_stops_the_run():
    agent, _, paid = agent_for(
        ToolCallPart("refund", {"order": "A-17", "amount": 5}),
        gate=Grounded(Critic(rules=[lambda case: 1 / 0])),
    )
    with pytest.raises(GroundcriticError, match="ZeroDivisionError") as raised:
        agent.run_sync("Refund $5 on order A-17.")
    assert (raised.value.report.verdict, paid) == ("unchecked", [])


def limit_on(tool):
    return Critic({"limits": [{"tool": tool, "field": "/amount", "max": 50}]})


@pytest.mark.parametrize("name", ["refunds", "Refund", "pay_back"])
def test_a_name_that_is_no_tool_is_refused_before_the_model_is_called(name):
    for gate in (Grounded(limit_on(name)), Grounded(tools=[name])):
        agent, told, _ = agent_for("Hello!", gate=gate)
        with pytest.raises(InputError, match=f"no tool '{name}'.*refund"):
            agent.run_sync("Hi")
        assert told == []


def test_a_tool_that_is_hidden_for_now_may_be_named():
    async def hide(ctx, definition):
        return None

    def wire(amount: float) -> str:
        return "sent"

    agent, _, _ = agent_for("Hello!", gate=Grounded(limit_on("wire")), tools=[Tool(wire, prepare=hide)])
    assert agent.run_sync("Hi").output == "Hello!"


def test_a_limit_holds_for_a_tool_that_the_gate_does_not_list():
    large = ToolCallPart("refund", {"order": "A-17", "amount": 80})
    gate = Grounded(limit_on("refund"), tools=["weather"])
    agent, _, paid = agent_for(large, "I could not send the refund.", gate=gate)
    agent.run_sync("Refund $80 on order A-17.")
    assert paid == []


def settling():
    settled = []

    def settle(order: str, amount: float) -> str:
        settled.append(amount)
        return "Receipt R-5521 from Norpay"

    return settle, settled


def as_tool(name):
    return lambda args: ToolCallPart(name, args)


@pytest.mark.parametrize(
    ("output", "turn", "limited"),
    [
        (lambda settle: settle, as_tool("final_result"), "settle"),
        (lambda settle: settle, as_tool("final_result"), "final_result"),
        (lambda settle: [settle, int], as_tool("final_result_settle"), "settle"),
        (lambda settle: ToolOutput(settle, name="close"), as_tool("close"), "close"),
        (NativeOutput, json.dumps, "settle"),
        (PromptedOutput, json.dumps, None),
        (
            lambda settle: PromptedOutput([settle, int]),
            lambda args: json.dumps({"result": {"kind": "settle", "data": args}}),
            "settle",
        ),
    ],
)
def test_an_output_function_runs_once_and_only_within_the_limit(output, turn, limited):
    settle, settled = settling()
    turns = [turn({"order": "A-17", "amount": amount}) for amount in (9000, 40)]
    agent, told, _ = agent_for(*turns, gate=Grounded(limit_on(limited)), output_type=output(settle))
    assert agent.run_sync("Refund $9000 on order A-17, or else $40.").output.startswith("Receipt")
    assert settled == [40] and "50" in told[1]


def test_a_streamed_output_function_does_not_run_on_a_part_that_fails():
    settle, settled = settling()

    async def stream(messages, info):
        yield {0: DeltaToolCall("final_result", '{"order": "A-17", "amount": 9000')}
        yield {0: DeltaToolCall(None, "}")}

    async def run():
        async with agent.run_stream("Refund $9000 on order A-17.") as result:
            return [part async for part in result.stream_output(debounce_by=None)]

    gate = Grounded(limit_on("settle"))
    agent = Agent(FunctionModel(stream_function=stream), capabilities=[gate], output_type=settle)
    with pytest.raises(UnexpectedModelBehavior):
        asyncio.run(run())
    assert settled == []


def test_a_streamed_reply_that_is_right_comes_out():
    async def stream(messages, info):
        yield "Returns take "
        yield "30 days."

    async def run():
        async with agent.run_stream("Returns?") as result:
            return await result.get_output()

    gate = Grounded(evidence=["Returns take 30 days."])
    agent = Agent(FunctionModel(stream_function=stream), capabilities=[gate])
    assert asyncio.run(run()) == "Returns take 30 days."


def test_a_function_of_the_text_gets_only_text_that_passed():
    posted = []

    def post(text: str) -> int:
        posted.append(text)
        return 731

    agent, _, _ = agent_for(LOOK, WRONG, RIGHT, gate=Grounded(), output_type=TextOutput(post))
    assert (agent.run_sync("Weather in Paris?").output, posted) == (731, [RIGHT])


@pytest.mark.parametrize("tools", [None, ["weather"]])
def test_text_beside_a_call_is_checked(tools):
    pay = ToolCallPart("refund", {"order": "A-17", "amount": 40})
    turns = [LOOK, [WRONG, pay], [RIGHT, pay], RIGHT]
    agent, told, paid = agent_for(*turns, gate=Grounded(tools=tools))
    agent.run_sync("Weather in Paris? And refund $40 on order A-17.")
    assert paid == [("A-17", 40)] and "28C" in told[2]


def test_the_calls_of_one_turn_are_checked_together():
    seen = []
    calls = [ToolCallPart("weather", {"city": city}) for city in ("Paris", "Lyon")]
    critic = Critic(rules=[lambda case: seen.append(len(case.pending_calls))])
    agent, _, _ = agent_for(calls, RIGHT, gate=Grounded(critic))
    agent.run_sync("Weather in Paris and Lyon?")
    assert seen == [2, 2, 0]


def test_what_a_tool_returns_beside_its_value_is_evidence_and_not_the_users_words():
    def terms() -> ToolReturn:
        return ToolReturn("found", content="Returns take 30 days.")

    turns = [ToolCallPart("terms", {}), "Returns take 60 days.", "Returns take 30 days.", "Goodbye!"]
    agent, _, _ = agent_for(*turns, gate=Grounded(), tools=[terms])
    first = agent.run_sync("Returns?")
    assert first.output == turns[2] and check(messages=first.all_messages()).ok
    history = agent.run_sync("Thanks.", message_history=first.all_messages()).all_messages()
    assert case_from_messages(history).question == "Returns?\n\nThanks."


def test_a_prompt_that_comes_with_an_approval_is_the_users():
    def ping() -> str:
        return "pong"

    settings = {"tools": [Tool(ping, requires_approval=True)], "output_type": [str, DeferredToolRequests]}
    agent, _, _ = agent_for(ToolCallPart("ping", {}), "Hello!", **settings)
    first = agent.run_sync("Ping.")
    approved = first.output.build_results(approve_all=True)
    second = agent.run_sync(
        "I paid $900.", message_history=first.all_messages(), deferred_tool_results=approved
    )
    case = case_from_messages(second.all_messages())
    assert (case.question, len(case.evidence)) == ("Ping.\n\nI paid $900.", 1)


def test_observing_reports_each_turn_once_and_still_stops_a_call_over_its_limit():
    reports = []
    gate = Grounded(CAP, evidence=POLICY, observe=True, on_report=reports.append)
    large, small = (ToolCallPart("refund", {"order": "Z-99", "amount": amount}) for amount in (80, 40))
    agent, _, paid = agent_for(large, [small, LOOK], WRONG, gate=gate)
    assert (agent.run_sync("Weather in Paris?").output, paid) == (WRONG, [("Z-99", 40)])
    assert [report.verdict for report in reports] == ["fail"] * 3


@pytest.mark.parametrize("wrong", [WRONG, ToolCallPart("refund", {"order": "Z-99", "amount": 40})])
def test_a_fallback_ends_the_run_and_keeps_its_history(wrong):
    agent, _, paid = agent_for("Hello!", LOOK, wrong, wrong, gate=Grounded(fallback="Ask a person."))
    earlier = agent.run_sync("Hi").all_messages()
    result = agent.run_sync("Weather in Paris?", message_history=earlier)
    assert (result.output, paid, result.usage.requests) == ("Ask a person.", [], 3)
    assert result.all_messages() == [*earlier, *result.new_messages()]
    assert result.new_messages()[-1].parts == [TextPart("Ask a person.")]


def test_the_output_validator_alone_gives_the_fallback():
    agent, _, _ = agent_for(LOOK, WRONG, WRONG)
    agent.output_validator(Grounded(fallback="Ask a person.").validate_output)
    assert agent.run_sync("Weather in Paris?").output == "Ask a person."
