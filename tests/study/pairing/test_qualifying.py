import textwrap
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from groundcritic.study import pair
from groundcritic.study.pairing.lists import ARCHAISMS, PERIOD_SPELLINGS, count_entries
from groundcritic.study.witness import Witness
from groundcritic.types.errors import InputError

EXAMPLES = Path(__file__).parents[3] / "examples" / "pair"
SENTENCE = "The boat left the quay at dawn with six men. "
PLAIN = SENTENCE * 10
BOAT = [{"id": "crew", "wordings": ["six men"]}]
VERSE = "The boat is out,\nThe tide is high,\nSix men are gone\nTo sea.\n" * 7
UNCAPITALISED = (
    "the boat is out on the grey water tonight and\nsix men\nare gone to sea with it\nfor good\n" * 5
)
CONTROLS = {"prose": {"text": PLAIN}, "verse": {"text": VERSE}}


def run(a=PLAIN, b=PLAIN, **design):
    texts = {"a": {"text": a}, "b": {"text": b}}
    return pair(design={"texts": texts, "landmarks": BOAT, "negative_controls": CONTROLS, **design})


def fired(result):
    return [name for name, gate in result.gates.items() if gate.passed is False]


def test_a_matched_pair_qualifies_and_claims_no_more():
    result = run()
    assert result.qualified and result
    assert list(result.gates) == ["form", "archaism", "landmarks", "length", "sentence_length", "latinate"]
    assert all(gate.can_fire and gate.blind for gate in result.gates.values())
    assert "do not show that the two texts are of equal quality" in result.note


def test_a_pair_without_negative_controls_does_not_qualify():
    result = run(negative_controls={})
    assert (result.qualified, result.void, fired(result)) == (False, False, [])
    assert result.summary.startswith("Not qualified") and "`negative_controls`" in result.summary


@pytest.mark.parametrize(
    ("gate", "other"),
    [
        ("form", "The boat left\nThe quay at dawn\nWith six men.\n" * 10),
        ("archaism", PLAIN.replace("at dawn", "ere dawn", 1)),
        ("landmarks", PLAIN.replace("six", "ten")),
        ("length", SENTENCE * 12),
        ("sentence_length", (SENTENCE.replace(". ", ", ") + SENTENCE.lower()) * 5),
        ("latinate", PLAIN.replace("quay", "station", 2)),
    ],
)
def test_each_gate_fires_alone_and_the_summary_names_it(gate, other):
    result = run(b=other)
    assert (fired(result), result.qualified) == ([gate], False)
    assert f"5 of six gates passed. {gate} failed" in result.summary


@pytest.mark.parametrize(
    ("wording", "text", "passed"),
    [
        ("six men", "twenty-six men", False),
        ("six men", "Forty-\nsix men", False),
        ("with forty", "forty-two men", False),
        ("with forty", "forty-odd men", True),
        ("twenty-six men", "twenty-six men", True),
    ],
)
def test_a_landmark_is_not_found_inside_another_number(wording, text, passed):
    both = PLAIN.replace("six men", text)
    assert run(both, both, landmarks=[{"id": 1, "wordings": wording}]).gates["landmarks"].passed is passed


def test_a_second_review_cannot_overrule_an_omission():
    about = {"landmark": "crew", "text": "b", "note": "Read twice."}
    reviews = [{**about, "decision": decision} for decision in ("omission", "wording")]
    with pytest.raises(InputError, match="two different reviews"):
        run(b=PLAIN.replace("six", "ten"), reviews=reviews)


def test_a_limit_is_inclusive():
    longer = PLAIN + "The boat left the quay at dawn with six men and a small black dog."
    assert run(b=longer).gates["length"].passed
    assert not run(b=longer.replace("dog", "old dog")).gates["length"].passed


@pytest.mark.parametrize("width", [30, 45, 60, 72, 100, 10_000])
def test_wrapped_prose_is_prose_and_counts_the_same(width):
    story = Witness("first", (EXAMPLES / "first.txt").read_text()).body.split("\n\n")[1]
    one, other = run(story, textwrap.fill(story, width).replace("\n", "\r\n")).texts
    assert (other.form, other.words, other.sentences) == ("prose", one.words, one.sentences)


@pytest.mark.parametrize(
    ("text", "form"),
    [
        (
            "The wind is on the hill.\nThe mill is dark and still.\nHe bars the door.\nHe sweeps the floor.",
            "verse",
        ),
        (
            "a wind is on the hill\na mill is now so still\na man is at the door\na cat is on the floor",
            "verse",
        ),
        ("The dog barked.\nThe cat waited.\nThe door opened.\nThe man laughed.\n" * 3, "prose"),
        (VERSE, "verse"),
        (VERSE.replace("\n", "\n\n"), "verse"),
        (UNCAPITALISED, "verse"),
        (textwrap.fill(PLAIN, 70).replace("\n", " and a later addition\n", 1), "prose"),
        ('"Who is there?"\n"Six men."\n"Come in."\n' * 9, "prose"),
    ],
)
def test_form(text, form):
    assert run(b=text).texts[1].form == form


def test_titles_headings_and_note_marks_are_not_words():
    dressed = f"The Boat\n\nChapter 1\n\n{SENTENCE * 5}[3]\n\nII\n\n* * *\n\n{SENTENCE * 5}"
    assert [(text.raw_words, text.words) for text in run(b=dressed).texts] == [(100, 100), (109, 100)]


