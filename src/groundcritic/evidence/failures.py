"""Whether a tool's result says that the tool failed.

Only the result's own envelope counts. An error inside a row or under another key is data that the tool
fetched, and a test run with red tests is a result like any other.
"""

import json
import re
from http import HTTPStatus
from typing import Any

from groundcritic.english import word_set
from groundcritic.evidence.test_runs import EXIT_LINE, command_of, read_result
from groundcritic.text.json_recovery import parse_strict
from groundcritic.text.patterns import lazy_re
from groundcritic.types.evidence import ToolResult

_TRACEBACK = "Traceback (most recent call last)"
_PHRASES = "|".join(f"{status.value}\\W+{re.escape(status.phrase)}" for status in HTTPStatus if status >= 400)
_OPENING = lazy_re(
    r"\W{0,4}(?:"
    r"(?:(?:tool|use|api|http|mcp|fatal|internal|server|request|connection|network|"
    r"execution|database|validation)"
    r"[ _]){0,2}(?:error|exception|fatal|failed|failure)(?:\[\w+\]| code| ?\(?-?\d+\)?)*"
    r"\s*(?:[:\]>!]|[-–—] |\.?$)"
    r"|(?-i:(?:\w+\.)*[A-Z]\w*(?:Error|Exception|Timeout)(?::|\(|$))"
    r"|error (?:while|when|during|from|"
    r"(?!handling|logging|reporting|tracking|monitoring)[a-z]+ing\b[^:\n]{0,80}:)"
    r"|an? (?:\w+ )?(?:error|exception) (?:has )?occurred"
    r"|(?:sorry\W+)?something went wrong|(?:the )?user (?:denied|declined|rejected|refused|doesn't want)"
    r"|(?:failed to|unable to|could not|couldn't|cannot|can't) (?!find\b|locate\b)[a-z]+"
    r"|(?:the )?(?:request|call|connection|operation|command|query|tool(?: call)?|service|upstream)"
    r"(?: \w+)? (?:failed|timed out|refused|reset|unavailable|error)\b"
    r"|(?:timed out|timeout|permission denied|access denied|unauthori[sz]ed|forbidden|internal server error"
    r"|(?:rate limit|quota|deadline) exceeded|too many requests|bad gateway|gateway time-?out)"
    r"(?:\s*(?:[:.!(]|$)| after\b| while\b)"
    rf"|(?:HTTP\S* )?(?:{_PHRASES})|HTTP\S* (?:error )?[45]\d\d\b|[45]\d\d (?:client|server) error"
    r"|(?:ba|z)?sh: .{1,80}(?:not found|denied)|curl: \(\d+\)|npm (?:ERR!|error)"
    r"|E(?:CONN[A-Z]+|TIMEDOUT|NOTFOUND)\b"
    r")",
    re.I,
)
_SHOWS_DATA = lazy_re(r"(?:^|[\W_])(?:logs?|read|cat|tail|grep|view)(?:$|[\W_])", re.I)
_SEARCHES = lazy_re(r"grep|diff|search|\brg\b|\bcmp\b|\bwhich\b", re.I)
"""Their exit status 1 is an answer: nothing matched, or the files differ."""

_ERROR_KEYS = word_set("error errors err exception errormessage errormsg errorcode errortype traceback fault")
_STATUS_KEYS = word_set("status statuscode httpstatus httpstatuscode httpcode code result outcome state")
_EXIT_KEYS = word_set("exitcode returncode exitstatus exit rc")
_OUTPUT_KEYS = ("stdout", "stderr", "output", "content", "text", "result", "response", "body")
_ENVELOPE = (_ERROR_KEYS | _STATUS_KEYS | _EXIT_KEYS | set(_OUTPUT_KEYS)) | word_set("""
    message msg detail details reason description title type ok success iserror headers statustext data
    requestid traceid timestamp time path method url instance retryafter retryable attempt attempts jsonrpc
    tool meta elapsed elapsedms duration durationms hint structuredcontent extensions
""")
_FAILED = word_set("""
    error errored failed failure fail timeout timedout exception unavailable serviceunavailable unauthorized
    forbidden ratelimited internalerror permissiondenied deadlineexceeded
""")
_TELLING = ("status", "statuscode", "code", "error", "message", "detail", "reason", "body", "text", "content")
_NO_ERROR = word_set("none null ok false 0 no noerror noerrors success na")


def failure_of(item: ToolResult, data: Any) -> str | None:
    """How the tool failed, in its own words, or None. `data` is the result, with JSON in a string parsed."""
    data = item.data if data is None else data
    if item.error is not None and item.error is not False and (item.error or data is None):
        failure: str | None = _describe(item.error)
    else:
        failure = _failure(data, f"{item.tool or item.id} {command_of(item)}")
    return None if failure is None or read_result(item, data) else failure


