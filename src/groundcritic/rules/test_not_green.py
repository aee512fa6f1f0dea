"""The rule `test-not-green`."""

from collections.abc import Iterator

from groundcritic.matching.case import MatchedCase
from groundcritic.matching.run_claims import verdicts
from groundcritic.matching.runs import history, judge_name
from groundcritic.rules.rule import Result, Rule
from groundcritic.rules.wording import on_runs
from groundcritic.types.report import Finding


def check(case: MatchedCase) -> Iterator[Result]:
    yield from on_runs(case, "test-not-green")
    for name in case.checklist.required_tests:
        verdict = judge_name(name, "passed", case.derive(history).runs)
        if verdict.rule == "test-not-green" or verdict.message.endswith("skipped."):
            fix = f"Supply a run that names {name} as passed, made after the last edit."
            yield Finding(
                rule="test-not-green",
                message=f"{name} is required. {verdict.message}",
                fix=fix,
                evidence=list(verdict.places),
            )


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
