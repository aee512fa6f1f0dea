"""Expands the files in `twins/` into true drafts and their false twins. All are model-written and model-
labelled."""

import json
import random
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML

from training.rows import Example

_SLOT = re.compile(r"\{([^{}]*)\}")
_CHOICE = re.compile(r"<([^<>|]*)\|([^<>|]*)>")
_TWINS = Path(__file__).with_name("twins")
_TRUE_DRAFTS = 3


def _item(text: str, position: int) -> dict[str, Any]:
    if not text.startswith("@"):
        return {"id": str(position), "text": text}
    tool, _, value = text[1:].partition(" ")
    return {"id": f"call_{position}", "tool": tool, "json": YAML(typ="safe", pure=True).load(value)}


def _drafts(template: str, chance: random.Random) -> Iterator[tuple[str, list[list[int]]]]:
    """Each draft with the span that makes it false, if one does."""
    pieces = _SLOT.split(template)
    slots = {at: pieces[at].split("|") for at in range(1, len(pieces), 2)}

    def true_pieces(turn: int) -> list[str]:
        choices = {at: options[0].split("/") for at, options in slots.items()}
        return [choices[at][turn % len(choices[at])] if at in slots else p for at, p in enumerate(pieces)]

    for draft in dict.fromkeys("".join(true_pieces(turn)) for turn in range(_TRUE_DRAFTS)):
        yield draft, []
    for at, options in slots.items():
        for wrong in options[1:]:
            parts = true_pieces(chance.randrange(6))
            start = len("".join(parts[:at]))
            yield "".join([*parts[:at], wrong, *parts[at + 1 :]]), [[start, start + len(wrong)]]


def word_twins(seed: int) -> Iterator[Example]:
    for path in sorted(_TWINS.glob("*.txt")):
        for number, line in enumerate(path.read_text(encoding="utf-8").splitlines()):
            if line.startswith("#"):
                continue
            name = "meaning" if path.stem.startswith("meaning") else "written"
            given, *templates = line.split(" >> ")
            question, _, items = given.removeprefix("? ").rpartition(" :: ")
            evidence = [_item(text, at) for at, text in enumerate(items.split(" && "), 1)]
            chance = random.Random(f"{seed} {line}")
            for template in templates:
                for draft, spans in _drafts(template, chance):
                    fields = {"draft": draft, "evidence": evidence, "question": question or None}
                    yield Example(name, f"{path.stem}-{number}", fields, not spans, spans)


def number_twins() -> Iterator[Example]:
    for path in sorted(_TWINS.glob("numbers-*.yaml")):
        for number, group in enumerate(YAML(typ="safe").load(path.read_text(encoding="utf-8"))):
            content = group.get("on")
            evidence = group.get("evidence") or [
                {"id": "e", "text" if isinstance(content, str) else "json": content}
            ]
            base = {"evidence": evidence, "question": group.get("question"), "now": group.get("now")}
            for template in [*group.get("drafts", ()), *group.get("missed", ())]:
                starts = [
                    len(_CHOICE.sub(r"\2", template[: one.start()])) for one in _CHOICE.finditer(template)
                ]
                spans = [
                    [at, at + len(one[2])] for at, one in zip(starts, _CHOICE.finditer(template), strict=True)
                ]
                name = f"{path.stem}-{number}"
                yield Example("numbers", name, {**base, "draft": _CHOICE.sub(r"\1", template)})
                yield Example("numbers", name, {**base, "draft": _CHOICE.sub(r"\2", template)}, False, spans)


def chats() -> Iterator[Example]:
    """True turns of support and coding agents, as cases or transcripts."""
    for line in "".join(
        path.read_text(encoding="utf-8") for path in sorted(_TWINS.glob("chats*.jsonl"))
    ).splitlines():
        turn = json.loads(line)
        yield Example("chats", f"chat-{turn['id']}", {**turn, "checklist": {"allow_chat": True}})
