"""What a sentence states, without talk, an opening remark or a question that is tagged on."""

from groundcritic.english import AUXILIARIES
from groundcritic.matching.case import MatchedCase
from groundcritic.matching.claims import Claim
from groundcritic.matching.talk import LONGEST, closing, is_set_off, narrowed, opening
from groundcritic.text.words import content_stems

_REMARK = 4
"""In words."""


def _question(claim: Claim) -> int:
    """The place of a question that is tagged on to a statement: "It is booked, is there anything else?"."""
    starts = (at for at, word in enumerate(claim.words) if at > 2 and word.lower in AUXILIARIES)
    return next((at for at in starts if is_set_off(claim, at)), 0)


def _remark(case: MatchedCase, claim: Claim, end: int) -> int:
    """The length of an opening that a mark sets off: a courtesy, or a few words that the evidence lacks."""
    at = next((at for at in range(1, min(end, LONGEST)) if is_set_off(claim, at)), 0)
    if not at or claim.clauses[0].conditional:
        return 0
    is_apart = at <= _REMARK and content_stems(claim.words[:at]).isdisjoint(case.search.postings)
    return at + (claim.words[at].lower == "but") if is_apart or claim.kind == "courtesy" else 0


def plain_claims(case: MatchedCase) -> dict[Claim, Claim]:
    stretches = {}
    for claim in case.sentences if case.language == "en" else ():
        if claim.form == "text":
            end = _question(claim) if claim.text.rstrip().endswith("?") else closing(claim)
            stretches[claim] = claim.words[max(opening(claim), _remark(case, claim, end)) : end]
    plain = narrowed(stretches, case.weights.kinds)
    return {claim: plain.get(claim, claim) for claim in case.sentences}
