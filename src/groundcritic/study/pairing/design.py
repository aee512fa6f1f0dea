"""The design of a pair test. Everything in it is optional."""

from typing import Annotated, Any, Literal, Self, get_args

from pydantic import BeforeValidator, Field, NonNegativeInt, TypeAdapter, model_validator

from groundcritic.study.formats import ONLY_TEXT, AuthorMaker, Texts, Version, as_list, require_unique
from groundcritic.study.predictions import Prediction
from groundcritic.study.witness import WitnessOrPath
from groundcritic.types.model import Model

GateName = Literal["form", "archaism", "landmarks", "length", "sentence_length", "latinate"]
GATES: tuple[GateName, ...] = get_args(GateName)


class Landmark(Model):
    """A fact of the source that each text must have, in one of its accepted wordings."""

    id: str
    wordings: Annotated[Texts, ONLY_TEXT] = Field(
        min_length=1, description="Matched as whole words in any case; `...` stands for words in between."
    )
    max_gap: NonNegativeInt = Field(
        default=200, description="The most characters that a `...` may stand for."
    )


class LandmarkReview(Model):
    """A person's decision on a landmark that a text seems to lack."""

    landmark: str
    text: str = Field(description="The text's name.")
    decision: Literal["wording", "omission"] = Field(description="Only `wording` clears the miss.")
    note: str = Field(min_length=1)
    quote: str | None = Field(None, description="The text's own words for it; checked if given.")
    by: str | None = None


class Thresholds(Model):
    archaisms_per_1000: float = Field(default=5, ge=0, allow_inf_nan=False)
    length_ratio: float = Field(default=1.15, ge=1, allow_inf_nan=False)
    sentence_length_ratio: float = Field(default=1.20, ge=1, allow_inf_nan=False)
    latinate_difference_per_1000: float = Field(default=15, ge=0, allow_inf_nan=False)
    period_separation_per_1000: float = Field(default=2.0, gt=0, allow_inf_nan=False)


def _listed(value: Any) -> Any:
    """Checks a list on its own, so that an error in it does not add that it is no file name either."""
    return value if isinstance(value, str) else TypeAdapter(list[Landmark]).validate_python(as_list(value))


def _named(value: Any) -> Any:
    """A list of paths stands for texts that are named by them."""
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        return {path: path for path in value}
    return value


NamedTexts = Annotated[
    dict[str, WitnessOrPath],
    BeforeValidator(_named, json_schema_input_type=dict[str, WitnessOrPath] | list[str]),
]
WordList = Annotated[list[str] | str | None, Field(description="A list, or a file with one entry a line.")]


class PairDesign(Model):
    """Two renderings of one source and the rules that they must meet, for `groundcritic pair`."""

    version: Version = 1
    author_maker: AuthorMaker = None
    texts: NamedTexts = Field(default_factory=dict, description="The two texts.")
    landmarks: Annotated[list[Landmark] | str, BeforeValidator(_listed)] = Field(
        default_factory=list, description="A list, or its file."
    )
    reviews: list[LandmarkReview] = Field(default_factory=list)
    other_period: WitnessOrPath | None = Field(None, description="A third text, of another period.")
    negative_controls: NamedTexts = Field(default_factory=dict, description="Texts of which no two may pass.")
    thresholds: Thresholds = Field(default_factory=Thresholds)
    archaisms: WordList = None
    period_spellings: WordList = None
    latinate_suffixes: WordList = None
    not_blind: Annotated[
        list[GateName], BeforeValidator(as_list, json_schema_input_type=list[GateName] | GateName)
    ] = Field(default_factory=list, description="Gates that were set after seeing the texts' figures.")
    predictions: list[Prediction] = Field(default_factory=list)

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if len(self.texts) not in (0, 2):
            raise ValueError(f"texts: a pair is two different texts, and there are {len(self.texts)}")
        if len(self.negative_controls) == 1:
            raise ValueError("negative_controls: it takes two or more texts to make a pairing")
        require_unique((item.id for item in self.predictions), "predictions")
        return self
