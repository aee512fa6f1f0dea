"""The fitted weights, kept as named arrays with no pickle. `training/` makes them."""

import zlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
DATA = Path(__file__).with_name("data")
BUCKETS = 1 << 15
_ONE_THREAD = 1 << 18
"""OpenBLAS keeps a matrix product of up to this many multiplications on the calling thread."""


def buckets(features: Iterable[str]) -> list[int]:
    return [zlib.crc32(feature.encode(errors="replace")) % BUCKETS for feature in features]


def sigmoid(logits: Any) -> Any:
    return 1 / (1 + np.exp(-np.clip(logits, -30, 30)))


def product(left: Floats, right: Floats) -> Floats:
    """`left @ right`, in blocks of rows. On a larger one BLAS wakes threads, which then spin for long."""
    step = max(_ONE_THREAD // max(right.shape[-2] * right.shape[-1], 1), 1)
    if left.shape[-2] <= step or left.shape[-2] > 200 * step:  # So large a one is worth the threads.
        return left @ right
    blocks = [left[..., at : at + step, :] @ right for at in range(0, left.shape[-2], step)]
    return np.concatenate(blocks, axis=-2)


class Network(NamedTuple):
    """One hidden layer, from a row of features to a logit."""

    hidden: Floats
    bias: Floats
    output: Floats
    offset: Floats

    def __call__(self, rows: Floats) -> Floats:
        logits: Floats = (np.maximum(product(rows, self.hidden) + self.bias, 0) * self.output).sum(
            axis=1
        ) + self.offset
        return logits


class Trees(NamedTuple):
    """Boosted trees of one depth. Node n's children are 2n and 2n + 1, and the root is 1."""

    features: NDArray[np.int16]
    thresholds: Floats
    leaves: Floats
    offset: Floats

    def __call__(self, rows: Floats) -> Floats:
        count, width = self.features.shape
        starts = np.arange(count) * width
        firsts = np.arange(len(rows))[:, None] * rows.shape[1]
        nodes = np.ones((len(rows), count), np.intp)
        for _ in range(width.bit_length() - 1):
            at = nodes + starts
            nodes = 2 * nodes + (rows.take(self.features.take(at) + firsts) > self.thresholds.take(at))
        logits: Floats = self.leaves.take(nodes - width + starts).sum(axis=1) + self.offset
        return logits


@dataclass(frozen=True, slots=True)
class Weights:
    kinds: Floats
    """For each bucket of words, its vote for each kind of sentence."""
    novelty: Floats
    """For each bucket of stems, in how many documents a true draft used it unbacked, and in all; and
    the same where it was marked as false."""
    ranker: Network
    """Which evidence value belongs in a place of the draft."""
    decision: Trees
    """Whether a value is wrong."""
    support: Network
    """Whether a word is unsupported."""

    def save(self, path: Path) -> None:
        arrays: dict[str, Any] = {
            "kinds": self.kinds.astype(np.float16),
            "novelty": self.novelty.astype(np.float16),
        }
        for name in ("ranker", "decision", "support"):
            arrays |= {f"{name}.{part}": array for part, array in getattr(self, name)._asdict().items()}
        np.savez_compressed(path, **arrays)

    @classmethod
    def load(cls, path: Path) -> "Weights":
        with np.load(path, allow_pickle=False) as file:
            tables = file["kinds"].astype(np.float32), file["novelty"].astype(np.float32)
            trees = Trees(*(file[f"decision.{part}"] for part in Trees._fields))
            return cls(*tables, network_in(file, "ranker"), trees, network_in(file, "support"))


def network_in(arrays: Mapping[str, Any], name: str) -> Network:
    return Network(*(arrays[f"{name}.{part}"] for part in Network._fields))


@cache
def shipped_weights() -> Weights:
    return Weights.load(DATA / "fast.npz")
