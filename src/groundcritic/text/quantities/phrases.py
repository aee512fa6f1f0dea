"""Quantities in their phrases: compounds (2 h 30 min), ranges (3-5 days) and bounds (more than 400)."""

import re
from itertools import pairwise

from groundcritic.text.patterns import lazy_re
from groundcritic.text.quantities.amounts import rescale
from groundcritic.text.quantities.model import Bound, Quantity
from groundcritic.text.quantities.times import DAY, HALF_DAY, HOUR
from groundcritic.text.quantities.units import DURATION, unit_named

_BEFORE: dict[Bound, str] = {
    "at most": "no more than|not more than|no higher than|no longer than|no later than|up to"
    "|not exceed(?:ing)?"
    "|at most|a maximum of|maximum of|maximum|max\\.?|as many as|as much as|as high as|within|capped at"
    "|limited to|≤|<=|bis zu|höchstens|jusqu'à|hasta|最多",
    "at least": "no less than|no fewer than|not less than|no earlier than|at least|a minimum of|minimum of"
    "|minimum|as low as|as little as|starting at|starts? at|≥|>=|mindestens|au moins|al menos|至少",
    "over": "(?:just |well |slightly |a little |a bit )?(?:more than|over|above)|greater than|higher than"
    "|longer than|older than|larger than|in excess of|exceed(?:s|ed|ing)?|upwards of|surpass(?:es|ed|ing)?|>"
    "|mehr als|über|plus de|más de|più di|mais de|meer dan|более|больше|свыше|超过",
    "under": "(?:just |well |slightly |a little |a bit )?(?:less than|under|below)|fewer than|lower than"
    "|shorter than|younger than|smaller than|just shy of|<|weniger als|unter|moins de|menos de|meno di|менее"
    "|меньше|不到",
    "nearly": "nearly|almost|knapp|presque|casi|quasi|почти|将近",
    "about": "about|around|approximately|approx\\.?|roughly|circa|ca\\.|some|close to|near|an estimated|~|≈"
    "|etwa|rund|ungefähr|environ|aproximadamente|alrededor de|cerca de|unos|ongeveer"
    "|около|примерно|大约|约|約",
}
_AFTER: dict[Bound, str] = {
    "at least": r"\+(?! ?\d)|-plus\b|.?以上"
    r"| (?:or|and) (?:more|over|above|older|higher|up|longer|greater)\b(?! [$€£\d])",
    "at most": r" (?:or|and) (?:less|fewer|under|below|younger|lower)\b(?! [$€£\d])"
    r"| max\b| at most\b|.?以[下内]",
    "about": r" or so\b|-ish\b|.?左右",
}
_BOUND_BEFORE = lazy_re(
    "(?<![a-zà-ÿа-я])(?:" + "|".join(f"({words})" for words in _BEFORE.values()) + r") {0,4}(?:an? )?\Z"
)
_BOUND_AFTER = lazy_re("|".join(f"({words})" for words in _AFTER.values()))
_LONGEST_BOUND = 26
_RANGE_LINK = lazy_re(r" {0,3}[-–—~〜] {0,3}|[ -](?:to|through|thru|until|till|bis|à|a|до)[ -]|[至到]")
_BETWEEN = lazy_re(r"\b(?:between|zwischen|entre) (?:[a-z]+ )?\Z")
_AND = (" and ", " und ", " et ", " y ")
_HALF = lazy_re(" and a half")


def join_compounds(lower: str, found: list[Quantity]) -> list[Quantity]:
    """Make one quantity of "2 hours 30 minutes", "5 ft 10 in" or "1万2000"."""
    joined: list[Quantity] = []
    for quantity in found:
        if quantity.units and (half := _HALF.match(lower, quantity.span[1])):
            quantity.value, quantity.precision = quantity.value + 0.5, 0.01
            quantity.span = quantity.phrase = (quantity.span[0], half.end())
        if not (joined and _absorb(lower, joined[-1], quantity)):
            joined.append(quantity)
    return joined


