"""What an audit finds."""

from typing import Literal

from pydantic import Field

from groundcritic.study.auditing.claims import Review
from groundcritic.study.predictions import PredictionResult
from groundcritic.study.records import Inputs
from groundcritic.study.witness import Passage
from groundcritic.types.model import Model, Span

Status = Literal["ATTESTED", "NOT-FOUND", "COUNT-MISMATCH", "SPEC-ERROR", "WITNESS-ARTEFACT"]


class Change(Model):
    """Words that differ. One side is empty where the claim adds or drops words."""

    claim: str
    witness: str

    def __str__(self) -> str:
        if self.claim and self.witness:
            return f'the claim has "{self.claim}" for "{self.witness}"'
        return f'the claim adds "{self.claim}"' if self.claim else f'the claim drops "{self.witness}"'


class Nearest(Model):
    """The passage most like a quotation that was not found."""

    passage: Passage
    similarity: float
    difference: list[Change]


class ClaimResult(Model):
    id: str
    status: Status
    witness: str | None = None
    claim: str = ""
    """The quotation or the counting rule, as text."""
    message: str = ""
    spans: list[Span] = Field(default_factory=list)
    """Into the whole file: each match counted, a quotation's first ten matches, or an elided one's parts."""
    passages: list[Passage] = Field(default_factory=list)
    """The first of `spans` (up to three, or ten for a count), with line, column and surrounding words."""
    folds: list[str] = Field(default_factory=list)
    """The differences of form that the match needed."""
    count: int | None = None
    raw_count: int | None = None
    """A naive count: with the title and matches inside longer words, and a pattern taken literally."""
    nearest: Nearest | None = None
    withheld: bool = False
    """Kept from later stages: it is not attested, or rests on a claim that is not."""
    review: Review | None = None

    @property
    def explanation(self) -> str:
        changes = self.nearest.difference if self.nearest else []
        return "; ".join(filter(None, [self.message, *map(str, changes)]))


class Dependant(Model):
    """A claim or reading that is withheld because what it `rests_on` is."""

    id: str
    statement: str | None
    rests_on: list[str]


class AuditResult(Model):
    """`ok` is true only if every claim is attested."""

    version: Literal[1] = 1
    kind: Literal["audit"] = "audit"
    ok: bool
    claims: list[ClaimResult]
    attested: int
    total: int
    """The denominator of `rate`: every claim but those on corrupt passages."""
    rate: float | None
    min_attestation: float
    halted: bool
    halt_reasons: list[str]
    withheld: list[str]
    """The ids of the claims and readings that later stages must not use."""
    dependants: list[Dependant] = Field(default_factory=list)
    predictions: list[PredictionResult] = Field(default_factory=list)
    inputs: Inputs = Field(default_factory=Inputs)

    def __bool__(self) -> bool:
        return self.ok
