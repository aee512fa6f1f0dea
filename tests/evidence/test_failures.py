import pytest

from groundcritic import ToolResult
from groundcritic.evidence.failures import failure_of

FAILED = [
    "Error: no such table",
    "ERROR - connection lost",
    "Error executing tool search: boom",
    "<tool_use_error>File not read</tool_use_error>",
    "requests.exceptions.ReadTimeout: too slow",
    "ValueError('bad id')",
    'starting\nTraceback (most recent call last):\n  File "a.py", line 1\nKeyError: 1',
    "An unexpected error occurred",
    "Request timed out after 30s",
    "503 Service Unavailable",
    "Exit code 2\nno rule to make target",
    '{"error": "quota"}',
    {"error": {"code": 404, "message": "gone"}},
    {"error": True, "reason": "latitude out of range"},
    {"error": "timeout", "city": "Oslo"},
    {"errors": [{"message": "denied"}], "data": None},
    {"errorMessage": "boom", "errorType": "TypeError"},
    {"status_code": "500"},
    {"success": False, "order": "A-1"},
    {"isError": True, "content": [{"type": "text", "text": "no"}]},
    {"content": [{"type": "text", "text": "Error: no"}]},
    {"type": "web_search_tool_result_error", "error_code": "unavailable"},
    {"returncode": 2, "stdout": ""},
]
DATA = [
    "Error rates fell in May.",
    "Error handling: see chapter 4.",
    "The log has one line: Error: disk full",
    "503 parcels left the depot.",
    "Timeout settings are under Network.",
    "No results found",
    [],
    {},
    [{"site": "shop", "status": 503}],
    {"site": "shop", "status": 503},
    {"url": "https://example.com", "status": 503},
    {"result": 404},
    {"error": None, "rows": 3},
    {"error": "none", "rows": 3},
    {"errors": 3},
    {"errors": [], "data": {"a": 1}},
    {"job": "nightly", "status": "failed", "error": "out of memory"},
    {"isError": False, "content": [{"type": "text", "text": "fine"}]},
    {"exit_code": 0, "stderr": "Error: only a warning"},
    {"exit_code": 1, "stdout": "=== 1 failed, 2 passed in 0.1s ==="},
    {"isError": True, "content": [{"type": "text", "text": "Tests: 1 failed, 2 total"}]},
]


def failure(data, **fields):
    return failure_of(ToolResult(id="call", json=data, **fields), data)


@pytest.mark.parametrize("data", FAILED, ids=str)
def test_a_failure_is_known_by_its_envelope(data):
    assert failure(data)


@pytest.mark.parametrize("data", DATA, ids=str)
def test_an_error_inside_data_is_no_failure(data):
    assert failure(data) is None


def test_the_failure_is_given_in_the_tools_own_words():
    assert failure({"error": {"code": 429, "message": "Slow down"}}) == "429 Slow down"
    assert failure(None, error="timeout") == "timeout"


def test_status_1_is_an_answer_from_grep_or_a_test_runner_and_a_failure_from_others():
    assert failure({"exit_code": 1}, args={"command": "grep -r TODO ."}) is None
    assert failure({"exit_code": 1}, args={"command": "pytest -q"}) is None
    assert failure({"exit_code": 1}, args={"command": "make"}) == "exit status 1"
    assert failure({"exit_code": 127}, args={"command": "pytest -q"}) == "exit status 127"
