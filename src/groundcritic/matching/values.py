"""For each value of a draft: the same as the evidence's, derived from it, in conflict with it, or absent."""

import math
import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import Literal

import numpy as np
from rapidfuzz.distance import OSA, Postfix, Prefix

from groundcritic.evidence.sources import Source
from groundcritic.evidence.values import dimension_of
from groundcritic.matching.agreement import Agreement, closeness
from groundcritic.matching.arithmetic import Derivation, derive
from groundcritic.matching.candidates import CUES, RECENCY, Candidate, DraftValue, draft_values
from groundcritic.matching.case import MatchedCase
from groundcritic.matching.columns import worked_cells
from groundcritic.matching.named_records import fills_a_gap, named_rival, named_row
from groundcritic.matching.operands import derive_moment, operands_for, recalled
from groundcritic.matching.views import DRAFT_VIEWS
from groundcritic.matching.vouching import is_vouched_for, rate_times_count
from groundcritic.matching.written_sums import WrittenSum, written_sum
from groundcritic.models.weights import Floats, sigmoid
from groundcritic.text.names import FILE_NAME
from groundcritic.text.values import NAME
from groundcritic.text.words import stem_class

_KINDS = ("number", "ordinal", "date", "weekday", "relative", "time", "id", "link", "address", "phone")
_SURE = 0.4
"""With this much of the ranker's belief on an equal value, no calculation is looked for."""
_HASH = re.compile(r"(?=.*[a-f].*[a-f])[0-9a-f]{7,12}")
_EXPLAINED = 0.3
_BESIDE = 20
_FAINT, _ABSENT, _PLAIN = 0.05, 0.6, 0.85


_OVERLAPS = [1 + view * len(DRAFT_VIEWS) + part for view in (0, 2) for part in (0, 1, 3, 5)]
"""The features that say how well a candidate's key and record fit the words, and not how it compares."""


_VIEWS_COMPARED = {
    0: (0, 1, 3, 4),
    1: (0, 1, 2, 3, 5),
    2: (0, 1, 2, 3, 5, 6, 7, 8, 9, 10, 11),
    3: (3, 5, 6, 7, 9, 10, 11),
    4: (3, 6),
}
_VIEWS_COMPARED[5] = (3, 6, 7, 8, 9, 10, 11)
_COMPARED = np.array(
    [1 + view * len(DRAFT_VIEWS) + part for view, parts in _VIEWS_COMPARED.items() for part in parts]
    + [*RECENCY]
)
"""For each view of the evidence, the views of the draft in which two records are compared."""


@dataclass(slots=True, eq=False)
class Match:
    said: DraftValue
    backing: Candidate | None = None
    """The likeliest evidence value that agrees with it."""
    conflicting: Candidate | None = None
    """The likeliest that does not."""
    belief: float = 0.0
    """The ranker's probability that the conflicting value belongs in this place."""
    lead: float = 0.0
    """That value's share of the belief in any value that does not agree."""
    agreed: float = 0.0
    """The probability that an agreeing value belongs there."""
    derivation: Derivation | None = None
    asked: Derivation | None = None
    """The calculation that its words ask for, whatever that gives."""
    written: WrittenSum | None = None
    """The sum that the draft writes out for it, if that gives something else."""
    is_explained: bool = False
    """It is an id that stands in the evidence in another form, or the result of a calculation that is
    written out, here or in an earlier turn."""
    is_written: bool = False
    """Its characters stand in the evidence, though they were not read as this value there."""
    risk: float = 0.0
    """The probability that it is wrong."""

    @property
    def status(self) -> Literal["same", "derived", "conflicting", "absent"]:
        if self.risk < 0.5 and (self.backing or self.derivation):
            return "derived" if self.derivation and self.agreed < _SURE else "same"
        return "conflicting" if self.belief >= 0.5 else "absent"


