"""The rule `contradicted-claim`."""

from collections.abc import Iterator
from itertools import pairwise

from groundcritic.english import word_class
from groundcritic.evidence.records import Fact
from groundcritic.evidence.sources import Source
from groundcritic.matching.arguments import same_field
from groundcritic.matching.case import MatchedCase
from groundcritic.matching.claims import Claim
from groundcritic.matching.comparisons import comparisons
from groundcritic.matching.fields import field_name
from groundcritic.matching.plain import plain_claims
from groundcritic.matching.polarity import conflicts, exchanges, passages
from groundcritic.matching.risks import is_entailed
from groundcritic.matching.run_claims import verdicts
from groundcritic.rules.rule import Result, Rule, english_only, estimate
from groundcritic.rules.wording import describe, on_runs, on_words
from groundcritic.text.clauses import denying_stems
from groundcritic.text.words import key_stems, spaced, stem, stem_class
from groundcritic.types.model import Span

_SHORT = 8
_HELPING = frozenset(map(stem, ("do", "does", "did")))
_FIX = "Say what the evidence says."


def _is_unreal(claim: Claim) -> bool:
    """A flag's name also stands in advice, which says nothing of its state."""
    return any(word.lower in word_class("hypothetical") for word in claim.words)


def _is_plain(claim: Claim, span: Span, fact: Fact) -> bool:
    """How far a denial reaches is hard to tell in a long sentence that was reworded, or along a list."""
    clause = claim.clause_at(span[0])
    if fact.is_field:
        return clause.negated or claim.text.count(",") < 2 or not any(one.negated for one in claim.clauses)
    said = set(pairwise(word.stem for word in clause.words))
    return len(fact.stems) <= _SHORT or len(said - set(pairwise(fact.sequence))) <= min(3, len(said) / 3)


def _is_stated(claim: Claim, span: Span, fact: Fact) -> bool:
    """Advice and the steps of a list state nothing, unless they copy the evidence but for a denial."""
    if claim.kinds[0] + claim.kinds[1] > 0.7 and (not claim.parent or claim.parent.asserts):
        return True
    clause, skipped = claim.clause_at(span[0]), denying_stems() | _HELPING
    own = spaced(word.stem for word in clause.words if word.stem not in skipped)
    given = spaced(one for one in fact.sequence if one not in skipped)
    return own in given and not claim.declines and clause.negated == denying_stems().isdisjoint(fact.sequence)


def _was_changed(case: MatchedCase, source: Source, fact: Fact) -> bool:
    later = (
        call
        for call in case.context.calls
        if call.writes and not call.failure and call.position > source.position
    )
    return any(call.index.label_stems & key_stems(fact.key) for call in later)


def _is_empty(data: object) -> bool:
    lists = (
        [value for value in data.values() if isinstance(value, list)] if isinstance(data, dict) else [data]
    )
    return lists == [[]] and (
        not isinstance(data, dict)
        or not any(value for value in data.values() if not isinstance(value, bool | str))
    )


def _outcomes(case: MatchedCase) -> Iterator[Result]:
    """Results where the only call found none, and failures where every call worked."""
    calls = [source for source in case.context.visible if source.kind != "system"]
    if not calls or case.beside_call or any(call.kind != "tool" or call.failure for call in calls):
        return
    for claim in case.sentences:
        denies = any(
            clause.negated or clause.conditional for clause in claim.clauses
        ) or claim.stems & stem_class("nothing")
        if (
            claim.kind == "fact"
            and not denies
            and len(claim.stems) > 1
            and all(_is_empty(call.data) and not (call.tool and call.writes) for call in calls)
            and claim is case.sentences[0]
        ):
            yield estimate(
                claim.finding(
                    "contradicted-claim",
                    None,
                    f"{calls[-1].name} found nothing.",
                    fix="Say that nothing was found.",
                    evidence=calls[-1].places(),
                )
            )
        last = calls[-1]
        is_plain = (
            len(last.text) < 60
            and last.data not in ([], {})
            and last.position > case.context.asked_at
            and not last.index.postings.keys() & (stem_class("unfinished") | stem_class("failing") | {"fals"})
        )
        if (
            claim.kinds[2] + claim.kinds[3] > 0.6
            and is_plain
            and last.writes
            and claim.stems & key_stems(last.tool or last.id)
        ):
            yield estimate(
                claim.finding(
                    "contradicted-claim", None, f"{last.name} did not fail.", fix=_FIX, evidence=last.places()
                )
            )


