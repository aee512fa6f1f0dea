import re
import unicodedata
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from groundcritic.text.folding import TABLE, fold, folds_between, normalise

TYPOGRAPHIC = st.text(
    "ab1é e\u0301\u1112\u1161\u11ab中.,-*_\"'" + "".join(characters for characters, _ in TABLE.values())
)


@pytest.mark.parametrize(
    ("text", "folded"),
    [
        ("l’a lʼa l‘a", "l'a l'a l'a"),
        ("“a” «b» „c“", '"a" "b" "c"'),
        ("a—b a–b a--b a——b", "a-b a-b a-b a-b"),
        ("a\u00a0b\u202fc\u2009d  e\r\n   f", "a b c d e f"),
        ("a… b... c. . . d.\n. .", "a... b... c... d..."),
        ("e\u0301te\u0301 co\u00adop", "été coop"),
        ("The Case stays, 1,500 and *stars* too", "The Case stays, 1,500 and *stars* too"),
    ],
)
def test_the_table(text, folded):
    assert fold(text).text == folded


@pytest.mark.parametrize(
    ("text", "folded"),
    [
        (" « non ! » ", '"non!"'),
        (" oil lamp ", "oil lamp"),
        ("to-\nmorrow", "to-morrow"),
        ("大北\n\n  風 S 門", "大北風S門"),
        ("한국 사람", "한국 사람"),
        ("हिंदी में", "हिंदी में"),
        ("pages 1, 500", "pages 1, 500"),
        ("**bold** _it_ snake_case 2*3 2 * 3", "bold it snake_case 2*3 2*3"),
    ],
)
def test_a_tight_fold_keeps_only_spaces_that_part_words(text, folded):
    assert fold(text, tight=True, emphasis="*_").text == folded


def test_spans_lead_back_through_every_pass():
    text = "Il\u00a0dit …\r\n  « e\u0301te\u0301 » fin"
    folded = fold(text, tight=True)
    start = folded.text.index("été")
    assert text[slice(*folded.span(start, start + 3))] == "e\u0301te\u0301"
    assert text[slice(*folded.span(3, 9))] == "dit …"


def test_normalise_leaves_typography():
    assert normalise("e\u0301’\r\n—\r").text == "é’\n—\n"


def test_only_folds_that_differ_are_named():
    assert folds_between("it's “so” — yes", "it’s “so” —\nyes") == {"apostrophe", "line-wrap", "space"}
    assert folds_between("été", "e\u0301te\u0301") == {"nfc"}
    assert folds_between("é’", "é’") == set()


@given(TYPOGRAPHIC, st.booleans())
def test_every_letter_maps_back_to_itself_in_order(text, tight):
    folded = fold(text, tight=tight, emphasis="*_")
    spans = [folded.span(at, at + 1) for at in range(len(folded.text))]
    assert spans == sorted(spans)
    for character, (start, end) in zip(folded.text, spans, strict=True):
        assert 0 <= start < end <= len(text)
        assert not character.isalnum() or character in unicodedata.normalize("NFC", text[start:end])


@given(TYPOGRAPHIC)
def test_composed_and_decomposed_text_fold_alike(text):
    assert fold(unicodedata.normalize("NFD", text)).text == fold(unicodedata.normalize("NFC", text)).text


def test_the_manual_lists_every_code_point_of_the_table():
    page = (Path(__file__).parents[2] / "docs" / "studies.md").read_text(encoding="utf-8")
    for name, (characters, _) in TABLE.items():
        row = re.search(rf"^\| `{name}` \|(.*)", page, re.MULTILINE)[1].replace("Tab", "U+0009")
        ranges = re.findall(r"U\+(\w{4})(?: to U\+(\w{4}))?", row)
        listed = {code for low, high in ranges for code in range(int(low, 16), int(high or low, 16) + 1)}
        assert listed == set(map(ord, characters)), name
