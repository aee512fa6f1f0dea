"""`groundcritic eval`."""

import json
import math
import sys
from collections.abc import Iterator
from dataclasses import asdict, astuple, dataclass, field, replace
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from groundcritic.cli import batches, options
from groundcritic.cli.formats import View, html_pair
from groundcritic.cli.output import PASSED, UNCHECKED, json_line, print_error
from groundcritic.evaluation.jobs import Checked, Job, Result
from groundcritic.evaluation.metrics import evaluate
from groundcritic.evaluation.outcomes import Outcome, outcome_of
from groundcritic.evaluation.thresholds import Fit, fit_threshold
from groundcritic.render.metrics import evaluation_text, fit_text
from groundcritic.settings import OWN_FILE, Settings, find_settings
from groundcritic.settings_writer import write_threshold
from groundcritic.types.errors import InputError

app = typer.Typer()


def _flag(name: str, text: str, metavar: str | None = None) -> Any:
    return typer.Option(name, help=text, metavar=metavar, rich_help_panel="Threshold", show_default=False)


@dataclass(frozen=True, slots=True)
class _AsOutcome:
    """A line with the outcome, empty if there is none; for HTML, a second line with the case itself."""

    page: bool

    def __call__(self, checked: Checked) -> str:
        line = ""
        if checked.case is not None and checked.report.verdict != "unchecked":
            line = json.dumps(astuple(outcome_of(checked.case, checked.report, checked.seconds)))
        return f"{line}\n{View('html')(checked)}" if self.page else line


@dataclass(slots=True)
class _Gathered:
    outcomes: list[Outcome] = field(default_factory=list)
    unchecked: int = 0
    for_page: list[str] = field(default_factory=list)


def _gather(results: Iterator[Result]) -> _Gathered:
    found = _Gathered()
    shared: dict[Any, Any] = {}  # One copy of each group, task and list of rules, however many cases have it.
    for result in batches.told_once(results):
        line, *case = result.text.split("\n")
        found.for_page += case
        if not line:
            found.unchecked += 1
            continue
        values: list[Any] = [tuple(v) if isinstance(v, list) else v for v in json.loads(line)]
        values = [shared.setdefault(v, v) if isinstance(v, str | tuple) else v for v in values]
        found.outcomes.append(Outcome(*values))
    if not found.outcomes:
        raise InputError("no case could be scored")
    return found


def _fit(found: _Gathered, max_miss: float | None, max_false_alarm: float | None) -> Fit:
    def risks(unsupported: bool) -> list[float]:
        chosen = (outcome for outcome in found.outcomes if outcome.unsupported == unsupported)
        return [math.inf if o.certain else o.risk if o.scored else -math.inf for o in chosen]

    if found.unchecked:  # The cases that are left may not be a fair sample, and the bound would not hold.
        raise InputError(f"{found.unchecked:,} cases could not be checked; correct or remove them")
    return fit_threshold(risks(True), risks(False), max_miss=max_miss, max_false_alarm=max_false_alarm)


def _refuse_to_fit(settings: Settings) -> None:
    rule = "unsupported-claim"
    warned = {rule, "uncertain", "all"} & set(settings.checklist.warn if settings.checklist else ())
    if warned or rule in (settings.ignore or ()) or rule not in (settings.select or [rule]):
        raise InputError(
            f"--fit sets the threshold of {rule}, which these settings keep from failing a draft"
        )


def _text(format: str, found: _Gathered, fit: Fit | None, written: Path) -> str:
    result = evaluate(found.outcomes, unchecked=found.unchecked)
    if format == "json":
        fitted = fit and asdict(fit) | {"file": str(written)}
        return json_line({"version": 1, **asdict(result), "fit": fitted})
    if format == "html":
        from groundcritic.render.html import eval_page

        if fit:
            print_error(fit_text(fit, str(written)), "note")
        return eval_page(result, map(html_pair, found.for_page))
    return evaluation_text(result) + (f"\n\n{fit_text(fit, str(written))}" if fit else "")


@app.command()
@options.with_groups
def eval(
    files: Annotated[
        list[str],
        typer.Argument(metavar="FILE", help="Cases with a label (supported, unsupported) or expect.ok."),
    ],
    format: Annotated[
        Literal["text", "json", "html"] | None,
        typer.Option(metavar="FORMAT", help="text (the default), json or html."),
    ] = None,
    fit: Annotated[
        bool, _flag("--fit", "Pick a threshold on these cases, and write it to the settings.")
    ] = False,
    max_miss: Annotated[
        float | None, _flag("--max-miss", "The share of unsupported drafts that may pass.", "RATE")
    ] = None,
    max_false_alarm: Annotated[
        float | None, _flag("--max-false-alarm", "The share of supported drafts that may fail.", "RATE")
    ] = None,
    *,
    flags: options.CriticFlags,
    batch: batches.Batch,
) -> None:
    """Score the critic on labelled cases, or fit a threshold.

    Exit status: 0 every case was scored, 2 something could not be read, checked or fitted.
    """
    limits = [limit for limit in (max_miss, max_false_alarm) if limit is not None]
    if len(limits) != fit or not all(0 < limit < 1 for limit in limits):
        raise InputError("--fit goes with one of --max-miss and --max-false-alarm, a rate such as 0.1")
    to_create = fit and flags.config and not flags.config.exists()
    settings = (replace(flags, config=None) if to_create else flags).settings()
    if fit:
        _refuse_to_fit(settings)
    target = flags.config or find_settings(Path.cwd()) or Path(OWN_FILE)
    chosen = format or batch.named_format(("json", "html"))
    job = Job(files, settings, _AsOutcome(page=chosen == "html"))
    fitted, refusal = None, None
    with batch.running(job, [path for path in (flags.checklist, flags.config) if path]) as (results, file):
        found = _gather(results)
        if fit:
            try:
                fitted = _fit(found, max_miss, max_false_alarm)
                note = f"fitted for a {fitted.bounded} rate of at most {fitted.limit:g}"
                write_threshold(target, fitted.threshold, settings.deep, note)
            except InputError as error:  # The tables are still worth showing.
                fitted, refusal = None, f"no threshold was written: {error}"
        print(_text(chosen, found, fitted, target), file=file or sys.stdout)
    if refusal:
        raise InputError(refusal)
    raise typer.Exit(UNCHECKED if found.unchecked else PASSED)
