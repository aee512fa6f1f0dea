"""Sentence boundaries with offsets: sentencex, with its known mistakes put right."""

import re
from collections.abc import Iterator

import sentencex

from groundcritic.text.patterns import lazy, lazy_re
from groundcritic.types.model import Span

_BLOCK = 4000
"""sentencex slows down more than linearly, so it gets no more than this at a time."""

_LINE = lazy_re(r"[^\r\n\u2028\u2029]+")
_OWN_LINE = lazy_re(r"\s*(?:[-*•+#|>=]|\d{1,3}[.)]\s|[\w ]{1,30}[:=]\s|\w+_\w)")
_MAY_END = lazy_re(r"[.!?…。！？؟।]\W*\w")
_ABBREVIATION = lazy_re(
    r"(?:\b(?:approx|appx|est|ca|incl|excl|vs|cf|e\.g|i\.e|z\.\s?B|bzw|ggf|resp|dept|tel|ref)\."
    r"|^\W*\d{1,2}\.)$",
    re.IGNORECASE,
)
_BEFORE_NUMBER = lazy_re(
    r"\b(?:no|nos|nr|max|min|avg|fig|vol|art|sec|ch|pp?|ext|rs|jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov"
    r"|dec)\.$",
    re.IGNORECASE,
)
_ORDINAL_DAY = lazy_re(r"\b(?:am|vom|zum|den|der|dem|bis|ab|im)\s\d{1,2}\.$", re.IGNORECASE)
_DAY = lazy_re(r"(?:Mon|Tues?|Wed(?:nes)?|Thu(?:rs)?|Fri|Sat(?:ur)?|Sun)(?:days?)?\b(?!['’])")
_MISSED_END = lazy_re(
    r"\.(?:(?<=\w\.)|(?<=\w\s\.))\s+(?=(?:The|It|Its|This|These|That|They|There|We|You|Your|He|She|In|On|If|For|Please"
    r"|However|Let|Would|I|I['’]\w+|It['’]s)\s)"
    r"|\b(?:May|no)\.\s+(?=[A-Z][a-z])"  # Whole words that the library takes for abbreviations.
)
_PAUSE = lazy(r"(?r)[.!?;。！？；]\s|[。！？；]")
_SPACE = lazy(r"(?r)[,，、]\s|\s")


def sentences(text: str, longest: int = _BLOCK) -> list[Span]:
    """Spans without surrounding space. One over `longest` comes in pieces, and no word is left out."""
    return [span for block in _blocks(text) for span in sentences_in(text, block, longest)]


def sentences_in(text: str, block: Span, longest: int = _BLOCK) -> list[Span]:
    """The sentences of one paragraph, in which a line break ends nothing."""
    found: list[Span] = []
    for start, end in _pieces(text, block, _BLOCK):
        for sentence in _split(text, start, end):
            found.extend(_trimmed(text, piece) for piece in _pieces(text, sentence, longest))
    return [(start, end) for start, end in found if start < end]


def _blocks(text: str) -> Iterator[Span]:
    """Lines, with those of hard-wrapped prose joined."""
    start = end = 0
    previous = ""
    for line in _LINE.finditer(text):
        if not (text[end : line.start()] in ("\n", "\r\n") and _wraps(previous.rstrip(), line[0])):
            if end:
                yield start, end
            start = line.start()
        end, previous = line.end(), line[0]
    if end:
        yield start, end


def _wraps(previous: str, line: str) -> bool:
    if len(previous) < 30 or _OWN_LINE.match(line):
        return False
    if line.lstrip()[:1].islower():
        return previous[-1] not in ".!?:|=" and previous.count(" ") >= 4
    return 55 <= len(previous) <= 100 and (previous[-1] == "," or previous.rsplit(None, 1)[-1].islower())


def _pieces(text: str, span: Span, longest: int) -> Iterator[Span]:
    start, end = span
    while end - start > longest:
        window = (text, start + longest // 4, start + longest)
        pause = _PAUSE.search(*window) or _SPACE.search(*window)
        cut = pause.end() if pause else start + longest
        yield start, cut
        start = cut
    yield start, end


def _split(text: str, start: int, end: int) -> Iterator[Span]:
    block = text[start:end]
    if not _MAY_END.search(block):
        yield start, end
        return
    # The Rust binding takes only valid UTF-8; "?" keeps a lone surrogate's width.
    flat = block.replace("\r", " ").replace("\n", " ").encode(errors="replace").decode()
    cuts = {part["end_index"] for part in sentencex.get_sentence_boundaries("en", flat)}
    cuts.update(
        match.end() for match in _MISSED_END.finditer(flat) if flat.count('"', 0, match.end()) % 2 == 0
    )
    low = 0
    for cut in sorted(cuts):
        if low < cut < len(flat) and not _continues(
            flat[low:cut].rstrip()[-24:], flat[cut : cut + 12].lstrip()
        ):
            yield start + low, start + cut
            low = cut
    yield start + low, end


def _continues(before: str, after: str) -> bool:
    if _ABBREVIATION.search(before) or _ORDINAL_DAY.search(before):
        return True
    if before[-1:] in "\"”'’)" and after[:1].islower():
        return True
    if before.lower().endswith(("a.m.", "p.m.")) and _DAY.match(after):
        return True
    return after[:1].isdigit() and bool(_BEFORE_NUMBER.search(before))


def _trimmed(text: str, span: Span) -> Span:
    piece = text[span[0] : span[1]]
    start = span[0] + len(piece) - len(piece.lstrip())
    return start, start + len(piece.strip())
