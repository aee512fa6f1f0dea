"""One row of a file of cases. It is parsed only when asked, so that a batch's workers share that work."""

import hashlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any, Literal

from groundcritic.readers.cells import row_values
from groundcritic.readers.documents import parse_json
from groundcritic.readers.fields import DRAFTS, EVIDENCE, canonical, case_fields
from groundcritic.readers.lines import has_undecoded_bytes
from groundcritic.readers.text import located
from groundcritic.readers.transcripts import read_case, turn_ends
from groundcritic.readers.transcripts.agent_logs import is_log_line
from groundcritic.types.case import Case
from groundcritic.types.errors import InputError

_LAST_TURN_FIELDS = ("draft", "cited", "truncated", "finish_reason", "stop_reason", "status")
_DRAFT_LIKE_NAMES = (*DRAFTS, "reply", "completion", "generation", "prediction", "text")


def is_transcript(value: Any) -> bool:
    """Whether `value` is a bare list of messages, and so one case and not a list of them."""
    if not isinstance(value, list) or not value or not isinstance(value[0], Mapping):
        return False
    first = value[0]
    spoken = "role" in first or is_log_line(first) or ("type" in first and first.keys() & {"content", "data"})
    return bool(spoken) and not {canonical(key) for key in first} & {*DRAFTS, "messages"}


@dataclass(frozen=True, slots=True)
class Row:
    place: str
    """The file and the line, as in `cases.jsonl:3`."""
    kind: Literal["json", "cells", "value", "error"]
    content: Any
    """JSON text, a table's cells by column, a parsed value, or why the row could not be read."""

    def _value(self) -> Any:
        if self.kind == "error":
            raise InputError(self.content)
        value = self.content
        if self.kind != "value":
            if any(map(has_undecoded_bytes, [value] if self.kind == "json" else value.values())):
                raise InputError("has bytes that are not UTF-8; save the file as UTF-8")
            value = parse_json(value) if self.kind == "json" else row_values(value)
        return {"messages": value} if is_transcript(value) else value

    def case(self, *, system_as_evidence: bool = True) -> Case:
        """Raises an `InputError` that names the place and the cause."""
        with located(self.place):
            value = self._value()
            if not isinstance(value, Mapping):
                shown = "null" if value is None else type(value).__name__.replace("str", "text")
                raise InputError(f"expected an object with a draft and its evidence, not {shown}")
            fields = case_fields(value)
            for name, others in (("draft", DRAFTS), ("evidence", EVIDENCE)):
                if name not in fields and fields.get("messages") is None:
                    found = ", ".join(list(value)[:20]) or "no fields"
                    raise InputError(f"{name}: is required (or {', '.join(others[1:])}); the row has {found}")
            return read_case(fields, system_as_evidence=system_as_evidence)

    def turns(self) -> "Iterator[Row]":
        """A row for each assistant turn of a transcript. Any other row, or a faulty one, stays as it is."""
        try:
            value = self._value()
            fields = case_fields(value) if isinstance(value, Mapping) else {}
            messages = fields.get("messages")
            ends = list(turn_ends(messages)) if isinstance(messages, list) else []
        except (InputError, RecursionError):
            ends = []
        for end in ends:
            is_last = end == len(fields["messages"]) - 1
            own = {key: item for key, item in fields.items() if is_last or key not in _LAST_TURN_FIELDS}
            own |= {
                "id": f"{fields.get('id') or self.place}@{end}",
                "messages": fields["messages"][: end + 1],
            }
            yield Row(f"{self.place}@{end}", "value", own)
        if not ends:
            yield self

    def unwritten(self) -> "Row | None":
        """If the row has a question and no draft, the same row with an empty one."""
        with located(self.place):
            value = self._value()
            fields = case_fields(value) if isinstance(value, Mapping) else {}
        if not fields.get("question") or fields.get("messages") is not None:
            return None
        # Under a wrong name, the user's draft would go unchecked while a model's passed in its place.
        filled = (str(key).lower() for key, content in fields.items() if content is not None)
        if any(get_close_matches(key, _DRAFT_LIKE_NAMES, cutoff=0.8) for key in filled):
            return None
        return Row(self.place, "value", {**fields, "draft": ""})

    def case_id(self) -> str | None:
        """The row's id, if that much of it can be read."""
        try:
            value = self.content if self.kind == "cells" else self._value()
        except InputError:
            return None
        name = value.get("id") if isinstance(value, Mapping) else None
        return str(name) if isinstance(name, str | int) and str(name).isprintable() and name != "" else None

    def digest(self) -> str:
        """Differs if the row or its place does."""
        text = self.content if isinstance(self.content, str) else repr(self.content)
        data = f"{self.place}\n{text}".encode("utf-8", "surrogatepass")
        return hashlib.blake2b(data, digest_size=12).hexdigest()
