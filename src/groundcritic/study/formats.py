"""What the study formats share: lists, ids, paths, and reading a design from a file or a mapping."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from os import PathLike
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

from pydantic import BeforeValidator, Field

from groundcritic.readers.documents import read_document
from groundcritic.readers.text import located, name_of
from groundcritic.types.errors import InputError
from groundcritic.types.model import Model

File = str | PathLike[str]
M = TypeVar("M", bound=Model)
K = TypeVar("K")


def as_list(value: Any) -> Any:
    """People write one item without brackets, and an empty list as a key with nothing after it."""
    return [] if value is None else [value] if isinstance(value, str | int | float) else value


def require_text(value: Any) -> Any:
    """Refuses what YAML did not read as text: 5.50 has become 5.5, so the typed words are lost."""
    for item in value if isinstance(value, list) else [value]:
        if isinstance(item, float | bool):
            raise ValueError(f"{str(item).lower()} was not read as text; put it in quotes")
        if isinstance(item, Mapping | list):
            raise ValueError("expected text; put it in quotes if it has ': ' or brackets in it")
    return value


Version = Annotated[Literal[1], BeforeValidator(lambda value: 1 if value == "1" else value)]
AuthorMaker = Annotated[str | None, Field(description="The maker of the model that wrote this, or `none`.")]
ONLY_TEXT = BeforeValidator(require_text)
"""For words that will be sought in a text."""
Texts = Annotated[list[str], BeforeValidator(as_list, json_schema_input_type=list[str] | str)]


def design_path(folder: Path, name: str) -> Path:
    """A path written in a design, which may have been typed on Windows."""
    return folder / name.replace("\\", "/")


def require_unique(ids: Iterable[str], what: str) -> None:
    for name, count in Counter(ids).items():
        if count > 1:
            raise InputError(f"{count} {what} have the id {name!r}; give each its own")


def reviews_by(reviews: Iterable[M], subject: Callable[[M], K]) -> dict[K, M]:
    """Reviews by what they decide. A second one would silently overrule the first."""
    found: dict[K, M] = {}
    for review in reviews:
        if found.setdefault(subject(review), review) != review:
            raise InputError(f"{subject(review)!r} has two different reviews; keep one")
    return found


def read_format(model: type[M], source: File | Mapping[str, Any]) -> M:
    """A design, from its file or from a mapping."""
    if isinstance(source, Mapping):
        return model.parse(source)
    data = read_document(source)
    with located(name_of(source)):
        if not isinstance(data, Mapping):
            raise InputError(f"expected keys and values ({', '.join(model.model_fields)})")
        return model.parse(data)


def read_items(model: type[M], source: File | Iterable[Any] | None, key: str) -> list[M]:
    """A list given in place, or a file that holds one, bare or under `key`."""
    if source is None or not isinstance(source, str | PathLike):
        data, place = list(source or ()), key
    else:
        data, place = read_document(source), name_of(source)
        data = data[key] if isinstance(data, dict) and list(data) == [key] else data
    if not isinstance(data, list):
        raise InputError(f"{place}: expected a list of {key}")
    items = []
    for number, item in enumerate(data):
        with located(f"{place}[{number}]"):
            items.append(model.parse(item))
    return items


def stored_items(result: Mapping[str, Any], key: str) -> list[dict[str, Any]]:
    """The objects in one list of a stored result, which anyone may have edited."""
    items = result.get(key)
    return [item for item in items if isinstance(item, dict)] if isinstance(items, list) else []


def stored_reviews(result: Mapping[str, Any], key: str) -> list[Any]:
    return [item["review"] for item in stored_items(result, key) if item.get("review")]
