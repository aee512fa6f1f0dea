"""Fits the network that joins the entailment model's reading of a sentence to the fast tier's."""

from pathlib import Path

import numpy as np
from sklearn.metrics import roc_auc_score

from groundcritic.critic import matched_parts
from groundcritic.matching.risks import deep_rows
from groundcritic.models.deep import Entailer
from groundcritic.models.weights import DATA, Weights
from training import corpus, network
from training.rows import DOMAINS, draw

_SAMPLES = {
    "ragtruth": 170,
    "recent": 110,
    "summedits": 200,
    "begin": 120,
    "written": 500,
    "agents": 60,
    "chats": 80,
}
_SHIFT = -0.4
"""As for the fast tier: it sets the false alarms at a risk of one half."""


def fit(folder: Path, folds: Path, seed: int) -> None:
    weights = [Weights.load(folds / f"{fold}.npz") for fold in range(len(DOMAINS))]
    entailer, everything, found = Entailer(), corpus.examples(folder, seed), []
    for name, count in _SAMPLES.items():
        own = (one for one in everything if one.set == name and one.group != "coding")
        for example in sorted(own, key=lambda one: draw(f"{seed} {one.fields}"))[:count]:
            case = matched_parts(example.case(), weights[example.fold])[0]
            case.entailer = entailer
            claims, rows = deep_rows(case)
            spans = example.spans or []
            marks = [
                any(low < claim.span[1] and claim.start < high for low, high in spans) for claim in claims
            ]
            found += [(example, rows, marks)] if claims else []
    table, marks = (np.concatenate([one[part] for one in found]) for part in (1, 2))
    bounds = np.cumsum([0, *(len(rows) for _, rows, _ in found)])
    false, own_folds, sets = (
        np.array(column)
        for column in zip(*((not one.true, one.fold, one.set) for one, _, _ in found), strict=True)
    )
    known = np.repeat([0.3 * (one.spans is not None) for one, _, _ in found], np.diff(bounds))
    loss = network.pooled_loss(false, np.ones(len(found)), marks, known)

    def fitted(groups: np.ndarray):
        return network.fit(table, bounds, groups, loss, seed=seed, size=8, epochs=40, batch=32)

    pooled = np.zeros(len(found))
    for fold in range(len(DOMAINS)):
        logits = fitted(np.flatnonzero(own_folds != fold))(table) + _SHIFT
        pooled[own_folds == fold] = network.softmax(logits, bounds[:-1])[1][own_folds == fold]
    fast = network.softmax(table[:, 0], bounds[:-1])[1]
    for name in _SAMPLES:
        own = sets == name
        line = f"{name}: {own.sum()} drafts, {np.mean(pooled[own & ~false] > 0):.0%} of the true stopped"
        if false[own].any():
            areas = (roc_auc_score(false[own], logits[own]) for logits in (pooled, fast))
            line += ", {:.0%} of the false; AUROC {:.2f}, and {:.2f} for the fast support model".format(
                np.mean(pooled[own & false] > 0), *areas
            )
        print(line, flush=True)
    whole = fitted(np.arange(len(found)))
    parts = whole._replace(offset=whole.offset + np.float32(_SHIFT))._asdict()
    np.savez_compressed(DATA / "deep.npz", **{f"fusion.{name}": array for name, array in parts.items()})
