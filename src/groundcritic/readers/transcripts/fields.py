"""Reading fields of a value that may be a library's object or that object's JSON.

`get` gives any value, `word` a string and `many` a list. None of them minds a missing field.
"""

import json
from collections.abc import Iterable, Mapping
from enum import Enum
from itertools import islice
from typing import Any

from pydantic import BaseModel

from groundcritic.readers.documents import without_repeated_keys
from groundcritic.types import limits
from groundcritic.types.errors import LimitError
from groundcritic.types.safety_fields import policy_key, says_private

Block = dict[str, Any]

_PLAIN_KEYS = frozenset({"role", "content", "tool_calls", "tool_call_id", "name", "type", "text", "id"})
"""Most messages have no others, which saves the search for a near miss of `private`."""


def get(value: Any, *names: str) -> Any:
    """The first of these fields that is not null."""
    if value is None:
        return None
    is_mapping = type(value) is dict or isinstance(value, Mapping)  # The first test is ten times as quick.
    for name in names:
        found = value.get(name) if is_mapping else getattr(value, name, None)
        if found is not None and not callable(found):
            return found.value if type(found) is not str and isinstance(found, Enum) else found
    return None


def word(value: Any, *names: str) -> str:
    """The first of these fields that holds text or a number, or the empty string."""
    if value is None or (type(value) is dict and value.keys().isdisjoint(names)):
        return ""
    found = (get(value, name) for name in names)
    return next((str(item) for item in found if isinstance(item, (str, int)) and item != ""), "")


def many(value: Any, limit: int = limits.MAX_JSON_VALUES) -> list[Any]:
    """The items of a list; a lone value is a list of one, and null is an empty one."""
    if value is None:
        return []
    if type(value) is not list and (
        isinstance(value, str | bytes | Mapping | BaseModel) or not isinstance(value, Iterable)
    ):
        return [value]
    items = list(islice(value, limit + 1))
    if len(items) > limit:
        raise LimitError(f"a list of evidence or messages has more than {limit:,} items")
    return items


def fields_of(value: Any) -> Mapping[Any, Any]:
    """All the fields of an object or its JSON. Text and other values have none."""
    if type(value) is dict or isinstance(value, Mapping):
        return value
    return dict(value) if isinstance(value, BaseModel) else getattr(value, "__dict__", {})


def is_private(value: Any) -> bool:
    """Whether it is marked private: itself, or where its library keeps a caller's own fields."""
    if type(value) is str or (type(value) is dict and value.keys() <= _PLAIN_KEYS):
        return False
    holders = (value, get(value, "metadata", "extra_info"), get(value, "additional_kwargs"))
    return any(says_private(fields_of(holder)) for holder in holders if holder is not None)


def has_safety_key(value: Any, depth: int = 0) -> bool:
    """Whether anything in a value of unknown shape is a policy, is private, or has an unreadable mark."""
    inner = value if isinstance(value, list | tuple) else fields_of(value).values()
    try:
        marked = is_private(value) or policy_key(fields_of(value)) is not None
    except ValueError:
        return True
    return marked or (depth < 8 and any(has_safety_key(one, depth + 1) for one in inner))


def unwrapped(value: Any) -> Any:
    """A LangChain object's own fields, from either of the envelopes that it is saved in."""
    if isinstance(value, Mapping):
        if value.get("type") == "constructor" and isinstance(value.get("kwargs"), Mapping):
            return value["kwargs"]
        if value.keys() == {"type", "data"} and isinstance(value["data"], Mapping):
            return {"type": value["type"], **value["data"]}
    return value


def decoded(text: Any) -> Any:
    """The object or array that `text` is the JSON of. Anything else is left for the critic to judge."""
    if isinstance(text, str) and text.lstrip().startswith(("{", "[")):
        try:
            return json.loads(text, object_pairs_hook=without_repeated_keys)
        except (ValueError, RecursionError):
            return text
    return text


def call_block(call_id: str, tool: str, args: Any, *, hosted: bool = False) -> Block:
    return {"type": "server_tool_use" if hosted else "tool_use", "id": call_id, "name": tool, "input": args}


def result_block(call_id: str, tool: str, content: Any, *, failed: bool = False) -> Block:
    outcome = {"content": content, "is_error": failed}
    return {"type": "tool_result", "tool_use_id": call_id, "name": tool, **outcome}
