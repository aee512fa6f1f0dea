"""JSON Pointers (RFC 6901), and references of the form `ID#/pointer`."""

from collections.abc import Iterator
from typing import Any, NamedTuple


class Leaf(NamedTuple):
    pointer: str
    path: tuple[str, ...]
    """The keys that lead to it, without list indexes."""
    value: Any


def leaves(value: Any, pointer: str = "", path: tuple[str, ...] = ()) -> Iterator[Leaf]:
    """Each scalar of a JSON value."""
    if isinstance(value, dict):
        for key, item in value.items():
            yield from leaves(item, child(pointer, key), (*path, key))
    elif isinstance(value, list):
        for position, item in enumerate(value):
            yield from leaves(item, child(pointer, position), path)
    else:
        yield Leaf(pointer, path, value)


def child(pointer: str, key: str | int) -> str:
    """The pointer to `key` inside the value at `pointer`."""
    return f"{pointer}/{str(key).replace('~', '~0').replace('/', '~1')}"


def parts(pointer: str) -> list[str]:
    return [part.replace("~1", "/").replace("~0", "~") for part in pointer.split("/")[1:]]


def resolve(document: Any, pointer: str) -> Any:
    """The value at `pointer`. Raises `LookupError` where there is none, since null is a value."""
    if pointer and not pointer.startswith("/"):
        raise LookupError(pointer)
    for part in parts(pointer):
        if isinstance(document, dict):
            document = document[part]
        elif isinstance(document, list) and part.isascii() and part.isdigit() and len(part) < 12:
            document = document[int(part)]
        else:
            raise LookupError(pointer)
    return document


def within(pointer: str, parent: str) -> bool:
    """Whether `pointer` is `parent` or lies below it."""
    return pointer == parent or pointer.startswith(parent + "/")


def split_reference(reference: str) -> tuple[str, str | None]:
    """`ID#/pointer` as (id, pointer). The pointer is None where the text is no such reference."""
    name, mark, rest = reference.partition("#/")
    if mark:
        return name, "/" + rest
    return (reference[:-1], "") if reference.endswith("#") else (reference, None)


def put(document: Any, pointer: str, value: Any) -> Any:
    """Set the value at `pointer` in place, and return the document."""
    if not pointer:
        return value
    parent, key = resolve(document, pointer.rpartition("/")[0]), parts(pointer)[-1]
    parent[int(key) if isinstance(parent, list) else key] = value
    return document
