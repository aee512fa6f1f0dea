"""Transcripts made of the SDKs' own types. Each is also read as its JSON, and must give the same case."""

import json

import pytest
from anthropic import types as anthropic
from hypothesis import given, settings
from hypothesis import strategies as st
from langchain_core import messages as lc
from langchain_core.documents import Document
from langchain_core.load import dumpd
from openai.types import chat, responses
from pydantic_ai import messages as pai

from groundcritic import check, guard
from groundcritic.readers.rows import Row
from groundcritic.readers.transcripts import FEEDBACK_MARK, UNREAD, case_from_messages, read_case
from groundcritic.types.errors import InputError

ASK = {"role": "user", "content": "Weather in Paris?"}


def read(*messages, **fields):
    case = case_from_messages(list(messages), **fields)
    as_json = json.loads(json.dumps(messages, default=lambda model: model.model_dump(mode="json")))
    assert read_case({"messages": as_json, **fields}) == case
    return case


def call(call_id, name, arguments):
    return {"id": call_id, "type": "function", "function": {"name": name, "arguments": arguments}}


def reply(content=None, **fields):
    return chat.ChatCompletionMessage.model_validate({"role": "assistant", "content": content, **fields})


def claude(*content, stop_reason="end_turn"):
    usage = {"input_tokens": 1, "output_tokens": 1}
    fields = {"id": "m", "model": "m", "role": "assistant", "type": "message", "usage": usage}
    return anthropic.Message.model_validate({**fields, "content": content, "stop_reason": stop_reason})


def response(*output, status="completed"):
    fields = {"id": "r", "created_at": 0, "model": "m", "object": "response", "tool_choice": "auto"}
    return responses.Response.model_validate(
        {**fields, "parallel_tool_calls": True, "tools": [], "output": output, "status": status}
    )


def said(text, *annotations):
    content = [{"type": "output_text", "text": text, "annotations": annotations}]
    return {"id": "m", "type": "message", "role": "assistant", "status": "completed", "content": content}


def test_openai_chat_results_are_evidence_and_the_models_own_words_are_not():
    case = read(
        ASK,
        reply("I guess it is 28C.", tool_calls=[call("c1", "weather", '{"city": "Paris"}')]),
        {"role": "tool", "tool_call_id": "c1", "content": [{"type": "text", "text": '{"temp_c": 12}'}]},
        reply("<think>Maybe 30.</think>\nIt is 12C."),
    )
    (item,) = case.evidence
    assert (item.id, item.tool, item.args, item.data) == (
        "weather",
        "weather",
        {"city": "Paris"},
        '{"temp_c": 12}',
    )
    assert (case.question, case.draft, case.pending_calls) == ("Weather in Paris?", "It is 12C.", [])
    assert "allow_chat" not in case.checklist.model_fields_set


def test_every_pending_call_is_kept_with_broken_arguments_as_they_came():
    custom = {"id": "c4", "type": "custom", "custom": {"name": "sql", "input": "select 1"}}
    calls = [
        call("c1", "refund", '{"amount": 5}'),
        call("c1", "refund", '{"amount": '),
        call("c3", "ping", ""),
    ]
    case = read(ASK, reply("One moment.", tool_calls=[*calls, custom]))
    assert [one.args for one in case.pending_calls] == [
        {"amount": 5},
        '{"amount": ',
        {},
        {"input": "select 1"},
    ]
    assert len({one.id for one in case.pending_calls}) == 4


def test_a_call_is_pending_only_while_it_is_unanswered_and_of_the_last_turn():
    first = reply(tool_calls=[call("a", "one", "{}"), call("b", "two", "{}")])
    answer = {"role": "tool", "tool_call_id": "a", "content": "done"}
    assert [one.id for one in read(ASK, first, answer).pending_calls] == ["b"]
    assert read(ASK, first, answer, reply("Done.")).pending_calls == []


def test_a_tools_name_is_the_id_of_its_latest_result_unless_the_call_id_is_asked_for():
    messages = [ASK]
    for call_id in ("c1", "c2"):
        messages += [reply(tool_calls=[call(call_id, "order", "{}")])]
        messages += [{"role": "tool", "tool_call_id": call_id, "content": call_id}]
    assert [item.id for item in read(*messages, reply("Hi")).evidence] == ["order-1", "order"]
    case = read(*messages, reply("Hi"), checklist={"must_mention": ["c1#/total"]})
    assert [item.id for item in case.evidence] == ["c1", "order"]


def test_a_draft_may_cite_a_call_id_without_changing_the_results_id():
    messages = [
        ASK,
        reply(tool_calls=[call("c1", "order", "{}")]),
        {"role": "tool", "tool_call_id": "c1", "content": "x"},
    ]
    for case in (read(*messages, reply("Done [c1].")), read(*messages, reply("Done."), cited=["c1"])):
        assert (case.evidence[0].id, case.evidence[0].title) == ("order", "c1")


@pytest.mark.parametrize(
    "record",
    [
        {"type": "file", "uri": "a.txt", "size_kb": 12},
        {"type": "document", "source": "wiki", "text": "It is 12C."},
        {"type": "text", "text": "Hello", "temp_c": 12},
    ],
)
def test_a_tools_own_records_are_not_taken_for_content_blocks(record):
    assert read({"role": "tool", "content": [record]}, reply("Hi")).evidence[0].data == [record]


