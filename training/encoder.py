"""DeBERTa-v3 in torch, for tuning on a processor: frozen weights under low-rank adapters.

It computes what `make_graphs` writes, and is several times as fast to train as the general implementation,
because the position tables are projected once and most products are in int8.
"""

import json
import math
from collections.abc import Callable
from pathlib import Path

import numpy as np
import torch
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

torch.backends.quantized.engine = "onednn"
ADAPTED = ("attention.self.value_proj", "attention.output.dense", "intermediate.dense", "output.dense")
"""The query and key projections also make the position tables, so they stay as they are."""


def _position_rows(distances: np.ndarray) -> Tensor:
    """As in the product, which this file does without so that it runs where only torch is installed."""
    size = np.abs(distances)
    far = np.ceil(np.log(np.maximum(size, 128) / 128) / math.log(511 / 128) * 127) + 128
    return torch.tensor(
        np.clip(np.where(size <= 128, distances, far * np.sign(distances)) + 256, 0, 511)
    ).long()


def _by_distance(vectors: Tensor, table: Tensor) -> Tensor:
    heads, batch, length, size = vectors.shape
    scores = torch.bmm(vectors.reshape(heads, -1, size), table).view(heads, batch, -1)
    return scores[..., length - 1 : -1].unflatten(-1, (length, 2 * length - 1))[..., :length]


class _Int8:
    def __init__(self, weight: Tensor) -> None:
        scales, zeros = weight.abs().amax(1).double() / 127, torch.zeros(len(weight)).long()
        quantised = torch.quantize_per_channel(weight.contiguous(), scales, zeros, 0, torch.qint8)
        self._packed = torch.ops.quantized.linear_prepack(quantised)

    def __call__(self, rows: Tensor) -> Tensor:
        scales = rows.abs().amax(1, keepdim=True) + 1e-20  # The library has one scale for all rows.
        return torch.ops.quantized.linear_dynamic(rows / scales, self._packed, True).mul_(scales)


def _products(weight: Tensor) -> tuple[Callable, Callable]:
    """With a matrix and with its transpose. The wide layer's output has outliers that int8 would blur."""

    if weight.shape[1] <= len(weight):
        return _Int8(weight), _Int8(weight.T)
    if torch.ops.mkldnn._is_mkldnn_bf16_supported():
        halved = weight.bfloat16()
        return lambda rows: functional.linear(rows.bfloat16(), halved).float(), _Int8(weight.T)
    # numpy's product is faster than torch's, on AMD.
    return lambda rows: torch.from_numpy(rows.detach().numpy() @ weight.numpy().T), _Int8(weight.T)


class _Frozen(torch.autograd.Function):
    @staticmethod
    def forward(context, rows: Tensor, products: tuple[Callable, Callable]) -> Tensor:
        there, context.back = products
        return there(rows)

    @staticmethod
    def backward(context, gradient: Tensor) -> tuple[Tensor, None]:
        return context.back(gradient), None


class Encoder(nn.Module):
    """Gives a logit for the pair and one for each token: that the sentence, or the token, is unsupported."""

    def __init__(self, folder: Path, rank: int, frozen: int) -> None:
        super().__init__()
        config = json.loads((folder / "config.json").read_bytes())
        file = {
            name.removeprefix("deberta."): one
            for name, one in load_file(folder / "model.safetensors").items()
        }
        self.fixed = {name: one.float() for name, one in file.items()}
        self.products: dict[str, tuple[Callable, Callable]] = {}
        self.layers, self.heads = config["num_hidden_layers"], config["num_attention_heads"]
        width = config["hidden_size"]
        self.scale = 1 / math.sqrt(3 * width / self.heads)
        positions = self._norm(self.fixed["encoder.rel_embeddings.weight"], "encoder.LayerNorm")
        self.adapters = nn.ParameterDict()
        self.positions = [
            [
                self._dense(positions, f"encoder.layer.{layer}.attention.self.{role}_proj")
                .view(512, self.heads, -1)
                .permute(1, 2, 0)
                for role in ("query", "key")
            ]
            for layer in range(self.layers)
        ]
        for name in (
            f"encoder.layer.{layer}.{part}" for layer in range(frozen, self.layers) for part in ADAPTED
        ):
            rows, columns = file[f"{name}.weight"].shape
            self.adapters[f"{name}.down".replace(".", "/")] = torch.randn(rank, columns) / math.sqrt(columns)
            self.adapters[f"{name}.up".replace(".", "/")] = torch.zeros(rows, rank)
        self.products = {
            name.removesuffix(".weight"): _products(one)
            for name, one in self.fixed.items()
            if name.startswith("encoder.layer") and one.ndim == 2
        }
        labels = {label.lower(): int(at) for at, label in config["id2label"].items()}
        self.order = [labels[name] for name in ("entailment", "neutral", "contradiction")]
        self.token_head = nn.Linear(width, 1)
        nn.init.zeros_(self.token_head.weight)
        nn.init.constant_(self.token_head.bias, -2.0)

    def _norm(self, x: Tensor, name: str) -> Tensor:
        return functional.layer_norm(
            x, x.shape[-1:], self.fixed[f"{name}.weight"], self.fixed[f"{name}.bias"], 1e-7
        )

    def _dense(self, x: Tensor, name: str) -> Tensor:
        if name not in self.products:
            return functional.linear(x, self.fixed[f"{name}.weight"], self.fixed[f"{name}.bias"])
        result = _Frozen.apply(x, self.products[name]) + self.fixed[f"{name}.bias"]
        key = name.replace(".", "/")
        if f"{key}/up" not in self.adapters:
            return result
        down, up = (self.adapters[f"{key}/{part}"] for part in ("down", "up"))
        return torch.addmm(result, functional.linear(x, down), up.T)

    def forward(self, ids: Tensor) -> tuple[Tensor, Tensor]:
        """`ids` are padded with zeros. Returns the three entailment logits, and each token's."""
        batch, length = ids.shape
        padding = torch.where(ids == 0, -1e4, 0.0)[None, :, None, :]
        distances = length - 1 - np.arange(2 * length)
        forward, backward = _position_rows(distances), _position_rows(-distances)
        x = self._norm(self.fixed["embeddings.word_embeddings.weight"][ids.flatten()], "embeddings.LayerNorm")
        for layer, (queries, keys) in enumerate(self.positions):
            name = f"encoder.layer.{layer}"
            query, key, value = (
                self._dense(x, f"{name}.attention.self.{role}_proj")
                .view(batch, length, self.heads, -1)
                .permute(2, 0, 1, 3)
                .contiguous()
                for role in ("query", "key", "value")
            )
            query = query * self.scale
            scores = query @ key.transpose(2, 3) + _by_distance(query, keys[..., forward]) + padding
            scores = scores + _by_distance(key, queries[..., backward] * self.scale).transpose(2, 3)
            mixed = (scores.softmax(-1) @ value).permute(1, 2, 0, 3).reshape(x.shape)
            x = x + self._dense(mixed, f"{name}.attention.output.dense")
            x = self._norm(x, f"{name}.attention.output.LayerNorm")
            wide = functional.gelu(self._dense(x, f"{name}.intermediate.dense"))
            x = self._norm(x + self._dense(wide, f"{name}.output.dense"), f"{name}.output.LayerNorm")
        states = x.view(batch, length, -1)
        logits = self._dense(functional.gelu(self._dense(states[:, 0], "pooler.dense")), "classifier")
        return logits[:, self.order], self.token_head(states)[..., 0]
