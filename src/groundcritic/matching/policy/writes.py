"""Limits on the values of a structured draft. Whatever cannot be compared fails."""

import math
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import Any

from groundcritic.english import word_class
from groundcritic.evidence.sources import Source
from groundcritic.evidence.values import is_identifier_key
from groundcritic.matching.case import MatchedCase
from groundcritic.matching.fields import field_finding, field_name, shown
from groundcritic.matching.policy import windows
from groundcritic.matching.policy.bounds import (
    DAY,
    PAID,
    PRICED,
    Bound,
    Kind,
    currency_unit,
    declared_currency,
    nearest,
    number,
    plain_bounds,
    subject_of,
    unit_at,
)
from groundcritic.matching.values import holds
from groundcritic.models.lexicon import lexicon
from groundcritic.text.pointers import leaves, resolve, split_reference
from groundcritic.text.quantities import find_quantities, unit_of_key
from groundcritic.text.quantities.units import MONEY, same_currency
from groundcritic.text.words import key_phrase, key_stems, stem_class, stems_of
from groundcritic.types.checklist import Limit
from groundcritic.types.report import Finding, NotChecked, Place

_CHANGE = "Do not run this action: ask for one within the policy, or hand it to a person."
_SET_NOW = "Set `now` in the case; the critic never reads the system clock."
_MISSPELT = 0.85


