"""Times that are given for several days at once, as in "9 to 5, Monday to Friday", must hold for each day."""

import re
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
from groundcritic.text.words import stem_class
from groundcritic.types.model import Span

_WEEK = frozenset(range(7))
_GROUPS = {"week": _WEEK, "weekdays": frozenset(range(5)), "weekend": frozenset({5, 6})}
_NAMES = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_JOINED = len(" through ")
_ENDS = re.compile(r"[;(]|with|but|closed")
_APART = 22
"""Days that stand further than this many characters from any time are told for another reason."""
_FEWEST_DAYS = 3
"""With fewer, the evidence is a few events and not a timetable."""
_MOST_OF_A_WEEK = 5


class Entry(NamedTuple):
    source: Source
    fact: Fact
    time: Value


class Clash(NamedTuple):
    claim: Claim
    span: Span
    day: str
    source: Source
    entries: list[Entry]
    """Empty where the timetable leaves the day out."""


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
        if found[0].islower() or not claim.text[: found.start()].rstrip()[-1:].isalpha():  # Or it is a name.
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


def _runs(claim: Claim) -> list[list[_Days | Value]]:
    """Its lists of open days and its stretches of time, in order."""
    runs: list[list[_Days | Value]] = []
    items: list[_Days | Value] = [*_days(claim), *(value for value in claim.values if value.kind == "time")]
    for item in sorted(items, key=lambda one: one.span):
        last = runs[-1][-1] if runs else None
        gap = claim.text[last.span[1] : item.span[0]] if last else ""
        if (
            type(last) is not type(item)
            or len(gap) > _JOINED
            or (isinstance(item, _Days) and _ENDS.search(gap))
        ):
            runs.append([])
        runs[-1].append(item)
    return [run for run in runs if not _is_shut(claim, run)]


def _is_shut(claim: Claim, run: list[_Days | Value]) -> bool:
    return isinstance(run[0], _Days) and bool(
        frame("shut-before").search(claim.text, 0, run[0].span[0])
        or frame("shut-after").match(claim.text, run[-1].span[1])
    )


def _fits(times: list[Value], entries: list[Entry]) -> bool:
    held = sum(any(agreement(time, one.time) for one in entries) for time in times)
    return held >= min(len(times), 2)


def _clash(claim: Claim, table: dict[int, list[Entry]], said: list[_Days]) -> Clash | None:
    """It is seldom plain whether days go with the times before them or after, so either will do."""
    runs, everything = _runs(claim), list(chain(*table.values()))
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
                return Clash(
                    claim, (min(spans)[0], max(spans)[1]), _NAMES[day], table[day][0].source, table[day]
                )
    return None


def _gap(claim: Claim, table: dict[int, list[Entry]], said: list[_Days]) -> Clash | None:
    """It is said to be open on a day that a timetable of the week leaves out."""
    if len(table) < _MOST_OF_A_WEEK or not _is_open(claim):
        return None
    own = [item for run in _runs(claim) for item in run if isinstance(item, _Days)]
    named = [item for item in own if not item.is_loose] or [item for item in own if item.days == _WEEK]
    apart = [one.days for one in said if one not in own and len(one.days) < _FEWEST_DAYS]
    for item in named:
        if missing := item.days.difference(table, *apart):
            span = min(one.span[0] for one in named), max(one.span[1] for one in named)
            return Clash(claim, span, _NAMES[min(missing)], next(iter(table.values()))[0].source, [])
    return None


def _is_open(claim: Claim) -> bool:
    return not claim.stems.isdisjoint(stem_class("open"))


def clashes(case: MatchedCase) -> list[Clash]:
    claims = [
        claim
        for claim in case.sentences
        if _is_open(claim) or any(value.kind == "time" for value in claim.values)
    ]
    table: dict[int, list[Entry]] = {}
    for source in case.context.current if claims else ():
        for day, entries in _entries(source).items() if source.is_shown else ():
            table.setdefault(day, []).extend(entries)
    if not table:
        return []
    said = [days for claim in case.sentences for days in _days(claim)]
    found = []
    for claim in claims:
        hedges = word_class("varying").intersection(word.lower for word in claim.words)
        if claim.asserts and not any(clause.negated for clause in claim.clauses):
            clash = None if hedges else _clash(claim, table, said)
            found.append(clash or (None if hedges & {"except", "most"} else _gap(claim, table, said)))
    return [clash for clash in found if clash]
