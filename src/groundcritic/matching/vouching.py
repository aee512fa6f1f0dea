"""Plain reasons to believe a value that the decision model doubts.

The model weighs a value against the one that best fits its words. It has seen too few writes, e-mails and
rates to know when that other value is beside the point.
"""

import re

from groundcritic.english.frames import frame
from groundcritic.matching.agreement import Agreement, closeness
from groundcritic.matching.arithmetic import Derivation, shown
from groundcritic.matching.candidates import Candidate, DraftValue
from groundcritic.matching.case import MatchedCase
from groundcritic.matching.named_records import names_in_part
from groundcritic.text.clauses import LIGHT
from groundcritic.text.quantities import convert
from groundcritic.text.values import find_values
from groundcritic.text.words import key_stems, stem, stem_class, stems_of

_PER = re.compile(r"[^\d.,;]{0,30}?(?:\bper |/)([^\W\d]+)")
_EACH = re.compile(r"\b[Ee]ach ([^\W\d]+)[^\d.,;]{0,30}$")


def is_vouched_for(case: MatchedCase, said: DraftValue, rival: Candidate | None) -> bool:
    holders = [one for one in said.candidates if one.agreement >= Agreement.ROUNDED]
    if _is_converted(said) or (not holders and (_was_so(case, said) or _is_from_error(case, said))):
        return True
    if _is_usual_scale(said):
        return True
    return rival is not None and any(
        _was_sent(case, holder, rival) or _is_retold(said, holder, rival) or _is_named(said, holder, rival)
        for holder in holders
    )


def _was_so(case: MatchedCase, said: DraftValue) -> bool:
    """It is told as how things stood, and a result that a later one replaced gave it."""
    earlier = (source for source in case.context.visible if source.replaced and not source.failure)
    return bool(frame("former").search(said.claim.text, 0, said.value.span[0])) and any(
        item.value.term == said.value.term for source in earlier for item in source.index.values.items
    )


def _is_from_error(case: MatchedCase, said: DraftValue) -> bool:
    """The latest call failed and gave this amount as its reason, and the draft owns up to a failure."""
    failure = case.context.calls[-1].failure if case.context.calls else None
    return case.derive(_owns_up) and any(one.term == said.value.term for one in find_values(failure or ""))


def _owns_up(case: MatchedCase) -> bool:
    return any(claim.declines or claim.stems & stem_class("regret") for claim in case.sentences)


def _is_usual_scale(said: DraftValue) -> bool:
    """Stars are out of five, unless the evidence gives another scale."""
    claim = said.claim
    if said.value.term != "5" or not frame("scale").search(claim.text, 0, said.value.span[0]):
        return False
    facts = ((one.item.fact, one.item.value.span[0]) for one in said.candidates if not one.agreement)
    return "star" in claim.stems and not any(
        frame("scale").search(fact.text, 0, at) or key_stems(fact.key) & stem_class("scale")
        for fact, at in facts
    )


def _is_converted(said: DraftValue) -> bool:
    """It gives an earlier value of its sentence in another unit, as in "165 °F (74 °C)"."""
    own = said.value.quantity
    earlier = (one.quantity for one in said.claim.values if one.span < said.value.span)
    return any(
        own
        and own.unit
        and one
        and one.unit
        and one.unit != own.unit
        and not own.currency
        and (size := convert(one.value, one.unit, own.unit)) is not None
        and closeness(own, size) >= Agreement.ROUNDED
        for one in earlier
    )


def _was_sent(case: MatchedCase, holder: Candidate, rival: Candidate) -> bool:
    """A call that succeeded after the rival was read has set this value, or has asked about this day."""
    if holder.source.kind != "arguments" or holder.item.value.quantity is None or case.call:
        return False
    call = case.context.all[int(holder.source.position)]
    is_later = call.position > rival.source.position and not call.failure
    is_same_field = key_stems(holder.item.fact.key) == key_stems(rival.item.fact.key)
    return is_later and is_same_field and (call.writes or holder.item.value.kind == "date")


def _is_retold(said: DraftValue, holder: Candidate, rival: Candidate) -> bool:
    """A record's text gives it in the draft's words, and the rival is a field that the draft never names."""
    fact, words = holder.item.fact, said.claim.stems_outside_values(said.claim.words) - LIGHT
    if fact.is_field or not fact.path or not rival.item.fact.is_field or not holder.source.is_shown:
        return False
    return len(words & fact.stems) >= 2 and words.isdisjoint(key_stems(rival.item.fact.key))


def _is_named(said: DraftValue, holder: Candidate, rival: Candidate) -> bool:
    """Of two rows of a column, the words beside the value name the one that holds it, and not the other."""
    if not (holder.item.fact.is_field and holder.item.field and holder.item.field == rival.item.field):
        return False
    return names_in_part(said, holder, rival) and not names_in_part(said, rival, holder)


def rate_times_count(case: MatchedCase, said: DraftValue) -> Derivation | None:
    """As in "$50 per passenger, so $150 for 3 passengers". The noun ties the two, so it is no accident."""
    rates: list[tuple[float, str]] = []
    counts: list[tuple[float, frozenset[str]]] = []
    for claim in case.claims[max(said.position - 3, 0) : said.position + 1]:
        for value in claim.values:
            if value.quantity and value.kind == "number" and value is not said.value:
                start, end = value.span
                noun = _PER.match(claim.text, end) or _EACH.search(claim.text, 0, start)
                rates += [(value.quantity.value, stem(noun[1]))] if noun else []
                counts.append((value.quantity.value, stems_of(" ".join(claim.text[end:].split()[:2]))))
    for rate, name in rates:
        for count, counted in counts:
            if name in counted and said.value.quantity and closeness(said.value.quantity, rate * count):
                return Derivation(rate * count, f"{shown(rate)} × {shown(count)}", 0, 1e-4, True)
    return None
