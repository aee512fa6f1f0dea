"""Turns a true sentence into a false one by one change, or gives up where code cannot confirm it."""

import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import regex

from groundcritic.english import AUXILIARIES, NEGATIONS, word_set
from groundcritic.study.panel.design import Change
from groundcritic.study.panel.sources import Source
from groundcritic.text.quantities import Quantity, find_quantities
from groundcritic.text.words import Word, words

_SPELLED = """two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
    seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety""".split()  # noqa: SIM905
_VALUES = dict(zip(_SPELLED, [*range(2, 20), *range(20, 100, 10)], strict=True))
_INVENTED = word_set("Varnell Quillon Hesketor Drumlow Ostrand Belmaris Corvane Tessaly Marlick Yarrowby")
_NAME = regex.compile(r"(?<=[\p{Ll},] )\p{Lu}[\p{Ll}&&\p{Latin}]{2,}\b", regex.V1)
_FIGURE = regex.compile(r"(\d{1,3}(?:,\d{3})+|[1-9]\d*)(\.\d{1,2})?")
_YEAR = regex.compile(r"\b[12]\d{3}\b")
_PLURAL = regex.compile(r" (?:\p{Ll}+ )?(?:\p{Ll}{2,}s|men|women|people|children)\b")
# Where these stand, the sentence does not assert its parts, so a changed part need not be false.
_UNASSERTED = regex.compile(
    r"\b(?:(?i:if|unless|whether|or|either|perhaps|maybe|might|could|would|suppose|example)|may)\b"
)
_DEPENDENT = word_set("that which who whom whose what when where while as because though although since some")
_QUOTED_WORDS = 9


class Twins(NamedTuple):
    truth: str
    decoy: str


