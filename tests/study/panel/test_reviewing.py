import json

import pytest

from groundcritic.llm import BudgetError, ModelError, Price, Reply, ScriptedModel
from groundcritic.study import freeze, lint, resolve_objection, review, run_panel, verify
from groundcritic.types.errors import InputError
from tests.study.panel import kit

BLOCKER = {
    "severity": "blocker",
    "about": "controls",
    "objection": "Every decoy is over 69.",
    "fix": "Mix them.",
}
MINOR = {
    "severity": "Should fix",
    "about": "c1",
    "objection": "It is copied from the text.",
    "fix": "Reword.",
}


def reviewer(*objections, **keys):
    return ScriptedModel(json.dumps({"objections": objections}), **keys)


def test_an_open_blocker_keeps_a_run_from_calibrating_and_that_result_still_verifies(tmp_path):
    path, judges = kit.write(tmp_path), {"a": kit.model(), "b": kit.model()}
    freeze(path)
    review(path, reviewer(BLOCKER), maker="Southwind")
    blocked = run_panel(path, judges=judges)
    assert (blocked.conclusion, "open-objection" in blocked.reason) == ("not-calibrated", True)
    resolve_objection(path, 1, "accepted", "A known limit.")
    assert run_panel(path, judges=judges).conclusion == "calibrated"
    assert verify(path, blocked).ok


@pytest.mark.parametrize(
    ("design", "names"),
    [
        ({"texts": {"a": {"text": "One."}, "b": {"text": "Two."}}}, ["no-landmarks", "no-negative-controls"]),
        (
            {"witnesses": {"w": {"text": "One."}}, "claims": [{"id": "c", "count": {"word": "One"}}]},
            ["no-counting-rule"],
        ),
    ],
)
def test_a_pair_and_an_audit_are_linted_and_reviewed_too(tmp_path, design, names):
    path, model = tmp_path / "design.json", reviewer(BLOCKER)
    path.write_text(json.dumps({**design, "author_maker": "none"}))
    assert [fault.name for fault in lint(path)] == names
    assert review(path, model, maker="Southwind").blocked
    assert "One." in model.requests[0].prompt and "Decoys" not in model.requests[0].prompt
    with pytest.raises(InputError, match="open-objection"):
        freeze(path)
    resolve_objection(path, 1, "rejected", "It is about a panel.")
    assert freeze(path).frozen_at


def test_an_open_blocker_stops_the_freeze_until_it_has_a_disposition(tmp_path):
    path, model = kit.write(tmp_path), reviewer(BLOCKER, MINOR)
    record = review(path, model, maker="Southwind")
    assert [(o.number, o.severity) for o in record.objections] == [(1, "blocker"), (2, "should-fix")]
    assert "The towpath is mown in June." in model.requests[0].prompt
    with pytest.raises(InputError, match="Every decoy is over 69"):
        freeze(path)
    assert review(path, reviewer(), maker="Southwind").blocked
    settled = resolve_objection(path, 1, "rejected", "Judges see five claims at a time.")
    assert (settled.objections[0].disposition, settled.blocked) == ("rejected", False)
    assert [fault.place for fault in lint(path)] == ["objection 2"]
    assert freeze(path).frozen_at


def test_fixed_needs_a_changed_design_and_every_disposition_a_note(tmp_path):
    path = kit.write(tmp_path)
    review(path, reviewer(BLOCKER), maker="Southwind")
    for arguments, message in [
        ((1, "fixed", "Done."), "has not changed"),
        ((1, "rejected", " "), "needs a note"),
        ((2, "rejected", "No."), "has no objection 2"),
        ((1, "ignored", "No."), "disposition"),
    ]:
        with pytest.raises(InputError, match=message):
            resolve_objection(path, *arguments)
    assert not resolve_objection(kit.write(tmp_path, seed=3), 1, "fixed", "Done.").blocked


@pytest.mark.parametrize(
    ("author", "maker"),
    [("Northwind", "north-wind"), ("Northwind", " "), ("Northwind", "Northwind Inc."), (None, "Any")],
)
def test_the_reviewer_is_from_another_maker(tmp_path, author, maker):
    model = reviewer()
    with pytest.raises(InputError, match="maker"):
        review(kit.write(tmp_path, author_maker=author), model, maker=maker)
    assert model.requests == []


@pytest.mark.parametrize(
    "reply",
    [
        "Looks good to me!",
        '{"verdict": "fine"}',
        '{"objections": [',
        '{"objections": [{"severity": "minor"}]}',
        Reply('{"objections": []}', "length"),
    ],
)
def test_an_unreadable_review_is_no_review(tmp_path, reply):
    with pytest.raises(ModelError):
        review(kit.write(tmp_path), ScriptedModel([reply]), maker="Southwind")
    assert not (tmp_path / "design.review.json").exists()


def test_a_review_keeps_to_the_budget_and_sends_no_address(tmp_path):
    judge = {"id": "m", "model": "m", "base_url": "http://127.0.0.1:9/inside", "key_env": "INSIDE_KEY"}
    path, free = kit.write(tmp_path, [judge], budget={"usd": 0.001}), reviewer(price=kit.FREE)
    with pytest.raises(BudgetError):
        review(path, reviewer(price=Price(1, 10)), maker="Southwind")
    review(path, free, maker="Southwind")
    assert "inside" not in free.requests[0].prompt.lower()


def test_an_objection_in_the_reviewer_s_own_form_is_kept_and_blocks(tmp_path):
    odd = {"severity": "grave", "about": ["d1", "d2"], "objection": "Too easy."}
    (objection,) = review(kit.write(tmp_path), reviewer(odd), maker="Southwind").objections
    assert (objection.severity, objection.about, objection.fix) == ("blocker", "d1, d2", "")
