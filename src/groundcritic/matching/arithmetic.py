"""Short calculations that give a number, and how likely it is that one gives it by chance."""

from collections.abc import Callable
from functools import cache
from itertools import combinations, permutations
from typing import Any, NamedTuple

import numpy as np

from groundcritic.matching.agreement import tolerance
from groundcritic.text.quantities import Quantity
from groundcritic.types.report import Place


class Operand(NamedTuple):
    value: float
    cost: float
    """Low where the draft's words point to it. Costs add like the logarithm of a rank."""
    text: str = ""
    """How it was worked out, if it was."""
    places: Callable[[], list[Place]] = list
    cue: str = ""
    is_rate: bool = False
    """It may be a percentage."""


class Derivation(NamedTuple):
    value: float
    text: str
    cost: float
    chance: float
    """How many calculations at least as plain would be expected to hit the number by accident."""
    cued: bool
    operands: tuple[Operand, ...] = ()

    @property
    def places(self) -> list[Place]:
        return list(dict.fromkeys(place for operand in self.operands for place in operand.places()))


class _Form(NamedTuple):
    text: str
    cue: str
    cost: float
    apply: Callable[..., Any]
    ordered: bool = True
    percent: bool = False
    """Its result is one."""


class _Tried(NamedTuple):
    form: _Form
    choices: Any
    results: Any
    costs: Any


_FORMS = {
    1: [_Form("{}", "", 0, lambda a: a)],
    2: [
        _Form("{} + {}", "sum", 0.5, lambda a, b: a + b, False),
        _Form("{} − {}", "difference", 0.5, lambda a, b: a - b),
        _Form("{} × {}", "product", 1, lambda a, b: a * b, False),
        _Form("{} ÷ {}", "ratio", 1.5, lambda a, b: a / b),
        _Form("({} + {}) ÷ 2", "mean", 1, lambda a, b: (a + b) / 2, False),
        _Form("{} × {}%", "product", 2, lambda a, b: a * b / 100),
        _Form("{} less {}%", "product", 2.5, lambda a, b: a * (1 - b / 100)),
        _Form("{} plus {}%", "product", 2.5, lambda a, b: a * (1 + b / 100)),
        _Form("{} ÷ {}", "ratio", 0.5, lambda a, b: 100 * a / b, percent=True),
        _Form("({0} − {1}) ÷ {1}", "difference", 0.5, lambda a, b: 100 * (a - b) / b, percent=True),
        _Form("{0} ÷ ({0} + {1})", "ratio", 2, lambda a, b: 100 * a / (a + b), percent=True),
    ],
    3: [
        _Form("{} + {} + {}", "sum", 0.5, lambda a, b, c: a + b + c, False),
        _Form("({} + {} + {}) ÷ 3", "mean", 0.5, lambda a, b, c: (a + b + c) / 3, False),
        _Form("{} + {} − {}", "difference", 1.5, lambda a, b, c: a + b - c),
        _Form("{} × {} + {}", "sum", 1.5, lambda a, b, c: a * b + c),
        _Form("{} × {} − {}", "difference", 2, lambda a, b, c: a * b - c),
        _Form("({} + {}) × {}", "sum", 1.5, lambda a, b, c: (a + b) * c),
        _Form("({} − {}) × {}", "difference", 1.5, lambda a, b, c: (a - b) * c),
        _Form("{} × {} × {}", "product", 2, lambda a, b, c: a * b * c, False),
        _Form("({} + {}) ÷ {}", "ratio", 1.5, lambda a, b, c: 100 * (a + b) / c, percent=True),
    ],
    4: [
        _Form("{} + {} + {} + {}", "sum", 0.5, lambda a, b, c, d: a + b + c + d, False),
        _Form("({} + {} + {} + {}) ÷ 4", "mean", 1, lambda a, b, c, d: (a + b + c + d) / 4, False),
        _Form("{} + {} − {} − {}", "difference", 1.5, lambda a, b, c, d: a + b - c - d),
        _Form("({} + {} − {} − {}) ÷ 2", "mean", 2, lambda a, b, c, d: (a + b - c - d) / 2),
        _Form("{} × {} + {} × {}", "sum", 2, lambda a, b, c, d: a * b + c * d),
    ],
}
_WIDEST = {1: 200, 2: 32, 3: 12, 4: 7}
"""How many of the cheapest operands a form of each size may draw on."""
_UNCUED = 1.5
_UNLIKELY = 0.02


@cache
def _choices(count: int, size: int, ordered: bool) -> Any:
    return (
        np.array([*(permutations if ordered else combinations)(range(count), size)], np.intp)
        .reshape(-1, size)
        .T
    )


