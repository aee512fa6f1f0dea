"""The evidence value that a draft's words name outright, where no model is needed to tell which is meant."""

from groundcritic.english.frames import frame
from groundcritic.evidence.records import Fact
from groundcritic.evidence.values import key_terms
from groundcritic.matching.candidates import Candidate, DraftValue
from groundcritic.matching.case import MatchedCase
from groundcritic.text.clauses import LIGHT
from groundcritic.text.words import function_stems
from groundcritic.types.model import Span


def named_rival(case: MatchedCase, said: DraftValue) -> Candidate | None:
    """The one other value whose sentence or record has all the words, if none that agrees has them too."""
    wanted = _naming(case, said)
    if not wanted or any(
        one.agreement and (one.source.kind == "user" or _has(one, wanted)) for one in said.candidates
    ):
        return None
    stated = {value.term for value in said.claim.values}
    fields = {one.item.field for one in said.candidates if one.agreement and one.item.fact.is_field}
    rivals = [
        one
        for one in said.candidates
        if one.item.value.kind == said.value.kind
        and one.item.value.term not in stated
        and one.source.is_shown
        and not (one.agreement or one.item.is_count or one.item.is_identifier)
        and (one.item.field in fields or _is_about(one.item.fact, wanted))
        and _has(one, wanted)
    ]
    return rivals[0] if len({one.item.value.term for one in rivals}) == 1 else None


def named_row(said: DraftValue) -> Candidate | None:
    """Of the rows of the column that holds the value, the only one that its part of the sentence names."""
    claim, (start, end) = said.claim, said.value.span
    low, high = claim.part_at(said.value.span)
    wanted = {
        word.stem
        for word in claim.words
        if word.content and (low <= word.start < start or end <= word.start < high)
    } - LIGHT
    fields = {one.item.field for one in said.candidates if one.agreement and one.item.fact.is_field} - {""}
    column = [one for one in said.candidates if one.item.field in fields]
    named = [one for one in column if _has(one, wanted)] if wanted and claim.form == "text" else []
    return named[0] if len(named) == 1 < len(column) else None


def fills_a_gap(said: DraftValue) -> bool:
    """The words name a row whose cell is empty, and no row that holds the value."""
    holders = [one.item.fact for one in said.candidates if one.agreement]
    rows = [fact.record for fact in holders if fact.is_field and fact.record and fact.record.parent]
    if not rows or len(rows) < len(holders):
        return False
    key, stems = holders[0].key, said.claim.stems
    named = (row for row in rows[0].rows_beside if row.is_named_by(stems))
    cells = [fact for row in named for fact in row.facts if fact.key == key]
    return (
        bool(cells)
        and all(fact.value is None for fact in cells)
        and not any(row.is_named_by(stems) for row in rows)
        and not stems.isdisjoint(key_terms(key))
    )


def names_in_part(said: DraftValue, one: Candidate, other: Candidate, span: Span | None = None) -> bool:
    """Whether the value's part of its sentence, or else `span`, has a word that only the one record has."""
    claim = said.claim
    low, high = span or ((0, len(claim.text)) if claim.cells else claim.part_at(said.value.span))
    terms = claim.stems_outside_values([word for word in claim.words if low <= word.start < high]) - LIGHT
    terms |= {value.term for value in claim.values if value is not said.value and low <= value.span[0] < high}
    return not terms.isdisjoint(_record_terms(one) - _record_terms(other))


def _record_terms(one: Candidate) -> frozenset[str]:
    record, terms = one.item.fact.record, one.source.index.values.terms
    if record is None or record.is_map:
        return key_terms(one.item.fact.key)
    facts = (record.parent if record.is_part and record.parent else record).facts[:60]
    return frozenset().union(*(fact.stems | terms[fact] for fact in facts if fact.is_field))


def _naming(case: MatchedCase, said: DraftValue) -> set[str]:
    """The words and values that say what this is a value of. Empty where they are too few to tell."""
    claim, quantity = said.claim, said.value.quantity
    if (
        quantity is None
        or quantity.bound
        or quantity.range
        or quantity.kind not in ("number", "date", "time")
    ):
        return set()
    if claim.form is None:
        beside = (
            one
            for one in case.claims[max(said.position - 8, 0) : said.position + 8]
            if one.block == claim.block
        )
        return {value.term for one in beside for value in one.values if value.kind == "id"}
    clause = claim.clause_at(said.value.span[0])
    if claim.kinds[0] < 0.7 or clause.negated or clause.conditional or len(claim.values) > 6:
        return set()
    if frame("scale").search(claim.text, 0, said.value.span[0]):
        return set()  # It is the scale of the value before it.
    own = claim.stems_outside_values(claim.words)
    others = {value.term for value in claim.values if value is not said.value}
    return (own - LIGHT) | others if len((own - LIGHT) | others) > 1 and own else set()


def _is_about(fact: Fact, wanted: set[str]) -> bool:
    """The words name the whole key, or much of the sentence."""
    if fact.is_field:
        return bool(fact.key) and key_terms(fact.key) - function_stems() <= wanted
    return len(fact.stems) <= 2 * len(wanted) + 2


def _has(one: Candidate, wanted: set[str]) -> bool:
    fact, index = one.item.fact, one.source.index
    left = wanted - index.label_stems
    beside = fact.record.facts[:60] if fact.is_field and fact.record else []
    for part in (fact, *beside, *filter(None, [fact.parent])):
        left = left.difference(index.values.terms.get(part, ()), *map(key_terms, part.path))
    return not left
