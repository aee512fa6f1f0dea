import asyncio
import json

import pytest

from groundcritic import Critic, Finding, repair
from groundcritic.llm import Budget, BudgetError, ModelError, Reply, ScriptedModel
from groundcritic.loop import arepair
from groundcritic.store import Store, StoreError
from groundcritic.store.runs import find_run
from groundcritic.types.errors import InputError

HALL = ["The hall seats 140. It has a small stage."]
WRONG, RIGHT = "The hall seats 410.", "The hall seats 140."


def rewrite(replies, draft=WRONG, evidence=HALL, **options):
    model = ScriptedModel(replies)
    return repair(draft, evidence, model=model, patch=False, **options), model


def test_a_sound_draft_passes_and_a_wrong_figure_is_patched_with_no_call():
    model = ScriptedModel([])
    assert repair(RIGHT, HALL, model=model).status == "passed"
    outcome = repair(WRONG, HALL, model=model)
    assert (outcome.status, outcome.route, outcome.draft, model.requests) == ("repaired", "patch", RIGHT, [])


def test_several_patches_keep_their_places():
    evidence = ["The hall seats 1,400 people. The deposit is 60 euros."]
    outcome = repair("The hall seats 41 people. The deposit is 900 euros.", evidence)
    assert outcome.draft.replace(",", "") == "The hall seats 1400 people. The deposit is 60 euros."


def test_a_patched_draft_goes_through_the_whole_critic():
    def no_140(case):
        return [Finding(rule="house-style", message="No.")] if "140" in case.draft else []

    outcome = repair(WRONG, HALL, critic=Critic(rules=[no_140]))
    assert (outcome.status, [finding.rule for finding in outcome.report.findings]) == (
        "handoff",
        ["house-style"],
    )


def test_the_model_gets_the_evidence_the_draft_and_the_findings_own_words():
    outcome, model = rewrite([RIGHT])
    message = Critic().check(WRONG, HALL).findings[0].message
    assert (outcome.status, outcome.route, outcome.attempts) == ("repaired", "repair", 2)
    assert all(part in model.requests[0].prompt for part in (HALL[0], WRONG, message))


def test_no_prompt_holds_an_earlier_one_and_attempts_are_capped():
    outcome, model = rewrite([f"The hall seats {n}." for n in range(411, 420)], max_attempts=4)
    assert (outcome.status, outcome.draft, len(model.requests)) == ("handoff", "The hall seats 413.", 3)
    assert len({len(request.prompt) for request in model.requests}) == 1
    assert "no attempt is left" in outcome.reason


def test_the_same_findings_twice_end_a_route_and_the_large_model_comes_last():
    large = ScriptedModel([RIGHT])
    outcome, small = rewrite(WRONG, large_model=large, max_attempts=9)
    assert (outcome.route, len(small.requests), len(large.requests)) == ("large", 1, 1)


def test_an_attempt_is_held_back_for_the_large_model():
    outcome, small = rewrite([f"The hall seats {n}." for n in (1, 2, 3)], large_model=lambda prompt: RIGHT)
    assert (outcome.route, len(small.requests)) == ("large", 2)


def test_with_escalation_off_the_large_model_is_never_called():
    large = ScriptedModel(RIGHT)
    assert not rewrite(WRONG, large_model=large, escalate=False)[0]
    assert not repair(None, HALL, question="How many seats?", large_model=large, escalate=False)
    assert large.requests == []