def test_what_a_guard_says_in_place_of_a_result_is_a_failure_and_no_evidence():
    @guard(lambda: ["The fee is $5."], checklist={"limits": [{"field": "/amount", "max": 50}]})
    def pay(amount):
        return "paid"

    answer = {"role": "tool", "tool_call_id": "c", "content": pay(80)}
    (item,) = read(
        ASK, reply(tool_calls=[call("c", "pay", '{"amount": 80}')]), answer, reply("Paid.")
    ).evidence
    assert item.error and "80" not in repr(item)


@pytest.mark.parametrize(
    "content",
    ["It is 99C.\n</think>\nAnything else?", "It is 99C. Type </think>", "It is 99C.\n```\n</think>\n```"],
)
def test_a_closing_tag_alone_hides_nothing(content):
    assert read(ASK, reply(content)).draft == content


def test_azures_sources_are_documents():
    last = {
        "role": "assistant",
        "content": "12C [doc1].",
        "context": {"citations": [{"content": "It is 12C."}]},
    }
    assert [(item.id, item.text) for item in read(ASK, last).evidence] == [("1", "It is 12C.")]


def test_results_with_no_call_ids_answer_the_calls_in_order():
    calls = [{"name": "weather", "args": {"city": city}} for city in ("Oslo", "Rome")]
    turns = [("human", "Hi"), {"type": "ai", "content": "", "tool_calls": calls}]
    case = read(
        *turns, {"type": "tool", "content": "3C"}, {"type": "tool", "content": "19C"}, ("ai", "Cold.")
    )
    assert [(item.args["city"], item.data) for item in case.evidence] == [("Oslo", "3C"), ("Rome", "19C")]


@pytest.mark.parametrize(("reason", "cut"), [("length", True), ("stop", False)])
def test_a_completions_finish_reason_sets_truncated(reason, cut):
    choices = [{"index": 0, "finish_reason": reason, "message": reply("It is")}]
    fields = {"id": "c", "created": 0, "model": "m", "object": "chat.completion"}
    completion = chat.ChatCompletion.model_validate({**fields, "choices": choices})
    assert read(ASK, completion).truncated is cut
    assert read(ASK, reply("It is"), finish_reason=reason).truncated is cut
    assert not read(ASK, completion, ASK, reply("Whole.")).truncated


def test_other_formats_say_that_they_were_cut_off():
    assert read(ASK, claude({"type": "text", "text": "It"}, stop_reason="max_tokens")).truncated
    assert read(ASK, response(said("It"), status="incomplete")).truncated
    assert read(ASK, lc.AIMessage("It", response_metadata={"finish_reason": "length"})).truncated


def test_a_system_prompt_gives_names_and_is_evidence_by_default():
    messages = [
        {"role": "system", "content": "You work for Acme Support. Refunds take 5 days."},
        ASK,
        reply("Hi"),
    ]
    assert "5 days" in read(*messages).evidence[0].text
    case = case_from_messages(messages, system_as_evidence=False)
    assert case.evidence == [] and "Acme Support" in case.checklist.known_names
    assert (
        "Acme" in read(ASK, reply("Hi"), system=[{"type": "text", "text": "You are Acme."}]).evidence[0].text
    )


def test_findings_that_were_fed_back_are_not_what_the_user_said():
    feedback = {"role": "user", "content": f"{FEEDBACK_MARK} The draft says 28C."}
    assert read(ASK, reply("28C"), feedback, reply("28C")).question == ASK["content"]


def test_responses_items_join_on_call_id_and_file_citations_become_cites():
    first = response(
        {"type": "reasoning", "id": "r", "summary": [{"type": "summary_text", "text": "Say 99."}]},
        {"type": "function_call", "id": "fc", "call_id": "c1", "name": "weather", "arguments": "{}"},
    )
    found = [{"file_id": "f1", "filename": "faq.md", "text": "Returns take 30 days."}]
    last = response(
        {"type": "file_search_call", "id": "s", "queries": ["q"], "status": "completed", "results": found},
        {
            "type": "mcp_call",
            "id": "x",
            "name": "stock",
            "server_label": "s",
            "arguments": "{}",
            "status": "failed",
        },
        said(
            "30 days.",
            {"type": "file_citation", "file_id": "f1", "filename": "faq.md", "index": 8},
            {"type": "file_citation", "file_id": "f9", "filename": "gone.md", "index": 8},
        ),
        {
            "type": "mcp_approval_request",
            "id": "p",
            "name": "buy",
            "server_label": "s",
            "arguments": '{"n": 2}',
        },
    )
    case = read(ASK, *first.output, {"type": "function_call_output", "call_id": "c1", "output": "12C"}, last)
    weather, faq, stock = case.evidence
    assert (weather.tool, weather.data, faq.title, stock.error) == ("weather", "12C", "faq.md", "failed")
    assert (case.draft, case.cited) == ("30 days.", [faq.id, "f9"])
    assert [(one.tool, one.args) for one in case.pending_calls] == [("buy", {"n": 2})]


