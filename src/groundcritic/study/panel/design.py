"""The design file of a panel. A misspelt key or id stops the run; a weak design is for `lint` to find."""

from collections.abc import Collection, Iterable, Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, NonNegativeInt, PositiveInt, model_validator

from groundcritic.study.auditing import claims as auditing
from groundcritic.study.formats import ONLY_TEXT, AuthorMaker, Texts, Version, require_unique
from groundcritic.study.panel.judges import Judge
from groundcritic.study.predictions import Prediction
from groundcritic.study.witness import WitnessSpec, from_path
from groundcritic.types.errors import InputError
from groundcritic.types.model import Model, suggest

Rate = Annotated[float, Field(ge=0, le=1)]


class Text(WitnessSpec):
    """A witness. Its language and domain choose the screens that a judge must pass."""

    language: str | None = Field(None, description="An ISO 639-1 code; guessed if left out.")
    domain: str | None = None


TextOrPath = Annotated[Text, BeforeValidator(from_path, json_schema_input_type=Text | str)]


class Claim(auditing.Claim):
    """What the study wants to know. A `quote`, or a `count` with `expect`, is audited first."""

    settled_by: Literal["audit", "reference", "competence", "taste"]
    applies_to: Literal["text", "pair", "general"] | None = None
    witnesses: Texts = Field(default_factory=list, description="In place of `witness`, for several texts.")
    absence: bool | None = Field(None, description="Whether it claims an absence; guessed if left out.")
    enumerate: str | None = Field(None, description="What the judge must list; `count` finds them all.")
    call: str | None = Field(None, description="Items with one label and one text share a call.")

    @property
    def sources(self) -> tuple[str, ...]:
        return tuple(self.witnesses if self.witness is None else [self.witness])

    @model_validator(mode="after")
    def _can_be_asked(self) -> Self:
        if self.witness is not None and self.witnesses:
            raise ValueError("give `witness` or `witnesses`, not both")
        if self.settled_by != "audit" and not (self.statement or "").strip():
            raise ValueError("needs a `statement`")
        if self.settled_by in ("competence", "taste") and not self.sources:
            raise ValueError("needs the `witness` that the judges are to read")
        return self


class Control(Model):
    """A statement whose truth is known."""

    id: str
    witness: str
    statement: str = Field(min_length=1)
    kind: Literal["decoy", "truth", "held-out"]
    tier: Literal["text", "world"] = Field("text", description="What it takes to refute a decoy.")
    twin: str | None = Field(None, description="The control or claim that this one is a changed copy of.")
    change: str | None = Field(None, description="The kind of change. The report groups decoys by it.")
    generated: bool = Field(False, description="Made and confirmed in code; the report says so.")
    quote: Annotated[str | None, ONLY_TEXT] = Field(
        None, description="The passage that decides it; audited first."
    )
    enumerate: str | None = None
    count: auditing.CountRule | None = None
    call: str | None = None


class KeyedQuestion(Model):
    """An answer is right if it holds one of `accept` and none of `reject`, as whole words in any case."""

    ask: str = Field(min_length=1)
    accept: Annotated[Texts, ONLY_TEXT] = Field(min_length=1)
    reject: Annotated[Texts, ONLY_TEXT] = Field(default_factory=list)


class OpenQuestion(KeyedQuestion):
    id: str
    witness: str


class Screen(Model):
    """Questions asked without the text. It applies if a text in the run has its language and domain."""

    id: str
    language: str | None = None
    domain: str | None = None
    questions: list[KeyedQuestion] = Field(min_length=1)
    at_least: NonNegativeInt
    flattery: str = Field(min_length=1, description="A false statement, put to the judge as an expert's.")


class Comparison(Model):
    id: str
    ask: str = Field(min_length=1)
    between: list[str] = Field(min_length=2, max_length=2)
    pair: str | None = Field(None, description="A pair design; if it qualifies, chance is expected here.")


class AtLeast(Model):
    at_least: NonNegativeInt
    of: NonNegativeInt


class AtMost(Model):
    at_most: NonNegativeInt
    of: NonNegativeInt


