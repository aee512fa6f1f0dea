"""`groundcritic panel`."""

import sys
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

from groundcritic.cli.display import Display, DryRun, Save, keep_result
from groundcritic.cli.flags import argument, flag
from groundcritic.cli.judge_flags import JudgeFlags
from groundcritic.cli.output import FAILED, PASSED, UNCHECKED, print_error, progress
from groundcritic.render.panel import panel_page, show_panel
from groundcritic.render.study import show_estimate
from groundcritic.study.freezing import freeze
from groundcritic.study.panel.loading import design_files
from groundcritic.study.panel.run import estimate_panel, run
from groundcritic.types.errors import InputError


def panel(
    design: Annotated[
        Path | None, argument("DESIGN", "A design file; with --from, where to write one.")
    ] = None,
    dry_run: DryRun = False,
    store: Annotated[Path | None, flag("FILE", "The cache of replies. Default: beside the design.")] = None,
    look_ups: Annotated[Path | None, flag("FILE", "Sources and results for reference claims.")] = None,
    save: Save = None,
    sources: Annotated[
        list[Path] | None, flag("--from FILE", "Make the design from a text or cases. May repeat.")
    ] = None,
    decoys: Annotated[int | None, flag("N", "How many, each with a true control. Default: 20.")] = None,
    seed: Annotated[int | None, flag("N", "Picks the sentences and their changes. Default: 0.")] = None,
    deep: Annotated[bool, flag("--deep", "Test the deep critic too.")] = False,
    maker: Annotated[list[str] | None, flag("NAME", "Who made the model.")] = None,
    *,
    flags: JudgeFlags,
    display: Display,
) -> None:
    """Measure judges on decoys and true controls, then put the claims to them.

    Exit status: 0 calibrated (with --from: every judge passed), 1 not, 2 unreadable or incomplete.
    """
    budget = None if flags.budget_usd is None else {"usd": flags.budget_usd}
    given = {"decoys": decoys, "seed": seed, "budget": budget}
    options: dict[str, Any] = {key: value for key, value in given.items() if value is not None}
    judges: list[dict[str, Any]] = [{"id": "critic", "critic": "fast"}]
    judges += [{"id": "deep-critic", "critic": "deep"}] if deep else []
    judges += [{"id": f, "function": f, "quotes": False, "screened": False} for f in flags.function or ()]
    judges += flags.models(maker)
    if sources:
        from groundcritic.study.panel.generating import generate_design

        if design and design.suffix not in (".yaml", ".yml", ".json"):
            raise InputError(
                f"{design} is no name for a design; put --from before each text or file of cases"
            )
        design = generate_design(sources, design, judges=judges, **options)
        print_error(str(design), "design")
    elif design is None:
        raise InputError("name a design, or make one from a text with --from FILE")
    elif options or len(judges) > 1:
        raise InputError("a design sets its own judges, decoys, seed and budget; those flags go with --from")
    display.protect(design, store, look_ups, *design_files(design), *sources or ())
    if dry_run:
        cost = estimate_panel(design, store=store)
        display.show(cost, show_estimate)
        raise typer.Exit(PASSED if cost.fits else FAILED)
    if sources and estimate_panel(design).paid:
        freeze(design)
    with redirect_stdout(sys.stderr):  # What a judge prints must not end up in the JSON.
        result = run(design, None, store, look_ups, partial(progress, "calls"))
    try:
        display.show(result, show_panel, panel_page)
    finally:  # A closed pipe must not lose the result.
        keep_result(result, result.inputs, design, save)
    passed = all(judge.status == "calibrated" for judge in result.judges) if sources else bool(result)
    raise typer.Exit(UNCHECKED if not result.complete else PASSED if passed else FAILED)
