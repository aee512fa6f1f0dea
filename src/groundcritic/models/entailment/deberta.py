"""DeBERTa-v3-base from its safetensors, on the shipped graphs, with the adapter for the default model."""

import gzip
import hashlib
import math
import mmap
from itertools import accumulate, chain, pairwise
from typing import Any

import numpy as np
import onnxruntime
from safetensors import safe_open

from groundcritic.models.entailment.checkpoint import Checkpoint, session_settings
from groundcritic.models.entailment.weights import graph_tensors, position_rows
from groundcritic.models.weights import DATA, Floats

_TUNED_ON = "a90021a68a804f4a"
"""A digest of the classifier that the adapter belongs to. It tells those weights under any name or folder."""
_erf = np.vectorize(math.erf, otypes=[np.float32])


def _off_heap(tensor: Any) -> Any:
    """A copy whose memory goes back to the system once the session has made its own."""
    copy = np.frombuffer(mmap.mmap(-1, tensor.nbytes), tensor.dtype).reshape(tensor.shape)
    copy[:] = tensor
    return copy


class Deberta:
    """Uses a GPU in float32 if onnxruntime has one, and otherwise int8."""

    def __init__(self, checkpoint: Checkpoint, *, int8: bool | None = None, tuned: bool = True) -> None:
        self._path, self._tokenizer = checkpoint.file("model.safetensors"), checkpoint.tokenizer()
        self._marks = [self._tokenizer.token_to_id(mark) for mark in ("[CLS]", "[SEP]")]
        self._pooler = self._read("pooler.dense.weight").T, self._read("pooler.dense.bias")
        self._classifier = self._read("classifier.weight").T, self._read("classifier.bias")
        self.is_tuned = tuned and hashlib.sha256(self._classifier[0].tobytes()).hexdigest().startswith(
            _TUNED_ON
        )
        with np.load(DATA / "adapter.npz", allow_pickle=False) as adapter:
            self._head = [adapter[f"token_head.{part}"].astype(np.float32) for part in ("weight", "bias")]
            self._session = self._bind(adapter if self.is_tuned else {}, int8)

    def _read(self, name: str) -> Floats:
        with safe_open(self._path, "np") as file:  # Pages of a file left open would count as our memory.
            return np.asarray(file.get_tensor(name), dtype=np.float32)

    def _bind(self, adapter: Any, int8: bool | None) -> Any:
        def read(name: str) -> Floats:
            tensor, layer = self._read(f"deberta.{name}"), name.removesuffix(".weight")
            if f"{layer}.up" in adapter:
                tensor += adapter[f"{layer}.up"].astype(np.float32) @ adapter[f"{layer}.down"].astype(
                    np.float32
                )
            return tensor

        options, providers = session_settings()
        int8 = len(providers) == 1 if int8 is None else int8
        tensors = {
            name: onnxruntime.OrtValue.ortvalue_from_numpy(_off_heap(tensor))
            for name, tensor in graph_tensors(read, int8)
        }
        options.add_external_initializers(list(tensors), list(tensors.values()))
        graph = gzip.decompress((DATA / f"deberta-{'int8' if int8 else 'float32'}.onnx.gz").read_bytes())
        return onnxruntime.InferenceSession(graph, options, providers)

    def _ids(self, text: str) -> list[int]:
        ids = self._tokenizer.encode(text, add_special_tokens=False).ids
        return [token for token in ids if token not in self._marks]

    def run(self, premise: str, lead: str, sentence: str) -> tuple[Floats, list[float]]:
        first, separator = self._marks
        opening, words = (
            [first, *self._ids(premise), separator, *self._ids(lead)],
            [*map(self._ids, sentence.split())],
        )
        ids = [*opening, *chain(*words), separator]
        with safe_open(self._path, "np") as file:  # The table is half of the model, and stays on disk.
            table = file.get_slice("deberta.embeddings.word_embeddings.weight")
            embeddings = np.concatenate([table[token : token + 1] for token in ids], dtype=np.float32)
        distances = len(ids) - 1 - np.arange(2 * len(ids), dtype=np.int64)
        inputs = {
            "embeddings": embeddings,
            "wanted": np.array([0, *range(len(opening), len(ids))], np.int64),
            "distances": position_rows(distances),
            "reversed_distances": position_rows(-distances),
        }
        states = self._session.run(None, inputs)[0]
        pooled = (states[0, :, None] * self._pooler[0]).sum(axis=0) + self._pooler[1]
        pooled = pooled * (1 + _erf(pooled / math.sqrt(2))) / 2
        tokens = ((states * self._head[0]).sum(axis=1) + self._head[1]).tolist()
        bounds = pairwise(accumulate(map(len, words), initial=1))
        by_word = [max(tokens[low:high], default=-math.inf) for low, high in bounds] if self.is_tuned else []
        return pooled @ self._classifier[0] + self._classifier[1], by_word
