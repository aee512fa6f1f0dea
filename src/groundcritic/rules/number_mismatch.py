"""The rule `number-mismatch`."""

from collections.abc import Iterator

from groundcritic.matching.agreement import is_exact
from groundcritic.matching.arguments import misuse
from groundcritic.matching.case import MatchedCase
from groundcritic.matching.fields import field_name
from groundcritic.matching.policy.writes import FieldLimits
from groundcritic.matching.risks import is_read_as_right
from groundcritic.matching.roles import role_of
from groundcritic.matching.timetables import clashes
from groundcritic.matching.values import Match, match_values
from groundcritic.rules.rule import Doubt, Result, Rule, estimate
from groundcritic.rules.wording import on_runs, on_value, open_matches


def check(case: MatchedCase) -> Iterator[Result]:
    yield from on_runs(case, "number-mismatch")
    for claim, span, day, timetable, entries in clashes(case):
        facts = {one.fact: one.source for one in entries[:2]}
        says = f"says {' and '.join(fact.text for fact in facts)}" if facts else "gives no times"
        message = f"For {day}, {timetable.name} {says}."
        places = [
            place for fact, source in facts.items() for place in source.places(fact)
        ] or timetable.places()
        fix = "Give each day its own times." if facts else "Give only the days that it lists."
        yield estimate(claim.finding("number-mismatch", span, message, fix=fix, evidence=places))
    for match in open_matches(case):
        if match.said.value.quantity and not (case.mode == "write" and role_of(match.said.claim) == "id"):
            result = on_value(case, match, "number-mismatch")
            if not (isinstance(result, Doubt) and is_read_as_right(case, match)):
                yield result
    for match in case.derive(match_values):
        is_total = match.said.cues[0] and not getattr(match.said.value.quantity, "bound", None)
        if match.backing and match.backing.item.is_partial and is_total:
            message = f"{match.backing.source.name} is one page of a longer list, so the total is not known."
            yield estimate(
                match.said.claim.finding(
                    "number-mismatch",
                    match.said.value.span,
                    message,
                    fix="Fetch the rest, or say 'at least'.",
                )
            )
    for match in case.derive(match_values) if case.mode == "write" else ():
        claim, value, reason = match.said.claim, match.said.value, None
        if claim.form is None and role_of(claim) == "amount":
            is_met = claim.pointer in case.derive(FieldLimits).met
            reason = misuse(case, claim) or (None if is_met else _inexact(match))
        elif claim.form and value.quantity and value.quantity.currency and not value.quantity.bound:
            reason = _inexact(match)
        if reason:
            message = f"{field_name(claim.pointer or '')} gives {match.said.text}, but {reason}."
            fix = "Use the amount that the user or the record gives."
            yield estimate(
                claim.finding("number-mismatch", value.span if claim.form else None, message, fix=fix)
            )


def _inexact(match: Match) -> str | None:
    """An amount that is paid may not be rounded, nor be an order's number."""
    holders = [one.item for one in match.said.candidates if one.agreement]
    if not holders or (match.derivation and match.derivation.chance < 0.05):
        return None
    if all(item.is_identifier or item.value.quantity is None for item in holders):
        return "the evidence has that only as an id"
    return (
        None
        if any(is_exact(match.said.value, item.value) for item in holders)
        else f"the evidence has {holders[0].text}"
    )


_EXAMPLE = {
    "evidence": [{"id": "sql", "json": [{"region": "East", "orders": 140}, {"region": "West", "orders": 65}]}]
}
RULE = Rule(
    name="number-mismatch",
    summary="A quantity, date, weekday or time is not the one that the evidence gives.",
    explanation=(
        "A value must match the record and field, or the sentence, that the draft's words point to; it is "
        "not enough that it occurs somewhere. Units are converted, and rounding at the precision written is"
        " accepted, except in a write. A total, difference, share, mean, count or time gap passes where a "
        "short calculation gives it. The finding is certain for a wrong written-out sum, and for a conflict"
        " with a record that the draft identifies. A value that is merely absent is an estimate, and so is a"
        " time that is given for several days and does not hold for each."
    ),
    failing={"draft": "West had 140 orders.", **_EXAMPLE},
    passing={"draft": "West had 65 orders, out of 205 in total.", **_EXAMPLE},
    family="numbers",
    check=check,
    applies=lambda case: bool(case.claims),
    compares=True,
)
