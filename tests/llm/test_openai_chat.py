import asyncio

import pytest

from groundcritic import repair
from groundcritic.llm import Budget, ModelError, OpenAIChat, Price, Request, Usage
from groundcritic.llm.client import Client
from groundcritic.llm.sync import run_sync
from groundcritic.types.errors import InputError
from tests.chat_server import DROP, HANG, ChatServer, completion

REQUEST = Request("How many seats?", max_tokens=50)


def ask(server, request=REQUEST, budget=None, **options):
    client = Client(budget or Budget(), backoff=0)
    return run_sync(client.ask(OpenAIChat("small", server.url, **options), request))


def test_a_request_carries_its_messages_cap_schema_and_settings():
    request = Request("Hi", system="Be brief", schema={"type": "object"}, max_tokens=7, temperature=0, seed=3)
    with ChatServer(["Hello"]) as server:
        reply = ask(server, request, settings={"top_p": 0.5})
    assert (reply.text, reply.usage, reply.usd) == ("Hello", Usage(20, 10), None)
    body = server.requests[0]
    assert [message["role"] for message in body["messages"]] == ["system", "user"]
    assert (body["max_tokens"], body["temperature"], body["seed"], body["top_p"]) == (7, 0, 3, 0.5)
    assert body["response_format"]["json_schema"]["schema"] == {"type": "object"}


@pytest.mark.parametrize(
    "fault",
    [
        {"http_status": 429, "retry_after": 0},
        {"http_status": 503, "body": "<html>down</html>"},
        {"http_status": 200, "body": "<html>a proxy's page</html>"},
        {"error": {"code": 502, "message": "upstream died"}},
        {"choices": [{"error": {"message": "upstream died"}, "message": {"content": "half"}}]},
        completion("half", finish="error"),
        {"choices": []},
        DROP,
    ],
)
def test_transport_faults_are_retried(fault):
    with ChatServer([fault, "140"]) as server:
        assert ask(server).text == "140"


@pytest.mark.parametrize(
    "fault",
    [
        {"http_status": 429, "body": {"error": {"code": "insufficient_quota", "message": "no credit"}}},
        {"http_status": 500, "body": {"error": {"type": "exceed_context_size_error", "message": "long"}}},
        {"http_status": 429, "retry_after": 3600},
        {"http_status": 402},
        {"http_status": 400, "body": "max_tokens is too large"},
        {"error": {"code": 402, "message": "no credit"}},
    ],
)
def test_what_no_retry_can_cure_fails_at_once(fault):
    with ChatServer([fault, "140"]) as server, pytest.raises(ModelError, match=f"small at {server.url}"):
        ask(server)
    assert len(server.requests) == 1


def test_a_hanging_server_times_out_and_is_charged_the_worst_case():
    budget = Budget()
    with ChatServer(lambda body: HANG) as server, pytest.raises(ModelError, match=r"no answer in 0\.05 s"):
        ask(server, budget=budget, timeout=0.05)
    assert budget.spent_tokens == 4 * REQUEST.worst_case().tokens


def test_a_server_that_is_down_costs_nothing():
    budget, server = Budget(), ChatServer([])
    with server.socket:  # Our own port: bound, and no longer listening.
        server.socket.shutdown(2)
        with pytest.raises(ModelError, match="cannot connect"):
            ask(server, budget=budget)
    assert budget.spent_tokens == 0


def test_the_other_name_of_the_cap_is_used_when_the_server_asks_for_it():
    refusal = {
        "http_status": 400,
        "body": "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens'.",
    }
    with ChatServer(lambda body: refusal if "max_tokens" in body else "140") as server:
        model = OpenAIChat("small", server.url)
        for _ in range(2):
            assert run_sync(model.send(REQUEST)).text == "140"
    assert [body.get("max_completion_tokens") for body in server.requests] == [None, 50, 50]


def test_a_refused_schema_is_left_out():
    refusal = {"http_status": 400, "body": "response_format is not supported"}
    with ChatServer(lambda body: refusal if "response_format" in body else "{}") as server:
        assert ask(server, Request("Hi", schema={"type": "object"})).text == "{}"


@pytest.mark.parametrize(
    ("body", "text", "reasoning"),
    [
        (completion(None, refusal="No."), "", None),
        (completion("", finish="length", reasoning_content="Hm"), "", "Hm"),
        (completion("<think>Hm</think>\n140"), "140", "Hm"),
        (completion("Hm</think>140"), "140", "Hm"),
        (completion("Hm\n</think>\n\n140"), "140", "Hm"),
        (completion("Hm\n</think>\n140", reasoning="So"), "Hm\n</think>\n140", "So"),
        *(
            (completion(text), text, None)
            for text in ("End with </think> alone.", "Use `</think>`.", "So:\n```\n</think>\n```")
        ),
        (completion("<think>Hm", finish="length"), "", "Hm"),
        (completion([{"type": "text", "text": "140"}], reasoning="Hm"), "140", "Hm"),
    ],
)
def test_null_content_and_reasoning(body, text, reasoning):
    with ChatServer([body]) as server:
        reply = ask(server)
    assert (reply.text, reply.reasoning) == (text, reasoning)


