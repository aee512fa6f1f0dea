"""A run's outcome for the terminal."""

from groundcritic.loop.outcome import Outcome
from groundcritic.render.safe import one_line
from groundcritic.render.terminal import report_text
from groundcritic.render.traces import block
from groundcritic.types.case import Case

_ROUTES = {"patch": "a patch", "repair": "the repair model", "large": "the large model"}


def outcome_text(case: Case | None, outcome: Outcome, place: str, width: int, colour: bool) -> str:
    name = one_line(f"{outcome.id} ({place})" if outcome.id else place)
    first = next((step.data["draft"] for step in outcome.steps if step.kind == "check"), None)
    now = outcome.steps[-1].data["draft"] if outcome.steps else None  # As the trace has it: without keys.
    if outcome.status == "passed":
        written = case is not None and outcome.draft != case.draft
        return "\n".join([f"PASSED {name}", *(block("draft", now) if written else [])])
    if outcome.status == "repaired":
        heading = f"REPAIRED {name} by {_ROUTES[outcome.route or '']}"
        return "\n".join([heading, *block("was", first), *block("now", now), ""])
    last = case and outcome.draft is not None and case.model_copy(update={"draft": outcome.draft})
    _, _, findings = report_text(last or None, outcome.report, width=width, colour=colour).partition("\n")
    heading = f"HANDOFF {name}: {one_line(outcome.reason or '')}"
    return "\n".join([heading, *(block("last draft", now) if last else []), findings.rstrip(), ""])