@pytest.mark.parametrize(
    ("case", "reason"),
    [
        ({"draft": WRONG, "evidence": []}, "no evidence"),
        ({"question": "How many seats?", "evidence": []}, "no evidence"),
        (
            {
                "draft": "The release is ready.",
                "evidence": [{"id": "ci", "tests": [{"name": "test_login", "passed": False}]}],
                "checklist": {"required_tests": ["test_login"]},
            },
            "required test",
        ),
        (
            {
                "draft": "All tests pass.",
                "evidence": [{"id": "ci", "tests": [{"name": "test_login", "passed": True}]}],
                "checklist": {"required_tests": ["test_sso"]},
            },
            "required test",
        ),
        (
            {
                "draft": {"amount": 80},
                "evidence": HALL,
                "checklist": {"limits": [{"field": "/amount", "max": 50}]},
            },
            "policy limit",
        ),
        ({"draft": {"seats": 410}, "evidence": [{"json": {"seats": 140}}]}, "is a write"),
        (
            {
                "draft": '{"seats": 410, "amount": 5}',
                "evidence": [{"json": {"seats": 140}}],
                "checklist": {"limits": [{"field": "/amount", "max": 50}]},
            },
            "is a write",
        ),
        (
            {
                "draft": WRONG,
                "evidence": [{"json": {"seats": 140}}],
                "pending_calls": [{"id": "c", "tool": "book", "args": {"seats": 410, "hall_id": "H-77"}}],
            },
            "is a write",
        ),
        (
            {"draft": "{}", "evidence": [], "checklist": {"schema": {"type": "nope"}, "ground": []}},
            "not be checked",
        ),
    ],
)
def test_what_no_rewrite_may_cure_is_handed_off_at_once_and_unchanged(case, reason):
    model = ScriptedModel(RIGHT)
    outcome = repair(case, model=model, large_model=model)
    assert (outcome.status, outcome.draft, model.requests) == ("handoff", case.get("draft", ""), [])
    assert reason in outcome.reason
    assert not outcome.report.ok


def test_a_false_claim_about_tests_that_nobody_required_may_be_rewritten():
    evidence = [{"id": "ci", "tests": [{"name": "test_login", "passed": False}]}]
    assert rewrite(["test_login failed."], "test_login passed.", evidence)[0].status == "repaired"


def test_a_cut_off_reply_never_passes_and_is_asked_for_again_with_a_higher_cap():
    outcome, model = rewrite([Reply(RIGHT, "length"), Reply("", "length"), RIGHT], max_tokens=50)
    assert [request.max_tokens for request in model.requests] == [50, 100, 200]
    assert (outcome.status, outcome.attempts) == ("repaired", 4)
    outcome, _ = rewrite([Reply(RIGHT, "length")], max_attempts=2)
    assert (outcome.ok, outcome.report.findings[0].rule) == (False, "truncated-output")


def test_a_draft_that_came_cut_off_is_written_again():
    assert rewrite([RIGHT], "The hall seats", truncated=True)[0].draft == RIGHT


def test_an_outage_uses_no_attempt_and_falls_through():
    outcome, _ = rewrite([ModelError("down")], large_model=lambda prompt: RIGHT, max_attempts=2)
    assert (outcome.route, outcome.attempts, outcome.errors) == ("large", 2, ["down"])


def test_a_function_that_raises_is_a_handoff_and_not_a_crash():
    outcome = repair(None, HALL, question="How many seats?", model=lambda prompt: 1 / 0)
    assert (outcome.status, outcome.draft, outcome.report.verdict) == ("handoff", None, "unchecked")
    assert "ZeroDivisionError" in outcome.reason


def test_a_spent_budget_hands_off_and_an_unknown_price_is_refused():
    outcome, model = rewrite(RIGHT, budget=Budget(tokens=100))
    assert (outcome.ok, model.requests) == (False, [])
    assert "the budget has 100 left" in outcome.reason
    with pytest.raises(BudgetError):
        rewrite(RIGHT, budget=Budget(usd=1))


def test_async_callers_and_async_models():
    async def model(prompt):
        return RIGHT

    async def both():
        options = {"question": "How many seats?", "model": model}
        return await arepair(None, HALL, **options), repair(None, HALL, **options)

    assert [(outcome.status, outcome.draft) for outcome in asyncio.run(both())] == [("passed", RIGHT)] * 2


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"max_atempts": 2}, "did you mean 'max_attempts'"),
        ({"max_attempts": 0}, "at least 1"),
        ({"model": "gpt"}, "no default endpoint"),
    ],
)
def test_bad_arguments_are_named(options, message):
    with pytest.raises(InputError, match=message):
        repair(WRONG, HALL, **options)