@pytest.mark.parametrize(("completion_tokens", "total"), [(20, 1500), (1000, 1500), (20, None)])
def test_reasoning_is_billed_once_wherever_it_is_counted(completion_tokens, total):
    usage = {"prompt_tokens": 500, "completion_tokens": completion_tokens, "total_tokens": total}
    usage["completion_tokens_details"] = {"reasoning_tokens": 980}
    with ChatServer([completion("x", usage=usage)]) as server:
        reply = ask(server, price=Price(1, 10))
    assert (reply.usage.output_tokens, reply.usd) == (1000, 0.0105)


@pytest.mark.parametrize("usage", [None, {}, {"prompt_tokens": 0, "completion_tokens": 0}, "many"])
def test_missing_usage_is_not_free(usage):
    with ChatServer([completion("x", usage=usage)]) as server:
        assert ask(server).usage == REQUEST.worst_case()


def test_a_cost_that_the_server_reports_wins():
    with ChatServer(
        [completion("x", usage={"prompt_tokens": 1, "completion_tokens": 1, "cost": 0.25})]
    ) as server:
        assert ask(server, price=Price(1, 1)).usd == 0.25


def test_prices_are_looked_up_by_endpoint_and_never_by_name_alone():
    million = Usage(1_000_000, 0)
    assert OpenAIChat("gpt-4o-mini", "https://api.openai.com/v1").cost(million) == pytest.approx(0.15)
    assert OpenAIChat("gpt-4o-mini", "http://127.0.0.1:8080/v1").cost(million) is None


def test_keys_go_only_where_they_belong(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-for-another-host")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Gateway: token-for-another-host")
    monkeypatch.setenv("OPENAI_ORG_ID", "org-for-another-host")
    with ChatServer(["140", {"http_status": 401, "body": "bad key sk-given"}]) as server:
        ask(server)
        with pytest.raises(ModelError, match=r"bad key \[key\]"):
            ask(server, api_key="sk-given")
    assert "another-host" not in str(server.headers[0])
    assert server.headers[1]["Authorization"] == "Bearer sk-given"


@pytest.mark.parametrize(
    "url", ["", "localhost:8080", "http://user:secret@localhost/v1", "http://localhost:x"]
)
def test_a_bad_address_is_refused_without_repeating_it(url):
    with pytest.raises(InputError, match="base_url") as caught:
        OpenAIChat("small", url)
    assert "secret" not in str(caught.value)


def test_the_sync_wrapper_works_inside_a_running_loop():
    async def notebook_cell(server):
        return ask(server).text

    with ChatServer("140") as server:
        assert asyncio.run(notebook_cell(server)) == "140"


def test_a_key_is_masked_in_any_error_and_a_short_one_does_not_change_a_reply():
    with ChatServer([completion("The local hall") | {"error": None}]) as server:
        assert ask(server, api_key="local").text == "The local hall"
    page = {"detail": "sk-4471 is unknown"}
    with ChatServer(lambda body: page) as server, pytest.raises(ModelError, match=r"\[key\] is unknown"):
        ask(server, api_key="sk-4471")


def test_the_models_own_key_is_taken_out_of_its_reply():
    with ChatServer(["Your key is plum-orchard-lantern."]) as server:
        assert ask(server, api_key="plum-orchard-lantern").text == "Your key is [key]."


@pytest.mark.parametrize(
    ("finish", "ok"), [("abort", False), ("content_filter", False), ("eos", True), (None, True)]
)
def test_only_a_finished_reply_can_be_a_repair(finish, ok):
    with ChatServer(lambda body: completion("Dogs are not allowed.", finish=finish)) as server:
        model = OpenAIChat("small", server.url)
        assert repair("Dogs are allowed.", ["Dogs are not allowed."], model=model, patch=False).ok is ok


def test_cached_tokens_are_priced_at_their_own_rate():
    usage = {
        "prompt_tokens": 10**6,
        "completion_tokens": 0,
        "prompt_tokens_details": {"cached_tokens": 800_000},
    }
    with ChatServer([completion("x", usage=usage)]) as server:
        billed = ask(server).usage
    cost = OpenAIChat("gpt-4o-mini", "https://api.openai.com/v1").cost(billed)
    assert cost == pytest.approx(0.2 * 0.15 + 0.8 * 0.075)
