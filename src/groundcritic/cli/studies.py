"""What the study commands share: their options, keeping a result, and showing it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

import typer

from groundcritic.cli.output import json_line, print_error, print_text, terminal_style
from groundcritic.render.study import Screen
from groundcritic.study.records import Inputs, record_path, result_path, write_record
from groundcritic.types.errors import InputError
from groundcritic.types.model import Model

R = TypeVar("R")


def option(text: str, metavar: str | None = None, *names: str) -> Any:
    return typer.Option(*names, help=text, metavar=metavar, show_default=False)


Save = Annotated[
    Path | None,
    option("Keep the whole result here, as JSON. A frozen design's is kept beside it by default.", "FILE"),
]
Reviews = Annotated[Path | None, option("People's decisions, kept apart from the raw results.", "FILE")]
Format = Annotated[
    Literal["text", "json", "html"] | None, option("text (the default), json or html.", "FORMAT")
]
Output = Annotated[
    Path | None, option("Write here, in the format of the extension.", "FILE", "--output", "-o")
]
DryRun = Annotated[bool, option("Print the calls and their worst-case cost.", None, "--dry-run")]
_FORMATS = {".html": "html", ".htm": "html", ".json": "json", ".jsonl": "json"}


@dataclass(frozen=True, slots=True)
class Display:
    format: str | None
    output: Path | None = None

    @property
    def chosen(self) -> str:
        return self.format or _FORMATS.get(self.output.suffix.lower() if self.output else "", "text")

    def protect(self, *inputs: Path | None) -> None:
        """Refuses an output that would overwrite an input."""
        if self.output and any(path and path.resolve() == self.output.resolve() for path in inputs):
            raise InputError(f"{self.output}: is also an input, and would be overwritten")

    def show(
        self,
        result: R,
        lines: Callable[[R, Screen], Iterable[str]],
        page: Callable[[R], str] | None = None,
        json: Iterable[Any] | None = None,
    ) -> None:
        """`json` are the values to print, one a line, in place of the whole result."""
        file = None if str(self.output) == "-" else self.output
        if self.chosen == "json":
            text = "\n".join(map(json_line, [result] if json is None else json))
        elif self.chosen == "text":
            text = "\n".join(lines(result, Screen(*terminal_style(to_file=bool(file)))))
        elif page:
            text = page(result)
        else:
            raise InputError("--dry-run prints text or json")
        if file:
            file.write_text(text + "\n", encoding="utf-8")
        elif text:
            print_text(text)


def files(inputs: Inputs, design: Path | None) -> list[Path]:
    """What a run read, with the design's freeze record."""
    folder = design.parent if design else Path()
    return [*(folder / name for name in inputs.hashes), *([record_path(design)] if design else [])]


def keep(result: Model, inputs: Inputs, design: Path | None, save: Path | None) -> None:
    """Stores the result where the user asked or, for a frozen design, where `study verify` looks."""
    path = save or (result_path(design) if design and inputs.frozen_at else None)
    if path is None:
        return
    if path.exists() and not (path.is_file() and _is_result(path.read_bytes())):
        raise InputError(f"{path} exists and is not a study's result; save under another name")
    write_record(path, result)
    print_error(str(path), "result")


def _is_result(content: bytes) -> bool:
    return not content or (b'"inputs"' in content and b'"hashes"' in content)
