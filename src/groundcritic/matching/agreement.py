"""Whether two values agree, and how closely."""

import datetime
import math
from enum import IntEnum

from groundcritic.text.quantities import Day, Quantity, convert
from groundcritic.text.quantities.times import DAY
from groundcritic.text.quantities.units import MONEY
from groundcritic.text.values import Value

_ROUNDING, _ABOUT = 0.055, 0.15
"""How far rounding may move a value, without and with a word such as "about"."""


class Agreement(IntEnum):
    NONE = 0
    LOOSE = 1
    """A bound or a range holds, or a part of the value is the same."""
    ROUNDED = 2
    """Also converted, or put in other words."""
    EXACT = 3


def agreement(
    said: Value,
    known: Value,
    today: datetime.date | None = None,
    *,
    unsigned: bool = False,
    scaled: bool = False,
) -> Agreement:
    """With `unsigned`, words carry the sign. With `scaled`, `known` may be in thousands or millions."""
    one, other = said.quantity, known.quantity
    if one is None or other is None:
        if said.term == known.term:
            return Agreement.EXACT
        is_part = said.kind in ("link", "phone") and _is_part(said, known)
        return Agreement.LOOSE if is_part else Agreement.NONE
    if one.kind == "time" or other.kind == "time":
        return _times(one, other) if one.kind == other.kind else Agreement.NONE
    if one.kind in ("number", "ordinal") and other.kind in ("number", "ordinal"):
        if {one.bound, other.bound} == {"at least", "at most"}:
            return Agreement.NONE
        readings = _readings(one, other, scaled)
        signs = [*readings, *(-value for value in readings)] if unsigned or one.value < 0 else readings
        best = max((closeness(one, value) for value in signs), default=Agreement.NONE)
        return min(best, Agreement.ROUNDED) if said.term != known.term else best
    return _dates(one, other, today)


def _is_part(said: Value, known: Value) -> bool:
    if said.kind == "phone":
        return len(known.term) >= 7 and (
            known.term.endswith(said.term[-8:]) or said.term.endswith(known.term)
        )
    return "/" not in said.term and (
        known.term.startswith(said.term + "/") or known.term.endswith("@" + said.term)
    )


def _readings(said: Quantity, known: Quantity, scaled: bool) -> list[float]:
    """What `known` may come to in the unit of `said`."""
    if known.per and said.per != known.per and (said.per or known.per.dimension in ("mass", "area")):
        return []
    values = [known.value] if known.other is None else [known.value, known.other]
    if said.units and known.units:
        pairs = [(source, target) for source in known.units for target in said.units]
        converted = (convert(value, *pair) for value in values for pair in pairs)
        values = [value for value in converted if value is not None]
    elif said.is_share and known.units:
        values = [known.value / 100]
    elif said.is_percent and abs(known.value) <= 2:
        values.append(known.value * 100)
    elif known.units and known.units[0].dimension == MONEY:
        values.append(known.value * known.units[0].factor)
    if scaled and known.scale == 1:
        values += [value * size for value in values for size in (1e3, 1e6, 1e9) if size <= said.scale]
    elif known.scale > 1 and said.scale == 1 and known.span[1] == known.numeral[1]:
        values += [value / known.scale for value in values]  # The scale stands in a header.
    return values


def tolerance(said: Quantity) -> float:
    """How far from what is written the value may lie, if it was rounded."""
    size, step = abs(said.value), said.precision
    rough = said.bound in ("about", "nearly")
    if 0 < size < 1e18 and step >= 1 and (rough or size >= 1000) and not said.is_year:
        while size % (step * 10) == 0:
            step *= 10
    slack = min(step / 2, size * (_ABOUT if rough or size < 10 else _ROUNDING))
    return (step if said.is_share else slack) + 1e-9 * max(size, 1)


def closeness(said: Quantity, value: float) -> Agreement:
    """Of a number in the same unit."""
    gap = abs(said.value - value)
    if gap <= 1e-12 * max(abs(value), 1) or (said.other is not None and math.isclose(said.other, value)):
        return Agreement.EXACT
    if said.bound in ("over", "at least"):
        holds = said.value < value <= 2 * said.value
    elif said.bound == "under":
        holds = said.value / 2 <= value < said.value
    elif gap <= tolerance(said):
        return Agreement.ROUNDED
    else:
        holds = said.bound in ("about", "nearly") and gap <= _ROUNDING * abs(value)
        holds = holds or (
            said.precision != 1 and 0 < value - said.value < min(said.precision, value * _ROUNDING)
        )
    return Agreement.LOOSE if holds else Agreement.NONE


def _times(said: Quantity, known: Quantity) -> Agreement:
    shift = 0 if said.zone is None or known.zone is None else (said.zone - known.zone) * 60
    gaps = (
        (one - other - shift) % DAY
        for one in (said.value, said.other)
        for other in (known.value, known.other)
        if one is not None and other is not None
    )
    near = any(gap == 0 or (said.precision == 60 and gap > DAY - 60) for gap in gaps)
    return Agreement.EXACT if near else Agreement.NONE


def calendar_days(quantity: Quantity, today: datetime.date | None) -> list[datetime.date]:
    """The days that a date or a word such as "tomorrow" may mean."""
    if quantity.kind == "relative":
        return [today + datetime.timedelta(quantity.value)] if today and 9 < today.year < 9999 else []
    if quantity.kind == "ordinal" and today:  # "The 8th" is the next one.
        ahead = (today + datetime.timedelta(days) for days in range(31 * (today.year < 9999)))
        return [day for day in ahead if day.day == quantity.value]
    days = (day._replace(year=day.year or (today.year if today else None)).date() for day in quantity.days)
    return [day for day in days if day]


def _same_day(said: Day, known: Day) -> Agreement:
    if said.month != known.month or (said.year and known.year and said.year != known.year):
        return Agreement.NONE
    return Agreement.EXACT if said.day == known.day else Agreement.NONE if said.day else Agreement.ROUNDED


def _dates(said: Quantity, known: Quantity, today: datetime.date | None) -> Agreement:
    if said.kind == known.kind == "date":
        return max(_same_day(one, other) for one in said.days for other in known.days)
    if said.kind == known.kind:
        first, last = (end.value for end in known.range or (known, known))
        inside = (said.value - first) % 7 <= (last - first) % 7
        return Agreement.EXACT if said.value == known.value else Agreement(inside and known.range is not None)
    day, part = (
        (said, known) if said.kind == "date" or known.kind not in ("date", "relative") else (known, said)
    )
    if day.kind == "weekday":
        day, part = part, day
    if part.kind == "relative":
        same = bool({*calendar_days(day, today)} & {*calendar_days(part, today)})
    elif part.kind == "weekday":
        same = any(one.weekday() == part.value for one in calendar_days(day, today))
    else:
        parts = [one.year if part.is_year else one.day for one in day.days]
        same = part.value in (parts or [one.day for one in calendar_days(day, today)])
    return Agreement.ROUNDED if same else Agreement.NONE


def is_exact(said: Value, known: Value) -> bool:
    """Whether they are equal once converted, with no rounding."""
    one, other = said.quantity, known.quantity
    if one is None or other is None or one.kind != "number":
        return True
    return any(closeness(one, value) == Agreement.EXACT for value in _readings(one, other, False))
