"""A text read once: its sentences, each with the heading, lead-in or table header that it stands under."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Literal

from groundcritic.text.markup import blanked, markup_spans
from groundcritic.text.patterns import lazy_re
from groundcritic.text.sentences import sentences_in
from groundcritic.text.tables import Table, tables
from groundcritic.types.model import Span

Kind = Literal["text", "heading", "code", "header", "row"]

_LINE = lazy_re(r"[^\r\n\u2028\u2029]+")
_FENCE = lazy_re(r"\s*(```+|~~~+)\s*([\w+#-]*)\s*$")
_OPENING = lazy_re(r"([ \t]*)(?:>[ \t]*)*(?:(#{1,6})\s|([-*+•◦▪–✅❌✓✗]|\(?\d{1,3}[.)]|\(?[a-h]\))\s)?")
_BOLD_LINE = lazy_re(r"\s*\*\*[^*]+\*\*:?\s*$")
_KEYED = lazy_re(r"\s*(?:[\w ]{1,30}[:=]\s|\w+_\w)")
_YEAR_OR_WORDS = lazy_re(r"\D*(?:\d\d?,? )?(?:(?:19|20)\d\d\D*)*")
_PROSE_FENCES = ("", "text", "txt", "plain", "plaintext", "markdown", "md", "output")
_LEAD_IN, _ITEM = 7, 10
"""Depths, below the six of headings. An item's indent adds to its depth."""
_LONGEST_SENTENCE = 1000


@dataclass(slots=True, eq=False)
class Sentence:
    """A sentence, heading, line of code or table row."""

    start: int
    text: str
    """With spaces in place of markup, so that offsets hold."""
    kind: Kind
    parent: "Sentence | None"
    block: int
    """Sentences of one paragraph or list item share it."""
    listed: bool = False
    cells: list[tuple[Span, str]] = field(default_factory=list)
    """For a table row, each cell's offsets into `text`, and its column's header."""


def read_document(text: str, hidden: Iterable[Span] = ()) -> list[Sentence]:
    """`hidden` spans, such as citation markers, are blanked along with the markup."""
    return list(_Reader(text, blanked(text, [*hidden, *markup_spans(text)])).read())


class _Reader:
    def __init__(self, raw: str, plain: str) -> None:
        self.raw, self.plain = raw, plain
        self.open: list[tuple[int, Sentence]] = []
        """What the next line may stand under, with the depth of each."""
        self.count = 0

    def read(self) -> Iterator[Sentence]:
        grids = {table.span[0]: table for table in tables(self.raw)}
        fence, is_code, done = "", False, 0
        block: Span | None = None
        for line in _LINE.finditer(self.raw):
            start, end = line.span()
            if start < done or line[0].isspace():
                continue
            mark = _FENCE.match(line[0])
            if block and not mark and start not in grids and self._wraps(block, start, line[0]):
                block = (block[0], end)
                continue
            if block:
                yield from self._block(block)
            block = None
            if mark and (not fence or mark[1].startswith(fence)):
                fence, is_code = ("", False) if fence else (mark[1], mark[2].lower() not in _PROSE_FENCES)
            elif is_code:
                self.count += 1
                yield Sentence(start, line[0], "code", None, self.count)
            elif start in grids:
                yield from self._table(grids[start])
                done = grids[start].span[1]
            else:
                block = (start, end)
        if block:
            yield from self._block(block)

    def _wraps(self, block: Span, start: int, line: str) -> bool:
        if self.raw[block[1] : start] not in ("\n", "\r\n") or self.raw.startswith("#", block[0]):
            return False
        previous = self.raw[max(block[0], self.raw.rfind("\n", *block) + 1) : block[1]].rstrip()
        opening = _OPENING.match(line)
        if previous[-1] in ".!?:|=" or _KEYED.match(line) or (opening and (opening[2] or opening[3])):
            return False
        if line.lstrip()[0].islower():
            return " " in previous.lstrip()
        return 55 <= len(previous) <= 100 and (previous[-1] == "," or previous.rsplit(None, 1)[-1].islower())

    def _under(self, depth: int) -> Sentence | None:
        while self.open and self.open[-1][0] >= depth:
            self.open.pop()
        return self.open[-1][1] if self.open else None

    def _block(self, block: Span) -> Iterator[Sentence]:
        self.count += 1
        start, end = block
        opening = _OPENING.match(self.raw, start, end)
        assert opening is not None
        indent, heading, bullet = opening.groups()
        leads = self.plain[start:end].rstrip().endswith(":") or _BOLD_LINE.match(self.raw, start, end)
        follows_on = self.raw[max(0, start - 4) : start].count("\n") < 2
        if heading:
            depth = len(heading)
        elif bullet or indent:  # A bullet under a numbered item belongs to it, even with no indent.
            depth = _ITEM + 2 * len(indent) + (not bullet or not bullet[-2:-1].isdigit())
        elif not leads and self.open and (follows_on or self.open[-1][1].block == self.count - 1):
            depth = _ITEM + (follows_on and self.open[-1][0] == _ITEM)
        else:
            depth = _LEAD_IN
        parent = self._under(depth)
        found = [
            Sentence(low, text, "heading" if heading else "text", parent, self.count, bool(bullet))
            for low, high in sentences_in(self.plain, block, _LONGEST_SENTENCE)
            if any(map(str.isalnum, text := self.plain[low:high].replace("\n", " ").replace("\r", " ")))
        ]
        if found and (heading or leads or bullet):
            self.open.append((depth, found[-1] if leads else found[0]))
        yield from found

    def _table(self, table: Table) -> Iterator[Sentence]:
        parent = section = self._under(_ITEM)
        headers = [""] * len(table.header)
        in_head = True
        for row in (table.header, *table.rows):
            cells = [self.plain[low:high].strip() for low, high in row]
            # A report's header often takes several rows: periods over years over units.
            in_head = row is table.header or (
                in_head and _continues_header(cells, headers) and row is not table.rows[-1]
            )
            start, self.count = row[0][0], self.count + 1
            spans = [(low - start, high - start) for low, high in row]
            sentence = Sentence(start, self.plain[start : row[-1][1]], "row", section, self.count)
            if in_head:
                sentence.kind = "header"
                headers = [f"{above} {cell}".strip() for above, cell in zip(headers, cells, strict=True)]
            else:
                sentence.cells = list(zip(spans, headers, strict=True))
                if not any(cells[1:]):
                    sentence.parent, section = parent, sentence
            if any(map(str.isalnum, sentence.text)):
                yield sentence


def _continues_header(cells: list[str], headers: list[str]) -> bool:
    unnamed = (
        not cells[0]
        or not all(headers[1:])
        or (not headers[0] and all(cell[-4:-2] in ("19", "20") for cell in cells[1:]))
    )
    return unnamed and any(cells[1:]) and all(map(_YEAR_OR_WORDS.fullmatch, cells[1:]))
