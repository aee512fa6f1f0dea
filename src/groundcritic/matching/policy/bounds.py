"""The caps, minimums and windows that a policy's plain keys set."""

import math
from dataclasses import dataclass
from typing import Any, Literal

from groundcritic.english import word_class
from groundcritic.evidence.sources import Source
from groundcritic.matching.case import MatchedCase
from groundcritic.text.pointers import leaves, parts, resolve
from groundcritic.text.quantities import Unit, convert, find_quantities, unit_named, unit_of_key
from groundcritic.text.quantities.units import CENT, DURATION, MONEY
from groundcritic.text.words import key_phrase, stem_class, stems_of
from groundcritic.types.report import Place

Kind = Literal["max", "min", "window"]

_KINDS: tuple[Kind, ...] = ("window", "min", "max")
PAID = stem_class("paid")
PRICED = PAID | stem_class("priced")
DAY = unit_named("days")[0]


@dataclass(frozen=True, slots=True, eq=False)
class Bound:
    kind: Kind
    value: float
    """NaN where the policy gives something that is no number."""
    unit: Unit | None
    name: str
    subject: frozenset[str] = frozenset()
    """What its own key says it is of: the "guest" in max_guests."""
    topic: frozenset[str] = frozenset()
    """What the keys above it and its policy's id say."""
    source: Source | None = None
    pointer: str | None = None

    @property
    def places(self) -> list[Place]:
        return [Place(id=self.source.id, pointer=self.pointer)] if self.source else []

    @property
    def on_money(self) -> bool:
        if self.unit:
            return self.unit.dimension == MONEY
        return not self.subject or bool(
            self.subject & PRICED and len(self.subject - PRICED) <= 1 and not self.counts
        )

    @property
    def counts(self) -> bool:
        """max_refunds counts refunds; max_refund is an amount."""
        return any(word.endswith("s") or word == "count" for word in key_phrase(self.name).split())

    def in_own_unit(self, value: float, unit: Unit | None) -> float | None:
        """None if `unit` measures something else, as another currency does."""
        if unit is None or self.unit is None:
            known = unit or self.unit
            if known and known.dimension == MONEY:  # The side that names no unit is in whole units.
                return value * known.factor if unit else value / known.factor
            return value / 100 if unit and unit.dimension == "percent" and 0 < self.value < 1 else value
        return convert(value, unit, self.unit)

    def allows(self, value: float) -> bool:
        value = round(value, 9)  # Converting units leaves noise in the last bits.
        return value >= self.value if self.kind == "min" else value <= self.value

    def __str__(self) -> str:
        if self.source is None:
            return f"the checklist's {self.name} is {self.value:.15g}"
        if self.source.item.private:
            return f"{self.source.name} does not allow it"
        return f"{self.source.name} says {self.name} is {self.value:.15g}"


def number(value: Any) -> float:
    """The value if it is a finite JSON number, or else NaN, which meets no bound."""
    return float(value) if type(value) in (int, float) and math.isfinite(value) else math.nan


def declared_currency(document: Any, pointer: str) -> Any:
    """What the nearest `currency` key beside or above `pointer` holds."""
    while pointer:
        pointer = pointer.rpartition("/")[0]
        holder = resolve(document, pointer)
        for key in holder if isinstance(holder, dict) else ():
            if key_phrase(key) in ("currency", "currency code", "ccy"):
                return holder[key]
    return None


def currency_unit(name: Any) -> Unit:
    known = (unit for unit in unit_named(str(name)) if unit.dimension == MONEY)
    return next(known, Unit(str(name).upper(), MONEY, 1.0))


def unit_at(document: Any, pointer: str, *, money: bool) -> Unit | None:
    """The unit that a value's key names, or that a `currency` key gives to an amount of `money`."""
    key = next((part for part in reversed(parts(pointer)) if not part.isdigit()), "")
    unit = next(iter(unit_of_key(key).units), None)
    declared = declared_currency(document, pointer)
    if declared is None or (unit != CENT and (unit is not None or not money)):
        return unit
    currency = currency_unit(declared)
    return Unit(f"{currency.name} cent", MONEY, 0.01) if unit else currency


def subject_of(key: str) -> frozenset[str]:
    named = [word for word in key_phrase(key).split() if not unit_named(word)]
    return stems_of(" ".join(named)) - stem_class("policy-filler")


def plain_bounds(case: MatchedCase) -> list[Bound]:
    """A private policy backs nothing, but it still binds."""
    policies = [source for source in case.context.all if source.kind == "policy"]
    found = (_bound(source, leaf.pointer, leaf.value) for source in policies for leaf in leaves(source.data))
    return [bound for bound in found if bound]


def _bound(source: Source, pointer: str, value: Any) -> Bound | None:
    keys = parts(pointer)
    kind = _kind(keys[-1]) or (_kind(keys[-2]) if len(keys) > 1 else None) if keys else None
    if kind is None or value is None or isinstance(value, bool | list | dict):
        return None
    if isinstance(value, str) and (not any(map(str.isdigit, value)) or len(value.split()) > 2):
        return None
    subject = subject_of(keys[-1])
    unit = unit_at(source.data, pointer, money=kind != "window" and subject <= PRICED)
    amount = number(value)
    if isinstance(value, str):
        amount, unit = _written(value, unit)
    if kind == "window" and not (unit and unit.dimension == DURATION):
        return None
    row = resolve(source.data, pointer.rpartition("/")[0])
    labels = [v for v in row.values() if isinstance(v, str) and len(v) < 30] if isinstance(row, dict) else []
    topic = subject_of(" ".join([source.id, *keys[:-1], *labels]))
    topic = frozenset(stem for stem in topic if len(stem) > 1 and stem.isalpha())
    return Bound(kind, amount, unit, keys[-1], subject, topic, source, pointer)


def _kind(key: str) -> Kind | None:
    words = set(key_phrase(key).split())
    return next((kind for kind in _KINDS if words & word_class(f"policy-{kind}")), None)


def _written(text: str, unit: Unit | None) -> tuple[float, Unit | None]:
    """A bound that the policy writes as "€50" or "30 days"."""
    found = find_quantities(text)
    if len(found) != 1 or found[0].kind != "number":
        return math.nan, unit
    return found[0].value, found[0].unit or unit


def nearest(bounds: list[Bound], *contexts: frozenset[str]) -> list[Bound]:
    """The bounds whose words the first context shares most; later contexts break ties."""
    scores = {
        bound: [2 * len(bound.subject & stems) + len(bound.topic & stems) for stems in contexts]
        for bound in bounds
    }
    best = max(scores.values(), default=None)
    return [bound for bound in bounds if scores[bound] == best]
