"""Which chain a run starts with, learnt for each task pattern.

A chain is a way to a passing draft: the first draft, the repair model or the large model. Its conductance,
between -1 and 1, sums up how it has fared lately.
"""

import hashlib
import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random

from groundcritic.types.case import Case
from groundcritic.types.errors import InputError

COSTS = {"draft": 0.0, "repair": 0.3, "large": 1.2}
"""A chain's score is its conductance less its cost. No conductance can reach the cost of `large`, so that
chain goes first only after the cheaper ones have recently failed."""
SUCCESS, FAILURE = 0.2, -0.4
DECAY = 0.9
EXPLORATION = 0.1


@dataclass(frozen=True, slots=True)
class Route:
    chain: str
    explored: bool
    conductances: dict[str, float]
    scores: dict[str, float]


def task_patterns(case: Case, given: str | None) -> list[str]:
    """The names that a run learns under, narrowest first. It is routed by the first that has a record.

    Unless one is given, they stand for this very task, for questions worded like it, and for its checklist.
    """
    own = (case.model_extra or {}).get("pattern")
    if own not in (None, "") and not (isinstance(own, str | int) and str(own).isprintable()):
        raise InputError("pattern must be a name of printable characters")
    if name := given if own in (None, "") else str(own):
        return [name]
    checklist = json.dumps(case.checklist.model_dump(exclude_defaults=True), sort_keys=True)
    wording = [
        "#" if re.search(r"[\d@]", word) else word for word in (case.question or "").casefold().split()
    ]
    keys = [ascii([checklist, case.question, case.evidence]), ascii([checklist, wording]), checklist]
    return [hashlib.sha256(key.encode()).hexdigest()[:12] for key in keys]


def choose(known: Mapping[str, float], chains: Sequence[str], chance: Random) -> Route:
    """`chains` go from cheap to costly. Only cheaper ones are explored, since a failure tries the others."""
    conductances = {chain: known.get(chain, 0.0) for chain in chains}
    scores = {chain: round(conductances[chain] - COSTS[chain], 6) for chain in chains}
    best = max(chains, key=scores.__getitem__)
    cheaper = chains[: chains.index(best)]
    if cheaper and chance.random() < EXPLORATION:
        return Route(chance.choice(cheaper), True, conductances, scores)
    return Route(best, False, conductances, scores)


def learn(results: Mapping[str, bool], known: Mapping[str, float]) -> dict[str, float]:
    """Every chain decays towards 0, and those that were put to the test move by their result."""
    learnt = {}
    for chain in COSTS:
        step = 0.0 if chain not in results else SUCCESS if results[chain] else FAILURE
        learnt[chain] = round(min(max(known.get(chain, 0.0) * DECAY + step, -1.0), 1.0), 6)
    return learnt
