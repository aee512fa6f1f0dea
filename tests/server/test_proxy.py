"""The real proxy between the real `openai` client and a scripted server."""

import json
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from types import SimpleNamespace

import httpx2
import openai
import pytest
from pydantic import BaseModel
from pydantic_ai import Agent
from pydantic_ai.models.openai import OpenAIChatModel
from pydantic_ai.providers.openai import OpenAIProvider

from groundcritic import Critic
from groundcritic.cli.doors import DoorFlags
from groundcritic.server.admission import PROXY_TOKEN_HEADER, Admission
from groundcritic.server.proxy import Proxy, make_proxy
from groundcritic.server.replies import FALLBACK, Checker
from groundcritic.server.upstream import Upstream
from groundcritic.store import Store
from groundcritic.store.checks import load_checks
from tests import llama_server
from tests.chat_server import DROP, HANG, ChatServer, chunk, completion
from tests.serving import running

KEY = "caller-key-0123456789"
CAP = {"limits": [{"tool": "refund", "field": "/amount", "max": 50}]}
RIGHT, WRONG = "It is 12C with rain in Paris.", "It is 28C with rain in Paris."
UNBACKED = 'The forecast says "bring your skis and a shovel" [7].'
SECRET = "The vault code is ZEBRA-7731."


def call(name, call_id="c1", **args):
    return {"id": call_id, "type": "function", "function": {"name": name, "arguments": json.dumps(args)}}


def refund(amount, order="A-17"):
    return completion(
        None, finish="tool_calls", tool_calls=[call("refund", "c2", order=order, amount=amount)]
    )


MESSAGES = [
    {"role": "user", "content": "Weather in Paris? And refund $40 on order A-17."},
    {"role": "assistant", "tool_calls": [call("weather", city="Paris")]},
    {"role": "tool", "tool_call_id": "c1", "content": '{"city": "Paris", "temp_c": 12, "sky": "rain"}'},
]
both_ways = pytest.mark.parametrize("stream", [False, True])


@contextmanager
def proxy_for(url, checklist=None, *, token=None, fallback=None, timeout=10, **flags):
    critic = Critic(checklist)
    checker = Checker(
        critic, DoorFlags(**{"no_store": "store" not in flags, **flags}).door("proxy", critic, fallback)
    )
    admission = Admission(token, token_header=PROXY_TOKEN_HEADER)
    with (
        running(make_proxy(Proxy(Upstream(url, timeout), checker, admission))) as address,
        openai.OpenAI(base_url=f"{address}/v1", api_key=KEY, max_retries=0) as client,
    ):
        yield client


@contextmanager
def proxied(script, *args, **settings):
    with ChatServer(script) as upstream, proxy_for(upstream.url, *args, **settings) as client:
        yield client, upstream


def ask(client, stream=False, messages=MESSAGES, **fields):
    raw = client.chat.completions.with_raw_response.create(
        model="m", messages=messages, stream=stream, **fields
    )
    reply = raw.parse()
    if stream:
        state = openai.lib.streaming.chat.ChatCompletionStreamState()
        for one in reply:
            state.handle_chunk(one)
        reply = state.current_completion_snapshot
    message = reply.choices[0].message
    return SimpleNamespace(
        text=message.content,
        calls=[json.loads(one.function.arguments) for one in message.tool_calls or ()],
        outcome=(raw.headers["x-groundcritic-verdict"], raw.headers.get("x-groundcritic-action")),
        headers=raw.headers,
        reply=reply,
    )


@both_ways
def test_a_true_reply_goes_through_with_the_callers_key(stream):
    text = RIGHT + "\u2028"
    with proxied([text]) as (client, upstream):
        got = ask(client, stream, temperature=0.3, extra_query={"api-version": "1"})
    assert (got.text, got.outcome) == (text, ("pass", "delivered"))
    assert upstream.requests == [{"model": "m", "messages": MESSAGES, "stream": stream, "temperature": 0.3}]
    assert upstream.headers[0]["authorization"] == f"Bearer {KEY}"
    assert upstream.paths == ["/v1/chat/completions?api-version=1"]


