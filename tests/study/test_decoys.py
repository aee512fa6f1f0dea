import re
from random import Random

import pytest

from groundcritic.study.decoys.editing import Editor
from groundcritic.study.decoys.mentions import Mentions
from groundcritic.study.decoys.wording import reworded

ROOMS = [{"room": "Alder", "seats": 140, "floor": 2}, {"room": "Birch", "seats": 60, "floor": 3}]
REFUND = "The fee is refunded if the ticket is unused."
TWO_FACTS = "The engine house was built of stone. The village school was closed for the winter."


def decoys(draft, kind, evidence=None, outside=()):
    mentions = Mentions([evidence or draft], "en")
    edits = (Editor(mentions, Random(seed), outside).decoy(draft, kind) for seed in range(12))
    return {edit.apply(draft) for edit in edits if edit}


@pytest.mark.parametrize(
    ("draft", "kind", "evidence", "pattern"),
    [
        ("Alder seats 140.", "other-value", ROOMS, r"Alder seats 60\.|Birch seats 140\."),
        (
            "The fee is $1,250.50 a season.",
            "invented-value",
            None,
            r"The fee is \$(?!1,250)[\d,]+\.\d\d a season\.",
        ),
        ("The mill opened in 1887.", "invented-value", None, r"The mill opened in (?!1887)1[89]\d\d\."),
        ("The yard keeps six horses.", "invented-value", None, r"The yard keeps (?!six)[a-z]+ horses\."),
        ("Last year, Norpost bought Velmar.", "swapped-roles", None, r"Last year, Velmar bought Norpost\."),
        ("Sales were 40 in spring and 55 in autumn.", "swapped-roles", None, r".* 55 in spring and 40 .*"),
        ("Sales rose sharply.", "reversed", None, r"Sales fell sharply\."),
        ("The gate is locked at night.", "reversed", None, r"The gate is not locked at night\."),
        ("The gate is not locked at night.", "reversed", None, r"The gate is locked at night\."),
        (REFUND, "dropped-condition", None, r"The fee is refunded\."),
        (
            "The engine house is of stone.",
            "added-claim",
            TWO_FACTS,
            r".* (The engine house was closed|The village school was built).*",
        ),
    ],
)
def test_one_thing_changes(draft, kind, evidence, pattern):
    found = decoys(draft, kind, evidence)
    assert found and all(re.fullmatch(pattern, decoy) for decoy in found), found


@pytest.mark.parametrize(
    ("draft", "kind", "evidence"),
    [
        ("One room seats 140.", "other-value", ROOMS),
        ("The wall is more than 40 metres long.", "invented-value", None),
        ("The wall is not 40 metres long.", "invented-value", None),
        ("Delivery takes 3-5 days.", "invented-value", None),
        ("If the yard keeps six horses, it pays more.", "invented-value", None),
        ('The sign says "room for 40 people" in red.', "invented-value", None),
        ("Last year, Norpost merged with Velmar.", "swapped-roles", None),
        ("Last year, Norpost and Velmar grew.", "swapped-roles", None),
        ("Some gates are locked at night.", "reversed", None),
        ("She left because the gate was locked tight.", "reversed", None),
        ("Your question is a good one.", "reversed", REFUND),
        ("The fee is due even if the ticket is unused.", "dropped-condition", None),
    ],
)
def test_no_decoy_where_the_change_might_be_true(draft, kind, evidence):
    assert decoys(draft, kind, evidence) == set()


def test_a_new_figure_is_nowhere_in_the_evidence():
    draft = "The yard keeps 10 horses."
    assert decoys(draft, "invented-value", f"{draft} It once had 6, then seven, then 14.") == {
        draft.replace("10", "17")
    }


def test_an_outside_claim_says_something_that_the_evidence_does_not():
    outside = [REFUND, "The ticket also covers parking, lunch and a guided tour [2]."]
    found = decoys(REFUND, "outside-claim", outside=outside)
    assert found and all(decoy.endswith("lunch and a guided tour.") for decoy in found)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("However, it has 3 floors and is not full.", "Even so, it has three floors and isn't full."),
        (
            'Sales often rise 5%, and he said "often" [2].',
            'Sales frequently rise 5 percent, and he said "often" [2].',
        ),
        ("The hall seats 140.", "According to the text, the hall seats 140."),
        ("Alder seats 140.", "Alder seats 140."),
    ],
)
def test_a_rewording_keeps_the_meaning_and_every_quotation(text, expected):
    assert reworded(text) == expected
