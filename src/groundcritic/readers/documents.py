"""One JSON, YAML or TOML document as plain values."""

import json
import tomllib
from collections import Counter
from typing import Any

from groundcritic.readers.text import Source, located, name_of, read_text, refuse_crowded, suffix_of
from groundcritic.types import limits
from groundcritic.types.errors import InputError, LimitError
from groundcritic.types.values import plain_json


def without_repeated_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    value = dict(pairs)
    if len(value) < len(pairs):
        key = Counter(key for key, _ in pairs).most_common(1)[0][0]
        raise InputError(f"the key {key!r} appears twice in one object; keep one")
    return value


def parse_json(text: str) -> Any:
    """JSON in which no object has a key twice."""
    refuse_crowded(text)
    try:
        return json.loads(text, object_pairs_hook=without_repeated_keys, strict=False)
    except json.JSONDecodeError as error:
        line = f"line {error.lineno}, " if "\n" in text.rstrip() else ""
        cause = error.msg.removesuffix(" at").removesuffix(" starting")
        raise InputError(f"not valid JSON at {line}column {error.colno}: {cause}") from None
    except RecursionError:
        raise LimitError(f"is nested more than {limits.MAX_DEPTH} levels deep") from None
    except InputError:
        raise
    except ValueError:
        raise LimitError("holds an integer of more than 300 digits; give it as a string") from None


def _parse_toml(text: str) -> Any:
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise LimitError(f"is nested more than {limits.MAX_DEPTH} levels deep") from None
    except ValueError as error:
        raise InputError(f"not valid TOML: {error}") from None


def _parse_one_yaml(text: str) -> Any:
    from groundcritic.readers.yaml import parse_yaml

    documents = parse_yaml(text)
    if len(documents) > 1:
        raise InputError(f"holds {len(documents)} YAML documents; expected one")
    return documents[0] if documents else None


def parse_document(text: str, suffix: str) -> Any:
    """`text` as the format that the extension names."""
    if suffix == ".toml":
        return _parse_toml(text)
    if suffix == ".json":
        return parse_json(text)
    if text.lstrip().startswith(("{", "[")):
        try:
            return parse_json(text)
        except LimitError:
            raise
        except InputError:
            pass  # YAML's flow style starts the same way.
    return _parse_one_yaml(text)


def read_document(path: Source) -> Any:
    """The value in a `.json` or `.toml` file; any other is read as JSON or YAML. Empty is an error."""
    text = read_text(path)
    with located(name_of(path)):
        value = parse_document(text, suffix_of(path)) if text.strip() or suffix_of(path) == ".toml" else None
        if value is None:
            raise InputError("is empty")
        return plain_json(value)
