"""What a rule is, and what it may say."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from groundcritic.matching.case import MatchedCase
from groundcritic.types.report import Finding, NotChecked

LIKELY = 0.8
"""The risk of an estimate that comes from a comparison in code, and not from a fitted model."""


class Doubt(NamedTuple):
    """An estimate. It becomes a finding where its risk reaches the threshold."""

    finding: Finding
    risk: float
    settled: bool = False
    """A judge confirmed it, so it is a finding at any threshold."""


Result = Finding | Doubt | NotChecked


def estimate(finding: Finding, risk: float = LIKELY) -> Doubt:
    return Doubt(finding.model_copy(update={"certain": False}), risk)


def always(case: MatchedCase) -> bool:
    return True


def on_prose(case: MatchedCase) -> bool:
    return bool(case.sentences)


@dataclass(frozen=True, slots=True)
class Rule:
    """The first five fields are what `groundcritic rule NAME` shows. The examples are cases, run as tests."""

    name: str
    summary: str
    explanation: str
    failing: dict[str, Any]
    passing: dict[str, Any]
    family: str
    """As a report lists it under `checked`."""
    check: Callable[[MatchedCase], Iterable[Result]]
    """A pure function: rules run in any order, and share nothing but the case."""
    applies: Callable[[MatchedCase], bool] = always
    compares: bool = False
    """It would fault every word of a draft that has no evidence at all, and so does not run then."""


def english_only(check: str, what: str, *, blocking: bool = False) -> NotChecked:
    reason = f"The draft is not in English, so {what} cannot be read."
    return NotChecked(
        check=check, reason=reason, remedy="Check the English text, or add a custom rule.", blocking=blocking
    )
