"""Digits and number words that are no quantity: ids, links, versions, phone numbers and references."""

import re

from groundcritic.english import word_set
from groundcritic.text.patterns import lazy_re
from groundcritic.text.quantities.amounts import LETTER, UNSPACED
from groundcritic.text.quantities.model import Quantity

_LINK = lazy_re(r"(?:https?://|www\.)\S+|(?<![\w.+-])[\w.+-]{1,64}@[\w-]+\.[\w.-]+")
_PHONE_OR_CODE = lazy_re(
    r"""(?<=\+)\d{1,3}(?:[ .-]?\(?\d{1,4}\)?){3,6}(?<=\d\d)(?<![+ ]\d{3}\ \d{3})(?<=[-.\d ()]{9})(?![\d%])
    | (?:1[ .-])?\d{3}(?:\)\ ?|[.-])\d{3}[.-]\d{4}(?!\d) | \d{3}\ \d{3}\ \d{4}(?!\d)
    | (?!\d\d[05]-\d{3}0)\d{3}-\d{4}(?![\d,.]\d)
    | 0\d{1,4}(?:[ /-]\d{2,8}){2,5} | 0\d{2,4}[ /-]\d{5,8} | 0\d{2,}(?![.,:]\d) | (?:0\d|[23])d\b
    | 24/7\b(?:/365)? | \d+(?:-\d+){2,} | \d{5,}-\d{4}\b
    | (?![1-9]\d{0,2}(?:\.\d{3})+(?!\.?\d))\d+(?:\.(?:\d+|x\b)){2,}""",
    re.VERBOSE,
)
_REST = lazy_re(rf"(?:[^\W{UNSPACED}]|[-./:](?=[^\W{UNSPACED}]))*")
_GLUED_BEFORE = lazy_re(rf"(?:{LETTER}|[_#^\\]|{LETTER}[-.]|(?<![\w/])/|[a-z]{{2}}/)\Z")
_GLUED_AFTER = lazy_re(rf"{LETTER}|[_\d]|-[A-Z]+\d|\.[a-z]{{2,4}}\b(?<!\.the)")
_PREFIXES = lazy_re(r"(?:\b(?:mid|pre|post|top|under|over|sub|early|late|to|and|of|by|a)-|[a-z]{4}\.)\Z")
_REFERENCES = word_set("""
    passage passages source sources step steps document documents doc snippet snippets paragraph reference
    context excerpt option method tip question review reviewer version v
""")
_ABOUT_THE_ANSWER = lazy_re(r"\b(?:summar(?:y|i[sz]e|i[sz]ed|i[sz]ing)|overview|here(?:'s| is)|word count)\b")
_ANSWER_PARTS = lazy_re(r"[ -](?:words?|sentences?|bullet points?)\b")
_SOURCES = lazy_re(r" (?:(?:given|provided) )?(?:passages|snippets|excerpts)\b")
_LIST_LINK = lazy_re(r",? ?(?:and|or|&|-|to)? ?")
_BEFORE_PRONOUN = word_set("no the this that which any every each some another last next new other little")
_AFTER_PRONOUN = lazy_re(
    r" (?:of|another|can|could|should|may|might|must|would|will|who|that|which|is|was|has|by|on|such)\b|'s|-"
)


def link_spans(text: str) -> list[tuple[int, int]]:
    if "@" in text or "://" in text or "www." in text:
        return [match.span() for match in _LINK.finditer(text)]
    return []


def token_end(text: str, start: int) -> int:
    """Where the id or other token that runs through `start` ends."""
    match = _REST.match(text, start)
    return max(match.end() if match else 0, start + 1)


def code_end(text: str, start: int) -> int | None:
    """Where the phone number, version or serial number at `start` ends, if one stands there."""
    match = _PHONE_OR_CODE.match(text, start)
    return token_end(text, match.end() - 1) if match else None


def glued_before(text: str, start: int) -> bool:
    """Whether `start` lies inside an id or path such as A-1182, test_3 or /v2/7."""
    if start == 0 or text[start - 1] == " ":
        return False
    low = max(start - 7, 0)
    return bool(_GLUED_BEFORE.search(text, low, start)) and not _PREFIXES.search(text, low, start)


def glued_after(text: str, end: int) -> bool:
    return bool(_GLUED_AFTER.match(text, end))


def is_pronoun(lower: str, before: str, quantity: Quantity) -> bool:
    """Whether a spelled "one" counts nothing: "one of them", "no one"."""
    if quantity.value != 1 or quantity.units:
        return False
    return before in _BEFORE_PRONOUN or bool(_AFTER_PRONOUN.match(lower, quantity.span[1]))


def is_reference(lower: str, before: str, quantity: Quantity, previous_end: int | None) -> bool:
    """Whether it points at a source or step, or measures the answer itself.

    `previous_end` is where the last such reference ended, for lists like "passages 1, 2 and 3".
    """
    start, end = quantity.span
    if quantity.units or quantity.kind != "number":
        return False
    if before in ("version", "v") or (
        before in _REFERENCES and quantity.value < 30 and quantity.precision == 1
    ):
        return True
    if previous_end is not None and quantity.value < 30 and _LIST_LINK.fullmatch(lower, previous_end, start):
        return True
    if _ANSWER_PARTS.match(lower, end):
        return bool(_ABOUT_THE_ANSWER.search(lower, max(start - 120, 0), end + 40))
    return bool(_SOURCES.match(lower, end))
