"""`groundcritic study`."""

from functools import partial
from pathlib import Path
from typing import Annotated, Literal

import typer

from groundcritic.cli.display import Display
from groundcritic.cli.flags import argument, flag, read_price
from groundcritic.cli.output import FAILED, PASSED
from groundcritic.llm import OpenAIChat
from groundcritic.render.study import show_freeze, show_lint, show_review, show_verification
from groundcritic.study import freezing, reviewing, verifying
from groundcritic.study.faults import blockers
from groundcritic.study.records import record_path, review_path
from groundcritic.types.errors import InputError

app = typer.Typer(help="Lint, freeze, review or verify a study.", no_args_is_help=True, add_completion=False)

Design = Annotated[Path, argument("DESIGN", "A claims file, or a pair or panel design.")]
Format = Annotated[Literal["text", "json"], flag("", "How to print the result.")]


@app.command()
def lint(design: Design, format: Format = "text") -> None:
    """Find a design's faults before it is frozen or paid for.

    Exit status: 0 no blocker, 1 a blocker, 2 not readable.
    """
    faults = freezing.lint(design)
    Display(format).show(faults, show_lint, json=faults)
    raise typer.Exit(FAILED if blockers(faults) else PASSED)


@app.command()
def review(
    design: Design,
    model: Annotated[str | None, flag("NAME", "The model to ask.")] = None,
    base_url: Annotated[str | None, flag("URL", "Its OpenAI-compatible server.")] = None,
    maker: Annotated[str | None, flag("NAME", "Its maker: not the author's.")] = None,
    price: Annotated[str | None, flag("IN,OUT", "Its dollars per million tokens.")] = None,
    max_tokens: Annotated[int, flag("", "The longest reply.", min=1)] = 2000,
    resolve: Annotated[int | None, flag("NUMBER", "The objection to settle.")] = None,
    disposition: Annotated[
        Literal["fixed", "rejected", "accepted"] | None, flag("--as", "What became of it.")
    ] = None,
    note: Annotated[str | None, flag("TEXT", "Why.")] = None,
    format: Format = "text",
) -> None:
    """Ask another maker's model for objections to a design, list them, or settle one.

    Exit status: 0 no blocker is open, 1 one is, 2 no review could be had.
    """
    asking, settling = any((model, base_url, maker)), any((resolve is not None, disposition, note))
    if model and base_url and maker and not settling:
        chat = OpenAIChat(model, base_url, price=read_price(price))
        record = reviewing.review(design, chat, maker=maker, max_tokens=max_tokens)
    elif resolve is not None and disposition and note and not asking:
        record = reviewing.resolve_objection(design, resolve, disposition, note)
    elif not asking and not settling and review_path(design).exists():
        record = reviewing.read_review(design)
    else:
        raise InputError(
            "to get a review, give --model, --base-url and --maker; to settle an objection, --resolve, --as "
            "and --note"
        )
    Display(format).show(record, show_review)
    raise typer.Exit(FAILED if record.blocked else PASSED)


@app.command()
def freeze(
    design: Design,
    amend: Annotated[str | None, flag("REASON", "Freeze a changed design again, for this reason.")] = None,
    format: Format = "text",
) -> None:
    """Record the hashes of a design and of every file that it names."""
    Display(format).show(freezing.freeze(design, amend=amend), partial(show_freeze, record_path(design)))


@app.command()
def verify(
    design: Design,
    result: Annotated[
        Path | None, argument("[RESULT]", "Default: the result kept beside the design.")
    ] = None,
    format: Format = "text",
) -> None:
    """Check the frozen files, and recompute every value of the result.

    Exit status: 0 verified, 1 a file or the result was changed, 2 not frozen or not readable.
    """
    verification = verifying.verify(design, result)
    Display(format).show(verification, show_verification)
    raise typer.Exit(PASSED if verification.ok else FAILED)
