"""The second opinion at every door: one call for a doubtful draft, one budget, and no key left behind."""

import asyncio
import json
import os
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import httpx2
import pytest
from langchain.agents import create_agent
from langchain_core.language_models import GenericFakeChatModel
from mcp import Client, StdioServerParameters
from pydantic_ai import Agent, ModelResponse, TextPart
from pydantic_ai.models.function import FunctionModel

from groundcritic import Critic, guard
from groundcritic.integrations import langchain, pydantic_ai
from groundcritic.llm import Budget, OpenAIChat, Price
from groundcritic.server.review.desk import Desk
from groundcritic.settings import Settings, read_settings
from groundcritic.store import Store
from groundcritic.store.checks import save_check
from groundcritic.store.withheld import check_record
from groundcritic.types.case import Case
from tests.chat_server import ChatServer, completion
from tests.serving import serving

KEY = "judges-own-plain-value"
SOURCE = "The kiln is fired on Thursdays. Guests take home a cup that they glazed."
TRUE = "The kiln is fired on Thursdays."
DOUBTFUL = "Every visitor receives a porcelain souvenir and a leather satchel."
CASE = {"draft": DOUBTFUL, "evidence": [SOURCE]}
COMMAND = [sys.executable, "-m", "groundcritic"]
ENV = {**os.environ, "JUDGE_KEY": KEY}


def clearing(body):
    claims = json.loads(body["messages"][-1]["content"])["claims"]
    rulings = [{"id": one["id"], "quote": "Guests take home a cup", "supported": True} for one in claims]
    return json.dumps({"claims": rulings, "note": KEY})


def costly(body):
    """Uses so much of a budget of 5,000 tokens that no second call fits."""
    return completion(clearing(body), usage={"prompt_tokens": 4500, "completion_tokens": 10})


@pytest.fixture
def judge(tmp_path):
    with ChatServer(costly) as server:
        yield server
    assert {headers["Authorization"] for headers in server.headers} == {f"Bearer {KEY}"}
    assert not [file for file in tmp_path.rglob("*") if file.is_file() and KEY.encode() in file.read_bytes()]


def flags(judge):
    server = ["--base-url", judge.url, "--api-key-env", "JUDGE_KEY"]
    return ["--judge-model", "m", *server, "--budget-tokens", "5000"]


def critic_for(judge, **settings):
    return Critic(judge=OpenAIChat("m", judge.url, api_key=KEY, price=Price(0, 0)), **settings)


def doubtful(n):
    return DOUBTFUL.replace("souvenir", "souvenir" + ", a silk scarf" * n)


@contextmanager
def started(folder, *arguments):
    with subprocess.Popen(
        [*COMMAND, *arguments], cwd=folder, env=ENV, stderr=subprocess.PIPE, text=True
    ) as run:
        try:
            yield run.stderr.readline().removeprefix("serving:").strip()
        finally:
            run.terminate()
            (folder / "stderr.txt").write_text(run.stderr.read())


def test_the_service_asks_nothing_at_its_start_and_its_callers_share_the_budget(judge, tmp_path):
    with started(tmp_path, "serve", "--port", "0", *flags(judge)) as url, ThreadPoolExecutor(4) as pool:
        assert judge.requests == []
        cases = [{**CASE, "draft": doubtful(n)} for n in range(4)]
        reports = pool.map(lambda case: httpx2.post(f"{url}/v1/check", json=case, timeout=60).json(), cases)
        verdicts = [report["verdict"] for report in reports]
    assert verdicts.count("pass") == len(judge.requests) < 4 and set(verdicts) == {"pass", "unchecked"}


def test_a_slow_judge_does_not_hold_up_the_services_clean_drafts():
    asked, answer = threading.Semaphore(0), threading.Event()

    def slow(body):
        asked.release()
        answer.wait(60)
        return clearing(body)

    with ChatServer(slow) as judge, serving(critic_for(judge)) as url, ThreadPoolExecutor(8) as pool:

        def verdict(draft):
            return httpx2.post(f"{url}/v1/check", json={**CASE, "draft": draft}, timeout=30).json()["verdict"]

        try:
            waiting = pool.map(verdict, map(doubtful, range(8)))
            assert all(asked.acquire(timeout=20) for _ in range(8)) and verdict(TRUE) == "pass"
        finally:
            answer.set()
        assert set(waiting) == {"pass"}


def test_the_mcp_server(judge, tmp_path):
    server = StdioServerParameters(
        command=COMMAND[0], args=[*COMMAND[1:], "mcp", *flags(judge)], env=ENV, cwd=tmp_path
    )

    async def talk():
        async with Client(server) as client:
            return [await client.call_tool("check", {**CASE, "draft": doubtful(n)}) for n in range(2)]

    assert [one.structured_content["verdict"] for one in asyncio.run(talk())] == ["pass", "unchecked"]
    assert len(judge.requests) == 1


