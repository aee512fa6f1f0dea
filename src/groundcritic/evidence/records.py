"""Content of any shape as records of facts: JSON, tables, `key: value` lines and prose."""

import json
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from groundcritic.evidence.embedded import embedded_json
from groundcritic.text.document import Sentence, read_document
from groundcritic.text.markup import STRUCK_OUT
from groundcritic.text.patterns import lazy_re
from groundcritic.text.pointers import child
from groundcritic.text.quantities.dates import WEEKDAYS
from groundcritic.text.words import function_stems, key_stems, stem_sequence
from groundcritic.types.model import Span

_LONGEST_FIELD = 60
"""A longer string is prose."""
_KEYED_LINE = lazy_re(r"([^\W\d][\w '/().-]{0,40}?) *: +(?=\S)(?=.{1,60}$)")
_ERROR_CELL = lazy_re(r"#(?:DIV/0!|N/A|[A-Z]+[!?])")
_ID_KEY = lazy_re(r"\d{3}|@")
FLAGS = {"true": True, "yes": True, "✅": True, "✓": True, "✔": True}
FLAGS |= {"false": False, "no": False, "❌": False, "✗": False, "✘": False}


@dataclass(slots=True, eq=False)
class Record:
    """An object, a list, a table or a row: what binds facts to each other."""

    pointer: str | None
    path: tuple[str, ...]
    """The keys that lead here, without list indexes."""
    parent: "Record | None"
    size: int | None = None
    """How many items it has, if it is a list or a table."""
    facts: list["Fact"] = field(default_factory=list)
    children: list["Record"] = field(default_factory=list)
    is_map: bool = False
    """Its keys are names of things, and not of fields."""

    @property
    def is_part(self) -> bool:
        """It only groups some fields of its parent, as an address or a list of tags does."""
        in_object = (
            self.parent is not None and self.parent.size is None and len(self.path) > len(self.parent.path)
        )
        return in_object and not (self.children or self.is_map or (self.parent and self.parent.is_map))

    @property
    def rows_beside(self) -> list["Record"]:
        """The first rows of the list or table that it is a row of."""
        return self.parent.children[:200] if self.parent and self.parent.size else []

    def is_named_by(self, stems: frozenset[str]) -> bool:
        """A row goes by its first cell."""
        return bool(self.facts and self.facts[0].stems and self.facts[0].stems <= stems)


@dataclass(slots=True, eq=False)
class Fact:
    """The unit of evidence: a sentence, a scalar or a table cell."""

    text: str
    value: Any
    """The scalar itself, or `text`. A yes or a no is a bool."""
    pointer: str | None
    span: Span | None
    exact: bool
    """Whether offsets into `text` hold inside `span`."""
    path: tuple[str, ...]
    """The keys or column header that name it, outermost first."""
    record: Record | None
    is_field: bool
    """It is all that its key holds, and not a sentence."""
    sequence: list[str]
    stems: frozenset[str]
    """Of its content words."""
    parent: "Fact | None" = None
    """The heading or lead-in that it stands under."""

    @property
    def key(self) -> str:
        return self.path[-1] if self.path else ""


@lru_cache(maxsize=1 << 13)
def _short_stems(text: str) -> tuple[list[str], frozenset[str]]:
    sequence = stem_sequence(text)
    return sequence, frozenset(sequence) - function_stems()


