"""The four kinds of evidence."""

from collections.abc import Mapping
from typing import Any, ClassVar, Self

from pydantic import Field, model_validator

from groundcritic.types.errors import InputError
from groundcritic.types.model import Model
from groundcritic.types.safety_fields import says_private
from groundcritic.types.values import Json, JsonObject

CITED_FOR = "groundcritic.cited_for"
"""The metadata key that lists the passages of the draft to which a provider attached this item."""
FROM_SYSTEM = "groundcritic.system"
"""The metadata key that marks a system prompt. It backs rules and facts, and no finding quotes it."""


class _Item(Model):
    id: str = Field(min_length=1)
    private: bool = False
    """The user will not see it: it supports nothing, and a draft may neither cite nor leak it."""
    title: str | None = None
    url: str | None = None
    """A cite may name an item by its id, title or URL."""
    metadata: JsonObject | None = None
    """Carried along; never evidence."""

    @model_validator(mode="before")
    @classmethod
    def _private_in_metadata(cls, data: Any) -> Any:
        metadata = data.get("metadata") if isinstance(data, Mapping) else None
        return {**data, "private": True} if isinstance(metadata, Mapping) and says_private(metadata) else data


class Snippet(_Item):
    """A passage of text."""

    text: str


class ToolResult(_Item):
    """What a tool returned (`json`: any JSON value, or a string), or how it failed (`error`)."""

    tool: str | None = None
    args: Json = None
    data: Json = Field(default=None, alias="json")
    error: Json = None


class TestResults(_Item):
    """A test run: a list of `{name, passed}` or `{name, status}`, or a test runner's own report."""

    __test__: ClassVar[bool] = False  # Keeps pytest from collecting it in users' test modules.

    tests: Json
    tool: str | None = None
    args: Json = None

    @model_validator(mode="after")
    def _is_a_report(self) -> Self:
        if not isinstance(self.tests, list | dict | str):
            raise ValueError("tests must be a list of results, or a test runner's report")
        return self


class Policy(_Item):
    """A table of caps, minimums and windows."""

    policy: JsonObject


Evidence = Snippet | ToolResult | TestResults | Policy


def parse_evidence(item: object, position: int) -> Evidence:
    """An evidence object from itself, a string or a dict. With no id, its 1-based position is its id."""
    if isinstance(item, Evidence):
        return item
    if isinstance(item, str):
        return Snippet(id=str(position), text=item)
    if not isinstance(item, Mapping):
        raise InputError(f"expected a string or an object, not {type(item).__name__}")
    fields: dict[str, Any] = {str(key): value for key, value in item.items()}
    if fields.get("id") is None:
        fields["id"] = str(position)
    if "policy" in fields:
        return Policy.parse(fields)
    if "tests" in fields:
        return TestResults.parse(fields)
    if "json" in fields or "error" in fields or ("text" in fields and fields.keys() & {"tool", "args"}):
        if "text" in fields and "json" not in fields:
            fields["json"] = fields.pop("text")
        return ToolResult.parse(fields)
    if "text" in fields:
        return Snippet.parse(fields)
    raise InputError(
        "needs one of the keys text, json, error, tests or policy; "
        'wrap a tool\'s result as {"id": "name", "json": result}'
    )
