"""Telling which format a test run is in, or that a result is no test run."""

import re
from dataclasses import replace
from typing import Any

from groundcritic.evidence.test_runs import reports
from groundcritic.evidence.test_runs.plain import read_plain
from groundcritic.evidence.test_runs.run import Outcome, Run, UnreadableError
from groundcritic.evidence.tools import command_in
from groundcritic.text.json_recovery import parse_strict
from groundcritic.text.patterns import lazy_re
from groundcritic.text.pointers import child
from groundcritic.types.evidence import ToolResult

_JUNIT = lazy_re(r"(?:<\?xml[^>]*>\s*)?(?:<!(?s:.{0,5000}?))?<(?:\w+:)?testsuites?\b")
_OUTPUT_KEYS = ("stdout", "stderr", "output", "content", "text", "result", "report", "log")
_EXIT_KEYS = ("exit_code", "exitCode", "exitcode", "returncode", "return_code", "exit_status", "rc")
EXIT_LINE = lazy_re(
    r"^\W{0,2}(?:(?:the )?(?:command|process) )?(?:(?:exit(?:ed)?|failed"
    r"|finished)(?: with)?(?: exit)?[ _]?|return ?)"
    r"(?:code|status)\W{1,3}([1-9]\d{0,2})(?:</\w+>|\W)?\r?$",
    re.I | re.M,
)
"""A status other than zero, on a line of its own."""

_RUNNER = lazy_re(
    r"(?<![a-z])(?:pytest|unittest|jest|vitest|mocha|rspec"
    r"|(?:go|cargo|npm|yarn|pnpm|make|mvn|run)[ _-]tests?)(?![a-z])"
    r"|^(?:\w+_)?(?:tests?|ci)(?:_(?:run\w*|results?|\d+))? ",
    re.I,
)


def command_of(item: ToolResult) -> str:
    """The command line that a shell tool was given; empty for another tool."""
    return item.args if isinstance(item.args, str) else command_in(item.args)


def read_result(item: ToolResult, data: Any) -> Run | None:
    """The test run in a tool's result. A test runner may give as little as its counts or its exit status."""
    if run := read_run(data) or read_run(item.error):
        return run
    command = command_of(item)
    if item.error or not _RUNNER.search(f"{item.tool or item.id} {command}") or "install" in command:
        return None
    try:
        run = _read(data, True, 0) if data else None
    except UnreadableError:
        run = None
    if run or not isinstance(data, dict):
        return run
    status = next((data[key] for key in (*_EXIT_KEYS, "passed", "status", "conclusion") if key in data), None)
    # Other exit statuses, and output that no runner printed, mean that the tests never started.
    if type(status) is int and (status == 0 or (status == 1 and not data.get("stderr"))):
        status = status == 0
    ended = reports.status_of(status) if status not in ("error", "timeout") else None
    return Run(groups=[Outcome("the suite", ended)]) if ended else None


def read_run(data: Any, *, expected: bool = False) -> Run | None:
    """The test run in `data`, or None.

    Where one is `expected`, looser shapes count too, and a report that cannot be read raises
    `UnreadableError`.
    """
    try:
        return _read(data, expected, 0)
    except UnreadableError:
        if expected:
            raise
        return None


def _read(data: Any, expected: bool, depth: int) -> Run | None:
    if depth > 4:
        return None
    if isinstance(data, str):
        return _read_text(data, expected, depth)
    if isinstance(data, dict):
        return _read_object(data, expected, depth)
    if not isinstance(data, list):
        return None
    first = data[0] if data and isinstance(data[0], dict) else {}
    if "Action" in first and first.keys() & {"Package", "ImportPath", "Test"}:
        return reports.read_go([event for event in data if isinstance(event, dict)])
    if first.get("type") == "text":
        text = "\n".join(str(part.get("text")) for part in data if isinstance(part, dict))
        return _unplaced(_read(text, expected, depth + 1))
    named_as_test = re.match(r"test_|Test[A-Z]|\S+::", str(first.get("name", first.get("nodeid", ""))))
    return reports.read_list(data) if expected or named_as_test else None


