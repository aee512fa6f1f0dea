"""One row of a batch, from its text to its result. Every engine runs this same code."""

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from groundcritic.readers.cases import read_rows
from groundcritic.readers.rows import Row
from groundcritic.readers.text import located
from groundcritic.settings import Settings
from groundcritic.types.case import Case
from groundcritic.types.errors import InputError
from groundcritic.types.report import Report


class Checked(NamedTuple):
    place: str
    case: Case | None
    """None where the row could not be read."""
    report: Report
    seconds: float


class Result(NamedTuple):
    """Strings only, so that it is cheap to send between processes and to keep on disk."""

    digest: str
    verdict: str
    problem: str
    """Why the row could not be read or checked; or empty."""
    text: str
    rules: str = ""
    """The rules with a blocking finding, separated by spaces."""
    cost: str = ""
    """Of a second opinion, as JSON."""


@dataclass(frozen=True, slots=True)
class Job:
    paths: Sequence[str]
    settings: Settings
    show: Callable[[Checked], str]
    """Makes a result's text, in the worker. It must pickle, and its repr must hold its settings,
    since a journal is resumed only under the same repr."""
    given: Sequence[Row] = ()
    """Rows that come from no file of cases."""
    every_turn: bool = False

    def reads_a_stream(self) -> bool:
        """Standard input or a pipe, which gives its rows only once."""
        return any(path == "-" or Path(path).is_fifo() for path in self.paths)

    def rows(self) -> Iterator[Row]:
        yield from self.given
        for path in self.paths:
            for row in read_rows(path):
                yield from row.turns() if self.every_turn else [row]


class Worker:
    """Holds the critic, so that a process loads its model once."""

    def __init__(self, job: Job) -> None:
        self.job = job
        self.critic = job.settings.critic()

    def _check(self, row: Row) -> tuple[Report, str]:
        case = row.case(system_as_evidence=self.job.settings.system_as_evidence)
        with located(row.place):
            start = time.process_time()
            report = self.critic.check(case)
            return report, self.job.show(Checked(row.place, case, report, time.process_time() - start))

    def __call__(self, row: Row) -> Result:
        try:
            report, text = self._check(row)
        except InputError as error:
            return self._unchecked(row, "input", str(error), "Correct the input and run again.")
        except Exception as error:  # One row's crash must not cost the others their reports.
            reason = f"{row.place}: groundcritic has a bug: {type(error).__name__}: {error}"
            return self._unchecked(row, "groundcritic", reason, "Report the fault, with this case.")
        skipped = [item for item in report.not_checked if item.blocking]
        problem = " ".join(f"not checked: {item.reason} {item.remedy}" for item in skipped[:1])
        rules = " ".join(sorted({finding.rule for finding in report.findings if finding.blocking}))
        cost = report.cost.model_dump_json() if report.cost else ""
        return Result(row.digest(), report.verdict, problem, text, rules, cost)

    def _unchecked(self, row: Row, check: str, reason: str, remedy: str) -> Result:
        reason = reason.encode("utf-8", "backslashreplace").decode()  # A report holds no lone surrogate.
        report = Report.unchecked(row.case_id(), check=check, reason=reason, remedy=remedy)
        return Result(row.digest(), "unchecked", reason, self.job.show(Checked(row.place, None, report, 0.0)))
