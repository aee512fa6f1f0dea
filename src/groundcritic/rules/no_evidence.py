"""The rule `no-evidence`."""

from collections.abc import Iterator

from groundcritic.matching.case import MatchedCase
from groundcritic.rules.rule import Result, Rule
from groundcritic.types.report import Finding


def _needs_evidence(case: MatchedCase) -> bool:
    checklist = case.checklist
    if case.mode != "prose":  # In a conversation, a call's arguments may rest on what the user said alone.
        return (
            bool(case.value)
            and checklist.ground != []
            and not (case.mode == "write" and checklist.allow_chat)
        )
    if not checklist.allow_chat:
        return bool(case.claims)
    new = (
        len(claim.stems - case.user_stems) / max(len(claim.stems), 1)
        for claim in case.sentences
        if claim.stems
        and (claim.carries or claim.kinds[0] + claim.kinds[1] > 0.6)
        and not (claim.parent and claim.parent.kind in ("plan", "question"))
    )
    return any(share > 0.4 for share in new)


def check(case: MatchedCase) -> Iterator[Result]:
    if not case.context.visible and _needs_evidence(case):
        state = "is blank or private" if case.case.evidence else "is missing"
        fix = "Supply the snippets or tool results that the draft rests on."
        yield Finding(
            rule="no-evidence", message=f"The evidence {state}, so nothing backs the draft.", fix=fix
        )


RULE = Rule(
    name="no-evidence",
    summary="The draft has no evidence to be checked against.",
    explanation=(
        "No evidence, blank evidence and private evidence alone all fail: none is 'nothing to check'. The "
        "question is not evidence. With allow_chat, a draft that claims nothing or repeats what the user "
        "said passes, and a structured draft with `ground: []` is checked by its schema alone."
    ),
    failing={"draft": "Parcels leave the depot on weekdays.", "evidence": []},
    passing={
        "draft": "Parcels leave the depot on weekdays.",
        "evidence": [{"id": "s1", "text": "Parcels leave the depot on weekdays."}],
    },
    family="evidence",
    check=check,
)
