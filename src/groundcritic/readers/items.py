"""Any JSON value as evidence. `private` and `policy` are honoured or refused, never ignored."""

from typing import Any

from groundcritic.readers.transcripts import read_case
from groundcritic.text.pointers import child
from groundcritic.types.errors import InputError
from groundcritic.types.safety_fields import policy_key, resembles, says_private
from groundcritic.types.values import plain_json

_KINDS = {"text", "json", "error", "tests", "policy"}
_ITEM_KEYS = _KINDS | {"id", "private", "title", "url", "metadata", "tool", "args"}
_DESCRIPTIVE = {"description", "version", "name"}
"""What people write beside a policy or a list, and no rule needs."""
_AS_DATA = 'if it is all a tool\'s own data, wrap it as {"json": ...}'


def _is_item(value: Any) -> bool:
    if not isinstance(value, dict):
        return False
    return "page_content" in value or bool(value.keys() & _KINDS and value.keys() <= _ITEM_KEYS)


def _private_at(value: Any, pointer: str = "") -> str | None:
    """The first place that is marked private."""
    if isinstance(value, dict) and says_private(value):
        return pointer or "the top level"
    if not isinstance(value, dict | list):
        return None
    members = value.items() if isinstance(value, dict) else enumerate(value)
    inner = ((key, member) for key, member in members if isinstance(member, dict | list))
    return next(filter(None, (_private_at(member, child(pointer, key)) for key, member in inner)), None)


def _has_safety_field(value: Any) -> bool:
    """Whether it holds a policy or is marked private, and so can only be meant as an item."""
    if not isinstance(value, dict):
        return False
    return bool(policy_key(value)) or (bool(value.keys() & {*_KINDS, "page_content"}) and says_private(value))


def _validated(items: list[Any]) -> list[Any]:
    """Validated here, so that the error names the file that holds them."""
    items = [_without_description(item) for item in items]
    try:
        read_case({"draft": "", "evidence": items})
    except InputError as error:
        raise type(error)(f"{str(error).removeprefix('evidence: ')} ({_AS_DATA})") from None
    return items


def _without_description(item: Any) -> Any:
    key = policy_key(item) if isinstance(item, dict) else None
    if key not in (None, "policy"):
        raise InputError(f"unknown key {key!r}; did you mean 'policy'? ({_AS_DATA})")
    return {name: value for name, value in item.items() if name not in _DESCRIPTIVE} if key else item


def _unwrapped(value: dict[str, Any], name: dict[str, str]) -> list[Any] | None:
    """The items of a list that stands under a key, and whatever else stands beside it."""
    for key, inner in value.items():
        if isinstance(inner, list) and (key == "evidence" or any(map(_has_safety_field, inner))):
            rest = {
                k: v
                for k, v in value.items()
                if k not in (key, *_DESCRIPTIVE) and not resembles(k, "private")
            }
            if key == "evidence" and rest and not any(map(_has_safety_field, inner)):
                continue
            items = [*_validated(inner), *(as_items(rest, name) if rest else ())]
            if says_private(value):
                items = [{"text": one} if isinstance(one, str) else one for one in items]
                return [{**one, "private": True} for one in items]
            return items
    return None


def as_items(value: Any, name: dict[str, str], *, is_policy: bool = False) -> list[Any]:
    """Evidence items stay what they are. Any other value is a tool's result, or a policy, called `name`."""
    value = plain_json(value)
    if isinstance(value, list) and value:
        if any(map(_has_safety_field, value)):
            return _validated(value)
        if all(isinstance(item, str) or _is_item(item) for item in value):
            return value
    elif _is_item(value):
        return [name | value]
    elif isinstance(value, dict):
        if (items := _unwrapped(value, name)) is not None:
            return items
        if _has_safety_field(value) and not (is_policy and not value.keys() & _KINDS):
            return _validated([name | value])
        if is_policy:
            table = {key: one for key, one in value.items() if not resembles(key, "private")}
            _refuse_private(table)
            return [name | {"policy": table} | ({"private": True} if says_private(value) else {})]
    _refuse_private(value)
    return [name | {"json": value}]


def _refuse_private(value: Any) -> None:
    if place := _private_at(value):
        raise InputError(
            f"{place} is marked private, but is no evidence item; to keep it from the user, "
            f'write {{"json": ..., "private": true}}; {_AS_DATA}'
        )