def test_the_proxy_keeps_the_judges_key_and_the_callers_apart(judge, tmp_path):
    messages = [{"role": "system", "content": SOURCE}, {"role": "user", "content": "What do I get?"}]
    with (
        ChatServer([doubtful(0), doubtful(1)]) as upstream,
        started(tmp_path, "proxy", "--port", "0", "--upstream", upstream.url, *flags(judge)) as url,
        httpx2.Client(headers={"Authorization": "Bearer caller"}, timeout=60) as client,
    ):
        answers = [client.post(f"{url}/chat/completions", json={"messages": messages}) for _ in range(2)]
    assert [one.headers["x-groundcritic-action"] for one in answers] == ["delivered", "replaced"]
    assert {headers["Authorization"] for headers in upstream.headers} == {"Bearer caller"}
    assert len(judge.requests) == 1


def test_the_hook(judge, tmp_path):
    lines = [("system", SOURCE), ("user", "What do I get?"), ("assistant", DOUBTFUL)]
    log = tmp_path / "log.jsonl"
    log.write_text("".join(f"{json.dumps({'role': role, 'content': text})}\n" for role, text in lines))
    event = json.dumps({"transcript_path": str(log), "stop_hook_active": False})
    # By default a doubt about wording only warns, so no answer of the judge's could matter.
    for selection, calls in (([], 0), (["--select", "unsupported-claim"], 1)):
        command = [*COMMAND, "hook", "--no-store", *selection, *flags(judge)]
        run = subprocess.run(command, input=event, cwd=tmp_path, env=ENV, capture_output=True, text=True)
        assert (run.returncode, run.stdout, run.stderr, len(judge.requests)) == (0, "", "", calls)
    assert list(tmp_path.iterdir()) == [log]


def test_a_guard_shares_its_budget_with_both_gates(judge, tmp_path):
    critic = critic_for(judge, budget=Budget(tokens=15_000), store=tmp_path / "replies.sqlite")
    options = {"evidence": [SOURCE], "store": tmp_path / "checks.sqlite", "fallback": "No."}

    model = FunctionModel(lambda messages, info: ModelResponse([TextPart(doubtful(0))]))
    agent = Agent(model, capabilities=[pydantic_ai.Grounded(critic, **options)])
    assert agent.run_sync("What do I get?").output == doubtful(0)

    model = GenericFakeChatModel(messages=iter([doubtful(1)]))
    agent = create_agent(model, middleware=[langchain.Grounded(critic, **options)])
    assert agent.invoke({"messages": [("user", "What do I get?")]})["messages"][-1].content == doubtful(1)

    @guard(lambda: [SOURCE], critic=critic, checklist={"ground": ["/text"]})
    def publish(text):
        return "published"

    assert publish(doubtful(2)) == "published"
    refused = publish(doubtful(3))
    assert not refused and "budget" in refused.report.not_checked[0].reason and "budget" not in refused
    assert len(judge.requests) == 3


def test_a_stream_holds_a_doubtful_sentence_and_asks_once(judge):
    chunks = [f"{TRUE} ", f"{DOUBTFUL} ", "Each guest is given a velvet apron. ", TRUE]
    stream = critic_for(judge).stream(chunks, [SOURCE])
    released = iter(stream)
    assert next(released) == chunks[0] and judge.requests == []
    assert list(released) == ["".join(chunks[1:])] and stream.report.ok and len(judge.requests) == 1


def test_the_review_page_keeps_one_budget_when_its_settings_change(judge, tmp_path, monkeypatch):
    monkeypatch.setenv("JUDGE_KEY", KEY)
    own = {"model": "m", "base_url": judge.url, "api_key_env": "JUDGE_KEY", "budget_tokens": 5000}
    settings, case = Settings.parse({"judge": {**own, "store": ""}}), Case.parse(CASE)
    with Store(tmp_path / "store.sqlite") as store:
        save_check(
            store, check_record(case, Critic().check(case), door="proxy", observed=True, stopped=False)
        )
        desk = Desk(store, settings, tmp_path / "groundcritic.toml")
        desk.changes(0)
        desk.set_threshold(0.4)
        assert desk.changes(0)["views"][0]["today"]["verdict"] == "unchecked"
    assert len(judge.requests) == 1


def test_a_judges_store_is_relative_to_the_settings_file(tmp_path):
    file = tmp_path / "groundcritic.toml"
    file.write_text('[judge]\nmodel = "m"\nbase-url = "http://127.0.0.1:8080/v1"\nstore = "replies.sqlite"\n')
    assert read_settings(file).judge.store == str(tmp_path / "replies.sqlite")
