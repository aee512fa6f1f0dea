"""What the critic says about a case."""

from typing import Literal

from pydantic import ConfigDict, Field

from groundcritic.types.keys import masked
from groundcritic.types.model import Model, Span

Verdict = Literal["pass", "fail", "unchecked"]
ClaimStatus = Literal["supported", "unsupported", "contradicted", "not-a-claim"]
Tier = Literal["code", "fast", "deep", "judge"]


class Place(Model):
    """A place in the evidence: a span of its text, a pointer into its JSON, or a span in that string."""

    id: str
    span: Span | None = None
    pointer: str | None = None


class Finding(Model):
    """One thing wrong with a draft. `span` and `pointer` place it there, and `text` is what stands there."""

    rule: str
    certain: bool = True
    """Decided in code, and not a scorer's estimate."""
    blocking: bool = True
    span: Span | None = None
    pointer: str | None = None
    call: str | None = None
    """The id of the pending tool call whose arguments the place is in."""
    text: str | None = None
    message: str
    fix: str | None = None
    replacement: str | None = None
    """Text to put in place of the span; given only where exactly one value is right."""
    evidence: list[Place] = Field(default_factory=list)


class ClaimResult(Model):
    """A sentence, table row or field of the draft, and the evidence for or against it."""

    span: Span | None = None
    pointer: str | None = None
    call: str | None = None
    status: ClaimStatus
    risk: float | None = None
    evidence: list[Place] = Field(default_factory=list)
    tier: Tier | None = None
    """What decided its status: a proof in code, the fast or the deep scorer, or the judge."""


class Cost(Model):
    """Of the judge's call. A cached reply costs nothing."""

    model: str
    input_tokens: int = 0
    output_tokens: int = 0
    usd: float | None = None
    """None where the price is unknown."""
    cached: bool = False


class NotChecked(Model):
    """A check that could not run."""

    check: str
    reason: str
    remedy: str
    blocking: bool = True


class Report(Model):
    """`ok` is true for the verdict `pass` alone, and so is `bool(report)`."""

    model_config = ConfigDict(extra="ignore")  # Stored reports may carry a later release's fields.

    version: Literal[1] = 1
    id: str | None = None
    verdict: Verdict
    ok: bool
    risk: float | None = None
    abstained: bool = False
    findings: list[Finding] = Field(default_factory=list)
    claims: list[ClaimResult] = Field(default_factory=list)
    checked: list[str] = Field(default_factory=list)
    not_checked: list[NotChecked] = Field(default_factory=list)
    scorer: str | None = None
    cost: Cost | None = None
    """None where no judge was asked."""

    def __bool__(self) -> bool:
        return self.ok

    def plus(
        self,
        findings: list[Finding] | None = None,
        not_checked: list[NotChecked] | None = None,
        checked: list[str] | None = None,
    ) -> "Report":
        """This report with more results in it, and the verdict that follows from all of them."""
        all_findings = [*self.findings, *(findings or ())]
        skipped = [*self.not_checked, *(not_checked or ())]
        verdict: Verdict = "pass"
        risk = self.risk
        if any(finding.blocking for finding in all_findings):
            verdict = "fail"
            if risk is None or any(finding.blocking for finding in findings or ()):
                risk = max(risk or 0.0, 0.9)
        elif any(item.blocking for item in skipped):
            verdict, risk = "unchecked", None
        return self.model_copy(
            update={
                "verdict": verdict,
                "ok": verdict == "pass",
                "risk": risk,
                "findings": all_findings,
                "not_checked": skipped,
                "checked": list(dict.fromkeys([*self.checked, *(checked or ())])),
            }
        )

    @classmethod
    def unchecked(cls, case_id: str | None, *, check: str, reason: str, remedy: str) -> "Report":
        """The report on a case that could not be checked at all."""
        skipped = NotChecked(check=check, reason=masked(reason), remedy=remedy)
        return cls(id=case_id, verdict="unchecked", ok=False, not_checked=[skipped])