class FieldLimits:
    """`met` gives, for each field that is within its bounds, the places of those bounds."""

    def __init__(self, case: MatchedCase) -> None:
        self.case = case
        self.results: list[Finding | NotChecked] = []
        self.met: dict[str, list[Place]] = {}
        if case.mode == "prose":
            return
        if case.recovery and case.recovery.error:
            if case.checklist.limits:
                reason = "The draft has no JSON value to hold to the limits."
                self.results.append(
                    NotChecked(check="policy", reason=reason, remedy="Give the action's arguments.")
                )
            return
        for limit in case.checklist.limits:
            self._limit(limit)
        self.results += _misspelt(case)
        if not case.only_reads and (bounds := case.derive(plain_bounds)):
            self._plain(bounds)
        for result in self.results:
            self.met.pop(getattr(result, "pointer", ""), None)

    def _fail(self, pointer: str, message: str, places: list[Place], fix: str = _CHANGE) -> None:
        self.results.append(field_finding("policy-limit", self.case.value, pointer, message, fix, places))

    def _limit(self, limit: Limit) -> None:
        try:
            value = resolve(self.case.value, limit.field)
        except LookupError:
            if not (limit.tool is None and self.case.only_reads):
                fix = "Give the field, or name in the limit's `tool` the one tool that it is for."
                self._fail(limit.field, f"{field_name(limit.field)} has a limit and is missing.", [], fix)
            return
        given: dict[Kind, Any] = {"max": limit.max, "min": limit.min, "window": limit.within_days}
        bounds = [self._resolved(limit, kind, one) for kind, one in given.items() if one is not None]
        for bound in bounds:
            if isinstance(bound, str):
                message = f"The limit on {field_name(limit.field)} cannot be applied: {bound}."
                self._fail(limit.field, message, [], "Supply the policy, or correct the checklist.")
                return
        self._compare(limit.field, value, [bound for bound in bounds if isinstance(bound, Bound)])

    def _resolved(self, limit: Limit, kind: Kind, reference: float | str) -> Bound | str:
        """The bound, or why there is none."""
        stated = DAY if kind == "window" else currency_unit(limit.currency) if limit.currency else None
        if not isinstance(reference, str):
            own = next(iter(unit_of_key(limit.field.rpartition("/")[2]).units), None)
            if own and stated and own.dimension == stated.dimension == MONEY:
                own = stated._replace(factor=own.factor)  # A literal is in the field's scale.
            return Bound(kind, number(reference), stated if kind == "window" else own or stated, kind)
        name, pointer = split_reference(reference)
        if pointer is None:
            return f"{reference!r} is neither a number nor ID#/pointer"
        source = self._source(name)
        if isinstance(source, str):
            return source
        try:
            value = number(resolve(source.data, pointer))
        except LookupError:
            return f"{reference} names nothing"
        if math.isnan(value):
            return f"{reference} is not a number"
        key = pointer.rpartition("/")[2]
        is_money = subject_of(key) <= PRICED | stem_class("money")
        unit = unit_at(source.data, pointer, money=kind != "window" and is_money)
        return Bound(kind, value, unit or stated, key, source=source, pointer=pointer)

    def _source(self, name: str) -> Source | str:
        """Of a tool's results, the latest one about the record that the write is for."""
        sources = self.case.context.all
        named = next((source for source in sources if source.id == name), None)
        if named is None:
            return f"the evidence has no item {name}"
        results = [source for source in sources if named.tool == name == source.tool and source.is_current]
        own = _ids(self.case.value)
        about = [
            source
            for source in results
            if any(holds([source], one) or one in _ids(source.args).values() for one in own.values())
        ]
        if about:
            return max(
                reversed(about), key=lambda source: len({*own.values()} & {*_ids(source.args).values()})
            )
        if any(own.get(key, other) != other for key, other in _ids(named.args).items()):
            return f"{name} has no result for {', '.join(own.values())}"
        return named if named.is_current else f"the evidence has no current result in {name}"

    def _spent(self, pointer: str, bound: Bound) -> float:
        """What other calls on the same record take of a limit that comes from that record."""
        case, source = self.case, bound.source
        if not (case.call and source and source.kind == "tool" and bound.kind == "max"):
            return 0.0
        since = source.position if key_stems(bound.name) & stem_class("running-balance") else -1
        made = [
            one.args
            for one in case.context.calls
            if one.tool == case.call.tool and not one.failure and one.position > since
        ]
        pending = case.context.pending
        made += [one.args for one in pending[: pending.index(case.call)] if one.tool == case.call.tool]
        record = {
            key: one
            for key, one in _ids(case.value).items()
            if holds([source], one) or one in _ids(source.args).values()
        }
        same = (args for args in made if record.items() <= _ids(args).items())
        amounts = (number(leaf.value) for args in same for leaf in leaves(args) if leaf.pointer == pointer)
        return math.fsum(amount for amount in amounts if amount > 0)

    def _compare(self, pointer: str, value: Any, bounds: list[Bound], beside: float = 0.0) -> None:
        """Every bound must hold. `beside` is what the same field of a list's earlier items comes to."""
        signed = any(bound.kind == "min" and bound.value < 0 for bound in bounds)
        for bound in bounds:
            more = self._spent(pointer, bound) + (beside if bound.kind == "max" and bound.on_money else 0)
            problem = self._problem(pointer, value, bound, signed)
            if not problem and more and self._problem(pointer, value + more, bound, signed):
                problem = f", which makes {value + more:.15g} with the amounts before it; {bound}"
            if problem:
                fix = _SET_NOW if "`now`" in problem else _CHANGE
                self._fail(pointer, f"{field_name(pointer)} is {shown(value)}{problem}.", bound.places, fix)
                return
        if any(bound.kind != "window" for bound in bounds) or self.case.checklist.limits:
            visible = (bound for bound in bounds if bound.source and not bound.source.item.private)
            self.met[pointer] = [place for bound in visible for place in bound.places]

    def _problem(self, pointer: str, value: Any, bound: Bound, signed: bool) -> str | None:
        if bound.kind == "window" and isinstance(value, str):
            return _date_problem(self.case, value, bound)
        amount, document = number(value), self.case.value
        if math.isnan(amount):
            return (
                ", a string and not a number" if isinstance(value, str) else ", which is not a finite number"
            )
        if amount < 0 and not signed and bound.value >= 0:
            return ", and a negative value meets no limit"
        priced = bound.unit is not None and bound.unit.dimension == MONEY
        unit = DAY if bound.kind == "window" else unit_at(document, pointer, money=priced or not bound.unit)
        declared = declared_currency(document, pointer) if priced else None
        own = bound.in_own_unit(amount, unit)
        foreign = (
            declared is not None
            and bound.unit
            and not same_currency(currency_unit(declared).currency, bound.unit.currency)
        )
        if own is None or foreign:
            theirs = declared or (unit.name if unit else "")
            return f" in {theirs}, and its limit is in another {'currency' if priced else 'unit'}"
        return None if bound.allows(own) else f"; {bound}"

    def _plain(self, bounds: list[Bound]) -> None:
        """Applies a policy's plain keys to the fields that they evidently bound."""
        case = self.case
        fields = [leaf for leaf in leaves(case.value) if leaf.path]
        if any(_refuses(key_phrase(leaf.path[0]), leaf.value) for leaf in fields if len(leaf.path) == 1):
            return
        said = stems_of(
            " ".join(
                f"{key_phrase(one.pointer)} {one.value if isinstance(one.value, str) else ''}"
                for one in fields
            )
        )
        tool = key_stems(case.call.tool) if case.call else frozenset()
        asked = stems_of(case.case.question or "")
        if tool and not tool & PAID:  # A policy on refunds does not bound a call that books a room.
            bounds = [
                one for one in bounds if not one.topic or (one.topic | one.subject) & (tool | said | asked)
            ]
        known = frozenset().union(*(call.index.postings for call in case.context.calls[-5:]))
        subjects = [subject_of(leaf.path[-1]) for leaf in fields]
        paid = any(subject & PAID and not subject & stem_class("not-granted") for subject in subjects)
        dated, sums = False, dict[tuple[str, ...], float]()
        for (pointer, path, value), subject in zip(fields, subjects, strict=True):
            fitting = [bound for bound in bounds if _bounds_field(bound, path[-1], value, paid)]
            dated = dated or any(bound.kind == "window" for bound in fitting)
            groups = ([one for one in fitting if one.kind == kind] for kind in ("max", "min", "window"))
            chosen = [
                bound for group in groups for bound in nearest(group, subject, said | tool, asked, known)
            ]
            if chosen and all(pointer != limit.field for limit in case.checklist.limits):
                self._compare(pointer, value, chosen, sums.get(path, 0.0))
                sums[path] = sums.get(path, 0.0) + max(0.0, number(value))
        spans = [bound for bound in bounds if bound.kind == "window"]
        concerned = paid or any((bound.topic | bound.subject) & (tool | said) for bound in spans)
        age = (
            windows.purchase_age(case, said)
            if spans and concerned and not dated and case.mode == "write"
            else None
        )
        missed = (
            [window for window in nearest(spans, said | tool, asked) if not age.within(window)] if age else []
        )
        if age and missed:
            when = (
                "with no `now` its age is unknown" if age.days is None else f"that is {age.days:.0f} days ago"
            )
            message = f"The purchase must lie in the window ({age.origin}, and {when}); {missed[0]}."
            self._fail(
                "", message, [*age.places, *missed[0].places], _SET_NOW if age.days is None else _CHANGE
            )


