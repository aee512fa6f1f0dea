"""A sequence classifier as Optimum or torch export it to ONNX."""

from typing import Any

import numpy as np
import onnxruntime

from groundcritic.models.entailment.checkpoint import Checkpoint, session_settings
from groundcritic.models.weights import Floats
from groundcritic.types.errors import UnavailableError


class Exported:
    def __init__(self, checkpoint: Checkpoint) -> None:
        self._session = onnxruntime.InferenceSession(checkpoint.export(), *session_settings())
        self._tokenizer, self._entailed = checkpoint.tokenizer(), checkpoint.labels.index("entailment")
        self._longest = checkpoint.config.get("max_position_embeddings", 512) - 2  # RoBERTa keeps two places.

    def _encoded(self, premise: str, lead: str, sentence: str) -> Any:
        return self._tokenizer.encode_batch([(premise, f"{lead} {sentence}".strip())])[0]

    def run(self, premise: str, lead: str, sentence: str) -> tuple[Floats, list[float]]:
        """A premise that is too long for the model is read in overlapping parts, of which the best counts."""
        pair = self._encoded(premise, lead, sentence)
        if len(pair.ids) > self._longest:
            if len(self._encoded("", lead, sentence).ids) > 0.75 * self._longest:
                reason = f"A sentence is too long for the deep model, which reads {self._longest} tokens."
                raise UnavailableError(reason, "Use a model that reads more, such as the default.")
            size = 3 * len(premise) // 5
            parts = (self.run(part, lead, sentence) for part in (premise[:size], premise[-size:]))
            return min(parts, key=lambda read: np.logaddexp.reduce(read[0]) - read[0][self._entailed])
        known = {
            "input_ids": pair.ids,
            "attention_mask": [1] * len(pair.ids),
            "token_type_ids": pair.type_ids,
        }
        inputs = {
            one.name: np.array([known[one.name]], np.int32 if "int32" in one.type else np.int64)
            for one in self._session.get_inputs()
        }
        return self._session.run(None, inputs)[0][0], []
