"""A draft in one file and its evidence in others, as one case."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from groundcritic.evidence.test_runs.detect import read_run
from groundcritic.readers.documents import parse_document, parse_json
from groundcritic.readers.items import as_items
from groundcritic.readers.tables import read_table
from groundcritic.readers.text import Source, located, name_of, read_text, suffix_of
from groundcritic.types.errors import InputError
from groundcritic.types.safety_fields import says_private

_PLAIN_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]{0,14})(\.[0-9]+(?:E[-+][0-9]{2})?)?")
_DECIMAL = re.compile(r"-?[0-9]+(?:[.,][0-9]{3})*([.,])(?:[0-9]{1,2}|[0-9]{4,})")
"""A number whose last mark cannot be one that groups thousands."""
_GROUPED_BY_POINTS = re.compile(r"-?(?:0|[1-9][0-9]{0,2}(?:\.[0-9]{3})+|[1-9][0-9]*)(?:,[0-9]+)?")
_POINT_OR_THOUSANDS = re.compile(r"-?[1-9][0-9]{0,2}\.[0-9]{3}")
_POLICY = re.compile("polic(?:y|ies)", re.IGNORECASE)
_FRONT_MATTER = re.compile(r"---\n(.*?\n)---$", re.DOTALL | re.MULTILINE)
_FIELD = re.compile(r"^([\w-]+): *[\"']?(\w*)", re.MULTILINE)
_JUNIT = re.compile(r"<testsuites?[\s/>]")


def _text(path: Source) -> str:
    return re.sub(r"\r\n?", "\n", read_text(path))


def read_draft(path: Source) -> Any:
    """The file's text; or its value, if it is a `.json` file that holds an object."""
    text = _text(path)
    if suffix_of(path) == ".json":
        try:
            return value if isinstance(value := parse_json(text), dict) else text
        except InputError:
            pass  # A model's broken JSON is for the critic to judge.
    return text.rstrip("\n")


def _from_value(value: Any, name: dict[str, str]) -> list[Any]:
    return as_items(value, name, is_policy=bool(_POLICY.search(name["title"])))


def _cell(text: str, decimal_comma: bool) -> Any:
    if decimal_comma and _GROUPED_BY_POINTS.fullmatch(text):
        text = text.replace(".", "").replace(",", ".")
    elif _POINT_OR_THOUSANDS.fullmatch(text):
        return text  # The rules read it as they would in prose.
    if number := _PLAIN_NUMBER.fullmatch(text):
        return float(text) if number[1] else int(text)
    return {"": None, "true": True, "false": False}.get(text.lower(), text)


def _from_table(text: str, name: dict[str, str]) -> list[Any]:
    title, rows = read_table(text)
    marks = {found[1] for row in rows for cell in row.values() if (found := _DECIMAL.fullmatch(cell))}
    shown: list[dict[str, Any]] = []
    hidden: list[dict[str, Any]] = []
    for number, row in enumerate(rows, 1):
        cells = {key: _cell(cell, marks == {","}) for key, cell in row.items()}
        with located(f"row {number}"):
            (hidden if says_private(row) else shown).append(cells)
    items: list[Any] = [name | {"json": shown}] if shown or not hidden else []
    items += [{"id": f"{name['id']}-private", "json": hidden, "private": True}] if hidden else []
    return [*items, {"id": f"{name['id']}-title", "text": title}] if title else items


def _from_text(text: str, name: dict[str, str]) -> list[Any]:
    front = _FRONT_MATTER.match(text)
    private = front and says_private(dict(_FIELD.findall(front[1])))
    return [name | {"text": text.rstrip("\n")} | ({"private": True} if private else {})]


def _json_lines(text: str) -> list[Any]:
    values = []
    for number, line in enumerate(text.split("\n"), 1):
        with located(f"line {number}"):
            values += [parse_json(line)] if line.strip() else []
    return values


def _items(text: str, suffix: str, name: dict[str, str]) -> list[Any]:
    if not text.strip():
        return [name | {"text": ""}]
    if suffix in (".csv", ".tsv"):
        return _from_table(text, name)
    if text.lstrip().startswith("<") and _JUNIT.search(text):
        return [name | {"tests": text}]
    if suffix not in (".yaml", ".yml", ".toml", ".md") and read_run(text) is not None:
        return [name | {"json": text}]
    if suffix in (".jsonl", ".ndjson"):
        return _from_value(_json_lines(text), name)
    if suffix in (".json", ".yaml", ".yml", ".toml"):
        return _from_value(parse_document(text, suffix), name)
    return _from_text(text, name)


def read_evidence_files(paths: Sequence[Source]) -> list[Any]:
    """Each file's id is its name without the extension; or its path, where two would share that."""
    stems = [Path(name_of(path).removesuffix(".gz")).stem for path in paths]
    counts, items = Counter(stems), []
    for path, stem in zip(paths, stems, strict=True):
        text = _text(path)
        name = {"id": stem if counts[stem] == 1 else name_of(path), "title": Path(name_of(path)).name}
        with located(name_of(path)):
            items += _items(text, suffix_of(path), name)
    return items
