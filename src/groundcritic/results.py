"""From the rules' findings to the lists of a report."""

from collections import defaultdict
from collections.abc import Mapping

from groundcritic.matching.case import MatchedCase
from groundcritic.matching.claims import Claim
from groundcritic.matching.polarity import passages
from groundcritic.matching.policy.writes import FieldLimits
from groundcritic.matching.risks import is_read_as_right, proved, scores
from groundcritic.matching.roles import role_of
from groundcritic.matching.values import match_values
from groundcritic.models.weights import sigmoid
from groundcritic.types.report import ClaimResult, ClaimStatus, Finding, Place, Tier

CERTAIN_RISK = 0.9
_ABOUT_FORM = frozenset({"missing-cite", "unknown-cite", "extra-vendor", "extra-promise", "truncated-output"})
"""Findings that leave open whether the words are true."""
_CLAUSE = 5
"""In words."""
_CONTRADICTING = {"number-mismatch", "contradicted-claim", "misquote", "test-not-green", "policy-limit"}


def overlap(one: Finding, other: Finding | Claim) -> bool:
    if one.pointer != other.pointer or (one.pointer is None and not (one.span and other.span)):
        return False
    return not (one.span and other.span) or (one.span[0] < other.span[1] and other.span[0] < one.span[1])


def _goes_beyond(wide: Finding, value: Finding) -> bool:
    """An invented clause is a fault of its own, though a value in it is doubted too."""
    is_value = value.rule in ("number-mismatch", "unknown-name") and not value.certain
    return is_value and len((wide.text or "").split()) - len((value.text or "").split()) >= _CLAUSE


def without_repeats(findings: list[Finding]) -> list[Finding]:
    """One fault gives one finding: an estimate gives way to a proof, and to an earlier rule, on the same
    words."""
    kept: list[Finding] = []
    for finding in sorted(findings, key=lambda one: not one.certain):
        yields = not finding.certain or finding.rule in (
            "number-mismatch",
            "unknown-name",
            "contradicted-claim",
        )
        same = (
            one
            for one in kept[-200:]
            if overlap(finding, one) and one.rule not in _ABOUT_FORM and not _goes_beyond(finding, one)
        )
        if not any(yields or one == finding or one.rule == finding.rule == "tool-failed" for one in same):
            kept.append(finding)
    return sorted(kept, key=lambda finding: (finding.pointer or "", finding.span or (-1, -1)))


def claim_results(
    case: MatchedCase, findings: list[Finding], rulings: Mapping[Claim, list[Place]], *, scored: bool
) -> list[ClaimResult]:
    """With no support model behind it, no claim is called supported. `rulings` has what a judge quoted."""
    risks = (
        {claim: float(sigmoid(score.logit)) for claim, score in case.derive(scores).items()} if scored else {}
    )
    places: dict[Claim, list[Place]] = defaultdict(list)
    for claim, found in case.derive(passages).items() if scored else ():
        for source, passage in found[:1]:
            places[claim] += source.places(max(passage.facts, key=lambda fact: len(fact.stems & claim.stems)))
        places[claim] += [place for _, backing in case.derive(proved).get(claim, ()) for place in backing]
    for match in case.derive(match_values) if scored else ():
        claim = match.said.claim
        risks[claim] = max(risks.get(claim, 0.0), 0.0 if is_read_as_right(case, match) else match.risk)
        if match.status == "derived" and match.derivation:
            places[claim] += match.derivation.places
        elif match.backing:
            places[claim] += match.backing.source.places(
                match.backing.item.fact, match.backing.item.value.span
            )
    faults = [finding for finding in findings if finding.rule not in _ABOUT_FORM]
    results = []
    for claim in case.claims:
        own = [finding for finding in faults if overlap(finding, claim)]
        risk, evidence = (
            risks.get(claim),
            [*places[claim], *case.derive(FieldLimits).met.get(claim.pointer or "", ())],
        )
        is_option = (
            claim.form is None and case.call and case.checklist.ground is None and role_of(claim) == "option"
        )
        status: ClaimStatus = "supported" if scored else "unsupported"
        if own:
            status = (
                "contradicted"
                if any(one.rule in _CONTRADICTING and one.evidence for one in own)
                else "unsupported"
            )
            evidence = [place for finding in own for place in finding.evidence]
            risk = (
                CERTAIN_RISK + (1 - CERTAIN_RISK) * (risk or 0.0)
                if any(one.certain for one in own)
                else max(risk or 0.0, 0.5)
            )
        elif is_option or not (claim.asserts or claim.kind == "advice" or claim.values):
            status, evidence = "not-a-claim", []
        tier: Tier = (
            "deep"
            if scored and claim in case.derive(scores) and case.derive(scores)[claim].is_deep
            else "fast"
        )
        if any(one.certain for one in own):
            tier = "code"
        elif claim in rulings:
            tier, evidence, risk = "judge", rulings[claim], risk if own else 0.0
        result = ClaimResult(
            tier=None if status == "not-a-claim" else tier,
            span=claim.span if claim.form else None,
            pointer=claim.pointer,
            call=case.call.id if case.call else None,
            status=status,
            risk=None if risk is None else round(risk, 4),
            evidence=list(dict.fromkeys(evidence)),
        )
        results.append(result)
    return results
