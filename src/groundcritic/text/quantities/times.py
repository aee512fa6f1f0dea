"""Times of day on the 12- and the 24-hour clock."""

import re

from groundcritic.text.patterns import lazy_re
from groundcritic.text.quantities.model import Quantity

HOUR, HALF_DAY, DAY = 3600, 43200, 86400
NAMED_TIMES = {"noon": HALF_DAY, "midday": HALF_DAY, "midnight": 0}
_ZONES = {
    "z": 0,
    "utc": 0,
    "gmt": 0,
    "bst": 60,
    "cet": 60,
    "cest": 120,
    "eet": 120,
    "eest": 180,
    "jst": 540,
    "est": -300,
    "edt": -240,
    "cst": -360,
    "cdt": -300,
    "mst": -420,
    "mdt": -360,
    "pst": -480,
    "pdt": -420,
    "aest": 600,
    "sgt": 480,
}
_TIME = lazy_re(
    r"""(?P<hour>[012]?\d)
    (?: :(?P<minute>[0-5]\d|0)(?::(?P<second>[0-5]\d)(?:\.\d{1,9})?)?(?!\d|:\d)
      | \.(?P<dotted>[0-5]\d)(?=\ ?(?:[ap]\.?m\b|uhr\b|uur\b))
      | (?P<han>[点點時时시](?![間间]))(?:\ ?(?P<fen>[0-5]?\d)[分분]|(?P<half>半))? )?
    (?: \ {0,3}(?P<noon>[ap])(?:\.\ ?m\b\.?|m\b)
      | \ (?P<clock>uhr\b|o'clock\b)?\ ?
        (?:(?:in\ the|this)\ (?P<part>morning|afternoon|evening)|(?:at\ |to)(?P<night>night))?
        (?<!\ )(?<=[a-z]) )?""",
    re.VERBOSE,
)
_HOURS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_SPOKEN = lazy_re(rf"(?:(?P<part>half past|quarter (?:past|to)) )?(?P<hour>{'|'.join(_HOURS)}|1?\d)\b")
_FRENCH = lazy_re(r"([012]?\d) ?h(?: ?([0-5]\d))?(?!\w)")
_ZONE = lazy_re(
    rf" ?({'|'.join(_ZONES)})\b(?![-+]\d)|(?: ?utc| ?gmt|(?=.\d\d))([-+])([01]?\d)(?::?([0-5]\d))?(?![\d:])"
)


def time_at(lower: str, start: int, before: str, language: str) -> Quantity | None:
    """The time that begins with the digit at `start`. `before` is the word in front of it."""
    if before in ("à", "de", "às", "vers", "dès") and (french := _FRENCH.match(lower, start)):
        seconds = int(french[1]) * HOUR + int(french[2] or 0) * 60
        return Quantity("time", french.span(), french.span(), seconds % DAY, 60)
    match = _TIME.match(lower, start)
    if match is None or match.end() == match.end("hour"):
        return None
    hour, minute = int(match["hour"]), int(match["minute"] or match["dotted"] or match["fen"] or 0)
    half = _half_of_day(match, lower[max(start - 2, 0) : start])
    if hour > 24 or ((match["part"] or match["night"]) and not 1 <= hour <= 12):
        return None
    if half is not None and hour <= 12:
        hour = hour % 12 + 12 * half
    seconds = (hour * HOUR + (30 if match["half"] else minute) * 60 + int(match["second"] or 0)) % DAY
    end = match.end()
    time = Quantity("time", (start, end), (start, end), seconds, 1 if match["second"] else 60)
    twelve_hour = language == "en" or match["han"] or match["clock"]
    padded = match["hour"][0] == "0" or match["second"] or match["minute"] == "0"
    if half is None and 1 <= hour <= 12 and twelve_hour and not padded:
        time.other = (seconds + HALF_DAY) % DAY
    # After a bare 9:00, "-17:00" is the end of a range and no offset from UTC.
    zone = _ZONE.match(lower, end)
    if zone and (zone[1] or match["second"] or lower[start - 1 : start] == "t" or zone[0][0] not in "-+"):
        offset = int(zone[3] or 0) * 60 + int(zone[4] or 0)
        time.zone = _ZONES[zone[1]] if zone[1] else -offset if zone[2] == "-" else offset
        time.phrase = (start, zone.end())
    return time


def _half_of_day(match: re.Match[str], before: str) -> int | None:
    if match["noon"]:
        return int(match["noon"] == "p")
    if match["part"] or before in ("上午", "早上", "午前", "下午", "晚上", "午後"):
        return int(match["part"] != "morning" and before not in ("上午", "早上", "午前"))
    return int(6 <= int(match["hour"]) < 12) if match["night"] else None


def spoken_time(lower: str, start: int) -> Quantity | None:
    """ "Six pm", "nine o'clock", "half past seven", "quarter to 8"."""
    match = _SPOKEN.match(lower, start)
    if match is None:
        return None
    hour = str(_HOURS.index(match["hour"]) + 1) if match["hour"] in _HOURS else match["hour"]
    time = time_at(hour + lower[match.end() : match.end() + 24], 0, "", "en")
    end = match.end() + (time.span[1] - len(hour) if time else 0)
    time = time or (time_at(f"{hour}:00", 0, "", "en") if match["part"] else None)
    if time is None:
        return None
    shift = {"half past": 1800, "quarter past": 900, "quarter to": -900}.get(match["part"], 0)
    other = None if time.other is None else (time.other + shift) % DAY
    return Quantity(
        "time", (start, end), (start, end), (time.value + shift) % DAY, 60, other=other, spelled=True
    )
