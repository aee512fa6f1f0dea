"""One pass over a text that finds its quantities."""

import unicodedata

from groundcritic.text.patterns import lazy_re
from groundcritic.text.quantities import dates, lookalikes, numerals, phrases
from groundcritic.text.quantities.amounts import FRACTIONS, LETTER, read_amount
from groundcritic.text.quantities.model import SHARE_PRECISION, Quantity
from groundcritic.text.quantities.numerals import Numeral
from groundcritic.text.quantities.times import NAMED_TIMES, spoken_time, time_at
from groundcritic.text.quantities.units import unit_named

_LOOKALIKE_MARKS = str.maketrans("\u00a0\u202f\u2009−‑％．：٫٬٪’￥＄º˚İ", "   --%.:.,%'¥$°°I")
_FOREIGN_DIGIT = lazy_re(r"[^\D0-9]")
_ANCHOR = lazy_re(rf"[0-9]+|[{FRACTIONS}]|{LETTER}+")
_FIGURE = lazy_re(rf"[0-9]+|[{FRACTIONS}]")
_PLAIN = lazy_re(r"(?:0|[1-9][0-9]{0,11})(?:\.([0-9]{1,2}|[0-9]{4,12}))?")
_ANY_DIGIT = lazy_re(r"[0-9]")
_ASCII_WORD = lazy_re(r"[a-z]{3,}")
_ISO_DURATION = lazy_re(r"\bPT(?=\d)(?:(\d{1,4})H)?(?:(\d{1,4})M)?(?:(\d{1,4})S)?\b")
_TIMES_WORDS = lazy_re(r" (?:a|per|every|each|daily|weekly|monthly)\b")
_PERIODS = frozenset({"hour", "day", "week", "fortnight", "month", "year", "decade", "century"})
_TRIGGERS = frozenset().union(
    numerals.FIRST_WORDS, dates.MONTHS, dates.WEEKDAYS, dates.RELATIVE, NAMED_TIMES, _PERIODS
)


def find_quantities(text: str, language: str = "en") -> list[Quantity]:
    """The quantities of a text, in order.

    `language` (ISO 639-1) adds its number words to the English ones and says how 1.250 is likeliest meant.
    """
    if plain := _PLAIN.fullmatch(text):  # A table's cell, of which there may be very many.
        span = plain.span()
        return [Quantity("number", span, span, float(text), 10.0 ** -len(plain[1] or ""), phrase=span)]
    if not text.isascii():
        text = _FOREIGN_DIGIT.sub(lambda digit: str(int(digit[0])), text.translate(_LOOKALIKE_MARKS))
    lower = text.lower()
    english = language not in numerals.TEXT2NUM_LANGUAGES and text.isascii()
    if english and not _ANY_DIGIT.search(text) and _TRIGGERS.isdisjoint(_ASCII_WORD.findall(lower)):
        return []
    found = _Scan(text, lower, language).run()
    for quantity in found:
        if quantity.phrase == (0, 0):
            quantity.phrase = quantity.span
    found = phrases.join_compounds(lower, found)
    phrases.link_ranges(lower, found)
    phrases.mark_bounds(lower, found)
    return found


