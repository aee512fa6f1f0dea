"""What `groundcritic judges` reports."""

from typing import Literal

from pydantic import Field

from groundcritic.evaluation.statistics import Estimate
from groundcritic.study.panel.results import Share
from groundcritic.types.model import Model, Span


class Answer(Model):
    supported: bool | None = None
    """None if the reply has no readable verdict, or there is no reply."""
    reply: str | None = None
    error: str | None = None
    usd: float = 0.0
    cached: bool = False


class JudgeScore(Model):
    """From each draft's first answer. An unreadable one counts as wrong; a failed call is left out."""

    id: str
    accuracy: Estimate
    """Balanced: the mean of the rates on true and on false drafts."""
    misses: Share
    misses_by_kind: dict[str, Share]
    false_alarms: Share
    false_alarms_by_kind: dict[str, Share]
    self_agreement: Share
    """The drafts that got the same verdict in every repeat."""
    unreadable: int
    failed: int


class Difference(Model):
    """The accuracy of `a` less that of `b`, on the drafts that both answered."""

    a: str
    b: str
    better: str | None
    difference: Estimate


class TestedDraft(Model):
    case: str
    kind: str
    supported: bool
    question: str | None
    draft: str
    changed: Span | None
    """What the decoy put into the draft, in place of `was`."""
    was: str | None
    evidence: str = Field(exclude=True)
    answers: dict[str, list[Answer]]


class JudgesResult(Model):
    version: Literal[1] = 1
    answer: str
    complete: bool
    groups: int
    judges: list[JudgeScore]
    """The most accurate first."""
    comparisons: list[Difference]
    notes: list[str]
    usd: float
    drafts: list[TestedDraft]
