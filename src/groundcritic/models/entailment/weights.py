"""Turns a DeBERTa-v3-base checkpoint into the tensors that the shipped graphs name."""

import math
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from groundcritic.models.weights import Floats

LAYERS, WIDTH, HEADS, POSITIONS = 12, 768, 12, 512
ROTATION = 64
"""The int8 graph mixes channels in blocks of this many."""

ARCHITECTURE = {
    "model_type": "deberta-v2",
    "num_hidden_layers": LAYERS,
    "hidden_size": WIDTH,
    "num_attention_heads": HEADS,
    "position_buckets": POSITIONS // 2,
    "max_position_embeddings": POSITIONS,
    "position_biased_input": False,
    "relative_attention": True,
    "share_att_key": True,
    "norm_rel_ebd": "layer_norm",
    "hidden_act": "gelu",
}
"""What a checkpoint's config.json must say for the graphs to compute it."""

Reader = Callable[[str], Floats]


def hadamard() -> Floats:
    """An orthogonal matrix that spreads each channel evenly over its block."""
    matrix = np.ones((1, 1))
    while len(matrix) < ROTATION:
        matrix = np.block([[matrix, matrix], [matrix, -matrix]])
    return (matrix / math.sqrt(ROTATION)).astype(np.float32)


def position_rows(distances: NDArray[np.int64]) -> NDArray[np.int64]:
    """The row of the position table for each distance: exact nearby, and in log-sized buckets far off."""
    near = POSITIONS // 4
    size = np.abs(distances)
    far = (
        np.ceil(np.log(np.maximum(size, near) / near) / math.log((POSITIONS - 1) / near) * (near - 1)) + near
    )
    buckets = np.where(size <= near, distances, far * np.sign(distances))
    return np.asarray(np.clip(buckets + POSITIONS // 2, 0, POSITIONS - 1), dtype=np.int64)


def _dense(name: str, weight: Floats, bias: Floats, int8: bool) -> Iterator[tuple[str, NDArray[Any]]]:
    yield f"{name}.bias", bias
    if not int8:
        yield f"{name}.weight", weight.T
        return
    rotated = (weight.reshape(-1, ROTATION) @ hadamard()).reshape(weight.shape)
    # Seven bits: with eight, processors without VNNI overflow a 16-bit sum and give wrong answers in silence.
    scale = np.maximum(np.abs(rotated).max(axis=1), 1e-9) / 63
    yield f"{name}.weight", np.rint(rotated / scale[:, None]).astype(np.int8).T
    yield f"{name}.scale", scale


def _attention(read: Reader, layer: str, positions: Floats, int8: bool) -> Iterator[tuple[str, NDArray[Any]]]:
    weights, biases = (
        [read(f"{layer}.attention.self.{role}_proj.{part}") for role in ("query", "key", "value")]
        for part in ("weight", "bias")
    )
    # Each of the three attention terms has one factor from the query projection, so the scale goes there.
    scale = np.float32(1 / math.sqrt(3 * WIDTH / HEADS))
    weights[0], biases[0] = weights[0] * scale, biases[0] * scale
    for name, weight, bias in zip(("position_queries", "position_keys"), weights, biases, strict=False):
        table = (positions @ weight.T + bias).reshape(POSITIONS, HEADS, -1).swapaxes(0, 1)
        yield f"{layer}.{name}", table.astype(np.float16) if int8 else table
    yield from _dense(f"{layer}.qkv", np.concatenate(weights), np.concatenate(biases), int8)


def graph_tensors(read: Reader, int8: bool) -> Iterator[tuple[str, NDArray[Any]]]:
    """`read` gives the encoder's tensor of a name, as float32."""
    positions = read("encoder.rel_embeddings.weight")
    positions = positions - positions.mean(axis=1, keepdims=True)
    positions = positions / np.sqrt(positions.var(axis=1, keepdims=True) + 1e-7)
    positions = positions * read("encoder.LayerNorm.weight") + read("encoder.LayerNorm.bias")
    norms = ["embeddings.LayerNorm"]
    for layer in (f"encoder.layer.{number}" for number in range(LAYERS)):
        yield from _attention(read, layer, positions, int8)
        for name in (f"{layer}.{part}.dense" for part in ("attention.output", "intermediate", "output")):
            yield from _dense(name, read(f"{name}.weight"), read(f"{name}.bias"), int8)
        norms += [f"{layer}.attention.output.LayerNorm", f"{layer}.output.LayerNorm"]
    for name in (f"{norm}.{part}" for norm in norms for part in ("weight", "bias")):
        yield name, read(name)
