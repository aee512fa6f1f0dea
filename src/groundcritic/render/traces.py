"""Runs of the repair loop on a terminal: an outcome, the steps of one run, and a summary of many."""

from collections.abc import Iterator, Mapping
from datetime import UTC, datetime
from typing import Any

from groundcritic.loop.outcome import Outcome
from groundcritic.loop.summary import Summary
from groundcritic.render.places import as_text
from groundcritic.render.safe import one_line, printable
from groundcritic.render.terminal import report_text
from groundcritic.store.runs import Run, Step
from groundcritic.types.case import Case

_ROUTES = {"patch": "a patch", "repair": "the repair model", "large": "the large model"}


def _block(label: str, value: Any) -> list[str]:
    """A labelled text, whole, with every line indented so that none can pass for one of ours."""
    first, *rest = printable(as_text(value)).split("\n")
    return [f"  {label}: {first}", *(f"    | {line}".rstrip() for line in rest)]


def _counts(counts: Mapping[str, Any]) -> str:
    return ", ".join(f"{name} {value:g}" for name, value in counts.items()) or "none"


def summary_text(summary: Summary, routes: Mapping[str, Mapping[str, float]]) -> str:
    unpriced = f" (and {summary.unpriced_calls} calls of unknown price)" if summary.unpriced_calls else ""
    rows = {
        "runs": summary.runs,
        "passed at once": summary.passed,
        "repairs attempted": summary.repairs_attempted,
        "rescued": f"{summary.rescued} ({_counts(summary.rescues_by_route)})" if summary.rescued else 0,
        "handed off": summary.handoffs,
        "unfinished": summary.unfinished,
        "picks": _counts(summary.picks),
        "escalations": summary.escalations,
        "large calls, escalation off": summary.large_calls_with_escalation_off,
        "model calls": _counts(summary.calls),
        "tokens": f"{summary.input_tokens:,} in, {summary.output_tokens:,} out",
        "cost": f"${summary.usd:.4f}{unpriced}",
        "time": f"{summary.seconds:.1f} s",
    }
    lines = [f"{name:<29}{value}" for name, value in rows.items()]
    if routes:
        lines += ["", "conductances"]
        lines += [f"  {one_line(name)}: {_rounded(row)}" for name, row in routes.items()]
    return "\n".join(lines)


def _rounded(conductances: Mapping[str, float]) -> str:
    return ", ".join(f"{chain} {value:+.2f}" for chain, value in conductances.items())


def listing(run: Run) -> dict[str, Any]:
    return {
        "run": run.id,
        "started": datetime.fromtimestamp(run.started, UTC).isoformat(timespec="seconds"),
        "id": run.last("start").get("id"),
        "pattern": run.last("start").get("pattern"),
        "chain": run.last("route").get("chain"),
        "status": run.status,
        "route": run.last("outcome").get("route"),
    }


def run_line(run: Run) -> str:
    row = listing(run)
    status = f"{row['status']} ({row['route']})" if row["route"] else row["status"]
    name = one_line(row["id"] or "")
    return f"{one_line(run.id)}  {row['started']}  {one_line(status):<18} {name}".rstrip()


def run_text(run: Run) -> str:
    lines = [run_line(run)]
    for step in run.steps:
        heading, *details = _step(step)
        origin = "" if step.parent in (None, step.id - 1) else f", from step {step.parent}"
        lines += ["", f"{step.id} {step.kind}: {one_line(heading)} ({step.seconds:.2f} s{origin})", *details]
    return "\n".join(lines)


def _blocks(data: Mapping[str, Any], *names: str) -> Iterator[str]:
    for name in names:
        if data.get(name) is not None:
            yield from _block(name.replace("_", " "), data[name])


def _step(step: Step) -> Iterator[str]:
    """Its heading, then its details."""
    data = step.data
    if step.kind == "start":
        yield f"pattern {data['pattern']}, escalation {'on' if data['escalation'] else 'off'}"
        yield from _blocks(data["case"], "question", "evidence", "checklist")
    elif step.kind == "route":
        yield f"{data['chain']}{', exploring' if data['explored'] else ''}"
        yield f"  conductances: {_rounded(data['conductances'])}"
    elif step.kind == "call":
        yield from _call(data)
    elif step.kind == "check":
        yield data["report"]["verdict"]
        yield from _blocks(data, "draft", "rejected")
        for finding in data["report"]["findings"]:
            yield from _block(one_line(finding["rule"]), finding["message"])
        for item in data["report"]["not_checked"]:
            yield from _block("not checked", item["reason"])
    else:
        yield data.get("status", "no model")
        yield from _blocks(data, "reason", "draft")


def _call(data: Mapping[str, Any]) -> Iterator[str]:
    yield f"{data['model']} as {data['role']}" + (f", asked for: {data['scope']}" if "scope" in data else "")
    yield from _blocks(data, "system", "prompt", "schema")
    for error in data["retries"]:
        yield from _block("retried after", error)
    yield from _blocks(data, "reasoning", "reply", "refusal", "parse_error", "error")
    if "reply" in data:
        cost = "price unknown" if data["usd"] is None else f"${data['usd']:.6f}"
        bound = "at most " if data["estimated"] else ""
        tokens = f"{bound}{data['input_tokens']} in, {data['output_tokens']} out"
        yield f"  tokens: {tokens}, {cost}, finish reason {one_line(data['finish_reason'])}"


def outcome_text(case: Case | None, outcome: Outcome, place: str, width: int, colour: bool) -> str:
    name = one_line(f"{outcome.id} ({place})" if outcome.id else place)
    first = next((step.data["draft"] for step in outcome.steps if step.kind == "check"), None)
    now = outcome.steps[-1].data["draft"] if outcome.steps else None  # As the trace has it: without keys.
    if outcome.status == "passed":
        written = case is not None and outcome.draft != case.draft
        return "\n".join([f"PASSED {name}", *(_block("draft", now) if written else [])])
    if outcome.status == "repaired":
        heading = f"REPAIRED {name} by {_ROUTES[outcome.route or '']}"
        return "\n".join([heading, *_block("was", first), *_block("now", now), ""])
    last = case and outcome.draft is not None and case.model_copy(update={"draft": outcome.draft})
    _, _, findings = report_text(last or None, outcome.report, width=width, colour=colour).partition("\n")
    heading = f"HANDOFF {name}: {one_line(outcome.reason or '')}"
    return "\n".join([heading, *(_block("last draft", now) if last else []), findings.rstrip(), ""])
