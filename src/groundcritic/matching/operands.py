"""What a calculation may start from: the values that a sentence, its neighbours and the question point to."""

import datetime
import math
import statistics
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import combinations, product

from groundcritic.evidence.records import Record
from groundcritic.evidence.sources import Source
from groundcritic.evidence.values import EvidenceValue
from groundcritic.matching.agreement import calendar_days
from groundcritic.matching.arithmetic import Derivation, Operand, shown
from groundcritic.matching.candidates import Candidate, DraftValue
from groundcritic.matching.case import MatchedCase
from groundcritic.text.quantities import Quantity, convert, unit_named
from groundcritic.text.quantities.times import DAY
from groundcritic.text.quantities.units import DURATION
from groundcritic.text.values import Value
from groundcritic.text.words import stem_class
from groundcritic.types.report import Place

_SECOND = unit_named("second")[0]
_REACH = 25
"""How many sentences away an operand may stand."""
_CONSTANTS = (2, 12, 7, 100)
_STEPS = {"hour": 3600.0, "day": float(DAY), "week": 7.0 * DAY}
_ANY_DAY = datetime.date(2001, 1, 1)
Nearby = list[tuple[Value, float]]


def _is_amount(value: Value) -> bool:
    return value.kind == "number" and value.quantity is not None and not value.quantity.is_year


def _amounts(values: Iterable[Value]) -> list[Quantity]:
    return [value.quantity for value in values if value.quantity and _is_amount(value)]


