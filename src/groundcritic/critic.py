from typing import Any
from groundcritic.matching.case import Context, MatchedCase
from groundcritic.types.case import Call, Case
from groundcritic.types.checklist import Checklist
_FOR_CALLS = {"ground", "known_names", "allow_chat", "warn", "vendors", "promises"}
def matched_parts(case, weights):
    context = Context(case)
    return [MatchedCase(part, context, weights, call) for part, call in _parts(case)]
def _parts(case: Case) -> list[tuple[Case, Call | None]]:
    """A transcript's last turn is its text and each pending call, and each is checked by itself."""
    if case.pending_calls is None:
        return [(case, None)]
    checklist = case.checklist
    parts: list[tuple[Case, Call | None]] = []
    if not case.pending_calls or not isinstance(case.draft, str) or case.draft.strip():
        update: dict[str, Any] = {"limits": []} if isinstance(case.draft, str) else {}
        if case.pending_calls and checklist.json_schema is None:
            update["ground"] = None
        parts.append((case.model_copy(update={"checklist": checklist.model_copy(update=update)}), None))
    for call in case.pending_calls:
        keys = _FOR_CALLS if parts else _FOR_CALLS | {"required_tests"}
        own = Checklist.model_construct(
            limits=[limit for limit in checklist.limits if limit.tool in (None, call.tool)],
            **{key: getattr(checklist, key) for key in keys},
        )
        draft = call.args if isinstance(call.args, str | dict | list) and call.args != "" else {}
        changes = {"draft": draft, "checklist": own, "cited": [], "pending_calls": [call]}
        parts.append((case.model_copy(update=changes), call))
    return parts


