"""A few wrapped lines of a text, with one span underlined at the right columns."""

import re
from dataclasses import dataclass

from rich.cells import cell_len, chop_cells

from groundcritic.render.safe import printable
from groundcritic.types.model import Span

_PIECES = re.compile(r"\n| +|[^ \n]+")
_STOP = re.compile(r"(?<=[.!?])\s|(?<=[。！？])|\n")
_NEAR = 80
_MOST_ROWS = 6


@dataclass(slots=True)
class Line:
    """One row on the screen."""

    number: int | None
    """The line of the text that starts here; None where a long one goes on."""
    before: str = ""
    marked: str = ""
    after: str = ""

    @property
    def text(self) -> str:
        return self.before + self.marked + self.after

    def underline(self, mark: str) -> str:
        """Marks under the marked part, by terminal cells: a wide character takes two."""
        words = self.marked.strip() or self.marked
        indent = self.before + self.marked[: self.marked.index(words)]
        return " " * cell_len(indent) + mark * max(1, cell_len(words)) if self.marked else ""


def _safe(text: str) -> str:
    return printable(text).replace("\t", "    ")


def _wrapped(parts: dict[str, str], number: int, width: int) -> list[Line]:
    rows, used = [Line(number)], 0
    for part, text in parts.items():
        for piece in _PIECES.findall(text):
            if piece == "\n":
                number, used = number + 1, 0
                rows.append(Line(number))
                continue
            # A long run with no spaces, as in Chinese, breaks anywhere.
            for word in chop_cells(piece, 4) if cell_len(piece) > width // 2 else [piece]:
                size = cell_len(word)
                if used + size > width:
                    if word.isspace() and part != "marked":
                        used = width
                        continue
                    rows.append(Line(None))
                    used = 0
                setattr(rows[-1], part, getattr(rows[-1], part) + word)
                used += size
    return rows


def wrap(text: str, width: int) -> list[str]:
    """Safe to print, and no wider than `width` cells."""
    return [row.text.rstrip() for row in _wrapped({"before": _safe(text)}, 1, width)]


def _from_first_word(text: str) -> str:
    return text.partition(" ")[2] if " " in text[:20] else text


def _to_last_word(text: str) -> str:
    return text.rpartition(" ")[0] if " " in text[-20:] else text


def shorten(text: str, size: int) -> str:
    """At most about `size` characters, with a mark where the middle is left out."""
    if len(text) <= size:
        return text
    head, tail = text[: size * 2 // 3], text[-(size // 3) :]
    return f"{_to_last_word(head)} … {_from_first_word(tail)}"


def with_sentence(text: str, span: Span) -> str:
    """The span with the rest of its sentence, as far as is near: a bare "30 days" says little."""
    start, end = span
    left, right = max(0, start - _NEAR), end + _NEAR
    before, after = _STOP.split(text[left:start]), _STOP.split(text[max(start, end - 1) : right])
    opening = before[-1] if len(before) > 1 or not left else f"… {_from_first_word(before[-1])}"
    closing = after[0] if len(after) > 1 or right >= len(text) else f"{_to_last_word(after[0])} …"
    return opening + text[start : max(start, end - 1)] + closing


def excerpt(text: str, span: Span, width: int, context: int) -> list[Line]:
    """The span, and up to `context` characters of its own lines on each side."""
    start = max(0, min(span[0], len(text)))
    end = max(start, min(span[1], len(text)))
    left, right = max(0, start - context), min(len(text), end + context)
    before, after = text[left:start], text[end:right]
    if "\n" in before:
        before = before.rpartition("\n")[2]
    elif left and text[left - 1] != "\n":
        before = "… " + _from_first_word(before)
    if "\n" in after:
        after = after.partition("\n")[0].removesuffix("\r")
    elif right < len(text) and text[right] not in "\r\n":
        after = _to_last_word(after) + " …"
    marked = shorten(text[start:end], _MOST_ROWS * width)
    parts = {"before": _safe(before), "marked": _safe(marked) or " ", "after": _safe(after)}
    rows = _wrapped(parts, text.count("\n", 0, start) + 1, width)
    if rows[-1].text == rows[-1].after == "…":
        rows.pop()
    if len(marked) < end - start:  # Lines were left out, so the later numbers would be wrong.
        for row in rows[1:]:
            row.number = None
    return rows
