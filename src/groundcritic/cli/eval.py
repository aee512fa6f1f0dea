"""`groundcritic eval`."""

import json
import sys
from collections.abc import Iterator
from dataclasses import asdict, astuple, dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from groundcritic.cli import batches
from groundcritic.cli.flags import argument, flag
from groundcritic.cli.formats import View
from groundcritic.cli.options import CriticFlags
from groundcritic.cli.output import PASSED, UNCHECKED, format_of, json_line, print_error, terminal_style
from groundcritic.evaluation.jobs import Checked, Job, Result
from groundcritic.evaluation.metrics import evaluate
from groundcritic.evaluation.outcomes import Outcome, outcome_of
from groundcritic.evaluation.thresholds import Fit, fit_threshold, threshold_of
from groundcritic.render.metrics import evaluation_text, fit_text
from groundcritic.settings import Settings
from groundcritic.settings_writer import write_threshold
from groundcritic.types.errors import InputError

_fitting = partial(flag, panel="Threshold")


def _mistake(outcome: Outcome) -> str:
    return "" if outcome.flagged == outcome.unsupported else "false-alarms" if outcome.flagged else "misses"


@dataclass(frozen=True, slots=True)
class _OutcomeJson:
    """What a worker sends back: the outcome or null, the case's place and id, and its view if needed."""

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
    for result in batches.printing_problems(results):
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


def _require_fittable(settings: Settings) -> None:
    rule = "unsupported-claim"
    warned = {rule, "uncertain", "all"} & set(settings.checklist.warn if settings.checklist else ())
    if warned or rule in (settings.ignore or ()) or rule not in (settings.select or [rule]):
        raise InputError(
            f"--fit sets the threshold of {rule}, which these settings keep from failing a draft"
        )
    if settings.judge and (settings.judge.budget_usd, settings.judge.budget_tokens) != (None, None):
        raise InputError("--fit checks the cases twice, and each run would spend the judge's whole budget")


def _output(format: str, found: _Gathered, settings: Settings, fit: Fit | None, written: Path) -> str:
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
        return eval_page(result, threshold, note, map(json.loads, found.views))
    return "\n".join([*found.views, evaluation_text(result, threshold, note)])


def eval(
    files: Annotated[
        list[str], argument("FILE", "Cases with a label (supported, unsupported) or expect.ok.")
    ],
    format: Annotated[
        Literal["text", "json", "html"] | None, flag("FORMAT", "text (the default), json or html.")
    ] = None,
    listed: Annotated[
        Literal["misses", "false-alarms"] | None,
        flag("--list KIND", "Print the reports of the misses or the false-alarms."),
    ] = None,
    fit: Annotated[
        bool, _fitting("--fit", "Pick a threshold on these cases, and write it to the settings.")
    ] = False,
    max_miss: Annotated[
        float | None, _fitting("RATE", "The share of unsupported drafts that may pass.")
    ] = None,
    max_false_alarm: Annotated[
        float | None, _fitting("RATE", "The share of supported drafts that may fail.")
    ] = None,
    *,
    flags: CriticFlags,
    batch: batches.Batch,
) -> None:
    """Score the critic on labelled cases, or fit a threshold.

    Exit status: 0 every case was scored, 2 something could not be read, checked or fitted.
    """
    limits = [limit for limit in (max_miss, max_false_alarm) if limit is not None]
    if len(limits) != (1 if fit else 0) or not all(0 < limit < 1 for limit in limits):
        raise InputError("--fit goes with one of --max-miss and --max-false-alarm, a rate such as 0.1")
    settings, target = flags.settings_to_edit() if fit else (flags.settings(), Path())
    if fit:
        _require_fittable(settings)
    chosen = format or format_of(batch.output)
    view = View("html" if chosen == "html" else "text", *terminal_style(to_file=batch.output is not None))
    job = Job(files, settings, _OutcomeJson(view, listed))
    inputs = [flags.checklist, flags.config, target]
    fitted, refusal = None, None
    if fit and job.reads_a_stream():  # The rows are checked twice.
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
            print(_output(chosen, found, settings, None, target), file=file or sys.stdout)
    if fitted:  # Which findings a threshold lets through is known only by checking again.
        job = replace(job, settings=settings.model_copy(update={"threshold": fitted.threshold}))
        with batch.running(job, inputs) as (results, file):
            print(_output(chosen, _gather(results), job.settings, fitted, target), file=file or sys.stdout)
    if refusal:
        raise InputError(refusal)
    raise typer.Exit(UNCHECKED if found.unchecked else PASSED)
