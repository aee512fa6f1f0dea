"""Dates, weekdays and words such as "tomorrow"."""

import re

from groundcritic.english import word_set
from groundcritic.text.patterns import lazy_re
from groundcritic.text.quantities.model import Day, Quantity
from groundcritic.text.quantities.numerals import ORDINALS


def _numbered(lines: str, first: int) -> dict[str, int]:
    return {name: number for number, line in enumerate(lines.splitlines(), first) for name in line.split()}


MONTHS = _numbered(
    """january jan januar jänner janvier enero gennaio janeiro januari января январь январе
    february feb februar février febrero febbraio fevereiro februari февраля февраль феврале
    march mar märz mars marzo março maart марта март марте
    april apr avril abril aprile апреля апрель апреле
    may mai mayo maggio maio mei мая май мае
    june jun juni juin junio giugno junho июня июнь июне
    july jul juli juillet julio luglio julho июля июль июле
    august aug août agosto augustus августа август августе
    september sep sept septembre septiembre settembre setembro сентября сентябрь сентябре
    october oct oktober okt octobre octubre ottobre outubro октября октябрь октябре
    november nov novembre noviembre novembro ноября ноябрь ноябре
    december dec dezember dez décembre diciembre dicembre dezembro декабря декабрь декабре""",
    1,
)
WEEKDAYS = _numbered(
    """monday mondays mon montag montags lundi lunes lunedì maandag понедельник
    tuesday tuesdays tue tues dienstag dienstags mardi martes martedì dinsdag вторник
    wednesday wednesdays wed mittwoch mittwochs mercredi miércoles mercoledì woensdag среду
    thursday thursdays thu thur thurs donnerstag donnerstags jeudi jueves giovedì donderdag четверг
    friday fridays fri freitag freitags vendredi viernes venerdì vrijdag пятница пятницу
    saturday saturdays sat samstag samstags samedi sábado sabato zaterdag суббота субботу
    sunday sundays sun sonntag sonntags dimanche domingo domenica zondag воскресенье""",
    0,
)
MONTH_NAMES = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
RELATIVE = {"yesterday": -1, "today": 0, "tonight": 0, "tomorrow": 1}
HAN_WEEKDAY = lazy_re("(?:星期|周|週|礼拜)([一二三四五六日天])|([月火水木金土日])曜日?")

_ENGLISH_MONTHS = frozenset(name.lower() for name in MONTH_NAMES)
_ALSO_NAMES = word_set("march april may june august")
_BEFORE_MONTH = word_set("""
    in of since until till by from to through and or for during last next this early late mid between
    before after than on every each im en depuis seit bis ab desde hasta в
""")
_YEAR = r"(?P<year>[12]\d{3})(?![\d%]|[.,:]\d)"
_DAY = r"(?P<day>[0-3]?\d)(?:st|nd|rd|th|er|º)?"
_UNTIL = r"(?: ?[-–] ?| to | through | and )"
_NUMERIC = lazy_re(
    r"""(?P<year>[12]\d{3})(?P<a>[-/.])(?P<month>[01]?\d)(?P=a)(?P<day>[0-3]?\d)(?![\d])
    | (?P<first>[0-3]?\d)(?P<b>[-/.])(?P<second>[0-3]?\d)(?P=b)
      (?P<last>[12]\d{3}|(?<=/)\d\d|(?<=\.\d\d\.)\d\d)(?!\w|[-/.]\d)""",
    re.VERBOSE,
)
_YEAR_MONTH = lazy_re(r"(?P<year>(?:19|20)\d\d)-(?P<month>0[1-9]|1[0-2])(?![\w-])")
_MONTH_YEAR = lazy_re(r"(?P<month>0[1-9]|1[0-2])/(?P<year>(?:19|20)\d\d)(?![\w/])")
_SHORT = lazy_re(r"(?P<first>[0-3]?\d)(?P<b>/)(?P<second>[0-3]?\d)(?![\w/]|\.\d)")
_HAN = lazy_re(r"(?:(?P<year>\d{4}) ?[年년] ?)?(?P<month>[01]?\d) ?[月월](?: ?(?P<day>[0-3]?\d) ?[日号일])?")
_YEAR_FIRST = lazy_re(rf"{_YEAR}, (?P<name>[a-z]+)(?: {_DAY}(?![\w:]|[.,]\d))?")
_DAY_FIRST = lazy_re(
    rf"{_DAY}\.?(?:{_UNTIL}(?P<until>[0-3]?\d)(?:st|nd|rd|th)?\.?)?(?: of| de)?[ -]{{0,3}}"
    rf"(?P<name>[^\W\d_]{{3,10}})\b(?:\.?,?(?: de)?[ -]{{1,3}}{_YEAR})?"
)
_AFTER_MONTH = lazy_re(
    rf"(?:\.? {{1,3}}(?:the )?(?:{_DAY}|(?P<nth>{'|'.join(ORDINALS)}))"
    r"(?![\w%]|[.,:]\d\d?\b|,\d{3}\b| ?[ap]m\b)"
    rf"(?:{_UNTIL}(?P<until>[0-3]?\d)(?:st|nd|rd|th)?"
    r"(?=[,.;):](?!\d)|$| +[-–(]|  | (?:in|at|for|and|with|\d{4})\b))?)?"
    rf"(?:\.? ?,?(?: of| de)? {{0,3}}{_YEAR})?"
)


