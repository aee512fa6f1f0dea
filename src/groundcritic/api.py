"""`check` and `Critic`: they take what users have and hand the critic a Case."""

import copy
import os
from collections.abc import AsyncIterable, Iterable, Mapping
from dataclasses import replace
from datetime import datetime
from typing import TYPE_CHECKING, Any, TypedDict, Unpack

from groundcritic.critic import (
    THRESHOLDS,
    CustomRule,
    Setup,
    Strictness,
    effective_checklist,
    judge,
    rules_off,
)
from groundcritic.doors.door import Door, DoorOptions
from groundcritic.doubts import Opinion
from groundcritic.models.deep import Entailer
from groundcritic.readers.fields import DRAFTS, EVIDENCE, TOOL_CALLS, canonical, case_fields
from groundcritic.readers.rows import is_transcript
from groundcritic.readers.transcripts import offered_tools, read_case, weigh_unread
from groundcritic.store import Store
from groundcritic.streaming import CheckedStream
from groundcritic.types.case import Case
from groundcritic.types.checklist import Checklist
from groundcritic.types.errors import GroundcriticError, InputError
from groundcritic.types.masking import masked_report
from groundcritic.types.model import refuse_unknown_arguments, suggest
from groundcritic.types.report import Cost, Report
from groundcritic.types.tool_names import refuse_unknown_tools

if TYPE_CHECKING:
    from groundcritic.llm import Budget
    from groundcritic.llm.models import ModelLike


class CaseFields(TypedDict, total=False):
    """The optional fields of a case, as keyword arguments."""

    id: str | None
    question: str | None
    checklist: Checklist | Mapping[str, Any] | None
    cited: Iterable[str]
    truncated: bool
    now: datetime | str | None
    messages: Any
    """A chat transcript, which stands in for the draft, the evidence and the question."""
    system_as_evidence: bool


class StreamOptions(CaseFields, DoorOptions, total=False):
    """The fields of a case, and what to do with its report."""


class NotGroundedError(GroundcriticError):
    """A gate stopped a reply or an action. `report` says what failed, or what could not be checked."""

    def __init__(self, message: str, report: Report) -> None:
        super().__init__(message, report)
        self.report = report

    def __str__(self) -> str:
        return str(self.args[0])


