import json

import pytest

from groundcritic import Critic, Finding, repair
from groundcritic.llm import ScriptedModel

PROS = {"type": "array", "items": {"type": "string"}, "minItems": 2, "uniqueItems": True}
SCHEMA = {
    "type": "object",
    "properties": {"choice": {"type": "string"}, "pros": PROS},
    "required": ["choice", "pros"],
    "additionalProperties": False,
}
SHORT, WHOLE = {"choice": "steel", "pros": ["cheap"]}, {"choice": "steel", "pros": ["cheap", "tough"]}


def rewrite(replies, draft, schema=SCHEMA):
    model = ScriptedModel(replies)
    text = draft if isinstance(draft, str) else json.dumps(draft)
    return repair(text, [], checklist={"schema": schema, "ground": []}, model=model), model


@pytest.mark.parametrize(
    "reply",
    [
        {"pros": ["cheap", "tough"]},
        {"pros": ["tough"]},
        {"pros": ["tough", "tough", "tough"]},
        {"pros": ["cheap", "tough", "cheap"]},
        ["cheap", "tough"],
        {"choice": "changed for no reason", "pros": ["cheap", "tough"]},
        "```json\n{'pros': ['cheap', 'tough',]}\n```",
    ],
)
def test_a_one_item_list_is_asked_for_alone_and_sound_fields_stay(reply):
    outcome, model = rewrite([reply], SHORT)
    assert json.loads(outcome.draft) == WHOLE
    assert list(model.requests[0].schema["properties"]) == ["pros"]


def test_a_list_of_repeats_is_not_shown_to_the_model_again():
    outcome, model = rewrite([{"pros": ["cheap"] * 3}, {"pros": ["tough"] * 3}], SHORT)
    assert ["cheap" in request.prompt for request in model.requests] == [True, False]
    assert json.loads(outcome.draft) == WHOLE


def test_missing_keys_are_asked_for_and_forbidden_ones_go():
    outcome, model = rewrite([{"choice": "steel"}], {"pros": WHOLE["pros"], "mood": "glad"})
    assert (json.loads(outcome.draft), model.requests[0].schema["required"]) == (WHOLE, ["choice"])


def test_an_unreadable_reply_does_not_cost_the_sound_fields():
    assert json.loads(rewrite(["Happy to help!", {"pros": ["tough"]}], SHORT)[0].draft) == WHOLE


def test_text_that_is_no_json_is_asked_for_whole_and_comes_back_clean():
    outcome, model = rewrite([f"Sure!\n```json\n{json.dumps(WHOLE)}\n```"], "Steel, I think.")
    assert (outcome.draft, model.requests[0].schema["required"]) == (json.dumps(WHOLE), ["choice", "pros"])


def test_definitions_travel_with_the_field():
    schema = SCHEMA | {
        "properties": {"choice": {}, "pros": {"$ref": "#/$defs/list"}},
        "$defs": {"list": PROS},
    }
    outcome, model = rewrite([WHOLE], SHORT, schema)
    assert (outcome.ok, model.requests[0].schema["$defs"]) == (True, {"list": PROS})


def test_an_empty_object_is_no_rescue():
    assert not rewrite("{}", "Steel, I think.", {"type": "object"})[0]


def test_fields_are_patched_in_place_and_keep_their_types():
    def seats(case):
        return [Finding(rule="seats", pointer="/seats", message="No.", replacement="140")] * (
            "410" in case.draft
        )

    draft = {"note": "The deposit is 90 euros.", "seats": 410}
    critic = Critic({"schema": {"type": "object"}, "ground": ["/note"]}, rules=[seats])
    outcome = repair(json.dumps(draft), ["The deposit is 60 euros."], critic=critic)
    assert (outcome.route, json.loads(outcome.draft)) == (
        "patch",
        {"note": "The deposit is 60 euros.", "seats": 140},
    )


def test_dropping_a_contradicted_field_is_no_rescue():
    evidence = [{"id": "hall", "json": {"name": "Atrium", "seats": 140}}]
    options = {"checklist": {"schema": {"type": "object"}}, "patch": False}
    assert not repair(
        '{"name": "Atrium", "seats": 410}', evidence, model=lambda _: {"name": "Atrium"}, **options
    )


def test_private_evidence_in_a_key_is_masked_too():
    evidence = ["The hall seats 140.", {"id": "note", "json": {"code": "ZEBRA-9921"}, "private": True}]
    schema = {"type": "object", "properties": {"seats": {"type": "integer"}}, "additionalProperties": False}
    model = ScriptedModel('{"seats": 140}')
    draft = '{"seats": 410, "ZEBRA-9921": 7}'
    assert repair(draft, evidence, checklist={"schema": schema}, model=model, patch=False).ok
    assert '"seats": 410' in model.requests[0].prompt
    assert "ZEBRA" not in model.requests[0].prompt
