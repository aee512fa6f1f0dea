"""The rule `test-not-run`."""

from collections.abc import Iterator

from groundcritic.matching.case import MatchedCase
from groundcritic.matching.run_claims import verdicts
from groundcritic.matching.runs import history
from groundcritic.rules.rule import Result, Rule, english_only
from groundcritic.rules.wording import on_required_tests, on_runs
from groundcritic.types.report import NotChecked


def _applies(case: MatchedCase) -> bool:
    has_report = any(source.kind == "tests" for source in case.context.all)
    is_foreign = case.language != "en" and bool(case.derive(history).runs)
    return bool(case.checklist.required_tests or case.derive(verdicts) or has_report or is_foreign)


def check(case: MatchedCase) -> Iterator[Result]:
    runs, unreadable, _ = case.derive(history)
    for source, reason in unreadable:
        remedy = "Give a list of {name, passed}, or a test runner's whole report."
        yield NotChecked(
            check="tests", reason=f"The tests in {source.name} cannot be read: {reason}.", remedy=remedy
        )
    if unreadable:
        return
    if case.language != "en" and runs:
        yield english_only("tests", "what it says of tests", blocking=runs[-1].run.red)
    yield from on_runs(case, "test-not-run")
    yield from on_required_tests(case, "test-not-run")


_EXAMPLE = {
    "evidence": [
        {
            "id": "ci",
            "tests": [{"name": "test_parse", "passed": True}, {"name": "test_save", "passed": False}],
        }
    ]
}
RULE = Rule(
    name="test-not-run",
    summary="A test that is required, or that the draft speaks of, did not run.",
    explanation=(
        "No run has the test, or it was skipped or filtered out, or its run came before a later edit to the"
        " code. A claim that lint, a type check or a build passes, or that a bug is fixed, likewise needs a"
        " run after the last edit."
    ),
    failing={"draft": "test_parse and test_export pass.", **_EXAMPLE},
    passing={"draft": "test_parse passes.", **_EXAMPLE},
    family="tests",
    check=check,
    applies=_applies,
)
