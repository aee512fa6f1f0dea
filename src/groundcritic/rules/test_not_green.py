"""The rule `test-not-green`."""

from collections.abc import Iterator

from groundcritic.matching.case import MatchedCase
from groundcritic.matching.run_claims import verdicts
from groundcritic.rules.rule import Result, Rule
from groundcritic.rules.wording import on_required_tests, on_runs


def check(case: MatchedCase) -> Iterator[Result]:
    yield from on_runs(case, "test-not-green")
    yield from on_required_tests(case, "test-not-green")


_EXAMPLE = {
    "evidence": [
        {
            "id": "ci",
            "tests": [{"name": "test_parse", "passed": True}, {"name": "test_save", "passed": False}],
        }
    ]
}
RULE = Rule(
    name="test-not-green",
    summary="A test that is required, or that the draft calls green, failed.",
    explanation=(
        "Runs are read from `tests` evidence and from tools' output: lists of results, JUnit XML, pytest-"
        "json-report, go test -json, CTRF, and what pytest, jest, go and cargo print. A failed build is "
        "red, and a required test that was skipped is not green. Nothing is executed."
    ),
    failing={"draft": "The whole suite passes.", **_EXAMPLE},
    passing={"draft": "test_parse passes and test_save fails.", **_EXAMPLE},
    family="tests",
    check=check,
    applies=lambda case: bool(
        case.checklist.required_tests
        or case.derive(verdicts)
        or any(one.kind == "tests" for one in case.context.all)
    ),
)
