"""A case and its report without the keys that the case holds."""

from groundcritic.types.case import Case
from groundcritic.types.evidence import Policy, Snippet, ToolResult
from groundcritic.types.keys import Masker
from groundcritic.types.report import Report


def _masker(case: Case) -> Masker:
    masker = Masker()
    masker.learn([case.draft, case.question, *(call.args for call in case.pending_calls or ())])
    for item in case.evidence:
        if not isinstance(item, Snippet | Policy):
            masker.learn([item.args, *((item.error, item.data) if isinstance(item, ToolResult) else ())])
    return masker


def masked_case(case: Case) -> Case:
    """For showing only. Every span still points at the same place."""
    return _masker(case)(case)


def masked_report(report: Report, case: Case) -> Report:
    if not report.findings and not report.not_checked:
        return report
    masker, findings = _masker(case), []
    quoted = {text for finding in report.findings for text in (finding.text, finding.replacement) if text}
    masker.learn_parts(quoted)
    for finding in report.findings:
        shown = masker(finding)
        # A patch must not write stars into the draft.
        whole = shown.replacement == finding.replacement
        findings.append(shown if whole else shown.model_copy(update={"replacement": None}))
    return report.model_copy(update={"findings": findings, "not_checked": masker(report.not_checked)})