class _Scan:
    def __init__(self, text: str, lower: str, language: str) -> None:
        self.text, self.lower, self.language = text, lower, language
        self.found: list[Quantity] = []
        self.done = 0
        """The text before this offset has been read."""
        self.reference_end: int | None = None
        foreign = language in numerals.TEXT2NUM_LANGUAGES
        self.foreign = numerals.foreign_numerals(lower, language) if foreign else {}

    def run(self) -> list[Quantity]:
        lower = self.lower
        links = iter(lookalikes.link_spans(self.text))
        link = next(links, None)
        # Most words begin no quantity, so they are looked at only in a text that has one that does.
        has_word = bool(self.foreign) or not _TRIGGERS.isdisjoint(_ASCII_WORD.findall(lower))
        for match in (_ANCHOR if has_word else _FIGURE).finditer(lower):
            token = match[0]
            if token in _TRIGGERS or not token.isalpha() or (self.foreign and match.start() in self.foreign):
                start = match.start()
                while link and link[1] <= start:
                    link = next(links, None)
                if start >= self.done and not (link and link[0] <= start):
                    before = _ANCHOR.match(lower[max(start - 30, 0) : start].rstrip(" -")[::-1])
                    self._read(token, start, before[0][::-1] if before else "")
        self._add_others()
        return self.found

    def _read(self, token: str, start: int, before: str) -> None:
        if token[0] in "0123456789":
            found = self._at_digit(start, before)
        elif token[0] in FRACTIONS:
            numeral = Numeral(start + 1, unicodedata.numeric(token[0]), 0.01)
            found = [read_amount(self.text, self.lower, start, numeral)]
        else:
            found = self._at_word(token, start, before)
        for quantity in found:
            if self.found and quantity.span[0] < self.found[-1].span[1]:
                quantity.span = quantity.phrase = (quantity.numeral[0], quantity.span[1])
                if quantity.span[0] < self.found[-1].span[1]:
                    continue
            self.done = max(quantity.span[1], quantity.phrase[1])
            if lookalikes.is_reference(self.lower, before, quantity, self.reference_end):
                self.reference_end = self.done
            else:
                self.reference_end = None
                self.found.append(quantity)

    def _at_digit(self, start: int, before: str) -> list[Quantity]:
        text, lower = self.text, self.lower
        # The T of an ISO timestamp, the x of 4x6, the h of 1h30m and the dash of 9am-5pm join no id.
        follows = bool(self.found) and lower[self.found[-1].span[1] : start][:2] in (
            "",
            "t",
            "x",
            "-",
            "/",
            "z/",
        )
        if self.found and self.found[-1].kind == "time" and lower[self.found[-1].span[1] : start] == "+":
            return []  # 00:30+1 is on the next day.
        glued = not follows and lookalikes.glued_before(text, start)
        if not glued:
            if found := dates.date_at_digit(text, lower, start, before, self.language):
                return found
            if time := time_at(lower, start, before, self.language):
                return [time]
            if end := lookalikes.code_end(text, start):
                self.done = end
                return []
        if text[start - 1 : start] == "." and text[max(start - 2, 0) : start - 1] in ("", " ", "$", "(", "-"):
            start -= 1
        if numeral := numerals.read_digits(text, start, self.language):
            amount = read_amount(text, lower, start, numeral)
            end = amount.span[1]
            continued = lower[end : end + 1] == "x" or (
                (amount.units or amount.scale >= 1e4) and lower[end : end + 1].isdigit()
            )
            prefixed = amount.currency and amount.span[0] < start
            if (prefixed or not glued) and (continued or not lookalikes.glued_after(text, end)):
                return [amount]
        self.done = lookalikes.token_end(text, start)
        return []

    def _at_word(self, word: str, start: int, before: str) -> list[Quantity]:
        text, lower, end = self.text, self.lower, start + len(word)
        if "_" in (text[start - 1 : start], text[end : end + 1]):
            return []
        if start in self.foreign:
            return [read_amount(text, lower, start, self.foreign[start], spelled=True)]
        if word in dates.MONTHS:
            return dates.date_at_month(text, lower, start, end, before)
        if word in dates.WEEKDAYS:
            return dates.weekday_at(text, lower, start, end)
        if word in dates.RELATIVE:
            if word == "tomorrow" and lower.endswith("day after ", 0, start):
                return [Quantity("relative", (start - 10, end), (start - 10, end), 2)]
            return [Quantity("relative", (start, end), (start, end), dates.RELATIVE[word])]
        if word in NAMED_TIMES:
            if before == "12" and self.found and self.found[-1].value == 12:
                start = self.found.pop().span[0]
            return [Quantity("time", (start, end), (start, end), NAMED_TIMES[word], 60, spelled=True)]
        if word in _PERIODS:
            duration = phrases.implied_one(lower, start, end)
            is_period = (
                bool(self.found) and self.found[-1].per is not None and start - self.found[-1].span[1] < 28
            )
            return [duration] if duration and not is_period else []
        return self._at_number_word(word, start, before)

    def _at_number_word(self, word: str, start: int, before: str) -> list[Quantity]:
        text, lower, end = self.text, self.lower, start + len(word)
        if clock := spoken_time(lower, start):
            return [clock]
        numeral = numerals.read_english(lower, start)
        if word == "twice" or (word == "once" and _TIMES_WORDS.match(lower, end)):
            numeral = Numeral(end, 2 if word == "twice" else 1)
        elif word in ("half", "quarter", "third") and lower.startswith((" of ", " full"), end):
            if before == "a" or (
                word == "half" and before not in (*numerals.ORDINALS, "latter", "the", "last")
            ):
                numeral = Numeral(
                    end, {"half": 1 / 2, "third": 1 / 3, "quarter": 1 / 4}[word], SHARE_PRECISION
                )
        elif numeral and word not in numerals.SMALL_WORDS and not numeral.ordinal:
            if before != "a":
                return []  # "several hundred", "per thousand"
            start -= 2
            if lower.endswith("half ", 0, start):
                start, numeral = start - 5, Numeral(end, numeral.value / 2, numeral.precision / 10)
        if numeral is None or (self.language != "en" and numeral.ordinal):
            return []
        amount = read_amount(text, lower, start, numeral, spelled=True)
        return [] if lookalikes.is_pronoun(lower, before, amount) else [amount]

    def _add_others(self) -> None:
        """Add what begins with neither a digit nor a word of its own."""
        others = []
        if "PT" in self.text:
            for match in _ISO_DURATION.finditer(self.text):
                minutes = int(match[1] or 0) * 60 + int(match[2] or 0) + int(match[3] or 0) / 60
                others.append(Quantity("number", match.span(), match.span(), minutes, 1, unit_named("min")))
        if not self.text.isascii():
            others += map(dates.han_weekday, dates.HAN_WEEKDAY.finditer(self.text))
            for match in numerals.HAN_NUMERAL.finditer(self.text):
                if match[0] != "一":  # Mostly the article "a".
                    numeral = Numeral(match.end(), numerals.han_value(match[0]))
                    others.append(read_amount(self.text, self.lower, match.start(), numeral, spelled=True))
        if others:
            merged, self.found = sorted(self.found + others, key=lambda quantity: quantity.span), []
            for quantity in merged:
                if not self.found or self.found[-1].span[1] <= quantity.span[0]:
                    self.found.append(quantity)