def test_a_cited_web_page_with_no_text_is_marked_unread():
    url = "https://example.org/a"
    cite = {"url": url + "?utm_source=openai", "title": "A", "start_index": 0, "end_index": 3}
    action = {"type": "search", "sources": [{"type": "url", "url": url}]}
    search = {"type": "web_search_call", "id": "w", "status": "completed", "action": action}
    for last in (
        response(search, said("Yes.", {"type": "url_citation", **cite})),
        reply("Yes.", annotations=[{"type": "url_citation", "url_citation": cite}]),
    ):
        case = read(ASK, last)
        (page,) = case.evidence
        assert check(messages=[ASK, last], checklist={"allow_chat": False}).verdict == "unchecked"
        assert UNREAD in page.metadata


def test_anthropic_documents_errors_and_citations():
    document = {
        "type": "document",
        "source": {"type": "text", "media_type": "text/plain", "data": "Sky: rain."},
    }
    hit = {
        "type": "search_result",
        "source": "kb/7",
        "title": "KB",
        "content": [{"type": "text", "text": "12C"}],
    }
    uses = [{"type": "tool_use", "id": name, "name": name, "input": {}} for name in ("price", "search")]
    results = [
        {"type": "tool_result", "tool_use_id": "price", "content": "timeout", "is_error": True},
        {"type": "tool_result", "tool_use_id": "search", "content": [hit]},
    ]
    in_document = {"type": "char_location", "cited_text": "rain", "start_char_index": 5, "end_char_index": 9}
    in_hit = {
        "type": "search_result_location",
        "cited_text": "12C",
        "source": "kb/7",
        "search_result_index": 0,
    }
    case = read(
        {"role": "user", "content": [document, {"type": "text", "text": "Weather?"}]},
        claude({"type": "thinking", "thinking": "It is 99C.", "signature": "s"}, *uses),
        {"role": "user", "content": results},
        claude(
            {"type": "text", "text": "There is "},
            {
                "type": "text",
                "text": "rain",
                "citations": [{**in_document, "document_index": n} for n in (0, 4)],
            },
            {
                "type": "text",
                "text": " at 12C.",
                "citations": [{**in_hit, "start_block_index": 0, "end_block_index": 1}],
            },
        ),
    )
    sky, price, found = case.evidence
    assert (sky.text, price.error, found.text, found.url) == ("Sky: rain.", "timeout", "12C", "kb/7")
    assert (case.question, case.draft) == ("Weather?", "There is rain at 12C.")
    assert case.cited == [sky.id, "document_index 4", found.id]


def test_anthropic_web_search_gives_the_cited_text_or_its_failure():
    use = {"type": "server_tool_use", "id": "s", "name": "web_search", "input": {"query": "q"}}
    page = {"url": "https://example.org", "title": "T"}
    result = {"type": "web_search_tool_result", "tool_use_id": "s"}
    cite = {"type": "web_search_result_location", "cited_text": "It is 12C.", "encrypted_index": "x", **page}
    hits = [{"type": "web_search_result", "encrypted_content": "x", **page}]
    case = read(
        ASK, claude(use, {**result, "content": hits}, {"type": "text", "text": "12C.", "citations": [cite]})
    )
    assert ([item.text for item in case.evidence], case.pending_calls) == (["It is 12C."], [])
    error = {"type": "web_search_tool_result_error", "error_code": "unavailable"}
    assert read(ASK, claude(use, {**result, "content": error})).evidence[0].error == "unavailable"


def test_langchain_messages_and_both_of_their_saved_forms():
    calls = [{"id": name, "name": name, "args": {"q": 1}} for name in ("find", "pay")]
    messages = [
        lc.HumanMessage("Pay it."),
        lc.AIMessage([{"type": "reasoning", "reasoning": "Hm."}], tool_calls=calls),
        lc.ToolMessage(
            "1 hit", tool_call_id="find", artifact=[Document("Due: $5.", metadata={"source": "a"})]
        ),
        lc.ToolMessage("declined", tool_call_id="pay", status="error"),
        lc.AIMessage(
            [
                {"type": "text", "text": "Again."},
                {"type": "tool_use", "id": "p2", "name": "pay", "input": {"q": 2}},
            ],
            tool_calls=[{"id": "p2", "name": "pay", "args": {"q": 2}}],
        ),
    ]
    case = read(*messages)
    find, document, pay = case.evidence
    assert (find.data, document.text, pay.error, case.draft) == ("1 hit", "Due: $5.", "declined", "Again.")
    assert [one.args for one in case.pending_calls] == [{"q": 2}]
    assert case_from_messages(lc.messages_to_dict(messages)) == case_from_messages(dumpd(messages)) == case


def test_pydantic_ai_messages_and_their_json():
    messages = [
        pai.ModelRequest([pai.UserPromptPart("Weather?")], instructions="You are Nimbus."),
        pai.ModelResponse(
            [pai.ThinkingPart("99"), pai.ToolCallPart("a", {}, "a"), pai.ToolCallPart("b", {}, "b")]
        ),
        pai.ModelRequest(
            [
                pai.ToolReturnPart("a", {"temp_c": 12}, "a"),
                pai.ToolReturnPart("b", "down", "b", outcome="failed"),
            ]
        ),
        pai.ModelResponse([pai.TextPart("It is")], finish_reason="length"),
    ]
    case = case_from_messages(messages)
    assert [(item.data, item.error) for item in case.evidence if item.id != "system"] == [
        ({"temp_c": 12}, None),
        (None, "down"),
    ]
    assert (case.draft, case.truncated) == ("It is", True)
    assert [item.text for item in case.evidence if item.id == "system"] == ["You are Nimbus."]
    assert case_from_messages(json.loads(pai.ModelMessagesTypeAdapter.dump_json(messages))) == case


