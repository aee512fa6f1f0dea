import asyncio
import threading

import pytest
from langchain_core.documents import Document

from groundcritic import Case, Critic, GroundcriticError, check

WEATHER = [{"id": "weather", "json": {"city": "Paris", "temp_c": 12, "sky": "rain"}}]


def chat(reply, *before):
    call = {"id": "c1", "type": "function", "function": {"name": "weather", "arguments": '{"city": "Paris"}'}}
    return [
        *before,
        {"role": "user", "content": "How is Paris?"},
        {"role": "assistant", "content": "It may be 28C.", "tool_calls": [call]},
        {"role": "tool", "tool_call_id": "c1", "content": '{"temp_c": 12, "sky": "rain"}'},
        {"role": "assistant", "content": reply},
    ]


def test_a_transcript_is_checked_as_a_keyword_or_as_a_row():
    assert check(messages=chat("It is 12C with rain in Paris.")).ok
    report = check(messages=chat("It is 28C with rain in Paris."))
    assert report.findings[0].rule == "number-mismatch"
    assert check({"messages": chat("It is 28C with rain in Paris.")}) == report


def test_chat_passes_in_a_transcript_unless_a_checklist_forbids_it():
    messages = [("user", "Hi"), ("assistant", "Hello! How can I help?")]
    assert check(messages=messages).ok
    assert not Critic({"allow_chat": False}).check(messages=messages).ok


def test_the_system_prompt_is_evidence_unless_that_is_turned_off():
    messages = [
        ("system", "Returns take 30 days."),
        ("user", "Returns?"),
        ("assistant", "Returns take 30 days."),
    ]
    assert check(messages=messages).ok
    assert check(messages=messages, system_as_evidence=False).findings[0].rule == "no-evidence"


def test_foreign_evidence_is_taken_as_it_is():
    documents = [Document("The pool opens at 9:00.", metadata={"source": "pool.md"})]
    assert check("The pool opens at 9:00 [pool.md].", documents).ok
    assert check("The pool opens at 9:00 [1].", documents).ok
    assert not check("The pool opens at 7:00 [1].", documents).ok


def test_a_claim_that_may_rest_on_an_image_is_unchecked_but_a_contradiction_still_fails():
    photo = {"role": "user", "content": [{"type": "image_url", "image_url": {"url": "data:,"}}]}
    report = check(messages=[photo, ("assistant", "The receipt totals $40.")])
    assert (report.verdict, report.not_checked[0].check) == ("unchecked", "evidence")
    assert check(messages=chat("It is 28C with rain in Paris.", photo)).verdict == "fail"
    assert check(messages=chat("It is 12C with rain in Paris.", photo)).ok


def test_no_draft_is_an_error_and_not_a_pass():
    with pytest.raises(GroundcriticError, match="draft"):
        check(None, WEATHER)


def test_the_async_check_gives_the_same_report_and_the_same_errors():
    assert asyncio.run(Critic().acheck("It is 28C.", WEATHER, timeout=60)) == check("It is 28C.", WEATHER)
    with pytest.raises(GroundcriticError, match="must_cite"):
        asyncio.run(Critic().acheck("It is 12C.", WEATHER, checklist={"must_site": []}))


def test_the_loop_runs_during_a_check_and_a_missed_deadline_is_unchecked():
    release = threading.Event()

    def stuck(case):
        assert release.wait(60)

    async def run():
        case = Case(id="c7", draft="It is 12C.", evidence=WEATHER)
        report = await Critic(rules=[stuck]).acheck(case, timeout=0.01)
        release.set()  # Only the loop can do this, so it was not blocked.
        return report

    report = asyncio.run(run())
    assert (report.id, report.verdict, report.risk, report.not_checked[0].check) == (
        "c7",
        "unchecked",
        None,
        "deadline",
    )


def test_a_row_or_a_transcript_given_alone_is_not_taken_for_a_write():
    expected = check("It is 28C.", ["It is 12C."])
    assert check({"answer": "It is 28C.", "contexts": ["It is 12C."]}) == expected
    assert check([{"role": "user", "content": "Hi"}, {"role": "assistant", "content": "Hello!"}]).ok
    assert check({"answer": 42}, checklist={"ground": [], "schema": {"required": ["answer"]}}).ok
