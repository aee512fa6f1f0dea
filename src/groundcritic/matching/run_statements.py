"""A sentence about tests, cut into stretches that each give one outcome."""

import re
from itertools import pairwise
from typing import NamedTuple

from groundcritic.english import NEGATIONS, word_class
from groundcritic.matching.claims import Claim
from groundcritic.text.quantities.numerals import SMALL_WORDS
from groundcritic.text.words import Word, stem_class
from groundcritic.types.model import Span

IDENTIFIER = re.compile(r"\b(?=\w*(?:_|[a-z][A-Z]))\w+(?!\w|\.\w)")
_LIKEWISE = re.compile(r"(?:and )?(?:so|as) (?:do|does|did)\b|along with\b|as well as\b")


class Statement(NamedTuple):
    """A stretch of a sentence with one outcome."""

    words: list[Word]
    outcome: str
    """`passed`, `failed` or `skipped`; empty if it gives none."""

    @property
    def span(self) -> Span:
        return self.words[0].start, self.words[-1].end

    @property
    def said(self) -> set[str]:
        return {word.lower for word in self.words}


def outcome_in(items: list[Word], raw: str) -> str:
    said = {word.lower for word in items}
    passes = bool(said & word_class("passing")) or "✅" in raw
    fails = bool(said & word_class("failing")) or "❌" in raw
    # "Tests fail even without my change": that denies no outcome, as "pass without errors" does.
    said -= set() if passes and fails else {"without"}
    denied = bool(said & (NEGATIONS | {"zero"})) or any(
        one.lower == "0" and other.lower in word_class("failing") for one, other in pairwise(items)
    )
    if passes == fails:
        return (
            "passed"
            if passes and denied
            else "skipped"
            if not passes and said & word_class("skipping")
            else ""
        )
    return "passed" if passes != denied else "failed"


def split_statements(claim: Claim) -> list[Statement]:
    runs: list[list[Word]] = [[]]
    for before, word in pairwise([claim.words[0], *claim.words]):
        gap, told = claim.text[before.end : word.start], bool(outcome_in(runs[-1], ""))
        if runs[-1] and (
            word.lower in word_class("contrast")
            or ";" in gap
            or (": " in gap and not (told and len(runs[-1]) == 1))
            or (
                told
                and (
                    word.lower == "and"
                    or (re.search(r",|\(\Z", gap) and (word.lower[0].isdigit() or "," in gap))
                )
            )
        ):
            runs.append([])
        runs[-1].append(word)
    found = [Statement(run, outcome_in(run, claim.raw if len(runs) == 1 else "")) for run in runs]
    above = outcome_in(claim.parent.words, "") if claim.parent and claim.listed else ""
    for at, statement in enumerate(found):
        if statement.words[0].lower == "except" and at:
            # "All but one pass" and "all pass but one" both give the rule first.
            rule = found[at - 1].outcome or statement.outcome
            found[at - 1] = found[at - 1]._replace(outcome=rule)
            found[at] = statement._replace(outcome={"passed": "failed", "failed": "passed"}.get(rule, ""))
        elif not statement.outcome:
            is_list = at and (
                IDENTIFIER.fullmatch(claim.text, *statement.span)
                or _LIKEWISE.match(claim.text, statement.span[0])
            )
            found[at] = statement._replace(outcome=found[at - 1].outcome if is_list else above)
    return found


def scope_of(statement: Statement) -> frozenset[str]:
    """The words that say which tests are meant: the "new" of "the new tests"."""
    items = statement.words
    end = next((at for at, word in enumerate(items) if word.lower in word_class("testing")), 0)
    start = (
        max(
            (
                at
                for at, word in enumerate(items[:end])
                if (not word.content and word.lower != "and") or word.lower == "all"
            ),
            default=-1,
        )
        + 1
    )
    general = (
        stem_class("whole")
        | stem_class("passing")
        | stem_class("failing")
        | {"all", "unit", "run"}
        | SMALL_WORDS
    )
    own = {
        word.stem
        for word in items[start:end]
        if word.content and word.lower not in general and word.stem[0] > "9"
    } - general
    return frozenset(
        own | statement.said & {"some", "most", "other", "these", "those", "rest", "remaining", "relevant"}
    )
