"""One run: draft, check, repair, check again."""

from dataclasses import asdict, replace
from typing import Any

from groundcritic.api import checklist_for
from groundcritic.llm import BudgetError, ChatModel, ModelError, Reply, Request
from groundcritic.loop import json_prompts, prose_prompts
from groundcritic.loop.candidate import Candidate
from groundcritic.loop.content_loss import content_loss
from groundcritic.loop.handoff import handoff_reason, lacks_evidence
from groundcritic.loop.outcome import Outcome, Status
from groundcritic.loop.patch import patched
from groundcritic.loop.plan import Plan
from groundcritic.loop.prompts import Prompt
from groundcritic.loop.recorder import Recorder
from groundcritic.loop.routing import choose, task_patterns
from groundcritic.types.case import Case, Draft
from groundcritic.types.report import Report

_KEEP_THE_ANSWER = "\n\nDo not refuse, and do not leave the answer out."
_REJECTED = frozenset[object](["rejected"])


async def run_loop(plan: Plan, case: Case, *, unwritten: bool = False) -> Outcome:
    """With `unwritten`, the case's empty draft only holds a place for the one that a model is to write."""
    return await _Run(plan, case, unwritten).finish()


class _Run:
    def __init__(self, plan: Plan, case: Case, unwritten: bool) -> None:
        self._unwritten = unwritten
        self._plan = plan
        self._case = case.model_copy(update={"checklist": checklist_for(plan.critic, case)})
        self._prompts = prose_prompts if self._case.checklist.json_schema is None else json_prompts
        self._patterns = task_patterns(self._case, plan.pattern)
        self._trace = Recorder(plan.client, plan.store, plan.redact)
        self._attempts = 0
        self._max_tokens = plan.max_tokens
        self._first: Candidate | None = None
        self._last: Candidate | None = None
        """The draft that a handoff returns. A rewrite that was rejected never becomes it."""
        self._results: dict[str, bool] = {}
        """Whether each chain succeeded. An outage, a spent budget or a hopeless case counts for none."""
        self._reasons: list[str] = []

    async def finish(self) -> Outcome:
        plan, trace = self._plan, self._trace
        start = trace.add(
            "start",
            None,
            id=self._case.id,
            pattern=self._patterns[-1],
            escalation="large" in plan.repairers,
            max_attempts=plan.max_attempts,
            case=self._case.model_dump(mode="json", exclude_unset=True, fallback=str) | self._case.as_json(),
        )
        route = choose(trace.conductances(self._patterns), ["draft", *plan.repairers], plan.chance)
        step = trace.add("route", start, **asdict(route))
        rescuer = None
        try:
            rescuer = await self._work(route.chain, step)
        except BudgetError as error:
            self._reasons.append(str(error))
        return self._outcome(rescuer)

    async def _work(self, chain: str, step: int) -> str | None:
        """Returns the route that rescued the draft, if one did."""
        # The chosen chain goes first and the others follow, so a bad pick loses no rescue.
        repairers = sorted(self._plan.repairers.items(), key=lambda item: item[0] != chain)
        author = await self._draft(chain, repairers, step)
        if not (first := self._first) or (not first.report.ok and self._must_hand_off(first)):
            return None
        current = await self._patch(first)
        self._results[author] = current.report.ok
        if current.report.ok:
            if chain == "repair":  # It begins with the same draft.
                self._results[chain] = True
            return None if current is first else "patch"
        if not repairers:
            self._reasons.append("no patch cures it, and there is no model to repair it")
        for position, (name, model) in enumerate(repairers, 1):
            left = self._plan.max_attempts - self._attempts
            if not left or self._must_hand_off(current):
                break
            # One attempt is held back for the next route.
            allowed = left - 1 if position < len(repairers) and left > 1 else left
            current = await self._repair(name, model, current, allowed)
            if current.report.ok:
                return name
        if repairers and self._attempts == self._plan.max_attempts:
            self._reasons.append(f"no attempt is left of {self._attempts}")
        return None

    def _must_hand_off(self, candidate: Candidate) -> bool:
        if reason := handoff_reason(candidate):
            self._reasons.append(reason)
        return reason is not None

    async def _draft(self, chain: str, repairers: list[tuple[str, ChatModel]], step: int) -> str:
        """Check the caller's draft, or have one written. Returns the chain that its result counts for."""
        case, plan = self._case, self._plan
        authors = [("large" if name == "large" else "draft", model) for name, model in repairers]
        if plan.drafter:
            authors = [(name, model) for name, model in authors if name == "large"]
            authors.insert(len(authors) if chain == "large" else 0, ("draft", plan.drafter))
        if not (self._unwritten and case.question and authors) or lacks_evidence(case):
            self._first = await self._check(case, step)
            # A blank from the caller is a draft still to be written, so the model's will be the first.
            self._attempts += 0 if self._first.blank and repairers else 1
            return "draft"
        prompt = self._prompts.for_draft(case)
        for name, model in authors:
            if reply := await self._ask(name, model, prompt, step):
                written = self._case_with(prompt.merge(reply.text), reply)
                self._first = await self._check(written, self._trace.last_step)
                return name
        return "draft"

    async def _repair(self, name: str, model: ChatModel, current: Candidate, allowed: int) -> Candidate:
        """One route. It ends with a pass, the same findings twice, an outage, or its last attempt."""
        seen: set[object] = {current.signature}
        note = ""
        for _ in range(allowed):
            prompt = self._prompts.for_repair(current)
            if prompt.scope == "whole":
                self._max_tokens = max(self._max_tokens, len(current.text) // 2)
            reply = await self._ask(name, model, replace(prompt, text=prompt.text + note), current.step)
            if reply is None:
                return current
            draft = prompt.merge(reply.text) if reply.text.strip() else ""
            new = await self._check(self._case_with(draft, reply), self._trace.last_step)
            if new.cut_off and reply.truncated:
                continue  # The same question again, with a higher cap.
            if new is self._last:  # It was not rejected.
                if self._first and self._first.blank:
                    self._first = new  # The answer that later rewrites must keep.
                new = await self._patch(new)
            if new is self._last and (new.report.ok or handoff_reason(new)):
                if new.findings or new.report.ok:
                    self._results[name] = new.report.ok
                return new
            if new is not self._last:
                note, signature = _KEEP_THE_ANSWER, _REJECTED
            else:
                signature = new.signature
                # Sound fields are not given up for a reply that cannot be read.
                current = current if prompt.scope == "fields" and new.value is None else new
            if signature in seen:
                self._reasons.append(f"{model.name} gave the same findings twice")
                break
            seen.add(signature)
        self._results[name] = False
        return current

    async def _ask(self, role: str, model: ChatModel, prompt: Prompt, parent: int) -> Reply | None:
        """None for an outage, which uses no attempt."""
        # 0 for a first repair, 0.7 so that a later one differs, and 1 where nothing needs evidence.
        temperature = 1.0 if self._case.checklist.ground == [] else 0.0 if self._attempts < 2 else 0.7
        request = Request(prompt.text, None, prompt.schema, self._max_tokens, temperature)
        about = {"role": role, "attempt": self._attempts + 1, "scope": prompt.scope}
        try:
            reply = await self._trace.ask(model, request, parent, **about)
        except ModelError as error:
            self._reasons.append(str(error))
            return None
        self._attempts += 1
        if reply.truncated:
            self._max_tokens *= 2
        return reply

    def _case_with(self, draft: Draft, reply: Reply | None = None) -> Case:
        cut_off = reply is not None and reply.unfinished
        return self._case.model_copy(update={"draft": draft, "truncated": cut_off})

    async def _patch(self, candidate: Candidate) -> Candidate:
        if not self._plan.patch or candidate.report.ok or (draft := patched(candidate)) is None:
            return candidate
        if handoff_reason(candidate):
            return candidate
        new = await self._check(self._case_with(draft), self._trace.add("patch", candidate.step, draft=draft))
        return new if new is self._last else candidate

    async def _check(self, case: Case, parent: int) -> Candidate:
        """Check a draft with every rule. Unless it is rejected, it becomes the last draft."""
        candidate = Candidate(case, await self._plan.critic.acheck(case), parent)
        rejected = None
        if self._first and not candidate.text.strip() and not case.truncated:
            rejected = "it is empty"
        elif self._first and candidate.report.ok:
            rejected = content_loss(self._first, candidate)
        if self._plan.model_critic and candidate.report.ok and not rejected:
            reviewed = await self._plan.model_critic.review(candidate, self._trace)
            candidate = replace(candidate, report=reviewed)
        shown = candidate.report.model_dump(mode="json")
        step = self._trace.add("check", parent, draft=case.draft, report=shown, rejected=rejected)
        candidate = replace(candidate, step=step)
        if rejected:
            self._reasons.append(f"a rewrite was rejected, because {rejected}")
        else:
            self._last = candidate
        return candidate

    def _outcome(self, rescuer: str | None) -> Outcome:
        last, trace = self._last, self._trace
        status: Status = "repaired" if rescuer else "passed" if last and last.report.ok else "handoff"
        reason = "; ".join(dict.fromkeys(self._reasons)) if status == "handoff" else None
        draft = last.case.draft if last else None
        facts: dict[str, Any] = {"status": status, "reason": reason, "route": rescuer}
        facts |= {"attempts": self._attempts, "draft": draft}
        learnt = trace.learn(self._patterns, self._results)
        trace.add("outcome", last.step if last else trace.last_step, **facts, conductances=learnt)
        unwritten = Report.unchecked(
            self._case.id, check="draft", reason="No model wrote a draft.", remedy="See the handoff's reason."
        )
        facts |= {"id": self._case.id, "report": last.report if last else unwritten}
        return Outcome(**facts, run=trace.run, errors=trace.errors, steps=trace.steps)
