"""What the agent frameworks' gates share: which case to check, and what follows from its report."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from typing import Any

from groundcritic.api import Critic, NotGroundedError, checklist_for
from groundcritic.doors.door import Door, DoorOptions, unreadable
from groundcritic.doors.feedback import feedback, retry_prompt
from groundcritic.readers.transcripts import case_from_messages, stand_in
from groundcritic.types.case import Call, Case
from groundcritic.types.checklist import listed
from groundcritic.types.report import Report
from groundcritic.types.tool_names import refuse_unknown_tools


class GateOptions(DoorOptions, total=False):
    evidence: Any
    """Adds to the run's tool results: items, or a function from the framework's context to items."""
    tools: Collection[str] | None
    """The tools whose calls are checked; by default all are."""
    system_as_evidence: bool


@dataclass(frozen=True, slots=True)
class Turn:
    case: Case
    calling: bool
    """It has calls, checked or not, that wait on its verdict."""
    unreadable: Report | None = None
    """Set if the turn could not be read, and `case` only stands in for it."""


class Gate:
    def __init__(self, name: str, critic: Critic | None, options: GateOptions) -> None:
        self._critic = critic or Critic()
        rest: dict[str, Any] = dict(options)
        evidence, tools = rest.pop("evidence", None), rest.pop("tools", None)
        # Read at every turn, so a generator must not be used up by the first.
        self._evidence = list(evidence) if hasattr(evidence, "__next__") else evidence
        self._tools = None if tools is None else frozenset(listed(tools))
        self._system_as_evidence = rest.pop("system_as_evidence", True)
        self.door = Door(name, partial(checklist_for, self._critic), rest)
        self.limited_tools = {limit.tool for limit in self.door.limits if limit.tool is not None}

    def require_tools(self, tools: Collection[str], *, all_known: bool, advice: str = "") -> None:
        """Refuse a name that is none of the agent's tools, before the model is called."""
        for place, names in (("checklist.limits", self.limited_tools), ("tools", self._tools or ())):
            refuse_unknown_tools(place, names, tools, all_known=all_known, advice=advice)

    def covers(self, tool: str) -> bool:
        """A limit that names a tool holds even if `tools` leaves that tool out."""
        return self._tools is None or tool in self._tools or tool in self.limited_tools

    def turn(self, context: Any, messages: Any, reply: Any, calls: Sequence[Call], calling: bool) -> Turn:
        """`context` goes to the `evidence` function. With no `reply`, the last message's text is taken."""
        evidence = None
        try:
            evidence = self._evidence(context) if callable(self._evidence) else self._evidence
            case = case_from_messages(
                messages,
                system_as_evidence=self._system_as_evidence,
                draft=str(reply) if isinstance(reply, int | float) else reply,
                pending_calls=list(calls),
                evidence=evidence,
                now=datetime.now().astimezone(),
            )
        except Exception as error:
            if not self.door.observe and self.door.fallback is None:
                raise
            return Turn(stand_in([messages, evidence], calls), calling, unreadable(error))
        return Turn(case, calling)

    def review(self, turn: Turn, *, last: bool, publish: bool = True) -> str | None:
        """What to tell the model, or None if the turn may go ahead. Raises where no retry can follow."""
        report = self._critic.check(turn.case) if turn.unreadable is None else turn.unreadable
        if not (self.door.stops if publish else self.door.holds)(turn.case, report):
            return None
        if report.verdict == "unchecked":
            raise NotGroundedError(f"The model's turn could not be checked.\n{feedback(report)}", report)
        if last:
            raise NotGroundedError(f"The model's last attempt failed.\n{feedback(report)}", report)
        return retry_prompt(report, calling=turn.calling)
