"""The counted judges together. Every sum is exact, so nothing depends on the order of the judges."""

import math
from collections.abc import Mapping, Sequence
from functools import partial

from groundcritic.evaluation import exact
from groundcritic.study.panel.design import Claim, Comparison
from groundcritic.study.panel.loading import Study
from groundcritic.study.panel.plan import VERDICTS
from groundcritic.study.panel.results import Agreement, ClaimOutcome, ComparisonResult, Reading
from groundcritic.study.panel.scoring import AnswerSheet

_ENOUGH_SUPPORT = 0.75
_CONTRADICTIONS_TO_RE_READ = 2

Weights = Mapping[str, float]
"""Of the judges that count; empty after an instrument failure."""


def claim_outcome(claim: Claim, sheets: Sequence[AnswerSheet], weights: Weights) -> ClaimOutcome:
    votes = {sheet.judge.id: sheet.vote(claim.id) for sheet in sheets if claim.id in sheet.judgements}
    outcome = partial(
        ClaimOutcome, id=claim.id, text=claim.statement or "", applies_to=claim.applies_to, votes=votes
    )
    if not weights:
        return outcome(reading="not-computed")
    backers = [sheet for sheet in sheets if sheet.judge.id in weights and sheet.vote(claim.id) == "SUPPORTED"]
    sure = [s for s in backers if all(j.confidence != "low" for j in s.judgements[claim.id])]
    against = [weight for judge, weight in weights.items() if votes[judge] == "CONTRADICTED"]
    supporting = math.fsum(weights[sheet.judge.id] for sheet in backers)
    denominator = math.fsum(weights.values())
    reading: Reading = "under-powered"
    if len(against) >= _CONTRADICTIONS_TO_RE_READ:
        reading = "re-read"
    elif supporting / denominator >= _ENOUGH_SUPPORT:
        reading = "supported"
    elif against and math.fsum(against) == supporting:
        reading = "undecided"
    return outcome(
        reading=reading,
        support=supporting / denominator,
        confident_support=math.fsum(weights[sheet.judge.id] for sheet in sure) / denominator,
        supporting=supporting,
        contradictions=len(against),
        denominator=denominator,
    )


def comparison_result(
    study: Study, comparison: Comparison, sheets: Sequence[AnswerSheet], weights: Weights
) -> ComparisonResult:
    choices = {}
    for sheet in sheets:
        if comparison.id in sheet.picks:
            a, b = sheet.picks[comparison.id]
            choices[sheet.judge.id] = a.witness if a and b and a.witness == b.witness else None
    asked = {judge: weight for judge, weight in weights.items() if judge in choices}
    backing = {n: [w for judge, w in asked.items() if choices[judge] == n] for n in comparison.between}
    winner = p_value = None
    if len(asked) >= 2:
        half = math.fsum(asked.values()) / 2
        winner = next((name for name, own in backing.items() if math.fsum(own) > half), None)
        counts = [len(own) for own in backing.values()]
        p_value = min(1.0, 2 * exact.upper_tail(max(counts), sum(counts), 0.5))
    chance_arm, note = study.is_chance_arm(comparison.id), None
    if comparison.id in study.unqualified_pairs:
        note = f"This is no chance arm: {study.unqualified_pairs[comparison.id]}"
    elif chance_arm and p_value is not None and p_value < 1 - study.design.pass_marks.confidence:
        note = "The judges prefer one text of a matched pair, so read their other preferences with care."
    return ComparisonResult(
        id=comparison.id,
        ask=comparison.ask,
        options=comparison.between,
        choices=choices,
        winner=winner,
        chance_arm=chance_arm,
        p_value=p_value,
        note=note,
    )


def agreement(study: Study, sheets: Sequence[AnswerSheet], weights: Weights) -> Agreement | None:
    """On the claims alone: controls are easy to agree on, and would inflate the figure."""
    counted = [sheet for sheet in sheets if sheet.judge.id in weights]
    votes = ([sheet.vote(item.id) for sheet in counted] for item in study.arm("claim"))
    ratings = [[vote for vote in item if vote in VERDICTS] for item in votes]
    if (found := exact.agreement(ratings)) is None:
        return None
    items = sum(len(item) > 1 for item in ratings)
    return Agreement(judges=sorted(weights), items=items, observed=found[0], kappa=found[1])