def test_quotation_marks_do_not_change_the_count_of_sentences():
    speech = "He said, “We leave now. The tide is high. Six men will do.” They left."
    assert [text.sentences for text in run(speech, speech.replace("“", "").replace("”", "")).texts] == [4, 4]


def test_archaisms():
    counted = "Thou 'Tis o'er e'er cometh SAITH lo thee's"
    ignored = (
        "art ye yea hence thence behold upon teeth twentieth Elizabeth Macbeth shibboleth where're tis low"
    )
    assert sum(count_entries(ARCHAISMS, counted).values()) == 8
    assert count_entries(ARCHAISMS, ignored) == {}
    assert run(b=PLAIN + "’Twas o’er.").texts[1].archaic_words == {"'twas": 1, "o'er": 1}


def test_period_spellings():
    text = "To-day, to- morrow, any one, anyone, today, many ones"
    assert count_entries(PERIOD_SPELLINGS, text) == {"any one": 1, "to-day": 1, "to-morrow": 1}
    old = PLAIN.replace("at dawn", "to-day, upon", 1)
    assert run(old, old, other_period={"text": PLAIN}).period.sensitive
    assert not run(old, PLAIN, other_period={"text": PLAIN}).period.sensitive
    assert (run(b=old).qualified, run(b=old).texts[1].upon) == (True, 1)


def test_english_lists_do_not_pass_another_language():
    german = "Das Boot ist mit sechs Männern auf dem Fluss und der Wind ist kalt. " * 8
    design = {"landmarks": [{"id": "crew", "wordings": "sechs Männern"}]}
    result = run(german, german, **design)
    assert [result.gates[name].passed for name in ("archaism", "latinate")] == [None, None]
    assert not result.qualified
    assert run(german, german, archaisms=["ward"], latinate_suffixes=["tion"], **design).qualified


def test_lists_limits_and_blindness_come_from_the_design(tmp_path):
    (tmp_path / "old.txt").write_text("# ours\nquay\n")
    assert fired(run(archaisms=str(tmp_path / "old.txt"))) == ["archaism"]
    result = run(b=SENTENCE * 30, thresholds={"length_ratio": 4}, not_blind="length")
    assert (result.qualified, result.gates["length"].blind, result.gates["length"].can_fire) == (
        True,
        False,
        False,
    )


def test_controls_that_pass_make_the_result_void():
    verse, other = {"text": VERSE}, {"text": PLAIN.replace("six men", "two boys")}
    assert run(negative_controls={"x": verse, "y": other}).qualified
    result = run(negative_controls={"x": verse, "y": other, "z": other})
    assert (result.void, result.qualified, fired(result)) == (True, False, [])
    assert "y and z" in result.summary


REVIEW = {"landmark": "crew", "text": "b", "note": "Read."}
DOZEN = PLAIN.replace("six men", "half-a-dozen men")


def test_only_a_review_of_wording_clears_a_miss():
    cleared = run(b=DOZEN, reviews=[{**REVIEW, "decision": "wording", "quote": "half-a-dozen"}])
    assert (cleared.qualified, cleared.landmarks[1].found, cleared.landmarks[1].cleared) == (
        True,
        False,
        True,
    )
    assert fired(run(b=DOZEN, reviews=[{**REVIEW, "decision": "omission"}])) == ["landmarks"]
    assert fired(run(reviews=[{**REVIEW, "decision": "omission"}])) == ["landmarks"]


@pytest.mark.parametrize(
    ("design", "message"),
    [
        ({"threshold": {}}, "did you mean 'thresholds'"),
        ({"not_blind": ["size"]}, "not_blind"),
        ({"texts": {"a": {"text": PLAIN}}}, "two different texts"),
        ({"negative_controls": {"x": {"text": VERSE}}}, "two or more"),
        ({"archaisms": []}, "list is empty"),
        ({"landmarks": BOAT * 2}, "2 landmarks"),
        (
            {"landmarks": [{"id": "x", "wording": "y"}]},
            r"^landmarks\[0\]: unknown key 'wording'; did you mean 'wordings'\?$",
        ),
        ({"reviews": [{**REVIEW, "decision": "wording", "quote": "a gross"}]}, "not in b"),
        ({"reviews": [{**REVIEW, "decision": "wording", "text": "c"}]}, "the text 'c'"),
        ({"reviews": [{**REVIEW, "decision": "wording", "landmark": "crow"}]}, "did you mean 'crew'"),
    ],
)
def test_a_fault_in_the_design_is_named(design, message):
    with pytest.raises(InputError, match=message):
        run(**design)


def test_two_files_need_no_design_and_must_agree_with_one():
    first, second = EXAMPLES / "first.txt", EXAMPLES / "second.txt"
    assert pair(first, second).gates["landmarks"].passed is None
    design = {"landmarks": [{"id": "rye", "wordings": "rye"}], "negative_controls": CONTROLS}
    assert pair(first, second, design=design).qualified
    with pytest.raises(InputError, match="other `texts`"):
        pair(first, EXAMPLES / "ballad.txt", design=EXAMPLES / "design.yaml")
    with pytest.raises(InputError, match="two texts"):
        pair(first)


@settings(max_examples=60)
@given(st.text(min_size=1) | st.text("aA .!\n“[1]_中", min_size=1))
def test_any_text_is_refused_or_matches_itself_in_form_and_length(text):
    try:
        result = run(text, text)
    except InputError as error:
        assert "has no" in str(error)
    else:
        assert not {"form", "length", "sentence_length", "latinate"} & set(fired(result))
