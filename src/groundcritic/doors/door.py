"""Whether a draft is held back, and who hears of its report."""

import logging
import os
from collections.abc import Callable, Mapping
from functools import partial
from inspect import iscoroutinefunction
from typing import Any, TypedDict

from groundcritic.doors.recording import Writer
from groundcritic.doors.telemetry import emit
from groundcritic.store.withheld import check_record
from groundcritic.types.case import Case
from groundcritic.types.checklist import Checklist
from groundcritic.types.errors import InputError
from groundcritic.types.evidence import Policy
from groundcritic.types.keys import masked
from groundcritic.types.model import refuse_unknown_arguments
from groundcritic.types.report import Finding, Report

log = logging.getLogger("groundcritic")


class DoorOptions(TypedDict, total=False):
    observe: bool
    """Hold back only what breaks an explicit limit or leaks private evidence."""
    on_report: Callable[[Report], object] | None
    store: str | os.PathLike[str] | None
    """A file in which each check is recorded, for `groundcritic review`."""
    fallback: str | None
    """What to say in place of a draft that is held back."""


class Door:
    """Enforces or observes. `checklist` gives the checklist that holds for a case."""

    def __init__(self, name: str, checklist: Callable[[Case], Checklist], options: Mapping[str, Any]) -> None:
        refuse_unknown_arguments(options, DoorOptions)
        self.name, self._checklist = name, checklist
        self.observe: bool = options.get("observe", False)
        self.fallback: str | None = options.get("fallback")
        self._on_report = options.get("on_report")
        if not isinstance(self.observe, bool):  # "false" from an environment variable would open the gate.
            raise InputError("observe: expected True or False")
        if self._on_report and (not callable(self._on_report) or iscoroutinefunction(self._on_report)):
            raise InputError("on_report: expected a function of the report that is not async")
        self.limits = checklist(Case.parse({"draft": "", "evidence": []})).limits
        """Those of the critic's own checklist."""
        self._writer = None if options.get("store") is None else Writer(options["store"])

    def has_limits(self, case: Case) -> bool:
        """Whether the user has set a limit that this draft or one of its calls must meet."""
        limits = self._checklist(case).limits
        if case.pending_calls is not None and isinstance(case.draft, str):
            limits = [one for one in limits for call in case.pending_calls if one.tool in (None, call.tool)]
        return bool(limits) or any(isinstance(item, Policy) for item in case.evidence)

    def may_hold(self, case: Case) -> bool:
        """Whether any report on this case could hold its draft back."""
        return not self.observe or self.has_limits(case) or any(item.private for item in case.evidence)

    def enforces(self, case: Case, finding: Finding) -> bool:
        limit = finding.rule == "policy-limit" and self.has_limits(case)
        return finding.blocking and (not self.observe or limit or finding.rule == "private-evidence")

    def lacks_check(self, case: Case, report: Report) -> bool:
        """Whether something that this door enforces could not be checked."""
        skipped = {item.check for item in report.not_checked if item.blocking}
        if not self.observe or not skipped:
            return bool(skipped)
        return ("policy" in skipped and self.has_limits(case)) or (not report.checked and self.may_hold(case))

    def holds(self, case: Case, report: Report) -> bool:
        return self.lacks_check(case, report) or any(self.enforces(case, one) for one in report.findings)

    def publish(self, case: Case, report: Report, *, stopped: bool) -> None:
        """Tell the store, OpenTelemetry and `on_report`. A fault in one is logged, and changes no reply."""
        facts: dict[str, Any] = {"door": self.name, "observed": self.observe, "stopped": stopped}
        listeners: list[Callable[[Report], object]] = [partial(emit, **facts)]
        if writer := self._writer:
            listeners.append(lambda report: writer.add(partial(check_record, case, report, **facts)))
        for listener in filter(None, [*listeners, self._on_report]):
            try:
                listener(report)
            except Exception as error:
                log.warning("a report was not passed on: %s", masked(f"{type(error).__name__}: {error}"))

    def stops(self, case: Case, report: Report) -> bool:
        """Publish the report, and say whether its draft is held back."""
        stopped = self.holds(case, report)
        self.publish(case, report, stopped=stopped)
        return stopped

    def flush(self) -> None:
        if self._writer:
            self._writer.flush()


def unreadable(error: Exception, case_id: str | None = None) -> Report:
    """The report on a turn from which no case could be made."""
    cause = str(error) if isinstance(error, InputError) else f"{type(error).__name__}: {error}"
    return Report.unchecked(
        case_id, check="input", reason=f"The input could not be read: {cause}.", remedy="Correct the input."
    )