@both_ways
def test_one_wrong_value_is_patched_with_no_further_call(stream):
    with proxied([WRONG]) as (client, _):
        got = ask(client, stream)
    assert (got.text, got.outcome) == (RIGHT, ("pass", "repaired"))


@both_ways
def test_the_model_gets_the_findings_and_the_caller_the_whole_usage(stream):
    with proxied([UNBACKED, RIGHT]) as (client, upstream):
        got = ask(client, stream)
    assert (got.text, got.outcome, got.reply.usage.total_tokens) == (RIGHT, ("pass", "repaired"), 60)
    assert "[7]" in upstream.requests[1]["messages"][-1]["content"]


@both_ways
def test_after_the_last_attempt_comes_the_fallback(stream):
    with proxied(UNBACKED, fallback="Ask a person.") as (client, upstream):
        got = ask(client, stream)
    assert (got.text, got.outcome, len(upstream.requests)) == ("Ask a person.", ("fail", "replaced"), 3)
    assert "unknown-cite" in got.headers["x-groundcritic-rules"]


@both_ways
def test_a_failing_call_is_never_delivered_and_is_no_evidence_for_its_retry(stream):
    with proxied([refund(80), refund(40), *[refund(40, "Z-99")] * 3], CAP) as (client, _):
        assert ask(client, stream).calls == [{"order": "A-17", "amount": 40}]
        got = ask(client, stream)
    assert (got.calls, got.text, got.reply.choices[0].finish_reason) == ([], FALLBACK, "stop")


@pytest.mark.parametrize(
    "pieces",
    [
        [
            {"index": 0, "id": "a", "function": {"name": "ref"}},
            {"index": 0, "function": {"name": "und", "arguments": '{"amount": 80}'}},
        ],
        [call("weather", "a", city="Paris"), call("refund", "b", amount=80)],
        [{**call("weather", "a", city="Paris"), "index": 0}, {**call("refund", "b", amount=80), "index": 0}],
    ],
)
def test_a_limit_holds_however_a_server_cuts_its_calls(pieces):
    chunks = [*(chunk(tool_calls=[piece]) for piece in pieces), chunk("tool_calls")]
    with proxied(lambda _: chunks, CAP) as (client, _):
        got = ask(client, stream=True)
    assert not got.calls and "policy-limit" in got.headers["x-groundcritic-rules"]


def test_each_of_several_choices_is_checked():
    reply = completion(RIGHT)
    reply["choices"].append({**completion(UNBACKED)["choices"][0], "index": 1})
    with proxied([reply]) as (client, _):
        assert [one.message.content for one in ask(client, n=2).reply.choices] == [RIGHT, FALLBACK]


def test_json_is_checked_against_the_requests_schema_and_its_fallback_is_a_refusal():
    class Forecast(BaseModel):
        city: str
        temp_c: int

    with proxied(['{"city": "Paris", "temp_c": 12}', *['{"city": "Paris"}'] * 3]) as (client, _):
        first, second = (
            client.chat.completions.parse(model="m", messages=MESSAGES, response_format=Forecast)
            .choices[0]
            .message
            for _ in range(2)
        )
    assert (first.parsed.temp_c, second.parsed, second.refusal) == (12, None, FALLBACK)


def test_a_cut_off_reply_and_a_failed_retry_give_the_fallback():
    with proxied([completion("It is", finish="length"), UNBACKED, {"http_status": 400}]) as (client, _):
        cut = ask(client)
        assert (cut.text, cut.reply.choices[0].finish_reason, ask(client).text) == (
            FALLBACK,
            "length",
            FALLBACK,
        )


def test_what_cannot_be_read_is_replaced_unless_observing():
    odd = [{"role": "user", "content": [{"type": "hologram"}]}]
    for observe, text, calls in ((False, FALLBACK, []), (True, RIGHT, [])):
        with proxied([RIGHT, refund(80)], CAP, observe=observe) as (client, _):
            got = ask(client, messages=odd)
            assert (got.text, got.outcome[0], ask(client, messages=odd).calls) == (text, "unchecked", calls)


