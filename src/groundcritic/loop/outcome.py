"""How a run of the loop ended."""

from dataclasses import dataclass, field
from typing import Any, Literal

from groundcritic.store.runs import Step
from groundcritic.types.case import Draft
from groundcritic.types.keys import masked
from groundcritic.types.report import Report

Status = Literal["passed", "repaired", "handoff"]


@dataclass(frozen=True, slots=True)
class Outcome:
    """`report` is the critic's report on `draft`. For a handoff, `ok`, `report.ok` and `bool()` are false."""

    id: str | None
    status: Status
    draft: Draft | None
    """None where there was no draft and no model could write one."""
    report: Report
    reason: str | None = None
    """Why it was handed off."""
    route: str | None = None
    """What rescued it: `patch`, `repair` or `large`."""
    attempts: int = 0
    run: str | None = None
    """Its id in the store; None with no store, or if the store failed."""
    errors: list[str] = field(default_factory=list)
    """Faults of a model server or the store that were met on the way."""
    steps: list[Step] = field(default_factory=list, repr=False)

    @property
    def ok(self) -> bool:
        return self.status != "handoff"

    def __bool__(self) -> bool:
        return self.ok

    def to_json(self) -> dict[str, Any]:
        names = ("id", "status", "draft", "report", "reason", "route", "attempts", "run", "errors")
        fields = {name: getattr(self, name) for name in names}
        fields["report"] = self.report.model_dump(mode="json")
        return fields if self.ok else masked(fields)  # A draft that passed is to be used as it is.
