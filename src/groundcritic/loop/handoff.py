"""The failures that go to a person at once, because no rewrite can mend them."""

from groundcritic.loop.candidate import Candidate
from groundcritic.types.case import Case

_FINAL = {
    "no-evidence": "there is no evidence, and a rewrite cannot supply any",
    "policy-limit": "a policy limit is broken, and changing the value is a decision",
}


def _is_write(case: Case) -> bool:
    """In a transcript, limits are about the pending calls and leave the text an answer."""
    return not isinstance(case.draft, str) or (bool(case.checklist.limits) and case.pending_calls is None)


def lacks_evidence(case: Case) -> bool:
    """Whether any draft would fail as `no-evidence`, so that none is worth paying for."""
    checklist = case.checklist
    exempt = checklist.allow_chat or checklist.ground == [] or {"all", "no-evidence"} & set(checklist.warn)
    return not exempt and all(item.private for item in case.evidence)


def handoff_reason(candidate: Candidate) -> str | None:
    """The reason to hand a failed draft off at once, or None."""
    for finding in candidate.findings:
        if finding.rule == "empty-draft" and lacks_evidence(candidate.case):
            return _FINAL["no-evidence"]
        if finding.rule in _FINAL:
            return _FINAL[finding.rule]
        # With no place in the draft, it is about a required test, and not about what the draft says.
        if finding.rule in ("test-not-green", "test-not-run") and not (finding.span or finding.pointer):
            return "a required test is not green, and a rewrite cannot change that"
    if not candidate.findings:
        reasons = (item.reason for item in candidate.report.not_checked if item.blocking)
        return f"the draft could not be checked: {' '.join(reasons)}"
    if _is_write(candidate.case) or any(finding.call for finding in candidate.findings):
        return "the draft is a write, and changing its values is a decision"
    return None
