"""One SQLite file for traces, checks and their labels, routing state and cached model replies."""

from groundcritic.store.database import Store, StoreError

__all__ = ["Store", "StoreError"]
