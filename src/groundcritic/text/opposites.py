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
def alike(one: str, other: str) -> bool:
    return one == other or not set(_sides().get(one, ())).isdisjoint(_sides().get(other, ()))


def opposed(said: str, given: str) -> bool:
    """Whether `said` cannot hold if `given` does."""
    sides = _sides()
    if said in sides and given in sides:
        if alike(said, given) or said in stems_of(_IMPLIES.get(given, "")):
            return False
        if not {scale for scale, _ in sides[said]}.isdisjoint(scale for scale, _ in sides[given]):
            return True
    short, long = (said, given) if len(said) < len(given) else (given, said)
    return len(short) > 3 and long.removesuffix(short) in _NEGATING_PREFIXES and long not in _NOT_PREFIXED
