"""What pytest, unittest, jest, vitest, mocha, node, go and cargo print."""

import re
from collections import Counter
from dataclasses import dataclass, field

from groundcritic.evidence.test_runs.run import STATUSES, Outcome, Run, Status
from groundcritic.text.patterns import lazy_re
from groundcritic.types.model import Span

_KINDS = "passed|failed|skipped|errors?|xfailed|xpassed|deselected|warnings?|rerun|subtests \\w+"
_COUNT = lazy_re(r"\b(\d{1,9}) (?:tests? )?([a-z]+)")
_COLOUR = lazy_re(r"\x1b\[[\d;]*[mK]")
_TIME = r"(?: \([\d.]+ ?m?s\)| [\d.]+ ?m?s)?"
_HINT = lazy_re(
    r"passed|failed|PASS|FAIL|\bok\b|Ran \d|passing|no tests|No tests|error|skipped|deselected| pass \d"
)

_TOTALS = lazy_re(
    rf"=* ?(?:\d+ (?:{_KINDS}),? )*(?:\d+ (?:{_KINDS})|no tests ran)"
    r" in [\d.]+ ?s(?:econds)?(?: \([\d:]+\))? ?=*$"
    rf"|=+ (?:\d+ (?:{_KINDS}),? )+=+$"
    r"|Tests:? +\d+ (?:passed|failed|skipped|todo|total)\b"
    r"|test result: (?:ok|FAILED)\. \d+ passed"
    r"|\d+ (?:passing \(\d+m?s\)|failing)$|No tests found"
)
_BARE_TOTALS = lazy_re(rf"(?:\d+ (?:tests? )?(?:{_KINDS}|passing|pending)[,;]? ?)+\.?$")
_NODE = r"(?P<name>[^\s:]+::[^\s\[]+(?:\[.*?\])?|test\w+)"
_VERDICT = "(?P<status>PASSED|FAILED|ERROR|XFAIL|XPASS|SKIPPED)"
_TESTS = [
    re.compile(pattern)
    for pattern in (
        rf"(?:\[gw\d+\] \[ *\d+%\] )?{_VERDICT} {_NODE}",
        rf"{_NODE} {_VERDICT}\b",
        r"--- (?P<status>PASS|FAIL|SKIP): (?P<name>\S+)",
        r"test (?P<name>\S+(?: - .*\))?)(?: - should panic)? \.\.\. (?P<status>ok|FAILED|ignored)\b",
        r"(?P<name>test\w+) \([\w.]+\) \.\.\. (?P<status>ok|FAIL|ERROR|skipped)\b",
        r"(?P<status>FAIL|ERROR): (?P<name>test\w+) \(",
        rf"(?P<status>[✓✔√✕✖✗×○]) (?:skipped )?(?P<name>.+?){_TIME}$",
    )
]
_MARKS: dict[str, Status] = {
    **dict.fromkeys("✓✔√", "passed"),
    **dict.fromkeys("✕✖✗×", "failed"),
    "○": "skipped",
}
_JEST_FAILURE = lazy_re(r"● (?!Console|Test suite failed)(?:.* › )?(.+)")
_GO_PACKAGE = lazy_re(r"(ok|FAIL)\s+(\S+)\s+(?:[\d.]+s|\(cached\)|\[(?:build|setup) failed\])(.*)")
_JEST_FILE = lazy_re(r"(PASS|FAIL) +(\S+\.[cm]?[jt]sx?)\b")
_PYTEST_FILE = lazy_re(r"(\S+\.py) ([.FEsxX]+)(?: +\[ *\d+%\])?$")
_UNITTEST = lazy_re(r"Ran (\d{1,9}) tests? in [\d.]+s$")
_NODE_TOTAL = lazy_re(r"[#ℹ] (pass|fail|cancelled|skipped|todo) (\d{1,9})$")
_BROKEN = {
    "the build failed": re.compile(r"FAIL\s.*\[(?:build|setup) failed\]|error: could not compile .*test"),
    "a test suite failed to run": re.compile(r"● Test suite failed to run"),
    "the run was interrupted": re.compile(
        r"!+ (?:Interrupted|KeyboardInterrupt|\S*Exit:)|panic: test timed out"
    ),
    "there was an error outside the tests": re.compile(r"Vitest caught \d+ unhandled|Errors +\d+ errors?$"),
    "coverage is below its threshold": re.compile(
        r"FAIL Required test coverage|Jest: .* threshold .* not met"
    ),
}
_STARTED = lazy_re(r"=+ test session starts|running \d+ tests?$|=== RUN ")


