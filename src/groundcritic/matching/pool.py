"""The values of all sources as one table, and the words around each as rows over the terms in play."""

from itertools import chain

import numpy as np

from groundcritic.evidence.values import VIEWS
from groundcritic.matching.case import Context

_MOST_VALUES = 4000
_ORIGINS = ("user", "system", "arguments", "snippet")


class Pool:
    def __init__(self, context: Context, wanted: set[str]) -> None:
        """`wanted` are the terms of the draft and the latest turns. No other can tell two values apart."""
        self.sources = [*context.current, *context.users, *context.arguments]
        tables = [source.index.values for source in self.sources]
        self.items = list(chain.from_iterable(table.items for table in tables))
        self.years = frozenset().union(*(table.years for table in tables))
        self.vocabulary: dict[str, int] = {}
        if not self.items:
            return
        offsets = np.cumsum([0, *(len(table.sizes) for table in tables)])
        hits: list[int] = []
        found: list[tuple[int, int, int]] = []
        for table, offset in zip(tables, offsets.tolist(), strict=False):
            for term in sorted(table.postings.keys() & wanted):
                hits += table.postings[term]
                found.append(
                    (
                        self.vocabulary.setdefault(term, len(self.vocabulary)),
                        offset,
                        len(table.postings[term]),
                    )
                )
        terms, shifts, counts = np.array(found, np.intp).reshape(-1, 3).T
        rows, columns = np.array(hits, np.intp) + np.repeat(shifts, counts), np.repeat(terms, counts)
        self.owners = np.repeat(np.arange(len(tables)), [len(table.items) for table in tables])
        views = np.concatenate([table.views for table in tables]) + offsets[self.owners, None]
        self.columns = np.concatenate([table.columns for table in tables])
        kept = np.arange(len(self.items))
        if len(self.items) > _MOST_VALUES:  # The rest have the least in common with the draft.
            rarity = np.bincount(rows, 1 / np.bincount(columns)[columns], offsets[-1])
            kept = np.sort(np.argsort(-rarity[views].sum(axis=1), kind="stable")[:_MOST_VALUES])
            self.items = [self.items[at] for at in kept]
            self.owners, self.columns, views = self.owners[kept], self.columns[kept], views[kept]
        used = np.flatnonzero(np.bincount(views.ravel()))
        places = np.full(offsets[-1], len(used))
        places[used] = np.arange(len(used))
        self.views = places[views]
        self.sizes = np.maximum(np.concatenate([table.sizes for table in tables])[used], 1)
        held = np.zeros((len(used) + 1, len(self.vocabulary)), np.float32)
        held[places[rows], columns] = 1
        # A term tells less the more keys, or the more records, have it.
        having = (held[np.flatnonzero(np.bincount(self.views[:, view]))].sum(axis=0) for view in (0, 2))
        self.held = np.concatenate([held / np.sqrt(np.maximum(count, 1)) for count in having])
        self.rows = self.views + np.array([0, 0, *[len(held)] * (len(VIEWS) - 2)])
        """For each value, the row of `held` of each of its views."""
        self.fields = np.concatenate([table.fields for table in tables])[kept]
        self.families = self.columns[:, 0].astype(np.int8)
        writes = {call.position for call in context.calls if call.writes and not call.failure}
        origins = [
            (
                *(source.kind == kind for kind in _ORIGINS),
                *(
                    1 / (len(context.all) - source.position),
                    source.position >= context.asked_at,
                    source.position in writes,
                ),
            )
            for source in self.sources
        ]
        self.traits = np.hstack([self.columns[:, 4:], np.array(origins)[self.owners]], dtype=np.float32)
