"""The data that a string holds as JSON, YAML or Python's own printing."""

import ast
import json
from typing import Any

from groundcritic.text.patterns import lazy_re
from groundcritic.text.pointers import child
from groundcritic.types import limits
from groundcritic.types.errors import LimitError
from groundcritic.types.model import Span
from groundcritic.types.values import plain_json

_LONGEST_REPR = 200_000  # Python's own parser is slow and hungry; a longer string is read as text.
_YAML_START = lazy_re(r"(?:- )?[\w.-]{1,40}:(?: [^\n]*)?\r?\n\s*[ \w-]")
_MOST_BRACKETS = 1000
_DEEP_LINE = lazy_re(r"\n[ ?:-]{500}")
_YAML_NUMBER = lazy_re(r"-?(?:0|[1-9]\d{0,14})(?:\.\d+)?")
_YAML_WORDS = {"true": True, "false": False, "null": None, "~": None, "": None}


def embedded_json(text: str) -> Any:
    """The object or array that a string holds as JSON or as Python prints one; None if it holds none."""
    text = text.strip()
    if text.startswith("```") and text.endswith("```"):
        text = text[3:-3].removeprefix("json").strip()
    if text[:1] + text[-1:] not in ("{}", "[]", '""'):
        return None
    try:
        try:
            value = json.loads(text, object_pairs_hook=_unique)
        except json.JSONDecodeError:
            value = _python_or_lines(text)
        if isinstance(value, str):
            return embedded_json(value)
        return plain_json(value) if isinstance(value, dict | list) else None
    except LimitError:
        raise
    except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        return None  # Read as text, which loses nothing.


def _python_or_lines(text: str) -> Any:
    if "}\n{" in text or "}\r\n{" in text:
        return [json.loads(line, object_pairs_hook=_unique) for line in text.splitlines() if line.strip()]
    return (
        ast.literal_eval(text) if len(text) <= _LONGEST_REPR and "\\" not in text.replace("\\n", "") else None
    )


def _unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    value = dict(pairs)
    if len(value) < len(pairs):
        raise ValueError("a duplicate key would drop a value")
    return value


def embedded_yaml(text: str) -> tuple[Any, dict[str, Span]] | None:
    """The value of a YAML dump, with each scalar's span by its pointer. None if that would lose a word."""
    if not _YAML_START.match(text) or ": &" in text or "- &" in text:
        return None
    if text.count("[") + text.count("{") - text.count("[]") > _MOST_BRACKETS or _DEEP_LINE.search(text):
        return None  # The compiled parser has no limit on depth.
    from ruamel.yaml import YAML
    from ruamel.yaml.error import YAMLError

    spans: dict[str, Span] = {}
    try:
        value = _plain(YAML(typ="safe").compose(text), "", spans)
    except (YAMLError, ValueError):
        return None
    commented = sum(text.count("#", *span) for span in spans.values()) < text.count("#")
    return None if commented or not isinstance(value, dict | list) else (value, spans)


def _plain(node: Any, pointer: str, spans: dict[str, Span]) -> Any:
    """Scalars stay as they are written: YAML's own reading would turn 007 into 7 and 12:30 into 750."""
    if pointer.count("/") > limits.MAX_DEPTH:
        raise ValueError("nested too deeply")
    if node.id == "sequence":
        return [_plain(item, child(pointer, at), spans) for at, item in enumerate(node.value)]
    if node.id == "mapping":
        pairs = [(str(key.value), item) for key, item in node.value]
        return _unique([(key, _plain(item, child(pointer, key), spans)) for key, item in pairs])
    spans[pointer] = (node.start_mark.index, node.end_mark.index)
    if node.style:
        return node.value
    return (
        json.loads(node.value)
        if _YAML_NUMBER.fullmatch(node.value)
        else _YAML_WORDS.get(node.value, node.value)
    )