def match_values(case: MatchedCase) -> list[Match]:
    matches, rows = describe_values(case)
    for match, risk in zip(
        matches, sigmoid(case.weights.decision(rows)).tolist() if matches else (), strict=True
    ):
        match.risk = risk * (_EXPLAINED if match.is_explained else 1)
    worked = worked_cells(case)
    for match in matches:
        if match.said.value in worked and match.agreed < _SURE:
            _settle_cell(match, worked[match.said.value])
        elif match.risk > _FAINT and match.agreed < _SURE and (total := rate_times_count(case, match.said)):
            match.derivation, match.risk = total, _FAINT
        elif match.risk > _FAINT and is_vouched_for(case, match.said, match.conflicting):
            match.risk = min(match.risk, _EXPLAINED)
        elif not match.is_explained:
            _settle_plain(case, match)
    return matches


def _settle_cell(match: Match, cell: Derivation) -> None:
    """A row may break its column's formula with good reason, as a subtotal does."""
    assert match.said.value.quantity is not None
    is_summed = match.derivation and match.derivation.cued and match.derivation.chance < 0.01
    if closeness(match.said.value.quantity, cell.value):
        match.derivation, match.risk = cell, min(match.risk, _FAINT)
    elif match.agreed < _FAINT and not is_summed:
        match.asked, match.derivation, match.belief, match.risk = cell, None, 0.0, _PLAIN


def _settle_plain(case: MatchedCase, match: Match) -> None:
    """The models were fitted on long, real evidence, and are too lenient where little leaves no doubt."""
    said, claim = match.said, match.said.claim
    derived = match.derivation if match.derivation and match.derivation.chance < 0.5 else None
    if said.value.kind == "relative":  # "Tomorrow" can always be worked out from today.
        derived = None
    if (
        said.value.kind == "id"
        and said.value.family != NAME
        and not (match.backing or match.is_written)
        and _is_slip(said)
    ):
        match.risk = max(match.risk, _PLAIN)
    elif not (match.backing or match.is_written) and (_is_unseen_file(case, said) or _misses_total(match)):
        match.derivation, match.risk = None, max(match.risk, _ABSENT)
    elif claim.form == "text" and claim.kinds[0] > 0.7 and not derived and fills_a_gap(said):
        match.risk = max(match.risk, _ABSENT)
    elif said.value.kind == "relative" and case.context.today is None:
        match.lead = 0.0  # With no clock, no date can be shown to be another day.
    elif match.risk > _FAINT and not (derived and derived.cued) and (rival := named_rival(case, said)):
        match.conflicting, match.asked, match.derivation = rival, None, None
        match.lead, match.belief, match.risk = 1.0, max(match.belief, 0.7), max(match.risk, _PLAIN)
    elif not case.context.is_brief or claim.kinds[0] <= 0.7:
        return
    elif row := named_row(said):
        match.risk = min(match.risk, 1 - _ABSENT) if row.agreement else max(match.risk, _ABSENT)
    elif not (match.backing or derived or match.is_written):
        is_loose = (
            said.value.kind == "weekday"
            or said.value.family == NAME
            or getattr(said.value.quantity, "spelled", False)
        )
        found = match.derivation
        is_short = found and found.cost < 6 and any(one.places is not list for one in found.operands)
        if claim.form in ("text", "row") and not (is_loose or is_short):
            match.risk = max(match.risk, _ABSENT)


def _is_unseen_file(case: MatchedCase, said: DraftValue) -> bool:
    """An agent's report of its work names a file that no call touched or listed."""
    is_report = bool(case.context.calls) and not case.beside_call and sum(said.claim.kinds[:2]) > 0.7
    return (
        is_report and said.value.kind == "id" and bool(said.claim.form and FILE_NAME.search(said.value.term))
    )


def _misses_total(match: Match) -> bool:
    """It comes close to the column's total or mean that its words ask for, and little else explains it."""
    asked, found, quantity = match.asked, match.derivation, match.said.value.quantity
    if not (asked and quantity and len(asked.operands) == 1 and asked.cost <= 1) or quantity.bound:
        return False
    is_close = abs(asked.value - abs(quantity.value)) <= 0.15 * asked.value
    return is_close and not (found and (found.chance < 0.05 or found.cost < asked.cost + 1.5))


def _is_slip(said: DraftValue) -> bool:
    """An id that is one character away from one of the evidence's, where the sentence gives no example."""
    terms = (one.item.value.term for one in said.candidates if one.item.value.kind == "id")
    is_near = len(said.value.term) > 4 and any(OSA.distance(term, said.value.term) == 1 for term in terms)
    return is_near and "e.g" not in said.claim.text and said.claim.stems.isdisjoint(stem_class("example"))