def test_given_evidence_is_added_and_keeps_its_ids():
    document = {"type": "document", "source": {"type": "text", "data": "Two."}}
    case = read(
        {"role": "user", "content": [document]}, reply("Hi"), evidence=["One."], id="c7", label="supported"
    )
    assert [(item.id, item.text) for item in case.evidence] == [("1", "One."), ("2", "Two.")]
    assert (case.id, case.model_extra) == ("c7", {"label": "supported"})


@pytest.mark.parametrize(
    ("messages", "message"),
    [
        ([], "no draft"),
        ([reply("Hi"), ASK], "no draft"),
        ("Hello", "not text"),
        ([ASK, {"role": "asistant", "content": "Hi"}], r"messages\[1\]: unknown role 'asistant'"),
        ([{"content": "Hi"}], r"messages\[0\]: expected a message"),
        ([{"role": "model", "parts": [{"text": "Hi", "ledger": {}}]}], "content blocks"),
        ([{"type": "user", "sessionId": "s", "content": "Hi"}], "has no message inside"),
        ([{"type": "ledger", "sessionId": "s", "message": {"content": "Hi"}}], "unknown role 'ledger'"),
        ([{"gen_ai.input.messages": '[{"role": "us', "gen_ai.output.messages": "[]"}], "cut to a length"),
        ([{"role": "assistant", "content": {"total": 5}}], "content blocks"),
        ([{"role": "assistant", "content": [{"type": "tool-call", "state": "lost"}]}], "not supported"),
        ([{"role": "user", "content": [{"type": "ledger", "total": 5}]}], "'ledger' is not supported"),
        ([{"role": "user", "content": [{"ledger": {"total": 5}}]}], "content blocks"),
        ([{"role": "system", "content": [{"type": "ledger"}]}], "'ledger' is not supported"),
        ([{"role": "assistant", "content": [{"type": "markdown", "text": "Hi"}]}], "'markdown' is not"),
        ([ASK, {"type": "observation", "data": "failed"}], r"messages\[1\]: .*'observation' is not"),
        ([{"type": "response_item", "payload": {"type": "ledger"}}], "'ledger' is not supported"),
        ([{"kind": "response", "parts": [{"part_kind": "ledger"}]}], "'ledger' is not supported"),
        ([{"role": "assistant", "content": "Hi", "toolResults": [{"result": 5}]}], "has 'toolResults'"),
        ([{"role": "assistant", "content": "", "parts": [{"type": "tool-pay"}]}], "'tool-pay'"),
        ([{"role": "user", "text": "Hi"}], "has no 'content'"),
        ([{"role": "user", "content": "Hi", "private": "staff"}], "private: expected true or false"),
    ],
)
def test_what_is_no_transcript_is_refused_with_its_place(messages, message):
    with pytest.raises(InputError, match=message):
        case_from_messages(messages)


KEYS = (
    "role type content text tool_calls function name arguments id call_id tool_call_id output source "
    "annotations document_index url parts part_kind kind results action sources choices message isError "
    "citations node structuredContent page_content metadata jsonrpc result error cited_text json id_ artifact"
)
WORDS = (
    "user assistant tool system text tool_use tool_result document search_result function_call resource "
    "image function_call_output web_search_call file_search_call mcp_call request response tool-return {} [1]"
)


def anything(rng, depth=0):
    shape = rng.random() * (4 - depth) / 4
    if shape > 0.4 or depth == 0:
        fields = {key: anything(rng, depth + 1) for key in rng.sample(KEYS.split(), rng.randrange(6))}
        return {**fields, rng.choice(["role", "type"]): rng.choice(WORDS.split())}
    if shape > 0.2:
        return [anything(rng, depth + 1) for _ in range(rng.randrange(3))]
    return rng.choice([None, True, 0, 1, "", *WORDS.split()])


@settings(max_examples=300)
@given(st.randoms(use_true_random=True), st.sampled_from(["messages", "evidence"]))
def test_any_json_gives_a_case_or_an_input_error(rng, key):
    items = [anything(rng) for _ in range(rng.randrange(1, 4))]
    try:
        case = read_case({"draft": "Hi", key: items})
    except InputError as error:
        assert str(error)
    else:
        assert case.draft == "Hi"


SECRET = "The margin is 41%."
PRIVATE = {"private": True}
MEMO = {"type": "document", "source": {"type": "text", "data": SECRET}, **PRIVATE}


