"""A draft with its evidence: the critic's whole input."""

from collections import Counter
from collections.abc import Iterable, Mapping
from datetime import datetime
from difflib import get_close_matches
from typing import Annotated, Any, Literal, NamedTuple, Self

from pydantic import BeforeValidator, ConfigDict, Field, SkipValidation, field_validator, model_validator

from groundcritic.types import limits
from groundcritic.types.checklist import Checklist, Names
from groundcritic.types.errors import InputError, LimitError
from groundcritic.types.evidence import Evidence, Policy, Snippet, ToolResult, parse_evidence
from groundcritic.types.model import Model
from groundcritic.types.safety_fields import policy_key, says_private
from groundcritic.types.values import Json, characters, plain_json

Draft = str | dict[str, Any] | list[Any]
_MISPLACED = {"must_cite", "require_cites", "must_mention", "required_tests", "allow_chat", "known_names"}


def _draft(value: Any) -> Any:
    draft = plain_json(value)
    if not isinstance(draft, str | dict | list):
        raise ValueError(f"expected text or a JSON object, not {'null' if draft is None else repr(draft)}")
    if characters(draft) > limits.MAX_DRAFT_CHARS:
        raise LimitError(f"is longer than {limits.MAX_DRAFT_CHARS:,} characters")
    return draft


def _size(item: Evidence) -> int:
    if isinstance(item, Snippet):
        return len(item.text)
    if isinstance(item, ToolResult):
        return characters([item.data, item.error, item.args])
    return characters(item.policy if isinstance(item, Policy) else item.tests)


class Call(Model):
    """A tool call that has not run yet. Its arguments are checked as a write."""

    id: str
    tool: str
    args: Json
    """An object, or the model's text for one."""


class EarlierTurn(NamedTuple):
    """What the user or the assistant said before the draft."""

    role: Literal["user", "assistant"]
    text: str
    after: int
    """How many of the case's evidence items came before it."""


def _is_turn(row: Any) -> bool:
    match row:
        case ["user" | "assistant", str(), int(after)]:
            return after >= 0
    return False


class Case(Model):
    """Other fields (`label`, `spans`, `group`, ...) are kept in `model_extra` and never reach a rule."""

    model_config = ConfigDict(extra="allow")

    id: str | None = None
    question: str | None = None
    """What the user said: context, not evidence."""
    draft: Annotated[Draft, BeforeValidator(_draft)]
    evidence: SkipValidation[list[Evidence]]
    cited: Names = Field(default_factory=list)
    truncated: bool = False
    now: datetime | None = None
    checklist: Checklist = Field(default_factory=Checklist)
    pending_calls: list[Call] | None = None
    """Set for a transcript's last turn. `limits` then apply to these calls, and not to the text."""
    earlier_turns: SkipValidation[tuple[EarlierTurn, ...]] = Field(default=(), exclude=True, repr=False)
    """Set by the transcript reader. They tell which record is meant, and which calls answer which request."""

    @model_validator(mode="before")
    @classmethod
    def _refuse_misplaced_keys(cls, data: Any) -> Any:
        if not isinstance(data, Mapping):
            return data
        for key in data.keys() - cls.model_fields.keys():
            # Such a field would be carried along in silence, and its checks would never run.
            if key in _MISPLACED or (key == "limits" and isinstance(data[key], list)):
                raise ValueError(f"{key!r} belongs inside 'checklist'")
            if close := get_close_matches(str(key).lower(), ["checklist", "truncated"], cutoff=0.85):
                raise ValueError(f"unknown key {key!r}; did you mean {close[0]!r}?")
            if says_private({key: data[key]}) or policy_key({key: data[key]}):
                raise ValueError(f"{key!r} does nothing here; it belongs in an item of 'evidence'")
        return {k: v for k, v in data.items() if v is not None or k not in ("checklist", "truncated")}

    @field_validator("question")
    @classmethod
    def _question_fits(cls, question: str | None) -> str | None:
        if question and len(question) > limits.MAX_QUESTION_CHARS:
            raise LimitError(f"is longer than {limits.MAX_QUESTION_CHARS:,} characters")
        return question

    @field_validator("earlier_turns", mode="before")
    @classmethod
    def _read_earlier_turns(cls, turns: Any) -> Any:
        match turns:
            case [*rows] if all(map(_is_turn, rows)):
                return tuple(map(EarlierTurn._make, rows))
        raise ValueError("is filled from a transcript; give the conversation under 'messages'")

    @field_validator("evidence", mode="before")
    @classmethod
    def _read_evidence(cls, value: Any) -> list[Evidence]:
        if isinstance(value, str | Mapping | Evidence):
            value = [value]
        if value is not None and not isinstance(value, Iterable):
            raise ValueError(f"expected a list, not {type(value).__name__}")
        items: list[Evidence] = []
        for position, item in enumerate(() if value is None else value, 1):
            if position > limits.MAX_EVIDENCE_ITEMS:
                raise LimitError(f"has more than {limits.MAX_EVIDENCE_ITEMS:,} items")
            try:
                items.append(parse_evidence(item, position))
            except InputError as error:
                raise type(error)(f"item {position}: {error}") from None
        if sum(map(_size, items)) > limits.MAX_EVIDENCE_CHARS:
            raise LimitError(f"is longer than {limits.MAX_EVIDENCE_CHARS:,} characters")
        return items

    @model_validator(mode="after")
    def _ids_are_unique(self) -> Self:
        for name, count in Counter(item.id for item in self.evidence).items():
            if count > 1:
                raise ValueError(
                    f"evidence: {count} items have the id {name!r}, so a cite or finding could mean either; "
                    "give each its own id (calls of one tool share 'tool')"
                )
        return self

    def as_json(self) -> dict[str, Any]:
        """All that a check reads, in a form from which `Case.parse` gives the same case again."""
        fields = self.model_dump(
            mode="json", include=Case.model_fields.keys() - {"evidence"}, exclude_unset=True
        )
        fields["evidence"] = [
            ({"json": None} if isinstance(item, ToolResult) else {}) | item.model_dump(exclude_unset=True)
            for item in self.evidence
        ]
        return fields | ({"earlier_turns": [*map(list, self.earlier_turns)]} if self.earlier_turns else {})
