"""Text for a terminal, built up line by line: wrapped, coloured, and safe to print."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from rich.cells import cell_len

from groundcritic.render.excerpts import wrap
from groundcritic.render.safe import one_line

GOOD, BAD, DOUBT, FRAME, BOLD = "1;32", "1;31", "1;33", "34", "1"
"""ANSI styles: bold green, red and yellow; blue; bold."""


def tone(good: bool | None) -> str:
    return DOUBT if good is None else GOOD if good else BAD


@dataclass(slots=True)
class Screen:
    width: int = 100
    colour: bool = False
    rows: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        return "\n".join(self.rows)

    def paint(self, text: str, style: str) -> str:
        return f"\x1b[{style}m{text}\x1b[0m" if self.colour and text else text

    def raw(self, *rows: str) -> None:
        """Adds rows as they are, so users' words in them must already be safe."""
        self.rows += rows

    def gap(self) -> None:
        """A blank row, unless the last one is blank too."""
        if self.rows[-1:] != [""]:
            self.raw("")

    def line(self, text: str, indent: int = 0) -> None:
        self.labelled("", BOLD, text, indent)

    def labelled(self, label: str, style: str, text: str, indent: int = 0) -> None:
        """`label text`, wrapped. Later rows are indented further, so users' text cannot pose as a label."""
        label = one_line(label)
        first, *rest = wrap(" ".join(f"{label} {text}".split()), self.width - indent - 2)
        self.raw(" " * indent + first.replace(label, self.paint(label, style), 1))
        self.raw(*(" " * (indent + 2) + row for row in rest))

    def table(self, rows: Sequence[Sequence[str]]) -> None:
        """The first column is set to the left, and the others to the right."""
        self.raw(*aligned([[one_line(cell) for cell in row] for row in rows], left_columns=1))


def aligned(rows: Sequence[Sequence[str]], left_columns: int | None = None) -> list[str]:
    """A table's rows. Columns after the first `left_columns` are set to the right; by default none is."""
    columns = []
    for number, cells in enumerate(zip(*rows, strict=True)):
        width, left = max(map(cell_len, cells)), left_columns is None or number < left_columns
        gaps = ((cell, " " * (width - cell_len(cell))) for cell in cells)
        columns.append([cell + gap if left else gap + cell for cell, gap in gaps])
    return ["  ".join(row).rstrip() for row in zip(*columns, strict=True)]


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