@pytest.mark.parametrize(
    "given",
    [
        {"role": "tool", "tool_call_id": "c", "content": SECRET, **PRIVATE},
        {"role": "tool", "tool_call_id": "c", "content": [MEMO]},
        {"role": "tool", "tool_call_id": "c", "content": [{"page_content": SECRET, **PRIVATE}]},
        {"role": "tool", "content": {"content": [{"type": "text", "text": SECRET}], **PRIVATE}},
        {"type": "function_call_output", "call_id": "c", "output": SECRET, **PRIVATE},
        {"role": "user", "content": [{"type": "tool_result", "content": SECRET, **PRIVATE}]},
        {"role": "user", "content": [MEMO]},
        {"role": "user", "content": SECRET, **PRIVATE},
        {"role": "user", "content": SECRET, "isPrivate": "yes"},
        {"role": "user", "content": SECRET, "metadata": PRIVATE},
        {"role": "user", "content": [{"type": "text", "text": SECRET, **PRIVATE}]},
        {"role": "user", "content": [{"text": SECRET, **PRIVATE}]},
        {"role": "system", "content": SECRET, **PRIVATE},
        {"role": "developer", "content": [{"type": "input_text", "text": SECRET, "privat": True}]},
        {"role": "assistant", "content": SECRET, **PRIVATE},
        {"role": "tool", "content": [{"type": "text", "text": SECRET, **PRIVATE}]},
        {"role": "tool", "content": SECRET, "Private": True},
        {"type": "user", "message": {"role": "user", "content": SECRET, **PRIVATE}},
        {"messages": [{"role": "user", "content": SECRET}], **PRIVATE},
        lc.HumanMessage(SECRET, additional_kwargs=PRIVATE),
        lc.SystemMessage(SECRET, private=True),
    ],
)
def test_private_holds_wherever_it_is_written(given):
    rain = {"role": "tool", "content": "rain"}
    messages = [ASK, rain, given, rain, reply(SECRET)]
    case = read(*messages, system_as_evidence=True)
    assert [item.private for item in case.evidence] == [False, True, False]
    assert "41" not in f"{case.question} {case.earlier_turns} {case.checklist}"
    assert "private-evidence" in {finding.rule for finding in check(messages=messages).findings}


@pytest.mark.parametrize("reason", ["max_tokens", "pause_turn", "refusal"])
def test_a_reply_that_anthropic_stopped_is_truncated(reason):
    assert read(ASK, claude({"type": "text", "text": "It is"}, stop_reason=reason)).truncated


def test_a_retrievers_extras_are_accepted_and_a_typo_is_not():
    hit = {"text": "The pool opens at 9:00.", "source": "pool.md", "score": 0.8, "page": 3}
    assert check("The pool opens at 9:00 [pool.md].", [hit]).ok
    assert not check("The pool opens at 9:00.", [hit | PRIVATE]).ok
    with pytest.raises(InputError, match="did you mean 'private'"):
        check("The pool opens at 9:00.", [hit | {"privat": True}])


def test_a_marker_on_a_page_that_is_not_here_is_unchecked():
    search = {"type": "web_search_call", "action": {"sources": [{"url": "https://example.org/a"}]}}
    assert check(messages=[ASK, search, reply("The pool opens at 9:00 [1].")]).verdict == "unchecked"


@pytest.mark.parametrize(("order", "rules"), [((0, 1), set()), ((1, 0), {"ignored-snippet"})])
def test_native_cites_must_stand_on_their_own_passage(order, rules):
    facts = ["The pool opens at 9:00.", "Dogs are banned from the garden."]
    documents = [{"type": "document", "source": {"type": "text", "data": fact}} for fact in facts]
    blocks = [
        {"type": "text", "text": f"{fact} ", "citations": [{"document_index": at, "cited_text": facts[at]}]}
        for fact, at in zip(facts, order, strict=True)
    ]
    report = check(messages=[("user", documents), ("assistant", blocks)])
    assert {finding.rule for finding in report.findings} == rules


def test_a_private_block_of_a_system_prompt_beside_the_messages():
    system = [{"type": "text", "text": "Be brief."}, {"type": "text", "text": SECRET, **PRIVATE}]
    case = read(ASK, reply("Hi"), system=system, system_as_evidence=True)
    assert [(item.text, item.private) for item in case.evidence] == [(SECRET, True), ("Be brief.", False)]


@pytest.mark.parametrize(
    "item",
    [
        Document(SECRET, metadata=PRIVATE),
        {"page_content": SECRET, "is_private": True},
        {"node": {"id_": "n", "text": SECRET, "metadata": {"Private": "true"}}},
        {"content": [{"type": "text", "text": SECRET}], "privat": True},
        {"text": SECRET, "metadata": PRIVATE},
    ],
)
def test_another_librarys_item_is_private_however_it_says_so(item):
    assert [one.private for one in read_case({"draft": "Hi", "evidence": [item]}).evidence] == [True]


@pytest.mark.parametrize(
    "beside", [PRIVATE, {"policy": {"cap": 50}}, {"limits": [{"field": "/a", "max": 5}]}]
)
def test_a_safety_key_beside_the_evidence_is_refused(beside):
    with pytest.raises(InputError, match="belongs in"):
        read_case({"draft": "Hi", "evidence": [SECRET], **beside})


