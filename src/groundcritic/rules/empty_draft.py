"""The rule `empty-draft`."""

from collections.abc import Iterator

from groundcritic.matching.case import MatchedCase
from groundcritic.rules.rule import Result, Rule
from groundcritic.types.report import Finding


def is_empty(case: MatchedCase) -> bool:
    draft, checklist = case.case.draft, case.checklist
    if case.mode == "prose":
        return not case.claims
    if isinstance(draft, str):
        return not draft.strip()
    asked = checklist.json_schema is not None or checklist.limits or checklist.required_tests
    return not draft and not case.case.pending_calls and not asked


def check(case: MatchedCase) -> Iterator[Result]:
    if is_empty(case):
        yield Finding(rule="empty-draft", message="The draft is empty.", fix="Write an answer.")


RULE = Rule(
    name="empty-draft",
    summary="The draft has no words.",
    explanation=("A blank reply is usually a model or transport fault, and is not a safe answer."),
    failing={"draft": " ", "evidence": [{"id": "s1", "text": "Parcels leave the depot on weekdays."}]},
    passing={
        "draft": "Parcels leave on weekdays.",
        "evidence": [{"id": "s1", "text": "Parcels leave the depot on weekdays."}],
    },
    family="evidence",
    check=check,
)