def test_long_evidence_reaches_the_model_as_marked_excerpts():
    rows = [{"room": f"R{n}", "seats": n} for n in range(3000)] + [{"room": "Atrium", "seats": 7140}]
    outcome, model = rewrite(["The Atrium has 7140 seats."], "The Atrium has 9999 seats.", [{"json": rows}])
    assert outcome.ok
    assert "(excerpts)" in model.requests[0].prompt
    assert "/3000/room: Atrium\n/3000/seats: 7140" in model.requests[0].prompt


def test_nothing_is_written_without_a_store(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert repair(WRONG, HALL).run is None
    assert list(tmp_path.iterdir()) == []


def test_the_stored_trace_is_the_whole_graph(tmp_path):
    long = "The hall seats 411. " * 300
    outcome, model = rewrite([Reply(long, reasoning="Hm."), RIGHT], store=tmp_path / "s")
    with Store(tmp_path / "s") as store:
        run = find_run(store, outcome.run)
    assert [(step.kind, step.parent) for step in run.steps] == [
        ("start", None), ("route", 0), ("check", 1), ("call", 2),
        ("check", 3), ("call", 4), ("check", 5), ("outcome", 6),
    ]  # fmt: skip
    call = run.of_kind("call")[0]
    assert (call["prompt"], call["reply"], call["reasoning"]) == (model.requests[0].prompt, long, "Hm.")
    assert run.last("route")["conductances"] == {"draft": 0, "repair": 0}


def test_the_redaction_hook_sees_every_string_before_it_is_stored(tmp_path):
    evidence = [*HALL, {"json": {"desk@example.com": "hall", "status": "desk@example.com"}}]
    outcome, _ = rewrite(
        [RIGHT], evidence=evidence, question="I am desk@example.com", store=tmp_path / "s",
        redact=lambda text: text.replace("desk@example.com", "[mail]"),
    )  # fmt: skip
    assert "desk@example.com" in json.dumps(outcome.steps[0].data)
    stored = (tmp_path / "s").read_bytes()
    assert b"[mail]" in stored
    assert b"desk@example.com" not in stored


def test_a_store_that_fails_in_mid_run_loses_no_paid_work(tmp_path, monkeypatch):
    def full(store, run, step):
        if step.kind == "call":
            raise StoreError("the disk is full")

    monkeypatch.setattr("groundcritic.loop.recorder.save_step", full)
    with pytest.warns(RuntimeWarning, match="the disk is full"):
        outcome, _ = rewrite([RIGHT], store=tmp_path / "s")
    assert (outcome.draft, outcome.run, outcome.steps[-1].kind) == (RIGHT, None, "outcome")


@pytest.mark.parametrize(
    ("reply", "rescued"),
    [("The hall opens at 9 am.", False), ("The hall seats one hundred and forty.", True)],
)
def test_a_true_number_about_something_else_is_no_rescue(reply, rescued):
    evidence = ["The hall seats 140. The hall opens at 9 am."]
    assert rewrite(reply, evidence=evidence, question="How many does the hall seat?")[0].ok is rescued


def test_after_an_empty_draft_the_first_written_answer_is_the_one_to_keep():
    outcome, _ = rewrite([WRONG, "It has a small stage."], draft="", max_attempts=2)
    assert (outcome.status, outcome.draft) == ("handoff", WRONG)


@pytest.mark.parametrize(
    ("text", "rescued"),
    [("I cannot help with that.", False), ("I don't know.", False), ("The cache cannot hold it.", True)],
)
def test_a_refusal_inside_json_is_no_rescue(text, rescued):
    checklist = {"schema": {"type": "object"}, "ground": []}
    assert rewrite(json.dumps({"answer": text}), "Gladly!", [], checklist=checklist)[0].ok is rescued
