"""`groundcritic audit`."""

from pathlib import Path
from typing import Annotated

import typer

from groundcritic.cli import studies
from groundcritic.cli.output import FAILED, PASSED, UNCHECKED, print_error
from groundcritic.render.audit import audit_lines, audit_page
from groundcritic.study.auditing import run

app = typer.Typer()


@app.command()
def audit(
    claims: Annotated[
        Path, typer.Argument(metavar="CLAIMS", help="A claims file (YAML or JSON), or a Markdown page.")
    ],
    more: Annotated[list[Path] | None, typer.Argument(hidden=True, metavar="")] = None,
    witness: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE...", help="The texts in which to seek a Markdown page's quotations."),
    ] = None,
    reviews: studies.Reviews = None,
    format: studies.Format = None,
    output: studies.Output = None,
    save: studies.Save = None,
) -> None:
    """Verify quotations and counts against their texts.

    Exit status: 0 all attested, 1 something was not, 2 something could not be read or checked.
    """
    # `--witness texts/*.txt` gives the option one file, and leaves the others as arguments.
    if more and not witness:
        raise typer.BadParameter("give one claims file; the texts for a Markdown page go after --witness")
    result = run.audit(claims, [*(witness or ()), *(more or ())], reviews=reviews)
    studies.keep(result, result.inputs, claims, save)  # First, in case the reader closes the pipe.
    display = studies.Display(format, output)
    display.protect(reviews, *studies.files(result.inputs, None if witness else claims))
    display.show(result, audit_lines, audit_page, json=result.claims)
    for reason in result.halt_reasons if display.chosen == "json" else ():
        print_error(reason, "halted")
    unchecked = any(claim.status == "SPEC-ERROR" for claim in result.claims)
    raise typer.Exit(UNCHECKED if unchecked else PASSED if result.ok else FAILED)
