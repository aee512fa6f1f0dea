"""The gate inside real LangChain agents, whose model is the framework's own fake."""

import asyncio

import pytest
from langchain.agents import create_agent
from langchain.agents.middleware import SummarizationMiddleware
from langchain.agents.structured_output import ToolStrategy
from langchain_core.language_models import GenericFakeChatModel
from langchain_core.messages import AIMessage
from pydantic import BaseModel

from groundcritic import Critic, GroundcriticError
from groundcritic.integrations.langchain import Grounded
from groundcritic.types.errors import InputError

RIGHT, WRONG = "It is 12C with rain in Paris.", "It is 28C with rain in Paris."


class Model(GenericFakeChatModel):
    told: list = []  # noqa: RUF012 (pydantic copies it)

    def bind_tools(self, tools, **settings):
        return self

    def _generate(self, messages, *args, **settings):
        self.told.append(messages)
        return super()._generate(messages, *args, **settings)


def calling(*calls):
    return AIMessage(
        "", tool_calls=[{"id": str(id(args)), "name": name, "args": args} for name, args in calls]
    )


def look():
    return calling(("weather", {"city": "Paris"}))


def agent_for(*turns, gate, before=(), **settings):
    model, paid = Model(messages=iter(turns)), []

    def weather(city: str) -> dict:
        """The weather now."""
        return {"city": city, "temp_c": 12, "sky": "rain"}

    def refund(order: str, amount: float) -> str:
        """Pay money back."""
        paid.append((order, amount))
        return "refund sent"

    return create_agent(model, [weather, refund], middleware=[*before, gate], **settings), model.told, paid


@pytest.mark.parametrize("asynchronous", [False, True])
def test_findings_go_back_and_the_wrong_reply_stays_out_of_the_state(asynchronous):
    agent, told, _ = agent_for(look(), WRONG, RIGHT, gate=Grounded())
    request = {"messages": [("user", "Weather in Paris?")]}
    state = asyncio.run(agent.ainvoke(request)) if asynchronous else agent.invoke(request)
    assert state["messages"][-1].content == RIGHT
    assert "28C" not in "".join(message.content for message in state["messages"])
    assert "12C" in told[2][-1].content


def test_a_reply_that_stays_wrong_raises_with_its_report():
    agent, told, _ = agent_for(look(), WRONG, WRONG, RIGHT, gate=Grounded(max_attempts=2))
    with pytest.raises(GroundcriticError, match="28C") as raised:
        agent.invoke({"messages": [("user", "Weather in Paris?")]})
    assert (raised.value.report.verdict, len(told)) == ("fail", 3)


def test_no_call_of_a_turn_runs_if_one_fails():
    small, large = ("refund", {"order": "A-17", "amount": 40}), ("refund", {"order": "B-20", "amount": 80})
    critic = Critic({"limits": [{"tool": "refund", "field": "/amount", "max": 50}]})
    agent, told, paid = agent_for(
        calling(small, large), calling(small), "The refund was sent.", gate=Grounded(critic)
    )
    agent.invoke({"messages": [("user", "Refund orders A-17 and B-20.")]})
    assert paid == [("A-17", 40)]
    assert [(answer.status, "50" in answer.content) for answer in told[1][-2:]] == [("error", True)] * 2


def test_a_structured_response_is_not_its_own_evidence():
    class Forecast(BaseModel):
        city: str
        temp_c: int

    answers = [calling(("Forecast", {"city": "Paris", "temp_c": degrees})) for degrees in (28, 28, 12)]
    agent, _, _ = agent_for(look(), *answers, gate=Grounded(), response_format=ToolStrategy(Forecast))
    assert agent.invoke({"messages": [("user", "Weather in Paris?")]})["structured_response"].temp_c == 12


def test_the_system_prompt_is_evidence_unless_that_is_turned_off():
    fact, request = "Returns take 30 days.", {"messages": [("user", "Returns?")]}
    agent, _, _ = agent_for(fact, gate=Grounded(), system_prompt=fact)
    assert agent.invoke(request)["messages"][-1].content == fact
    agent, _, _ = agent_for(fact, gate=Grounded(max_attempts=1, system_as_evidence=False), system_prompt=fact)
    with pytest.raises(GroundcriticError, match="evidence"):
        agent.invoke(request)


