"""What a pair test finds."""

from typing import Literal

from pydantic import Field

from groundcritic.study.pairing.design import GateName, LandmarkReview
from groundcritic.study.predictions import PredictionResult
from groundcritic.study.records import Inputs
from groundcritic.study.witness import Passage
from groundcritic.types.model import Model

Form = Literal["prose", "verse"]


class TextCounts(Model):
    name: str
    language: str
    form: Form
    line_breaks: int
    """Line breaks inside a sentence."""
    early_breaks: int
    """Those at which the next word would have fitted."""
    capital_breaks: int
    """Those that a capital follows."""
    rhyming_lines: int
    raw_words: int
    """In the whole body, with the title, headings and note marks."""
    words: int
    sentences: int
    mean_sentence_length: float
    archaisms: int
    archaisms_per_1000: float
    archaic_words: dict[str, int]
    latinate: int
    latinate_per_1000: float
    upon: int
    period_spellings: int
    period_spellings_per_1000: float
    period_words: dict[str, int]


class Gate(Model):
    passed: bool | None
    """None if the gate could not run."""
    value: float | None = None
    limit: float | None = None
    message: str
    blind: bool = True
    can_fire: bool | None = None
    """Whether the gate, with these lists and limits, fails a copy of the text that was spoiled for it."""
    probe: str | None = None
    """How that copy was spoiled."""


class LandmarkResult(Model):
    """One landmark in one text. `found` is the raw result, which no review changes."""

    id: str
    text: str
    found: bool
    cleared: bool = False
    """Not found, but a review says that the text has it in other words."""
    passage: Passage | None = None
    nearest: list[Passage] = Field(default_factory=list)
    """For a miss, the passages to read before deciding."""
    review: LandmarkReview | None = None


class Control(Model):
    """A pairing of two negative controls, and the gates that it failed."""

    texts: tuple[str, str]
    fired: list[GateName]
    gates: dict[GateName, Gate]


class Period(Model):
    """Whether period spellings tell the third text from both of the pair."""

    text: TextCounts
    separation: float
    limit: float
    sensitive: bool


class PairResult(Model):
    """`qualified` is true only if all six gates passed, and they rejected negative controls."""

    version: Literal[1] = 1
    kind: Literal["pair"] = "pair"
    qualified: bool
    void: bool
    """A pairing of the negative controls failed no gate, so passing the gates shows nothing."""
    controlled: bool = True
    """False if the design has no negative controls."""
    summary: str
    note: str = "The gates match form and register. They do not show that the two texts are of equal quality."
    texts: list[TextCounts]
    gates: dict[GateName, Gate]
    landmarks: list[LandmarkResult] = Field(default_factory=list)
    period: Period | None = None
    control_texts: list[TextCounts] = Field(default_factory=list)
    controls: list[Control] = Field(default_factory=list)
    predictions: list[PredictionResult] = Field(default_factory=list)
    inputs: Inputs = Field(default_factory=Inputs)

    def __bool__(self) -> bool:
        return self.qualified
