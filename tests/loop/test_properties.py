import json

from hypothesis import given, settings
from hypothesis import strategies as st

from groundcritic import check, repair
from groundcritic.llm import ModelError, Reply, ScriptedModel
from groundcritic.llm.responses import read_reply

EVIDENCE = [
    "The hall seats 140. The deposit is 60 euros.",
    {"text": "Ostend shuts in March.", "private": True},
]
LIST = {"type": "array", "minItems": 2, "uniqueItems": True}
SCHEMAS = [
    None,
    True,
    LIST,
    {"properties": {"a": LIST, "b": True}, "required": ["a", "b"], "additionalProperties": False},
    {"properties": {"a": {"$ref": "#"}, "b": {"type": "string"}}, "required": ["b"], "type": "object"},
]
PIECES = [
    "The hall seats 410.",
    "The hall seats 140.",
    "Ostend shuts in March.",
    "I do not know.",
    "DELETE",
    "[7]",
]
PIECES += ["Answer:", "the draft", "\n", "Yes,", '"', "{"]


def values(keys):
    scalars = st.none() | st.integers(0, 500) | st.sampled_from(PIECES)
    nest = lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(keys), inner)  # noqa: E731
    return st.recursive(scalars, nest, max_leaves=6)


texts = st.lists(st.sampled_from(PIECES), max_size=4).map(" ".join) | values(["a", "b", "c/~"]).map(
    json.dumps
)
replies = st.builds(Reply, texts | st.text(max_size=9), st.sampled_from(["stop", "stop", "length"]))


@settings(max_examples=120)
@given(
    texts, st.lists(replies, max_size=4), st.sampled_from(SCHEMAS), st.sampled_from([None, []]), st.booleans()
)
def test_whatever_a_model_says_success_means_that_the_critic_passes_the_draft(
    draft, script, schema, ground, patch
):
    model, checklist = ScriptedModel(script), {"schema": schema, "ground": ground}
    outcome = repair(draft, EVIDENCE, checklist=checklist, model=model, large_model=model, patch=patch)
    assert outcome.ok == outcome.report.ok == (outcome.reason is None)
    assert outcome.attempts <= 4
    assert not outcome.ok or check(outcome.draft, EVIDENCE, checklist=checklist).ok
    assert outcome.ok or outcome.reason
    assert not any("Ostend" in request.prompt for request in model.requests)


@given(values(["choices", "message", "content", "usage", "error", "code", "finish_reason", "prompt_tokens"]))
def test_any_body_gives_text_or_a_model_error(body):
    for whole in (body, {"choices": [body]}, {"choices": [{"message": body}], "usage": body}):
        try:
            assert isinstance(read_reply(json.dumps(whole)).text, str)
        except ModelError as error:
            assert error.billable
