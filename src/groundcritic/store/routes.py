"""What routing has learnt: for each task pattern, each chain's conductance (see `loop.routing`)."""

import sqlite3
from collections.abc import Callable

from groundcritic.store.database import Store

Conductances = dict[str, float]


def _read(db: sqlite3.Connection, pattern: str) -> Conductances:
    return dict(db.execute("SELECT chain, conductance FROM routes WHERE pattern = ?", (pattern,)))


def load_conductances(store: Store, *patterns: str) -> Conductances:
    """Those of the first pattern that has any."""
    with store.reading() as db:
        return next(filter(None, (_read(db, pattern) for pattern in patterns)), {})


def update_conductances(
    store: Store, pattern: str, change: Callable[[Conductances], Conductances]
) -> Conductances:
    """Read, change and write in one transaction, so that no process overwrites another's update."""
    with store.writing() as db:
        changed = change(_read(db, pattern))
        rows = [(pattern, chain, value) for chain, value in changed.items()]
        db.executemany("INSERT OR REPLACE INTO routes VALUES (?, ?, ?)", rows)
    return changed


def all_conductances(store: Store) -> dict[str, Conductances]:
    table: dict[str, Conductances] = {}
    with store.reading() as db:
        for pattern, chain, value in db.execute("SELECT pattern, chain, conductance FROM routes ORDER BY 1"):
            table.setdefault(pattern, {})[chain] = value
    return table
