"""A user's regular expression, compiled and run within limits."""

import regex

from groundcritic.text.folding import TABLE
from groundcritic.types import limits
from groundcritic.types.errors import InputError, LimitError
from groundcritic.types.model import Span

_MOST_UNROLLED = 200_000
_PIECE = regex.compile(
    r"\\.|\[\^?+\]?+(?:\\.|[^\]\\])*+\]|\{\s*+(?P<least>\d++)[\d\s,]*+\}|\s++|.", regex.DOTALL
)
# In verbose mode, comments, character names and nested classes, a space may be no part of the text.
_SPACE_IS_SYNTAX = regex.compile(r"\(\?(?:#|\w{0,9}(?:x|V1))|\\[NpP]\{[^ }]{0,80} |\[:")
_ANY_SPACE = r"(?:[^\S\n]{0,200}\n[^\S\n]{0,200}|[^\S\n])"
_APOSTROPHES = "'" + TABLE["apostrophe"][0]


def _unrolled(pattern: str) -> int:
    """About how many parts the pattern has once each `{n}` is written out, as the compiler does."""
    sizes, last = [0], 1
    for piece in _PIECE.finditer(pattern):
        if piece["least"]:
            grown = last * max(int(piece["least"][:12]), 1)
            sizes[-1], last = sizes[-1] + grown - last, grown
        elif piece[0] == "(":
            sizes.append(0)
        elif not piece[0].isspace():
            last = sizes.pop() if piece[0] == ")" and len(sizes) > 1 else 1
            sizes[-1] += last
        if sizes[-1] > _MOST_UNROLLED:
            break
    return sum(sizes)


def with_any_typography(pattern: str) -> str:
    """Widens the pattern: a lone space also matches a line wrap, and an apostrophe in a word any kind."""
    if _SPACE_IS_SYNTAX.search(pattern):
        return pattern

    def widen(piece: "regex.Match[str]") -> str:
        before, after = pattern[piece.start() - 1 : piece.start()], pattern[piece.end() : piece.end() + 1]
        if piece[0] in (" ", r"\ ") and before and after and after not in "*+{":
            return _ANY_SPACE
        if piece[0] in tuple(_APOSTROPHES) and (before.isalpha() or after.isalpha()):
            return f"[{_APOSTROPHES}]"
        return piece[0]

    return _PIECE.sub(widen, pattern)


def compile_pattern(pattern: str, flags: int = 0) -> "regex.Pattern[str]":
    # No timeout covers compiling, and (a{1000}){1000} alone takes 300 MB.
    if _unrolled(pattern) > _MOST_UNROLLED:
        raise LimitError(f"the pattern's counted repeats come to more than {_MOST_UNROLLED:,} parts")
    try:
        return regex.compile(pattern, flags)
    except (regex.error, ValueError, KeyError, RecursionError, OverflowError) as error:
        raise InputError(f"the pattern is not a regular expression: {error}") from None


def pattern_spans(pattern: "regex.Pattern[str]", text: str) -> list[Span]:
    """Every match, or a `LimitError` if the search runs away."""
    try:
        return [match.span() for match in pattern.finditer(text, timeout=limits.MAX_PATTERN_SECONDS)]
    except (TimeoutError, MemoryError):
        raise LimitError(
            f"the pattern ran for more than {limits.MAX_PATTERN_SECONDS:g} seconds and was stopped; "
            "look for a repeat inside a repeat, as in (a+)+"
        ) from None
