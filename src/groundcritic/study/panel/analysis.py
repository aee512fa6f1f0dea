"""A study and the judges' raw replies in, the result out. No model is called and no file is read."""

import math
from collections.abc import Iterator, Sequence

from groundcritic.evaluation import exact
from groundcritic.study.faults import Fault, blockers
from groundcritic.study.panel import pooling
from groundcritic.study.panel.calibration import calibrate
from groundcritic.study.panel.loading import Study
from groundcritic.study.panel.measures import measures
from groundcritic.study.panel.plan import Call, calls_for, plan
from groundcritic.study.panel.results import Conclusion, Exchange, JudgeResult, LookUp, PanelResult, Routed
from groundcritic.study.panel.scoring import AnswerSheet, score
from groundcritic.study.predictions import score_predictions
from groundcritic.study.records import Inputs
from groundcritic.types.errors import InputError


def _sheets(study: Study, calls: Sequence[Call], exchanges: Sequence[Exchange]) -> Iterator[AnswerSheet]:
    asked = {call.id: [ask.id for ask in call.asks] for call in calls}
    by_judge: dict[str, dict[str, Exchange]] = {judge.id: {} for judge in study.design.judges}
    for exchange in exchanges:
        own = by_judge.get(exchange.judge)
        if own is None or exchange.call in own or asked.get(exchange.call) != exchange.items:
            raise InputError(f"the call {exchange.call!r} to {exchange.judge!r} is not one of this design's")
        own[exchange.call] = exchange
    if study.audit.halted and not exchanges:
        return  # No judge was asked.
    for judge in study.design.judges:
        yield score(study, judge, calls_for(judge, calls), by_judge[judge.id])


def _conclude(study: Study, judges: list[JudgeResult], faults: list[Fault]) -> tuple[Conclusion, str]:
    if study.audit.halted:
        return "instrument-failure", f"the audit halted the study: {'; '.join(study.audit.halt_reasons)}"
    valid = sum(judge.status != "excluded" for judge in judges)
    passed = sum(judge.status == "calibrated" for judge in judges)
    if valid < 2:
        return "instrument-failure", f"valid judges: {valid} of {len(judges)}, and a panel needs two"
    if names := sorted({fault.name for fault in blockers(faults)}):
        return "not-calibrated", f"the design has a blocker: {', '.join(names)}"
    tally = f"{passed} of {valid} valid judges met every pass mark"
    return ("calibrated", tally) if passed >= 2 else ("not-calibrated", f"{tally}, and it takes two")


def _notes(study: Study) -> Iterator[str]:
    judges = study.design.judges
    makers = sorted({judge.made_by or "not stated" for judge in judges})
    yield f"Makers: {', '.join(makers)}. Agreement among models is QA, not validation."
    if len(judges) == 1:
        yield "This judge's own figures stand. The conclusion is about a panel, which takes a second judge."
    if any(control.generated for control in study.design.controls):
        yield "Generated decoys are easier than real errors: passing them is a low bar."


def _routed(study: Study, look_ups: Sequence[LookUp]) -> list[Routed]:
    found = {look_up.claim: look_up for look_up in look_ups}
    if unknown := found.keys() - {entry.id for entry in study.routed if entry.route == "look-up"}:
        raise InputError(f"a look-up names {min(unknown)!r}, which is not on the look-up list")
    if len(found) < len(look_ups):
        raise InputError("two look-ups name one claim; keep one")
    return [
        entry.model_copy(update={"outcome": own.result, "detail": own.source})
        if (own := found.get(entry.id))
        else entry
        for entry in study.routed
    ]


def analyse(
    study: Study,
    exchanges: Sequence[Exchange],
    inputs: Inputs,
    look_ups: Sequence[LookUp],
    faults: list[Fault],
) -> PanelResult:
    design, marks = study.design, study.design.pass_marks
    sheets = list(_sheets(study, plan(study), exchanges))
    judges = [calibrate(study, sheet) for sheet in sheets]
    conclusion, reason = _conclude(study, judges, faults)
    counted = {"calibrated": ("calibrated",), "not-calibrated": ("calibrated", "not-calibrated")}
    weights = {judge.id: judge.weight for judge in judges if judge.status in counted.get(conclusion, ())}
    result = PanelResult(
        title=design.title,
        conclusion=conclusion,
        reason=reason,
        provisional=conclusion != "calibrated",
        complete=not any(exchange.error for exchange in exchanges),
        chance=marks.chance,
        confidence=marks.confidence,
        decoys_needed=exact.items_needed(marks.chance, marks.confidence),
        judges=judges,
        counted=sorted(weights),
        agreement=pooling.agreement(study, sheets, weights),
        claims=[pooling.claim_outcome(c, sheets, weights) for c in design.claims if c.id in study.items],
        routed=_routed(study, look_ups),
        comparisons=[pooling.comparison_result(study, c, sheets, weights) for c in design.comparisons],
        faults=faults,
        notes=list(_notes(study)),
        usd=math.fsum(exchange.usd for exchange in exchanges),
        inputs=inputs,
        look_ups=list(look_ups),
        judgements=[one for sheet in sheets for both in sheet.judgements.values() for one in both],
        exchanges=list(exchanges),
    )
    predictions = score_predictions(design.predictions, measures(design, result))
    return result.model_copy(update={"predictions": predictions})
