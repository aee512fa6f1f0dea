"""One run of tests, whatever format it came in."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Literal

from groundcritic.types.model import Span

Status = Literal["passed", "failed", "skipped"]

_WORDS: dict[Status, str] = {
    "passed": "passed pass passing passes ok success succeeded successful green xpassed xpass flaky true",
    "failed": "failed fail failing failure failures error errors errored broken red timedout timeout false",
    "skipped": "skipped skip pending todo ignored disabled xfailed xfail other notrun cancelled canceled",
}
STATUSES: dict[str, Status] = {word: status for status, text in _WORDS.items() for word in text.split()}
"""An expected failure counts as skipped: it is not red, and it shows nothing to work."""


class UnreadableError(ValueError):
    """A test report cannot be read. The message says why."""


@dataclass(frozen=True, slots=True)
class Outcome:
    name: str
    status: Status
    pointer: str | None = None
    span: Span | None = None


@dataclass(slots=True)
class Run:
    tests: list[Outcome] = field(default_factory=list)
    """The tests that the report names. A plain summary often names the red ones only."""
    groups: list[Outcome] = field(default_factory=list)
    """Whole files or packages."""
    summary: Counter[Status] = field(default_factory=Counter)
    """The runner's own totals."""
    broken: str | None = None
    """Why the run is red although no test may be: a failed build, an interruption, an exit status."""
    left_out: int = 0
    """Tests that a filter kept from running."""
    pointer: str | None = None
    span: Span | None = None
    """Where the totals stand."""

    def count(self, status: Status) -> int:
        return self.summary[status] or sum(test.status == status for test in self.tests)

    @property
    def red(self) -> bool:
        named = (*self.tests, *self.groups)
        return bool(self.broken or self.summary["failed"]) or any(one.status == "failed" for one in named)

    @property
    def counted(self) -> bool:
        """Whether the number of passed tests is known. `go test` without -v does not give it."""
        return bool(self.count("passed")) or not any(group.status == "passed" for group in self.groups)

    @property
    def names_all(self) -> bool:
        """Whether a test that the report does not name cannot have passed in it."""
        return self.counted and self.count("passed") <= sum(test.status == "passed" for test in self.tests)

    def describe(self) -> str:
        counts = [f"{self.count(status)} {status}" for status in _WORDS if self.count(status)]
        if not counts:
            counts = [f"{group.name} {group.status}" for group in self.groups[:3]]
        return ", ".join([*counts, *filter(None, [self.broken])]) or "no tests ran"