@dataclass
class Mutator:
    """Makes decoys for one source. What it puts into a sentence is confirmed not to be in that source."""

    source: Source
    rng: random.Random
    _found: dict[tuple[str, bool], bool] = field(default_factory=dict)

    def mutate(self, sentence: str, change: Change) -> Twins | None:
        if change == "quotation":
            return self._quotation(sentence)
        if _UNASSERTED.search(sentence):
            return None
        makers: dict[Change, Callable[[str], Iterator[str]]] = {
            "number": lambda text: self._figures(text, counts=False),
            "count": lambda text: self._figures(text, counts=True),
            "name": self._names,
            "negation": self._negations,
        }
        decoy = next((decoy for decoy in makers[change](sentence) if not self._has(decoy)), None)
        return Twins(sentence, decoy) if decoy else None

    def _has(self, quote: str, *, ignore_case: bool = True) -> bool:
        # Names recur, and each search reads the whole text.
        if (quote, ignore_case) not in self._found:
            self._found[quote, ignore_case] = bool(
                self.source.witness.find([quote], limit=1, ignore_case=ignore_case)
            )
        return self._found[quote, ignore_case]

    @cached_property
    def _values(self) -> set[float]:
        found = {quantity.value / quantity.scale for quantity in find_quantities(self.source.text)}
        return found | {float(year) for year in _YEAR.findall(self.source.text)}

    @cached_property
    def _vocabulary(self) -> list[str]:
        text = self.source.text
        return sorted({text[word.start : word.end] for word in words(text) if _is_plain(word, text)})

    def _figures(self, sentence: str, *, counts: bool) -> Iterator[str]:
        quantities = find_quantities(sentence)
        # "Not 5" and "over 5" stay true of other figures.
        for quantity in [] if NEGATIONS & {word.lower for word in words(sentence)} else quantities:
            start, end = quantity.numeral
            if quantity.kind == "date" and (year := _YEAR.search(sentence, *quantity.span)):
                start, end = year.span()
            elif quantity.kind != "number" or quantity.range or quantity.bound:
                continue
            if _is_count(quantity, sentence) == counts and (
                other := self._other(sentence[start:end], quantity)
            ):
                yield sentence[:start] + other + sentence[end:]

    def _other(self, written: str, quantity: Quantity) -> str | None:
        """Another figure in the same style, too far off to be a rounding."""
        if written.lower() in _VALUES:
            value = float(_VALUES[written.lower()])
            style = str.capitalize if written[0].isupper() else str
            options = {float(number): style(word) for word, number in _VALUES.items()}
        elif figure := _FIGURE.fullmatch(written):
            value, places = float(written.replace(",", "")), max(len(figure[2] or "") - 1, 0)
            spec = f"{',' if ',' in written else ''}.{places}f"
            if quantity.kind == "date" or quantity.is_year:
                years = {value + step for step in (-23, -14, -8, 7, 12, 19)} - self._values
                return f"{self.rng.choice(sorted(years)):.0f}" if years and value in self._values else None
            scaled = (round(value * factor, places) for factor in (0.4, 0.6, 0.7, 1.4, 1.7, 2.3, 3.1, 4.3))
            options = {number: format(number, spec) for number in scaled}
        else:
            return None
        usable = [n for n in options if n > 1 and n not in self._values and not 0.75 < n / value < 1.3]
        nearest = sorted(usable, key=lambda n: max(n / value, value / n))[:3]
        return options[self.rng.choice(nearest)] if nearest and value > 1 and value in self._values else None

    def _names(self, sentence: str) -> Iterator[str]:
        if self.source.language == "de" or NEGATIONS & {word.lower for word in words(sentence)}:
            return  # German gives every noun a capital.
        dated = [quantity.span for quantity in find_quantities(sentence)]
        for name in _NAME.finditer(sentence):
            ordinary = not words(name[0])[0].content or self._has(name[0].lower(), ignore_case=False)
            titled = regex.match(r"\.? \p{Lu}", sentence[name.end() :])  # Change Ashby, not Mr.
            if ordinary or titled or any(a <= name.start() < b for a, b in dated) or not self._has(name[0]):
                continue
            if unused := [other for other in sorted(_INVENTED) if not self._has(other)]:
                yield sentence[: name.start()] + self.rng.choice(unused) + sentence[name.end() :]

    def _negations(self, sentence: str) -> Iterator[str]:
        """Only at the main verb, where the result is the plain denial of the sentence."""
        items = words(sentence)
        negations = sum(word.lower in NEGATIONS for word in items)
        for index, word in enumerate(items[:-2] if self.source.language == "en" else ()):
            after = items[index + 1]
            if word.lower in _DEPENDENT or regex.search(r"[^\w\s'’-]", sentence[: word.end]):
                return
            if word.lower in AUXILIARIES and index:
                if after.lower == "not" and negations == 1 and word.lower not in ("do", "does", "did"):
                    yield sentence[: word.end] + sentence[after.end :]
                elif not negations and word.lower in ("is", "are", "was", "were", "will", "must"):
                    yield f"{sentence[: word.end]} not{sentence[word.end :]}"
                return

    def _quotation(self, sentence: str) -> Twins | None:
        runs = (run.strip() for run in regex.split(r"[\"“”«»„「」.!?;:。！？_*\[\]]", sentence))
        run = max(runs, key=len)
        items = words(run)[:_QUOTED_WORDS]
        inner = [word for word in items[1:-1] if _is_plain(word, run)]
        if len(items) < 5 or not inner or not self._has(quoted := run[items[0].start : items[-1].end]):
            return None
        word = self.rng.choice(inner)
        others = [other for other in self._vocabulary if other.casefold() not in sentence.casefold()]
        alike = [other for other in others if other[-2:] == word.lower[-2:]] or others
        if not alike:
            return None
        changed = run[items[0].start : word.start] + self.rng.choice(alike) + run[word.end : items[-1].end]
        return (
            None if self._has(changed) else Twins(f'The text says "{quoted}".', f'The text says "{changed}".')
        )


def _is_plain(word: Word, text: str) -> bool:
    """A word that carries meaning and is no name or figure; one character will do where that is a word."""
    written = text[word.start : word.end]
    long_enough = len(written) > 3 or bool(regex.match(r"\p{Han}", written))
    return word.content and long_enough and written.isalpha() and written == written.lower()


def _is_count(quantity: Quantity, sentence: str) -> bool:
    bare = quantity.kind == "number" and not quantity.units and not quantity.is_year
    return bare and quantity.precision >= 1 and bool(_PLURAL.match(sentence, quantity.span[1]))
