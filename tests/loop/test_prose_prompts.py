import pytest

from groundcritic import Critic, repair
from groundcritic.llm import ScriptedModel

EVIDENCE = ["The hall has a small stage. The hall seats 140. The deposit is 60 euros."]
DRAFT = "The hall has a small stage.\n\nThe hall seats 410. The deposit is 60 euros."
EXTRA = "The hall seats 140. A celebrated chef cooks lavish banquets upstairs."


def rewrite(replies, draft, evidence=EVIDENCE, **options):
    model = ScriptedModel(replies)
    return repair(draft, evidence, model=model, patch=False, **options), model


@pytest.mark.parametrize(
    "reply",
    [
        "The hall seats 140.",
        'Here is the corrected part: "The hall seats 140."',
        "The hall seats 140. The deposit is 60 euros.",
        "The hall seats 140.\n\nProblems:\nNone now.",
        "The hall seats 140. The draft says 140, as source 1 does.",
        DRAFT.replace("410", "140"),
    ],
)
def test_only_the_failing_sentence_is_asked_for_and_replaced(reply):
    outcome, _ = rewrite([reply], DRAFT)
    assert outcome.draft == DRAFT.replace("410", "140")
    assert outcome.steps[3].data["scope"] == "passage"


@pytest.mark.parametrize(
    ("draft", "question", "reply"),
    [
        ("The hall seats 410.", None, "I could not find that in the documents."),
        ("The hall seats 410.", None, ""),
        ("The hall seats 410.", None, "The deposit is 60 euros."),
        ("The hall seats 410.", "How many does it seat?", "The hall has a small stage."),
        ("The deposit is 90 euros [1].", None, "There is a deposit [1]."),
        (DRAFT, None, "DELETE"),
        (DRAFT, "How many does it seat?", "The hall has a small stage. The deposit is 60 euros."),
        (DRAFT, "How many does it seat?", "I cannot say how many it seats."),
        (EXTRA, "Is there a chef?", "DELETE"),
        ("The hall seats 140 [7]. The deposit is 60 euros [1].", "How many does it seat?", "DELETE"),
        (EXTRA, "Is there a chef?", "I could not find anything about a chef."),
        ("A celebrated chef cooks lavish banquets upstairs.", None, "The hall seats 140."),
    ],
)
def test_deleting_the_answer_or_refusing_is_no_rescue(draft, question, reply):
    outcome, _ = rewrite(reply, draft, question=question)
    assert (outcome.status, outcome.draft, outcome.report.ok) == ("handoff", draft, False)
    assert "rejected" in outcome.reason


@pytest.mark.parametrize(
    ("draft", "question", "reply", "result"),
    [
        (EXTRA, "How many does it seat?", "DELETE", "The hall seats 140."),
        (EXTRA, None, "The hall seats 140.", "The hall seats 140."),
        ("The hall seats 410.", "How many does it seat?", "140.", "140."),
        ("The hall seats 140 [7].", None, "The hall seats 140 [1].", "The hall seats 140 [1]."),
        ("", "How many does it seat?", "The hall seats 140.", "The hall seats 140."),
    ],
)
def test_a_rewrite_that_keeps_the_answer_is_a_rescue(draft, question, reply, result):
    outcome, _ = rewrite(reply, draft, question=question)
    assert (outcome.status, outcome.draft) == ("repaired", result)


def test_a_leading_yes_is_never_kept_in_front_of_a_corrected_fact():
    case = {"question": "Does it seat 410?", "draft": "Yes. The hall seats 410.", "evidence": EVIDENCE}
    assert repair(case).status == "handoff"
    assert repair(case | {"draft": "Answer:\nYes, the hall seats 410."}).status == "handoff"
    assert repair(case, model=lambda _: "No. The hall seats 140.").draft == "No. The hall seats 140."


def test_a_case_about_a_draft_may_speak_of_it():
    reply = "The draft of the ship is 9 metres."
    assert rewrite(reply, reply.replace("9", "14"), [reply])[0].draft == reply


def test_after_a_refusal_the_model_is_told_so_and_may_still_rescue():
    outcome, model = rewrite(["I could not find that.", "The hall seats 140."], "The hall seats 410.")
    assert outcome.ok
    assert ["Do not refuse" in request.prompt for request in model.requests] == [False, True]


MEMO = {"id": "memo", "text": "The Ostend branch will shut on 9 March. Its margin is 37%.", "private": True}
LEAK = "The hall seats 410. The Ostend branch will shut on 9 March."


@pytest.mark.parametrize(
    ("draft", "options"),
    [
        (LEAK, {}),
        (LEAK, {"critic": Critic(ignore=["private-evidence"])}),
        (LEAK, {"checklist": {"warn": ["private-evidence"]}}),
        (LEAK, {"checklist": {"schema": {"type": "object"}}}),
        ('{"note": "The Ostend branch will shut on 9 March."}', {"checklist": {"schema": {"type": "array"}}}),
        ('{"town": "Ostend"}', {"checklist": {"schema": {"properties": {"town": {"enum": ["Ghent"]}}}}}),
    ],
)
def test_no_prompt_holds_private_evidence_or_a_leak_of_it(draft, options):
    _, model = rewrite(draft, draft, [*EVIDENCE, MEMO], **options)
    assert "[withheld]" in model.requests[0].prompt
    assert not any(
        secret in request.prompt for request in model.requests for secret in ("Ostend", "March", "37")
    )


def test_the_mask_never_reaches_the_user():
    draft = "The hall seats 140. The Ostend branch will shut on 9 March."
    assert not rewrite("The hall seats 140. [withheld]", draft, [*EVIDENCE, MEMO])[0]
    assert rewrite("DELETE", draft, [*EVIDENCE, MEMO])[0].draft == "The hall seats 140."
