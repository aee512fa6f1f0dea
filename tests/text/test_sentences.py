import pytest
from hypothesis import given
from hypothesis import strategies as st

from groundcritic.text.sentences import sentences
from groundcritic.text.tables import tables


@pytest.mark.parametrize(
    "parts",
    [
        ["It weighs approx. 3 kg.", "It is red."],
        ["We open at 9 a.m.", "The till closes later."],
        ["See No. 5 and fig. 2 for more.", "Then stop."],
        ["😀 Café closed.", "Try later!"],
        ["今日は休みです。", "明日は開きます。"],
        ["Der Kurs beginnt am 3. Mai.", "Er endet im Juni."],
    ],
)
def test_boundaries(parts):
    text = " ".join(parts)
    assert [text[start:end] for start, end in sentences(text)] == parts


def test_wrapped_prose_is_joined_and_log_lines_are_not():
    wrapped = "The keeper climbed the stair each evening and lit\r\nthe lamp before dark."
    assert sentences(wrapped) == [(0, len(wrapped))]
    assert len(sentences("name: pump\nstate: idle\ntest_a passed")) == 3


@given(st.text(st.characters(), max_size=200) | st.text(' .!?\n"a1A。', max_size=80), st.integers(8, 50))
def test_no_character_is_lost_or_doubled(text, longest):
    spans = sentences(text, longest)
    assert "".join("".join(text[start:end] for start, end in spans).split()) == "".join(text.split())
    assert all(end - start <= longest for start, end in spans)


@pytest.mark.parametrize(
    "text",
    [
        "Stock:\n| bin | kg |\n|---|---|\n| glass, green | 12 |\n",
        'bin,kg\r\n"glass, green",12\r\n',
        "bin\tkg\nglass, green\t12",
        "bin            kg\nglass, green   12\npaper          30\n",
        "bin;kg\nglass, green;12",
    ],
)
def test_tables_in_text(text):
    (table,) = tables(text)
    cells = [[text[start:end] for start, end in row] for row in (table.header, table.rows[0])]
    assert cells == [["bin", "kg"], ["glass, green", "12"]]


def test_prose_with_commas_is_no_table():
    assert list(tables("First, we mix it\nThen, we bake it\nLast, we eat it")) == []


@pytest.mark.parametrize("first", ["The loan was signed in May.", "The bank said no."])
def test_a_whole_word_that_looks_like_an_abbreviation_ends_its_sentence(first):
    text = f"{first} Interest is paid yearly."
    assert [text[start:end] for start, end in sentences(text)] == [first, "Interest is paid yearly."]
