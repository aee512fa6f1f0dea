"""The deep tier: an entailment model, loaded on first use, and the weights that join it to the fast tier."""

import threading
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from groundcritic.models.weights import DATA
from groundcritic.types.errors import UnavailableError

if TYPE_CHECKING:
    from groundcritic.models.entailment.model import EntailmentModel

_FLOOR = -4.0
"""A copy with two words exchanged has a very low fast logit, which must not outvote the deep tier."""


class Fusion(NamedTuple):
    """A sentence's logit, from the fast tier's and the tuned model's."""

    fast: float
    deep: float
    offset: float

    def __call__(self, fast: float, deep: float) -> float:
        return self.fast * max(fast, _FLOOR) + self.deep * deep + self.offset


@cache
def shipped_fusion() -> Fusion:
    return Fusion(*np.load(DATA / "fusion.npy", allow_pickle=False).tolist())


class Entailer:
    """Safe to share between threads. `model` raises `UnavailableError` if it cannot be loaded."""

    def __init__(self, source: str | None = None) -> None:
        from groundcritic.models.entailment.checkpoint import DEFAULT_MODEL

        self._source = source or DEFAULT_MODEL
        self.name = "deep-3" if self._source == DEFAULT_MODEL else f"deep-3:{source}"
        self._lock = threading.Lock()
        self._loaded: EntailmentModel | None = None

    def __reduce__(self) -> tuple[type["Entailer"], tuple[str]]:
        return Entailer, (self._source,)  # Another process loads the model for itself.

    @property
    def model(self) -> "EntailmentModel":
        with self._lock:  # A failure is not kept: a server recovers when the connection does.
            self._loaded = self._loaded or _load(self._source)
            return self._loaded


def _load(name: str) -> "EntailmentModel":
    from groundcritic.models.entailment.checkpoint import OFFLINE

    try:
        from groundcritic.models.entailment.model import EntailmentModel

        return EntailmentModel(name)
    except ImportError as error:
        reason = f"The deep scorer needs a package that is not installed: {error}."
        raise UnavailableError(reason, 'Install the extra: pip install ".[deep]"') from error
    except UnavailableError:
        raise
    except Exception as error:  # Each library has errors of its own for a damaged file.
        reason = f"Could not load {name}: {type(error).__name__}: {error}"
        raise UnavailableError(reason, f"Delete its files and fetch them again. {OFFLINE}") from error