def _read_text(text: str, expected: bool, depth: int) -> Run | None:
    body = text.lstrip("\ufeff").strip()
    if _JUNIT.match(body):
        return reports.read_junit(body)
    if body.startswith(("{", "[")):
        try:
            value = parse_strict(body)
        except ValueError:
            pass
        else:
            return _read(value, expected, depth + 1)
    if '"Action"' in body and (run := _read_events(body)):
        return run
    run = read_plain(text, expected)
    if run and not run.red and run.count("passed") and (exited := EXIT_LINE.search(text)):
        run.broken = f"exit status {exited[1]}"
    return run


def _read_events(text: str) -> Run | None:
    """`go test -json`, in which older versions print a failed build as plain lines."""
    events, other = [], []
    for line in text.splitlines():
        try:
            event = parse_strict(line)
        except ValueError:
            other.append(line)
        else:
            events.append(event)
    run = _read(events, False, 0)
    if run and (plain := read_plain("\n".join(other), False)) and plain.red:
        run.broken = plain.describe()
    return run


def _read_object(data: dict[str, Any], expected: bool, depth: int) -> Run | None:
    results = data.get("results")
    if isinstance(results, dict) and results.keys() >= {"summary", "tests"}:
        return reports.read_summarised(results, "/results")
    if "numTotalTests" in data:
        return reports.read_jest(data)
    if "Action" in data and "Package" in data:
        return reports.read_go([data])
    if (isinstance(data.get("summary"), dict) and (expected or "exitcode" in data)) or (
        isinstance(data.get("tests"), list)
    ):
        run: Run | None = reports.read_summarised(data)
    else:
        run = _read_output(data, expected, depth)
    if run is None and expected:
        run = _read_loose(data)
    status = next((data[key] for key in _EXIT_KEYS if key in data), 0)
    if run and type(status) is int and status and not run.red and (run.count("passed") or run.groups):
        run.broken = f"exit status {status}"
    return run


def _read_output(data: dict[str, Any], expected: bool, depth: int) -> Run | None:
    """A runner's output inside the result of a shell tool. jest prints to stderr, cargo to both."""
    keys = [key for key in _OUTPUT_KEYS if data.get(key)]
    runs = [(key, run) for key in keys if (run := _read(data[key], expected, depth + 1))]
    if not runs:
        return None
    key, run = max(runs, key=lambda found: (found[1].red, found[1].summary.total()))
    if not isinstance(data[key], str) or run.pointer is not None:
        return _unplaced(run, child("", key))
    run.pointer = child("", key)
    run.tests = [replace(test, pointer=run.pointer) for test in run.tests]
    run.groups = [replace(group, pointer=run.pointer) for group in run.groups]
    return run


def _unplaced(run: Run | None, pointer: str | None = None) -> Run | None:
    """The run with places that are right for the value that held it."""
    if run:
        run.pointer, run.span = pointer, None
        run.tests = [replace(test, pointer=pointer, span=None) for test in run.tests]
        run.groups = [replace(group, pointer=pointer, span=None) for group in run.groups]
    return run


def _read_loose(data: dict[str, Any]) -> Run | None:
    """{"passed": 11, "failed": 1}, one {name, passed}, or {"test_login": "passed"}."""
    if isinstance(data.get("results"), list):
        return reports.read_list(data["results"], "/results")
    # `failures` beside `failed` names the same tests again.
    counts = {key: value for key, value in data.items() if key != "failures" or "failed" not in data}
    if totals := reports.read_totals(counts):
        rows = [
            {"name": name, "status": key} if isinstance(name, str) else {"status": key, **name}
            for key in ("passed", "failed", "failures", "skipped")
            if isinstance(data.get(key), list)
            for name in data[key]
            if isinstance(name, str | dict)
        ]
        return _unplaced(replace(reports.read_list(rows), summary=totals), "")
    if "name" in data:
        return _unplaced(reports.read_list([data]), "")
    if data and all(re.search("test", key, re.I) for key in data):
        return _unplaced(reports.read_list([{"name": k, "status": v} for k, v in data.items()]), "")
    return None
