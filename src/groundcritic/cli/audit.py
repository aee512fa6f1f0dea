"""`groundcritic audit`."""

from pathlib import Path
from typing import Annotated

import typer

from groundcritic.cli.display import Display, Reviews, Save, keep_result
from groundcritic.cli.flags import argument, flag
from groundcritic.cli.output import FAILED, PASSED, UNCHECKED, print_error
from groundcritic.render.audit import audit_page, show_audit
from groundcritic.study.auditing import run


def audit(
    claims: Annotated[Path, argument("CLAIMS", "A claims file (YAML or JSON), or a Markdown page.")],
    more: Annotated[list[Path] | None, typer.Argument(hidden=True, metavar="")] = None,
    witness: Annotated[
        list[Path] | None, flag("FILE...", "The texts in which to seek a Markdown page's quotations.")
    ] = None,
    reviews: Reviews = None,
    save: Save = None,
    *,
    display: Display,
) -> None:
    """Verify quotations and counts against their texts.

    Exit status: 0 all attested, 1 something was not, 2 something could not be read or checked.
    """
    # `--witness texts/*.txt` gives the option one file, and leaves the others as arguments.
    if more and not witness:
        raise typer.BadParameter("give one claims file; the texts for a Markdown page go after --witness")
    result = run.audit(claims, [*(witness or ()), *(more or ())], reviews=reviews)
    keep_result(result, result.inputs, claims, save)  # First, in case the reader closes the pipe.
    display.protect(None if witness else claims, reviews, inputs=result.inputs)
    display.show(result, show_audit, audit_page, json=result.claims)
    for reason in result.halt_reasons if display.chosen == "json" else ():
        print_error(reason, "halted")
    unchecked = any(claim.status == "SPEC-ERROR" for claim in result.claims)
    raise typer.Exit(UNCHECKED if unchecked else PASSED if result.ok else FAILED)
