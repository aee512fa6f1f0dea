"""Values: the numbers, dates, times and identifiers of a text. Drafts and evidence yield the same type."""

from dataclasses import dataclass, replace

from groundcritic.text.names import literals
from groundcritic.text.patterns import lazy_re
from groundcritic.text.quantities import Quantity, find_quantities
from groundcritic.types.model import Span

NUMBER, DATE, TIME, CODE, NAME = 1, 2, 4, 8, 16
"""Families, as bits. Two values can be compared if they share one. A NAME is an id with no digit."""

_FAMILIES = {
    "number": NUMBER,
    "ordinal": NUMBER | DATE,
    "date": DATE,
    "weekday": DATE,
    "relative": DATE,
    "time": TIME,
}
_SLASHED = lazy_re(r"(?<![\d/])([0-3]?\d)[/-]([0-3]?\d)[/-]\d\d")
_VERSION = lazy_re(r"v\d+\.\d")
_ACCOUNTING = lazy_re(r"[$€£ ]*\([$€£ ]*[\d,.]+ ?%?\) ?%?")


@dataclass(slots=True, eq=False)
class Value:
    kind: str
    """A quantity's kind, or `id`, `link`, `address` or `phone`."""
    span: Span
    term: str
    """Equal for two ways of writing the same value."""
    family: int
    quantity: Quantity | None = None


def term_of(quantity: Quantity) -> str:
    if quantity.kind == "date":
        year, month, day = quantity.days[0]
        return f"d{month}-{day}" if day else f"m{month}-{year}"
    if quantity.kind in ("number", "ordinal"):
        return f"{abs(quantity.value):.15g}"
    return f"{quantity.kind}{quantity.value:.0f}"


def value_of(quantity: Quantity) -> Value:
    return Value(quantity.kind, quantity.span, term_of(quantity), _FAMILIES[quantity.kind], quantity)


def day_comes_first(text: str) -> bool | None:
    """The order of 03/04/2026 in this text, if one of its dates can be read in one order only."""
    if "/" not in text:
        return None
    orders = {int(a) > 12 for a, b in _SLASHED.findall(text) if (int(a) > 12) != (int(b) > 12)}
    return orders.pop() if len(orders) == 1 else None


def _last_year(text: str, before: Value, quantity: Quantity) -> float | None:
    """The year for which two digits stand, at the end of "1914–18" or "2023/24"."""
    first, (low, high) = before.quantity, quantity.span
    if not (first and first.is_year and high - low == 2 and text[first.span[1] : low] in ("-", "–", "/")):
        return None
    return first.value + gap if 0 < (gap := (quantity.value - first.value) % 100) <= 30 else None


def find_values(text: str, language: str = "en", day_first: bool | None = None) -> list[Value]:
    found: list[Value] = []
    for quantity in find_quantities(text, language):
        if not abs(quantity.value) < 1e30:  # Past any real amount, and arithmetic on it would overflow.
            continue
        if day_first is not None and len(quantity.days) == 2:
            quantity.days = (quantity.days[day_first],)
        if found and (year := _last_year(text, found[-1], quantity)):
            quantity.value = year
        found.append(value_of(quantity))
    if len(found) == 1 and found[0].span == (0, len(text)):
        return found
    if found and found[0].quantity and _ACCOUNTING.fullmatch(text):
        return [value_of(replace(found[0].quantity, value=-abs(found[0].quantity.value)))]
    for (start, end), kind, key in literals(text):
        inside = [value for value in found if value.span[0] < end and start < value.span[1]]
        if kind == "id" and any(value.kind in ("date", "time") for value in inside):
            continue  # A timestamp.
        if inside:
            found = [value for value in found if value not in inside]
        family = (
            CODE | NUMBER if key.isdigit() else CODE if kind != "id" or any(map(str.isdigit, key)) else NAME
        )
        term = key[-10:] if kind == "phone" else key[1:] if _VERSION.match(key) else key
        found.append(Value(kind, (start, end), term, family))
    return sorted(found, key=lambda value: value.span)
