"""A panel from its design file: priced, run, or worked out again from stored replies."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import replace
from pathlib import Path
from typing import Any

from groundcritic.llm import Budget, ChatModel
from groundcritic.llm.cache import ReplyCache
from groundcritic.llm.client import Client
from groundcritic.llm.sync import run_sync
from groundcritic.store import Store
from groundcritic.study.formats import File, read_items, stored_items
from groundcritic.study.pairing.qualifying import NO_CONTROLS
from groundcritic.study.panel.analysis import analyse
from groundcritic.study.panel.asking import Asker
from groundcritic.study.panel.costs import Estimate, cost_faults, estimate
from groundcritic.study.panel.critic_judge import CriticJudge
from groundcritic.study.panel.faults import by_severity, design_faults
from groundcritic.study.panel.judges import Judge, JudgeLike, chat_models
from groundcritic.study.panel.loading import Study, design_files, load_study
from groundcritic.study.panel.plan import calls_for, plan
from groundcritic.study.panel.results import Exchange, Fault, LookUp, PanelResult
from groundcritic.study.records import Inputs, run_inputs
from groundcritic.study.reviewing import open_objections
from groundcritic.types.errors import InputError

# `verify` takes these faults from the stored result. A review may change after a run, and the others rest on
# guesses about wording and language that differ between releases.
_AS_STORED = ("open-objection", "absence-needs-enumeration", "controls-in-another-language")


def _load(design: File) -> tuple[Study, Inputs]:
    path = Path(design)
    inputs = run_inputs(path, design_files(path))  # First, since a changed file explains any other error.
    return load_study(path), inputs


@contextmanager
def _cache(study: Study, store: File | None, *, create: bool) -> Iterator[ReplyCache | None]:
    path = Path(store or study.path.with_suffix(".replies.sqlite"))
    if not create and not path.exists():
        yield None
        return
    with Store(path) as opened:
        yield ReplyCache(opened)


def _implementation(judge: Judge, study: Study, given: Mapping[str, JudgeLike]) -> JudgeLike | CriticJudge:
    if judge.id in given:
        return given[judge.id]
    return (
        CriticJudge(deep=judge.critic == "deep") if judge.critic else judge.load_function(study.path.parent)
    )


def _require_freeze_and_price(study: Study, inputs: Inputs, models: Mapping[str, ChatModel]) -> None:
    cost = estimate(study, models)
    if cost.paid and inputs.frozen_at is None:
        raise InputError(
            f"{study.path} must be frozen before a paid call to {', '.join(cost.paid)}: run `groundcritic "
            f"study freeze {study.path}`. A local model is free once it has `price: {{input: 0, output: 0}}`"
        )
    if cost.usd is None and cost.budget_usd is not None:
        raise InputError(" ".join(f"{fault.message} {fault.fix}" for fault in cost_faults(cost)))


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
    unasked = analyse(study, [], inputs, recorded, faults)  # Raises now, before anything is paid for.
    if study.audit.halted:
        return unasked
    models = chat_models(study.design.judges, judges or {}, need_keys=True)
    _require_freeze_and_price(study, inputs, models)
    implementations = {
        judge.id: _implementation(judge, study, {**(judges or {}), **models}) for judge in study.design.judges
    }
    budget = Budget(usd=study.design.budget.usd, tokens=study.design.budget.tokens)
    calls = plan(study)
    total = sum(len(calls_for(judge, calls)) for judge in study.design.judges)
    with _cache(study, store, create=bool(models)) as cache, progress(total) as tick:
        asker = Asker(study, calls, Client(budget, cache), inputs.frozen_at is not None, tick)
        return analyse(study, run_sync(asker.ask_all(implementations)), inputs, recorded, faults)


def estimate_panel(
    design: File, *, judges: Mapping[str, JudgeLike] | None = None, store: File | None = None
) -> Estimate:
    """The calls that a run would make and their worst-case cost. No judge is called or loaded."""
    study, _ = _load(design)
    if study.audit.halted:
        reasons = "; ".join(study.audit.halt_reasons)
        raise InputError(f"{study.path}: no call would be made, as the audit halts the study: {reasons}")
    with _cache(study, store, create=False) as cache:
        return estimate(study, chat_models(study.design.judges, judges or {}), cache)


def recompute(design: Path, stored: Mapping[str, Any]) -> PanelResult:
    study, inputs = _load(design)
    if not all(isinstance(stored.get(key), list) for key in ("exchanges", "look_ups")):
        raise InputError("is not a panel's result: it has no list of raw replies")
    exchanges = read_items(Exchange, stored["exchanges"], "exchanges")
    faults = [fault for fault in design_faults(study) if fault.name not in _AS_STORED]
    faults += read_items(
        Fault, [f for f in stored_items(stored, "faults") if f.get("name") in _AS_STORED], "faults"
    )
    # A pair with no negative control could serve as the chance arm in the first release.
    served = {entry.get("id") for entry in stored_items(stored, "comparisons") if entry.get("chance_arm")}
    unfit = {
        c: why for c, why in study.unqualified.items() if not (c in served and why.endswith(NO_CONTROLS))
    }
    look_ups = read_items(LookUp, stored["look_ups"], "look_ups")
    return analyse(replace(study, unqualified=unfit), exchanges, inputs, look_ups, by_severity(faults))