def _date(start: int, end: int, *days: Day) -> list[Quantity]:
    valid = tuple(day for day in dict.fromkeys(days) if 1 <= (day.month or 0) <= 12 and day.day != 0)
    valid = tuple(day for day in valid if (day.day or 1) <= 31)
    return [Quantity("date", (start, end), (start, end), days=valid)] if valid else []


def _number(match: re.Match[str], group: str) -> int | None:
    digits = match.groupdict().get(group)
    return int(digits) if digits else None


def _either_order(match: re.Match[str], language: str) -> list[Quantity]:
    year, first, second = _number(match, "last"), int(match["first"]), int(match["second"])
    if year is not None and year < 100:
        year += 2000 if year < 70 else 1900
    days = [Day(year, second, first)]
    if match["b"] != "." and language in ("en", "und"):
        days.insert(0, Day(year, first, second))
    return _date(*match.span(), *days)


def _named(match: re.Match[str], start: int, month: int) -> list[Quantity]:
    """One date, or both ends of "March 3-5"."""
    year, until = _number(match, "year"), _number(match, "until")
    day = _number(match, "day") or ORDINALS.get(match.groupdict().get("nth") or "")
    if until is None or day is None or until <= day:
        return _date(start, match.end(), Day(year, month, day))
    first = _date(start, match.end("day" if match["day"] else "nth"), Day(year, month, day))
    return first + _date(match.start("until"), match.end(), Day(year, month, until))


def _is_month(text: str, match: re.Match[str]) -> bool:
    """In "5 may apply" it is not."""
    name = match["name"]
    return name in MONTHS and (name not in ("may", "mar", "march") or text[match.start("name")].isupper())


def date_at_digit(text: str, lower: str, start: int, before: str, language: str) -> list[Quantity]:
    """The date that begins with the digit at `start`. `before` is the word in front of it."""
    if (match := _NUMERIC.match(lower, start)) and not match["year"]:
        return _either_order(match, language)
    if match := (
        match
        or _YEAR_MONTH.match(lower, start)
        or _MONTH_YEAR.match(lower, start)
        or _HAN.match(lower, start)
    ):
        day = Day(_number(match, "year"), _number(match, "month"), _number(match, "day"))
        if match.re is not _YEAR_MONTH or day.month != ((day.year or 0) + 1) % 100:  # 2011-12 is a season.
            return _date(*match.span(), day)
    if (match := _DAY_FIRST.match(lower, start)) and _is_month(text, match):
        return _named(match, start, MONTHS[match["name"]])
    if (match := _YEAR_FIRST.match(lower, start)) and _is_month(text, match) and before not in MONTHS:
        again = _AFTER_MONTH.match(lower, match.end("name"))
        if not (again and again["year"]):
            return _named(match, start, MONTHS[match["name"]])
    if before in ("on", "by", "until", "due") and (match := _SHORT.match(lower, start)):
        return _either_order(match, language)
    return []


def date_at_month(text: str, lower: str, start: int, end: int, before: str) -> list[Quantity]:
    name = lower[start:end]
    match = _AFTER_MONTH.match(lower, end)
    if match is None:
        return []
    if match["year"] or (
        match.end() > end
        and (text[start].isupper() or name not in ("may", "march", "mar") or lower[match.end() - 1].isalpha())
    ):
        return _named(match, start, MONTHS[name])
    # Alone, it may be a verb or somebody's name.
    if name in _ENGLISH_MONTHS:
        alone = before in _BEFORE_MONTH or end - start == len(text)
        is_month = text[start].isupper() and (alone or name not in _ALSO_NAMES)
    else:
        is_month = len(name) > 3 and name not in ("mars", "julio", "augustus") and before in _BEFORE_MONTH
    return _date(start, end, Day(None, MONTHS[name], None)) if is_month else []


def weekday_at(text: str, lower: str, start: int, end: int) -> list[Quantity]:
    name = lower[start:end]
    if len(name) == 3:
        # "Sun", "Sat" and "Wed" are also ordinary words.
        listed = re.match(r"\.?(?: ?[-–,:/&]| \d| to | and |$)", lower[end : end + 6])
        if not text[start].isupper() or (name in ("sun", "sat", "wed", "mon") and not listed):
            return []
    return [Quantity("weekday", (start, end), (start, end), WEEKDAYS[name])]


def han_weekday(match: re.Match[str]) -> Quantity:
    number = min("一二三四五六日天".index(match[1]), 6) if match[1] else "月火水木金土日".index(match[2])
    return Quantity("weekday", match.span(), match.span(), number)