def _nearby(case: MatchedCase, said: DraftValue) -> Nearby:
    """The draft's other values and those of the latest turns, each with its cost."""
    found = []
    for at in range(max(said.position - _REACH, 0), min(said.position + _REACH // 3, len(case.claims))):
        cost = 0.5 + 0.7 * math.log1p(said.position - at if at <= said.position else 2 * (at - said.position))
        found += [(value, cost) for value in case.claims[at].values]
    found += [(value, 1.0) for value in recalled(case, said)]
    for age, turn in enumerate(reversed(case.context.turns[-6:])):
        cost = (1.2 if turn.kind == "user" else 2.2) + math.log1p(age) / 2
        found += [(item.value, cost) for item in turn.index.values.items[-40:]]
    return [pair for pair in found if pair[0].quantity and pair[0].term != said.value.term]


def recalled(case: MatchedCase, said: DraftValue) -> list[Value]:
    """The values beside this one where the assistant first gave it. They show how it was worked out."""
    turns = case.context.turns
    asked = max((at for at, turn in enumerate(turns) if turn.kind == "user"), default=0)
    for turn in turns[:asked]:  # A reply that was sent back in this same exchange is no earlier calculation.
        table = turn.index.values
        if turn.kind == "assistant" and said.value.term in table.postings:
            at = next((at for at, item in enumerate(table.items) if item.value.term == said.value.term), 0)
            return [item.value for item in table.items[max(at - 8, 0) : at + 4]]
    return []


def operands_for(case: MatchedCase, said: DraftValue, ranked: list[Candidate]) -> list[Operand]:
    nearby = _nearby(case, said)
    found = [
        Operand(abs(one.quantity.value), cost, is_rate=one.quantity.is_percent)
        for one, cost in nearby
        if one.quantity and _is_amount(one)
    ]
    found += _converted(nearby)
    found += [Operand(number, 3.5) for number in _CONSTANTS]
    unit = said.value.quantity.unit if said.value.quantity else None
    usable = [one for one in ranked if _is_amount(one.item.value) and not one.item.is_identifier]
    columns: set[object] = set()
    fits = sorted((one.fit for one in usable), reverse=True)
    # A table's scale often stands over one of its columns only, so a scaled draft gets the cells as written.
    as_written = said.value.quantity is not None and said.value.quantity.scale > 1
    for rank, (source, item, agrees, fit) in enumerate(usable):
        assert item.value.quantity is not None
        places = partial(source.places, item.fact, item.value.span)
        if not agrees:
            cost = 0.6 + 0.8 * math.log1p(min(rank, fits.index(fit)))
            size = item.value.quantity.value / (
                item.value.quantity.scale if as_written and not item.text[-1:].isalpha() else 1
            )
            if unit and item.value.quantity.unit and unit.dimension not in ("money", "percent"):
                size = convert(size, item.value.quantity.unit, unit) or size
            # Prose writes its percent signs, but a field such as `discount: 15` has none.
            is_bare = item.fact.is_field and not item.value.quantity.units and 0 < size < 100
            found.append(Operand(size, cost, "", places, is_rate=is_bare or item.value.quantity.is_percent))
        if (
            item.fact.is_field
            and item.field
            and len(columns) < 6
            and (column := (item.field, _table(item))) not in columns
        ):
            cost = 1 + math.log1p(len(columns))
            columns.add(column)
            totals = source.index.kept(_totals, source, *column, key=column)
            scale = item.value.quantity.scale if as_written and not item.text[-1:].isalpha() else 1
            found += [
                one._replace(
                    value=one.value / scale, cost=one.cost + cost, places=partial(_cells, source, *column)
                )
                for one in totals
            ]
    found += [*_row_totals(usable), *_running_sums(case, said), *_gaps(case, said, nearby)]
    equal: dict[tuple[float, bool], list[Operand]] = {}
    for operand in sorted(filter(lambda one: one.value, found), key=lambda one: one.cost):
        equal.setdefault((operand.value, bool(operand.text)), []).append(operand)
    # Two rows may well have the same price, so a value may be used twice, at a cost.
    twice = [same[1]._replace(cost=same[1].cost + 1.5) for same in equal.values() if len(same) > 2]
    placed = (
        next((one for one in same if one.places is not list), same[0])._replace(
            cost=same[0].cost, is_rate=any(one.is_rate for one in same)
        )
        for same in equal.values()
    )
    return [*placed, *twice]


def _converted(nearby: Nearby) -> Iterator[Operand]:
    """The nearest amounts in each other's units, as for a share of 310 MB in 1.24 GB."""
    near = [(one.quantity, cost) for one, cost in nearby if cost < 1 and _is_amount(one)][:6]
    for (one, cost), (other, _) in combinations(near, 2):
        if one and other and one.unit and other.unit and one.unit != other.unit and not one.currency:
            yield Operand(convert(one.value, one.unit, other.unit) or 0.0, cost)


def _row_totals(ranked: list[Candidate]) -> Iterator[Operand]:
    """In a report a row often holds one measure over several periods."""
    best = sorted(ranked, key=lambda one: -one.fit)
    rows = list(dict.fromkeys((one.source, one.item.fact.record) for one in best if one.item.fact.is_field))
    for rank, (source, row) in enumerate(rows[:3]):
        cells = (
            value for fact in (row.facts[:13] if row else ()) for value in source.index.values.by_fact[fact]
        )
        sizes = [one.value / one.scale for one in _amounts(cells) if not one.is_percent]
        if len(sizes) > 2:
            text = " + ".join(map(shown, sizes))
            yield Operand(math.fsum(sizes), 1.5 + rank, text, source.places, "sum")
            yield Operand(
                statistics.fmean(sizes), 1.5 + rank, f"({text}) ÷ {len(sizes)}", source.places, "mean"
            )


def _table(item: EvidenceValue) -> Record | None:
    record = item.fact.record
    return record and (record if record.size is not None or not record.parent else record.parent)


def _cells(source: Source, field: str, table: Record | None) -> list[Place]:
    """A short column cell by cell, and a long one as its source."""
    cells = [one for one in source.index.values.items if one.field == field and _table(one) is table]
    return (
        [place for one in cells for place in source.places(one.fact)] if len(cells) <= 12 else source.places()
    )


def _totals(source: Source, field: str, table: Record | None) -> list[Operand]:
    """Of a column, and of each group of its rows that share a word. A Total row is not summed again."""
    groups: dict[tuple[str, str], list[float]] = {}
    name = ""
    for one in source.index.values.items:
        if one.field == field and _table(one) is table and one.value.quantity and not one.is_total:
            name = one.fact.key
            beside = one.fact.record.facts[:12] if one.fact.record else []
            for label in [("", ""), *((fact.key, fact.text) for fact in beside if fact.key != name)]:
                groups.setdefault(label, []).append(one.value.quantity.value)
    whole = groups.get(("", ""), [])
    parts = [values for values in groups.values() if 1 < len(values) < len(whole)][:12]
    found = (
        [Operand(statistics.median(whole), 2, f"the median of {name}", cue="mean")] if len(whole) > 2 else []
    )
    for values, extra in [(whole, 0.0), *((part, 1.5) for part in parts)] if len(whole) > 1 else ():
        text = " + ".join(map(shown, values)) if len(values) <= 6 else f"the sum of {name}"
        found.append(Operand(math.fsum(values), extra, text, cue="sum"))
        found.append(Operand(statistics.fmean(values), extra + 1, f"the mean of {name}", cue="mean"))
    return found


def _running_sums(case: MatchedCase, said: DraftValue) -> Iterator[Operand]:
    """Of the amounts in the lines before a value or after it, and how many items the list after it has."""
    units = said.value.quantity.units[:1] if said.value.quantity else ()
    before = case.claims[max(said.position - _REACH, 0) : said.position][::-1]
    after = case.claims[said.position + 1 : said.position + _REACH]
    for claims in (before, after):
        amounts: list[float] = []
        for claim in claims:
            alike = [one for one in _amounts(claim.values) if one.units[:1] == units]
            amounts += [one.value for one in alike[-1:]]
            if alike and 1 < len(amounts) <= 12:
                yield Operand(math.fsum(amounts), 1.5, " + ".join(map(shown, amounts)), cue="sum")
    lead = next((claim.parent for claim in after[:3] if claim.listed), None)
    if lead and (items := {claim.block for claim in case.claims if claim.parent is lead and claim.listed}):
        yield Operand(len(items), 1, "the number of items in the list")


def _moments(case: MatchedCase, said: DraftValue, nearby: Nearby) -> dict[tuple[str, float], float]:
    """Dates and times in seconds, with their costs, cheapest first."""
    today = case.context.today
    evidence = [(value, 1 + math.log1p(rank)) for rank, value in enumerate(said.moments)]
    found = {("date", float(today.toordinal() * DAY)): 1.0} if today else {}
    for value, cost in sorted([*nearby, *evidence], key=lambda pair: pair[1]):
        if value.quantity and value.kind == "time":
            found.setdefault(("time", value.quantity.value), cost)
        elif (
            value.quantity
            and value.kind != "number"
            and (days := calendar_days(value.quantity, today or _ANY_DAY))
        ):
            found.setdefault(("date", days[0].toordinal() * DAY), cost)
    return dict(list(found.items())[:12])


def _gaps(case: MatchedCase, said: DraftValue, nearby: Nearby) -> Iterator[Operand]:
    unit = said.value.quantity.unit if said.value.quantity else None
    timed = unit is not None and unit.dimension == DURATION
    moments = list(_moments(case, said, nearby).items())
    for ((kind, one), cost), ((other_kind, other), more) in combinations(moments[: 12 if timed else 5], 2):
        if kind == other_kind and (timed or kind == "date"):
            gap = abs(one - other)
            for seconds, extra in ((gap, 0), (gap + DAY, 1) if kind == "date" else (DAY - gap, 1)):
                size = (convert(seconds, _SECOND, unit) if unit and timed else None) or seconds / DAY
                if timed or (size < 60 and not extra):
                    yield Operand(size, cost + more + extra + (not timed) - 1, "the time between the two")
    if timed and unit and unit.name == "year":
        years = [(one.quantity.value, cost) for one, cost in nearby if one.quantity and one.quantity.is_year]
        for (one, cost), (other, more) in combinations(years[:8], 2):
            yield Operand(abs(one - other), cost + more, "the years between the two")


def derive_moment(case: MatchedCase, said: DraftValue) -> Derivation | None:
    """A date or a time as another one moved by a duration."""
    quantity, nearby, today = said.value.quantity, _nearby(case, said), case.context.today or _ANY_DAY
    assert quantity is not None
    kind = "time" if quantity.kind == "time" else "date"
    goals = (
        {quantity.value, quantity.other}
        if kind == "time"
        else {day.toordinal() * DAY for day in calendar_days(quantity, today)}
    )
    stated = [
        (item.value, 2.0) for source in case.context.current[-8:] for item in source.index.values.items[:300]
    ]
    words = said.claim.stems.union(*(turn.index.postings for turn in case.context.users[-1:]))
    named = {
        size: 0.5
        for name, size in _STEPS.items()
        if name in words and not words.isdisjoint(stem_class("moved"))
    }
    steps = {0.0: 0.0, DAY: 2.5, 7.0 * DAY: 3.5} if kind == "date" else {}
    steps |= {size: cost for size, cost in named.items() if (size < DAY) == (kind == "time")}
    for value, cost in sorted([*nearby, *stated], key=lambda pair: pair[1]):
        if (one := value.quantity) and (one.units or cost < 2) and _is_amount(value) and len(steps) < 12:
            seconds = convert(one.value, one.unit, _SECOND) if one.unit else one.value * DAY
            if seconds and (seconds < DAY) == (kind == "time"):
                steps.setdefault(seconds if kind == "time" else round(seconds / DAY) * DAY, cost)
    starts = [(moment, cost) for (own, moment), cost in _moments(case, said, nearby).items() if own == kind]
    options = [
        (cost + more + (sign < 0), (start + sign * step) % (DAY if kind == "time" else math.inf))
        for (start, cost), (step, more), sign in product(starts, steps.items(), (1, -1))
        if step or start == today.toordinal() * DAY
    ]
    if kind == "time":  # "01:30" may be the time between two others.
        options += [(cost + more, abs(one - other)) for (one, cost), (other, more) in combinations(starts, 2)]
        options += [(cost + 0.5, step) for step, cost in steps.items()]
    else:  # "Saturday" is the next one after a date.
        weekdays = {
            one.quantity.value for one, cost in nearby if one.kind == "weekday" and one.quantity and cost < 1
        }
        options += [
            (cost + 1, start + (day - start // DAY + 1) % 7 * DAY)
            for (start, cost), day in product(starts, weekdays)
        ]
    least = min((cost for cost, moment in options if moment in goals), default=None)
    if least is None:
        return None
    crowd = sum(cost <= least + 0.5 for cost, _ in options)
    return Derivation(0, "a date or time moved by a duration", least, crowd / 40, bool(named))
