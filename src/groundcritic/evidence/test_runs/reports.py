"""Machine-readable test reports: lists of results, pytest-json-report, CTRF, jest, go, JUnit XML."""

import re
from collections import Counter
from typing import Any

from groundcritic.evidence.test_runs.run import STATUSES, Outcome, Run, Status, UnreadableError

_NAME_KEYS = ("nodeid", "fullName", "name", "test", "title", "id")
_STATUS_KEYS = ("status", "outcome", "result", "state")


def status_of(value: Any) -> Status | None:
    return STATUSES.get(re.sub(r"[\W_]", "", str(value).lower())) if isinstance(value, str | bool) else None


def _outcome(row: Any, pointer: str) -> Outcome:
    if not isinstance(row, dict):
        raise UnreadableError(f"{pointer} is not an object such as {{name, passed}}")
    name = next((str(row[key]) for key in _NAME_KEYS if row.get(key) is not None), None)
    given = [row[key] for key in (*_STATUS_KEYS, "passed") if row.get(key) is not None]
    statuses = [status_of(value) for value in given]
    if row.get("skipped") is True:
        statuses = ["skipped"]
    if name is None:
        raise UnreadableError(f"{pointer} has no name")
    if not statuses or None in statuses:
        said = repr(given[statuses.index(None)]) if statuses else "neither passed nor status"
        raise UnreadableError(f"{pointer} has {said}; expected passed: true or false, or a status")
    # {"status": "skipped", "passed": false} is skipped; any other disagreement is not green.
    status: Status = "skipped" if "skipped" in statuses else "failed" if "failed" in statuses else "passed"
    suite = row.get("filePath") or row.get("classname")
    if isinstance(suite, str) and "::" not in name:
        name = f"{suite}::{name}"
    return Outcome(name, status, pointer)


def read_list(rows: list[Any], pointer: str = "") -> Run:
    return Run([_outcome(row, f"{pointer}/{index}") for index, row in enumerate(rows)], pointer=pointer)


def read_totals(summary: Any) -> Counter[Status]:
    totals: Counter[Status] = Counter()
    for key, count in summary.items() if isinstance(summary, dict) else ():
        status = status_of(re.sub(r"^(?:num|tests?_)|_?(?:tests|count)$", "", key.lower()))
        if status and key != "flaky":
            number = len(count) if isinstance(count, list) else count
            totals[status] += number if type(number) is int and number > 0 else 0
    return +totals


def _rows(value: Any) -> list[dict[str, Any]]:
    return [row for row in value if isinstance(row, dict)] if isinstance(value, list) else []


def read_summarised(report: dict[str, Any], pointer: str = "") -> Run:
    """pytest-json-report, the `results` of CTRF, and objects like them."""
    tests = report.get("tests")
    run = read_list(tests, f"{pointer}/tests") if isinstance(tests, list) else Run()
    summary = report.get("summary")
    if isinstance(summary, dict):
        run.summary, run.pointer = read_totals(summary), f"{pointer}/summary"
        run.left_out = summary["deselected"] if type(summary.get("deselected")) is int else 0
    for collector in _rows(report.get("collectors")):
        if collector.get("outcome") == "failed":
            run.broken = f"{collector.get('nodeid') or 'a file'} could not be collected"
    if (
        report.get("exitcode") not in (None, 0, 5) and not run.red
    ):  # pytest exits with 5 if it finds no tests.
        run.broken = f"exit status {report['exitcode']}"
    return run


def read_jest(report: dict[str, Any]) -> Run:
    run = Run(summary=read_totals({key: value for key, value in report.items() if key.endswith("Tests")}))
    for number, suite in enumerate(_rows(report.get("testResults"))):
        rows = _rows(suite.get("assertionResults"))
        run.tests += read_list(rows, f"/testResults/{number}/assertionResults").tests
        run.groups.append(Outcome(str(suite.get("name")), status_of(suite.get("status")) or "skipped"))
    if report.get("success") is False and not run.count("failed"):
        run.broken = "a test suite failed to run"
    return run


def read_go(events: list[dict[str, Any]]) -> Run:
    """The events of `go test -json`. What started and never ended was killed, or its output was cut."""
    states: dict[tuple[str, str], Status | None] = {}
    run = Run()
    for event in events:
        key, action = (str(event.get("Package", "")), str(event.get("Test") or "")), event.get("Action")
        if action in ("start", "run"):
            states.setdefault(key, None)
        elif action in ("pass", "fail", "skip") and states.get(key) != "failed":
            states[key] = status_of(action)
        if action == "build-fail" or event.get("FailedBuild"):
            run.broken = "the build failed"
    tested = {package for package, test in states if test}
    for (package, test), status in states.items():
        if status is None:
            run.broken = run.broken or f"{test or package} did not finish"
        if test:
            run.tests.append(Outcome(f"{package}::{test}" if package else test, status or "failed"))
        elif status != "passed" or package in tested:
            run.groups.append(Outcome(package, status or "failed"))
    return run


def read_junit(text: str) -> Run:
    # This parser refuses entities, so a small report cannot expand into a huge one.
    from defusedxml import DefusedXmlException
    from defusedxml.ElementTree import ParseError, fromstring

    try:
        root = fromstring(re.sub(r"^<\?xml[^>]*>", "", text))
    except DefusedXmlException:
        raise UnreadableError("the XML declares entities, which are never expanded") from None
    except (ParseError, ValueError) as error:
        raise UnreadableError(f"the XML is not well formed: {error}") from None
    run = Run()
    for case in root.iterfind(".//{*}testcase"):
        marks = {child.tag.rpartition("}")[2] for child in case}
        status = status_of(case.get("status", "")) or "passed"
        status = "failed" if marks & {"failure", "error"} else "skipped" if "skipped" in marks else status
        run.tests.append(Outcome("::".join(filter(None, [case.get("classname"), case.get("name")])), status))
    suites = [root, *root.iterfind(".//{*}testsuite")]
    if not run.red and any((one.get(key) or "0") != "0" for one in suites for key in ("failures", "errors")):
        run.broken = "a suite reports failures outside its tests"
    if not run.tests:
        for suite in suites[1:] or suites:
            total, failures, errors, skipped = (
                int(n) if re.fullmatch(r"[0-9]{1,9}", n := suite.get(key, "")) else 0
                for key in ("tests", "failures", "errors", "skipped")
            )
            failed = failures + errors
            run.summary += Counter({"passed": total - failed - skipped, "failed": failed, "skipped": skipped})
    return run
