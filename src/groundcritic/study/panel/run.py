"""A panel from its design file: priced, run, or worked out again from stored replies."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from pathlib import Path
from typing import Any

from groundcritic.llm import Budget, ChatModel
from groundcritic.llm.client import Client
from groundcritic.llm.sync import run_sync
from groundcritic.study.calling import reply_cache
from groundcritic.study.faults import (
    Fault,
    by_severity,
)
from groundcritic.study.formats import File, read_items, stored_items
from groundcritic.study.pairing.qualifying import NO_CONTROLS
from groundcritic.study.panel.analysis import analyse
from groundcritic.study.panel.asking import Asker
from groundcritic.study.panel.costs import CostEstimate, estimate
from groundcritic.study.panel.critic_judge import CriticJudge
from groundcritic.study.panel.design import Design
from groundcritic.study.panel.judges import Judge, JudgeLike, chat_models
from groundcritic.study.panel.linting import design_faults
from groundcritic.study.panel.loading import Study, design_files, load_study
from groundcritic.study.panel.plan import calls_for, plan
from groundcritic.study.panel.results import Exchange, LookUp, PanelResult
from groundcritic.study.records import Inputs, replies_path, run_inputs
from groundcritic.study.reviewing import open_objections
from groundcritic.types.errors import InputError

FORMAT = Design
# `verify` takes these faults from the stored result. A review may change after a run, and the others rest on
# guesses about wording and language that differ between releases.
_AS_STORED = ("open-objection", "absence-needs-enumeration", "controls-in-another-language")


def _load(design: File) -> tuple[Study, Inputs]:
    path = Path(design)
    inputs = run_inputs(path, design_files(path))  # First, since a changed file explains any other error.
    return load_study(path), inputs


def _implementation(judge: Judge, study: Study, given: Mapping[str, JudgeLike]) -> JudgeLike | CriticJudge:
    if judge.id in given:
        return given[judge.id]
    if judge.critic:
        return CriticJudge(deep=judge.critic == "deep")
    return judge.load_function(study.path.parent)


def _require_freeze_and_price(study: Study, inputs: Inputs, models: Mapping[str, ChatModel]) -> None:
    cost = estimate(study, models)
    if cost.paid and inputs.frozen_at is None:
        raise InputError(
            f"{study.path} must be frozen before a paid call to {', '.join(cost.paid)}: run `groundcritic "
            f"study freeze {study.path}`. A local model is free once it has `price: {{input: 0, output: 0}}`"
        )
    if cost.usd is None and cost.budget_usd is not None:
        raise InputError(" ".join(f"{one.message} {one.fix}" for one in cost.faults()))


def run_panel(
    design: File,
    *,
    judges: Mapping[str, JudgeLike] | None = None,
    store: File | None = None,
    look_ups: File | Iterable[Mapping[str, Any]] | None = None,
) -> PanelResult:
    """Put a design's claims and controls to its judges.

    `judges` gives a model, or a function of a `Question`, for each judge that the design names by id alone.
    Models' replies are kept in `store`, by default beside the design.
    """
    return run(design, judges, store, look_ups, lambda calls: nullcontext(lambda: None))


def run(
    design: File,
    judges: Mapping[str, JudgeLike] | None,
    store: File | None,
    look_ups: File | Iterable[Mapping[str, Any]] | None,
    progress: Callable[[int], AbstractContextManager[Callable[[], None]]],
) -> PanelResult:
    study, inputs = _load(design)
    recorded = read_items(LookUp, look_ups, "look_ups")
    faults = by_severity([*design_faults(study), *open_objections(study.path)])
    without_calls = analyse(study, [], inputs, recorded, faults)  # Raises now, before anything is paid for.
    if study.audit.halted:
        return without_calls
    models = chat_models(study.design.judges, judges or {}, need_keys=True)
    _require_freeze_and_price(study, inputs, models)
    implementations = {
        judge.id: _implementation(judge, study, {**(judges or {}), **models}) for judge in study.design.judges
    }
    budget = Budget(**dict(study.design.budget))
    calls = plan(study)
    total = sum(len(calls_for(judge, calls)) for judge in study.design.judges)
    with (
        reply_cache(Path(store or replies_path(study.path)), create=bool(models)) as cache,
        progress(total) as tick,
    ):
        asker = Asker(study, calls, Client(budget, cache), inputs.frozen_at is not None, tick)
        return analyse(study, run_sync(asker.ask_all(implementations)), inputs, recorded, faults)


def estimate_panel(
    design: File, *, judges: Mapping[str, JudgeLike] | None = None, store: File | None = None
) -> CostEstimate:
    """The calls that a run would make and their worst-case cost. No judge is called or loaded."""
    study, _ = _load(design)
    if study.audit.halted:
        reasons = "; ".join(study.audit.halt_reasons)
        raise InputError(f"{study.path}: no call would be made, as the audit halts the study: {reasons}")
    with reply_cache(Path(store or replies_path(study.path)), create=False) as cache:
        return estimate(study, chat_models(study.design.judges, judges or {}), cache)


def lint(design: Path, judges: Mapping[str, JudgeLike]) -> list[Fault]:
    study = load_study(design)
    return [*design_faults(study), *estimate(study, chat_models(study.design.judges, judges)).faults()]


def recompute(design: Path, stored: Mapping[str, Any]) -> PanelResult:
    study, inputs = _load(design)
    if not all(isinstance(stored.get(key), list) for key in ("exchanges", "look_ups")):
        raise InputError("is not a panel's result: it has no list of raw replies")
    exchanges = read_items(Exchange, stored["exchanges"], "exchanges")
    kept = [one for one in stored_items(stored, "faults") if one.get("name") in _AS_STORED]
    faults = [one for one in design_faults(study) if one.name not in _AS_STORED] + read_items(
        Fault, kept, "faults"
    )
    # A pair with no negative control could serve as the chance arm in the first release.
    served = {entry.get("id") for entry in stored_items(stored, "comparisons") if entry.get("chance_arm")}
    unfit = {
        c: why
        for c, why in study.unqualified_pairs.items()
        if not (c in served and why.endswith(NO_CONTROLS))
    }
    look_ups = read_items(LookUp, stored["look_ups"], "look_ups")
    return analyse(replace(study, unqualified_pairs=unfit), exchanges, inputs, look_ups, by_severity(faults))
