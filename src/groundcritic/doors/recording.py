"""Writing checks to the store, in a thread that the reply does not wait for."""

import logging
import os
import threading
import time
from collections.abc import Callable
from pathlib import Path

from groundcritic.store import Store, StoreError
from groundcritic.store.checks import Check, save_check
from groundcritic.types.keys import masked

MAX_WAITING = 2000
_GATHER_SECONDS = 0.05
"""A pause before writing, so that the reply goes out first and several checks are written together."""


class Writer:
    """Its thread lives only while checks are waiting. So a fork is safe, and Python waits for it at exit."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self._path = Path(path).absolute()
        Store(path).close()  # A file that cannot be a store is an error now, and not a warning later.
        self._waiting: list[Callable[[], Check]] = []
        self._lock = threading.Lock()
        self._thread: threading.Thread | None = None

    def add(self, make: Callable[[], Check]) -> None:
        with self._lock:
            if len(self._waiting) >= MAX_WAITING:
                raise StoreError(f"{self._path}: {MAX_WAITING:,} checks are already waiting to be written")
            self._waiting.append(make)
            if not (self._thread and self._thread.is_alive()):
                self._thread = threading.Thread(target=self._run, name="groundcritic-store", daemon=False)
                self._thread.start()

    def flush(self) -> None:
        if thread := self._thread:
            thread.join()

    def _run(self) -> None:
        while True:
            time.sleep(_GATHER_SECONDS)
            with self._lock:
                batch, self._waiting = self._waiting, []
                if not batch:
                    self._thread = None
                    return
            written = 0
            try:
                with Store(self._path) as store:
                    for make in batch:
                        save_check(store, make())
                        written += 1
            except Exception as error:
                lost, cause = len(batch) - written, masked(str(error))
                logging.getLogger("groundcritic").warning("checks not recorded: %d; %s", lost, cause)
