"""The entailment model behind a cache on disk, since reading all the data takes an hour of processor time."""

import hashlib
import sqlite3
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

import numpy as np

from groundcritic.models.entailment.checkpoint import DEFAULT_MODEL
from groundcritic.models.entailment.model import EntailmentModel
from groundcritic.models.entailment.reading import Reading


class CachedModel:
    def __init__(self, path: Path) -> None:
        self._known: dict[tuple[str, str], Reading] = {}
        self._store = sqlite3.connect(path, timeout=60)
        self._store.execute("PRAGMA journal_mode = WAL")
        self._store.execute("CREATE TABLE IF NOT EXISTS readings (key TEXT PRIMARY KEY, logits, states)")

    @cached_property
    def model(self) -> EntailmentModel:
        return EntailmentModel(DEFAULT_MODEL)

    def cached(self, pair: tuple[str, str]) -> Reading | None:
        query = "SELECT logits, states FROM readings WHERE key = ?"
        if pair not in self._known and (found := self._store.execute(query, [_key(pair)]).fetchone()):
            states = np.frombuffer(found[1], np.float16).reshape(len(pair[1].split()) + 1, -1)
            self._known[pair] = Reading(np.frombuffer(found[0], np.float32), states.astype(np.float32))
        return self._known.get(pair)

    def read(self, pairs: Sequence[tuple[str, str]]) -> list[Reading]:
        new = [pair for pair in dict.fromkeys(pairs) if self.cached(pair) is None]
        for pair in new:
            (reading,) = self.model.read([pair])
            values = _key(pair), reading.logits.tobytes(), reading.states.astype(np.float16).tobytes()
            with self._store:
                self._store.execute("INSERT OR REPLACE INTO readings VALUES (?, ?, ?)", values)
        return [reading for pair in pairs if (reading := self.cached(pair))]


def _key(pair: tuple[str, str]) -> str:
    return hashlib.sha256("\n".join(" ".join(text.split()) for text in pair).encode()).hexdigest()
