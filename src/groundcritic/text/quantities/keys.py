"""The unit that a JSON key or column header gives its values: `temp_c`, `amount_cents`, "Sales ($M)"."""

import re
from functools import lru_cache
from typing import NamedTuple

from groundcritic.english import word_set
from groundcritic.text.patterns import lazy_re
from groundcritic.text.quantities.numerals import SCALES
from groundcritic.text.quantities.units import CENT, COUNT, DURATION, MONEY, SPELLINGS, Unit, unit_named

_TOKEN = lazy_re(r"[A-Z]?[a-zµ]+(?:[23²³](?!\d))?|[A-Z]+(?![a-z])|[^\W\d_a-zA-Z]+|°[CF]|[%$€£¥₹]")
_BRACKETS = lazy_re(r"[(\[](?:in )?([^()\[\]]{1,24})[)\]]\s*$")
_ONLY_LAST = word_set(
    "min m s h d t l g c f k w v in ms mi mo ha pa second bar cup stone pint tag mes dia cal"
)
_POSITIONS = word_set("year month day week hour minute second century decade")
"""Alone and in the singular these name a point in time, not a length of it."""
_LENGTH_KEYS = word_set("length width height depth size diameter precip rain snow screen pressure")
_HEAT = lazy_re(r"temp|feels|heat|chill|dew|high|low|max|min|avg|oven|setpoint|point|air|water|cpu")
_SCALE_WORDS = {
    "thousands": 1e3,
    "millions": 1e6,
    "billions": 1e9,
    "bn": 1e9,
    "mn": 1e6,
    "mio": 1e6,
    "k": 1e3,
}


class KeyUnit(NamedTuple):
    units: tuple[Unit, ...] = ()
    scale: float = 1.0
    per: Unit | None = None


def _token_units(token: str, tokens: list[str], key: str) -> tuple[Unit, ...]:
    last = token == tokens[-1] and len(tokens) > 1
    if token in _POSITIONS or (token in _ONLY_LAST and not last):
        return ()
    if token in ("c", "f", "k"):
        return (
            unit_named("kelvin" if token == "k" else token.upper()) if any(map(_HEAT.match, tokens)) else ()
        )
    if token == "in" and _LENGTH_KEYS.isdisjoint(tokens):
        return ()
    if token == "min" and not re.search(r"dur|time|eta|wait|delay|length|prep|cook|walk|drive|interval", key):
        return ()  # As likely a minimum.
    if token == "ms" and re.search("wind|speed|gust", key):
        return unit_named("m/s")
    if token in ("percentage", "perc"):
        return unit_named("%")
    units = SPELLINGS.get(token) or SPELLINGS.get(token.upper() if token in ("w", "v") else "", ())
    return units[:1] if token == "m" else tuple(unit for unit in units if unit.dimension != COUNT)


@lru_cache(maxsize=1 << 12)
def unit_of_key(key: str) -> KeyUnit:
    if (brackets := _BRACKETS.search(key[-40:])) and (units := unit_named(brackets[1])):
        return KeyUnit(units[:1] if brackets[1] == "m" else units)
    tokens = [token.lower() for token in _TOKEN.findall(re.sub(r"(?<=[kKmMG])W", "w", key))][:12]
    per = None
    if "per" in tokens[1:-1]:
        at = tokens.index("per", 1)
        if speed := unit_named(" ".join(tokens[at - 1 : at + 2])):
            return KeyUnit(speed)
        per = next((unit for unit in unit_named(tokens[at + 1]) if unit.dimension == DURATION), None)
        tokens = tokens[:at] + [token for token in tokens[at + 2 :] if token not in _POSITIONS]
    for word, period in (("monthly", "month"), ("annual", "year"), ("yearly", "year"), ("hourly", "hour")):
        per = unit_named(period)[0] if word in tokens else per
    if len(tokens) > 1 and (pair := unit_named("/".join(tokens[-2:])) or unit_named(" ".join(tokens[-2:]))):
        return KeyUnit(pair, 1.0, per)
    named = [units for token in tokens if (units := _token_units(token, tokens, key))]
    money = next((units for units in named if units[0].dimension == MONEY and units[0] != CENT), ())
    if money and (CENT,) in named:
        return KeyUnit((Unit(f"{money[0].name} cent", MONEY, 0.01),), 1.0, per)
    units = money or (named[-1] if named else ())
    sizes = (
        _SCALE_WORDS | {"m": 1e6, "mm": 1e6, "b": 1e9}
        if money
        else {}
        if units and tokens[-1] == "k"
        else _SCALE_WORDS
    )
    scale = next((size for token in tokens if (size := sizes.get(token) or _long_scale(token))), 1.0)
    return KeyUnit(units, scale if len(tokens) > 1 and tokens != ["top", "k"] else 1.0, per)


def _long_scale(token: str) -> float | None:
    return SCALES.get(token) if len(token) > 6 and token != "hundred" else None
