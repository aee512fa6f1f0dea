"""The claims file. A misspelt key stops the run; a claim that is incomplete or wrong is a SPEC-ERROR."""

from collections.abc import Callable
from graphlib import CycleError, TopologicalSorter
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, NonNegativeInt, ValidationError, WrapValidator, model_validator

from groundcritic.study.formats import ONLY_TEXT, AuthorMaker, Texts, Version, require_text, require_unique
from groundcritic.study.predictions import Prediction
from groundcritic.study.witness import Scope, WitnessOrPath
from groundcritic.types.model import Model, explain, suggest

LetterCase = Literal["sensitive", "ignore"]
MIN_ATTESTATION = 0.70


def _count_or_list(value: Any) -> Any:
    if isinstance(value, list) or value is None:
        return require_text(value)
    if not str(value).strip().removesuffix(".0").isdecimal():
        raise ValueError(f"expected a whole number, or a list of every match, and not {value!r}")
    return value


class CountRule(Model):
    """What to count. It needs `scope`, `case`, and `word` or `pattern`."""

    word: Annotated[str | None, ONLY_TEXT] = Field(
        default=None, description="A word or phrase, matched whole and folded."
    )
    pattern: str | None = Field(
        default=None, description="A regular expression. Only its spaces and apostrophes are folded."
    )
    lemma: str | None = Field(
        default=None, description="A dictionary form, for the reader; it is never searched."
    )
    scope: Scope | None = None
    case: LetterCase | None = None


class Statement(Model):
    id: str
    statement: str | None = Field(default=None, description="The claim in the author's words.")
    rests_on: Texts = Field(default_factory=list, description="Ids; if one fails, this is withheld.")
    load_bearing: bool = Field(default=False, description="If this fails or is withheld, the study halts.")


class Claim(Statement):
    """A quotation or a count."""

    witness: str | None = Field(default=None, description="Left out, a quotation is sought in every witness.")
    quote: Annotated[str | list[str] | None, ONLY_TEXT] = Field(
        default=None, description="A quotation, or its parts in order."
    )
    max_gap: NonNegativeInt | None = Field(
        default=None, description="The most characters that one elision may hide."
    )
    typography: bool = Field(
        default=False, description="Makes `_underscores_` part of the claim, and a pattern exact."
    )
    case: LetterCase | None = Field(default=None, description="For a quotation; `sensitive` if left out.")
    lemma: str | None = Field(
        default=None, description="A dictionary form, for the reader; it is never searched."
    )
    count: CountRule | None = None
    expect: Annotated[NonNegativeInt | list[str] | None, BeforeValidator(_count_or_list)] = Field(
        default=None, description="The count (0 claims absence), or a list of every match."
    )


class Malformed(Claim):
    """Stands in for a claim with a wrong value, so that the others still get their results."""

    fault: str


def _or_malformed(data: Any, validate: Callable[[Any], Claim]) -> Claim:
    try:
        return validate(data)
    except ValidationError as error:
        # A fault in `id`, `rests_on` or `load_bearing` stops the run. So does a misspelt key.
        if any(
            not item["loc"] or item["loc"][0] in Statement.model_fields or "unknown key" in item["msg"]
            for item in error.errors()
        ):
            raise
        kept = {key: value for key, value in data.items() if key in Statement.model_fields}
        return Malformed(**kept, fault=str(explain(error)))


class Reading(Statement):
    """An interpretation. The audit cannot check it, but withholds it if what it rests on fails."""


class Review(Model):
    """A person's view of a result. It is shown beside the status and never changes it."""

    claim: str
    decision: Literal["accept", "reject"]
    note: str = Field(min_length=1)
    by: str | None = None


class Claims(Model):
    """Claims about stored texts, for `groundcritic audit`."""

    version: Version = 1
    author_maker: AuthorMaker = None
    witnesses: dict[str, WitnessOrPath] = Field(min_length=1)
    claims: list[Annotated[Claim, WrapValidator(_or_malformed)]] = Field(min_length=1)
    readings: list[Reading] = Field(default_factory=list)
    min_attestation: float = Field(
        default=MIN_ATTESTATION, ge=0, le=1, description="Below this the study halts."
    )
    predictions: list[Prediction] = Field(default_factory=list)
    reviews: list[Review] = Field(default_factory=list)

    @model_validator(mode="after")
    def _ids_agree(self) -> Self:
        statements: list[Statement] = [*self.claims, *self.readings]
        require_unique((item.id for item in statements), "claims")
        require_unique((item.id for item in self.predictions), "predictions")
        ids = {item.id for item in statements}
        for item in statements:
            for name in item.rests_on:
                if name not in ids:
                    raise ValueError(f"{item.id!r} rests on {name!r}, which is no id; {suggest(name, ids)}")
        try:
            TopologicalSorter({item.id: item.rests_on for item in statements if item.rests_on}).prepare()
        except CycleError as error:
            raise ValueError(f"claims rest on each other in a circle: {', '.join(error.args[1])}") from None
        return self