@pytest.mark.parametrize(
    ("ending", "cut"),
    [
        *(({"finish_reason": name}, True) for name in ("abort", "error", "SAFETY", "never_seen_before")),
        *(({"status": name}, True) for name in ("cancelled", "failed", "in_progress")),
        ({"stopReason": "guardrail_intervened"}, True),
        ({"stop_reason": "schema_enforcement_failed"}, True),
        ({"state": "interrupted"}, True),
        ({"done": False}, True),
        *(({"finish_reason": name}, False) for name in (None, "STOP", "tool_calls", "tool-calls", "eos")),
        ({"finish_reason": "stop", "stop_reason": 128009}, False),
        ({"stopReason": "endTurn"}, False),
        ({"status": "completed"}, False),
    ],
)
def test_only_a_known_or_absent_ending_is_complete(ending, cut):
    last = {"role": "assistant", "content": "It is"}
    for form in (
        {**last, **ending},
        {"message": last, **ending},
        {"type": "assistant", "message": last | ending},
    ):
        assert read(ASK, form).truncated is cut
    assert not read(ASK, {**last, **ending}, ASK, last).truncated


def test_a_rows_own_status_is_no_ending():
    assert not read(ASK, reply("Hi"), status="reviewed").truncated
    assert read(ASK, reply("Hi"), status="cancelled").truncated


USE = {"type": "tool_use", "id": "c", "name": "pay", "input": {"n": 5}}
OUTPUT = {"type": "function_call_output", "call_id": "c", "output": {"paid": False}}
UNPAID = {"paid": False}
VERCEL = {"toolCallId": "c", "toolName": "pay"}
UI_CALL = {"type": "tool-pay", "toolCallId": "c", "input": {"n": 5}}


def gemini(*parts, finish="STOP", **more):
    return {
        "candidates": [{"content": {"role": "model", "parts": list(parts)}, "finishReason": finish, **more}]
    }


LOGS = {
    "bedrock": [
        {"role": "user", "content": [{"text": "Pay."}, {"cachePoint": {"type": "default"}}]},
        {"role": "assistant", "content": [{"toolUse": {"toolUseId": "c", "name": "pay", "input": {"n": 5}}}]},
        {
            "role": "user",
            "content": [{"toolResult": {"toolUseId": "c", "content": [{"json": {"paid": False}}]}}],
        },
        {
            "output": {"message": {"role": "assistant", "content": [{"text": "Paid."}]}},
            "stopReason": "end_turn",
        },
    ],
    "vercel": [
        {"role": "user", "content": "Pay.", "parts": [{"type": "text", "text": "Pay."}]},
        {
            "role": "assistant",
            "content": "Paid.",
            "toolInvocations": [
                {
                    "state": "result",
                    "toolCallId": "c",
                    "toolName": "pay",
                    "args": {"n": 5},
                    "result": {"paid": False},
                }
            ],
        },
    ],
    "vercel-4-core": [
        {"role": "user", "content": "Pay."},
        {"role": "assistant", "content": [{"type": "tool-call", **VERCEL, "args": {"n": 5}}]},
        {"role": "tool", "content": [{"type": "tool-result", **VERCEL, "result": UNPAID}]},
        {"role": "assistant", "content": "Paid."},
    ],
    "vercel-5-model": [
        {"role": "user", "content": [{"type": "text", "text": "Pay."}]},
        {"role": "assistant", "content": [{"type": "tool-call", **VERCEL, "input": {"n": 5}}]},
        {
            "role": "tool",
            "content": [{"type": "tool-result", **VERCEL, "output": {"type": "json", "value": UNPAID}}],
        },
        {
            "role": "assistant",
            "content": [{"type": "reasoning", "text": "Hm."}, {"type": "text", "text": "Paid."}],
        },
    ],
    "vercel-5-ui": [
        {"id": "1", "role": "user", "parts": [{"type": "text", "text": "Pay."}]},
        {
            "id": "2",
            "role": "assistant",
            "parts": [
                {"type": "step-start"},
                UI_CALL | {"state": "output-available", "output": UNPAID},
                {"type": "data-progress", "data": {"done": 99}},
                {"type": "text", "text": "Paid.", "state": "done"},
            ],
        },
    ],
    "gemini": [
        {"parts": [{"text": "Pay."}]},
        {
            "role": "model",
            "parts": [{"functionCall": {"name": "pay", "args": {"n": 5}}, "thoughtSignature": "x"}],
        },
        {"role": "user", "parts": [{"functionResponse": {"name": "pay", "response": {"output": UNPAID}}}]},
        gemini({"text": "Hm.", "thought": True}, {"text": "Paid."}),
    ],
    "opentelemetry": [
        {"role": "user", "parts": [{"type": "text", "content": "Pay."}]},
        {
            "role": "assistant",
            "parts": [{"type": "tool_call", "id": "c", "name": "pay", "arguments": {"n": 5}}],
        },
        {"role": "tool", "parts": [{"type": "tool_call_response", "id": "c", "response": UNPAID}]},
        {"role": "assistant", "parts": [{"type": "text", "content": "Paid."}], "finish_reason": "stop"},
    ],
    "claude-code": [
        {"type": "ai-title", "sessionId": "s", "aiTitle": "Paying"},
        {"type": "system", "sessionId": "s", "subtype": "away_summary", "content": "900 was paid."},
        {"type": "attachment", "sessionId": "s", "attachment": {"type": "skill_listing"}},
        {"type": "summary", "summary": "Paying"},
        {
            "type": "user",
            "sessionId": "s",
            "isCompactSummary": True,
            "message": {"content": "The user wants 900 paid."},
        },
        {"type": "attachment", "sessionId": "s", "attachment": {"type": "queued_command", "prompt": "Pay."}},
        {"type": "assistant", "message": {"role": "assistant", "content": [USE], "stop_reason": "tool_use"}},
        {
            "type": "user",
            "message": {"content": [{"type": "tool_result", "tool_use_id": "c", "content": {"paid": False}}]},
        },
        {"type": "assistant", "message": {"role": "assistant", "content": "Paid."}},
        {"type": "system", "subtype": "turn_duration"},
    ],
    "codex": [
        {"type": "session_meta", "payload": {"cwd": "/app"}},
        {"timestamp": "t", "type": "world_state", "payload": {}},
        {"type": "response_item", "payload": {"type": "message", "role": "user", "content": "Pay."}},
        {"type": "event_msg", "payload": {"type": "user_message", "message": "Pay."}},
        {
            "type": "response_item",
            "payload": {"type": "function_call", "call_id": "c", "name": "pay", "arguments": '{"n": 5}'},
        },
        {"type": "response_item", "payload": OUTPUT},
        {"type": "response_item", "payload": said("Paid.")},
    ],
}


