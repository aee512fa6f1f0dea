"""For each value of a draft, the evidence values that might belong in its place, with their features.

The features look at the words around the draft's value and at its shape, never at which value it is. So the
ranker tells what should stand there, and is not swayed by what does.
"""

import datetime
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from groundcritic.english.frames import frame
from groundcritic.evidence.sources import Source
from groundcritic.evidence.values import (
    TRAITS,
    VIEWS,
    EvidenceValue,
    dimension_of,
    key_terms,
    magnitude_of,
    shape_of,
)
from groundcritic.matching.agreement import Agreement, agreement, tolerance
from groundcritic.matching.case import MatchedCase
from groundcritic.matching.claims import Claim
from groundcritic.matching.pool import Pool
from groundcritic.matching.views import DIMENSIONS, DRAFT_VIEWS, DraftViews
from groundcritic.models.weights import Floats, product
from groundcritic.text.quantities import unit_of_key
from groundcritic.text.values import CODE, DATE, NAME, NUMBER, TIME, Value
from groundcritic.text.words import stem_class

CUES = ("sum", "difference", "mean", "ratio", "product")
_DRAFT_WEIGHTS = np.array([1.5, 1.5, 1, 1, 0.7, 0.7, 0.5, 0.4, 0.2, 0.3, 0.3, 0.15], np.float32)
_EVIDENCE_WEIGHTS = np.array([1, 0.5, 1, 0.4, 0.4, 0.3], np.float32)
"""Of the views on each side, in the rough score that fetches candidates."""
_FETCHED, _AGREEING, _OF_A_COLUMN, _BATCH = 32, 6, 6, 24
_PAIR_FEATURES = len(DRAFT_VIEWS) * (len(VIEWS) + 2) + 12 + 6 + 15
RECENCY = (_PAIR_FEATURES - 2, _PAIR_FEATURES - 1, _PAIR_FEATURES)
"""The features that say how late a candidate's source came, and whether by a write."""


class Candidate(NamedTuple):
    source: Source
    item: EvidenceValue
    agreement: Agreement
    fit: float
    """The rough score of how well it fits the words."""


@dataclass(slots=True, eq=False)
class DraftValue:
    claim: Claim
    position: int
    """Of the claim, in the draft."""
    value: Value
    cues: list[bool]
    """For each of `CUES`, whether its clause or column asks for that calculation."""
    candidates: list[Candidate] = field(default_factory=list)
    rows: Floats = field(init=False)
    """Features of each candidate, and last of "none of them"."""
    moments: list[Value] = field(default_factory=list)
    """The dates and times of the evidence that its words point to."""

    @property
    def text(self) -> str:
        return self.claim.raw[slice(*self.value.span)]

    def could_be(self, known: Value) -> bool:
        """Whether it may be a mistake for `known`. A year is none for a price, nor a date for a weekday."""
        one, other = self.value.quantity, known.quantity
        if one and other and one.is_year and frame("before-year").search(self.claim.text, 0, one.span[0]):
            return other.is_year or other.kind == "date"
        return (self.value.kind, known.kind) != ("date", "weekday")


def draft_values(case: MatchedCase) -> Iterator[DraftValue]:
    values = [_read(claim, at, value) for at, claim in enumerate(case.claims) for value in claim.values]
    if not values:
        return
    views = DraftViews(case)
    pool = Pool(case.context, views.wanted)
    views.number(pool.vocabulary)
    for start in range(0, len(values), _BATCH):
        batch = values[start : start + _BATCH]
        traits = np.array(list(map(_traits, batch)), np.float32)
        size = (len(batch), min(len(pool.items), _FETCHED) + 1, 1 + _PAIR_FEATURES + traits.shape[1])
        rows = np.zeros(size, np.float32)
        rows[:, :, 1 + _PAIR_FEATURES :] = traits[:, None]
        rows[:, -1, 0] = 1
        if pool.items:
            around = views.rows([(said.position, said.value) for said in batch])
            held = pool.held
            if len(values) > _BATCH:  # A part of a long draft has few of its terms.
                used = np.flatnonzero(around.any(axis=(0, 1)))
                held, around = held[:, used], around[..., used]
            chosen = _fetch(pool, held, batch, around, case.context.today)
            rows[:, :-1, 1 : 1 + _PAIR_FEATURES] = _pair_features(pool, held, batch, around, chosen)
        for said, own in zip(batch, rows, strict=True):
            own[len(said.candidates)] = own[-1]
            said.rows = own[: len(said.candidates) + 1]
            yield said


