"""The value of digits in any locale's grouping, and of number words."""

import re
import unicodedata
from typing import NamedTuple

from groundcritic.english import word_set
from groundcritic.text.patterns import lazy_re
from groundcritic.text.quantities.model import SHARE_PRECISION

MAX_DIGITS = 30
"""A longer run of digits is an identifier."""

SCALES = {
    spelling: float(size)
    for size, *spellings in map(
        str.split,
        """1e2 hundred 百
        1e3 thousand k K tausend тыс тысяч тысячи 千 ألف
        1e4 万 萬 만
        1e5 lakh lakhs लाख
        1e6 million millions M MM mn mln mio millionen millones millón milioni milhões miljoen млн 百万 مليون
        1e6 миллион миллиона миллионов
        1e7 crore crores 千万 करोड़
        1e8 亿 億 억
        1e9 billion billions B bn bln mrd milliarde milliarden milliard milliards miliardi miljard млрд
        1e12 trillion T tn trn 兆 万亿""".splitlines(),
    )
    for spelling in spellings
}
SMALL_WORDS = word_set("""
    zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
    seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety
""")
ORDINALS = {
    word: position
    for position, word in enumerate(
        """first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth
        fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth""".split(),  # noqa: SIM905
        1,
    )
} | {"thirtieth": 30}
_PARTS = {"half": 2, "third": 3, "quarter": 4, "fourth": 4, "fifth": 5, "sixth": 6, "eighth": 8, "tenth": 10}
_BIG = {"hundred": 1e2, "thousand": 1e3, "million": 1e6, "billion": 1e9, "trillion": 1e12, "dozen": 12.0}
FIRST_WORDS = SMALL_WORDS | _BIG.keys() | ORDINALS.keys() | {"half", "quarter", "twice", "once"}
TEXT2NUM_LANGUAGES = word_set("da de es fr it nl pt")
_ARTICLES = word_set("en et ein eine einen einem einer eines un una uno une een um uma neuf")

_DIGITS = lazy_re(
    r"""(?P<whole>[1-9]\d{0,2}(?P<group>[,.' ])\d{3}(?:(?P=group)\d{3}){0,8}(?!\d)
        | [1-9]\d?(?:,\d\d){1,4},\d{3}(?!\d) | \d+ | (?=\.))
    (?:(?P<point>\.|,(?!\d+,\d))(?P<decimals>\d+))?
    (?:[eE](?P<power>[-+]?\d\d?)(?!\w) | \ ?[x×]\ ?10\^(?P<tens>-?\d\d?)(?!\d))?""",
    re.VERBOSE,
)
_SMALL = "(?:" + "|".join(sorted(SMALL_WORDS, key=len, reverse=True)) + r")\b"
_LARGE = r"(?:hundred|thousand|million|billion)\b"
_RUN = lazy_re(rf"(?:{_SMALL}|{_LARGE})(?:(?:[ -]|(?<=[dn]) and )(?:{_SMALL}|{_LARGE})){{0,12}}")
_POINT = lazy_re(rf" point((?: {_SMALL}){{1,6}})")
_PART = lazy_re(rf"[ -]({'|'.join(_PARTS)})s?\b(?![ -](?:time|half|quarter|place|period|part))")
_WORD = lazy_re(r"[a-z]+")
_HAN_DIGITS = dict(zip("零〇一二两三四五六七八九", (0, 0, 1, 2, 2, 3, 4, 5, 6, 7, 8, 9), strict=True))
HAN_NUMERAL = lazy_re(
    "[一二两三四五六七八九十][零〇一二两三四五六七八九十百千万萬亿億]{0,15}"
    "(?=[个個本人名天日年月周週次件元円岁歳米公小時分台张張枚冊册层階位家条辆])"
)


class Numeral(NamedTuple):
    end: int
    value: float
    precision: float = 1.0
    other: float | None = None
    ordinal: bool = False


