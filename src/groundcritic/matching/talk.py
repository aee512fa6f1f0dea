"""The talk around a statement: "The passage says that", "Good news:", "I'm afraid"."""

from dataclasses import replace

from groundcritic.english import NEGATIONS, word_set
from groundcritic.matching.claims import Claim, classify
from groundcritic.models.weights import Floats
from groundcritic.text.words import Word, content_stems, stem_class

LONGEST = 12
"""In words."""
_SURELY = 0.8
_MARKS = (",", ":", ";", "—", "–", "-")
_SPEAKERS = word_set("i i'm i've we we're we've")
_REQUESTS = word_set("check confirm see look")
"""With no speaker before them, they ask for what follows to be found out."""
_NOT_STATING = NEGATIONS | word_set("if unless when whether may might could would should will")


def _is_talk(word: Word) -> bool:
    is_listed = not word.content or word.stem in stem_class("framing") or word.stem in stem_class("reporting")
    return is_listed and word.lower not in _NOT_STATING


def is_set_off(claim: Claim, at: int) -> bool:
    gap = claim.text[claim.words[at - 1].end : claim.words[at].start]
    return gap != "-" and gap.strip(" *") in _MARKS


def opening(claim: Claim) -> int:
    """How many words of talk it opens with."""
    items = claim.words
    # "No, ..." and "No problem, ..." deny nothing that follows.
    found = next((at for at in (1, 2) if at < len(items) and is_set_off(claim, at)), 0)
    found *= items[0].lower in NEGATIONS and all(map(_is_talk, items[1:found]))
    for at, last in enumerate(items[found : min(len(items) - 1, LONGEST)], found + 1):
        has_speaker = any(word.lower in _SPEAKERS for word in items[:at])
        if not _is_talk(last) or (last.lower in _REQUESTS and not has_speaker):
            break
        is_joined = last.lower in ("and", "but") and has_speaker
        opens = is_joined or last.lower in ("that", "like") or last.stem in stem_class("reporting")
        if is_set_off(claim, at) or (opens and any(word.content for word in items[:at])):
            found = at
    return found


def closing(claim: Claim) -> int:
    """The place of the word with which its closing talk begins."""
    items = claim.words
    found = len(items)
    for at in range(len(items) - 1, max(len(items) - LONGEST, 0), -1):
        if not _is_talk(items[at]):
            break
        if is_set_off(claim, at) or (items[at].lower == "as" and items[-1].content):
            found = at
    return found


def talk(claim: Claim) -> list[Word]:
    """The words around a statement that only bring it in, or name its source."""
    if claim.form != "text" or claim.language != "en":
        return []
    first, end = opening(claim), closing(claim)
    return [*claim.words[:first], *claim.words[end:]] if first < end else []


def narrowed(stretches: dict[Claim, list[Word]], weights: Floats) -> dict[Claim, Claim]:
    """Each stretch as a plain sentence, of its own kind, where that differs. Its words keep their offsets."""
    found = {
        claim: replace(claim, text=f"{claim.text[items[0].start : items[-1].end]}.".rjust(items[-1].end + 1))
        for claim, items in stretches.items()
        if (len(items) < len(claim.words) or "!" in claim.text) and len(content_stems(items)) > 1
    }
    for one in found.values():
        one.carries = False
    classify(list(found.values()), weights)
    return found


def classify_without_talk(claims: list[Claim], weights: Floats) -> None:
    """A statement is no courtesy or advice for being brought in like one."""
    stretches = {
        claim: claim.words[opening(claim) : closing(claim)]
        for claim in claims
        if claim.form == "text" and claim.language == "en" and claim.kind in ("courtesy", "advice", "plan")
    }
    for claim, said in narrowed(stretches, weights).items():
        is_wish = said.words == claim.words and claim.words[0].content  # "Stay safe!"
        if said.kinds[0] + said.kinds[1] > _SURELY and not is_wish:
            claim.kinds = said.kinds
