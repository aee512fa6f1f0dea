"""What the study tools share on a terminal: passages, predictions, faults, costs and the freeze."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Any

from groundcritic.render.excerpts import shorten
from groundcritic.render.safe import one_line
from groundcritic.render.screen import BAD, DOUBT, GOOD, Screen
from groundcritic.study.faults import Fault
from groundcritic.study.predictions import PredictionResult
from groundcritic.study.records import FreezeRecord, Inputs
from groundcritic.study.witness import Passage

if TYPE_CHECKING:
    from groundcritic.study.panel.costs import CostEstimate
    from groundcritic.study.reviewing import DesignReview
    from groundcritic.study.verifying import Verification

_GOOD_OUTCOMES = ("ATTESTED", "held", "calibrated", "supported", "confirmed")
_BAD_OUTCOMES = (
    *("NOT-FOUND", "COUNT-MISMATCH", "failed", "blocker"),
    *("not-calibrated", "instrument-failure", "excluded", "re-read", "refuted"),
)
_PROBLEMS_SHOWN = 20


def style_of(outcome: str | None) -> str:
    return GOOD if outcome in _GOOD_OUTCOMES else BAD if outcome in _BAD_OUTCOMES else DOUBT


def study_page(template: str, result: Any, **values: Any) -> str:
    from groundcritic.render.html.pages import render  # Late: most runs make no page.

    return render(template, result=result, inputs_line=inputs_line, **values)


def inputs_line(inputs: Inputs) -> str:
    if inputs.frozen_at is None:
        return "The design is not frozen."
    amended = f" Amended after an earlier freeze: {'; '.join(inputs.amendments)}" if inputs.amendments else ""
    return one_line(f"Frozen at {inputs.frozen_at}; no file has changed.{amended}")


def show_passage(passage: Passage, screen: Screen, lead: str = "") -> None:
    words = f"{passage.before}⟦{shorten(passage.text, 3 * screen.width)}⟧{passage.after}"
    screen.line(f"{lead} line {passage.line}, column {passage.column}: {words}", 4)


def show_predictions(results: Iterable[PredictionResult], screen: Screen) -> None:
    for result in results:
        value = f"{result.value:.4g}" if isinstance(result.value, float) else str(result.value)
        value = value.lower() if isinstance(result.value, bool) else value
        found = "it could not be measured" if result.value is None else f"it is {value}"
        text = f"{result.id}: predicted that {result.measure} {result.condition}; {found}."
        screen.labelled(result.outcome.upper(), style_of(result.outcome), f"{text} {result.meaning or ''}")


def show_faults(faults: Iterable[Fault], screen: Screen) -> None:
    for one in faults:
        screen.labelled(one.severity, style_of(one.severity), f"{one.name} ({one.place}): {one.message}")
        screen.line(f"fix: {one.fix}", 4)


def show_lint(faults: Sequence[Fault], screen: Screen) -> None:
    show_faults(faults, screen)
    counts = Counter(fault.severity for fault in faults)
    screen.raw(f"Faults: {', '.join(f'{n} {severity}' for severity, n in counts.items()) or 'none'}.")


def show_review(review: "DesignReview", screen: Screen) -> None:
    for item in review.objections:
        heading = f"{item.number}. {item.severity} ({item.about}): {item.objection}"
        screen.labelled(
            item.disposition or "open", GOOD if item.disposition else style_of(item.severity), heading
        )
        screen.line(f"fix: {item.fix} [{item.model}, by {item.maker}]", 4)
        if item.note:
            screen.line(f"note: {item.note}", 4)
    waiting = sum(item.disposition is None for item in review.objections)
    how = " Settle each with --resolve NUMBER --as fixed|rejected|accepted --note TEXT." if waiting else ""
    screen.line(f"Objections: {len(review.objections)}, of which {waiting} open.{how}")


def _money(usd: float | None) -> str:
    return "price unknown" if usd is None else f"${usd:.6f}" if usd else "free"


def show_estimate(cost: "CostEstimate", screen: Screen, *, by_judge: bool = False) -> None:
    rows = [["judge", "items", "tokens", "worst case"]]
    for name, group in groupby(cost.calls, lambda c: c.judge if by_judge else f"{c.judge} {c.call}"):
        own = cost.of(list(group))
        price = "cached" if all(call.cached for call in own.calls) else _money(own.usd)
        items = sum(len(call.items) for call in own.calls)
        rows.append([name, f"{items:,}", f"{own.tokens:,}" if own.tokens else "-", price])
    screen.table(rows)
    cached = sum(call.cached for call in cost.calls)
    limits = [f"${cost.budget_usd:g}"] if cost.budget_usd is not None else []
    limits += [f"{cost.budget_tokens:,} tokens"] if cost.budget_tokens is not None else []
    screen.gap()
    screen.line(
        f"{len(cost.calls)} calls, {cached} cached. Worst case in all: {cost.tokens:,} tokens, "
        f"{_money(cost.usd)}. Budget: {' and '.join(limits) or 'none'}."
    )
    show_faults(cost.faults(), screen)


def show_freeze(path: Path, record: FreezeRecord, screen: Screen) -> None:
    screen.raw(*(f"{digest[:12]}  {one_line(name)}" for name, digest in record.hashes.items()))
    screen.raw(one_line(f"Frozen at {record.frozen_at}, in {path}."))


def show_verification(result: "Verification", screen: Screen) -> None:
    for problem in result.problems[:_PROBLEMS_SHOWN]:
        screen.labelled("FAIL", BAD, shorten(problem, 4 * screen.width))
    if len(result.problems) > _PROBLEMS_SHOWN:
        screen.raw(f"and {len(result.problems) - _PROBLEMS_SHOWN} more (--format json lists all)")
    if result.ok and result.reworded:
        places = shorten(", ".join(result.reworded), 2 * screen.width)
        screen.labelled("NOTE", DOUBT, f"Worded otherwise today, so not vouched for: {places}")
    if result.ok:
        values = f"all {result.values:,} values of {result.result} follow from the inputs"
        ending = values if result.result else "there is no result yet to recompute"
        screen.labelled("OK", GOOD, f"No frozen file has changed, and {ending}.")
