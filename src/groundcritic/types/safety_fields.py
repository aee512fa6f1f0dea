"""The fields `private` and `policy`, and near misses of them. A misspelt one must never be ignored."""

import re
from collections.abc import Mapping
from difflib import SequenceMatcher
from functools import lru_cache
from typing import Any

from groundcritic.types.errors import InputError

_FLAGS = dict.fromkeys(["true", "t", "yes", "y", "on", "1", "1.0", "private"], True)
_FLAGS |= dict.fromkeys(["false", "f", "no", "n", "off", "0", "0.0", "public", "none", ""], False)
_OTHER_FORMS = {"privacy": "private", "policies": "policy"}


@lru_cache(maxsize=4096)
def resembles(key: object, name: str) -> bool:
    """Whether `key` is `name` in any spelling, as `is_private`, `Private` and `privat` are."""
    letters = re.sub(r"^is|[^a-z]", "", str(key).strip("_ ").lower())
    if abs(len(letters) - len(name)) > 1:
        return _OTHER_FORMS.get(letters) == name
    return _OTHER_FORMS.get(letters) == name or SequenceMatcher(None, letters, name).ratio() >= 0.8


def _flag(value: Any) -> bool | None:
    return None if isinstance(value, Mapping | list) else _FLAGS.get(str(value).strip().lower())


def says_private(fields: Mapping[Any, Any]) -> bool:
    """Whether `private` is on, under that key or a near miss. One that is neither on nor off is an error."""
    flags = {key: _flag(value) for key, value in fields.items() if resembles(key, "private")}
    for key, flag in flags.items():
        if flag is None and str(key).strip().lower() == "private":
            raise InputError(f"{key}: expected true or false")
    return any(flags.values())


def policy_key(fields: Mapping[Any, Any]) -> str | None:
    """The key, `policy` or a near miss of it, under which `fields` holds a table."""
    tables = (key for key, value in fields.items() if isinstance(value, Mapping))
    return next((str(key) for key in tables if resembles(key, "policy")), None)
