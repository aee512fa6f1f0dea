"""Runs pairs of premise and hypothesis through the model."""

import gzip
import hashlib
import math
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
import onnxruntime
from safetensors import safe_open
from tokenizers import Tokenizer

from groundcritic.models.entailment.checkpoint import label_order, locate
from groundcritic.models.entailment.reading import Reading
from groundcritic.models.entailment.weights import graph_tensors, position_rows
from groundcritic.models.weights import DATA, Floats

_EMBEDDINGS = "deberta.embeddings.word_embeddings.weight"
_GPU = "CUDAExecutionProvider"
_ENGLISH_VOCABULARY = 130_000
_BATCH_TOKENS = 1024
_MOST_PADDING = 1.08
_erf = np.vectorize(math.erf, otypes=[np.float32])


class _Encoded(NamedTuple):
    ids: list[int]
    words: list[tuple[int, int]]


class EntailmentModel:
    """Safe to share between threads. Uses a GPU in float32 if onnxruntime has one, and otherwise int8."""

    def __init__(self, model: str, *, int8: bool | None = None, threads: int = 0) -> None:
        order = label_order(model)
        tokenizer: Any = Tokenizer.from_file(str(locate(model, "tokenizer.json")))
        if hasattr(tokenizer, "compile"):  # From tokenizers 1.0.
            tokenizer.truncation = tokenizer.padding = None
            tokenizer = tokenizer.compile()
        else:
            tokenizer.no_truncation()
            tokenizer.no_padding()
        self._tokenizer = tokenizer
        self._first, self._separator = tokenizer.token_to_id("[CLS]"), tokenizer.token_to_id("[SEP]")
        self._file: Any = safe_open(locate(model, "model.safetensors"), "np")
        # The table is half of the model, and stays on disk: only the rows in use are read.
        self._embeddings = self._file.get_slice(_EMBEDDINGS)  # type: ignore[no-untyped-call]
        self._pooler = self._read("pooler.dense.weight").T, self._read("pooler.dense.bias")
        self._classifier = self._read("classifier.weight")[order].T, self._read("classifier.bias")[order]
        self.fingerprint = hashlib.sha256(self._classifier[0].tobytes()).hexdigest()[:16]
        """Tells the same weights under any name or folder."""
        self.multilingual = self._embeddings.get_shape()[0] > _ENGLISH_VOCABULARY
        self._session = self._bind(int8, threads)

    def _read(self, name: str) -> Floats:
        return np.asarray(self._file.get_tensor(name), dtype=np.float32)

    def _bind(self, int8: bool | None, threads: int) -> Any:
        gpu = [_GPU] if _GPU in onnxruntime.get_available_providers() else []
        int8 = not gpu if int8 is None else int8
        tensors = {
            name: onnxruntime.OrtValue.ortvalue_from_numpy(np.ascontiguousarray(tensor))
            for name, tensor in graph_tensors(lambda name: self._read(f"deberta.{name}"), int8)
        }
        options = onnxruntime.SessionOptions()
        options.add_external_initializers(list(tensors), list(tensors.values()))
        options.intra_op_num_threads = threads
        options.enable_mem_pattern = False  # It would keep a plan for every length of input.
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        graph = gzip.decompress((DATA / f"deberta-{'int8' if int8 else 'float32'}.onnx.gz").read_bytes())
        return onnxruntime.InferenceSession(graph, options, providers=[*gpu, "CPUExecutionProvider"])

    def _ids(self, text: str) -> list[int]:
        plain = text.encode(errors="replace").decode()  # The tokenizer refuses a lone surrogate.
        ids = self._tokenizer.encode(plain, add_special_tokens=False).ids
        return [token for token in ids if token not in (self._first, self._separator)]

    def _encode(self, premise: str, hypothesis: str) -> _Encoded:
        ids = [self._first, *self._ids(premise), self._separator]
        words = [(0, 1)]
        for word in hypothesis.split():
            start = len(ids)
            ids += self._ids(word)
            words.append((start, max(len(ids), start + 1)))
        return _Encoded([*ids, self._separator], words)

    def read(self, pairs: Sequence[tuple[str, str]]) -> list[Reading]:
        encoded = [self._encode(*pair) for pair in pairs]
        readings: dict[int, Reading] = {}
        for batch in _batches([len(item.ids) for item in encoded]):
            readings.update(zip(batch, self._run([encoded[index] for index in batch]), strict=True))
        return [readings[index] for index in range(len(pairs))]

    def _run(self, batch: list[_Encoded]) -> Iterator[Reading]:
        length = max(len(item.ids) for item in batch)
        rows = {token: self._embeddings[token : token + 1][0] for item in batch for token in item.ids}
        embeddings = np.zeros((len(batch), length, len(self._pooler[1])), np.float32)
        padding = np.full((len(batch), 1, 1, length), -1e9, np.float32)
        for row, item in enumerate(batch):
            embeddings[row, : len(item.ids)] = [rows[token] for token in item.ids]
            padding[row, ..., : len(item.ids)] = 0
        distances = length - 1 - np.arange(2 * length, dtype=np.int64)
        inputs = {
            "embeddings": embeddings,
            "padding": padding,
            "distances": position_rows(distances),
            "reversed_distances": position_rows(-distances),
        }
        for item, states in zip(batch, self._session.run(None, inputs)[0], strict=True):
            pooled = states[0] @ self._pooler[0] + self._pooler[1]
            pooled = pooled * (1 + _erf(pooled / math.sqrt(2))) / 2
            words = np.stack([states[low:high].mean(axis=0) for low, high in item.words])
            yield Reading(pooled @ self._classifier[0] + self._classifier[1], words)


def _batches(lengths: list[int]) -> Iterator[list[int]]:
    """Indexes grouped by length, because padding costs as much as text."""
    batch: list[int] = []
    for index in sorted(range(len(lengths)), key=lengths.__getitem__):
        size = lengths[index]
        if batch and (size > lengths[batch[0]] * _MOST_PADDING or size * (len(batch) + 1) > _BATCH_TOKENS):
            yield batch
            batch = []
        batch.append(index)
    if batch:
        yield batch
