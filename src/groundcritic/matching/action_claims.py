"""The actions that a sentence reports as done."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from groundcritic.english import NEGATIONS, word_class
from groundcritic.english.frames import frame
from groundcritic.matching.claims import Claim
from groundcritic.text.opposites import on_a_scale
from groundcritic.text.words import stem, stem_class
from groundcritic.types.model import Span

REPORTS = ("passive-action", "successful-action")
_FRAMES = ("own-action", "further-action", *REPORTS, "action-successful", "new-state")
_SURELY_DONE = 0.7


class Action(NamedTuple):
    claim: Claim
    span: Span
    verb: str
    """Its stem; empty in "Done!"."""
    own: bool
    """The assistant says that it did it, and not just that it was done."""


def _acts(verb: str) -> bool:
    return verb == "confirm" or not (verb in stem_class("reading") or verb in stem_class("stated"))


def _is_asserted(claim: Claim, match: re.Match[str]) -> bool:
    text, at = claim.text, match.start("verb")
    clause = claim.clause_at(at)
    if text.count('"', 0, at) % 2 or text.count("“", 0, at) > text.count("”", 0, at):
        return False
    denied = any(clause.words[one].start < at for one in clause.negators)
    return not (denied or clause.conditional or frame("later").search(text, 0, match.start()))


def actions_in(claim: Claim) -> Iterator[Action]:
    text, seen, found = claim.text, set[int](), list[Action]()
    if claim.kinds[1] < 0.02 and " been " not in text and "success" not in text and " now " not in text:
        return
    for name in _FRAMES:
        is_own = name in ("own-action", "further-action")
        for match in frame(name).finditer(text) if name != "further-action" or found else ():
            at, verb = match.start("verb"), stem(match["verb"])
            is_action = on_a_scale(verb) if name == "new-state" else _acts(verb)
            if is_action and at not in seen and _is_asserted(claim, match):
                end = claim.clause_at(at).words[-1].end
                found += (
                    []
                    if frame("finding").match(text, at)
                    else [Action(claim, (match.start(), end), verb, is_own)]
                )
            seen.add(at)
    for action in found:  # Each ends where the next begins.
        ends = [one.span[0] for one in found if one.own and action.span[0] < one.span[0] < action.span[1]]
        yield action._replace(span=(action.span[0], min(ends, default=action.span[1])))
    said = {word.lower for word in claim.words}
    if (
        not seen
        and claim.kinds[1] >= _SURELY_DONE
        and said.isdisjoint(NEGATIONS | word_class("hypothetical"))
    ):
        participles = list(frame("participle").finditer(text))
        # Neither "you booked" nor "can be booked" reports an action.
        verb = next((stem(one["verb"]) for one in participles if not one["other"]), "")
        is_telling = (
            participles
            or claim.values
            or claim.listed
            or text.rstrip().endswith(":")
            or said & {"have", "has", "i've"}
            or claim.stems & stem_class("reading") - {"confirm"}
        )
        if _acts(verb) and (verb or not is_telling):
            yield Action(claim, (claim.words[0].start, claim.words[-1].end), verb, len(claim.stems) <= 1)
