"""The rule `truncated-output`."""

from collections.abc import Iterator

from groundcritic.matching.case import MatchedCase
from groundcritic.rules.rule import Result, Rule
from groundcritic.types.report import Finding


def is_cut_off(case: MatchedCase) -> bool:
    return case.case.truncated or bool(case.recovery and case.recovery.truncated)


def check(case: MatchedCase) -> Iterator[Result]:
    if not is_cut_off(case):
        return
    draft, span, text = case.case.draft, None, None
    if isinstance(draft, str) and draft.strip():
        text = draft.rsplit(None, 1)[-1][-40:]
        span = (len(draft.rstrip()) - len(text), len(draft.rstrip()))
    yield Finding(
        rule="truncated-output",
        span=span,
        text=text,
        message="The model was cut off before it finished."
        if case.case.truncated
        else "The draft ends before its JSON does, so a part may be missing.",
        fix="Write the whole reply again, shorter or with a higher limit on output tokens.",
    )


_EXAMPLE = {
    "evidence": [],
    "checklist": {
        "ground": [],
        "schema": {"type": "object", "properties": {"colours": {"type": "array", "minItems": 2}}},
    },
}
RULE = Rule(
    name="truncated-output",
    summary="The draft was cut off.",
    explanation=(
        "The case says `truncated`, or the draft ends inside a JSON string, list or object. What was "
        "written is still checked, but a part of a reply never passes for the whole."
    ),
    failing={"draft": '{"colours": ["teal", "sand", "cor', **_EXAMPLE},
    passing={"draft": '{"colours": ["teal", "sand"]}', **_EXAMPLE},
    family="structure",
    check=check,
    applies=lambda case: case.case.truncated or case.mode != "prose",
)
