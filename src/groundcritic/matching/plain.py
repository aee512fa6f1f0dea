"""What a sentence states, without the talk around it: "The passage says that", "Good news:"."""

from dataclasses import replace

from groundcritic.english import AUXILIARIES, NEGATIONS, word_set
from groundcritic.matching.case import MatchedCase
from groundcritic.matching.claims import Claim, classify
from groundcritic.text.words import Word, content_stems, stem_class

_LONGEST, _REMARK = 12, 4
"""In words: of any talk, and of a remark in words that are not listed."""
_MARKS = (",", ":", ";", "—", "–", "-")
_SPEAKERS = word_set("i i'm i've we we're we've")
_REQUESTS = word_set("check confirm see look")
"""With no speaker before them, they ask for what follows to be found out."""
_NOT_STATING = NEGATIONS | word_set("if unless when whether may might could would should will")


def _is_talk(word: Word) -> bool:
    is_listed = not word.content or word.stem in stem_class("framing") or word.stem in stem_class("reporting")
    return is_listed and word.lower not in _NOT_STATING


def _is_set_off(claim: Claim, at: int) -> bool:
    gap = claim.text[claim.words[at - 1].end : claim.words[at].start]
    return gap != "-" and gap.strip(" *") in _MARKS


def _opening(claim: Claim) -> int:
    """How many words of talk it opens with."""
    items = claim.words
    # "No, ..." and "No problem, ..." deny nothing that follows.
    found = next((at for at in (1, 2) if at < len(items) and _is_set_off(claim, at)), 0)
    found *= items[0].lower in NEGATIONS and all(map(_is_talk, items[1:found]))
    for at, last in enumerate(items[found : min(len(items) - 1, _LONGEST)], found + 1):
        has_speaker = any(word.lower in _SPEAKERS for word in items[:at])
        if not _is_talk(last) or (last.lower in _REQUESTS and not has_speaker):
            break
        is_joined = last.lower in ("and", "but") and has_speaker
        opens = is_joined or last.lower in ("that", "like") or last.stem in stem_class("reporting")
        if _is_set_off(claim, at) or (opens and any(word.content for word in items[:at])):
            found = at
    return found


def _closing(claim: Claim) -> int:
    """The place of the word with which its closing talk begins."""
    items = claim.words
    found = len(items)
    for at in range(len(items) - 1, max(len(items) - _LONGEST, 0), -1):
        if not _is_talk(items[at]):
            break
        if _is_set_off(claim, at) or (items[at].lower == "as" and items[-1].content):
            found = at
    return found


def _question(claim: Claim) -> int:
    """The place of a question that is tagged on to a statement: "It is booked, is there anything else?"."""
    starts = (at for at, word in enumerate(claim.words) if at > 2 and word.lower in AUXILIARIES)
    return next((at for at in starts if _is_set_off(claim, at)), 0)


def _remark(case: MatchedCase, claim: Claim, end: int) -> int:
    """The length of an opening that a mark sets off: a courtesy, or a few words that the evidence lacks."""
    at = next((at for at in range(1, min(end, _LONGEST)) if _is_set_off(claim, at)), 0)
    if not at or claim.clauses[0].conditional:
        return 0
    is_apart = at <= _REMARK and content_stems(claim.words[:at]).isdisjoint(case.search.postings)
    return at + (claim.words[at].lower == "but") if is_apart or claim.kind == "courtesy" else 0


def talk(claim: Claim) -> list[Word]:
    """The words around a statement that only bring it in, or name its source."""
    if claim.form != "text" or claim.language != "en":
        return []
    first, end = _opening(claim), _closing(claim)
    return [*claim.words[:first], *claim.words[end:]] if first < end else []


def plain_claims(case: MatchedCase) -> dict[Claim, Claim]:
    """Each sentence as a plain statement, of its own kind. Its words keep their offsets."""
    plain = {}
    for claim in case.sentences if case.language == "en" else ():
        if claim.form == "text":
            end = _question(claim) if claim.text.rstrip().endswith("?") else _closing(claim)
            items = claim.words[max(_opening(claim), _remark(case, claim, end)) : end]
            if (len(items) < len(claim.words) or "!" in claim.text) and len(content_stems(items)) > 1:
                text = claim.text[items[0].start : items[-1].end].rjust(items[-1].end)
                plain[claim] = replace(claim, text=f"{text}.", carries=False)
    classify(list(plain.values()), case.weights.kinds)
    return {claim: plain.get(claim, claim) for claim in case.sentences}
