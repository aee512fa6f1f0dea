"""What the study tools share on a terminal: labelled lines, passages, predictions and the freeze."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from rich.cells import cell_len
from rich.style import Style

from groundcritic.render.excerpts import shorten, wrap
from groundcritic.render.safe import one_line
from groundcritic.study.predictions import PredictionResult
from groundcritic.study.records import FreezeRecord, Inputs
from groundcritic.study.witness import Passage

if TYPE_CHECKING:
    from groundcritic.study.verifying import Verification

_COLOURS = {True: "bold green", False: "bold red", None: "bold yellow"}
_PROBLEMS_SHOWN = 20


@dataclass(frozen=True, slots=True)
class Screen:
    width: int = 100
    colour: bool = False

    def lines(self, text: str, indent: int = 0) -> Iterator[str]:
        """Wrapped. Later rows are indented further, so users' text cannot pose as a result."""
        first, *rest = wrap(" ".join(text.split()), self.width - indent - 2)
        yield " " * indent + first
        yield from (" " * (indent + 2) + row for row in rest)

    def labelled(self, label: str, good: bool | None, text: str, indent: int = 0) -> Iterator[str]:
        """A label that is green, red or (for None) yellow, and text after it."""
        first, *rest = self.lines(f"{label} {text}", indent)
        yield first.replace(label, Style.parse(_COLOURS[good]).render(label), 1) if self.colour else first
        yield from rest

    def passage(self, passage: Passage, lead: str = "", indent: int = 4) -> Iterator[str]:
        words = f"{passage.before}⟦{shorten(passage.text, 3 * self.width)}⟧{passage.after}"
        return self.lines(f"{lead} line {passage.line}, column {passage.column}: {words}", indent)


def table_lines(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    """The first column is set to the left, and the others to the right."""
    safe = [[one_line(cell) for cell in row] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*safe, strict=True)]
    for row in safe:
        first, *gaps = (" " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True))
        yield "  ".join([row[0] + first, *map(str.__add__, gaps, row[1:])])


def prediction_lines(results: Iterable[PredictionResult], screen: Screen) -> Iterator[str]:
    for result in results:
        value = f"{result.value:.4g}" if isinstance(result.value, float) else str(result.value)
        value = value.lower() if isinstance(result.value, bool) else value
        found = "it could not be measured" if result.value is None else f"it is {value}"
        text = f"{result.id}: predicted that {result.measure} {result.condition}; {found}."
        good = {"held": True, "failed": False}.get(result.outcome)
        yield from screen.labelled(result.outcome.upper(), good, f"{text} {result.meaning or ''}")


def inputs_line(inputs: Inputs) -> str:
    if inputs.frozen_at is None:
        return "The design is not frozen."
    amended = f" Amended after an earlier freeze: {'; '.join(inputs.amendments)}" if inputs.amendments else ""
    return one_line(f"Frozen at {inputs.frozen_at}; no file has changed.{amended}")


def study_page(template: str, result: Any, **values: Any) -> str:
    from groundcritic.render.html.document import render  # Late: most runs make no page.

    return render(template, result=result, **values)


def freeze_lines(path: Path, record: FreezeRecord, screen: Screen) -> Iterator[str]:
    yield from (f"{digest[:12]}  {one_line(name)}" for name, digest in record.hashes.items())
    yield one_line(f"Frozen at {record.frozen_at}, in {path}.")


def verification_lines(result: "Verification", screen: Screen) -> Iterator[str]:
    for problem in result.problems[:_PROBLEMS_SHOWN]:
        yield from screen.labelled("FAIL", False, shorten(problem, 4 * screen.width))
    if len(result.problems) > _PROBLEMS_SHOWN:
        yield f"and {len(result.problems) - _PROBLEMS_SHOWN} more (--format json lists all)"
    if result.ok and result.reworded:
        places = shorten(", ".join(result.reworded), 2 * screen.width)
        yield from screen.labelled("NOTE", None, f"Worded otherwise today, so not vouched for: {places}")
    if result.ok:
        values = f"all {result.values:,} values of {result.result} follow from the inputs"
        ending = values if result.result else "there is no result yet to recompute"
        yield from screen.labelled("OK", True, f"No frozen file has changed, and {ending}.")