def describe_values(case: MatchedCase) -> tuple[list[Match], Floats]:
    """The matches with no risk yet, and the features from which the decision model gives it."""
    terms = Counter(value.term for claim in case.claims for value in claim.values)
    matches, rows = [], []
    for said in draft_values(case):
        match = Match(said)
        ranking, ranked = _rank(match, case.weights.ranker(said.rows).tolist(), terms)
        if match.agreed < _SURE or said.claim.text[: said.value.span[0]].rstrip().endswith("="):
            _calculate(case, match, ranked)
        written = _written(case, match)
        match.is_written = any(written[1:])
        is_recalled = bool(match.derivation and match.derivation.cost < 8 and recalled(case, said))
        is_code = said.value.kind in ("id", "phone") or (said.text.isdigit() and len(said.text) > 5)
        match.is_explained = (
            (is_recalled and not match.backing)
            or (is_code and bool(written[1] or written[4]))
            or bool(match.derivation and match.derivation.cost == 0 and not match.derivation.operands)
        )
        rows.append([*ranking, *_derived(match), is_recalled, *written, *_wording(case, said)])
        matches.append(match)
        said.rows = said.rows[:0].copy()  # A long draft would otherwise hold every batch's features.
    held = sum(match.backing is not None for match in matches)
    for match, row in zip(matches, rows, strict=True):
        row += [math.log(min(len(matches), 100)), (held - bool(match.backing) + 1) / (len(matches) + 1)]
    return matches, np.array(rows, np.float32)


def _rank(match: Match, logits: list[float], terms: Counter[str]) -> tuple[list[float], list[Candidate]]:
    said, top, found = match.said, max(logits), match.said.candidates
    odds = [math.exp(logit - top) for logit in logits]
    total = sum(odds)
    order = sorted(range(len(found)), key=lambda at: -logits[at])
    levels, rivals = [0.0] * len(Agreement), defaultdict[str, float](float)
    for candidate, odd in zip(found, odds, strict=False):
        levels[candidate.agreement] += odd / total
        if not candidate.agreement:
            rivals[candidate.item.value.term] += odd / total
    agreeing = [at for at in order if found[at].agreement]
    term, match.belief = max(rivals.items(), key=lambda pair: pair[1], default=("", 0.0))
    other = next((at for at in order if found[at].item.value.term == term and not found[at].agreement), None)
    match.agreed, match.lead = (
        levels[Agreement.EXACT] + levels[Agreement.ROUNDED],
        match.belief / (levels[0] + 1e-9),
    )
    match.backing = found[agreeing[0]] if agreeing else None
    match.conflicting = None if other is None else found[other]
    fields = {found[at].item.field for at in agreeing} - {""}
    column = sum(
        odd for one, odd in zip(found, odds, strict=False) if not one.agreement and one.item.field in fields
    )
    beliefs = [*levels[1:], sum(levels[1:]), match.belief, column / total, odds[-1] / total]
    row = [*beliefs, *(math.log(belief + 1e-4) for belief in beliefs), *(level > 0 for level in levels[1:])]
    origins = {found[at].source.kind for at in agreeing if found[at].agreement > Agreement.LOOSE}
    row += [kind in origins for kind in ("user", "system", "arguments", "snippet")]
    row += [bool(origins & {"tool", "policy", "tests"}), math.log1p(len(agreeing)), math.log1p(len(rivals))]
    for at in (agreeing[0] if agreeing else None, other):
        if at is None:
            row += [0.0] * (len(_OVERLAPS) + 10)
            continue
        source, item, *_ = found[at]
        row += [
            *said.rows[at, _OVERLAPS].tolist(),
            logits[at] - logits[-1],
            item.fact.is_field,
            item.is_count,
        ]
        row += [
            source.kind == "user",
            source.kind == "system",
            item.fact.text.endswith("?"),
            item.is_identifier,
        ]
        row += [
            terms[item.value.term] > (item.value.term == said.value.term),
            item.value.kind == said.value.kind,
        ]
        row.append(OSA.normalized_similarity(item.value.term, said.value.term))
    peers = [at for at in order if not found[at].agreement and found[at].item.field in fields]
    row += _contrast(said, logits, agreeing, peers)
    row.append(any(OSA.distance(term, said.value.term, score_cutoff=1) <= 1 for term in rivals))
    own, rival = match.backing, match.conflicting
    is_beside = bool(
        own
        and rival
        and (own.item.fact.record or own.item.fact) is (rival.item.fact.record or rival.item.fact)
    )
    row += [
        is_beside,
        bool(own and rival and own.source is rival.source),
        bool(rival and rival.item.field in fields),
    ]
    row += [
        own.fit if own else 0.0,
        rival.fit if rival else 0.0,
        own.fit - rival.fit if own and rival else 0.0,
    ]
    # With a unit that the one has and the other lacks, the draft cannot have meant the other.
    unit = dimension_of(said.value)
    alike = [bool(unit and one and dimension_of(one.item.value) == unit) for one in (own, rival)]
    row += [*alike, alike[0] - alike[1], bool(rival and said.could_be(rival.item.value))]
    holders = [found[at] for at in agreeing]
    beside = [_shared_neighbours(said, holders), _shared_neighbours(said, [rival] if rival else [])]
    row += [*beside, beside[0] - beside[1]]
    return row, [found[at] for at in order]


