"""Markdown's marks, found so that they can be blanked with every offset kept."""

import re
from collections.abc import Iterable

from groundcritic.text.patterns import lazy_re
from groundcritic.types.model import Span

CODE_SPAN = lazy_re(r"(`{1,3})[^`\n]{1,500}\1")
_LINE_MARKS = lazy_re(
    r"^[ \t]*+(?:(?:>|#{1,6}(?=\s)|[-*+•◦▪–](?=\s)|\(?\d{1,3}[.)](?=\s+\D)|\(?[a-h]\)(?=\s)"
    r"|\[[ xX]\](?=\s))[ \t]*+)++",
    re.MULTILINE,
)
_EMPHASIS = lazy_re(
    r"\*(?:\*{1,2}|(?<![\w*]\*)(?=\S)|(?<=\S\*)(?![\w*]))|~~|`"
    r"|_(?:(?<!\w_)(?=[^\s_])|(?<=[^\s_]_)(?!\w))|</?[a-z][a-z_]{0,30}\s?/?>"
)
STRUCK_OUT = lazy_re(r"~~[^~\n]{1,300}~~")
_LINK = lazy_re(r"(\[)[^\[\]\n]{1,300}(\]\()[^\s()]++(?:\([^\s()]*+\))?((?:\s\"[^\"\n]*+\")?\))")
_INLINE_NUMBER = lazy_re(
    r"(?:^|[:;,.!?]|\b(?:and|or|then))[ \t]*+(\(?(\d{1,2})[.)])(?=[ \t]+[^\W\d])", re.MULTILINE
)


def markup_spans(text: str) -> list[Span]:
    """List numbers, bullets, emphasis marks, tags and the brackets of links: all that is not the prose."""
    spans = [match.span() for match in _LINE_MARKS.finditer(text)]
    spans += [match.span() for match in _EMPHASIS.finditer(text)]
    for link in _LINK.finditer(text) if "](" in text else ():
        spans += [link.span(1), link.span(2), link.span(3)]
    run: list[Span] = []
    for match in _INLINE_NUMBER.finditer(text) if "2. " in text or "2) " in text else ():
        if int(match[2]) == 1:
            run = [match.span(1)]
        elif run and int(match[2]) == len(run) + 1:  # Only a count from 1 is a list.
            run.append(match.span(1))
            spans += run[-2:]
    return spans


def blanked(text: str, spans: Iterable[Span]) -> str:
    """`text` with spaces in place of `spans`, so that every offset holds."""
    parts, end = [], 0
    for low, high in sorted(spans):
        if high > end:
            low = max(low, end)
            parts += [text[end:low], " " * (high - low)]
            end = high
    return "".join([*parts, text[end:]])
