"""The one text loader: bytes as people save them, gzipped or not, to a string."""

import codecs
import gzip
import io
import re
import sys
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from os import PathLike, fspath
from pathlib import Path
from typing import cast

from groundcritic.types import limits
from groundcritic.types.errors import InputError, LimitError

Source = str | PathLike[str]
"""A path, or `-` for standard input."""

_UNICODE = ["utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"]
_CODE_PAGES = ["cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257", "cp874"]
_DOUBLE_BYTE = ["cp932", "cp949", "big5hkscs", "gb18030"]
_LEAST_CONFIDENCE = 0.05
_NOT_TEXT = {
    b"%PDF-": "a PDF",
    b"PK\x03\x04": "a zip archive (such as .xlsx or .docx)",
    b"PAR1": "a Parquet file",
}


def name_of(path: Source) -> str:
    """How messages call a file."""
    return "<stdin>" if fspath(path) == "-" else fspath(path)


def suffix_of(path: Source) -> str:
    """The file's extension in lower case, looking past `.gz`."""
    return Path(fspath(path).lower().removesuffix(".gz")).suffix


def detach(wrapper: io.BufferedReader | io.TextIOWrapper) -> None:
    """Keeps a wrapper from closing the stream inside it, which is not ours to close."""
    with suppress(ValueError):  # Its owner has closed it already.
        wrapper.detach()


@contextmanager
def open_bytes(path: Source) -> Iterator[io.BufferedReader]:
    """The file's content, decompressed. A fault while it is read is an `InputError` that names it."""
    try:
        with ExitStack() as stack:
            stream = sys.stdin.buffer if fspath(path) == "-" else stack.enter_context(Path(path).open("rb"))
            if not isinstance(stream, io.BufferedReader):
                stream = io.BufferedReader(cast(io.RawIOBase, stream))
                stack.callback(detach, stream)
            packed = stream.peek(2).startswith(b"\x1f\x8b")
            yield cast(io.BufferedReader, stack.enter_context(gzip.open(stream)) if packed else stream)
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise InputError(f"{name_of(path)}: the gzip data is damaged or cut short ({error})") from None
    except OSError as error:
        raise InputError(f"{name_of(path)}: cannot be read: {error.strerror or error}") from None


def refuse_binary(head: bytes) -> None:
    for start, kind in _NOT_TEXT.items():
        if head.startswith(start):
            raise InputError(f"is {kind}, not text; export it as text, CSV or JSON")


def is_wide(data: bytes) -> bool:
    """Whether it has the byte order mark of UTF-16 or UTF-32, or the zero bytes of their letters."""
    return data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) or 20 * data.count(0) > len(data)


def encoding_of(data: bytes) -> str | None:
    """The encoding of text that is not plain UTF-8, or None where it is damaged or in doubt."""
    from chardet import detect_all

    wide = is_wide(data)
    if not wide:  # Lines of ASCII fit every code page, and would drown the few that tell them apart.
        data = b"\n".join(line for line in data.splitlines() if not line.isascii())
        lossy = data.decode("utf-8", "replace")
        if len(lossy) - len(lossy.encode("ascii", "ignore")) > 2 * lossy.count("\ufffd") or 0 in data:
            return None  # UTF-8 with a stray byte: read as a code page, every accent would be garbled.
    # A sign and a letter, as in °C, can also be read as one Korean character.
    names = _UNICODE if wide else _CODE_PAGES + _DOUBLE_BYTE * bool(re.search(rb"[\x80-\xff]{2}", data))
    if not data:
        return None
    guesses = detect_all(data, ignore_threshold=True, include_encodings=names, no_match_encoding=names[0])
    readings = [(data.decode(one["encoding"], "replace"), one) for one in guesses if one["encoding"]]
    if not readings:
        return None
    text, best = readings[0]
    second = next((one["confidence"] for other, one in readings if other != text), 0.0)
    if text == data.decode("cp1252", "replace"):  # Western text is mostly ASCII.
        sure = 2 * len(text.encode("ascii", "ignore")) >= len(text)
    else:  # The Western page is by far the most common, so any other must win clearly.
        sure = best["confidence"] >= max(2 * second, _LEAST_CONFIDENCE)
    return best["encoding"] if wide or sure else None


def decode(data: bytes) -> str:
    """Text from UTF-8, UTF-16, UTF-32 or a Windows code page, without its byte order mark."""
    refuse_binary(data)
    with suppress(UnicodeDecodeError):
        if not is_wide(data):
            return data.decode("utf-8").lstrip("\ufeff")
    try:
        return data.decode(encoding_of(data) or "utf-8").lstrip("\ufeff")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(
            f"is not valid UTF-8 (byte {data[error.start]:#04x} in line {line}), "
            "and no other encoding clearly fits; save it as UTF-8"
        ) from None


@contextmanager
def located(place: str) -> Iterator[None]:
    """Puts `place` before the message of an `InputError` raised inside."""
    try:
        yield
    except InputError as error:
        raise type(error)(f"{place}: {error}") from None
    except RecursionError:
        raise LimitError(f"{place}: is nested too deeply") from None


def too_large() -> LimitError:
    return LimitError(f"is larger than {limits.MAX_RECORD_BYTES // 2**20} MiB (after any decompression)")


def refuse_crowded(text: str, marks: str = ",[{") -> None:
    """Before parsing, because a text within the limit on size can still hold too many values."""
    if len(text) > limits.MAX_RECORD_MARKS and sum(map(text.count, marks)) > limits.MAX_RECORD_MARKS:
        raise LimitError(f"has more than {limits.MAX_RECORD_MARKS:,} separators and brackets")


def read_text(path: Source) -> str:
    """A whole file as text. Line ends stay as they are, so offsets into it are offsets into the file."""
    with open_bytes(path) as stream, located(name_of(path)):
        data = bytearray()
        while block := stream.read(2**20):
            data += block
            if len(data) > limits.MAX_RECORD_BYTES:
                raise too_large()
        return decode(bytes(data))
