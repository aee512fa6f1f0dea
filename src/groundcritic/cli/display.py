"""How the study commands show a result, and keep it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

from groundcritic.cli.flags import Output, flag
from groundcritic.cli.output import (
    format_of,
    json_line,
    print_error,
    print_text,
    refuse_to_overwrite,
    terminal_style,
)
from groundcritic.render.screen import Screen
from groundcritic.study.records import Inputs, kept_files, result_path, write_record
from groundcritic.types.errors import InputError
from groundcritic.types.model import Model

R = TypeVar("R")
Save = Annotated[
    Path | None,
    flag("FILE", "Keep the whole result here, as JSON. A frozen design's is kept beside it by default."),
]
Reviews = Annotated[Path | None, flag("FILE", "People's decisions, kept apart from the raw results.")]
DryRun = Annotated[bool, flag("--dry-run", "Print the calls and their worst-case cost.")]


@dataclass(frozen=True, slots=True)
class Display:
    format: Annotated[
        Literal["text", "json", "html"] | None, flag("FORMAT", "text (the default), json or html.")
    ] = None
    output: Output = None

    @property
    def chosen(self) -> str:
        return self.format or format_of(self.output)

    def protect(self, design: Path | None, *files: Path | None, inputs: Inputs | None = None) -> None:
        """Refuses to write over a design, what is kept beside it, `files`, or what a run has read."""
        folder = design.parent if design else Path()
        read = [folder / name for name in inputs.hashes] if inputs else []
        refuse_to_overwrite(self.output, [design, *(kept_files(design) if design else ()), *files, *read])

    def show(
        self,
        result: R,
        text: Callable[[R, Screen], None],
        page: Callable[[R], str] | None = None,
        json: Iterable[Any] | None = None,
    ) -> None:
        """`json` are the values to print, one a line, in place of the whole result."""
        if self.chosen == "json":
            shown = "\n".join(map(json_line, [result] if json is None else json))
        elif self.chosen == "text":
            text(result, screen := Screen(*terminal_style(to_file=bool(self.output))))
            shown = str(screen)
        elif page:
            shown = page(result)
        else:
            raise InputError("--dry-run prints text or json")
        print_text(shown, self.output)


def keep_result(result: Model, inputs: Inputs, design: Path | None, save: Path | None) -> None:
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