def check(case: MatchedCase) -> Iterator[Result]:
    if case.language != "en":
        yield english_only("contradictions", "its negations")
    yield from on_runs(case, "contradicted-claim")
    for claim, found in case.derive(conflicts).items():
        said = case.derive(plain_claims)[claim]
        for kind, span, source, fact, coverage in found:
            if kind == "null" and not (case.context.is_brief and claim.stems >= key_stems(fact.key)):
                continue
            # Where the evidence has every other word of the clause, no model is needed to weigh it.
            if (
                (coverage == 1 or (kind == "direction" and len(case.derive(passages)[claim]) == 1))
                and _is_stated(said, span, fact)
                and stem(claim.text[slice(*span)].lower())
                not in (stem_class("converse") if kind == "opposite" else ())
                and not any(one.claim is claim for one in case.derive(verdicts))
                and not (claim.text.rstrip().endswith(":") and (fact.is_field or len(claim.words) < 4))
                and not (kind in ("flag", "null") and (_is_unreal(said) or _was_changed(case, source, fact)))
                and source.is_shown
                and not case.beside_call
                and len(said.clause_at(span[0]).stems) > 1
                and (case.context.is_brief or _is_plain(said, span, fact))
            ):
                says = (
                    f"{fact.key} is {fact.text}."
                    if fact.is_field and len(fact.sequence) < 4
                    else f'"{fact.text}"'
                )
                yield estimate(
                    claim.finding(
                        "contradicted-claim",
                        span,
                        f"{source.name} says {says}",
                        fix=_FIX,
                        evidence=source.places(fact),
                    )
                )
    for claim, span, is_true, source, own, other in case.derive(comparisons):
        if not is_true and source.is_shown:
            message = (
                f"{source.name} says {describe(own)} is {own.text}, and {describe(other)} is {other.text}."
            )
            places = [*source.places(own.fact), *source.places(other.fact)]
            yield estimate(claim.finding("contradicted-claim", span, message, fix=_FIX, evidence=places))
    for claim, span, source, fact in () if case.beside_call else exchanges(case):
        if not is_entailed(case, claim):  # Some relations hold both ways.
            message = f'{source.name} has these the other way round: "{fact.text}"'
            yield estimate(
                claim.finding("contradicted-claim", span, message, fix=_FIX, evidence=source.places(fact))
            )
    yield from _outcomes(case)
    yield from on_words(case, "contradicted-claim")
    for claim in case.claims if not case.call or case.checklist.ground else ():
        if (
            claim.form is None
            and claim.words
            and claim.data is not None
            and not claim.values
            and (field := same_field(case, claim))
        ):
            source, fact = field
            differs = (
                fact.value != claim.data
                if isinstance(claim.data, bool)
                else not (claim.stems <= fact.stems or fact.stems <= claim.stems)
            )
            if differs and source.is_shown and not (case.mode == "write" and claim.stems <= case.user_stems):
                message = f"{field_name(claim.pointer or '')} is {claim.raw}; "
                message += f"{source.name} says {fact.key} is {fact.text}."
                new = fact.text if case.mode == "answer" and type(fact.value) is type(claim.data) else None
                yield claim.finding(
                    "contradicted-claim",
                    None,
                    message,
                    fix=_FIX,
                    evidence=source.places(fact),
                    replacement=new,
                )


_EXAMPLE = {
    "evidence": [{"id": "site", "json": {"name": "Reed Meadow", "showers": True, "campfires_allowed": False}}]
}
RULE = Rule(
    name="contradicted-claim",
    summary="The evidence says the opposite.",
    explanation=(
        "A clause matches the evidence but for a negation or an opposite word (rose, fell), asserts a flag "
        "that is false or denies one that is true, gives a record another status, or gets a comparison of "
        "rows wrong. A list inherits the negation of its lead-in or heading. These checks read English. In "
        "any language, a copy of a sentence must not exchange its two parties. All those findings are "
        "estimates. A field of a structured draft that differs from the same field of its record is certain."
    ),
    failing={"draft": "Campfires are allowed at Reed Meadow.", **_EXAMPLE},
    passing={"draft": "Reed Meadow has showers, but campfires are not allowed.", **_EXAMPLE},
    family="contradictions",
    check=check,
    applies=lambda case: bool(case.claims),
    compares=True,
)
