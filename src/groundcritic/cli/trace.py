"""`groundcritic trace`."""

import time
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any, Literal

import typer
from typer.core import TyperGroup

from groundcritic.cli.flags import Output, StoreFile, flag
from groundcritic.cli.output import (
    format_of,
    json_line,
    print_error,
    print_json,
    print_text,
    refuse_to_overwrite,
)
from groundcritic.loop.summary import as_cases, summarise
from groundcritic.render.screen import counted
from groundcritic.render.traces import listing, run_line, run_text, summary_text
from groundcritic.store import Store
from groundcritic.store.checks import prune_checks
from groundcritic.store.database import DEFAULT_STORE
from groundcritic.store.routes import all_conductances
from groundcritic.store.runs import Run, find_run, load_runs, prune
from groundcritic.store.withheld import withheld
from groundcritic.types.errors import InputError

Format = Annotated[Literal["text", "json"] | None, flag("--format", "Default: text.")]
PageFormat = Annotated[Literal["text", "json", "html"] | None, flag("--format", "Default: text.")]
Pattern = Annotated[str | None, flag("NAME", "Only the runs of this task pattern.")]


class _Commands(TyperGroup):
    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        """`trace RUN` is short for `trace show RUN`."""
        return super().resolve_command(ctx, args if args[0] in self.commands else ["show", *args])


app = typer.Typer(cls=_Commands, add_completion=False)


def _open(store: Path | None, output: Path | None = None) -> Store:
    refuse_to_overwrite(output, [store or DEFAULT_STORE])
    return Store(store or DEFAULT_STORE, create=False)


def _runs(store: Store, pattern: str | None) -> Iterator[Run]:
    return (run for run in load_runs(store) if pattern in (None, run.last("start").get("pattern")))


def _page(*runs: Run) -> str:
    from groundcritic.render.html import run_page

    return run_page(*runs)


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
        if pattern and ctx.invoked_subcommand == "prune":
            raise InputError("prune takes no --pattern; it goes by age alone")
        # An option may stand before or after the subcommand.
        ctx.default_map = {ctx.invoked_subcommand: {key: value for key, value in ctx.params.items() if value}}
        return
    with _open(store, output) as opened:
        if (chosen := format or format_of(output)) == "html":
            print_text(_page(*map(withheld, _runs(opened, pattern))), output)
            return
        summary = summarise(_runs(opened, pattern))
        routes = {name: row for name, row in all_conductances(opened).items() if pattern in (None, name)}
    as_json = {**asdict(summary), "conductances": routes}
    print_text(json_line(as_json) if chosen == "json" else summary_text(summary, routes), output)


@app.command("list")
def list_runs(store: StoreFile = None, format: Format = None, pattern: Pattern = None) -> None:
    """One line for each run, oldest first."""
    with _open(store) as opened:
        for run in _runs(opened, pattern):
            print_text(json_line(listing(run)) if format == "json" else run_line(run))


@app.command()
def show(
    run: Annotated[str, typer.Argument(help="A run's id or its start, a case's id, or 'last'.")] = "last",
    store: StoreFile = None,
    format: PageFormat = None,
    output: Output = None,
) -> None:
    """Every step of one run, with nothing shortened. Private evidence is withheld."""
    with _open(store, output) as opened:
        found = withheld(find_run(opened, run))
    if (chosen := format or format_of(output)) == "json":
        print_text(json_line({"status": found.status, **asdict(found)}), output)
    else:
        print_text(_page(found) if chosen == "html" else run_text(found), output)


@app.command()
def export(store: StoreFile = None, pattern: Pattern = None) -> None:
    """Every checked draft as a case for eval, in JSON Lines.

    Until you fill in a case's label, eval compares with the verdict that the critic gave at the time.
    """
    left_out = 0
    with _open(store) as opened:
        for run in _runs(opened, pattern):
            for case in as_cases(withheld(run)):
                if case is None:
                    left_out += 1
                else:
                    print_json(case)
    if left_out:
        print_error(f"drafts left out because their verdict rests on private evidence: {left_out:,}", "note")


@app.command("prune")
def prune_runs(
    older_than: Annotated[float | None, flag("DAYS", "Delete older runs and checks.", min=0)] = None,
    keep: Annotated[int | None, flag("N", "Keep the latest N of each.", min=0)] = None,
    labelled: Annotated[bool, flag("--labelled", "Delete labelled checks too.")] = False,
    store: StoreFile = None,
) -> None:
    """Delete runs and recorded checks for good. Labelled checks, and what routing has learnt, stay."""
    if older_than is None and keep is None:
        raise InputError("say what to delete: --older-than DAYS, --keep N, or both")
    before = None if older_than is None else time.time() - older_than * 86400
    with _open(store) as opened:
        runs = prune(opened, before=before, keep=keep)
        checks, kept = prune_checks(opened, before=before, keep=keep, labelled=labelled)
    also = f" and {counted(checks, 'check')}" if checks or kept else ""
    print_text(f"deleted {counted(runs, 'run')}{also}")
    if kept:
        print_text(f"kept {counted(kept, 'labelled check')}; --labelled deletes those too")
