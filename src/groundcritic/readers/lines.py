"""A file of any length, one decoded line at a time."""

import io
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import chain

from groundcritic.readers.text import detach, encoding_of, is_wide, refuse_binary, too_large
from groundcritic.types import limits
from groundcritic.types.errors import InputError, LimitError

_UNDECODED = re.compile("[\udc80-\udcff]")
_BLANK = re.compile(r"[\s,;]*+")
_SAMPLE_CHARS = 200_000


def has_undecoded_bytes(text: str) -> bool:
    """Whether `read_lines` left bytes in `text` that it could not decode."""
    return not text.isascii() and bool(_UNDECODED.search(text))


def _bytes(text: str) -> bytes:
    return text.encode("utf-8", "surrogateescape")


def _within_limits(text: io.TextIOWrapper) -> Iterator[str]:
    blanks = 0
    for number, line in enumerate(iter(partial(text.readline, limits.MAX_RECORD_BYTES + 1), ""), 1):
        if len(line) > limits.MAX_RECORD_BYTES:
            raise LimitError(f"line {number} {too_large()}")
        # Each blank line costs a step and gives no row, so a small gzip file could otherwise take hours.
        blanks = blanks + 1 + len(line) // 128 if _BLANK.fullmatch(line) else 0
        if blanks > limits.MAX_BLANK_LINES:
            raise LimitError(f"line {number}: more than {limits.MAX_BLANK_LINES:,} blank lines in a row")
        yield line.lstrip("\ufeff")  # Files joined with `cat` have byte order marks in the middle.


def _recoded(first: str, lines: Iterator[str]) -> Iterator[str]:
    """The rest of a file whose first bytes outside ASCII are not UTF-8."""
    ahead, size = [first], len(first)
    while size < _SAMPLE_CHARS and (line := next(lines, "")):
        ahead.append(line)
        size += len(line)
    page = encoding_of(_bytes("".join(ahead)))
    for line in chain(ahead, lines):
        if page and has_undecoded_bytes(line):
            with suppress(UnicodeDecodeError):
                line = _bytes(line).decode(page)
        yield line


def read_lines(stream: io.BufferedReader) -> Iterator[str]:
    """Lines with their ends. Bytes that cannot be decoded stay in their line, so that only it is lost."""
    head = stream.peek(2000)
    refuse_binary(head)
    # The sample must not end inside a UTF-16 surrogate pair, so two lengths are tried.
    ends = (min(len(head), 2000) // 4 * 4 - cut for cut in (0, 2) if is_wide(head))
    wide = next(filter(None, (encoding_of(head[:end]) for end in ends)), None)
    wide = None if wide == "utf-8" else wide
    text = io.TextIOWrapper(stream, wide or "utf-8", "strict" if wide else "surrogateescape", newline="")
    lines, ascii_so_far = _within_limits(text), True
    try:
        for line in lines:
            if ascii_so_far and has_undecoded_bytes(line):
                yield from _recoded(line, lines)
                return
            ascii_so_far = ascii_so_far and line.isascii()
            yield line
    except UnicodeError:
        raise InputError(f"is not valid {text.encoding.upper()}; save it as UTF-8") from None
    finally:
        detach(text)
