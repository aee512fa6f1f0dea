"""Reads a sentence against a premise, with whichever kind of model a name or folder holds."""

from typing import NamedTuple

import numpy as np

from groundcritic.models.entailment.checkpoint import Checkpoint
from groundcritic.models.entailment.deberta import Deberta
from groundcritic.models.entailment.exported import Exported

_ENGLISH_VOCABULARY = 130_000


class Reading(NamedTuple):
    unsupported: float
    """The log odds against entailment."""
    contradicted: bool
    words: list[float]
    """For each space-separated word of the sentence, the log odds that it is false. Only the tuned model
    gives them."""


class EntailmentModel:
    """Safe to share between threads."""

    def __init__(self, name: str) -> None:
        checkpoint = Checkpoint(name)
        self._labels = checkpoint.labels
        self.multilingual = checkpoint.config.get("vocab_size", 0) > _ENGLISH_VOCABULARY
        self._network = Deberta(checkpoint) if checkpoint.is_deberta_base else Exported(checkpoint)
        self.is_tuned = isinstance(self._network, Deberta) and self._network.is_tuned

    def read(self, premise: str, lead: str, sentence: str) -> Reading:
        # A tokenizer refuses a lone surrogate.
        premise, lead, sentence = (
            text.encode(errors="replace").decode() for text in (premise, lead, sentence)
        )
        logits, words = self._network.run(
            premise, lead if self.is_tuned or lead[:2] != "Q:" else "", sentence
        )
        entailed = self._labels.index("entailment")
        against = float(np.logaddexp.reduce(np.delete(logits, entailed)) - logits[entailed])
        return Reading(against, self._labels[int(logits.argmax())] == "contradiction", words)
