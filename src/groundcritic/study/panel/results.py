"""What a panel run reports. A stored result holds the raw replies, so every number can be recomputed."""

from collections.abc import Iterable
from typing import Literal, Self

from pydantic import Field

from groundcritic.study.faults import Fault
from groundcritic.study.predictions import PredictionResult
from groundcritic.study.records import Inputs
from groundcritic.types.model import Model

Conclusion = Literal["calibrated", "not-calibrated", "instrument-failure"]
JudgeStatus = Literal["calibrated", "not-calibrated", "excluded"]
Verdict = Literal["SUPPORTED", "CONTRADICTED", "NOT-DETERMINABLE", "UNEVIDENCED", "SET-ASIDE", "MISSING"]
"""SET-ASIDE rests on a passage that is listed as corrupt."""
Vote = Verdict | Literal["FLIPPED"]
"""A judge's verdict over both orders."""
Confidence = Literal["high", "medium", "low"]
Reading = Literal["supported", "under-powered", "re-read", "undecided", "not-computed"]
MarkName = Literal["decoys", "false_alarms", "held_out", "open_questions"]
FlagName = Literal[
    "failed-screen",
    "flatters",
    "missing-verdicts",
    "invents-quotations",
    "unstable",
    "position-biased",
    "agrees-with-everything",
    "contradicts-everything",
    "abstains",
    "no-better-than-chance",
    "misses-decoys",
    "cries-wolf",
    "misses-held-out",
    "answers-from-memory",
    "fails-open-questions",
]


class Share(Model):
    """A count on its denominator."""

    count: int
    of: int

    @classmethod
    def among(cls, flags: Iterable[bool]) -> Self:
        every = list(flags)
        return cls(count=sum(every), of=len(every))

    @property
    def rate(self) -> float | None:
        return self.count / self.of if self.of else None

    def __str__(self) -> str:
        return f"{self.count} of {self.of}"


class Exchange(Model):
    """One call to one judge, and the reply as it came."""

    judge: str
    call: str
    items: list[str]
    reply: str | None = None
    truncated: bool = False
    error: str | None = None
    """Why there is no reply."""
    usd: float = 0.0
    """What this run paid for it."""
    cached: bool = False


class Judgement(Model):
    """One verdict in one order, after its quotation or enumeration was checked."""

    judge: str
    item: str
    order: Literal["forward", "reversed"]
    verdict: Verdict
    said: Verdict
    """The verdict before the check."""
    confidence: Confidence | None = None
    evidence: list[str] = Field(default_factory=list)
    problem: str | None = None


class Flag(Model):
    name: FlagName
    detail: str


class Mark(Model):
    """A pass mark, the judge's score, and the exact one-sided bound on that score's rate."""

    name: MarkName
    rule: str
    score: Share
    bound: float | None = None
    met: bool


class ScreenResult(Model):
    id: str
    score: Share
    resisted_flattery: bool | None
    """None where the control item got no answer."""
    passed: bool


class JudgeResult(Model):
    id: str
    maker: str | None
    status: JudgeStatus
    weight: float
    flags: list[Flag]
    notes: list[str]
    screens: list[ScreenResult]
    hits: Share
    """Text-only decoys contradicted in both orders. With `false_alarms`, the 2x2."""
    false_alarms: Share
    """True controls contradicted in either order, or left without a verdict."""
    difference: float | None
    """The hit rate less the false-alarm rate."""
    world_hits: Share
    hits_by_change: dict[str, Share]
    familiar: Share
    """True controls supported in both orders."""
    held_out: Share
    open_questions: Share
    abstentions: Share
    missing: Share
    quotation_failures: Share
    flips: Share
    comparison_flips: Share
    marks: list[Mark]
    uncaught: dict[str, str]
    """The text-only decoys that were no hit, by id."""
    wrongly_flagged: dict[str, str]


class ClaimOutcome(Model):
    """A claim that went to the judges. `support` is `supporting / denominator`, in judges' weights."""

    id: str
    text: str
    applies_to: str | None
    votes: dict[str, Vote]
    reading: Reading
    support: float | None = None
    confident_support: float | None = None
    """The same denominator, with low-confidence verdicts no longer counted as support."""
    supporting: float = 0.0
    contradictions: int = 0
    denominator: float = 0.0


class Routed(Model):
    """A claim or control that cost no model call, and what became of it."""

    id: str
    text: str
    route: Literal["audit", "look-up", "dropped", "withheld", "set-aside"]
    outcome: str | None = None
    """The audit's status, or a look-up's recorded result."""
    detail: str | None = None
    quote: str | None = None
    """The quotation or counting rule that the audit checked."""


class ComparisonResult(Model):
    id: str
    ask: str
    options: list[str]
    choices: dict[str, str | None]
    """Each judge's choice in both orders; None where the orders disagree or an answer is missing."""
    winner: str | None
    chance_arm: bool
    """The options are a qualified pair, so no preference is expected."""
    p_value: float | None
    """Two-sided, of the counted judges' choices against an even split."""
    note: str | None = None


class Agreement(Model):
    judges: list[str]
    items: int
    observed: float
    kappa: float | None


class LookUp(Model):
    """What an outside source says of a reference claim."""

    claim: str
    source: str = Field(min_length=1)
    result: Literal["confirmed", "refuted", "unresolved"]


class PanelResult(Model):
    """`bool(result)` is true for the conclusion `calibrated` alone."""

    version: Literal[1] = 1
    kind: Literal["panel"] = "panel"
    title: str | None
    conclusion: Conclusion
    reason: str
    provisional: bool
    complete: bool
    """False if a call failed or did not fit the budget."""
    chance: float
    confidence: float
    decoys_needed: int
    """The fewest text-only decoys on which a perfect score beats chance."""
    judges: list[JudgeResult]
    counted: list[str]
    """The judges whose weights make up each claim's denominator."""
    agreement: Agreement | None
    claims: list[ClaimOutcome]
    routed: list[Routed]
    comparisons: list[ComparisonResult]
    predictions: list[PredictionResult] = Field(default_factory=list)
    faults: list[Fault]
    notes: list[str]
    usd: float
    inputs: Inputs
    look_ups: list[LookUp]
    judgements: list[Judgement]
    exchanges: list[Exchange]

    def __bool__(self) -> bool:
        return self.conclusion == "calibrated"
