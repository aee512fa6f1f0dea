"""`groundcritic pair`."""

from pathlib import Path
from typing import Annotated

import typer

from groundcritic.cli.display import Display, Reviews, Save, keep_result
from groundcritic.cli.flags import argument, flag
from groundcritic.cli.output import FAILED, PASSED, UNCHECKED
from groundcritic.render.pair import pair_page, show_pair
from groundcritic.study.pairing import run


def pair(
    a: Annotated[Path | None, argument("A", "One rendering of the source.")] = None,
    b: Annotated[Path | None, argument("B", "The other.")] = None,
    design: Annotated[
        Path | None, flag("FILE", "Landmarks, controls, lists and limits. It may name A and B too.")
    ] = None,
    reviews: Reviews = None,
    save: Save = None,
    *,
    display: Display,
) -> None:
    """Test whether two renderings of one source are matched well enough to be a held-out control.

    Exit status: 0 qualified, 1 not qualified, 2 a file could not be read or the result is void.
    """
    if a and not b and not design and a.suffix.lower() in (".yaml", ".yml", ".json", ".toml"):
        a, design = None, a
    result = run.pair(a, b, design=design, reviews=reviews)
    keep_result(result, result.inputs, design, save)  # First, in case the reader closes the pipe.
    display.protect(design, reviews, inputs=result.inputs)
    display.show(result, show_pair, pair_page)
    raise typer.Exit(UNCHECKED if result.void else PASSED if result.qualified else FAILED)
