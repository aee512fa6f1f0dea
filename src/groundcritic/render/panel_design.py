"""A panel before it runs, on a terminal: its faults, a reviewer's objections, and what it could cost."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from groundcritic.render.study import Screen, table_lines
from groundcritic.study.panel.costs import Estimate, cost_faults
from groundcritic.study.panel.results import Fault
from groundcritic.study.reviewing import DesignReview


def fault_lines(faults: Iterable[Fault], screen: Screen) -> Iterator[str]:
    for fault in faults:
        good = False if fault.severity == "blocker" else None
        yield from screen.labelled(fault.severity, good, f"{fault.name} ({fault.place}): {fault.message}")
        yield from screen.lines(f"fix: {fault.fix}", 4)


def lint_lines(faults: Sequence[Fault], screen: Screen) -> Iterator[str]:
    yield from fault_lines(faults, screen)
    counts = Counter(fault.severity for fault in faults)
    yield f"Faults: {', '.join(f'{n} {severity}' for severity, n in counts.items()) or 'none'}."


def review_lines(review: DesignReview, screen: Screen) -> Iterator[str]:
    for item in review.objections:
        good = True if item.disposition else False if item.severity == "blocker" else None
        heading = f"{item.number}. {item.severity} ({item.about}): {item.objection}"
        yield from screen.labelled(item.disposition or "open", good, heading)
        yield from screen.lines(f"fix: {item.fix} [{item.model}, by {item.maker}]", 4)
        if item.note:
            yield from screen.lines(f"note: {item.note}", 4)
    waiting = sum(item.disposition is None for item in review.objections)
    how = " Settle each with --resolve NUMBER --as fixed|rejected|accepted --note TEXT." * bool(waiting)
    yield from screen.lines(f"Objections: {len(review.objections)}, of which {waiting} open.{how}")


def _money(usd: float | None) -> str:
    return "price unknown" if usd is None else f"${usd:.6f}" if usd else "free"


def estimate_lines(cost: Estimate, screen: Screen, *, by_judge: bool = False) -> Iterator[str]:
    rows = [["judge", "items", "tokens", "worst case"]]
    for name, group in groupby(cost.calls, lambda call: call.judge + f" {call.call}" * (not by_judge)):
        own = Estimate.of(list(group), None, None)
        price = "cached" if all(call.cached for call in own.calls) else _money(own.usd)
        items = sum(len(call.items) for call in own.calls)
        rows.append([name, f"{items:,}", f"{own.tokens:,}" if own.tokens else "-", price])
    yield from table_lines(rows)
    cached = sum(call.cached for call in cost.calls)
    limits = [f"${cost.budget_usd:g}"] if cost.budget_usd is not None else []
    limits += [f"{cost.budget_tokens:,} tokens"] if cost.budget_tokens is not None else []
    yield ""
    yield from screen.lines(
        f"{len(cost.calls)} calls, {cached} cached. Worst case in all: {cost.tokens:,} tokens, "
        f"{_money(cost.usd)}. Budget: {' and '.join(limits) or 'none'}."
    )
    yield from fault_lines(cost_faults(cost), screen)