def _ids(args: Any) -> dict[str, str]:
    named = (leaf for leaf in leaves(args) if leaf.path and is_identifier_key(leaf.path[-1]) and leaf.value)
    return {key_phrase(leaf.path[-1]).removesuffix(" id"): str(leaf.value).lower() for leaf in named}


def _misspelt(case: MatchedCase) -> Iterator[NotChecked]:
    """A limit for a tool that is never seen, whose name is much like that of this write."""
    context = case.context
    seen = {call.tool for call in context.calls} | {call.tool for call in context.pending}
    for name in sorted(context.limited_tools - seen) if case.call and not case.only_reads else ():
        assert case.call is not None
        own, other = key_stems(case.call.tool), key_stems(name)
        alike = (
            own <= other
            or other <= own
            or (
                len(own) == len(other)
                and SequenceMatcher(None, name.lower(), case.call.tool.lower()).ratio() > _MISSPELT
            )
        )
        if alike and case.call.tool not in context.limited_tools:
            reason = f"A limit is for the tool {name!r}, and this call is to {case.call.tool!r}."
            yield NotChecked(
                check="policy", reason=reason, remedy="Correct the limit's `tool`, or give this tool its own."
            )


def _date_problem(case: MatchedCase, text: str, window: Bound) -> str | None:
    ages = windows.days_since(text, case.context.today)
    if len(ages) != 1:
        return ", which is not a date"
    if ages[0] is None:
        return ", and with no `now` it cannot be placed in the window"
    if ages[0] < 0:
        return ", which is in the future"
    return None if windows.Age(ages[0], "").within(window) else f", {ages[0]:.0f} days ago; {window}"


def _refuses(key: str, value: Any) -> bool:
    """Whether the draft turns the request down, so that its amount is only the one that was asked for."""
    if key in ("decision", "action", "status", "outcome"):
        return str(value).lower() in word_class("refusal")
    return key in ("approved", "approve", "eligible") and value is False


def _bounds_field(bound: Bound, key: str, value: Any, paid: bool) -> bool:
    subject = subject_of(key)
    if bound.kind == "window":
        is_date = isinstance(value, str) and any(one.kind == "date" for one in find_quantities(value))
        return windows.is_age_key(key) or (is_date and bool(subject & windows.STARTS) and "id" not in subject)
    unit = next(iter(unit_of_key(key).units), None)
    if subject & stem_class("not-granted") - bound.subject or (
        unit and bound.unit and unit.dimension != bound.unit.dimension
    ):
        return False
    # {"order": "A-77"} and {"refund": true} are no amounts; {"amount": "eighty"} is a bad one.
    numeric = type(value) in (int, float) or (
        isinstance(value, str) and not value.strip("$€£ ")[:1].isalpha()
    )
    if not numeric and "amount" not in subject:
        return False
    if bound.on_money and (unit is None or unit.dimension == MONEY):
        amounts = subject - {"order", "purchas"}
        own = bound.subject - {"amount", "valu", "total"} | (
            bound.topic if bound.kind == "max" else frozenset()
        )
        if bound.kind == "min" and bound.subject & {"order", "purchas", "spend"}:
            return bool(amounts & {"total", "valu", "subtot"}) or (
                "amount" in amounts and not bound.topic & PAID
            )
        return bool(
            amounts & (PAID | own & PRICED) or (not paid and (amounts & PRICED or (unit and not subject)))
        )
    names = bound.subject.union(*map(lexicon().synonyms, bound.subject))
    return bool(subject & names - {"amount"}) or (
        unit is not None and bound.unit is not None and not (subject and names)
    )
