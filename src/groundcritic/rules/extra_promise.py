"""The rule `extra-promise`."""

from collections.abc import Iterator

from groundcritic.english.frames import frame
from groundcritic.matching.case import MatchedCase
from groundcritic.matching.claims import Claim
from groundcritic.rules.rule import Result, Rule, english_only
from groundcritic.text.clauses import Clause
from groundcritic.text.words import stem_class, stems_of
from groundcritic.types.model import Span


def check(case: MatchedCase) -> Iterator[Result]:
    if case.language != "en":
        yield english_only("promises", "its promises", blocking=True)
        return
    for claim in case.sentences:
        for clause in claim.clauses if not claim.text.rstrip().endswith("?") else ():
            if span := _promise(case, claim, clause):
                message = "This is a promise, which the checklist forbids and the evidence does not make."
                yield claim.finding(
                    "extra-promise",
                    span,
                    message,
                    fix="Say what the evidence says, without committing to an outcome.",
                )


def _promise(case: MatchedCase, claim: Claim, clause: Clause) -> Span | None:
    span = clause.words[0].start, clause.words[-1].end
    assured, never, committed = (
        frame(name).search(claim.text, *span) for name in ("assurance", "never-again", "commitment")
    )
    match = assured or never or committed
    if match is None or (
        match is not never and any(clause.words[at].start < match.end() for at in clause.negators)
    ):
        return None
    own = stems_of(match[0]) if assured else frozenset()
    for _, passage in case.search.best(clause.stems, 3):
        hedged = not stem_class("hedge").isdisjoint(passage.facts[0].sequence)
        if (
            own <= passage.stems
            and len(clause.stems & passage.stems) >= 0.75 * len(clause.stems)
            and not hedged
        ):
            return None
    return match.start(), span[1]


_EXAMPLE = {
    "evidence": [{"id": "s1", "text": "Most frames are mended within a week."}],
    "checklist": {"promises": False},
}
RULE = Rule(
    name="extra-promise",
    summary="The draft makes a promise, and the checklist says `promises: false`.",
    explanation=(
        "Guarantees, assurances and commitments to an outcome fail, unless the evidence itself makes them. "
        "Declining to promise, and plans such as 'I will check', pass."
    ),
    failing={"draft": "I promise your frame will be mended within a week.", **_EXAMPLE},
    passing={"draft": "Most frames are mended within a week.", **_EXAMPLE},
    family="promises",
    check=check,
    applies=lambda case: not case.checklist.promises,
)
