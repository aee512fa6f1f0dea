"""Files of cases, as a stream of rows: JSON Lines, JSON, YAML, CSV or Parquet, gzipped or not."""

import io
import json
import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, islice
from typing import Any

from groundcritic.readers.documents import parse_json
from groundcritic.readers.fields import DRAFTS, EVIDENCE, QUESTIONS, canonical
from groundcritic.readers.lines import has_undecoded_bytes, read_lines
from groundcritic.readers.rows import Row, is_transcript
from groundcritic.readers.tables import case_rows, is_header
from groundcritic.readers.text import (
    Source,
    located,
    name_of,
    open_bytes,
    refuse_crowded,
    suffix_of,
    too_large,
)
from groundcritic.readers.transcripts.agent_logs import is_log_line
from groundcritic.types import limits
from groundcritic.types.errors import InputError, LimitError, UnavailableError

_LIST_KEYS = ("cases", "test_cases", "testCases", "goldens", "tests", "results", "samples", "data", "rows")
_BETWEEN = re.compile(r"[\s,]*")
_LOOK_AHEAD = 20


def _from_columns(value: Mapping[str, Any]) -> list[dict[str, Any]] | None:
    """The rows of a table saved by column, as `Dataset.from_dict` takes it and pandas writes it."""
    names = {canonical(key) for key in value}
    if not names & set(DRAFTS) or not names & set(EVIDENCE):
        return None
    columns = list(value.values())
    if all(
        isinstance(c, dict) and c and c.keys() == columns[0].keys() and all(map(str.isdigit, c))
        for c in columns
    ):
        return [{key: column[row] for key, column in value.items()} for row in columns[0]]
    # One case may have a list as its draft, but under another tool's names it is a list of drafts.
    tabular = "draft" not in names or names & {*QUESTIONS, "id"}
    if tabular and all(isinstance(c, list) and len(c) == len(columns[0]) for c in columns):
        return [dict(zip(value, row, strict=True)) for row in zip(*columns, strict=True)]
    return None


def _cases_in(value: Any) -> list[Any] | None:
    """The cases in `value`, if it is a collection and not one case."""
    if isinstance(value, list):
        return None if is_transcript(value) else value
    if not isinstance(value, Mapping):
        return None
    if {canonical(key) for key in value} & {*DRAFTS, *EVIDENCE, "messages"}:
        return _from_columns(value)
    found = next((rows for key in _LIST_KEYS if (rows := _cases_in(value.get(key))) is not None), None)
    if found is not None and "checklist" in value:
        raise InputError("a checklist beside the list of cases would be lost; pass it with --checklist")
    return found


def _rows_of(value: Any, name: str, line: int) -> Iterator[Row]:
    items = _cases_in(value)
    for number, item in enumerate([value] if items is None else items, 1):
        known = getattr(item, "line", line if items is None else None)
        yield Row(f"{name}:{known}" if known else f"{name}: case {number}", "value", item)


def _joined(lines: Iterable[str]) -> str:
    text, size = io.StringIO(), 0
    try:
        for number, line in enumerate(lines):
            size += text.write(line)
            if size > limits.MAX_RECORD_BYTES:
                raise too_large()
            if number >= limits.MAX_RECORD_LINES:
                raise LimitError(f"has more than {limits.MAX_RECORD_LINES:,} lines")
        refuse_crowded(whole := text.getvalue())
    except LimitError as error:
        raise LimitError(f"{error}; JSON Lines and CSV may have any number of cases") from None
    return whole


def _json_values(text: str, start: int, end: str = "") -> Iterator[tuple[int, str]]:
    """The line and text of each value from `start` on, up to the closing bracket `end`, if there is one."""
    decoder, line, counted = json.JSONDecoder(strict=False, parse_int=str), 1, 0
    while (start := _BETWEEN.match(text, start).end()) < len(text) or end:  # type: ignore[union-attr]
        line, counted = line + text.count("\n", counted, start), start
        if end and text.startswith(end, start):
            start, end = start + 1, ""
            continue
        try:
            _, stop = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            cause = error.msg.removesuffix(" at").removesuffix(" starting")
            place = f"line {error.lineno}, column {error.colno}"
            raise InputError(f"not valid JSON at {place}: {cause}") from None
        except RecursionError:
            raise LimitError(f"line {line}: is nested more than {limits.MAX_DEPTH} levels deep") from None
        yield line, text[start:stop]
        start = stop


def _json_or_none(text: str) -> Any:
    try:
        return None if has_undecoded_bytes(text) else parse_json(text)
    except InputError:
        return None


def _json_rows(text: str, name: str, line: int) -> Iterator[Row]:
    value = _json_or_none(text)
    if _cases_in(value) is None:
        yield Row(f"{name}:{line}", "json", text)
    else:
        yield from _rows_of(value, name, line)