def _failure(data: Any, tool: str, depth: int = 0) -> str | None:
    if depth > 3:
        return None
    if isinstance(data, dict):
        return _in_object(
            {re.sub(r"[\W_]", "", key.lower()): value for key, value in data.items()}, tool, depth
        )
    if isinstance(data, list):
        only = data[0] if len(data) == 1 and isinstance(data[0], dict) else {}
        return _failure(only.get("text"), tool, depth + 1) if only.get("type") == "text" else None
    if not isinstance(data, str):
        return None
    try:
        return _failure(parse_strict(data), tool, depth + 1)
    except ValueError:
        return _in_text(data.strip(), tool)


def _in_text(text: str, tool: str) -> str | None:
    if _SHOWS_DATA.search(tool) and "\n" in text and not EXIT_LINE.match(text):
        return None  # A log or a file that happens to hold an error.
    last = text.rpartition("\n")[2]
    if text.startswith(_TRACEBACK) or (f"\n{_TRACEBACK}" in text and _OPENING.match(last[:200])):
        return last
    first = text.partition("\n")[0].strip()
    if _OPENING.match(first[:200]):
        return first
    exited = EXIT_LINE.search(text, 0, 300) or EXIT_LINE.match(last)
    return (
        f"exit status {exited[1]}" if exited and not (exited[1] == "1" and _SEARCHES.search(tool)) else None
    )


def _in_object(fields: dict[str, Any], tool: str, depth: int) -> str | None:
    said = _describe(fields)
    if fields.get("iserror") is True or fields.get("timedout") is True:
        return said
    if str(fields.get("type")).endswith("_error") and fields.keys() <= _ENVELOPE:
        return said
    succeeded = any(fields.get(key) is True for key in ("ok", "success"))
    payload = [key for key, value in fields.items() if key not in _ENVELOPE and value is not None]
    if fields.get("data"):
        payload.append("data")
    if any(fields.get(key) is False for key in ("ok", "success")):
        return said
    for key in sorted(_EXIT_KEYS & fields.keys()):
        if type(fields[key]) is int and fields[key]:
            searched = _SEARCHES.search(tool) and fields[key] == 1 and not fields.get("stderr")
            printed = str(fields.get("stderr") or fields.get("stdout") or fields.get("output") or "").strip()
            return None if searched else f"exit status {fields[key]} {printed[-500:]}".strip()
    if succeeded or _EXIT_KEYS & fields.keys():
        return None
    of_record = str(fields.get("status")).lower() == "failed"  # A job or a payment that was looked up.
    for key in sorted(_ERROR_KEYS & fields.keys()):
        # Beside real fields, only a plain `error` speaks for the call; "errors: 3" is a count.
        if _is_error(fields[key]) and (
            not payload or (key == "error" and len(payload) <= 2 and not of_record)
        ):
            return said if fields[key] is True else _describe(fields[key])
    if not payload and _has_failed_status(fields):
        return said
    if payload:
        return None
    inner = (_failure(fields.get(key), tool, depth + 1) for key in (*_OUTPUT_KEYS, "message", "detail"))
    return next(filter(None, inner), None)


def _is_error(value: Any) -> bool:
    if isinstance(value, str):
        return re.sub(r"[\W_]", "", value.lower()) not in _NO_ERROR | {""}
    return value is True or (isinstance(value, dict | list) and bool(value)) or _is_http_error(value)


def _is_http_error(value: Any) -> bool:
    return isinstance(value, int | str) and bool(re.fullmatch(r"[45]\d\d(?: [\w ]+)?", str(value)))


def _has_failed_status(fields: dict[str, Any]) -> bool:
    for key in _STATUS_KEYS & fields.keys():
        value = fields[key]
        if isinstance(value, str) and re.sub(r"[\W_]", "", value.lower()) in _FAILED:
            return True
        # A monitor's {"url": ..., "status": 503} is its finding, and {"result": 404} is a sum.
        if key != "result" and _is_http_error(value) and ("url" not in fields or "headers" in fields):
            return True
    return False


def _describe(value: Any) -> str:
    """The words of an error, whatever shape it came in."""
    if isinstance(value, list):
        return "; ".join(map(_describe, value)) or "an error"
    if isinstance(value, dict):
        words = [_describe(value[key]) for key in _TELLING if value.get(key) and value[key] is not True]
        return " ".join(words) or json.dumps(value, ensure_ascii=False)
    return "an error" if value is True else str(value).strip() or "an error"
