"""What the agent frameworks' gates share: which case to check, and what to tell the model."""

from collections.abc import Collection, Iterable, Sequence
from datetime import datetime
from typing import Any

from groundcritic.api import Critic, NotGroundedError
from groundcritic.loop.plan import checklist_for
from groundcritic.readers.transcripts import FEEDBACK_MARK, case_from_messages
from groundcritic.types.case import Call, Case
from groundcritic.types.checklist import listed
from groundcritic.types.report import Report
from groundcritic.types.tools import refuse_unknown_tools


class Gate:
    def __init__(
        self, critic: Critic | None, evidence: Any, tools: Collection[str] | None, system_as_evidence: bool
    ) -> None:
        self.critic = critic or Critic()
        # Read at every turn, so a generator must not be used up by the first.
        self._evidence = list(evidence) if hasattr(evidence, "__next__") else evidence
        self._tools = None if tools is None else frozenset(listed(tools))
        self._system_as_evidence = system_as_evidence
        nothing = Case.parse({"draft": "", "evidence": []})
        self.limited = checklist_for(self.critic, nothing).limited_tools

    def require_tools(self, tools: Collection[str], *, all_known: bool, advice: str = "") -> None:
        """Refuse a name that is none of the agent's tools, before the model is called."""
        for place, names in (("checklist.limits", self.limited), ("tools", self._tools or ())):
            refuse_unknown_tools(place, names, tools, all_known=all_known, advice=advice)

    def covers(self, tool: str) -> bool:
        """A limit that names a tool holds even if `tools` leaves that tool out."""
        return self._tools is None or tool in self._tools or tool in self.limited

    def case(
        self, context: Any, messages: Sequence[Any], reply: Any = "", calls: Iterable[Call] = ()
    ) -> Case:
        """`context` is the framework's own, for an `evidence` that is a function of it."""
        return case_from_messages(
            messages,
            system_as_evidence=self._system_as_evidence,
            draft=str(reply) if isinstance(reply, int | float) else reply,
            pending_calls=list(calls),
            evidence=self._evidence(context) if callable(self._evidence) else self._evidence,
            now=datetime.now().astimezone(),
        )


def feedback(report: Report) -> str:
    """What stopped a turn, a line each. A write's values may not be repaired, so a call is given no fix."""
    faults = [finding for finding in report.findings if finding.blocking]
    lines = [f"{fault.message} {'' if fault.call else fault.fix or ''}" for fault in faults]
    lines += [f"{item.reason} {item.remedy}" for item in report.not_checked if item.blocking]
    return "\n".join(f"- {line.rstrip()}" for line in lines)


def retry_prompt(report: Report, *, calling: bool = False) -> str | None:
    """What to tell the model, or None if it passed. No retry can mend `unchecked`, so that raises.

    `calling` says that the turn has tool calls, which do not run if the text beside them fails.
    """
    if report.ok:
        return None
    if report.verdict == "unchecked":
        raise NotGroundedError(f"The model's turn could not be checked.\n{feedback(report)}", report)
    if any(finding.call for finding in report.findings if finding.blocking):
        opening = "The call was not run."
        closing = (
            "Never change a value just to pass. Look up what is missing, or tell the user what is wrong."
        )
    elif calling:
        opening = "The call was not run, because the evidence does not back the text beside it."
        closing = "Make the call again, and say only what the evidence already shows."
    else:
        opening = "Your reply was not sent, because the evidence does not back it."
        closing = "Write the whole reply again from the evidence, or say what you could not find."
    return f"{FEEDBACK_MARK} {opening}\n{feedback(report)}\n{closing}"