def _read(claim: Claim, at: int, value: Value) -> DraftValue:
    header, quantity = claim.header_at(value.span[0]), value.quantity
    if header and quantity and value.kind == "number" and not quantity.units:
        quantity.units = unit_of_key(header).units
    clause = claim.clause_at(value.span[0]).words if claim.words and not claim.cells else claim.words
    said = key_terms(header).union(word.stem for word in clause)
    if claim.parent and len(claim.stems) <= 4:
        said |= claim.parent.stems
    return DraftValue(claim, at, value, [not said.isdisjoint(stem_class(name)) for name in CUES])


def _traits(said: DraftValue) -> list[float]:
    claim, value, quantity = said.claim, said.value, said.value.quantity
    peers = [other for other in claim.values if other.family == value.family]
    unit = quantity.unit if quantity else None
    return [
        *said.cues,
        *(value.family & family > 0 for family in (NUMBER, DATE, CODE, NAME)),
        *(unit is not None and unit.dimension == name for name in DIMENSIONS),
        *(bool(quantity and quantity.bound), bool(quantity and quantity.spelled), claim.form is None),
        *(claim.text[: value.span[0]].rstrip().endswith(("=", "≈")), claim.kinds[0], 1 / len(peers)),
        *(peers.index(value) / max(len(peers) - 1, 1), value.kind in ("weekday", "relative")),
        *(bool(quantity and quantity.is_year), len(value.term) == 1),
    ]


def _families(value: Value) -> int:
    if value.quantity and value.quantity.is_year:
        return NUMBER | DATE
    return value.family | NUMBER if value.kind == "phone" else value.family


def _agreeing(
    pool: Pool, said: DraftValue, rough: Floats, today: datetime.date | None
) -> dict[int, Agreement]:
    value, quantity = said.value, said.value.quantity
    possible = rough > -1
    if quantity and value.kind == "number" and quantity.value and not quantity.other:
        # Most numbers are too far off in every scale, and need no closer look.
        reach = 0.31 if quantity.bound else max(tolerance(quantity), quantity.precision) / abs(quantity.value)
        with np.errstate(divide="ignore", invalid="ignore"):
            power = np.log10(pool.columns[:, 1] / abs(quantity.value))
            near = ~(np.abs(power - np.round(power)) > reach)
        converts = quantity.units and quantity.units[0].dimension not in ("money", "percent")
        if converts:  # It may be a conversion of any value of its dimension that its words point to.
            alike = np.flatnonzero(pool.columns[:, 3] == dimension_of(value))
            near[alike[np.argsort(-rough[alike], kind="stable")[: 2 * _FETCHED]]] = True
        possible &= near
    unsigned = not said.claim.stems.isdisjoint(stem_class("negative"))
    # "May 24" in the evidence does not back "May 24, 2014" where every year that is given is another.
    year = quantity.days[0].year if quantity and quantity.days else None
    is_other_year = bool(
        year and pool.years and year not in pool.years and not (today and 0 <= year - today.year <= 1)
    )
    found = {}
    for at in np.flatnonzero(possible).tolist() if not is_other_year else ():
        item = pool.items[at]
        if value.kind != "id" or item.value.term == value.term:
            scaled = quantity is not None and quantity.scale > 1 and item.fact.is_field
            if level := agreement(value, item.value, today, unsigned=unsigned, scaled=scaled):
                found[at] = level
    return found


