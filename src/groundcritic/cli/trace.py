"""`groundcritic trace`."""

import time
from collections.abc import Iterator
from contextlib import redirect_stdout
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any, Literal

import typer
from typer.core import TyperGroup

from groundcritic.cli.output import print_error, print_json, print_text
from groundcritic.cli.studies import Display, Output
from groundcritic.loop.summary import as_cases, summarise
from groundcritic.render.traces import listing, run_line, run_text, summary_text
from groundcritic.store import Store
from groundcritic.store.checks import prune_checks
from groundcritic.store.database import DEFAULT_STORE
from groundcritic.store.routes import all_conductances
from groundcritic.store.runs import Run, find_run, load_runs, prune
from groundcritic.store.withheld import withheld
from groundcritic.types.errors import InputError

StoreFile = Annotated[Path | None, typer.Option("--store", metavar="FILE", help=f"Default: {DEFAULT_STORE}.")]
Format = Annotated[Literal["text", "json"] | None, typer.Option("--format", help="Default: text.")]
PageFormat = Annotated[
    Literal["text", "json", "html"] | None, typer.Option("--format", help="Default: text.")
]
Pattern = Annotated[str | None, typer.Option(metavar="NAME", help="Only the runs of this task pattern.")]


class _Commands(TyperGroup):
    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        """`trace RUN` is short for `trace show RUN`."""
        return super().resolve_command(ctx, args if args[0] in self.commands else ["show", *args])


app = typer.Typer(cls=_Commands, add_completion=False)


def _option(ctx: typer.Context, name: str) -> Any:
    """An option may stand before or after the subcommand."""
    return ctx.params.get(name) or (ctx.parent.params.get(name) if ctx.parent else None)


def _direct_output(ctx: typer.Context) -> str:
    """Sends what is printed to the file of -o, if there is one, and returns the format."""
    output = _option(ctx, "output")
    display = Display(_option(ctx, "format"), None if output in (None, "-") else Path(output))
    display.protect(Path(_option(ctx, "store") or DEFAULT_STORE))
    if display.output:
        ctx.with_resource(redirect_stdout(ctx.with_resource(display.output.open("w", encoding="utf-8"))))
    return display.chosen


def _open(ctx: typer.Context) -> Store:
    return Store(_option(ctx, "store") or DEFAULT_STORE, create=False)


def _runs(ctx: typer.Context, store: Store) -> Iterator[Run]:
    pattern = _option(ctx, "pattern")
    return (run for run in load_runs(store) if pattern in (None, run.last("start").get("pattern")))


@app.callback(invoke_without_command=True)
def trace(
    ctx: typer.Context,
    store: StoreFile = None,
    format: PageFormat = None,
    pattern: Pattern = None,
    output: Output = None,
) -> None:
    """Show stored runs and their routes. With no command: the summary."""
    if ctx.invoked_subcommand:
        if output and ctx.invoked_subcommand != "show":
            raise InputError("-o goes with the summary or with `show`")
        return
    if (chosen := _direct_output(ctx)) == "html":
        from groundcritic.render.html import run_page

        with _open(ctx) as opened:
            print_text(run_page(*map(withheld, _runs(ctx, opened))))
        return
    with _open(ctx) as opened:
        summary = summarise(_runs(ctx, opened))
        routes = {name: row for name, row in all_conductances(opened).items() if pattern in (None, name)}
    if chosen == "json":
        print_json({**asdict(summary), "conductances": routes})
    else:
        print_text(summary_text(summary, routes))


@app.command("list")
def list_runs(
    ctx: typer.Context, store: StoreFile = None, format: Format = None, pattern: Pattern = None
) -> None:
    """One line for each run, oldest first."""
    with _open(ctx) as opened:
        for run in _runs(ctx, opened):
            if _option(ctx, "format") == "json":
                print_json(listing(run))
            else:
                print_text(run_line(run))


@app.command()
def show(
    ctx: typer.Context,
    run: Annotated[str, typer.Argument(help="A run's id or its start, a case's id, or 'last'.")] = "last",
    store: StoreFile = None,
    format: PageFormat = None,
    output: Output = None,
) -> None:
    """Every step of one run, with nothing shortened. Private evidence is withheld."""
    with _open(ctx) as opened:
        found = withheld(find_run(opened, run))
    if (chosen := _direct_output(ctx)) == "json":
        print_json({"status": found.status, **asdict(found)})
    elif chosen == "html":
        from groundcritic.render.html import run_page

        print_text(run_page(found))
    else:
        print_text(run_text(found))


@app.command()
def export(ctx: typer.Context, store: StoreFile = None, pattern: Pattern = None) -> None:
    """Every checked draft as a case for eval, in JSON Lines.

    Until you fill in a case's label, eval compares with the verdict that the critic gave at the time.
    """
    left_out = 0
    with _open(ctx) as opened:
        for run in _runs(ctx, opened):
            for case in as_cases(withheld(run)):
                if case is None:
                    left_out += 1
                else:
                    print_json(case)
    if left_out:
        print_error(f"drafts left out because their verdict rests on private evidence: {left_out:,}", "note")


@app.command("prune")
def prune_runs(
    ctx: typer.Context,
    older_than: Annotated[
        float | None, typer.Option(min=0, metavar="DAYS", help="Delete older runs and checks.")
    ] = None,
    keep: Annotated[int | None, typer.Option(min=0, metavar="N", help="Keep the latest N of each.")] = None,
    labelled: Annotated[bool, typer.Option("--labelled", help="Delete labelled checks too.")] = False,
    store: StoreFile = None,
) -> None:
    """Delete runs and recorded checks for good. Labelled checks, and what routing has learnt, stay."""
    if older_than is None and keep is None:
        raise InputError("say what to delete: --older-than DAYS, --keep N, or both")
    if _option(ctx, "pattern"):
        raise InputError("prune takes no --pattern; it goes by age alone")
    before = None if older_than is None else time.time() - older_than * 86400
    with _open(ctx) as opened:
        runs = prune(opened, before=before, keep=keep)
        checks, kept = prune_checks(opened, before=before, keep=keep, labelled=labelled)
    print_text(
        f"deleted {_counted(runs, 'run')}" + (f" and {_counted(checks, 'check')}" if checks or kept else "")
    )
    if kept:
        print_text(f"kept {_counted(kept, 'labelled check')}; --labelled deletes those too")


def _counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
