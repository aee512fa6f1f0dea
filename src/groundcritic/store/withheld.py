"""A run or a check as it may be shown or shared: without private evidence, words that leak it, and keys."""

import json
import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from groundcritic.critic import Setup, judge, rules_off
from groundcritic.store.checks import Check
from groundcritic.store.runs import Run
from groundcritic.types.case import Case
from groundcritic.types.checklist import Checklist
from groundcritic.types.errors import InputError
from groundcritic.types.keys import Masker
from groundcritic.types.report import Finding, Report

MASK = "[withheld]"
_RULE = "private-evidence"
_MODELS_WORDS = ("draft", "reply", "reasoning", "refusal", "parse_error")


def find_leaks(case: Case, *, as_json: bool = False) -> list[Finding]:
    """Where a draft gives private evidence away. The user's own critic may have ignored that rule."""
    if not any(item.private for item in case.evidence):
        return []
    case = case.model_copy(update={"checklist": Checklist.parse({"schema": {}} if as_json else {})})
    return judge(case, Setup(off=rules_off([_RULE], None))).findings


def _leaks_in(case: Case) -> set[str]:
    return {finding.text for finding in find_leaks(case) if finding.text}


def _reported_leaks(report: dict[str, Any]) -> set[str]:
    return {one["text"] for one in report.get("findings", ()) if one["rule"] == _RULE and one.get("text")}


def _starred(value: Any, leaks: set[str]) -> Any:
    """Stars are as long as the words, so that every span holds."""
    if isinstance(value, dict):
        return {_starred(key, leaks): _starred(item, leaks) for key, item in value.items()}
    if isinstance(value, list):
        return [_starred(item, leaks) for item in value]
    if not isinstance(value, str):
        figure = re.compile(rf"(?<![\d.]){re.escape(json.dumps(value))}(?!\.?\d)")
        return MASK if type(value) in (int, float) and any(map(figure.search, leaks)) else value
    escaped = {json.dumps(leak, ensure_ascii=plain)[1:-1] for leak in leaks for plain in (True, False)}
    return Masker(leaks | escaped)(value)


def _private_ids(case: dict[str, Any]) -> set[str]:
    return {item.get("id") for item in case.get("evidence", ()) if _is_private(item)}


def _is_private(item: Any) -> bool:
    return isinstance(item, dict) and bool(item.get("private"))


def _without_private(value: Any) -> Any:
    """Evidence, or another of a case's fields that lists items, such as a reference context."""
    if isinstance(value, list):
        return [_without_private(item) for item in value]
    return {"id": value.get("id"), "private": True, "text": MASK} if _is_private(value) else value


def _shown_case(case: dict[str, Any], leaks: set[str]) -> dict[str, Any]:
    shown = {key: _without_private(value) for key, value in case.items()}
    calls = [{**call, "args": _starred(call["args"], leaks)} for call in case.get("pending_calls") or ()]
    turns = [[role, _starred(text, leaks), after] for role, text, after in case.get("earlier_turns", ())]
    changed = {"draft": _starred(case.get("draft"), leaks), "pending_calls": calls, "earlier_turns": turns}
    return shown | {key: value for key, value in changed.items() if case.get(key)}


def _shown_report(report: dict[str, Any], leaks: set[str], private: set[str]) -> dict[str, Any]:
    """A finding's words go if they may quote a leak or a private item."""

    def shown(finding: dict[str, Any]) -> dict[str, Any]:
        text = finding.get("text") or ""
        quotes = any(text in leak or leak in text for leak in leaks)
        if not quotes and not any(place["id"] in private for place in finding.get("evidence", ())):
            return finding
        words = {} if finding["rule"] == _RULE else {"message": MASK, "fix": None}
        text = MASK if quotes and text else finding.get("text")
        return {**finding, **words, "text": text, "replacement": None}

    places = {
        key: [{**one, "pointer": _starred(one.get("pointer"), leaks)} for one in items]
        for key, items in (("findings", map(shown, report["findings"])), ("claims", report.get("claims", ())))
    }
    return report | places


def _leaks_of_run(case: dict[str, Any], drafts: Iterable[Any]) -> set[str]:
    leaks: set[str] = set()
    for draft in drafts if _private_ids(case) else ():
        try:
            leaks |= _leaks_in(Case.parse({**case, "draft": draft}))
        except InputError:  # Redaction has broken the case, so any of the draft may be a leak.
            leaks.add(str(draft))
    return leaks


def withheld(run: Run) -> Run:
    """A run as it may be shown."""
    masker, steps, case = Masker(), [], run.last("start").get("case", {})
    masker.learn([step.data for step in run.steps])
    written = [case.get("draft", "")]
    written += [step.data[key] for step in run.steps for key in _MODELS_WORDS if step.data.get(key)]
    leaks = _leaks_of_run(case, written).union(
        *(_reported_leaks(one["report"]) for one in run.of_kind("check"))
    )
    for step in run.steps:
        data = {
            key: _starred(value, leaks) if key in _MODELS_WORDS else value for key, value in step.data.items()
        }
        if "case" in data:
            data["case"] = _shown_case(case, leaks)
        if "report" in data:
            data["report"] = _shown_report(data["report"], leaks, _private_ids(case))
        steps.append(replace(step, data=masker(data)))
    return replace(run, steps=steps)


def check_record(case: Case, report: Report, *, door: str, observed: bool, stopped: bool) -> Check:
    """A check as the store may keep it."""
    fields, results, masker = case.as_json(), report.model_dump(), Masker()
    leaks = _leaks_in(case) | _reported_leaks(results)
    whole = bool(report.checked) and not leaks and not rests_on_private(fields, results)
    masker.learn(fields)
    if private := _private_ids(fields):
        # An attempt that was held back is still among the turns that the model saw.
        said = "\n\n".join(turn.text for turn in case.earlier_turns if turn.role == "assistant")
        leaks |= _leaks_in(case.model_copy(update={"draft": said, "pending_calls": None}))
        fields, report = _shown_case(fields, leaks), Report.parse(_shown_report(results, leaks, private))
    return Check(door, observed, stopped, masker(fields), masker(report), whole)


def rests_on_private(case: dict[str, Any], report: dict[str, Any]) -> bool:
    """Whether the verdict needs private evidence, so that the case would get another without it."""
    private = _private_ids(case)
    places = (place for finding in report["findings"] for place in finding.get("evidence", ()))
    pointers = str(case.get("checklist"))
    return any(place["id"] in private for place in places) or any(f"'{id}#" in pointers for id in private)