def _fetch(
    pool: Pool, held: Floats, batch: list[DraftValue], around: Floats, today: datetime.date | None
) -> "np.ndarray":
    """Give each value its candidates: those that agree, and those that fit its words best."""
    fits = product(held, np.einsum("j,vjt->tv", _DRAFT_WEIGHTS, around)).T
    scores = np.einsum("vij,j->vi", fits[:, pool.rows], _EVIDENCE_WEIGHTS) + pool.traits[:, -3] / 10
    families = np.array([_families(said.value) for said in batch], np.int8)
    has_unit = np.array([dimension_of(said.value) > 0 for said in batch])
    is_count = pool.traits[:, TRAITS.index("count")] > 0
    rough = np.where((families[:, None] & pool.families > 0) & ~(has_unit[:, None] & is_count), scores, -1)
    agreeing = [_agreeing(pool, said, row, today) for said, row in zip(batch, rough, strict=True)]
    for row, found in zip(rough, agreeing, strict=True):
        holders = sorted(found, key=lambda at: (-found[at], -row[at]))[:_AGREEING]
        fields = list(dict.fromkeys(pool.fields[at] for at in holders if pool.fields[at]))[:3]
        for column in (np.flatnonzero((pool.fields == one) & (row > -1)) for one in fields):
            row[column[np.argsort(-row[column], kind="stable")[:_OF_A_COLUMN]]] += 100
        row[holders] += 200
    chosen = np.argsort(-rough, axis=1, kind="stable")[:, :_FETCHED]
    counts, owners = (rough > -1).sum(axis=1).tolist(), pool.owners[chosen].tolist()
    moments = np.flatnonzero((pool.families == DATE) | (pool.families == TIME))
    for at, (said, row, found) in enumerate(zip(batch, chosen.tolist(), agreeing, strict=True)):
        said.candidates = [
            Candidate(pool.sources[owner], pool.items[item], found.get(item, Agreement.NONE), fit)
            for item, owner, fit in zip(row[: counts[at]], owners[at], scores[at, row].tolist(), strict=False)
        ]
        if len(moments):
            best = moments[np.argsort(-scores[at, moments], kind="stable")[:10]]
            said.moments = [pool.items[item].value for item in best.tolist()]
    return chosen


def _pair_features(
    pool: Pool, held: Floats, batch: list[DraftValue], around: Floats, chosen: "np.ndarray"
) -> Floats:
    size = chosen.shape
    valid = np.arange(size[1]) < np.array([len(said.candidates) for said in batch])[:, None]
    held = held[pool.rows[chosen].reshape(size[0], -1)]
    overlaps = (
        product(held, around.transpose(0, 2, 1)).reshape(*size, len(VIEWS), len(DRAFT_VIEWS))
        * valid[..., None, None]
    )
    overlaps[:, :, 2] -= overlaps[:, :, 5]  # A record is told by its other values.
    overlaps = np.sqrt(np.maximum(overlaps, 0))
    main = overlaps[:, :, [0, 2]]
    shares = overlaps[:, :, :3, [0, 1, 3, 5]] ** 2 / pool.sizes[pool.views[chosen][..., :3], None]
    values = [said.value for said in batch]
    own = np.array([(_families(one), magnitude_of(one), shape_of(one), dimension_of(one)) for one in values])[
        :, None
    ]
    columns = pool.columns[chosen]
    same = columns[..., :4] == own
    both = (columns[..., 3] > 0) & (own[..., 3] > 0)
    with np.errstate(divide="ignore", invalid="ignore"):
        far = np.abs(np.log10(columns[..., 1] / own[..., 1])) > 0.8
    alike = np.stack(
        [same[..., 0], same[..., 2], same[..., 3] & both, both, columns[..., 3] > 0, far], axis=2
    )
    parts = [overlaps, main - main.max(axis=1, keepdims=True), shares, alike, pool.traits[chosen]]
    return np.concatenate([part.reshape(*size, -1) for part in parts], axis=2, dtype=np.float32)