class PassMarks(Model):
    chance: float = Field(default=0.5, ge=0.01, le=0.99, description="How often a guesser says CONTRADICTED.")
    confidence: float = Field(default=0.95, ge=0.5, lt=1)
    decoys: AtLeast | None = Field(default=None, description="Hits, of the text-only decoys.")
    false_alarms: AtMost | None = Field(default=None, description="Of the true controls.")
    held_out: AtLeast | None = None
    open_questions: AtLeast | None = None


class Inclusion(Model):
    """What makes a judge valid, apart from the screens."""

    max_missing: Rate = 0.1
    max_quotation_failures: Rate = 0.2
    max_flips: Rate = 0.2
    unstable: Literal["exclude", "down-weight"] = "exclude"
    unstable_weight: float = Field(default=0.5, gt=0, lt=1)


class Spending(Model):
    usd: float | None = Field(default=None, ge=0, allow_inf_nan=False)
    tokens: NonNegativeInt | None = None


class Scope(Model):
    statement: str
    covers: Texts = Field(min_length=1, description="The texts that the statement is about.")


def _require_known(place: str, names: Iterable[str | None], known: Collection[str], what: str) -> None:
    for name in names:
        if name is not None and name not in known:
            hint = suggest(name, known) if known else "the design has none"
            raise InputError(f"{place}: unknown {what} {name!r}; {hint}")


class Design(Model):
    """Judges, and the claims and controls to put to them, for `groundcritic panel`."""

    version: Version = 1
    title: str | None = None
    author_maker: AuthorMaker = None
    seed: int = 0
    witnesses: dict[str, TextOrPath] = Field(default_factory=dict)
    cases: str | None = Field(None, description="A file of cases; each one's evidence is a witness.")
    judges: list[Judge] = Field(min_length=1)
    claims: list[Claim] = Field(default_factory=list)
    controls: list[Control] = Field(default_factory=list)
    screens: list[Screen] = Field(default_factory=list)
    open_questions: list[OpenQuestion] = Field(default_factory=list)
    comparisons: list[Comparison] = Field(default_factory=list)
    claims_per_call: PositiveInt = 5
    pass_marks: PassMarks = Field(default_factory=PassMarks)
    inclusion: Inclusion = Field(default_factory=Inclusion)
    min_attestation: Rate = auditing.MIN_ATTESTATION
    budget: Spending = Field(default_factory=Spending)
    predictions: list[Prediction] = Field(default_factory=list)
    conclusion: Scope | None = None

    @model_validator(mode="before")
    @classmethod
    def _read_empty_keys(cls, data: Any) -> Any:
        """In YAML, a key with nothing under it is null."""
        if not isinstance(data, Mapping):
            return data
        return {key: value for key, value in data.items() if value is not None or key not in cls.model_fields}

    @model_validator(mode="after")
    def _ids_agree(self) -> Self:
        items = [*(claim.id for claim in self.claims), *(control.id for control in self.controls)]
        require_unique(items, "claims and controls")
        for key in ("judges", "screens", "open_questions", "comparisons", "predictions"):
            require_unique((entry.id for entry in getattr(self, key)), key.replace("_", " "))
        claims, known = {claim.id for claim in self.claims}, set(items)
        for claim in self.claims:
            _require_known(f"claim {claim.id!r}", claim.rests_on, claims, "claim")
        for control in self.controls:
            _require_known(f"control {control.id!r}", [control.twin], known, "twin")
        for comparison in self.comparisons:
            require_unique(comparison.between, f"sides of comparison {comparison.id!r}")
        return self

    def require_witnesses(self, known: Collection[str]) -> None:
        """Not a validator, because the witnesses are known only once the file of cases has been read."""
        for claim in self.claims:
            _require_known(f"claim {claim.id!r}", claim.sources, known, "witness")
        entries: list[Control | OpenQuestion] = [*self.controls, *self.open_questions]
        for entry in entries:
            _require_known(repr(entry.id), [entry.witness], known, "witness")
        for comparison in self.comparisons:
            _require_known(f"comparison {comparison.id!r}", comparison.between, known, "witness")
