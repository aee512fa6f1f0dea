"""What stored runs add up to, and runs as cases for `eval`."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from groundcritic.store.runs import Run
from groundcritic.store.withheld import rests_on_private


@dataclass(slots=True)
class Summary:
    runs: int = 0
    passed: int = 0
    """At the first check."""
    repairs_attempted: int = 0
    """Runs in which a patch or a model was tried on a failed draft."""
    rescued: int = 0
    handoffs: int = 0
    unfinished: int = 0
    rescues_by_route: dict[str, int] = field(default_factory=dict)
    picks: dict[str, int] = field(default_factory=dict)
    escalations: int = 0
    """Runs that called the large model."""
    large_calls_with_escalation_off: int = 0
    calls: dict[str, int] = field(default_factory=dict)
    """By role."""
    input_tokens: int = 0
    output_tokens: int = 0
    usd: float = 0.0
    unpriced_calls: int = 0
    """Replies whose price is unknown, and so is missing from `usd`."""
    seconds: float = 0.0


def summarise(runs: Iterable[Run]) -> Summary:
    total = Summary()
    statuses, picks, routes, roles = (Counter[str]() for _ in range(4))
    for run in runs:
        calls = run.of_kind("call")
        statuses[run.status] += 1
        picks.update(route["chain"] for route in run.of_kind("route"))
        routes.update(filter(None, [run.last("outcome").get("route")]))
        roles.update(call["role"] for call in calls)
        rewrites = [call for call in calls if call.get("scope") not in (None, "draft")]
        total.repairs_attempted += bool(rewrites or run.of_kind("patch"))
        large = sum(call["role"] == "large" for call in calls)
        total.escalations += bool(large)
        total.large_calls_with_escalation_off += 0 if run.last("start").get("escalation") else large
        total.seconds += sum(step.seconds for step in run.steps)
        for call in (call for call in calls if "reply" in call):
            total.input_tokens += call["input_tokens"]
            total.output_tokens += call["output_tokens"]
            total.usd += call["usd"] or 0.0
            total.unpriced_calls += call["usd"] is None
    total.runs, total.passed, total.rescued = statuses.total(), statuses["passed"], statuses["repaired"]
    total.handoffs, total.unfinished = statuses["handoff"], statuses["unfinished"]
    total.picks, total.rescues_by_route, total.calls = dict(picks), dict(routes), dict(roles)
    return total


def as_cases(run: Run) -> Iterator[dict[str, Any] | None]:
    """Each draft that the run checked. `expect` is the critic's verdict then; `label` is left to a person.

    None stands for a draft that cannot be judged without private evidence, and may quote it.
    """
    case = run.last("start").get("case", {})
    given = {"draft", "label", "spans", "expect", "truncated"}
    for number, check in enumerate(run.of_kind("check"), 1):
        same = check["draft"] == case.get("draft")
        fields = case if same else {key: value for key, value in case.items() if key not in given}
        if check["report"]["verdict"] == "unchecked":
            continue
        if rests_on_private(case, check["report"]):
            yield None
            continue
        cut_off = any(finding["rule"] == "truncated-output" for finding in check["report"]["findings"])
        yield {
            "label": None,
            "expect": {"ok": check["report"]["ok"]},
            "group": case.get("id") or run.id,
            **fields,
            "id": f"{run.id}-{number}",
            "draft": check["draft"],
            **({"truncated": True} if cut_off else {}),
        }
