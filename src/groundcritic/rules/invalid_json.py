"""The rule `invalid-json`."""

from collections.abc import Iterator

from groundcritic.matching.case import MatchedCase
from groundcritic.rules.rule import Result, Rule
from groundcritic.types.report import Finding


def check(case: MatchedCase) -> Iterator[Result]:
    recovery = case.recovery
    if recovery and recovery.error and not (recovery.truncated or case.case.truncated):
        fix = "Reply with exactly one JSON value, in which no object has a key twice."
        yield Finding(
            rule="invalid-json", message=f"The draft cannot be read as JSON: {recovery.error}.", fix=fix
        )


_EXAMPLE = {
    "evidence": [],
    "checklist": {
        "ground": [],
        "schema": {"type": "object", "properties": {"colours": {"type": "array", "minItems": 2}}},
    },
}
RULE = Rule(
    name="invalid-json",
    summary="A structured draft holds no JSON value, or more than one reading of it.",
    explanation=(
        "Fences, prose, reasoning blocks and slips of syntax are repaired and do not fail a draft. What "
        "fails is a reply whose value would have to be guessed: no JSON, a key given twice, or rival "
        "values. `groundcritic json FILE` shows the repairs."
    ),
    failing={"draft": '{"colours": ["teal"], "colours": ["sand"]}', **_EXAMPLE},
    passing={"draft": "Here it is: {'colours': ['teal', 'sand',]}", **_EXAMPLE},
    family="structure",
    check=check,
    applies=lambda case: case.mode != "prose",
)