@both_ways
def test_observing_delivers_and_records_a_true_verdict_and_no_key(stream, tmp_path):
    with proxied([WRONG], observe=True, store=tmp_path / "s") as (client, _):
        got = ask(client, stream)
    assert (got.text, got.outcome) == (WRONG, ("pending", None) if stream else ("fail", "delivered"))
    with Store(tmp_path / "s") as store:
        (check,) = load_checks(store)
    assert (check.door, check.observed, check.stopped, check.report.verdict) == ("proxy", True, False, "fail")
    assert check.case.draft == WRONG and KEY not in repr(check)


@both_ways
def test_observing_still_holds_limits_and_private_evidence(stream, tmp_path):
    private = [{"role": "system", "content": SECRET, "private": True}, *MESSAGES]
    script = [refund(40, "Z-99"), SECRET, WRONG, *[refund(80)] * 3]
    with proxied(script, CAP, observe=True, store=tmp_path / "s") as (client, _):
        assert ask(client, stream).calls == [{"order": "Z-99", "amount": 40}]
        assert ask(client, stream, private).text == WRONG
        got = ask(client, stream)
    assert (got.calls, got.text) == ([], FALLBACK)
    with Store(tmp_path / "s") as store:
        assert "ZEBRA" not in repr(list(load_checks(store)))


def test_observing_does_not_wait_for_the_end_of_a_stream_and_a_caller_that_leaves_ends_the_call():
    with proxied([[chunk(content="It is"), HANG]], observe=True) as (client, upstream):
        with client.chat.completions.create(model="m", messages=MESSAGES, stream=True) as stream:
            assert next(stream).choices[0].delta.content == "It is"
        assert upstream.left.wait(10)


def test_a_caller_that_gives_up_ends_the_upstream_call():
    with proxied([HANG], timeout=60) as (client, upstream):
        with pytest.raises(openai.APITimeoutError):
            ask(client, timeout=0.5)
        assert upstream.left.wait(10)


@pytest.mark.parametrize(
    ("reply", "status", "words"),
    [
        (
            {"http_status": 429, "body": {"error": {"message": "slow down"}}, "retry_after": 7},
            429,
            "slow down",
        ),
        ({"error": {"message": "no credit"}}, 502, "no credit"),
        ({"http_status": 307, "headers": {"Location": "/elsewhere"}}, 502, "redirects"),
        ({"http_status": 200, "body": "<html>"}, 502, "not a chat completion"),
        (DROP, 502, "broke off"),
        ([chunk(content=RIGHT), DROP], 502, "broke off"),
        ([chunk(content=RIGHT), {"error": {"message": "overloaded"}}], 502, "overloaded"),
        (HANG, 504, "in time"),
    ],
)
def test_upstream_faults_are_passed_on(reply, status, words):
    with (
        proxied([reply], timeout=1) as (client, _),
        pytest.raises(openai.APIStatusError, match=words) as raised,
    ):
        ask(client, stream=True)
    assert raised.value.status_code == status
    assert raised.value.response.headers.get("retry-after") == ("7" if status == 429 else None)


def test_a_stream_that_breaks_while_observing_is_an_error_for_the_caller():
    with (
        proxied([[chunk(content=RIGHT), DROP]], observe=True) as (client, _),
        pytest.raises(openai.APIError, match="broke off"),
    ):
        ask(client, stream=True)


def test_only_routes_that_generate_nothing_are_passed_on_unchecked():
    with proxied([{"object": "list", "data": [{"id": "m"}]}]) as (client, upstream):
        assert [model.id for model in client.models.list()] == ["m"]
        for route in ("responses", "completions", "messages", "embeddings/%2e%2e/responses"):
            refused = httpx2.post(f"{client.base_url}{route}", json={})
            assert refused.status_code == 404 and "cannot be checked" in refused.json()["error"]["message"]
        assert httpx2.post(f"{client.base_url}chat/completions", content="{").status_code == 400
    assert upstream.paths == ["/v1/models"]


