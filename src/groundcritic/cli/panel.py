"""`groundcritic panel`."""

import sys
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

from groundcritic.cli import studies
from groundcritic.cli.judge_flags import JudgeFlags
from groundcritic.cli.options import with_groups
from groundcritic.cli.output import FAILED, PASSED, UNCHECKED, print_error, progress
from groundcritic.cli.studies import option
from groundcritic.render.panel import panel_lines, panel_page
from groundcritic.render.panel_design import estimate_lines
from groundcritic.study.freezing import freeze
from groundcritic.study.panel.loading import design_files
from groundcritic.study.panel.run import estimate_panel, run
from groundcritic.study.records import record_path
from groundcritic.types.errors import InputError

app = typer.Typer()


@app.command()
@with_groups
def panel(
    design: Annotated[
        Path | None, typer.Argument(metavar="DESIGN", help="A design file; with --from, where to write one.")
    ] = None,
    dry_run: studies.DryRun = False,
    store: Annotated[Path | None, option("The cache of replies. Default: beside the design.", "FILE")] = None,
    look_ups: Annotated[Path | None, option("Sources and results for reference claims.", "FILE")] = None,
    format: studies.Format = None,
    output: studies.Output = None,
    save: studies.Save = None,
    sources: Annotated[
        list[Path] | None, option("Make the design from a text or cases. May repeat.", "FILE", "--from")
    ] = None,
    decoys: Annotated[int | None, option("How many, each with a true control. Default: 20.", "N")] = None,
    seed: Annotated[int | None, option("Picks the sentences and their changes. Default: 0.", "N")] = None,
    deep: Annotated[bool, option("Test the deep critic too.", None, "--deep")] = False,
    maker: Annotated[list[str] | None, option("Who made the model.", "NAME")] = None,
    *,
    flags: JudgeFlags,
) -> None:
    """Measure judges on decoys and true controls, then put the claims to them.

    Exit status: 0 calibrated (with --from: every judge passed), 1 not, 2 unreadable or incomplete.
    """
    budget = None if flags.budget_usd is None else {"usd": flags.budget_usd}
    given = {"decoys": decoys, "seed": seed, "budget": budget}
    options: dict[str, Any] = {key: value for key, value in given.items() if value is not None}
    judges: list[dict[str, Any]] = [
        {"id": "critic", "critic": "fast"},
        *[{"id": "deep-critic", "critic": "deep"}] * deep,
    ]
    judges += [{"id": f, "function": f, "quotes": False, "screened": False} for f in flags.function or ()]
    named, display = [*judges, *flags.models(maker)], studies.Display(format, output)
    if sources:
        from groundcritic.study.panel.generating import generate_design

        if design and design.suffix not in (".yaml", ".yml", ".json"):
            raise InputError(
                f"{design} is no name for a design; put --from before each text or file of cases"
            )
        design = generate_design(sources, design, judges=named, **options)
        print_error(str(design), "design")
    elif design is None:
        raise InputError("name a design, or make one from a text with --from FILE")
    elif options or len(named) > 1:
        raise InputError("a design sets its own judges, decoys, seed and budget; those flags go with --from")
    display.protect(design, record_path(design), store, look_ups, *design_files(design), *sources or ())
    if dry_run:
        cost = estimate_panel(design, store=store)
        display.show(cost, estimate_lines)
        raise typer.Exit(PASSED if cost.fits else FAILED)
    if sources and estimate_panel(design).paid:
        freeze(design)
    with redirect_stdout(sys.stderr):  # What a judge prints must not end up in the JSON.
        result = run(design, None, store, look_ups, partial(progress, "calls"))
    try:
        display.show(result, panel_lines, panel_page)
    finally:  # A closed pipe must not lose the result.
        studies.keep(result, result.inputs, design, save)
    passed = all(judge.status == "calibrated" for judge in result.judges) if sources else bool(result)
    raise typer.Exit(UNCHECKED if not result.complete else PASSED if passed else FAILED)
