"""What all input formats have in common: no unknown keys, and errors that name the place."""

import re
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from typing import TYPE_CHECKING, Any, Self

from pydantic import BaseModel, ConfigDict, ValidationError, model_validator

from groundcritic.types.errors import InputError, LimitError

Span = tuple[int, int]
"""Half-open code point offsets into the original string."""


def encodable(text: str) -> str:
    """With U+FFFD for each lone surrogate (half of an emoji), which UTF-8 cannot hold. Offsets stay."""
    return text if text.isascii() else re.sub("[\ud800-\udfff]", "\ufffd", text)


def suggest(word: str, known: Iterable[str]) -> str:
    """The end of a message about an unknown key or name: the likely one, or all of them."""
    names = sorted(known)
    close = get_close_matches(word.lower(), names, n=1)
    return f"did you mean {close[0]!r}?" if close else f"expected one of {', '.join(names)}"


def refuse_unknown_arguments(given: Mapping[str, Any], known: type) -> None:
    """`known` is the TypedDict that describes a function's keyword arguments."""
    for name in given.keys() - known.__annotations__.keys():
        raise InputError(f"unknown argument {name!r}; {suggest(name, known.__annotations__)}")


def explain(error: ValidationError) -> InputError:
    """Pydantic's list of errors as one error whose message names each place and cause."""
    problems, kind = [], InputError
    for item in error.errors(include_url=False, include_input=False):
        place = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in item["loc"])
        cause = "is required" if item["type"] == "missing" else item["msg"].removeprefix("Value error, ")
        problems.append(f"{place.lstrip('.')}: {cause}" if place else cause)
        if isinstance(item.get("ctx", {}).get("error"), LimitError):
            kind = LimitError
    return kind("; ".join(problems))


class Model(BaseModel):
    """A frozen input format. Building one from bad data raises `InputError`."""

    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        coerce_numbers_to_str=True,
        validate_by_name=True,
        serialize_by_alias=True,
        defer_build=True,
    )

    if not TYPE_CHECKING:  # Hidden so that type checkers keep deriving each signature from the fields.

        def __init__(self, /, **fields):
            try:
                super().__init__(**fields)
            except ValidationError as error:
                raise explain(error) from None

        # Tells pydantic to validate nested models itself, which keeps the whole path in a message.
        __init__.__pydantic_base_init__ = True

    @classmethod
    def parse(cls, data: object) -> Self:
        """Validate a mapping, or return an instance as it is."""
        try:
            return cls.model_validate(data)
        except ValidationError as error:
            raise explain(error) from None

    @model_validator(mode="before")
    @classmethod
    def _read_mapping(cls, data: Any) -> Any:
        if not isinstance(data, Mapping):
            return data
        fields = cls.__pydantic_fields__
        if cls.model_config.get("extra") == "forbid" and not data.keys() <= fields.keys():
            known = {field.alias or name for name, field in fields.items()}
            for key in data:
                if key not in known and key not in fields:
                    raise ValueError(f"unknown key {key!r}; {suggest(str(key), known)}")
        return {key: encodable(value) if type(value) is str else value for key, value in data.items()}