def _json_document(text: str, name: str) -> Iterator[Row]:
    """One value, several in a row as jq prints them, or a list whose items each have a line."""
    if text.lstrip().startswith("["):
        items = _json_values(text, text.index("[") + 1, "]")
        head = list(islice(items, 1))
        if not is_transcript([_json_or_none(item) for _, item in head]):
            yield from (Row(f"{name}:{line}", "json", item) for line, item in chain(head, items))
            return
    for line, item in _json_values(text, 0):
        yield from _json_rows(item, name, line)


def log_messages(lines: Iterable[str]) -> list[Any]:
    """The lines of a coding agent's log. A last line that is still being written is left out."""
    messages = []
    for number, line in enumerate(lines, 1):
        if line.strip() and (line.endswith(("\n", "\r")) or _json_or_none(line) is not None):
            with located(f"line {number}"):
                if has_undecoded_bytes(line):
                    raise InputError("has bytes that are not UTF-8")
                messages.append(parse_json(line))
    return messages


def _json_lines(lines: Iterable[str], name: str) -> Iterator[Row]:
    filled = ((number, line) for number, line in enumerate(lines, 1) if line.strip("\x1a \t\r\n"))
    for number, line in islice(filled, 1):  # A whole collection may have been saved on one line.
        wrapped = line.lstrip().startswith("{")
        yield from _json_rows(line, name, number) if wrapped else [Row(f"{name}:{number}", "json", line)]
    yield from (Row(f"{name}:{number}", "json", line) for number, line in filled)


def _yaml(text: str, name: str) -> Iterator[Row]:
    from groundcritic.readers.yaml import parse_yaml, split_documents

    for before, part in split_documents(text):
        try:
            if has_undecoded_bytes(part):
                raise InputError("has bytes that are not UTF-8; save it as UTF-8")
            for document in parse_yaml(part, before):
                yield from _rows_of(document, name, before + 1)
        except InputError as error:
            yield Row(f"{name}:{before + 1}" if before else name, "error", str(error))


def _table(lines: Iterator[str], name: str) -> Iterator[Row]:
    for line, cells in case_rows(lines):
        place = f"{name}:{line}"
        yield Row(place, "error", str(cells)) if isinstance(cells, InputError) else Row(place, "cells", cells)


def _by_content(lines: Iterator[str], name: str, suffix: str) -> Iterator[Row]:
    """Tells the format from the first lines, where the extension does not."""
    head: list[str] = []
    for line in lines:
        head.append(line)
        if line.strip():
            break
    first = "".join(head).strip()
    if is_log_line(opening := _json_or_none(first)) and is_transcript([opening]):
        return iter([Row(name, "value", {"messages": log_messages(chain(head, lines))})])
    # A program that writes one case and waits for its report must not be kept waiting for a second.
    if isinstance(_json_or_none(first), dict):
        return _json_lines(chain(head, lines), name)
    ahead = list(islice(lines, _LOOK_AHEAD))
    everything, later = chain(head, ahead, lines), [line for line in ahead if line.strip()]
    if first not in ("[", "{") and any(line[0] == "{" and _json_or_none(line) for line in later):
        return _json_lines(everything, name)
    if suffix in (".jsonl", ".ndjson") and first not in ("[", "{") and (later or first[:1] != "["):
        return _json_lines(everything, name)
    if first.startswith(("{", "[")) or suffix == ".json":
        return _json_document(_joined(everything), name)
    if any(map(is_header, [first, *later[:5]])):
        return _table(everything, name)
    return _yaml(_joined(everything), name)


def _parquet(stream: io.BufferedReader, name: str) -> Iterator[Row]:
    try:
        from groundcritic.readers.parquet import read_parquet
    except ImportError:
        raise UnavailableError("Parquet needs pyarrow.", 'Install it with: pip install ".[ray]"') from None
    return (Row(f"{name}: row {number}", "value", row) for number, row in enumerate(read_parquet(stream), 1))


def _rows(stream: io.BufferedReader, name: str, suffix: str) -> Iterator[Row]:
    if suffix == ".parquet" or stream.peek(4).startswith(b"PAR1"):
        return _parquet(stream, name)
    lines = read_lines(stream)
    if suffix in (".csv", ".tsv"):
        return _table(lines, name)
    if suffix in (".yaml", ".yml"):
        return _yaml(_joined(lines), name)
    return _by_content(lines, name, suffix)


def read_rows(path: Source) -> Iterator[Row]:
    """Never raises: a fault in the file, or a file with no cases, is a last row that says so."""
    name, count = name_of(path), 0
    try:
        with open_bytes(path) as stream, located(name):
            for row in _rows(stream, name, suffix_of(path)):
                count += 1
                yield row
    except (InputError, UnavailableError) as error:
        rest = "; the rest of the file was not read" if count else ""
        yield Row(name, "error", str(error).removeprefix(f"{name}: ") + rest)
    else:
        if not count:
            yield Row(name, "error", "holds no cases, so nothing was checked")
