"""`groundcritic eval`."""

import json
import sys
from collections.abc import Iterator
from dataclasses import asdict, astuple, dataclass, field, replace
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from groundcritic.cli import batches, options
from groundcritic.cli.formats import View, html_pair
from groundcritic.cli.output import PASSED, UNCHECKED, json_line, print_error, terminal_style
from groundcritic.evaluation.jobs import Checked, Job, Result
from groundcritic.evaluation.metrics import evaluate
from groundcritic.evaluation.outcomes import Outcome, outcome_of
from groundcritic.evaluation.thresholds import Fit, fit_threshold, threshold_of
from groundcritic.render.metrics import evaluation_text, fit_text
from groundcritic.settings import OWN_FILE, Settings, find_settings
from groundcritic.settings_writer import write_threshold
from groundcritic.types.errors import InputError

app = typer.Typer()


def _flag(name: str, text: str, metavar: str | None = None) -> Any:
    return typer.Option(name, help=text, metavar=metavar, rich_help_panel="Threshold", show_default=False)


def _mistake(outcome: Outcome) -> str:
    return "" if outcome.flagged == outcome.unsupported else "false-alarms" if outcome.flagged else "misses"


@dataclass(frozen=True, slots=True)
class _AsOutcome:
    """The outcome, if there is one, the case's place and id, and its view if the output shows it."""

    view: View
    listed: str | None

    def __call__(self, checked: Checked) -> str:
        place, case, report, seconds = checked
        outcome = outcome_of(case, report, seconds) if case and report.verdict != "unchecked" else None
        shown = self.view.format == "html" or (outcome and _mistake(outcome) == self.listed)
        name = {"place": place, "id": report.id}
        return json.dumps([outcome and astuple(outcome), name, self.view(checked) if shown else ""])


@dataclass(slots=True)
class _Gathered:
    outcomes: list[Outcome] = field(default_factory=list)
    unchecked: int = 0
    views: list[str] = field(default_factory=list)
    mistakes: dict[str, list[Any]] = field(default_factory=lambda: {"misses": [], "false-alarms": []})


def _gather(results: Iterator[Result]) -> _Gathered:
    found = _Gathered()
    shared: dict[Any, Any] = {}  # One copy of each group, task and list of rules, however many cases have it.
    for result in batches.told_once(results):
        fields, name, view = json.loads(result.text)
        found.views += [view] if view else []
        if not fields:
            found.unchecked += 1
            continue
        values: list[Any] = [tuple(v) if isinstance(v, list) else v for v in fields]
        values = [shared.setdefault(v, v) if isinstance(v, str | tuple) else v for v in values]
        found.outcomes.append(Outcome(*values))
        if kind := _mistake(found.outcomes[-1]):
            found.mistakes[kind].append(name)
    if not found.outcomes:
        raise InputError("no case could be scored")
    return found


def _fit(found: _Gathered, max_miss: float | None, max_false_alarm: float | None) -> Fit:
    if found.unchecked:  # The cases that are left may not be a fair sample, and the bound would not hold.
        raise InputError(f"{found.unchecked:,} cases could not be checked; correct or remove them")
    bad, good = ([one.level for one in found.outcomes if one.unsupported == side] for side in (True, False))
    return fit_threshold(bad, good, max_miss=max_miss, max_false_alarm=max_false_alarm)


def to_change(flags: options.CriticFlags) -> tuple[Settings, Path]:
    """The settings, and the file that a change to them goes into. It need not exist yet."""
    to_create = flags.config and not flags.config.exists()
    settings = (replace(flags, config=None) if to_create else flags).settings()
    return settings, flags.config or find_settings(Path.cwd()) or Path(OWN_FILE)


def _refuse_to_fit(settings: Settings) -> None:
    rule = "unsupported-claim"
    warned = {rule, "uncertain", "all"} & set(settings.checklist.warn if settings.checklist else ())
    if warned or rule in (settings.ignore or ()) or rule not in (settings.select or [rule]):
        raise InputError(
            f"--fit sets the threshold of {rule}, which these settings keep from failing a draft"
        )


def _text(format: str, found: _Gathered, settings: Settings, fit: Fit | None, written: Path) -> str:
    result = evaluate(found.outcomes, unchecked=found.unchecked)
    threshold = threshold_of(settings)
    if format == "json":
        fitted = fit and asdict(fit) | {"file": str(written)}
        mistakes = {kind.replace("-", "_"): names for kind, names in found.mistakes.items()}
        return json_line({"version": 1, "threshold": threshold, **asdict(result), **mistakes, "fit": fitted})
    note = fit_text(fit, str(written)) if fit else ""
    if format == "html":
        from groundcritic.render.html import eval_page

        if note:
            print_error(note, "note")
        return eval_page(result, threshold, note, map(html_pair, found.views))
    return "\n".join([*found.views, evaluation_text(result, threshold, note)])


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
    listed: Annotated[
        Literal["misses", "false-alarms"] | None,
        typer.Option("--list", metavar="KIND", help="Print the reports of the misses or the false-alarms."),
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
    settings, target = to_change(flags) if fit else (flags.settings(), Path())
    if fit:
        _refuse_to_fit(settings)
    chosen = format or batch.named_format(("json", "html"))
    view = View("html" if chosen == "html" else "text", *terminal_style(to_file=batch.output is not None))
    job = Job(files, settings, _AsOutcome(view, listed))
    inputs = [path for path in (*files, flags.checklist, flags.config) if path]
    fitted, refusal = None, None
    if fit and any(path == "-" or Path(path).is_fifo() for path in files):  # A stream gives its rows once.
        job = replace(job, paths=[], given=list(job.rows()))
    with batch.running(job, inputs) as (results, file):
        found = _gather(results)
        if fit:
            try:
                fitted = _fit(found, max_miss, max_false_alarm)
                note = f"fitted for a {fitted.bounded} rate of at most {fitted.limit:g}"
                write_threshold(target, fitted.threshold, settings.deep, note)
            except InputError as error:  # The tables are still worth showing.
                fitted, refusal = None, f"no threshold was written: {error}"
        if not fitted:
            print(_text(chosen, found, settings, None, target), file=file or sys.stdout)
    if fitted:  # Which findings a threshold lets through is known only by checking again.
        job = replace(job, settings=settings.model_copy(update={"threshold": fitted.threshold}))
        with batch.running(job, inputs) as (results, file):
            print(_text(chosen, _gather(results), job.settings, fitted, target), file=file or sys.stdout)
    if refusal:
        raise InputError(refusal)
    raise typer.Exit(UNCHECKED if found.unchecked else PASSED)
