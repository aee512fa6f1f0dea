"""A sequence classifier as Optimum or torch export it to ONNX."""

import numpy as np
import onnxruntime

from groundcritic.models.entailment.checkpoint import Checkpoint, session_settings
from groundcritic.models.weights import Floats


class Exported:
    def __init__(self, checkpoint: Checkpoint) -> None:
        self._session = onnxruntime.InferenceSession(checkpoint.export(), *session_settings())
        self._tokenizer = checkpoint.tokenizer()

    def run(self, premise: str, lead: str, sentence: str) -> tuple[Floats, list[float]]:
        pair = self._tokenizer.encode_batch([(premise, f"{lead} {sentence}".strip())])[0]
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
