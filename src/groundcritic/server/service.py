"""What the services do with a request. Nothing here opens a file or an address that a request names."""

from dataclasses import dataclass
from itertools import islice
from typing import Any

from groundcritic.api import Critic, without_asking
from groundcritic.readers.fields import case_fields
from groundcritic.readers.pasted import read_pasted
from groundcritic.readers.text import located
from groundcritic.readers.transcripts import read_case
from groundcritic.render.html import case_view
from groundcritic.study.auditing.results import AuditResult
from groundcritic.study.auditing.run import audit_posted
from groundcritic.types.case import Case
from groundcritic.types.errors import InputError, LimitError, UnavailableError
from groundcritic.types.limits import MAX_EVIDENCE_ITEMS
from groundcritic.types.model import Model
from groundcritic.types.report import Report

MAX_BATCH = 1000


class _Pasted(Model):
    draft: str
    evidence: str = ""
    question: str = ""


@dataclass(frozen=True, slots=True)
class Service:
    critic: Critic
    system_as_evidence: bool = True

    def warm_up(self) -> None:
        """Load the scorer and the unit tables now, so that a missing model stops the start."""
        critic = without_asking(self.critic)
        report = critic.check("The lake is 2 km long and very cold.", ["The lake is 2,000 m long."])
        for skipped in report.not_checked:
            if skipped.check == "support" and skipped.blocking:
                raise UnavailableError(skipped.reason, skipped.remedy)

    def check(self, data: Any) -> Report:
        return self.critic.check(self._case(data))

    def check_many(self, rows: Any) -> list[Report]:
        """A case that cannot be read is `unchecked`, and costs the others nothing."""
        if not isinstance(rows, list):
            raise InputError("expected a JSON array of cases")
        if len(rows) > MAX_BATCH:
            raise LimitError(f"a batch may hold {MAX_BATCH:,} cases, and this has {len(rows):,}")
        return [self._check_row(row) for row in rows]

    def audit(self, data: Any) -> AuditResult:
        return audit_posted(data)

    def view(self, data: Any) -> dict[str, Any]:
        """The boxes of the page at `/`, checked and ready to draw."""
        pasted = _Pasted.parse(data)
        with located("evidence"):
            evidence = list(islice(read_pasted(pasted.evidence), MAX_EVIDENCE_ITEMS + 1))  # Then refused.
        case = self._case({"draft": pasted.draft, "evidence": evidence, "question": pasted.question or None})
        return case_view(case, self.critic.check(case))

    def _case(self, data: Any) -> Case:
        if not isinstance(data, dict):
            raise InputError("expected one case, as a JSON object")
        return read_case(case_fields(data), system_as_evidence=self.system_as_evidence)

    def _check_row(self, row: Any) -> Report:
        try:
            return self.check(row)
        except InputError as error:
            name = row.get("id") if isinstance(row, dict) else None
            case_id = ascii(name)[1:-1] if isinstance(name, str) and not name.isprintable() else name
            known = str(case_id) if isinstance(case_id, str | int) else None
            remedy = "Correct the case and send it again."
            return Report.unchecked(known, check="input", reason=str(error), remedy=remedy)
