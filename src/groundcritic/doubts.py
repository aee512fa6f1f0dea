"""Which claims a second opinion is asked about, and what its answer does to the rules' results."""

from collections.abc import Callable
from typing import NamedTuple

from groundcritic.matching.case import MatchedCase
from groundcritic.matching.claims import Claim
from groundcritic.matching.risks import scores
from groundcritic.models.weights import sigmoid
from groundcritic.results import overlap
from groundcritic.rules import private_evidence
from groundcritic.rules.rule import Doubt, Result
from groundcritic.rules.wording import UNSUPPORTED
from groundcritic.types.report import Cost, Finding, NotChecked, Place

_ON_MEANING = ("unsupported-claim", "contradicted-claim", "number-mismatch", "unknown-name")
"""The rules whose estimates rest on nothing but the evidence that a judge is shown."""
_DOUBTFUL = 2 / 3
"""A draft is in doubt from this share of the risk at which it fails."""
_BEYOND_DOUBT, _SHORT = 0.8, 4
"""Above this risk a judge seldom clears a real answer. But the scorer is as sure of a true paraphrase in a
draft of so few sentences, which costs little to ask about."""
_FAINT = 0.02
_MOST_CLAIMS = 40
"""Beyond so many, a claim keeps the scorer's verdict."""
_CONFIRMED = 0.85


class Ruling(NamedTuple):
    finding: Finding | None
    """None where the claim is cleared."""
    places: list[Place]


class Opinion(NamedTuple):
    rulings: dict[Claim, Ruling]
    problem: str
    """Why a claim that was asked about has no ruling."""
    cost: Cost


Asked = list[tuple[MatchedCase, Claim]]
Blocks = Callable[[Finding, str | None], bool]
"""Whether the checklist lets a finding block, given the id of the call that it is in."""
Judge = Callable[[Asked], Opinion]


def doubtful_claims(parts: dict[MatchedCase, list[Result]], threshold: float, blocks: Blocks) -> Asked:
    """None for a clean draft, for one that is wrong beyond doubt, or for one that leaks."""
    risks: dict[tuple[MatchedCase, Claim], float] = {}
    for case, results in parts.items():
        if any(private_evidence.check(case)):  # Even where that rule is switched off.
            return []
        for one in results:
            if isinstance(one, NotChecked):
                continue
            finding, risk = (one.finding, one.risk) if isinstance(one, Doubt) else (one, 1.0)
            if risk < _DOUBTFUL * threshold or not blocks(finding, case.call.id if case.call else None):
                continue
            claims = [claim for claim in case.claims if overlap(finding, claim)]
            is_sure = risk > _BEYOND_DOUBT >= threshold and len(case.sentences) > _SHORT
            if claims and isinstance(one, Doubt) and finding.rule in _ON_MEANING and not is_sure:
                risks |= {(case, claim): 1 + risk for claim in claims}
            elif risk >= threshold:
                return []
    for case in {
        case for case, _ in risks
    }:  # The doubt is the sum of its sentences', so any may hold the fault.
        found = {(case, claim): float(sigmoid(one.logit)) for claim, one in case.derive(scores).items()}
        risks = {key: risk for key, risk in found.items() if risk >= _FAINT} | risks
    chosen = set(sorted(risks, key=lambda key: -risks[key])[:_MOST_CLAIMS])
    return [(case, claim) for case in parts for claim in case.claims if (case, claim) in chosen]


def with_opinion(case: MatchedCase, results: list[Result], asked: Asked, opinion: Opinion) -> list[Result]:
    """The judge's word takes the place of the estimates on each claim that it was asked about."""
    claims = [claim for part, claim in asked if part is case]
    kept: list[Result] = []
    for one in results:
        if not isinstance(one, Doubt) or one.finding.rule not in _ON_MEANING:
            kept.append(one)
            continue
        own = [opinion.rulings.get(claim) for claim in claims if overlap(one.finding, claim)]
        if not own:
            kept.append(one)
        elif not all(own):
            kept.append(one._replace(finding=one.finding.model_copy(update={"blocking": False})))
        elif any(ruling and ruling.finding and _says_more(one.finding, ruling.finding) for ruling in own):
            kept.append(Doubt(one.finding, _CONFIRMED, settled=True))
    rulings = (opinion.rulings.get(claim) for claim in claims)
    kept += [Doubt(one.finding, _CONFIRMED, settled=True) for one in rulings if one and one.finding]
    if not all(claim in opinion.rulings for claim in claims):
        remedy = "Try again, raise the budget, or use a more capable model."
        kept.append(NotChecked(check="judge", reason=f"No second opinion: {opinion.problem}.", remedy=remedy))
    return kept


def _says_more(own: Finding, judged: Finding) -> bool:
    """A rule's finding names the evidence's value or the missing call, where the judge only names words."""
    return overlap(own, judged) and own.message != UNSUPPORTED