class Critic:
    """A checklist, a support scorer and extra rules, held for reuse. Safe to share between threads.

    `deep` adds the entailment model: True for the default one, or its name or folder. `threshold` is a
    risk at which a draft fails, and takes the place of `strictness`. `select` and `ignore` name rules.
    `judge` is a model that is asked about doubtful claims, within `budget`. Its replies are cached in the
    file `store`.
    """

    def __init__(
        self,
        checklist: Checklist | Mapping[str, Any] | None = None,
        *,
        deep: bool | str = False,
        strictness: Strictness = "balanced",
        threshold: float | None = None,
        rules: Iterable[CustomRule] = (),
        select: Iterable[str] | None = None,
        ignore: Iterable[str] | None = None,
        judge: "ModelLike | None" = None,
        budget: "Budget | None" = None,
        store: Store | str | os.PathLike[str] | None = None,
    ) -> None:
        if strictness not in THRESHOLDS:
            raise InputError(f"strictness: {strictness!r} is unknown; {suggest(str(strictness), THRESHOLDS)}")
        if threshold is not None and not 0 <= threshold <= 1:
            raise InputError(f"threshold: {threshold} is not between 0 and 1")
        opinion = None
        if judge is not None:
            from groundcritic.second_opinion import SecondOpinion  # Late, for a quick start without one.

            opened = store if isinstance(store, Store | None) else Store(store)
            opinion = SecondOpinion(judge, budget, opened)
        elif budget or store:
            raise InputError("`budget` and `store` are for a judge's calls, and there is no `judge`")
        self._setup = Setup(
            judge=opinion,
            entailer=Entailer(None if deep is True else deep) if deep else None,
            checklist=None if checklist is None else Checklist.parse(checklist),
            threshold=THRESHOLDS[strictness] if threshold is None else threshold,
            rules=tuple(rules),
            off=rules_off(select, ignore),
        )

    def check(self, draft: Any = None, evidence: Any = None, **fields: Unpack[CaseFields]) -> Report:
        """Check a draft against its evidence, a transcript (`messages=`), or a `Case` or dict of its keys."""
        case = as_case(draft, evidence, fields)
        if offered := offered_tools(case):
            named = checklist_for(self, case).limited_tools
            refuse_unknown_tools("checklist.limits", named, offered, all_known=False)
        return masked_report(weigh_unread(case, judge(case, self._setup)), case)

    async def acheck(
        self,
        draft: Any = None,
        evidence: Any = None,
        *,
        timeout: float | None = None,
        **fields: Unpack[CaseFields],
    ) -> Report:
        """`check` in a worker thread. After `timeout` seconds the verdict is `unchecked`."""
        import asyncio  # Late, because the command line has no other use for it.

        if timeout is not None and not timeout >= 0:
            raise InputError(f"timeout: {timeout} is not a number of seconds")
        try:
            return await asyncio.wait_for(asyncio.to_thread(self.check, draft, evidence, **fields), timeout)
        except TimeoutError:
            whole = dict(draft) if evidence is None and isinstance(draft, Case | Mapping) else {}
            case_id = fields.get("id", whole.get("id"))
            return Report.unchecked(
                None if case_id is None else str(case_id),
                check="deadline",
                reason=f"The check did not finish within {timeout} s.",
                remedy="Allow more time, or give less evidence.",
            )

    def stream(
        self,
        chunks: Iterable[Any] | AsyncIterable[Any],
        evidence: Any = None,
        **fields: Unpack[StreamOptions],
    ) -> CheckedStream:
        """Wrap a reply that is still arriving. Iterate for the sentences that pass, then read `.report`."""
        given: dict[str, Any] = dict(fields)
        options = {name: given.pop(name) for name in DoorOptions.__annotations__ if name in given}
        case = as_case("", evidence, given)
        case = case.model_copy(update={"checklist": checklist_for(self, case)})
        door = Door("stream", lambda case: case.checklist, options)
        return CheckedStream(chunks, case, self.check, without_asking(self).check, door)


def checklist_for(critic: Critic, case: Case) -> Checklist:
    """The case's own checklist over the critic's."""
    return effective_checklist(case, critic._setup)


def has_judge(critic: Critic) -> bool:
    return critic._setup.judge is not None


def without_judge(critic: Critic) -> Critic:
    other = copy.copy(critic)
    other._setup = replace(critic._setup, judge=None)
    return other


def without_asking(critic: Critic) -> Critic:
    """The same critic, except that a draft is `unchecked` where it would have cost a call to the judge."""
    if not has_judge(critic):
        return critic
    other = copy.copy(critic)
    other._setup = replace(critic._setup, judge=lambda _: Opinion({}, "it was not asked", Cost(model="")))
    return other


def check(
    draft: Any = None, evidence: Any = None, *, deep: bool | str = False, **fields: Unpack[CaseFields]
) -> Report:
    """Check one draft with the default settings. See `Critic.check`."""
    return Critic(deep=deep).check(draft, evidence, **fields)


def as_case(draft: Any, evidence: Any, fields: Mapping[str, Any]) -> Case:
    """The case that the arguments of `Critic.check` describe."""
    refuse_unknown_arguments(fields, CaseFields)
    if evidence is None and isinstance(draft, Case):
        return read_case({**dict(draft), **fields}) if fields else draft
    if evidence is None and isinstance(draft, Mapping) and draft.keys() & {"draft", "messages"}:
        return read_case({**draft, **fields})
    if evidence is None and fields.get("messages") is None and (row := _as_row(draft)):
        return read_case({**row, **fields})
    return read_case({"draft": draft, "evidence": evidence, **fields})


def _as_row(value: Any) -> dict[str, Any] | None:
    """A bare transcript, or a row under another tool's field names: either holds its own evidence."""
    if is_transcript(value):
        return {"messages": value}
    if not isinstance(value, Mapping) or not all(isinstance(key, str) for key in value):
        return None
    names = set(map(canonical, value))
    return case_fields(value) if names & {*DRAFTS} and names & {*EVIDENCE[1:], *TOOL_CALLS} else None