class RecordReader:
    """`spans` places the scalars of data that was read from YAML, where a pointer would mean nothing."""

    def __init__(self, spans: dict[str, Span] | None = None) -> None:
        self.facts: list[Fact] = []
        self.records: list[Record] = []
        self._spans = spans
        self._holder: str | None = None
        """The pointer of the string whose embedded data is being read."""

    def _record(
        self, pointer: str | None, path: tuple[str, ...], up: Record | None, size: int | None
    ) -> Record:
        record = Record(self._place(pointer)[0], path, up, size)
        self.records.append(record)
        if up:
            up.children.append(record)
        return record

    def _place(self, pointer: str | None, span: Span | None = None) -> tuple[str | None, Span | None, bool]:
        pointer, span = (pointer, span) if self._holder is None else (self._holder, None)
        if self._spans is not None:
            return None, self._spans.get(pointer or ""), False
        return pointer, span, span is not None

    def _add(
        self, value: Any, pointer: str | None, start: int | None, path: tuple[str, ...], record: Record | None
    ) -> Fact:
        text = value if isinstance(value, str) else json.dumps(value)
        if is_short := len(text) <= _LONGEST_FIELD:
            value = None if _ERROR_CELL.fullmatch(text) else FLAGS.get(text.lower(), value)
        read = _short_stems if is_short else _short_stems.__wrapped__
        place = self._place(pointer, None if start is None else (start, start + len(text)))
        fact = Fact(text, value, *place, path, record, is_short and bool(path or record), *read(text))
        self.facts.append(fact)
        if record:
            record.facts.append(fact)
        return fact

    def data(
        self, value: Any, pointer: str = "", path: tuple[str, ...] = (), up: Record | None = None
    ) -> None:
        if isinstance(value, dict):
            record = self._record(pointer, path, up, None)
            value = self._grid(value, pointer, record)
            if len(value) > 1 and all(type(item) is dict for item in value.values()):
                record.size = len(value)
            record.is_map = len(value) > 1 and len({type(item) is str for item in value.values()}) == 1
            record.is_map = (
                record.is_map
                and all(key[:1].isupper() or _ID_KEY.search(key) for key in value)
                and (up is None or up.size is None)
            )
            for key, item in value.items():
                self.data(item, child(pointer, key), (*path, key), record)
                if _ID_KEY.search(key) or (
                    record.is_map and (isinstance(item, dict) or key.lower() in WEEKDAYS)
                ):  # The key is part of the record.
                    owner = record.children[-1] if isinstance(item, dict) else record
                    self._add(key, child(pointer, key), None, path, owner).is_field = True
        elif isinstance(value, list):
            record = self._record(pointer, path, up, len(value))
            for position, item in enumerate(value):
                self.data(item, f"{pointer}/{position}", path, record)
        elif not isinstance(value, str):
            self._add(value, pointer, None, path, up).is_field = True
        elif self._holder is None and value[:1] in ("{", "[") and (inner := embedded_json(value)):
            self._holder = pointer
            self.data(inner, pointer, path, up)
            self._holder = None
        elif len(value) <= _LONGEST_FIELD and "\n" not in value and ": " not in value:
            self._add(value, pointer, 0, path, up)
        else:
            self.text(value, pointer, path, up)

    def _grid(self, value: dict[str, Any], pointer: str, record: Record) -> dict[str, Any]:
        """Reads a table given as column names and rows, or as a list for each column. Returns the rest."""
        lists = {key: item for key, item in value.items() if isinstance(item, list) and item}
        flat = {key: item for key, item in lists.items() if not isinstance(item[0], dict | list)}
        names = next(
            (key for key in flat if key.lower() in ("columns", "headers", "header", "fields", "cols")), ""
        )
        body = next(
            (
                key
                for key, rows in lists.items()
                if names and all(isinstance(row, list) and len(row) == len(flat[names]) for row in rows)
            ),
            "",
        )
        if body:
            used = {names, body}
            grid = [
                [
                    (f"{child(pointer, body)}/{at}/{place}", str(name), cell)
                    for place, (name, cell) in enumerate(zip(flat[names], row, strict=True))
                ]
                for at, row in enumerate(lists[body])
            ]
        elif (
            len(flat) == len(value) > 1
            and len({len(item) for item in flat.values()}) == 1
            and any(type(item[0]) in (int, float) for item in flat.values())
        ):
            used = set(flat)
            grid = [
                [(f"{child(pointer, key)}/{at}", key, cell) for key, cell in zip(flat, row, strict=True)]
                for at, row in enumerate(zip(*flat.values(), strict=True))
            ]
        else:
            return value
        table = self._record(child(pointer, body) if body else pointer, record.path, record, len(grid))
        for cells in grid:
            row = self._record(table.pointer, table.path, table, None)
            for place, name, cell in cells:
                self.data(cell, place, (*table.path, name), row)
        return {key: item for key, item in value.items() if key not in used}

    def text(
        self, text: str, pointer: str | None = None, path: tuple[str, ...] = (), up: Record | None = None
    ) -> None:
        facts: dict[Sentence | None, Fact] = {}
        table: Record | None = None
        run: Record | None = None
        previous: Sentence | None = None
        for sentence in read_document(text, [match.span() for match in STRUCK_OUT.finditer(text)]):
            first = len(self.facts)
            keyed = sentence.kind == "text" and "\n" in text and _KEYED_LINE.match(sentence.text)
            if sentence.cells:
                if table is None or (previous and not previous.cells):
                    table = self._record(pointer, path, up, 0)
                self._row(sentence, pointer, table)
            elif keyed:
                if run is None or _starts_record(keyed[1], sentence, previous, run):
                    run = self._record(pointer, path, up, None)
                value = sentence.text[keyed.end() :]
                if any(map(str.isdigit, keyed[1])):  # "June 13: hiking" has a value on each side.
                    self._add(keyed[1], pointer, sentence.start, path, run)
                self._add(value, pointer, sentence.start + keyed.end(), (*path, keyed[1]), run)
            else:
                run = None
                self._add(sentence.text, pointer, sentence.start, path, up).is_field = False
            for fact in self.facts[first:]:
                fact.parent = facts.get(sentence.parent)
                facts.setdefault(sentence, fact)
            previous = sentence

    def _row(self, sentence: Sentence, pointer: str | None, table: Record) -> None:
        table.size = (table.size or 0) + 1
        row = self._record(pointer, table.path, table, None)
        for (start, end), header in sentence.cells:
            cell = sentence.text[start:end]
            if cell.strip():
                start += len(cell) - len(cell.lstrip())
                self._add(cell.strip(), pointer, sentence.start + start, (*table.path, header), row)


def _starts_record(key: str, sentence: Sentence, previous: Sentence | None, run: Record) -> bool:
    repeated = len(run.facts) > 50 or any(fact.key == key for fact in run.facts)
    return repeated or previous is None or sentence.parent not in (previous.parent, previous)


def path_stems(path: tuple[str, ...]) -> frozenset[str]:
    return frozenset().union(*map(key_stems, path))