def _shared_neighbours(said: DraftValue, group: list[Candidate]) -> float:
    """How many characters next to the value are the same in the draft and in a sentence of the evidence."""
    text, (low, high) = said.claim.text.lower(), said.value.span
    before, after = text[max(low - _BESIDE, 0) : low], text[high : high + _BESIDE]
    shared = [
        Postfix.similarity(before, item.fact.text[max(start - _BESIDE, 0) : start].lower())
        + Prefix.similarity(after, item.fact.text[end : end + _BESIDE].lower())
        for _, item, *_ in group
        for start, end in [item.value.span]
    ]
    return max(shared, default=0)


def _contrast(said: DraftValue, logits: list[float], holders: list[int], peers: list[int]) -> list[float]:
    """The records that hold the value against those that have another in the same field."""
    if not holders:
        return [0.0] * (3 * len(_COMPARED) + 6)
    own = said.rows[holders].max(axis=0)[_COMPARED]
    other = said.rows[peers].max(axis=0)[_COMPARED] if peers else np.zeros_like(own)
    fits = [max((said.candidates[at].fit for at in group), default=0.0) for group in (holders, peers)]
    lead = logits[peers[0]] - logits[holders[0]] if peers else -10.0
    ahead = sum(logits[at] > logits[holders[0]] for at in peers)
    return [
        *own.tolist(),
        *other.tolist(),
        *(other - own).tolist(),
        *fits,
        fits[1] - fits[0],
        lead,
        ahead,
        len(peers),
    ]


def _calculate(case: MatchedCase, match: Match, ranked: list[Candidate]) -> None:
    said, quantity = match.said, match.said.value.quantity
    if quantity is None or quantity.kind in ("weekday", "ordinal") or quantity.is_year:
        return
    if quantity.kind != "number":
        match.derivation = derive_moment(case, said)
        return
    written = written_sum(said.claim.text, said.claim.values, said.value)
    if written and any(closeness(quantity, written.value * size) for size in (1, -1, 100, -100)):
        match.derivation = Derivation(written.value, written.text, 0, 1e-4, True)
        return
    match.written = written
    cues = {name for name, cued in zip(CUES, said.cues, strict=True) if cued}
    match.derivation, match.asked = derive(quantity, operands_for(case, said, ranked), cues)
    others = (one.quantity for one in said.claim.values if one is not said.value and one.kind == "number")
    if match.backing and match.asked and any(one and closeness(one, match.asked.value) for one in others):
        match.asked = None  # Another value of the sentence is that result, and this one is a part of it.
    total = match.conflicting.item if match.conflicting and match.belief > 0.3 else None
    if (
        total
        and total.is_total
        and match.derivation
        and total.value.quantity
        and math.isclose(quantity.value, 2 * total.value.quantity.value)
    ):
        match.derivation = None  # The Total row was summed with the rows that it is the total of.


