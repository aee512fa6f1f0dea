import asyncio
from itertools import pairwise

import pytest
from anthropic import types as anthropic
from hypothesis import given, settings
from hypothesis import strategies as st
from langchain_core.messages import AIMessageChunk
from openai.types.chat import ChatCompletionChunk
from openai.types.responses import ResponseTextDeltaEvent

from groundcritic import Critic, GroundcriticError, check

EVIDENCE = [
    {"id": "s1", "text": "The ferry leaves from the north pier. A ticket costs $12.50."},
    {"id": "s2", "text": "Bicycles travel free on the ferry."},
]
SENTENCES = ["The ferry leaves from the north pier. ", "A ticket costs $12.50. ", "Bicycles travel free."]
TRUE = "".join(SENTENCES)


def test_each_sentence_is_released_before_the_reply_has_ended():
    stream = Critic().stream(iter(TRUE), EVIDENCE)
    seen = [(text, len(stream.draft), stream.report.verdict) for text in stream]
    assert [text for text, _, _ in seen] == SENTENCES
    assert seen[0][1] < len(SENTENCES[0]) + 5
    assert [verdict for _, _, verdict in seen] == ["unchecked", "unchecked", "pass"]


@settings(max_examples=25)
@given(st.sets(st.integers(0, len(TRUE))), st.sampled_from(["12.50", "12.95"]))
def test_where_the_chunks_are_cut_changes_nothing(cuts, price):
    draft = TRUE.replace("12.50", price)
    edges = sorted({0, *cuts, len(draft)})
    stream = Critic().stream([draft[a:b] for a, b in pairwise(edges)], EVIDENCE)
    assert list(stream) == (SENTENCES if price == "12.50" else SENTENCES[:1])
    assert (stream.draft, stream.report) == (draft, check(draft, EVIDENCE))


def test_a_marker_after_the_full_stop_is_checked_with_its_sentence():
    checklist = {"require_cites": True, "must_cite": ["s2"]}
    parts = ["A ticket costs $12.50. [s1] ", "Bicycles travel free. [s2]"]
    assert list(Critic(checklist).stream(iter("".join(parts)), EVIDENCE)) == parts
    assert list(Critic(checklist).stream(iter("".join(parts).replace("s1", "s9")), EVIDENCE)) == []


def test_what_only_the_whole_draft_can_fail_holds_back_the_last_sentence():
    stream = Critic().stream(iter("Hello! " + TRUE), EVIDENCE, checklist={"must_cite": ["s2"]})
    assert list(stream) == ["Hello! ", *SENTENCES[:2]]
    assert stream.report.verdict == "fail"


def test_a_structured_answer_is_held_until_it_is_whole():
    draft = '{"note": "The ferry leaves from the north pier. Bicycles travel free."}'
    assert list(Critic({"schema": {"type": "object"}}).stream(iter(draft), EVIDENCE)) == [draft]


def openai_chunk(text, reason=None):
    choices = [{"index": 0, "delta": {"content": text}, "finish_reason": reason}]
    return ChatCompletionChunk(id="c", created=0, model="m", object="chat.completion.chunk", choices=choices)


def anthropic_chunk(text):
    delta = {"type": "text_delta", "text": text}
    return anthropic.RawContentBlockDeltaEvent(type="content_block_delta", index=0, delta=delta)


def responses_chunk(text):
    place = {"content_index": 0, "item_id": "m", "output_index": 0, "sequence_number": 0, "logprobs": []}
    return ResponseTextDeltaEvent(type="response.output_text.delta", delta=text, **place)


@pytest.mark.parametrize("wrap", [openai_chunk, anthropic_chunk, responses_chunk, AIMessageChunk])
def test_the_sdks_own_events_are_read(wrap):
    assert list(Critic().stream(map(wrap, SENTENCES), EVIDENCE)) == SENTENCES


def test_an_event_that_says_the_reply_was_cut_off_fails_it():
    stream = Critic().stream([openai_chunk(TRUE), openai_chunk(None, "length")], EVIDENCE)
    assert list(stream) == SENTENCES[:2]
    assert [finding.rule for finding in stream.report.findings] == ["truncated-output"]


def test_an_async_stream_against_a_transcript():
    async def chunks():
        for letter in TRUE:
            yield letter

    async def run():
        messages = [("system", " ".join(item["text"] for item in EVIDENCE)), ("user", "Ferry?")]
        stream = Critic().stream(chunks(), messages=messages, system_as_evidence=True)
        return [text async for text in stream], stream.report.ok

    assert asyncio.run(run()) == (SENTENCES, True)


def test_a_dropped_connection_leaves_the_verdict_unchecked():
    def chunks():
        yield TRUE
        raise ConnectionError

    stream = Critic().stream(chunks(), EVIDENCE)
    with pytest.raises(ConnectionError):
        list(stream)
    assert stream.report.verdict == "unchecked"
    with pytest.raises(GroundcriticError, match="only once"):
        list(stream)


def test_the_work_on_a_long_reply_grows_with_its_length():
    def characters_checked(repeats):
        lengths = []
        critic = Critic(rules=[lambda case: lengths.append(len(case.draft))], select=["empty-draft"])
        draft = ("The ferry leaves from the north pier" + " and" * 200 + ". ") * repeats
        assert "".join(critic.stream(draft.replace(". ", ". |").split("|"), EVIDENCE)) == draft
        return sum(lengths) / len(draft)

    assert characters_checked(40) < 11


@pytest.mark.parametrize(
    ("last", "ok"),
    [
        ({"choices": [{"delta": {}, "finish_reason": "abort"}]}, False),
        ({"type": "response.cancelled", "response": {"status": "cancelled"}}, False),
        ({"type": "response.in_progress", "response": {"status": "in_progress"}}, True),
        ({"choices": [{"delta": {}, "finish_reason": "stop"}]}, True),
    ],
)
def test_a_stream_that_was_stopped_does_not_pass(last, ok):
    stream = Critic().stream(["The pool opens at 9:00.", last], ["The pool opens at 9:00."])
    list(stream)
    assert stream.report.ok is ok