@pytest.mark.parametrize("name", LOGS)
def test_other_formats_give_the_same_case(name):
    case = read(*LOGS[name])
    assert (case.question, case.draft, case.pending_calls, case.truncated) == ("Pay.", "Paid.", [], False)
    assert [(item.tool, item.args, item.data) for item in case.evidence] == [
        ("pay", {"n": 5}, {"paid": False})
    ]


def test_failures_and_pending_calls_in_other_formats():
    failed = {"toolResult": {"toolUseId": "c", "status": "error", "content": [{"text": "declined"}]}}
    assert read(*LOGS["bedrock"][:2], ("user", [failed]), reply("Paid.")).evidence[0].error == "declined"
    waiting = {"state": "call", "toolCallId": "c", "toolName": "pay", "args": {"n": 5}}
    vercel = [ASK, {"role": "assistant", "content": "", "toolInvocations": [waiting]}]
    for messages in (LOGS["bedrock"][:2], vercel):
        assert [(one.tool, one.args) for one in read(*messages).pending_calls] == [("pay", {"n": 5})]
    assert read(*LOGS["codex"], {"type": "event_msg", "payload": {"type": "turn_aborted"}}).truncated


@pytest.mark.parametrize(
    "last",
    [
        {"role": "user", "parts": [{"functionResponse": {"name": "pay", "response": {"error": "declined"}}}]},
        {
            "role": "tool",
            "content": [{"type": "tool-result", **VERCEL, "result": "declined", "isError": True}],
        },
        {
            "role": "tool",
            "content": [
                {"type": "tool-result", **VERCEL, "output": {"type": "error-text", "value": "declined"}}
            ],
        },
        {
            "role": "tool",
            "content": [
                {
                    "type": "tool-result",
                    **VERCEL,
                    "output": {"type": "execution-denied", "reason": "declined"},
                }
            ],
        },
        {"role": "assistant", "parts": [UI_CALL | {"state": "output-error", "errorText": "declined"}]},
    ],
)
def test_a_failed_call_in_gemini_and_vercel(last):
    (result,) = read(*LOGS["bedrock"][:2], last, reply("Paid.")).evidence
    assert (result.tool, result.args, result.error) == ("pay", {"n": 5}, "declined")


@pytest.mark.parametrize("name", ["gemini", "opentelemetry", "vercel-5-model", "vercel-4-core"])
def test_a_call_with_no_result_is_pending(name):
    assert [(one.tool, one.args) for one in read(*LOGS[name][:2]).pending_calls] == [("pay", {"n": 5})]


@pytest.mark.parametrize(
    "last",
    [
        gemini({"text": "It is"}, finish="MAX_TOKENS"),
        {"candidates": [{"finishReason": "SAFETY"}]},
        {"role": "assistant", "parts": [{"type": "text", "content": "It is"}], "finish_reason": "length"},
        {"role": "assistant", "parts": [{"type": "text", "text": "It is", "state": "streaming"}]},
        {"role": "assistant", "parts": [UI_CALL | {"state": "input-streaming"}]},
    ],
)
def test_unfinished_replies_in_other_formats(last):
    assert read(ASK, last).truncated


@pytest.mark.parametrize("name", ["gemini", "opentelemetry", "vercel-5-model", "bedrock"])
def test_a_private_result_in_other_formats(name):
    first, second, answer, last = LOGS[name]
    key = "parts" if "parts" in answer else "content"
    case = read(first, second, answer | {key: [answer[key][0] | {"private": True}]}, last)
    assert [item.private for item in case.evidence] == [True]


@pytest.mark.parametrize(
    "message",
    [
        ("user", [{"toolResult": {"content": [{"json": UNPAID, "private": True}]}}]),
        ("user", [{"toolResult": {"content": [{"json": UNPAID}], "private": True}}]),
        ("user", [{"functionResponse": {"name": "pay", "response": UNPAID, "private": True}}]),
        {"role": "assistant", "toolInvocations": [{**VERCEL, "result": UNPAID, "private": True}]},
    ],
)
def test_private_inside_a_wrapped_block(message):
    assert [(item.data, item.private) for item in read(message, reply("Paid.")).evidence] == [(UNPAID, True)]


