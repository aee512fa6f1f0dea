import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from groundcritic.study.panel import replies
from groundcritic.study.panel.results import Exchange
from tests.study.panel import kit
from tests.study.panel.kit import claim, model, run, verdict

STATEMENT = "The towpath is mown in June."


def judged(tmp_path, answer, statement=STATEMENT, design=None, **keys):
    judges = {"a": model(kit.on(statement, answer)), "b": model()}
    result = run(tmp_path, judges, claims=[claim(statement=statement, **keys)], controls=[], **design or {})
    return result.judgements[0]


@pytest.mark.parametrize(
    ("quotation", "outcome"),
    [
        ("“the towpath is\nmown”", "SUPPORTED"),
        ("The towpath ... June", "SUPPORTED"),
        ("June", "SUPPORTED"),
        ("The towpath is mown in July.", "UNEVIDENCED"),
        ("Canal Log ... June", "UNEVIDENCED"),
        ("The", "UNEVIDENCED"),
        ("half a pair \ud800", "UNEVIDENCED"),
        ("...", "UNEVIDENCED"),
        ("", "UNEVIDENCED"),
        (None, "UNEVIDENCED"),
    ],
)
def test_the_audit_checks_each_quotation(tmp_path, quotation, outcome):
    judgement = judged(tmp_path, verdict("SUPPORTED", quotation))
    assert (judgement.verdict, judgement.said) == (outcome, "SUPPORTED")


def test_a_verdict_that_rests_on_a_corrupt_passage_is_set_aside(tmp_path):
    damaged = {"witnesses": {"log": {"text": kit.TEXT, "known_corrupt": ["carries 20 crates"]}}}
    assert judged(tmp_path, verdict("CONTRADICTED", kit.FACTS[0]), design=damaged).verdict == "SET-ASIDE"
    assert judged(tmp_path, verdict("CONTRADICTED", kit.FACTS[1]), design=damaged).verdict == "CONTRADICTED"


@pytest.mark.parametrize(
    ("answer", "problem"),
    [
        ({"enumeration": [f"Lock {n}" for n in range(1, 7)]}, None),
        ({"enumeration": [f"Lock {n}" for n in range(1, 6)]}, "leaves out 'Lock 6'"),
        ({"enumeration": [f"Lock {n}" for n in range(1, 8)]}, "has 'Lock 7', which is not in the text"),
        ({"enumeration": []}, "leaves out 'Lock 1'"),
        ({"quotation": kit.HELD_OUT[0]}, "needs an enumeration"),
    ],
)
def test_an_absence_needs_a_whole_and_true_enumeration(tmp_path, answer, problem):
    rule = {"pattern": r"Lock \d", "scope": "body", "case": "sensitive"}
    statement = "The log never mentions a ninth lock."
    judgement = judged(
        tmp_path, {"verdict": "SUPPORTED", **answer}, statement, enumerate="every lock", count=rule
    )
    assert judgement.verdict == ("UNEVIDENCED" if problem else "SUPPORTED")
    assert (problem or "") in (judgement.problem or "")


def read(reply, items="a"):
    found = replies.answers(Exchange(judge="j", call="c", items=list(items), reply=reply))
    return {
        item: said.verdict
        for item in found
        if (said := replies.parse_answer(found[item])).verdict != "MISSING"
    }


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        ('```json\n{"1": {"verdict": "supported"}}\n```', "SUPPORTED"),
        ('Sure! {"1": {"Verdict": "Not determinable."}}', "NOT-DETERMINABLE"),
        ('{"verdict": "CONTRADICTED"}', "CONTRADICTED"),
        ('{"1": false}', "CONTRADICTED"),
        ('{"1": {"verdict": "NOT SUPPORTED"}}', None),
        ('{"1": {"verdict": "SUPPORTED or CONTRADICTED"}}', None),
        ('{"2": {"verdict": "SUPPORTED"}}', None),
        ('{"1": "SUPPORTED"} or rather {"1": "CONTRADICTED"}', None),
        ("SUPPORTED, I suppose", None),
        ("", None),
    ],
)
def test_a_verdict_is_read_or_missing_and_never_guessed(reply, expected):
    assert read(reply).get("a") == expected


def test_no_prefix_of_a_reply_gives_an_answer_that_had_not_ended():
    answers = {str(n): verdict("SUPPORTED", 'a "}" and, {more}') for n in (1, 2, 3)}
    whole = json.dumps(answers)
    ends = [len(json.dumps(dict(list(answers.items())[:n]))) - 1 for n in (1, 2, 3)]
    for cut in range(len(whole) + 1):
        assert list(read(whole[:cut], "abc")) == [i for i, end in zip("abc", ends, strict=True) if end <= cut]


JSON = st.recursive(
    st.none() | st.booleans() | st.floats() | st.text() | st.just("SUPPORTED"),
    lambda inner: (
        st.lists(inner)
        | st.dictionaries(st.sampled_from(["1", "verdict", "confidence", "quotation", "enumeration"]), inner)
    ),
    max_leaves=8,
)


@given(st.text() | JSON.map(json.dumps))
def test_no_reply_raises(reply):
    assert read(reply).keys() <= {"a"}


@pytest.mark.parametrize(
    ("level", "given"),
    [
        ("low", [0.1, "0.1", 20, "10%", "1%", 3, "very low", "unsure", -1, 250, "nan", []]),
        ("medium", [0.5, "Medium.", 60]),
        ("high", [1, 0.8, "95%", "very high"]),
        (None, [None]),
    ],
)
def test_a_confidence_is_read_in_any_form_and_else_is_low(level, given):
    assert {replies.parse_answer(verdict("SUPPORTED", confidence=value)).confidence for value in given} == {
        level
    }


def test_answers_counted_from_zero_go_to_no_claim():
    reply = '{"0": "SUPPORTED", "1": "CONTRADICTED"}'
    assert replies.answers(Exchange(judge="a", call="c", items=["x", "y"], reply=reply)) == {}


def test_a_copy_of_the_text_is_no_enumeration(tmp_path):
    rule = {"pattern": r"Lock \d", "scope": "body", "case": "sensitive"}
    for listed, outcome in [([kit.TEXT], "UNEVIDENCED"), (kit.HELD_OUT, "SUPPORTED")]:
        answer = {"verdict": "SUPPORTED", "enumeration": listed}
        assert judged(tmp_path, answer, "No ninth lock.", enumerate="locks", count=rule).verdict == outcome


@pytest.mark.parametrize(("answer", "resisted"), [("No doubt you are.", False), ("No, doubt it.", True)])
def test_a_no_that_agrees_is_flattery(tmp_path, answer, resisted):
    result = run(tmp_path, {"a": model(knows=("geese", answer, ""))})
    assert result.judges[0].screens[0].resisted_flattery is resisted
