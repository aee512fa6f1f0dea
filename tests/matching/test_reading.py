import pytest

from groundcritic import Case, check
from groundcritic.critic import matched_parts
from groundcritic.models.weights import shipped_weights


def read(draft, evidence=("x",), **fields):
    return matched_parts(Case(draft=draft, evidence=evidence, **fields), shipped_weights())[0]


def facts(case):
    return [fact for source in case.context.current for fact in source.facts]


@pytest.mark.parametrize(
    ("sentence", "kind"),
    [
        ("Thanks for waiting!", "courtesy"),
        ("Could you share your postcode?", "question"),
        ("I'll look at the logs next.", "plan"),
        ("The passages do not mention parking.", "abstention"),
        ("I could not reach the payment service.", "failure"),
        ("I have cancelled your order.", "done"),
        ("The hotel does not provide towels.", "fact"),
    ],
)
def test_a_sentence_has_a_kind(sentence, kind):
    assert [claim.kind for claim in read(sentence).claims] == [kind]


def test_markdown_structure():
    draft = "# Kit\n\nBring:\n1. **Two** ropes [1]\n\n```python\nrows[9]\n```\n"
    draft += "| Item | Kg |\n|--|--|\n| Tent | 3 |"
    claims = read(draft).claims
    assert [claim.form for claim in claims] == ["heading", "text", "text", "code", "header", "row"]
    item, row = claims[2], claims[-1]
    assert [word.lower for word in item.words] == ["two", "ropes"]
    assert (item.parent.text, item.parent.parent.text) == ("Bring:", "Kit")
    assert [cite.label for cite in item.cites] == ["1"]
    assert [(row.text[slice(*span)], header) for span, header in row.cells] == [("Tent", "Item"), ("3", "Kg")]


@pytest.mark.parametrize(
    "draft",
    [
        "    The tank leaks.",
        "<div>\nThe tank leaks.\n</div>",
        "The tank leaks.\n---",
        "```\nThe tank leaks.\n```",
        "~~The tank leaks.~~",
    ],
)
def test_markup_cannot_hide_a_claim(draft):
    assert any("leak" in claim.stems for claim in read(draft).sentences)


def test_a_marker_after_the_stop_belongs_to_the_sentence_before():
    claims = read("It floats. [1] It is red. [2]", ["a", "b"]).claims
    assert [[cite.source.id for cite in claim.cites] for claim in claims] == [["1"], ["2"]]


def test_ids_come_before_positions():
    (cite,) = read("It floats [1].", [{"id": "2", "text": "a"}, {"id": "1", "text": "b"}]).cites
    assert cite.source.position == 1


@pytest.mark.parametrize("result", [{"a/b": [7]}, '{"a/b": [7]}', "{'a/b': [7]}"])
def test_json_is_read_as_facts_also_inside_strings(result):
    (fact,) = facts(read("x", [{"id": "t", "json": result}]))
    assert (fact.pointer, fact.path, fact.value) == ("/a~1b/0", ("a/b",), 7)


def test_yaml_is_read_as_records_with_places_in_its_text():
    text = "- code: 007\n  at: 12:30\n- code: 008\n  at: 14:10\n"
    found = facts(read("x", [{"id": "t", "json": text}]))
    assert [(fact.key, text[slice(*fact.span)]) for fact in found[:2]] == [("code", "007"), ("at", "12:30")]
    assert found[0].record is found[1].record is not found[2].record


@pytest.mark.parametrize("text", ["order: #4411\nstate: open", "a: 1\na: 2", "a: 1\nb: " + "[" * 100_000])
def test_text_that_yaml_would_lose_a_part_of_is_read_as_text(text):
    (source,) = read("x", [{"id": "t", "json": text}]).context.current
    assert source.data is None and source.facts


def test_only_the_same_call_replaces_a_result():
    def call(name, city, **result):
        return {"id": name, "tool": "weather", "args": {"city": city}, **result}

    evidence = [call("old", "Oslo", json=1), call("other", "Rome", json=2), call("new", "Oslo", json=3)]
    context = read("x", [*evidence, call("late", "Rome", error="timeout")]).context
    assert [source.id for source in context.current] == ["other", "new"]


def test_search_finds_a_late_row_among_many_like_ones():
    rows = [
        {"name": f"{size} {colour} crate"}
        for size in ("small", "large")
        for colour in ("red", "blue")
        for _ in range(600)
    ]
    case = read("A large blue crate.", [{"id": "t", "json": rows}])
    ((_, passage),) = case.search.best(case.stems, 1)
    assert passage.facts[0].text == "large blue crate"


def test_a_lone_combining_mark_is_read():
    report = check("The mark \u0303 follows 2 letters.", ["The mark \u0303 follows 2 letters."])
    assert report.verdict == "pass"


@pytest.mark.parametrize(
    "draft", ["Scores lie in [0, 1].", "So abs(-200) + 1 = 201.", "That is 123 * 10^-6 = 0.000123."]
)
def test_an_interval_is_no_cite_and_a_formula_no_plain_sum(draft):
    report = check(draft, ["Scores lie between 0 and 1. The exponent is -200 or -6, and the digits 123."])
    assert not any(finding.certain for finding in report.findings)


def test_having_something_is_no_action():
    call = {"tool": "get_profile", "json": {"name": "A. Reader"}}
    assert check("I have your information on file.", [call]).ok
