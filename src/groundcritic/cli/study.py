"""`groundcritic study`."""

from functools import partial
from pathlib import Path
from typing import Annotated, Literal

import typer

from groundcritic.cli.output import FAILED, PASSED
from groundcritic.cli.studies import Display, option
from groundcritic.render.study import freeze_lines, verification_lines
from groundcritic.study import freezing, verifying
from groundcritic.study.records import record_path
from groundcritic.types.errors import InputError

app = typer.Typer(help="Lint, freeze, review or verify a study.", no_args_is_help=True, add_completion=False)

Design = Annotated[Path, typer.Argument(metavar="DESIGN", help="A claims file, or a pair or panel design.")]
Format = Annotated[Literal["text", "json"], typer.Option(help="How to print the result.")]


@app.command()
def lint(design: Design, format: Format = "text") -> None:
    """Find a design's faults before it is frozen or paid for.

    Exit status: 0 no blocker, 1 a blocker, 2 not readable.
    """
    from groundcritic.render.panel_design import lint_lines
    from groundcritic.study import linting

    faults = linting.lint(design)
    Display(format).show(faults, lint_lines, json=faults)
    raise typer.Exit(FAILED if any(fault.severity == "blocker" for fault in faults) else PASSED)


@app.command()
def review(
    design: Design,
    model: Annotated[str | None, option("The model to ask.", "NAME")] = None,
    base_url: Annotated[str | None, option("Its OpenAI-compatible server.", "URL")] = None,
    maker: Annotated[str | None, option("Its maker: not the author's.", "NAME")] = None,
    price: Annotated[str | None, option("Its dollars per million tokens.", "IN,OUT")] = None,
    max_tokens: Annotated[int, typer.Option(min=1, help="The longest reply.")] = 2000,
    resolve: Annotated[int | None, option("The objection to settle.", "NUMBER")] = None,
    disposition: Annotated[
        Literal["fixed", "rejected", "accepted"] | None, option("What became of it.", None, "--as")
    ] = None,
    note: Annotated[str | None, option("Why.", "TEXT")] = None,
    format: Format = "text",
) -> None:
    """Ask another maker's model for objections to a design, list them, or settle one.

    Exit status: 0 no blocker is open, 1 one is, 2 no review could be had.
    """
    from groundcritic.cli.prices import read_price
    from groundcritic.llm import OpenAIChat
    from groundcritic.render.panel_design import review_lines
    from groundcritic.study import reviewing

    asking, settling = any((model, base_url, maker)), any((resolve is not None, disposition, note))
    if model and base_url and maker and not settling:
        chat = OpenAIChat(model, base_url, price=read_price(price))
        record = reviewing.review(design, chat, maker=maker, max_tokens=max_tokens)
    elif resolve is not None and disposition and note and not asking:
        record = reviewing.resolve_objection(design, resolve, disposition, note)
    elif not asking and not settling and reviewing.review_path(design).exists():
        record = reviewing.read_review(design)
    else:
        raise InputError(
            "to get a review, give --model, --base-url and --maker; to settle an objection, --resolve, --as "
            "and --note"
        )
    Display(format).show(record, review_lines)
    raise typer.Exit(FAILED if record.blocked else PASSED)


@app.command()
def freeze(
    design: Design,
    amend: Annotated[str | None, option("Freeze a changed design again, for this reason.", "REASON")] = None,
    format: Format = "text",
) -> None:
    """Record the hashes of a design and of every file that it names."""
    Display(format).show(freezing.freeze(design, amend=amend), partial(freeze_lines, record_path(design)))


@app.command()
def verify(
    design: Design,
    result: Annotated[
        Path | None, typer.Argument(metavar="[RESULT]", help="Default: the result kept beside the design.")
    ] = None,
    format: Format = "text",
) -> None:
    """Check the frozen files, and recompute every value of the result.

    Exit status: 0 verified, 1 a file or the result was changed, 2 not frozen or not readable.
    """
    verification = verifying.verify(design, result)
    Display(format).show(verification, verification_lines)
    raise typer.Exit(PASSED if verification.ok else FAILED)
