"""The rule `model-critic`."""

from collections.abc import Iterator

from groundcritic.matching.case import MatchedCase
from groundcritic.rules.rule import Result, Rule


def check(case: MatchedCase) -> Iterator[Result]:
    """The repair loop asks the model, since a check makes no calls."""
    return iter(())


_EXAMPLE = {"evidence": ["The depot is shut on Sundays."]}
RULE = Rule(
    name="model-critic",
    summary="An optional model critic objected, and its quotations were found.",
    explanation=(
        "Only the repair loop reports it, and only when given a model critic (for tone, say). The model "
        "sees the evidence that the user sees. It can add findings and never remove one, and a reply that "
        "cannot be read, or whose quotations are not in the draft and the evidence, makes the report "
        "unchecked."
    ),
    failing={"draft": "Obviously the depot is shut on Sundays.", **_EXAMPLE},
    passing={"draft": "The depot is shut on Sundays.", **_EXAMPLE},
    family="model-critic",
    check=check,
    applies=lambda case: False,
)
