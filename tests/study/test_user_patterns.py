import pytest

from groundcritic.study.auditing.user_patterns import compile_pattern, pattern_spans, with_any_typography
from groundcritic.types import limits
from groundcritic.types.errors import InputError, LimitError


@pytest.mark.parametrize("pattern", [r"(?:a{1000}){1000}", r"((a{90}){90}b){90,}", "a{999999999999999}"])
def test_repeats_that_would_fill_memory_are_refused_before_compiling(pattern):
    with pytest.raises(LimitError, match="counted repeats"):
        compile_pattern(pattern)


@pytest.mark.parametrize("pattern", [r"\d{1000}-\d{1000}", r"(?:\d{4}-){3}x{0,900000}", r"[({]{500}\){500}"])
def test_ordinary_repeats_compile(pattern):
    assert pattern_spans(compile_pattern(pattern), "x") == []


@pytest.mark.parametrize("pattern", ["(", "[a", "a**", r"\L<list>", "(" * 5000])
def test_an_invalid_pattern_is_an_input_error(pattern):
    with pytest.raises(InputError, match="not a regular expression"):
        compile_pattern(pattern)


def test_a_search_that_runs_away_is_stopped(monkeypatch):
    monkeypatch.setattr(limits, "MAX_PATTERN_SECONDS", 0.05)
    with pytest.raises(LimitError, match="was stopped"):
        pattern_spans(compile_pattern(r"(a|aa)+$"), "a" * 80 + "!")


@pytest.mark.parametrize(
    "pattern",
    [
        r"a {2}b",
        "a  b",
        r"(?x) a \s+ b",
        r"a(?# two spaces)\s+b",
        r"a[[:digit:] ]+b",
        r"a\p{Space Separator}+b",
    ],
)
def test_widening_leaves_the_syntax_of_a_pattern_alone(pattern):
    assert pattern_spans(compile_pattern(with_any_typography(pattern)), "a  b") == [(0, 4)]