def _derived(match: Match) -> list[float]:
    found, asked, quantity = match.derivation, match.asked, match.said.value.quantity
    row = [1.0, found.cost, math.log(found.chance + 1e-4), found.cued, found.cost < 3] if found else [0.0] * 5
    near = bool(asked and quantity and abs(asked.value - abs(quantity.value)) <= 0.2 * abs(asked.value))
    excess = found.cost - asked.cost if found and asked else 0.0
    costs = [one.cost for one in found.operands] if found else []
    row += [
        len(costs),
        max(costs, default=0.0),
        sum(one.places is not list for one in found.operands) if found else 0,
    ]
    return [*row, asked is not None, asked.cost if asked else 0.0, near, excess, match.written is not None]


def holds(sources: list[Source], text: str, *, whole: bool = True) -> bool:
    """Whether the characters stand in one of the sources: by themselves, or else as the end of a token."""
    text = text.lower()
    for source in sources:
        lower, at = source.index.lower, -1
        while text and (at := lower.find(text, at + 1)) >= 0:
            before, after = lower[at - 1 : at], lower[at + len(text) : at + len(text) + 1]
            if not after.isalnum() and (not whole or not before.isalnum() or lower[at - 2 : at - 1] == "\\"):
                return True
    return False


def _written(case: MatchedCase, match: Match) -> list[float]:
    """Whether a value that was not read as one in the evidence stands there all the same."""
    if match.backing:
        return [0.0] * 5
    said, context = match.said, case.context
    quantity = said.value.quantity
    text = said.claim.text[slice(*quantity.numeral)] if quantity else said.value.term
    sources = [*context.current, *context.users, *context.arguments]
    past = [source for source in context.visible if not source.is_current]
    names = [
        *case.checklist.known_names,
        *(f"{source.id} {source.index.label}" for source in context.visible),
    ]
    # The same digits in another unit or scale are the commonest kind of wrong number.
    misread = any(one.item.value.term == said.value.term or one.item.text == text for one in said.candidates)
    whole = (len(text) > 1 and holds(sources, text)) or (
        len(text) > 2 and any(text.lower() in name.lower() for name in names)
    )
    if (
        quantity is None and not whole and len(text) >= 7
    ):  # An account in groups of four, or a hash cut short.
        spaced = re.compile(
            rf"(?<![^\W_]){'[ .-]?'.join(map(re.escape, text))}"
            + ("" if _HASH.fullmatch(text) else r"(?!\w)")
        )
        whole = any(spaced.search(source.index.lower) for source in sources)
    parts = re.findall(r"[^\W_]{2,}", text)
    return [
        *(misread, whole and not misread, not whole and len(text) > 3 and holds(sources, text, whole=False)),
        holds(past, text) or any(text in (source.failure or "") for source in past),
        len(parts) > 1 and "/" in text and all(holds(sources, part) for part in text.split("/") if part),
    ]


def _wording(case: MatchedCase, said: DraftValue) -> list[float]:
    claim, value, quantity = said.claim, said.value, said.value.quantity
    digits = re.sub(r"\D", "", value.term)
    clause = claim.clause_at(value.span[0]) if claim.words else None
    before = claim.raw[: value.span[0]]
    lettered = [stem for stem in claim.stems if stem[0] > "9"]
    unit = quantity.unit.dimension if quantity and quantity.unit else ""
    return [
        *(value.kind == kind for kind in _KINDS),
        value.family == NAME,
        *(min(len(digits.strip("0")), 6), min(len(digits), 8), len(digits) <= 1, value.term in ("0", "1")),
        *(
            (quantity.spelled, quantity.is_year, bool(quantity.bound), bool(quantity.range))
            if quantity
            else [0] * 4
        ),
        *(unit == "money", unit == "percent", unit == "duration", bool(unit)),
        *said.cues,
        *claim.kinds,
        *(bool(clause and clause.negated), bool(clause and clause.conditional), claim.form == "heading"),
        *(claim.form is None, claim.form == "code", claim.listed, case.mode == "write", case.beside_call),
        *(before.count("`") % 2, before.count('"') % 2, before.count("(") > before.count(")")),
        not claim.stems.isdisjoint(stem_class("example")) or "e.g" in before,
        (1 + sum(stem in case.search.postings for stem in lettered)) / (1 + len(lettered)),
        math.log1p(len(lettered)),
        bool(case.context.today),
    ]
