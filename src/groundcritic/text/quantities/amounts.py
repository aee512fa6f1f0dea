"""What stands around a numeral: its sign, currency, scale, unit and period."""

import re
import unicodedata

from groundcritic.text.patterns import lazy_re
from groundcritic.text.quantities.model import Quantity
from groundcritic.text.quantities.numerals import SCALES, Numeral
from groundcritic.text.quantities.units import COUNT, DURATION, MONEY, SPELLINGS, Unit, unit_named

UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
"""Scripts in which a number may touch the words around it."""
LETTER = rf"[^\W\d_{UNSPACED}]"
FRACTIONS = "½⅓⅔¼¾⅕⅛⅜⅝⅞"

_TOKEN = rf"(?:°|{LETTER}+(?:[23](?!\d))?|[%‰$€£¥₹₽₩₺₪₴₦฿₫₿¢℃℉″′])"
_UNIT = lazy_re(rf"( {{0,5}}|-)({_TOKEN})(?:((?:[ /-]|\. |){_TOKEN})([ -]{_TOKEN})?)?")
_UNSPACED_WORD = lazy_re(rf" ?([{UNSPACED}]{{1,5}})")
_CURRENCY = lazy_re(r"(?:(?<![^\W\d])(?:[A-Za-z]{1,2}\$|[A-Z]{3}|Rs\.?|kr)|[$€£¥₹₽₩₺₪₴₦฿₫₿]) {0,3}(-?)\Z")
_SIGN = lazy_re(rf"(?:(?<![^\s(\[=:|~≈/,;{UNSPACED}])(?<!\d )[-–+]|\b(?:minus|negative) )\Z", re.IGNORECASE)
_SCALE = lazy_re(rf"( {{0,5}}|-)({LETTER}+)(?!\w)(?:\.(?= [€$A-Zр]))?")
_ORDINAL = lazy_re(r"(?:st|nd|rd|th|er|ème|e|ª)\b")
_FRACTION = lazy_re(
    rf" ?([{FRACTIONS}])|(?:[ -]| and )([1-7])/([2348]|16)(?![\d/])|[ -]and[ -](?:a[ -])?half\b"
)
_OVER = lazy_re(r"/([2348]|16)(?![\d/]|[.,]\d)")
_PERIOD = lazy_re(
    r"(?: ?/ ?| (?:per|a|an|each|every|pro|im|par|al|por) )(?:(?:user|seat|person)(?:/| per | a ))?"
    r"([^\W\d]+)\b(?! (?:earlier|ago|later|before|after))"
    r"| (hourly|daily|weekly|monthly|yearly|annually)\b"
)
_PLURAL = lazy_re(r" [a-z]{2,20}s\b| of [a-z]{2,20}\b")
_PENCE = lazy_re(r"p\b(?!\.m)")
_ADVERBS = {"daily": "day", "annually": "year", "annum": "year"}
_BELOW_ZERO = lazy_re(r" below (?:zero|freezing)\b")
_OF = lazy_re(r" (?:de|d')")


def _read_unit(text: str, start: int) -> tuple[tuple[Unit, ...], int]:
    """The longest unit at `start`, and where it ends."""
    if match := _UNIT.match(text, start):
        for group in (4, 3, 2):
            end = match.end(group)
            spelling = text[match.start(2) : end]
            units = end > 0 and (unit_named(spelling) or unit_named(spelling.replace("-", " ")))
            if units and not _is_word(text, match, spelling, end):
                return units, end
    elif text[start : start + 1] == "'" and text[start + 1 : start + 2].isdigit():
        return SPELLINGS["foot"], start + 1
    elif text[start : start + 1] == '"' and (
        text.count('"', 0, start) % 2 == 0 or "'" in text[start - 3 : start]
    ):
        return SPELLINGS["inch"], start + 1
    elif match := _UNSPACED_WORD.match(text, start):
        for length in range(len(match[1]), 0, -1):
            if units := SPELLINGS.get(match[1][:length], ()):
                return units, match.start(1) + length
    return (), start


def _is_word(text: str, match: re.Match[str], spelling: str, end: int) -> bool:
    """Whether what is spelled as a unit is something else here: "5 in stock", "324 W Main St"."""
    after = text[end : end + 2]
    if spelling.lower() == "in":
        return bool(match[1]) and not (after[:1] in ("", ")", ",", ";", ".") or after == " x")
    if len(spelling) == 1 and spelling.isalpha():
        street = spelling == "W" and after[1:].isupper()
        return street or match[1] == "-" or (after[:1] in ("'", ".", "&") and after[1:].isalpha())
    return spelling in ("$", "£") and after[:1].isdigit()


