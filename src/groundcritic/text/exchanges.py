"""Whether a sentence copies another with two parties exchanged, as in who bought whom. In any language.

A phrase that only moves takes its article and preposition along. In an exchange they stay where they were,
or change, or the two phrases have the same ones.
"""

from collections import Counter
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from groundcritic.text.words import Word, is_unspaced

_ROOT = 4
"""So many letters outlast inflection. A shorter word is a small one, unless it is a name."""
_PREPOSITIONS = {"en": "a of on", "es": "a en", "fr": "a en", "it": "a", "pt": "a"}
"""Words that join equals in another language."""


class _Phrase(NamedTuple):
    lead: tuple[str, ...]
    """The small words before it."""
    said: tuple[str, ...]
    first: int
    last: int


@cache
def _joiners(language: str) -> frozenset[str]:
    lines = Path(__file__).with_name("joiners.txt").read_text(encoding="utf-8").splitlines()
    return frozenset(" ".join(lines[1:]).split()).difference(_PREPOSITIONS.get(language, "").split())


def _roots(items: list[Word], names: set[str]) -> dict[str, int]:
    """The place of each root that the sentence has once."""
    roots = [word.lower[:_ROOT] for word in items]
    counts = Counter(roots)
    return {
        root: at
        for at, (root, word) in enumerate(zip(roots, items, strict=True))
        if counts[root] == 1 and (len(root) == _ROOT or word.lower in names or is_unspaced(root))
    }


def _stretch(own: list[Word], given: list[Word], names: set[str]) -> list[Word]:
    """The part of a longer sentence that has the copy's roots, with as many small words around it."""
    mine = _roots(own, names)
    shared = [at for at, word in enumerate(given) if word.lower[:_ROOT] in mine]
    if not shared:
        return given
    start = max(shared[0] - min(mine.values()), 0)
    is_lead = all(
        len(word.lower) < _ROOT and after.start - word.end <= 1
        for word, after in pairwise(given[: start + 1])
    )
    return given[0 if is_lead else start : shared[-1] + len(own) - max(mine.values())]


def _phrase(items: list[Word], anchors: dict[str, int], roots: list[str]) -> _Phrase:
    first, last = anchors[roots[0]], anchors[roots[-1]]
    before = max((at for at in anchors.values() if at < first), default=-1)
    lowers = tuple(word.lower for word in items)
    return _Phrase(lowers[before + 1 : first], lowers[first : last + 1], first, last)


def _moved_runs(own: dict[str, int], given: dict[str, int]) -> list[list[str]]:
    """The runs of roots between the first and the last that moved, if they stand in reverse order."""
    ranks = {root: rank for rank, root in enumerate(given)}
    order = list(own)
    moved = [at for at, root in enumerate(order) if ranks[root] != at]
    runs: list[list[str]] = []
    for root in order[moved[0] : moved[-1] + 1] if moved else ():
        if not runs or ranks[root] != ranks[runs[-1][-1]] + 1:
            runs.append([])
        runs[-1].append(root)
    return runs if all(ranks[one[0]] > ranks[other[0]] for one, other in pairwise(runs)) else []


def exchanged(text: str, own: list[Word], original: str, given: list[Word], language: str) -> list[Word]:
    """The words of `text` from the one party to the other, or none."""
    names = {
        word.lower
        for source, items in ((text, own), (original, given))
        for at, word in enumerate(items)
        if (at and source[word.start].isupper()) or source.startswith("_", word.end)
    }
    given = _stretch(own, given, names)
    if abs(len(own) - len(given)) > 1:  # A passive has more words.
        return []
    mine, theirs = _roots(own, names), _roots(given, names)
    mine = {root: at for root, at in mine.items() if root in theirs}
    theirs = {root: at for root, at in theirs.items() if root in mine}
    here, there = (Counter(word.lower[:_ROOT] for word in items) for items in (own, given))
    small = tuple(root for root in here | there if len(root) < _ROOT and not is_unspaced(root))
    runs = _moved_runs(mine, theirs)
    if len(runs) not in (2, 3) or not all(root.startswith(small) for root in (here - there) + (there - here)):
        return []
    new_first, *middle, new_last = (_phrase(own, mine, run) for run in runs)
    old_last, *old_middle, old_first = (_phrase(given, theirs, run) for run in runs)
    between = {*old_last.lead, *(one.said[-1] for one in old_middle)}
    is_listed = any(
        mark in original[given[old_first.last].end : given[old_last.first].start] for mark in ",;、，"
    )
    if (
        is_listed
        or between & _joiners(language)
        or [one.said for one in middle] != [one.said for one in old_middle]
    ):
        return []
    stay = (new_first.lead, new_last.lead) == (old_first.lead, old_last.lead)
    travel = (new_first.lead, new_last.lead) == (old_last.lead, old_first.lead)
    is_inflected = language != "en" and (new_first.said, new_last.said) != (old_last.said, old_first.said)
    # Many languages let a bare adverb change places with the subject.
    heads = {new_first.said[0], new_last.said[0]}
    is_english = language == "en" and not all(word.content for word in own)
    is_party = bool(new_first.lead) or heads <= names or is_english or all(map(is_unspaced, heads))
    is_route = stay and not travel and bool(new_first.lead and new_last.lead)  # "From A to B"
    is_exchange = (not travel or is_inflected or (stay and is_party)) if middle else is_route
    return own[new_first.first : new_last.last + 1] if is_exchange else []
