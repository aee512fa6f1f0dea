"""Times that are given for several days at once, as in "9 to 5, Monday to Friday", must hold for each day."""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from groundcritic.english import word_class
from groundcritic.english.frames import frame
from groundcritic.evidence.records import Fact
from groundcritic.evidence.sources import Source
from groundcritic.matching.agreement import agreement
from groundcritic.matching.case import MatchedCase
from groundcritic.matching.claims import Claim
from groundcritic.text.quantities.dates import WEEKDAYS
from groundcritic.text.values import Value
from groundcritic.types.model import Span

_WEEK = frozenset(range(7))
_GROUPS = {"week": _WEEK, "weekdays": frozenset(range(5)), "weekend": frozenset({5, 6})}
_NAMES = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_JOINED = len(" through ")
_APART = 22
"""Days that stand further than this many characters from any time are told for another reason."""
_FEWEST_DAYS = 3
"""With fewer, the evidence is a few events and not a timetable."""


class Entry(NamedTuple):
    source: Source
    fact: Fact
    time: Value


class Clash(NamedTuple):
    claim: Claim
    span: Span
    day: str
    entries: list[Entry]


class _Days(NamedTuple):
    span: Span
    days: frozenset[int]
    is_loose: bool
    """A word for several days, from which the draft may take some out elsewhere."""


def _entries(source: Source) -> dict[int, list[Entry]]:
    """By the day that a field's key names, or another field of its row."""
    found: dict[int, list[Entry]] = {}
    for item in source.index.values.items:
        if item.value.kind == "time" and item.fact.is_field:
            beside = item.fact.record.facts[:12] if item.fact.record else []
            names = (name.lower() for name in (*item.fact.path[::-1], *(fact.text for fact in beside)))
            if (day := next((WEEKDAYS[name] for name in names if name in WEEKDAYS), None)) is not None:
                found.setdefault(day, []).append(Entry(source, item.fact, item.value))
    return found if len(found) >= _FEWEST_DAYS else {}


def _days(claim: Claim) -> Iterator[_Days]:
    for found in frame("days").finditer(claim.text):
        yield _Days(found.span(), _GROUPS[found.lastgroup or ""], True)
    last = None
    for value in claim.values:
        if value.quantity and value.kind == "weekday":
            day = int(value.quantity.value)
            is_range = last and frame("through").fullmatch(claim.text, last[0], value.span[0])
            first = last[1] if last and is_range else day
            days = frozenset((first + step) % 7 for step in range((day - first) % 7 + 1))
            yield _Days(value.span, days, False)
            last = value.span[1], day


def _runs(claim: Claim, days: list[_Days]) -> list[list[_Days | Value]]:
    """Its lists of days and its stretches of time, in order."""
    runs: list[list[_Days | Value]] = []
    items: list[_Days | Value] = [*days, *(value for value in claim.values if value.kind == "time")]
    for item in sorted(items, key=lambda one: one.span):
        last = runs[-1][-1] if runs else None
        if not (last and type(last) is type(item) and item.span[0] - last.span[1] <= _JOINED):
            runs.append([])
        runs[-1].append(item)
    return runs


def _fits(times: list[Value], entries: list[Entry]) -> bool:
    held = sum(any(agreement(time, one.time) for one in entries) for time in times)
    return held >= min(len(times), 2)


def _clash(claim: Claim, table: dict[int, list[Entry]], said: list[_Days]) -> Clash | None:
    """It is seldom plain whether days go with the times before them or after, so either will do."""
    runs, everything = _runs(claim, list(_days(claim))), list(chain(*table.values()))
    for at, run in enumerate(runs):
        own = [item for item in run if isinstance(item, _Days)]
        beside = [[one for one in near if isinstance(one, Value)] for near in runs[max(at - 1, 0) : at + 2]]
        # A time that no day has is about something else, or is a wrong value like any other.
        beside = [times for times in beside if times and _fits(times, everything)]
        if not own or not beside or any(item.is_loose for item in own[1:]):
            continue
        gaps = (
            max(times[0].span[0] - own[-1].span[1], own[0].span[0] - times[-1].span[1]) for times in beside
        )
        if min(gaps) > _APART or (own[0].is_loose and len(runs) > 2 and own[0].days == _WEEK):
            continue
        days = frozenset().union(*(item.days for item in own))
        # "Daily from 9, and from 10 on Sundays": days that are named apart are an exception.
        apart = (item.days for item in said if item not in own and not item.days >= days)
        for day in sorted(days.difference(*apart) & table.keys()):
            if not any(_fits(times, table[day]) for times in beside):
                spans = [item.span for item in own] + [time.span for time in chain(*beside)]
                return Clash(claim, (min(spans)[0], max(spans)[1]), _NAMES[day], table[day])
    return None


def clashes(case: MatchedCase) -> list[Clash]:
    claims = [claim for claim in case.sentences if any(value.kind == "time" for value in claim.values)]
    table: dict[int, list[Entry]] = {}
    for source in case.context.current if claims else ():
        for day, entries in _entries(source).items() if source.is_shown else ():
            table.setdefault(day, []).extend(entries)
    if not table:
        return []
    said = [days for claim in case.sentences for days in _days(claim)]
    plain = (
        claim
        for claim in claims
        if claim.asserts
        and word_class("varying").isdisjoint(word.lower for word in claim.words)
        and not any(clause.negated for clause in claim.clauses)
    )
    return [clash for claim in plain if (clash := _clash(claim, table, said))]
