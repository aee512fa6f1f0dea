"""What a sentence does: a linear model over its words and pairs of words."""

from itertools import pairwise

import numpy as np

from groundcritic.models.weights import Floats, buckets

KINDS = ("fact", "done", "failure", "abstention", "question", "plan", "advice", "courtesy")
"""`done` reports an action, `failure` that one did not work, and `abstention` that the answer is not known.
`plan` covers offers."""


def features(words: list[str], ending: str) -> list[int]:
    """`words` are in lower case, and `ending` is the sentence's last mark."""
    tokens = ["0" if word[0].isdigit() else word for word in words]
    shapes = ["-ed" if token.endswith("ed") else token for token in tokens]
    pairs = (f"{one} {other}" for one, other in pairwise(["^", *shapes, ending if ending in "?:!" else "."]))
    return buckets(dict.fromkeys(["", *tokens, *pairs, f"end {ending if ending in '?:!' else '.'}"]))


def kinds_of(weights: Floats, rows: list[list[int]]) -> Floats:
    """For each row of features, the probability of each of `KINDS`."""
    if not rows:
        return np.zeros((0, len(KINDS)), np.float32)
    starts = np.cumsum([0, *map(len, rows[:-1])])
    logits = np.add.reduceat(weights[[bucket for row in rows for bucket in row]], starts)
    odds: Floats = np.exp(logits - logits.max(axis=1, keepdims=True))
    odds /= odds.sum(axis=1, keepdims=True)
    return odds