def read_digits(text: str, start: int, language: str) -> Numeral | None:
    match = _DIGITS.match(text, start)
    if not match or not 0 < match.end() - start <= MAX_DIGITS:
        return None
    if match["point"] == "," and text[start - 1 : start] == "," and text[start - 2 : start - 1].isdigit():
        return Numeral(match.end("whole"), float(re.sub(r"\D", "", match["whole"])))  # The list 1,2,3.
    whole = "".join(filter(str.isdigit, match["whole"])) or "0"
    decimals = match["decimals"] or ""
    power = int(match["power"] or match["tens"] or 0)
    value, precision = float(f"{whole}.{decimals}0e{power}"), 10.0 ** (power - len(decimals))
    group = match["group"]
    if group in (",", ".") and not decimals and match["whole"].count(group) == 1:
        # 1.250 and 1,250 each mean 1250 in some places and 1.25 in others.
        english = language in ("en", "und", "zh", "ja", "ko", "hi", "th", "he")
        if (group == ".") == english:
            return Numeral(match.end(), value / 1000, precision / 1000, value)
        return Numeral(match.end(), value, precision, None if language == "en" else value / 1000)
    return Numeral(match.end(), value, precision)


def read_english(lower: str, start: int) -> Numeral | None:
    """The number words at `start` of a lower-case text."""
    word = _WORD.match(lower, start)
    if word is None:
        return None
    if word[0] in ORDINALS:
        return Numeral(word.end(), ORDINALS[word[0]], ordinal=True)
    if word[0] in _BIG:
        return Numeral(word.end(), _BIG[word[0]], _BIG[word[0]] if word[0] != "dozen" else 1.0)
    run = _RUN.match(lower, start)
    if run is None:
        return None
    end, value = _longest_number(run[0])
    end += start
    if point := _POINT.match(lower, end):
        decimals = "".join(str(_longest_number(digit)[1]) for digit in point[1].split())
        return Numeral(point.end(), float(f"{value}.{decimals}"), 10.0 ** -len(decimals))
    last = _WORD.match(lower, end + 1) if lower[end : end + 1] == "-" else None
    if last and value % 10 == 0 and value > 10 and ORDINALS.get(last[0], 10) < 10:
        return Numeral(last.end(), value + ORDINALS[last[0]], ordinal=True)
    if (part := _PART.match(lower, end)) and value < _PARTS[part[1]]:
        return Numeral(part.end(), value / _PARTS[part[1]], SHARE_PRECISION)
    return Numeral(end, value, _BIG.get(lower[start:end].rpartition(" ")[2], 1.0))


def _longest_number(run: str) -> tuple[int, int]:
    """Where the first number in a run of number words ends ("two three-bed flats"), and its value."""
    from text_to_num import text2num

    for word in reversed(list(_WORD.finditer(run))):
        if word[0] != "and":
            try:
                return word.end(), text2num(run[: word.end()].replace("-", " "), "en")
            except ValueError:
                continue
    return len(run), 0


class _Token(NamedTuple):
    """What text2num's `find_numbers` reads."""

    match: re.Match[str]

    def text(self) -> str:
        return self.match[0]

    def nt_separated(self, previous: "_Token") -> bool:
        return False

    def not_a_number_part(self) -> bool:
        return False


def foreign_numerals(lower: str, language: str) -> dict[int, Numeral]:
    """Number words of one of `TEXT2NUM_LANGUAGES`, by where they start."""
    from text_to_num import find_numbers

    plain = lower.encode(errors="replace").decode()  # text2num refuses a lone surrogate.
    tokens = [_Token(match) for match in re.finditer(r"\w+(?:-\w+)*|[^\w\s]", plain)]
    found = {}
    for number in find_numbers(tokens, language, 0):
        start, end = tokens[number.start].match.start(), tokens[number.end - 1].match.end()
        if lower[start:end] not in _ARTICLES and not number.is_ordinal:
            precision = 1.0 if number.value.is_integer() else 0.1
            found[start] = Numeral(end, number.value, precision)
    return found


def han_value(numeral: str) -> float:
    """Of a Chinese or Japanese numeral: 三百二十 is 320, and 二〇二六 is 2026."""
    total = section = digits = 0.0
    for character in numeral:
        if character in _HAN_DIGITS:
            digits = digits * 10 + _HAN_DIGITS[character]
        elif character in "十百千":
            section, digits = section + (digits or 1) * unicodedata.numeric(character), 0
        else:
            total, section, digits = total + (section + digits) * SCALES[character], 0, 0
    return total + section + digits
