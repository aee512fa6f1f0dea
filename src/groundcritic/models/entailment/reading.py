"""What the model makes of one pair."""

from typing import NamedTuple

import numpy as np

from groundcritic.models.weights import Floats


class Reading(NamedTuple):
    logits: Floats
    """Entailment, neutral, contradiction."""
    states: Floats
    """The last hidden state of the whole pair, then of each space-separated word of the hypothesis."""

    @property
    def unsupported(self) -> float:
        """The log odds against entailment."""
        return float(np.logaddexp(self.logits[1], self.logits[2]) - self.logits[0])

    @property
    def contradicted(self) -> float:
        """The log odds of contradiction."""
        return float(self.logits[2] - np.logaddexp(self.logits[0], self.logits[1]))
