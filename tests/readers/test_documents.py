import pytest
from hypothesis import given
from hypothesis import strategies as st

from groundcritic.readers.documents import parse_document, read_document
from groundcritic.types.errors import InputError, LimitError


def read(tmp_path, name, text):
    (tmp_path / name).write_text(text, encoding="utf-8")
    return read_document(tmp_path / name)


@pytest.mark.parametrize("text", ["no", "on", "12:30", "007", "2026-05-04", "1_000", "0x1F", "12e3", "+4420"])
def test_yaml_scalars_that_json_would_not_read_stay_text(tmp_path, text):
    assert read(tmp_path, "a.yaml", f"{text}: {text}") == {text: text}


def test_yaml_numbers_flags_anchors_and_merges(tmp_path):
    text = "base: &b {n: -1.5, on: True, none: ~}\nown: {<<: *b, n: 2}\ntext: ['5', !!str 6]"
    assert read(tmp_path, "a.yaml", text) == {
        "base": {"n": -1.5, "on": True, "none": None},
        "own": {"n": 2, "on": True, "none": None},
        "text": ["5", "6"],
    }


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.yaml", "a: 1\nb: 2\na: 3", "line 3: the key 'a' appears twice"),
        ("a.json", '{"x": {"a": 1, "a": 2}}', "'a' appears twice"),
        ("a.txt", '{"a": 1, "a": 2}', "'a' appears twice"),
        ("a.toml", "a = 1\na = 2", "not valid TOML"),
        ("a.json", '{\n"a": 1,\n}', "line 3, column 1"),
        ("a.yaml", "quote: **bold** words", "quote text that starts with"),
        ("a.yaml", "a: &a [*a]", "nested"),
        ("a.yaml", "a: !!int x", "not valid YAML"),
        ("a.yaml", "a: {<<: {x: 1}, y: 1, y: 2}", "'y' appears twice"),
        ("a.yaml", "a: !custom x", "unknown tag"),
        ("a.yaml", "a: !!python/name:os.getcwd", "unknown tag"),
        ("a.yaml", "a: 1\n---\na: 2", "2 YAML documents"),
        ("a.yaml", "# nothing", "is empty"),
    ],
)
def test_errors_name_the_file_and_the_cause(tmp_path, name, text, cause):
    with pytest.raises(InputError, match=f"{name}: .*{cause}"):
        read(tmp_path, name, text)


def test_a_merged_mapping_may_be_merged_again(tmp_path):
    text = "a: &a {x: 1, y: 1}\nb: &b {<<: *a, x: 2}\nc: {<<: *b, y: 3}\nd: *b\n1.10: 007"
    found = read(tmp_path, "a.yaml", text)
    assert (found["c"], found["d"], found["1.10"]) == ({"x": 2, "y": 3}, {"x": 2, "y": 1}, "007")


LAUGHS = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}, *a{n}]\n" for n in range(40))


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.yaml", LAUGHS),
        (
            "a.yaml",
            "a0: &a0 {x: 1}\n" + "".join(f"a{n + 1}: &a{n + 1} {{<<: [*a{n}, *a{n}]}}\n" for n in range(40)),
        ),
        ("a.yaml", "- " * 5000 + "x"),
        ("a.json", "[" * 101_000),
        ("a.json", "[" * 150 + "]" * 150),
        ("a.toml", "a = " + "[" * 5000),
        ("a.json", "9" * 5000),
    ],
    ids=["aliases", "merges", "deep-yaml", "very-deep-json", "deep-json", "deep-toml", "long-integer"],
)
def test_limits(tmp_path, name, text):
    with pytest.raises(LimitError):
        read(tmp_path, name, text)


@given(st.text("ab1 \n\t:-[]{},&*!|>'\"#%?<.\\U"), st.sampled_from([".yaml", ".json", ".toml"]))
def test_any_text_parses_or_raises_an_input_error(text, suffix):
    try:
        parse_document(text, suffix)
    except InputError as error:
        assert str(error)