def shown(number: float) -> str:
    return f"{round(number, 2 if abs(number) >= 1 else 4):,.15g}"


def derive(
    target: Quantity, operands: list[Operand], cues: set[str]
) -> tuple[Derivation | None, Derivation | None]:
    """The plainest calculation that gives `target`, and the plainest that the words ask for, whatever it
    gives."""
    # Totals come late, or they would crowd the cells out of the wider forms.
    operands = sorted(operands, key=lambda one: one.cost + {"": 0, "sum": 0.7}.get(one.cue, 3))
    values = np.array([operand.value for operand in operands], float)
    rates = np.where([operand.is_rate for operand in operands], values, np.nan)
    costs = np.array([one.cost + _UNCUED * bool(one.cue and one.cue not in cues) for one in operands])
    is_percent = target.is_share or target.is_percent
    scales = [0.01] if target.is_share else {1.0, target.scale, max(target.scale / 1e3, 1)}
    goals = [(abs(target.value) / scale, tolerance(target) / scale) for scale in scales]
    if target.bound in ("over", "at least", "under", "nearly"):
        shift = 1.05 if target.bound in ("over", "at least") else 0.96
        goals = [(goal * shift, max(goal * 0.05, slack)) for goal, slack in goals]
    tried: list[_Tried] = []
    best = asked = None
    for size, forms in _FORMS.items():
        picks = {
            ordered: _choices(min(len(operands), _WIDEST[size]), size, ordered) for ordered in (False, True)
        }
        taken = {ordered: (values[choices], costs[choices].sum(axis=0)) for ordered, choices in picks.items()}
        with np.errstate(all="ignore"):
            for form in forms:
                if not form.percent or is_percent or not target.units:
                    used, cost = taken[form.ordered]
                    if form.text.endswith("%"):
                        used = used[0], rates[picks[form.ordered][1]]
                    extra = (
                        _UNCUED * (form.cue not in cues) + 2 * (form.percent != is_percent) if size > 1 else 0
                    )
                    tried.append(
                        _Tried(form, picks[form.ordered], np.abs(form.apply(*used)), cost + form.cost + extra)
                    )
        if size == 1:  # A bare operand is a look-up, which the ranker has already weighed.
            tried[0].results[[not one.text for one in operands[: _WIDEST[1]]]] = np.nan
            continue
        best = _cheapest(tried, operands, goals, cues)
        asked = _asked(tried, operands, cues) if size == 2 else asked
        if best and best.chance < _UNLIKELY:
            break
    return best, asked


def _describe(row: _Tried, at: int, operands: list[Operand], cues: set[str]) -> Derivation:
    used = tuple(operands[index] for index in row.choices[:, at])
    if row.form.text == "{} − {}":
        used = tuple(sorted(used, key=lambda one: -one.value))
    text = row.form.text.format(*(one.text if len(used) == 1 else shown(one.value) for one in used))
    cued = (row.form.cue or used[0].cue) in cues
    return Derivation(float(row.results[at]), text, float(row.costs[at]), 1.0, cued, used)


def _cheapest(
    tried: list[_Tried], operands: list[Operand], goals: list[tuple[float, float]], cues: set[str]
) -> Derivation | None:
    results, costs = (
        np.concatenate([row.results for row in tried]),
        np.concatenate([row.costs for row in tried]),
    )
    found = []
    for goal, slack in goals:
        gaps = np.abs(results - goal)
        hits = np.flatnonzero(gaps <= slack)
        if len(hits):
            at = int(hits[costs[hits].argmin()])
            window = max(goal / 2, 2 * slack)
            crowd = np.count_nonzero((gaps <= window) & (costs <= costs[at] + 0.5))
            found.append((float(crowd * slack / window), at))
    chance, at = min(found, default=(0.0, len(results)))
    for row in tried:
        if at < len(row.results):
            return _describe(row, at, operands, cues)._replace(chance=chance)
        at -= len(row.results)
    return None


def _asked(tried: list[_Tried], operands: list[Operand], cues: set[str]) -> Derivation | None:
    options: list[tuple[float, int, _Tried, int]] = []
    for row in tried:
        if row.form.cue in cues or not row.form.cue:
            fits = np.isfinite(row.results)
            if not row.form.cue:
                fits &= np.array([operands[at].cue in cues for at in row.choices[0]], bool)
            if fits.any():
                at = int(np.where(fits, row.costs, np.inf).argmin())
                options.append((float(row.costs[at]), len(options), row, at))
    return _describe(*min(options)[2:], operands, cues) if options else None
