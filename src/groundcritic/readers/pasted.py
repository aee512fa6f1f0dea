"""Evidence as people paste it into one box: passages, numbered sources and JSON, in any mix."""

import json
import re
from collections.abc import Iterator
from typing import Any

from groundcritic.readers.documents import parse_json
from groundcritic.readers.items import as_items
from groundcritic.readers.transcripts import read_case
from groundcritic.types.errors import InputError
from groundcritic.types.evidence import Snippet

_MARKER = r"\[\^?([A-Za-z_-]* ?\d{1,3})\]"
_OPENS_JSON = r'\{\s*"|\[\s*[{"]'
_JSON = re.compile(_OPENS_JSON)
_END = rf"\n[ \t]*{_MARKER}|\n(?:{_OPENS_JSON})|\Z"
_SOURCE = re.compile(rf"{_MARKER}:?(.*?)(?={_END})", re.DOTALL)
_PASSAGE = re.compile(rf".+?(?=\n[ \t\r]*\n|{_END})", re.DOTALL)
_NEXT = re.compile(r"[^\s,\ufeff]")


def _json_end(text: str, start: int) -> int | None:
    try:
        return json.JSONDecoder(strict=False, parse_int=str).raw_decode(text, start)[1]
    except (ValueError, RecursionError):
        return None


def _from_json(value: Any, name: str) -> list[Any]:
    """A record with `id` and `text` looks like a passage. It stays whole, so that its id is evidence too."""
    try:
        items = read_case({"draft": "", "evidence": value}).evidence
    except InputError:
        return as_items(value, {"id": name})
    given = value if isinstance(value, list) else [value]
    if len(given) != len(items):
        return items
    kept: list[Any] = []
    for one, item in zip(given, items, strict=True):
        if isinstance(one, dict) and one.keys() > {"text"} and isinstance(item, Snippet) and not item.private:
            record = {key: member for key, member in one.items() if key not in ("metadata", "private")}
            about = {"id": one.get("id", one.get("source")), "title": item.title, "url": item.url}
            kept.append({**about, "json": record})
        else:
            kept.append(one)
    return kept


def read_pasted(text: str) -> Iterator[Any]:
    """A source that opens a line with `[n]` has that id, and runs to the next such line."""
    start = end = lines = values = 0
    opens_as_json = _JSON.match(text.lstrip())
    numbered = re.search(rf"(?m)^[ \t]*{_MARKER}", text)
    while found := _NEXT.search(text, end):
        start, lines = found.start(), lines + text.count("\n", start, found.start())
        # Broken JSON is an error if the box starts with JSON. Among passages it is taken as text.
        if _JSON.match(text, start) and ((stop := _json_end(text, start)) or opens_as_json):
            end, values = stop or len(text), values + 1
            value = parse_json(text[start:end] if stop else "\n" * lines + text[start:])
            yield from _from_json(value, "result" if values == 1 else f"result-{values}")
        elif source := _SOURCE.match(text, start):
            end = source.end()
            yield {"id": source[1], "text": source[2].strip()}
        elif passage := _PASSAGE.match(text, start):
            end, words = passage.end(), passage[0].strip()
            # Its position, which is otherwise its id, may be the number of a source.
            yield {"id": f"line {lines + 1}", "text": words} if numbered else words
