"""Tables written as text: Markdown pipes, aligned columns, and comma, semicolon or tab separated lines."""

import csv
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from groundcritic.text.patterns import lazy_re
from groundcritic.types.model import Span

_LINE = lazy_re(r"[^\r\n]+")
_PIPE_CELL = lazy_re(r"(?:\\\||[^|])++|(?<=\|)(?=\|)")
_COLUMN_GAP = lazy_re(r"[^\s.:] {2,}\S")
_ALIGNED_CELL = lazy_re(r"\S++(?: \S++)*+")
_RULE = lazy_re(r"[\s|:+=-]*+")
_MAY_BE_ROW = lazy_re(r"[|\t]|[,;]\S| {2}(?<=\S  )")
_LONGEST_HEADER = 60


@dataclass(slots=True)
class Table:
    span: Span
    header: list[Span]
    rows: list[list[Span]]


def _tight(text: str, start: int, end: int) -> Span:
    cell = text[start:end]
    start += len(cell) - len(cell.lstrip())
    return start, start + len(cell.strip())


def pipe_cells(text: str, line: Span) -> list[Span]:
    """The cells of one row of a Markdown table."""
    return [_tight(text, *cell.span()) for cell in _PIPE_CELL.finditer(text, *_tight(text, *line))]


def _separated_cells(text: str, line: Span, separator: str) -> list[Span]:
    row = text[slice(*line)]
    # Prose has a space after its commas and a stop at its end; exported tables have neither.
    if separator != "\t" and '"' not in row and row.count(separator + " ") == row.count(separator):
        return []
    try:
        values = next(csv.reader([row], delimiter=separator))
    except csv.Error:
        return []
    cells, at = [], 0
    for value in values:
        quoted = row.startswith('"', at)
        width = len(value) + (value.count('"') if quoted else 0)
        start = line[0] + at + quoted
        cells.append(_tight(text, min(start, line[1]), min(start + width, line[1])))
        at += width + 2 * quoted + 1
    return cells


def _rows(text: str) -> Iterator[tuple[str, Span, list[Span]]]:
    for line in _LINE.finditer(text):
        if _RULE.fullmatch(line[0]):
            continue
        if not _MAY_BE_ROW.search(line[0]):
            yield "", line.span(), []
            continue
        bare = line[0].replace(", ", "")
        separator = next((mark for mark in "|\t" if mark in bare), None) or max(";,", key=bare.count)
        if separator == "|":
            yield separator, line.span(), pipe_cells(text, line.span())
        elif separator != "\t" and _COLUMN_GAP.search(line[0]) and not line[0].rstrip().endswith("."):
            yield " ", line.span(), [cell.span() for cell in _ALIGNED_CELL.finditer(text, *line.span())]
        else:
            yield separator, line.span(), _separated_cells(text, line.span(), separator)


def tables(text: str) -> Iterator[Table]:
    """Runs of lines that have the same columns, under a header of short names."""
    if "\n" not in text:
        return
    for (separator, width), run in groupby(_rows(text), key=lambda row: (row[0], len(row[2]))):
        lines = list(run)
        if width < 2 or len(lines) < 2:
            continue
        names = [text[start:end] for start, end in lines[0][2]]
        named = all(len(name) <= _LONGEST_HEADER and not name.endswith(".") for name in names)
        worded = sum(any(map(str.isalpha, name)) for name in names) >= (1 if separator == "|" else width / 2)
        if separator == " ":  # With spaces alone, "Total  12" over "Tax  3" is a list and has no header.
            named &= (
                not any(character.isdigit() for name in names for character in name)
                and len(lines) + width > 4
            )
        numbered = any(name[:1].isdigit() and len(name) != 4 for name in names[1:])
        ruled = separator == "|" and "--" in text[lines[0][1][1] : lines[1][1][0]]
        if ruled or (named and worded and not numbered):
            yield Table((lines[0][1][0], lines[-1][1][1]), lines[0][2], [cells for _, _, cells in lines[1:]])
