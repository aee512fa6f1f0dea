"""Model replies in the store, so that each is paid for once."""

import hashlib
import json
import time
from dataclasses import asdict

from groundcritic.llm.messages import Reply, Request, Usage
from groundcritic.llm.models import ChatModel
from groundcritic.store import Store


def _key(model: ChatModel, request: Request) -> str | None:
    if (identity := model.identity()) is None:
        return None
    # Keys are not sorted: the order of a schema's properties is the order in which a model writes them.
    return hashlib.sha256(json.dumps([identity, asdict(request)]).encode()).hexdigest()


class ReplyCache:
    """Keyed by a hash of endpoint, model, settings and the whole request."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def get(self, model: ChatModel, request: Request) -> Reply | None:
        with self._store.reading() as db:
            row = db.execute("SELECT reply FROM replies WHERE key = ?", (_key(model, request),)).fetchone()
        if row is None:
            return None
        try:
            fields = json.loads(row[0])
            return Reply(**{**fields, "usage": fields["usage"] and Usage(**fields["usage"]), "cached": True})
        except (KeyError, TypeError, ValueError):
            raise self._store.damaged() from None

    def put(self, model: ChatModel, request: Request, reply: Reply) -> None:
        if key := _key(model, request):
            row = (key, time.time(), json.dumps(asdict(reply)))
            with self._store.writing() as db:
                db.execute("INSERT OR REPLACE INTO replies VALUES (?, ?, ?)", row)
