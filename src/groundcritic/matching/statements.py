"""What a sentence states, without the talk around it: "The passage says that", "Good news:"."""

from dataclasses import replace

from groundcritic.english import NEGATIONS, word_set
from groundcritic.matching.case import MatchedCase
from groundcritic.matching.claims import Claim, classify
from groundcritic.text.words import Word, content_stems, stem_class

_LONGEST, _REMARK = 12, 4
"""In words: of any talk, and of a remark in words that are not listed."""
_MARKS = (",", ":", "—", "–")
_SPEAKERS = word_set("i i'm i've we we're we've")
_NOT_STATING = NEGATIONS | word_set("if unless when whether may might could would should will")


def _is_talk(word: Word) -> bool:
    if word.lower in _NOT_STATING:
        return False
    return not word.content or word.stem in stem_class("framing") or word.stem in stem_class("reporting")


def _is_set_off(claim: Claim, at: int) -> bool:
    return claim.text[claim.words[at - 1].end : claim.words[at].start].strip(" *") in _MARKS


def _opening(claim: Claim) -> int:
    """How many words of talk it opens with."""
    items, found = claim.words, 0
    for at, last in enumerate(items[: min(len(items) - 1, _LONGEST)], 1):
        if not _is_talk(last):
            break
        is_joined = last.lower in ("and", "but") and items[0].lower in _SPEAKERS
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


def _remark(case: MatchedCase, claim: Claim) -> int:
    """The length of a short opening, set off by a mark, that the evidence has no word of."""
    at = next((at for at in range(1, min(len(claim.words), _REMARK + 1)) if _is_set_off(claim, at)), 0)
    is_apart = at and not claim.clauses[0].conditional
    return at if is_apart and content_stems(claim.words[:at]).isdisjoint(case.search.postings) else 0


def talk(claim: Claim) -> list[Word]:
    """The words around a statement that only bring it in, or name its source."""
    if claim.form != "text" or claim.language != "en":
        return []
    first, end = _opening(claim), _closing(claim)
    return [*claim.words[:first], *claim.words[end:]] if first < end else []


def statements(case: MatchedCase) -> dict[Claim, Claim]:
    """Each sentence as a plain statement, of its own kind. Its words keep their offsets."""
    plain = {}
    for claim in case.sentences if case.language == "en" else ():
        if claim.form != "text" or claim.text.rstrip().endswith("?"):
            continue
        items = claim.words[max(_opening(claim), _remark(case, claim)) : _closing(claim)]
        if (len(items) < len(claim.words) or "!" in claim.text) and len(content_stems(items)) > 1:
            text = claim.text[items[0].start : items[-1].end].rjust(items[-1].end)
            plain[claim] = replace(claim, text=f"{text}.", carries=False)
    classify(list(plain.values()), case.weights.kinds)
    return {claim: plain.get(claim, claim) for claim in case.sentences}
