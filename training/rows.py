"""The examples that the weights are fitted on, each in one of five folds."""

import gzip
import hashlib
import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from groundcritic.readers.transcripts import read_case
from groundcritic.types.case import Case

Row = dict[str, Any]
DOMAINS = ("airline", "telecom", "banking", "workspace", "coding")
"""Each is a fold, so that every figure comes from weights that never saw its domain."""
ANSWER_SETS = ("ragtruth", "recent", "tables", "summedits", "expertqa", "begin", "wice", "d2teval", "quintd")


@dataclass(slots=True)
class Example:
    set: str
    group: str
    """The document, dialogue service or domain. A group lies in one fold."""
    fields: Row
    """The case, as a user would give it."""
    true: bool = True
    spans: list[list[int]] | None = field(default_factory=list)
    """The false words; None where they are not known."""
    document: str = ""
    doubtful: bool = False
    """It is from a run that failed its task. Most such turns are true, but only a backed value counts so."""

    @property
    def fold(self) -> int:
        return fold_of(self.group)

    def case(self) -> Case:
        return read_case(self.fields)


def fold_of(group: str) -> int:
    return DOMAINS.index(group) if group in DOMAINS else int(draw(group) * len(DOMAINS))


def read_set(folder: Path, name: str) -> Iterator[Row]:
    path = folder / f"{name}.jsonl.gz"
    if not path.exists():
        raise SystemExit(f"{path} is missing")
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        yield from map(json.loads, lines)


def case_of(row: Row) -> Row:
    return {key: row[key] for key in ("draft", "evidence", "question") if key in row}


def turns_of(messages: list[Row]) -> Iterator[list[Row]]:
    """The conversation up to each turn of the assistant's, without the labels."""
    plain = [{key: value for key, value in one.items() if key not in ("acts", "slots")} for one in messages]
    for at, message in enumerate(plain):
        if (
            message["role"] == "assistant"
            and at > 1
            and (message.get("tool_calls") or (message["content"] or "").strip())
        ):
            yield plain[: at + 1]


def draw(key: str) -> float:
    """A number from 0 to 1 that depends on `key` alone, so folds and samples survive added rows."""
    return int.from_bytes(hashlib.sha256(key.encode()).digest()[:4]) / 2**32
