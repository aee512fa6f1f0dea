"""An evidence value in the format in which the draft wrote its own."""

import re

from groundcritic.evidence.values import EvidenceValue
from groundcritic.text.quantities import Quantity, convert
from groundcritic.text.quantities.dates import MONTH_NAMES
from groundcritic.text.quantities.units import PERCENT
from groundcritic.text.values import Value


def restate(text: str, said: Value, known: EvidenceValue) -> str | None:
    """What to put in place of `said`, which stands in `text`. None where there is no one way to write it."""
    one, other, written = said.quantity, known.value.quantity, text[slice(*said.span)]
    if one is None or other is None:
        same = said.kind == known.value.kind or (said.term.isdigit() and known.text.isdigit())
        return "#" * written.startswith("#") + known.text.lstrip("#") if same else None
    if one.kind != other.kind or (
        other.bound != one.bound and (other.bound or one.bound not in ("about", "at most"))
    ):
        return None
    if one.kind == "number" and re.fullmatch(r"0\d+", known.text):
        return known.text if written.isdigit() else None
    if one.kind == "number":
        value = _in_unit(one, other)
        converted = bool(one.unit and other.unit and one.unit.dimension != "money" and one.unit != other.unit)
        is_plain = (
            value is not None and (value < 0) == (one.value < 0) and bool(one.range) == bool(other.range)
        )
        return restate_number(text, one, value or 0.0, converted) if is_plain else None
    if one.kind == "time":
        return _time(written, other) if one.zone == other.zone or None in (one.zone, other.zone) else None
    return _date(written, one, other) if one.kind == "date" else None


def _in_unit(said: Quantity, known: Quantity) -> float | None:
    if said.per != known.per and known.per:
        return None
    if said.unit and known.unit:
        return convert(known.value, known.unit, said.unit)
    return (
        known.value * 100
        if said.unit and said.unit.dimension == PERCENT and abs(known.value) < 1
        else known.value
    )


def restate_number(text: str, said: Quantity, value: float, rounded: bool = False) -> str | None:
    low, high = said.numeral
    numeral, size = text[low:high], abs(value) / said.scale
    if not said.spelled and not re.fullmatch(
        r"(?:\d{1,3}(?:,\d{3})+|\d*)(?:\.\d+)?" if said.other is None else r"\d+", numeral
    ):
        return None
    if said.scale > 1 and size < 0.1:  # Nobody writes "$0.0042 billion".
        return None
    places = len(numeral.partition(".")[2])
    while places < 6 and abs(round(size, places) - size) > (
        size * 0.05 if rounded or said.scale > 1 else 1e-9
    ):
        places += 2 if said.currency and not places and said.scale == 1 else 1
    grouped = "," in numeral or (len(numeral) < 4 and not said.is_year)
    return f"{text[said.span[0] : low]}{size:{',' * grouped}.{places}f}{text[high : said.span[1]]}"


def _time(written: str, known: Quantity) -> str | None:
    hour, minute, second = int(known.value // 3600), int(known.value // 60 % 60), int(known.value % 60)
    clock = re.fullmatch(r"(\d\d?)(:\d\d)?(:\d\d)?( ?)([ap]\.?m\.?)?", written, re.IGNORECASE)
    if clock is None:
        return None
    rest = f":{minute:02}" * bool(clock[2] or minute) + f":{second:02}" * bool(clock[3])
    if not clock[5]:
        return f"{hour:0{len(clock[1])}}{rest}"
    half = "ap"[hour >= 12]
    half = (half.upper() if clock[5][0].isupper() else half) + clock[5][1:]
    return f"{(hour - 1) % 12 + 1:0{1 + (clock[1][0] == '0')}}{rest}{clock[4]}{half}"


def _date(written: str, said: Quantity, known: Quantity) -> str | None:
    year, month, day = known.days[0]
    if len(known.days) > 1 or not (month and day and said.days[0].day) or (said.days[0].year and not year):
        return None
    if re.fullmatch(r"\d{4}-\d\d-\d\d", written):
        return f"{year}-{month:02}-{day:02}"
    name = re.search(r"[A-Z][a-z]{2,}", written)
    if name is None or not any(one.startswith(name[0]) for one in MONTH_NAMES):
        return None
    suffix = "th" if 10 < day < 14 else {1: "st", 2: "nd", 3: "rd"}.get(day % 10, "th")
    written = written.replace(name[0], MONTH_NAMES[month - 1][: None if name[0] in MONTH_NAMES else 3])
    written = re.sub(
        r"\b\d\d?(st|nd|rd|th)?\b", lambda found: f"{day}{suffix * bool(found[1])}", written, count=1
    )
    return re.sub(r"\d{4}", str(year), written)
