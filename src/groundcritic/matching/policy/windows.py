"""How old the purchase is, for comparing with a window."""

from dataclasses import dataclass
from datetime import date

from groundcritic.english.frames import frame
from groundcritic.evidence.records import Fact
from groundcritic.evidence.sources import Source
from groundcritic.matching.agreement import calendar_days
from groundcritic.matching.case import MatchedCase
from groundcritic.matching.policy.bounds import DAY, Bound
from groundcritic.text.quantities import convert, find_quantities
from groundcritic.text.words import key_phrase, key_stems, stem_class, stems_of
from groundcritic.types.report import Place

STARTS = stem_class("window-start")


@dataclass(frozen=True, slots=True)
class Age:
    days: float | None
    """None for a date in a case that has no `now`."""
    origin: str
    places: tuple[Place, ...] = ()

    def within(self, window: Bound) -> bool:
        own = None if self.days is None else window.in_own_unit(self.days, DAY)
        return own is not None and window.allows(own)


def days_since(text: str, now: date | None) -> list[float | None]:
    """The age of each date in `text`. Of two readings, as in 03/04/2026, the older counts."""
    dates = [quantity for quantity in find_quantities(text) if quantity.kind == "date"]
    if now is None:
        return [None for _ in dates]
    return [max((now - day).days for day in days) for one in dates if (days := calendar_days(one, now))]


def stated_ages(text: str) -> list[float]:
    """The days in "45 days ago" and "six weeks old"."""
    found = (
        convert(quantity.value, quantity.unit, DAY)
        for quantity in find_quantities(text)
        if quantity.unit and frame("ago").match(text, quantity.span[1])
    )
    return [days for days in found if days is not None]


def is_age_key(key: str) -> bool:
    return "day" in key_stems(key) and bool(key_stems(key) & stem_class("age"))


def _age_in(source: Source, fact: Fact, now: date | None) -> list[Age]:
    origin, places = f"{source.name} has {fact.text}", tuple(source.places(fact))
    if fact.path and type(fact.value) in (int, float) and is_age_key(fact.path[-1]):
        return [Age(fact.value, origin, places)]
    own_key = stems_of(key_phrase(fact.path[-1])) if fact.path else frozenset()
    if isinstance(fact.value, str) and source.kind == "tool" and (own_key & STARTS or own_key == {"date"}):
        return [Age(days, origin, places) for days in days_since(fact.text, now) if days is None or days >= 0]
    return []


def purchase_age(case: MatchedCase, named: frozenset[str]) -> Age | None:
    """From the records that `named` points to, or else from the user. Of several dates, the latest counts."""
    now = case.context.today
    dated = [
        (fact, age)
        for one in case.context.current
        for fact in one.facts
        if fact.path
        for age in _age_in(one, fact, now)
    ]

    def closeness(fact: Fact) -> int:
        beside = fact.record.facts if fact.record else []
        return len(named & frozenset().union(*(one.stems for one in beside if one is not fact)))

    most = max((closeness(fact) for fact, _ in dated), default=0)
    ages = [age for fact, age in dated if closeness(fact) == most]
    known = [age for age in ages if age.days is not None]
    if not known:
        question = case.case.question or ""
        told = [*stated_ages(question), *(days_since(question, now) if stems_of(question) & STARTS else ())]
        known = [Age(days, "by the user's account") for days in told if days is not None and days >= 0]
    return min(known, key=lambda age: age.days or 0.0) if known else next(iter(ages), None)
