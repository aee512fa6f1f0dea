"""`groundcritic pair`."""

from pathlib import Path
from typing import Annotated

import typer

from groundcritic.cli import studies
from groundcritic.cli.output import FAILED, PASSED, UNCHECKED
from groundcritic.render.pair import pair_lines, pair_page
from groundcritic.study.pairing import run

app = typer.Typer()


@app.command()
def pair(
    a: Annotated[Path | None, typer.Argument(metavar="A", help="One rendering of the source.")] = None,
    b: Annotated[Path | None, typer.Argument(metavar="B", help="The other.")] = None,
    design: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Landmarks, controls, lists and limits. It may name A and B too."),
    ] = None,
    reviews: studies.Reviews = None,
    format: studies.Format = None,
    output: studies.Output = None,
    save: studies.Save = None,
) -> None:
    """Test whether two renderings of one source are matched well enough to be a held-out control.

    Exit status: 0 qualified, 1 not qualified, 2 a file could not be read or the result is void.
    """
    if a and not b and not design and a.suffix.lower() in (".yaml", ".yml", ".json", ".toml"):
        a, design = None, a
    result = run.pair(a, b, design=design, reviews=reviews)
    studies.keep(result, result.inputs, design, save)  # First, in case the reader closes the pipe.
    display = studies.Display(format, output)
    display.protect(reviews, *studies.files(result.inputs, design))
    display.show(result, pair_lines, pair_page)
    raise typer.Exit(UNCHECKED if result.void else PASSED if result.qualified else FAILED)