def _absorb(lower: str, large: Quantity, small: Quantity) -> bool:
    gap = small.span[0] - large.span[1]
    if gap > 5 or large.kind != "number" or small.kind != "number":
        return False
    size = 1.0
    if (
        large.value < 1
        and small.spelled
        and not large.units
        and lower[large.span[1] : small.span[0]] == " of "
    ):
        # "three quarters of an hour"
        large.value, large.precision, large.units = large.value * small.value, 0.01 * small.value, small.units
        large.span = large.phrase = large.numeral = (large.span[0], small.span[1])
        return True
    if gap == 0 and large.scale >= 1e4 and not large.units and small.value < large.scale:
        large.units = small.units
    else:
        unit = large.unit
        inches = unit is not None and unit.name == "foot" and not small.units and gap <= 1  # 5 feet 3
        part = next(
            (
                part
                for part in (unit_named("inch") if inches else small.units)
                if unit and part.dimension == unit.dimension
            ),
            None,
        )
        if not (unit and part and unit.factor and part.factor and part.factor < unit.factor):
            return False
        size = part.factor / unit.factor
        customary = unit.dimension == DURATION or unit.name in ("foot", "pound") or part.factor == 0.01
        linked = lower[large.span[1] : small.span[0]] in ("", " ", " and ")
        if not (customary and linked and 0 < small.value * size < 1):
            return False
    large.value += small.value * size
    large.precision = small.precision * size
    large.span = large.phrase = (large.span[0], small.span[1])
    large.numeral = (large.numeral[0], small.numeral[1])
    return True


def link_ranges(lower: str, found: list[Quantity]) -> None:
    for low, high in pairwise(found):
        if low.range or high.span[0] - low.span[1] > 9:
            continue
        if low.units and high.units and low.units[0].dimension != high.units[0].dimension:
            continue  # "rose 4.5% to €128 billion"
        link = lower[low.span[1] : high.span[0]]
        between = link in _AND and _BETWEEN.search(lower, max(low.span[0] - 20, 0), low.span[0])
        ranged = bool(between or _RANGE_LINK.fullmatch(link))
        if high.kind == "time" and (ranged or link == " or "):
            _share_half_of_day(low, high, twelve_hour=not lower[high.span[1] - 1].isdigit())
        elif low.kind == high.kind == "date" and (ranged or link in _AND):
            year = high.days[0].year
            if year and (low.days[0].month or 0) <= (high.days[0].month or 0):
                low.days = tuple(day._replace(year=day.year or year) for day in low.days)
        elif low.kind == high.kind == "number" and (
            ranged or link in (" or ", " x ", "x", " × ", "×", " by ") or (link == "/" and low.is_year)
        ):
            _share_unit(low, high, link)
        if ranged and low.kind == high.kind:
            low.range = high.range = (low, high)


def _share_unit(low: Quantity, high: Quantity, link: str) -> None:
    if low.is_year and len(link) == 1 and high.value < 100 and not high.units:
        high.other = low.value // 100 * 100 + high.value  # 2019-20
    if low.is_year and link == " to " and (high.units or high.scale > 1) and not 1000 <= high.value < 1e4:
        return  # "rose in 2019 to 5%"
    if (
        low.scale == 1
        and high.scale > 1
        and (low.currency or not low.units)
        and 0 < low.value * high.scale <= high.value * 10
    ):
        rescale(low, high.scale)
    if not low.units:
        low.units = high.units
    elif not high.units and low.currency and link != " by " and high.value > low.value:
        high.units = low.units
    low.per = low.per or high.per


def _share_half_of_day(low: Quantity, high: Quantity, *, twelve_hour: bool) -> None:
    """In "9-11 am" and "9 to 5 pm" the first number is a time: the last one before the second."""
    if low.kind == "number" and not low.units and low.value in range(25):
        low.kind, low.value, low.precision = "time", low.value * HOUR % DAY, 60
        low.other = (low.value + HALF_DAY) % DAY if 0 < low.value <= HALF_DAY else None
    if low.kind == "time" and low.other is not None and high.other is None:
        readings = (low.value, low.other) if twelve_hour and not high.spelled else (low.value,)
        low.value, low.other = min(readings, key=lambda time: (high.value - time - 1) % DAY), None


def mark_bounds(lower: str, found: list[Quantity]) -> None:
    previous = 0
    for quantity in found:
        start, end = quantity.phrase
        if quantity.kind in ("number", "time"):
            if match := _BOUND_BEFORE.search(lower, max(start - _LONGEST_BOUND, previous), start):
                quantity.bound, start = list(_BEFORE)[(match.lastindex or 1) - 1], match.start()
            elif match := _BOUND_AFTER.match(lower, end):
                quantity.bound, end = list(_AFTER)[(match.lastindex or 1) - 1], match.end()
            elif quantity.range and quantity.range[0].bound == "about":
                quantity.bound = "about"
        quantity.phrase, previous = (start, end), quantity.span[1]


def implied_one(lower: str, start: int, end: int) -> Quantity | None:
    """The duration that ends with the unit at `start`: "an hour", "half a day"."""
    lead = re.search(r"\b(half an? |a half[ -]|half[ -]|an? )\Z", lower[max(start - 9, 0) : start])
    if lead is None:
        return None
    span = (start - len(lead[0]), end)
    value, precision = (0.5, 0.01) if "half" in lead[0] else (1.0, 1.0)
    units = unit_named(lower[start:end])
    return Quantity("number", span, (span[0], start - 1), value, precision, units, spelled=True)
