"""English words that exclude each other: directions, states and plain opposites."""

from functools import cache, lru_cache

from groundcritic.english import lines
from groundcritic.text.words import stem, stems_of

_IMPLIES = {
    "deliver": "ship dispatch processing",
    "ship": "processing",
    "return": "ship deliver",
    "refund": "paid",
}
"""A later state that does not deny an earlier one: what was delivered was also shipped."""
_NEGATING_PREFIXES = ("un", "in", "im", "il", "ir", "dis", "non")
_NOT_PREFIXED = stems_of("inside input import increase inform intake impress instill display discover")


@cache
def _sides() -> dict[str, list[tuple[int, int]]]:
    sides: dict[str, list[tuple[int, int]]] = {}
    for scale, line in enumerate(lines("opposites")):
        for side, group in enumerate(line.split("|")):
            for word in dict.fromkeys(map(stem, group.split())):
                sides.setdefault(word, []).append((scale, side))
    return sides


def on_a_scale(word: str) -> bool:
    """Of stems, as are the other functions here."""
    return word in _sides()


@lru_cache(maxsize=1 << 12)
def _opposites(said: str) -> frozenset[str]:
    sides = _sides()
    own = set(sides.get(said, ()))
    scales = {scale for scale, _ in own}
    found = {
        word
        for word, places in (sides.items() if own else ())
        if own.isdisjoint(places) and any(scale in scales for scale, _ in places)
        if said not in stems_of(_IMPLIES.get(word, ""))
    }
    for prefix in _NEGATING_PREFIXES if len(said) > 3 and said not in _NOT_PREFIXED else ():
        found.add(
            said[len(prefix) :] if said.startswith(prefix) and len(said) > len(prefix) + 3 else prefix + said
        )
    return frozenset(found - _NOT_PREFIXED)


def opposed(said: str, given: frozenset[str]) -> bool:
    """Whether `said` cannot hold if one of `given` does."""
    return not _opposites(said).isdisjoint(given)
