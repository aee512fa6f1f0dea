"""The quotations in a Markdown page, as claims."""

from collections import Counter
from collections.abc import Iterator, Sequence

import regex
from markdown_it import MarkdownIt
from markdown_it.token import Token

from groundcritic.study.auditing.claims import Claim

# Each opening mark ends the search that an earlier, unclosed one began, which keeps the scan linear.
_QUOTED = regex.compile(
    r"(?|“((?:[^“”]|“[^“”]*+”)++)”|„([^„“”]++)[“”]|«([^«»]++)»|(?<!\w)»(?=\S)([^«»]++)«|「([^「」]++)」"
    r"|『([^『』]++)』|(?<![^\s(:])'(?=\p{L})(?!(?i:tis|twas|til|em|n)\b)((?:[^']|(?<=\w)'(?=\w))++)(?<=\S)'"
    r"|(?<![A-Za-z\d])\"(?=\S)([^\"]++)\"|(?<!\w)‘((?:[^‘’]|’(?=\w))++)’)"
)
_ATTRIBUTION = regex.compile(r"(?:\n|(?<=[\"”»]) (?=\W{1,3}\p{Lu}))(?:—|–|--)[^\n]{0,80}(?<![.!?…,;:])\Z")
_CITATION = regex.compile(r"(?<=[.!?…\"”»]) ?\([^()]{0,60}\d[^()]{0,20}\)\.?\Z")
_HIDDEN = regex.compile(r"\A---\r?\n\w+:.*?\n---(?=\r?\n)|<!--(?:(?!<!--).)*?-->", regex.DOTALL)
_TAG = regex.compile(r"""</?[a-zA-Z][\w-]*+(?:\s++[\w:-]++=(?:"[^"<>]*+"|'[^'<>]*+'))*+\s*+/?>""")
_EDITORIAL_MARKS = regex.compile(r"\[sic\]|\[\^[\w-]{1,30}\]")


def claims_in_notes(markdown: str) -> list[Claim]:
    """Block quotations, and text in quotation marks outside code. Each id is the line in the page."""
    claims = []
    seen: Counter[int] = Counter()
    # Front matter and comments are not part of the page, but their lines still count.
    markdown = _HIDDEN.sub(lambda hidden: "\n" * hidden[0].count("\n"), markdown)
    for line, quote in _quotations(MarkdownIt("commonmark", {"html": False}).enable("table").parse(markdown)):
        if regex.search(r"\w", quote):
            seen[line] += 1
            name = f"line-{line}" + (f"-{seen[line]}" if seen[line] > 1 else "")
            claims.append(Claim(id=name, quote=" ".join(quote.split())))
    return claims


def _quotations(tokens: Sequence[Token]) -> Iterator[tuple[int, str]]:
    depth = line = paragraphs = 0
    call_out = False  # A block that opens with [!NOTE] or the like is the author's own.
    for token in tokens:
        line = token.map[0] + 1 if token.map else line
        if token.type in ("blockquote_open", "blockquote_close"):
            depth, paragraphs = depth + token.nesting, 0
            call_out = call_out and depth > 0
        elif token.type == "inline" and depth and not (call_out := call_out or token.content[:2] == "[!"):
            text = ("\n" if paragraphs else "") + _text(token, code=True)
            paragraphs += 1
            yield line, _CITATION.sub("", _ATTRIBUTION.sub("", text))
        elif token.type == "inline":
            text, done = _text(token, code=False), 0
            for match in _QUOTED.finditer(text):
                line, done = line + text.count("\n", done, match.start()), match.start()
                # A comma or full stop inside the closing mark is usually the note's and not the source's.
                yield line, regex.sub(r"(?<![.\s])[.,;:]\Z", "", match[1])


def _text(inline: Token, *, code: bool) -> str:
    pieces = []
    for child in inline.children or ():
        if child.type in ("softbreak", "hardbreak"):
            pieces.append("\n")
        elif child.type == "text":
            pieces.append(child.content)
        elif child.type == "code_inline":
            pieces.append(child.content if code else regex.sub(r"[\"“”„«»‘’「」]", "", child.content))
    text = _TAG.sub(lambda tag: "\n" * tag[0].count("\n") or " " * tag[0].startswith("<br"), "".join(pieces))
    return _EDITORIAL_MARKS.sub("", text)
