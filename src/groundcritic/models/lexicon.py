"""What is known about English words: vectors, synonyms and contrasts, all by stem."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache

import numpy as np

from groundcritic.english import lines
from groundcritic.models.weights import DATA, Floats
from groundcritic.text.words import stem

_NONE: frozenset[str] = frozenset()


def _groups(name: str) -> dict[str, frozenset[str]]:
    """For each stem, the others that share a line of the file with it."""
    related: defaultdict[str, set[str]] = defaultdict(set)
    for line in lines(name):
        stems = set(map(stem, line.split()))
        for one in stems:
            related[one] |= stems - {one}
    return {one: frozenset(others) for one, others in related.items()}


class Lexicon:
    def __init__(self) -> None:
        stems = (DATA / "stems.txt").read_text(encoding="utf-8").split()
        self.ranks = {one: rank for rank, one in enumerate(stems)}
        """Commonest first. A stem's rank is also its row of vectors."""
        self._packed = np.load(DATA / "vectors.npy", allow_pickle=False)
        byte = np.arange(256)
        self._levels = (np.stack([byte >> 4, byte & 15], axis=1) - 7.5).astype(np.float32)
        self._synonyms = _groups("synonyms")
        self._contrasts = _groups("contrasts")

    def synonyms(self, one: str) -> frozenset[str]:
        return self._synonyms.get(one, _NONE)

    def contrasts(self, one: str) -> frozenset[str]:
        """Opposites, and siblings that rule it out (red, blue)."""
        return self._contrasts.get(one, _NONE)

    def vectors(self, ranks: Sequence[int]) -> Floats:
        """Of unit length, or zero for the rank -1."""
        rows = np.array(ranks, dtype=np.intp)
        vectors: Floats = self._levels.take(self._packed[rows], axis=0).reshape(-1, 2 * self._packed.shape[1])
        vectors *= ((rows >= 0) / np.sqrt(np.einsum("ij,ij->i", vectors, vectors)))[:, None]
        return vectors


@cache
def lexicon() -> Lexicon:
    return Lexicon()
