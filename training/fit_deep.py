"""Fits the deep scorer's linear heads on the claims that the cascade sends to the entailment model."""

import numpy as np
from groundcritic.support.fusion import DeepWeights, Seen, claim_row, seen, word_row
from groundcritic.support.scores import Risks
from groundcritic.support.trees import sigmoid
from sklearn.linear_model import LogisticRegression, Ridge

from groundcritic.models.entailment.reading import Reading
from training.examples import Example
from training.fit_fast import fit_draft, in_first_half, weight

PROBE_PENALTY = 4000
Readings = dict[Example, dict[int, Reading]]


def _weight(example: Example) -> float:
    """The model finds the written twins easy, and at full weight they would teach too much trust in it."""
    return weight(example) * (0.35 if example.row["set"] == "written" else 1.5)


def _logistic(rows: np.ndarray, labels: np.ndarray, weights: np.ndarray) -> np.ndarray:
    known = ~np.isnan(labels) & (weights > 0)
    curve = LogisticRegression(C=0.05, fit_intercept=False, max_iter=500)
    return curve.fit(rows[known], labels[known], weights[known]).coef_[0].astype(np.float32)


def _probe(claims: list[Seen], labels: np.ndarray, weights: np.ndarray) -> np.ndarray:
    known = ~np.isnan(labels) & (weights > 0)
    states = np.concatenate([claim.states for claim in claims])[known]
    ridge = Ridge(PROBE_PENALTY).fit(states, 5 * labels[known], weights[known])
    return np.append(ridge.coef_, ridge.intercept_).astype(np.float32)


def fit_deep(
    fast: dict[Example, Risks], readings: Readings, seed: int, *, probed: bool = True
) -> DeepWeights:
    """`fast` comes from trees that did not see the example. Without `probed`, any model's logits fit."""
    examples = [item for item in fast if item in readings]
    places = [(item, at) for item in examples for at in readings[item]]
    claims = [
        seen(item.alignments[at], at, item.table, fast[item], readings[item][at]) for item, at in places
    ]
    sizes = [len(claim.states) for claim in claims]
    labels = np.concatenate([item.word_labels[slice(*item.table.bounds[at : at + 2])] for item, at in places])
    claim_weights = np.array([_weight(item) for item, _ in places])
    weights = np.repeat(claim_weights, sizes) * np.concatenate([claim.unsettled for claim in claims])

    # As with the trees, each half's probe is applied to the other half.
    half = np.array([in_first_half(item, seed) for item, _ in places])
    probes = [_probe(claims, labels, weights * np.repeat(side, sizes)) * probed for side in (half, ~half)]
    unseen = [(claim, probes[int(side)]) for claim, side in zip(claims, half, strict=True)]
    words = _logistic(np.concatenate([word_row(*pair) for pair in unseen]), labels, weights)
    rows = np.array([claim_row(*pair) for pair in unseen])
    curve = _logistic(rows, np.array([item.claim_labels[at] for item, at in places]), claim_weights)

    risks = {item: fast[item].claims.copy() for item in examples}
    for (item, at), risk in zip(places, sigmoid(rows @ curve), strict=True):
        risks[item][at] = risk
    return DeepWeights((probes[0] + probes[1]) / 2, words, curve, *fit_draft(examples, list(risks.values())))
