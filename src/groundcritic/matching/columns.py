"""A column of the draft's own table that is worked out from its other columns, row by row."""

import math
from collections.abc import Callable, Iterator
from itertools import groupby, permutations

from groundcritic.matching.agreement import closeness
from groundcritic.matching.arithmetic import Derivation, shown
from groundcritic.matching.case import MatchedCase
from groundcritic.matching.claims import Claim
from groundcritic.text.quantities import Quantity
from groundcritic.text.values import Value

_FORMULAS: dict[str, Callable[[float, float], float]] = {
    "{} + {}": lambda a, b: a + b,
    "{} − {}": lambda a, b: a - b,
    "{} × {}": lambda a, b: a * b,
    "{} ÷ {}": lambda a, b: a / b,
    "100 × {} ÷ {}": lambda a, b: 100 * a / b,
    "100 × ({0} − {1}) ÷ {1}": lambda a, b: 100 * (a - b) / b,
}
_MOST_COLUMNS = 8

Row = dict[str, tuple[Value, Quantity]]


def _row(claim: Claim) -> Row:
    """Its cells that hold one number, by header."""
    headers = [claim.header_at(value.span[0]) for value in claim.values]
    return {
        header: (value, value.quantity)
        for header, value in zip(headers, claim.values, strict=True)
        if value.quantity and value.kind == "number" and value.quantity.value and headers.count(header) == 1
    }


def worked_cells(case: MatchedCase) -> dict[Value, Derivation]:
    """For each cell, what the formula gives that at least two rows, and most of them, follow."""
    found: dict[Value, Derivation] = {}
    for headers, claims in groupby(case.claims, lambda claim: [header for _, header in claim.cells]):
        rows = [_row(claim) for claim in claims if headers]
        numeric = list(dict.fromkeys(header for row in rows for header in row))
        for names in permutations(numeric, 3) if len(numeric) <= _MOST_COLUMNS else ():
            found = dict(_by_formula([row for row in rows if row.keys() >= {*names}], *names)) | found
        found |= _column_sums(rows)
    return found


def _column_sums(rows: list[Row]) -> dict[Value, Derivation]:
    """The cells of the last row that add up those above them."""
    found = {}
    for header, (value, quantity) in rows[-1].items() if rows else ():
        above = [row[header][1].value for row in rows[:-1] if header in row]
        if len(above) > 1 and closeness(quantity, total := math.fsum(above)):
            found[value] = Derivation(total, " + ".join(map(shown, above)), 0, 1e-4, True)
    return found


def _by_formula(rows: list[Row], column: str, first: str, second: str) -> Iterator[tuple[Value, Derivation]]:
    for text, formula in _FORMULAS.items():
        pairs = [(row[first][1].value, row[second][1].value) for row in rows]
        results = [formula(*pair) for pair in pairs]
        held = [one for row, one in zip(rows, results, strict=True) if closeness(row[column][1], one)]
        if len(set(held)) >= 2 and 2 * len(held) > len(rows):
            for row, pair, result in zip(rows, pairs, results, strict=True):
                yield row[column][0], Derivation(result, text.format(*map(shown, pair)), 0, 1e-4, True)
            return
