"""What it means for a verdict that the model saw evidence which the transcript does not hold."""

from groundcritic.readers.transcripts.conversation import UNREAD
from groundcritic.types.case import Case
from groundcritic.types.report import Finding, NotChecked, Report

_ABSENCE_RULES = {"no-evidence", "unsupported-claim", "unknown-name", "number-mismatch", "misquote"}


def _may_be_in_unread(finding: Finding, unread: set[str]) -> bool:
    if finding.rule == "ignored-snippet":
        return finding.blocking and any(place.id in unread for place in finding.evidence)
    return finding.blocking and finding.rule in _ABSENCE_RULES and not (finding.certain and finding.evidence)


def weigh_unread(case: Case, report: Report) -> Report:
    """A claim may rest on an image, a PDF or a web page. Finding no backing for it is then `unchecked`."""
    unread = [item for item in case.evidence if UNREAD in (item.metadata or ()) and not item.private]
    if not unread:
        return report
    first, ids = unread[0], {item.id for item in unread}
    others = f", nor {len(unread) - 1} more" if len(unread) > 1 else ""
    skipped = NotChecked(
        check="evidence",
        reason=f"Evidence {first.url or first.title or first.id} could not be read in full "
        f"({(first.metadata or {})[UNREAD]}){others}.",
        remedy="Give its text as further evidence.",
        blocking=any(_may_be_in_unread(finding, ids) for finding in report.findings),
    )
    findings = [
        finding.model_copy(update={"blocking": False}) if _may_be_in_unread(finding, ids) else finding
        for finding in report.findings
    ]
    return report.model_copy(update={"findings": findings}).plus(not_checked=[skipped])