def _add_fraction(text: str, numeral: Numeral) -> Numeral:
    """1½, 1 1/2, two and a half; and 3/4 where a unit or "of" shows it to be no score or date."""
    if numeral.precision != 1:
        return numeral
    if match := _FRACTION.match(text, numeral.end):
        part = unicodedata.numeric(match[1]) if match[1] else int(match[2] or 1) / int(match[3] or 2)
        if part < 1:
            return Numeral(match.end(), numeral.value + part, 0.01)
    match = _OVER.match(text, numeral.end)
    if match and numeral.value < int(match[1]):
        units, _ = _read_unit(text, match.end())
        if units or numeral.value == 1:
            return Numeral(match.end(), numeral.value / int(match[1]), 0.01)
    return numeral


def _add_scale(text: str, amount: Quantity) -> None:
    end = amount.span[1]
    size = None
    if match := _SCALE.match(text, end):
        word = match[2]
        if word.lower() == "dozen":
            size = 12.0
        elif len(word) > 2:
            size = SCALES.get(word.lower())
        elif amount.units or not match[1] or word in ("bn", "mn", "M"):
            size = SCALES.get(word.upper() if amount.units and word in ("m", "b", "mm") else word)
        end = match.end()
    elif match := _UNSPACED_WORD.match(text, end):
        word = match[1][:2] if match[1][:2] in SCALES else match[1][0]
        size = None if match[1][:2] in SPELLINGS and match[1][:2] != word else SCALES.get(word)
        end = match.start(1) + len(word)
    if size:
        rescale(amount, size)
        amount.span = (amount.span[0], end)


def rescale(amount: Quantity, size: float) -> None:
    amount.value = float(f"{amount.value * size:.15g}")
    amount.precision *= size
    amount.scale *= size
    amount.other = amount.other and amount.other * size


def _add_prefix(text: str, amount: Quantity) -> None:
    start = amount.span[0]
    if start == 0 or (text[start - 1] == " " and text[start - 2 : start - 1] in "aeodtnfyhl"):
        return
    negative = False
    match = _CURRENCY.search(text, max(start - 8, 0), start)
    units = unit_named(match[0].rstrip(" -")) if match else ()
    # In "5 € 10 kg" the sign belongs to the number before it.
    taken = match and match[0].endswith(" ") and text[: match.start()][-2:].strip()[-1:].isdigit()
    if match and units and units[0].dimension == MONEY and not taken:
        amount.units, start, negative = units, match.start(), bool(match[1])
    if sign := _SIGN.search(text, max(start - 9, 0), start):
        start, negative = sign.start(), sign[0] != "+"
    amount.span = (start, amount.span[1])
    if negative:
        amount.value, amount.other = -amount.value, amount.other and -amount.other


def _add_unit(text: str, amount: Quantity) -> None:
    start, end = amount.span
    if amount.scale > 1 and (link := _OF.match(text, end)):
        end = link.end()
    units, end = _read_unit(text, end)
    if amount.units:
        # "$5 CAD" names the dollar; "$5 a day" and "$5 m" leave it alone.
        units = tuple(unit for unit in units if unit.dimension == MONEY and unit.factor == 1)
    elif units and text[amount.span[1]] == " ":
        units = tuple(unit for unit in units if unit.dimension != COUNT)
    elif _PENCE.match(text, end) and amount.value < 100:
        units, end = SPELLINGS["pence"], end + 1
    elif text[amount.span[1] : end] == "s" and amount.value >= 20 and amount.value % 10 == 0:
        return  # The 1990s, in their 30s.
    if units:
        amount.units, amount.span = units, (start, end)


def _add_period(lower: str, amount: Quantity) -> None:
    end = amount.span[1]
    noun = _PLURAL.match(lower, end)
    if match := _PERIOD.match(lower, noun.end() if noun else end):
        word = match[1] or match[2]
        units = unit_named(_ADVERBS.get(word) or word.removesuffix("ly"))
        if units and (units[0].dimension == DURATION or (amount.units and len(word) > 1)):
            amount.per, end = units[0], end if noun else match.end()
    elif match := _BELOW_ZERO.match(lower, end):
        amount.value, end = -abs(amount.value), match.end()
    amount.phrase = (amount.span[0], end)


def read_amount(text: str, lower: str, start: int, numeral: Numeral, *, spelled: bool = False) -> Quantity:
    """The quantity whose numeral begins at `start`."""
    suffix = None if spelled or numeral.precision != 1 else _ORDINAL.match(lower, numeral.end)
    if numeral.ordinal or suffix:
        span = (start, suffix.end() if suffix else numeral.end)
        return Quantity("ordinal", span, (start, numeral.end), numeral.value, spelled=spelled)
    numeral = _add_fraction(text, numeral)
    span = (start, numeral.end)
    amount = Quantity("number", span, span, numeral.value, numeral.precision, other=numeral.other)
    amount.spelled = spelled
    _add_prefix(text, amount)
    _add_scale(text, amount)
    _add_unit(text, amount)
    _add_period(lower, amount)
    return amount
