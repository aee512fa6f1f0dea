"""A calculation that the draft writes out, worked as written."""

import math
import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from groundcritic.text.quantities.units import PERCENT
from groundcritic.text.values import Value

_OPERATORS = re.compile(r"[-+−–×*÷/()]|\b(?:x|plus|minus|times)\b")
_FORMULA = re.compile(r"\^|\*\*|[^\W\d]\(")
"""A power or a function, which this does not work out."""
_SIGNS = {"−": "-", "–": "-", "minus": "-", "plus": "+", "×": "*", "x": "*", "times": "*", "÷": "/"}
Tokens = list[float | str]


class WrittenSum(NamedTuple):
    text: str
    value: float
    is_clean: bool
    """Nothing but numbers in one unit and signs, so that there is one way to read it."""


def written_sum(text: str, values: list[Value], result: Value) -> WrittenSum | None:
    """The calculation that stands before "= result"."""
    if not text[: result.span[0]].rstrip().endswith(("=", "≈")):
        return None
    numbers = [
        one.quantity for one in values if one.quantity and one.kind == "number" and one.span <= result.span
    ]
    gaps = [text[one.span[1] : other.span[0]] for one, other in pairwise(numbers)]
    first = len(gaps) - 1
    while first > 0 and len(gaps[first - 1]) < 40 and _has_operator(gaps[first - 1]):
        first -= 1
    used = numbers[first:-1]
    if len(used) < 2 or re.match(r"[^=,;.]{0,20}?[-+−×*/÷]\s*\W?\d", text[result.span[1] :]):
        return None
    shown = text[used[0].span[0] : used[-1].span[1]]
    shares = [one.unit is not None and one.unit.dimension == PERCENT for one in used]
    tokens: Tokens = []
    for one, is_share, gap in zip(used, shares, gaps[first:], strict=True):
        tokens += [one.value / (100 if is_share else 1), *_operators(gap)]
    rest: Tokens = [*tokens[::-1], *"(" * (tokens.count(")") - tokens.count("("))]
    try:
        value = _sum(rest)
    except (IndexError, ValueError, ZeroDivisionError, RecursionError):
        return None
    units = {one.unit for one in numbers[first:]} - {None}
    opening = text[: used[0].span[0]].rstrip(" (")
    goes_on = opening.endswith(tuple("+-−×*/÷)")) or "(" in rest
    is_formula = _FORMULA.search(text, max(used[0].span[0] - 3, 0), result.span[0])
    is_clean = not (
        rest
        or goes_on
        or is_formula
        or any(shares)
        or len(units) > 1
        or re.search(r"\d", "".join(gaps[first:]))
    )
    return (
        WrittenSum("(" * (shown.count(")") - shown.count("(")) + shown, value, is_clean)
        if math.isfinite(value)
        else None
    )


def _operators(gap: str) -> Iterator[str]:
    plain = re.sub(r"\([^()]*\)|(?<=\w)-(?=\w)|/(?=[^\W\d])", " ", gap)
    return (_SIGNS.get(sign, sign) for sign in _OPERATORS.findall(plain))


def _has_operator(gap: str) -> bool:
    return sum(sign not in "()" for sign in _operators(gap)) == 1 and not re.search("[=:;,|]", gap)


def _sum(tokens: Tokens) -> float:
    """Reads from the end of `tokens`, as do the next two."""
    total = _product(tokens)
    while tokens and tokens[-1] in ("+", "-"):
        total += _product(tokens) if tokens.pop() == "+" else -_product(tokens)
    return total


def _product(tokens: Tokens) -> float:
    total = _atom(tokens)
    while tokens and tokens[-1] in ("*", "/"):
        total = total * _atom(tokens) if tokens.pop() == "*" else total / _atom(tokens)
    return total


def _atom(tokens: Tokens) -> float:
    token = tokens.pop()
    if token != "(":
        return float(token)
    inner = _sum(tokens)
    tokens.pop()
    return inner
