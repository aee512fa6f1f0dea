"""What a caller demands of a draft, beyond being backed by the evidence."""

from typing import Annotated, Any, Self

from pydantic import AfterValidator, BeforeValidator, Field, StrictFloat, StrictInt, model_validator

from groundcritic.types.model import Model
from groundcritic.types.values import Json


def _pointer(text: str) -> str:
    if text and not text.startswith("/"):
        raise ValueError(f"{text!r} is not a JSON Pointer; write '/{text}'")
    return text


def listed(value: Any) -> Any:
    """One name where a list is expected is a list of one, and null is an empty list."""
    return [] if value is None else [value] if isinstance(value, str | int) else value


Pointer = Annotated[str, AfterValidator(_pointer)]
Names = Annotated[list[str], BeforeValidator(listed)]
Bound = StrictInt | StrictFloat | str
"""A number, or `ID#/pointer` to one in the evidence."""


class Limit(Model):
    """A bound on one field of a write."""

    field: Pointer
    max: Bound | None = None
    min: Bound | None = None
    within_days: Bound | None = None
    """The field is a date at most this many days before the case's `now`."""
    currency: str | None = None
    """The currency of the bounds, where the evidence does not give it."""
    tool: str | None = None
    """Holds only for pending calls of this tool; by default for every write."""

    @model_validator(mode="after")
    def _bounds_something(self) -> Self:
        if self.max is None and self.min is None and self.within_days is None:
            raise ValueError("a limit needs max, min or within_days")
        return self


class Vendors(Model):
    """With `allow`, no other vendor may be named. One in `deny` may never be."""

    allow: Names | None = None
    deny: Names = Field(default_factory=list)


class Allowance(Model):
    """An exception in a checklist: a finding of this rule on these very words does not block."""

    rule: str
    text: str = Field(min_length=1)
    tool: str | None = None
    """Holds only in pending calls of this tool."""

    @model_validator(mode="after")
    def _rule_allows_exceptions(self) -> Self:
        if self.rule in ("policy-limit", "private-evidence"):
            raise ValueError(f"{self.rule} takes no exception; change the limit or the evidence")
        return self

    def covers(self, rule: str, text: str | None, tool: str | None) -> bool:
        same = self.text.casefold().split() == (text or "").casefold().split()
        return same and self.rule == rule and self.tool in (None, tool)


class Checklist(Model):
    """Every key is optional. An unknown key is an error, because a typo would switch a check off."""

    must_cite: Names = Field(default_factory=list)
    require_cites: bool = False
    must_mention: Names = Field(default_factory=list)
    required_tests: Names = Field(default_factory=list)
    vendors: Vendors | None = None
    promises: bool = True
    limits: list[Limit] = Field(default_factory=list)
    json_schema: Json = Field(default=None, alias="schema")
    ground: list[Pointer] | None = None
    known_names: Names = Field(default_factory=list)
    aliases: dict[str, Names] = Field(default_factory=dict)
    """For a name as the evidence has it, the other names that a draft may use."""
    exceptions: list[Allowance] = Field(default_factory=list)
    allow_chat: bool = False
    warn: Names = Field(default_factory=list)

    @property
    def limited_tools(self) -> set[str]:
        return {limit.tool for limit in self.limits if limit.tool is not None}

    def over(self, base: "Checklist") -> "Checklist":
        """This checklist, with `base` supplying each key that it does not set."""
        if not base.model_fields_set:
            return self
        return base.model_copy(update={name: getattr(self, name) for name in self.model_fields_set})