def test_web_pages_are_kept_out_and_a_token_stays_with_the_proxy():
    with proxied(RIGHT) as (client, _), pytest.raises(openai.PermissionDeniedError):
        ask(client, extra_headers={"Origin": "https://site.example"})
    with proxied(RIGHT, token="own") as (client, upstream):
        with pytest.raises(openai.AuthenticationError):
            ask(client)
        assert ask(client, extra_headers={PROXY_TOKEN_HEADER: "Bearer own"}).text == RIGHT
    assert PROXY_TOKEN_HEADER not in upstream.headers[0]


def test_callers_at_once_share_no_reply_key_or_cookie():
    def echo(body):
        return completion(body["messages"][0]["content"]) | {"headers": {"Set-Cookie": "who=other"}}

    def one(n):
        body = {"messages": [{"role": "system", "content": f"The gate is {n}."}]}
        answer = plain.post(
            f"{client.base_url}chat/completions",
            json=body,
            headers={"Authorization": str(n), "Cookie": f"who={n}"},
        )
        return answer.json()["choices"][0]["message"]["content"]

    with (
        proxied(echo) as (client, upstream),
        httpx2.Client(timeout=60) as plain,
        ThreadPoolExecutor(50) as pool,
    ):
        assert list(pool.map(one, range(50))) == [f"The gate is {n}." for n in range(50)]
    for body, headers in zip(upstream.requests, upstream.headers, strict=True):
        assert body["messages"][0]["content"] == f"The gate is {headers['authorization']}."
        assert headers["cookie"] == f"who={headers['authorization']}"


def test_an_agent_framework_needs_only_the_base_url():
    paid = []

    def pay(order: str, amount: float) -> str:
        paid.append(amount)
        return "refund sent"

    pay.__name__ = "refund"
    with proxied([refund(80), refund(40), "The refund was sent."], CAP) as (client, _):
        provider = OpenAIProvider(base_url=str(client.base_url), api_key=KEY)
        result = Agent(OpenAIChatModel("m", provider=provider), tools=[pay]).run_sync(
            "Refund $40 on order A-17."
        )
    assert (paid, result.output) == ([40], "The refund was sent.")


def test_the_command_records_up_to_the_signal_that_ends_it(tmp_path):
    (tmp_path / "mine.py").write_text("def note(report):\n    print(report.verdict, flush=True)\n")
    with ChatServer(WRONG) as upstream:
        command = [sys.executable, "-m", "groundcritic", "proxy", "--upstream", upstream.url, "--port", "0"]
        command += ["--observe", "--on-report", "mine:note"]
        with subprocess.Popen(
            command, cwd=tmp_path, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
        ) as process:
            try:
                address = process.stderr.readline().removeprefix("serving:").strip()
                assert ask(openai.OpenAI(base_url=address, api_key=KEY)).text == WRONG
            finally:
                process.send_signal(signal.SIGTERM)
            assert process.communicate() == ("fail\n", "")
    with Store(tmp_path / ".groundcritic" / "store.sqlite") as store:
        assert len(list(load_checks(store))) == 1


def test_a_real_model_is_checked_streamed_or_not():
    llama_server.require("smol-135m")
    messages = [
        {"role": "system", "content": "The ferry leaves at 9:00."},
        {"role": "user", "content": "When does the ferry leave?"},
    ]
    fields = {"messages": messages, "temperature": 0, "max_tokens": 24}
    impossible = {"must_mention": ["ZX-4471"]}
    with llama_server.llama_server("smol-135m") as url:
        direct = openai.OpenAI(base_url=url, api_key=KEY).chat.completions.create(model="m", **fields)
        with proxy_for(url, impossible, observe=True) as watching, proxy_for(url, impossible) as enforcing:
            for stream in (False, True):
                assert ask(watching, stream, **fields).text == direct.choices[0].message.content
                got = ask(enforcing, stream, **fields)
                assert (got.text, got.outcome) == (FALLBACK, ("fail", "replaced"))
            agent = Agent(
                OpenAIChatModel("m", provider=OpenAIProvider(base_url=str(enforcing.base_url), api_key=KEY))
            )
            assert agent.run_sync("Say hello.", model_settings={"max_tokens": 24}).output == FALLBACK