@pytest.mark.parametrize("name", ["refunds", "pay_back"])
def test_a_name_that_is_no_tool_is_refused_before_the_model_is_called(name):
    critic = Critic({"limits": [{"tool": name, "field": "/amount", "max": 50}]})
    for gate in (Grounded(critic), Grounded(tools=[name])):
        agent, told, _ = agent_for("Hello!", gate=gate)
        with pytest.raises(InputError, match=f"no tool '{name}'.*refund"):
            agent.invoke({"messages": [("user", "Hi")]})
        assert told == []


@pytest.mark.parametrize("tools", [None, ["weather"]])
def test_text_beside_a_call_is_checked(tools):
    pay = calling(("refund", {"order": "A-17", "amount": 40})).tool_calls
    turns = [look(), AIMessage(WRONG, tool_calls=pay), AIMessage(RIGHT, tool_calls=pay), RIGHT]
    agent, told, paid = agent_for(*turns, gate=Grounded(tools=tools))
    state = agent.invoke({"messages": [("user", "Weather in Paris? And refund $40 on order A-17.")]})
    assert paid == [("A-17", 40)] and "28C" in told[2][-1].content
    assert "28C" not in "".join(message.content for message in state["messages"])


def test_a_call_with_broken_arguments_gets_an_answer():
    broken = {"id": "bad", "name": "weather", "args": '{"city": Par', "error": None}
    agent, told, _ = agent_for(AIMessage("", invalid_tool_calls=[broken]), look(), RIGHT, gate=Grounded())
    assert agent.invoke({"messages": [("user", "Weather in Paris?")]})["messages"][-1].content == RIGHT
    assert (told[1][-1].tool_call_id, told[1][-1].status) == ("bad", "error")


def test_a_summary_is_not_what_the_user_said():
    writer = Model(messages=iter(["The user wants $40 back on order Z-99."]))
    summarise = SummarizationMiddleware(writer, trigger=("messages", 3), keep=("messages", 1))
    call = calling(("refund", {"order": "Z-99", "amount": 40}))
    agent, _, paid = agent_for(call, gate=Grounded(max_attempts=1), before=[summarise])
    with pytest.raises(GroundcriticError, match="Z-99"):
        agent.invoke({"messages": [("user", "I want $40 back."), ("ai", "Shall I?"), ("user", "Yes, $40.")]})
    assert paid == []


def test_observing_lets_a_wrong_reply_through_and_still_stops_a_call_over_its_limit():
    critic, reports = Critic({"limits": [{"tool": "refund", "field": "/amount", "max": 50}]}), []
    pay = [calling(("refund", {"order": "Z-99", "amount": amount})) for amount in (80, 40)]
    agent, _, paid = agent_for(
        *pay, look(), WRONG, gate=Grounded(critic, observe=True, on_report=reports.append)
    )
    assert agent.invoke({"messages": [("user", "Weather in Paris?")]})["messages"][-1].content == WRONG
    assert (paid, [report.verdict for report in reports]) == (
        [("Z-99", 40)],
        ["fail", "fail", "pass", "fail"],
    )


def test_a_fallback_ends_the_run_in_place_of_the_exception():
    pay = calling(("refund", {"order": "Z-99", "amount": 40}))
    agent, _, paid = agent_for(pay, gate=Grounded(max_attempts=1, fallback="Ask a person."))
    state = agent.invoke({"messages": [("user", "Refund $40 on order A-17.")]})
    assert (paid, [message.content for message in state["messages"][1:]]) == ([], ["Ask a person."])


def test_evidence_that_cannot_be_had_breaks_no_observed_run():
    reports = []
    agent, _, _ = agent_for(
        WRONG, gate=Grounded(evidence=lambda _: 1 / 0, observe=True, on_report=reports.append)
    )
    assert agent.invoke({"messages": [("user", "Weather?")]})["messages"][-1].content == WRONG
    assert "ZeroDivisionError" in reports[0].not_checked[0].reason
