"""Opening the file, its schema, and transactions."""

import os
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from itertools import chain
from pathlib import Path
from typing import Self

from groundcritic.types.errors import GroundcriticError

DEFAULT_STORE = Path(".groundcritic", "store.sqlite")
_APPLICATION_ID = 0x67637274  # "gcrt": tells our files from other programs' databases.
_FORMAT_1 = (
    "CREATE TABLE runs (id TEXT PRIMARY KEY, started REAL NOT NULL)",
    """CREATE TABLE steps (
        run TEXT NOT NULL REFERENCES runs (id) ON DELETE CASCADE,
        id INTEGER NOT NULL, parent INTEGER, kind TEXT NOT NULL, seconds REAL NOT NULL, data TEXT NOT NULL,
        PRIMARY KEY (run, id))""",
    "CREATE TABLE routes (pattern TEXT, chain TEXT, conductance REAL NOT NULL, PRIMARY KEY (pattern, chain))",
    "CREATE TABLE replies (key TEXT PRIMARY KEY, stored REAL NOT NULL, reply TEXT NOT NULL)",
)
_FORMAT_2 = (
    """CREATE TABLE checks (
        id INTEGER PRIMARY KEY AUTOINCREMENT, time REAL NOT NULL, door TEXT NOT NULL,
        observed INTEGER NOT NULL, stopped INTEGER NOT NULL, whole INTEGER NOT NULL,
        fields BLOB NOT NULL, report TEXT NOT NULL)""",
    """CREATE TABLE labels (
        check_id INTEGER NOT NULL REFERENCES checks (id) ON DELETE CASCADE,
        subject TEXT NOT NULL, mark TEXT NOT NULL, PRIMARY KEY (check_id, subject))""",
)
_MIGRATIONS = (_FORMAT_1, _FORMAT_2)
VERSION = len(_MIGRATIONS)
_DAMAGED = "is damaged, or is not a store; move it aside, or name another file"
_CAUSES = {
    "SQLITE_BUSY": "is locked by another process; try again when that has finished",
    "SQLITE_FULL": "cannot grow, because the disk is full; what it holds is intact",
    "SQLITE_IOERR": "met a disk error (is the disk full?); what it holds is intact",
    "SQLITE_READONLY": "is read-only",
    "SQLITE_CANTOPEN": "cannot be opened; check the path and its permissions",
    "SQLITE_NOTADB": _DAMAGED,
    "SQLITE_CORRUPT": _DAMAGED,
}


class StoreError(GroundcriticError):
    """The store is locked, full, damaged or of a later format."""


def _code(error: sqlite3.Error) -> str:
    return "_".join(getattr(error, "sqlite_errorname", "").split("_")[:2])


class Store:
    """Threads may share one `Store`, and processes one file. `wait` is how long to wait for a lock."""

    def __init__(self, path: str | os.PathLike[str], *, create: bool = True, wait: float = 30.0) -> None:
        self.path = Path(path)
        self._lock = threading.Lock()
        if not create and not self.path.is_file():
            raise StoreError(f"{self.path}: there is no such store")
        with self._as_store_errors():
            if not self.path.exists():
                self.path.parent.mkdir(parents=True, exist_ok=True)
                self.path.touch(mode=0o600)  # Traces hold users' text.
            ignore = self.path.with_name(".gitignore")
            if create and self.path.parent.name == DEFAULT_STORE.parent.name and not ignore.exists():
                ignore.write_text("*\n", encoding="utf-8")
            self._db = sqlite3.connect(self.path, timeout=wait, isolation_level=None, check_same_thread=False)
        try:
            with self._as_store_errors():
                self._prepare(wait)
        except BaseException:
            self._db.close()
            raise

    def _prepare(self, wait: float) -> None:
        self._db.execute("PRAGMA foreign_keys = ON")
        self._db.execute("PRAGMA secure_delete = ON")  # Pruned text must really be gone.
        with self.reading():
            version = self._version()
        if not version:
            self._use_wal(wait)
        if version < VERSION:
            try:
                self._migrate()
            except sqlite3.OperationalError as error:
                if not version or _code(error) != "SQLITE_READONLY":
                    raise
                # A read-only store of an earlier format still opens, with the newer tables empty.
                for statement in chain(*_MIGRATIONS[version:]):
                    self._db.execute(statement.replace("CREATE", "CREATE TEMP", 1))
        self._db.execute("PRAGMA synchronous = NORMAL")

    def _migrate(self) -> None:
        with self._db:
            self._db.execute("BEGIN IMMEDIATE")
            for statement in chain(*_MIGRATIONS[self._version() :]):  # Another process may have been quicker.
                self._db.execute(statement)
            self._db.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
            self._db.execute(f"PRAGMA user_version = {VERSION}")

    def _version(self) -> int:
        """The file's format, or 0 if it is empty. Refuses a file that is not ours to write to."""
        if not self._db.execute("SELECT count(*) FROM sqlite_master").fetchone()[0]:
            return 0
        if self._db.execute("PRAGMA application_id").fetchone()[0] != _APPLICATION_ID:
            raise StoreError(f"{self.path}: this is another program's database; name another file")
        if (version := self._db.execute("PRAGMA user_version").fetchone()[0]) > VERSION:
            raise StoreError(f"{self.path}: the store has format {version}; upgrade groundcritic to open it")
        return int(version)

    def _use_wal(self, wait: float) -> None:
        # SQLite does not wait for a lock when it changes the journal mode.
        deadline = time.monotonic() + wait
        while True:
            try:
                self._db.execute("PRAGMA journal_mode = WAL")
                return
            except sqlite3.OperationalError as error:
                if _code(error) != "SQLITE_BUSY" or time.monotonic() > deadline:
                    raise
                time.sleep(0.02)

    @contextmanager
    def _as_store_errors(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            cause = _CAUSES.get(_code(error), f"cannot be used: {error}")
            raise StoreError(f"{self.path}: the store {cause}") from None
        except OSError as error:
            raise StoreError(f"{self.path}: the store cannot be opened: {error.strerror}") from None

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[sqlite3.Connection]:
        with self._lock, self._as_store_errors(), self._db:
            self._db.execute(begin)
            yield self._db

    def reading(self) -> AbstractContextManager[sqlite3.Connection]:
        return self._transaction("BEGIN")

    def writing(self) -> AbstractContextManager[sqlite3.Connection]:
        """A transaction that is committed whole when the block ends, or not at all."""
        return self._transaction("BEGIN IMMEDIATE")

    def damaged(self) -> StoreError:
        """The error for a row that SQLite can read and we cannot."""
        return StoreError(f"{self.path}: the store {_DAMAGED}")

    def compact(self) -> None:
        """Give the space of deleted rows back to the disk."""
        with self._lock, self._as_store_errors():
            self._db.execute("VACUUM")
            self._db.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def close(self) -> None:
        with self._lock:
            self._db.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