@dataclass(slots=True)
class _Reader:
    lenient: bool
    run: Run = field(default_factory=Run)
    tests: dict[str, Outcome] = field(default_factory=dict)
    sure: bool = False
    """A line was seen that only a test runner prints."""
    waiting: bool = False
    """A run has started, and its totals have not come yet."""
    ran: int | None = None

    def read(self, line: str, span: Span) -> None:
        run = self.run
        if _STARTED.match(line):
            self.sure = self.waiting = True
        elif _TOTALS.match(line) or (self.lenient and _BARE_TOTALS.match(line)):
            self._totals(line, span)
        elif total := _NODE_TOTAL.match(line):
            run.summary["failed" if total[1] == "cancelled" else STATUSES[total[1]]] += int(total[2])
            self.sure, run.span = True, run.span or span
        elif ran := _UNITTEST.match(line):
            self.ran, self.sure, self.waiting, run.span = int(ran[1]), True, True, span
        elif self.ran is not None and re.match(r"(?:OK|FAILED)(?: \(|$)", line):
            self._unittest(line, self.ran)
        elif group := _GO_PACKAGE.match(line):
            status = "skipped" if "no tests to run" in group[3] else STATUSES[group[1].lower()]
            run.groups.append(Outcome(group[2], status, span=span))
            self.sure, self.waiting = True, False
        elif line in ("PASS", "FAIL"):
            self.waiting = False
        else:
            self._named(line, span)
        for reason, pattern in _BROKEN.items():
            if pattern.match(line):
                run.broken, self.sure = reason, True

    def _totals(self, line: str, span: Span) -> None:
        self.sure, self.waiting, self.run.span = True, False, span
        for count, kind in _COUNT.findall(line):
            if kind in STATUSES:
                self.run.summary[STATUSES[kind]] += int(count)
            elif kind in ("deselected", "filtered"):
                self.run.left_out += int(count)

    def _unittest(self, line: str, ran: int) -> None:
        totals: Counter[Status] = Counter()
        for kind, count in re.findall(r"([a-z][a-z ]*)=(\d{1,9})", line):
            totals["skipped" if kind in ("skipped", "expected failures") else "failed"] += int(count)
        totals["failed"] = totals["failed"] or line.startswith("FAILED")
        totals["passed"] = max(0, ran - totals.total())
        self.run.summary += totals
        self.ran, self.waiting = None, False

    def _named(self, line: str, span: Span) -> None:
        if group := _JEST_FILE.match(line):
            self.run.groups.append(Outcome(group[2], STATUSES[group[1].lower()], span=span))
            self.sure = True
        elif group := _PYTEST_FILE.match(line):
            marks = set(group[2])
            status: Status = "failed" if marks & set("FE") else "passed" if "." in marks else "skipped"
            self.run.groups.append(Outcome(group[1], status, span=span))
        elif failure := _JEST_FAILURE.match(line):
            self.tests[failure[1]] = Outcome(failure[1], "failed", span=span)
        elif test := next(filter(None, (pattern.match(line) for pattern in _TESTS)), None):
            status = _MARKS.get(test["status"]) or STATUSES[test["status"].lower()]
            self.sure = self.sure or test["status"] not in _MARKS  # Many programs print tick marks.
            if test["name"] not in self.tests or status == "failed":
                self.tests[test["name"]] = Outcome(test["name"], status, span=span)


def read_plain(text: str, lenient: bool) -> Run | None:
    """`lenient` where the text is known to be test output, so that a bare "3 passed" counts."""
    if not lenient and not _HINT.search(text):
        return None
    reader = _Reader(lenient)
    for line in re.finditer(r"\S[^\r\n]*", text):
        # What a line says stands at its start; the rest of a long one is an assertion's values.
        reader.read(_COLOUR.sub("", line[0][:1000]).strip(), line.span())
    run = reader.run
    run.tests = list(reader.tests.values())
    if reader.waiting and not run.red:
        run.broken = "the output ends before the run's totals"
    return run if reader.sure or (lenient and run.tests) else None
