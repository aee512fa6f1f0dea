"""CSV as spreadsheets save it: any common separator, a title above the header, empty rows."""

import csv
import io
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice

from groundcritic.readers.fields import DRAFTS, KNOWN, canonical
from groundcritic.readers.text import refuse_crowded
from groundcritic.types import limits
from groundcritic.types.errors import InputError, LimitError

_SEPARATORS = "\t;,|"
"""In order of preference: a comma may be a decimal one."""
_SNIFFED = 1000
_HEADER_WITHIN = 50

Record = tuple[int, list[str] | InputError]
"""The line on which a row starts, and its cells or why it has none."""


def _records(lines: Iterable[str], separator: str, before: int = 0) -> Iterator[Record]:
    line = size = 0
    # The module's own limit of 128 KiB is less than one real document, and it can only be set for all.
    csv.field_size_limit(max(csv.field_size_limit(), limits.MAX_RECORD_BYTES))

    def bounded() -> Iterator[str]:
        nonlocal size
        for number, text in enumerate(lines, before + 1):
            size += len(text)
            if size > limits.MAX_RECORD_BYTES or number - line > limits.MAX_RECORD_LINES:
                raise LimitError(f"line {line}: the row is past the limit on size; is a quote left open?")
            refuse_crowded(text, separator)
            yield text

    reader = csv.reader(bounded(), delimiter=separator, skipinitialspace=True, strict=True)
    while True:
        line, size = before + reader.line_num + 1, 0
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            end = before + reader.line_num
            reach = f" that runs to line {end}" if end > line else ""
            yield line, InputError(f'not valid CSV, in a row{reach}: {error}; write a quote in a cell as ""')
        else:
            if any(cell.strip() for cell in cells):
                yield line, cells


def _separator(lines: list[str]) -> str:
    """The separator that all the lines agree on or, if a title or short rows differ, the last line's."""
    sniffer = csv.Sniffer()
    sniffer.preferred = list(_SEPARATORS)
    split = [line[:_SNIFFED].rstrip("\r\n") for line in lines if any(mark in line for mark in _SEPARATORS)]
    for sample in (split, split[-1:]):
        with suppress(csv.Error):
            return sniffer.sniff("\n".join(sample), _SEPARATORS).delimiter
    return ","


def _header(line: str) -> tuple[str, list[str]] | None:
    """The separator and the columns, if `line` is the header of a table of cases."""
    separator = _separator([line])
    _, cells = next(_records([line], separator), (0, []))
    names = [canonical(cell) for cell in cells] if isinstance(cells, list) else []
    has_draft = "messages" in names or (len(names) > 1 and {*DRAFTS, "user_input"}.intersection(names))
    return (separator, names) if has_draft else None


def is_header(line: str) -> bool:
    return len(line) < 100_000 and _header(line) is not None


def _named(names: list[str], cells: list[str]) -> dict[str, str] | InputError:
    while len(cells) > len(names) and not cells[-1].strip():
        cells.pop()
    if len(cells) > len(names):
        return InputError(
            f"has {len(cells)} cells under {len(names)} headers; quote a cell that holds the separator"
        )
    if all(name in KNOWN - {*DRAFTS, "messages"} or name not in KNOWN for name in names[: len(cells)]):
        return InputError(f"has {len(cells)} of {len(names)} cells, and no draft among them")
    return {name: cell for name, cell in zip(names, chain(cells, [""] * len(names)), strict=False) if name}


def case_rows(lines: Iterator[str]) -> Iterator[tuple[int, dict[str, str] | InputError]]:
    """Each row below the header, by canonical column name, with its line."""
    first, number = "", 0
    for line in islice(lines, _HEADER_WITHIN):
        number += 1
        first = first or line.strip()
        if found := _header(line):
            break
    else:
        if not first:
            return
        raise InputError(
            f"no header names a draft column ({', '.join(DRAFTS)} or messages); "
            f"the file starts with {first[:80]!r}"
        )
    separator, names = found
    for name, count in Counter(names).items():
        if count > 1 and name in KNOWN:
            raise InputError(f"line {number}: {count} columns are named {name!r}; keep one")
    for start, cells in _records(lines, separator, number):
        if isinstance(cells, InputError):
            yield start, cells
        # The header comes again where files were joined.
        elif len(cells) != len(names) or any(
            len(c) > 99 or canonical(c) != n for c, n in zip(cells, names, strict=True)
        ):
            yield start, _named(names, cells)


def _width(cells: list[str]) -> int:
    return max(place for place, cell in enumerate(cells, 1) if cell.strip())


def read_table(text: str) -> tuple[str, list[dict[str, str]]]:
    """Any table: the text above its header, and its rows by column name."""
    lines = list(io.StringIO(text, newline=""))
    separator = _separator(lines[:_HEADER_WITHIN])
    rows: list[tuple[int, list[str]]] = []
    for line, cells in _records(lines, separator):
        if isinstance(cells, InputError):
            raise InputError(f"line {line}: {cells}")
        if not (line == 1 and lines[0].lower().startswith("sep=")):
            rows.append((line, [cell.strip() for cell in cells]))
    if not rows:
        return "", []
    # A title fills one cell, or at least fewer than the header and most rows do.
    usual = Counter(_width(cells) for _, cells in rows[:_HEADER_WITHIN] if _width(cells) > 1).most_common(1)
    top = next(place for place, (_, cells) in enumerate(rows) if not usual or _width(cells) >= usual[0][0])
    names, seen = [], Counter[str]()
    for place, name in enumerate(rows[top][1], 1):
        seen[name] += 1
        names.append(f"{name or 'column'} {place}" if not name or seen[name] > 1 else name)
    for line, cells in rows[top + 1 :]:
        if _width(cells) > len(names):
            raise InputError(f"line {line}: has {_width(cells)} cells under {len(names)} headers")
    title = "\n".join(" ".join(filter(None, cells)) for _, cells in rows[:top])
    used = max(_width(cells) for _, cells in rows[top:])
    return title, [dict(zip(names[:used], cells, strict=False)) for _, cells in rows[top + 1 :]]