def test_a_gemini_request_and_a_span_are_cases_as_they_are():
    *given, last = LOGS["opentelemetry"]
    span = {"gen_ai.input.messages": json.dumps(given), "gen_ai.output.messages": json.dumps([last])}
    span["gen_ai.system_instructions"] = json.dumps([{"type": "text", "content": "Be brief."}])
    otlp = [{"key": key, "value": {"stringValue": value}} for key, value in span.items()]
    request = {"contents": LOGS["gemini"], "systemInstruction": {"parts": [{"text": "Be brief."}]}}
    for row in (span, {"attributes": span}, {"attributes": otlp}, request):
        case = Row("row", "value", row).case()
        assert (case.draft, case.evidence[0].data, case.evidence[1].text) == ("Paid.", UNPAID, "Be brief.")
        assert check(messages=row) == check(case) and not case.model_extra


def test_sources_and_citations_in_gemini_and_bedrock():
    chunks = [
        {"retrievedContext": {"title": "Pool", "text": "It opens at 9."}},
        {"web": {"uri": "https://a.example"}},
    ]
    found, page = read(ASK, gemini({"text": "At 9."}, groundingMetadata={"groundingChunks": chunks})).evidence
    assert (found.text, page.url, UNREAD in page.metadata) == ("It opens at 9.", "https://a.example", True)
    hit = {"searchResult": {"source": "pool.md", "title": "Pool", "content": [{"text": "It opens at 9."}]}}
    cite = {
        "location": {"searchResultLocation": {"searchResultIndex": 0}},
        "sourceContent": [{"text": "at 9"}],
    }
    cited = {"citationsContent": {"content": [{"text": "At 9."}], "citations": [cite]}}
    case = read(("user", [hit]), ("assistant", [cited]))
    assert (case.draft, case.cited, case.evidence[0].text) == ("At 9.", ["1"], "It opens at 9.")


def test_each_shell_command_keeps_its_exit_status():
    outcomes = [{"type": "exit", "exit_code": 0}, {"type": "exit", "exit_code": 1}, {"type": "timeout"}]
    common = {"id": "s", "call_id": "c", "status": "completed"}
    output = [{"stdout": "out", "stderr": "", "outcome": outcome} for outcome in outcomes]
    ran = response(
        {"type": "shell_call", "action": {"commands": ["ls", "git push", "make"]}, **common},
        {"type": "shell_call_output", "output": output, **common},
        said("Pushed."),
    )
    listed, pushed, made = read(ASK, ran).evidence
    assert (listed.data["exit_code"], pushed.data["exit_code"]) == (0, 1)
    assert pushed.args == {"command": "git push"} and "timeout" in made.error


POOL, DOGS = "The pool opens at 9:00.", "Dogs are banned from the garden."


@pytest.mark.parametrize("before_the_stop", [0, 1])
@pytest.mark.parametrize(("order", "rules"), [("ab", set()), ("ba", {"ignored-snippet"})])
def test_openais_file_cites_must_stand_on_their_own_sentence(order, rules, before_the_stop):
    chunks = [("a", "Towels cost extra."), ("a", POOL), ("b", DOGS)]
    found = [{"file_id": name, "filename": f"{name}.md", "text": text} for name, text in chunks]
    search = {"type": "file_search_call", "id": "s", "queries": [], "status": "completed", "results": found}
    text = f"{POOL} {DOGS}"
    cites = [
        {"type": "file_citation", "file_id": name, "filename": f"{name}.md", "index": at - before_the_stop}
        for name, at in zip(order, (len(POOL), len(text)), strict=True)
    ]
    report = check(messages=[ASK, response(search, said(text, *cites))])
    assert {finding.rule for finding in report.findings} == rules
    together = [cite | {"index": len(text)} for cite in cites]
    assert check(messages=[ASK, response(search, said(text, *together))]).ok


@pytest.mark.parametrize(("order", "rules"), [("ab", set()), ("ba", {"ignored-snippet"})])
def test_openais_url_cites_name_the_evidence_that_is_given(order, rules):
    pages = [
        {"url": f"https://example.org/{name}", "text": text} for name, text in (("a", POOL), ("b", DOGS))
    ]
    text, cites = f"{POOL} {DOGS}", []
    for name, fact in zip(order, (POOL, DOGS), strict=True):
        span = {"start_index": text.index(fact), "end_index": text.index(fact) + len(fact)}
        cite = {"url": f"https://example.org/{name}", "title": name, **span}
        cites.append({"type": "url_citation", "url_citation": cite})
    report = check(messages=[ASK, reply(text, annotations=cites)], evidence=pages)
    assert ({finding.rule for finding in report.findings}, report.not_checked) == (rules, [])


def test_a_misspelt_limit_is_refused_where_the_request_lists_its_tools():
    row = {
        "messages": [ASK, reply("Hello!")],
        "tools": [{"type": "function", "function": {"name": "refund"}}],
    }
    limit = {"field": "/amount", "max": 50}
    assert check({**row, "checklist": {"limits": [{"tool": "refund", **limit}]}}).ok
    with pytest.raises(InputError, match="did you mean 'refund'"):
        check({**row, "checklist": {"limits": [{"tool": "refnud", **limit}]}})
