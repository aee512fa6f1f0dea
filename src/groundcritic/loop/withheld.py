"""A run or a check as it may be kept, shown or shared: without its private evidence, and without keys."""

from dataclasses import replace
from typing import Any

from groundcritic.loop.privacy import MASK, leaks_in, touches
from groundcritic.store.checks import Check
from groundcritic.store.runs import Run
from groundcritic.types.case import Case
from groundcritic.types.keys import Masker
from groundcritic.types.report import Finding, Report


def _without_private(value: Any) -> Any:
    """Evidence, or another of a case's fields that lists items, such as a reference context."""
    if isinstance(value, list):
        return [_without_private(item) for item in value]
    if isinstance(value, dict) and value.get("private"):
        return {"id": value.get("id"), "private": True, "text": MASK}
    return value


def withheld(run: Run) -> Run:
    masker, steps = Masker(), []
    masker.learn([step.data for step in run.steps])
    for step in run.steps:
        data = masker(step.data)
        if case := data.get("case"):
            data["case"] = {k: v if k == "draft" else _without_private(v) for k, v in case.items()}
        steps.append(replace(step, data=data))
    return replace(run, steps=steps)


def rests_on_private(case: dict[str, Any], report: dict[str, Any]) -> bool:
    """Whether the verdict needs private evidence, so that the case would get another without it."""
    items = [item for item in case.get("evidence", ()) if isinstance(item, dict)]
    private = {item.get("id") for item in items if item.get("private")}
    places = (place for finding in report["findings"] for place in finding.get("evidence", ()))
    pointers = str(case.get("checklist"))
    return any(place["id"] in private for place in places) or any(f"'{id}#" in pointers for id in private)


def check_record(case: Case, report: Report, *, door: str, observed: bool, stopped: bool) -> Check:
    """A check as the store may keep it. Words that leak are starred out, so that every span holds."""
    fields, leaks = case.as_json(), leaks_in(case)
    whole = not leaks and not rests_on_private(fields, report.model_dump())
    masker = Masker({leak.text for leak in leaks if leak.text})
    masker.learn(fields)
    fields["evidence"] = _without_private(fields["evidence"])
    findings = [
        _without_quotes(one) if any(touches(one, leak) for leak in leaks) else one for one in report.findings
    ]
    return Check(
        door,
        observed,
        stopped,
        masker(fields),
        masker(report.model_copy(update={"findings": findings})),
        whole,
    )


def _without_quotes(finding: Finding) -> Finding:
    hidden = {} if finding.rule == "private-evidence" else {"message": MASK, "fix": None}
    return finding.model_copy(update={"text": finding.text and MASK, "replacement": None, **hidden})
