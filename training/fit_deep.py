"""Fits the three numbers that join the tuned model's reading of a sentence to the fast tier's.

It uses the fold that the tuning left out, with the fast weights that never saw that fold either.
"""

import hashlib
import shelve
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import logsumexp

from groundcritic.critic import matched_parts
from groundcritic.matching.risks import read_deeply, reading_order
from groundcritic.models.deep import Entailer, Fusion
from groundcritic.models.weights import DATA, Weights
from training import corpus
from training.pairs import LEFT_OUT
from training.rows import draw

_SAMPLES = {"ragtruth": 120, "recent": 100, "summedits": 60, "begin": 50, "written": 150, "meaning": 150}
_SAMPLES |= {"chats": 50, "errands": 20, "dialogues": 40}
_SHIFT = -1.0
"""As for the fast tier: it sets the false alarms at a risk of one half."""


def remembering(folds: Path) -> Entailer:
    """The default model, with its readings kept on disk for as long as the adapter stays the same."""
    entailer, digest = Entailer(), hashlib.sha256((DATA / "adapter.npz").read_bytes()).hexdigest()[:12]
    read = entailer.model.read

    def remembered(*pair: str):
        with shelve.open(folds / f"readings-{digest}") as shelf:
            key = hashlib.sha256(ascii(pair).encode()).hexdigest()
            if key not in shelf:
                shelf[key] = read(*pair)
            return shelf[key]

    entailer.model.read = remembered
    return entailer


def fit(folder: Path, folds: Path, seed: int) -> None:
    weights, entailer = Weights.load(folds / f"{LEFT_OUT}.npz"), remembering(folds)
    examples, drafts = [one for one in corpus.examples(folder, seed) if one.fold == LEFT_OUT], []
    for name, count in _SAMPLES.items():
        own = sorted(
            (one for one in examples if one.set == name),
            key=lambda one: draw(one.document or str(one.fields)),
        )
        for example in own[:count]:
            case = matched_parts(example.case(), weights)[0]
            case.entailer = entailer
            pairs = [
                (fast.logit, read_deeply(case, claim).unsupported) for claim, fast in reading_order(case)[:2]
            ]
            drafts += [(pairs, not example.true)] if pairs else []

    def loss(numbers: np.ndarray) -> float:
        fusion = Fusion(*numbers)
        pooled = ((logsumexp([fusion(*pair) for pair in pairs]), false) for pairs, false in drafts)
        return sum(np.logaddexp(0, -logit if false else logit) for logit, false in pooled)

    fitted = minimize(loss, [0.5, 0.5, 0.0]).x
    np.save(DATA / "fusion.npy", np.round(np.add(fitted, [0, 0, _SHIFT]), 3))
