"""Real turns and answers as examples, with their tool results also in the other shapes that tools use."""

import json
import random
import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from training import labels, written
from training.analyses import analyses
from training.errands import errands
from training.rows import ANSWER_SETS, Example, Row, case_of, draw, read_set, turns_of

_SHARES = {"dialogues": 0.33, "coding": 0.25, "d2teval": 0.5, "wice": 0.5}
"""Of a set's rows or runs, how many are used. More would slow the fit and add little."""


def examples(folder: Path, seed: int) -> list[Example]:
    found = [*_turns(folder, seed), *_answers(folder, seed)]
    return [
        *found,
        *written.word_twins(seed),
        *written.number_twins(),
        *written.chats(),
        *analyses(seed),
        *errands(seed),
    ]


def _turns(folder: Path, seed: int) -> Iterator[Example]:
    for name in ("agents", "dialogues"):
        for run in read_set(folder, name):
            group = run["task"] if name == "agents" else run["group"]
            if (not run["succeeded"] and group in ("coding", "telecom")) or draw(
                f"{seed} {run['id']}"
            ) > _SHARES.get(group, _SHARES.get(name, 1)):
                continue
            chance, messages = random.Random(f"{seed} {run['id']}"), run["messages"]
            if chance.random() < (0.5 if name == "dialogues" else 0.1):
                shape = chance.choice((_lines, _maps, _table, _prose))
                messages = [_reshaped(message, shape) for message in messages]
            for turn in turns_of(messages):
                if turn[-1]["content"] or "amount" in str(turn[-1]):
                    yield Example(
                        name, group, {"messages": turn}, document=run["id"], doubtful=not run["succeeded"]
                    )
            if name == "dialogues" and chance.random() < 0.5:
                yield from _extraction(run, chance)


def _records(message: Row) -> list[Row]:
    try:
        value = json.loads(message["content"]) if message["role"] == "tool" else None
    except ValueError:
        return []
    is_flat = isinstance(value, list) and all(
        isinstance(row, dict) and row.keys() == value[0].keys() for row in value
    )
    return value if is_flat else []


def _reshaped(message: Row, shape) -> Row:
    rows = _records(message)
    if not rows:
        return message
    name = next((key for key in rows[0] if re.search("name|title|number|_id", key)), next(iter(rows[0])))
    return {**message, "content": shape(rows, name)}


def _lines(rows: list[Row], name: str) -> str:
    return "\n\n".join(
        "\n".join(f"{key.replace('_', ' ').title()}: {row[key]}" for key in row) for row in rows
    )


def _maps(rows: list[Row], name: str) -> str:
    if len({str(row[name]) for row in rows}) < len(rows):
        return _lines(rows, name)
    return repr({key: {str(row[name]): row[key] for row in rows} for key in rows[0] if key != name})


def _table(rows: list[Row], name: str) -> str:
    lines = [list(rows[0]), ["---"] * len(rows[0]), *(map(str, row.values()) for row in rows)]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _prose(rows: list[Row], name: str) -> str:
    said = [
        (row[name], ", ".join(f"{key.replace('_', ' ')} {row[key]}" for key in row if key != name))
        for row in rows
    ]
    if len(dict(said)) == len(rows) and len(rows) % 2:
        return repr({str(key): text for key, text in said})
    return "\n".join(f"{key} has {text}." for key, text in said)


def _extraction(run: Row, chance: random.Random) -> Iterator[Example]:
    """A structured answer that copies a few fields of one record, some of them under another key."""
    for rows in [rows for rows in map(_records, run["messages"]) if len(rows) > 1][:1]:
        row = chance.choice(rows)
        name = next((key for key in row if "name" in key), next(iter(row)))
        keys = [name, *chance.sample(list(row), min(len(row), chance.randint(1, 4)))]
        draft = {
            key if chance.random() < 0.7 else chance.choice(("amount", "value", key.split("_")[0])): row[key]
            for key in keys
        }
        fields = {"draft": draft, "evidence": [{"id": "result", "json": rows[: max(rows.index(row) + 1, 2)]}]}
        yield Example("extraction", run["group"], fields, document=run["id"])


def _answers(folder: Path, seed: int) -> Iterator[Example]:
    for name in ANSWER_SETS:
        rows = sorted(read_set(folder, name), key=lambda row: row["group"])
        for group, own in groupby(rows, lambda row: row["group"]):
            siblings = list(own)
            for row in siblings:
                true, spans = row["label"] == "supported", row.get("spans")
                if draw(f"{seed} {row['id']}") > _SHARES.get(name, 1):
                    continue
                if not true and name == "summedits":
                    spans = labels.edited_spans(row["draft"], [one["draft"] for one in siblings])
                elif not true and not spans:
                    spans = labels.quoted_spans(row)
                yield Example(name, group, case_of(row), true, [] if true else spans or None, row["id"])
