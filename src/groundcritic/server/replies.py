"""What the proxy makes of a model's reply: it is delivered, patched, asked for again or replaced."""

from dataclasses import dataclass
from datetime import datetime

from groundcritic.api import Critic, checklist_for
from groundcritic.doors.door import Door, log, unreadable
from groundcritic.doors.feedback import feedback, retry_prompt
from groundcritic.loop.candidate import Candidate
from groundcritic.loop.handoff import handoff_reason
from groundcritic.loop.patch import patched
from groundcritic.readers.transcripts import case_from_messages, stand_in
from groundcritic.readers.transcripts.fields import get, many, word
from groundcritic.render.safe import one_line
from groundcritic.server.completions import Json
from groundcritic.types.case import Call, Case
from groundcritic.types.report import Report

FALLBACK = "Sorry, I can't give you a reliable answer to that."


@dataclass(frozen=True, slots=True)
class Checked:
    choice: Json
    report: Report
    held: bool
    patched: bool = False

    @property
    def can_retry(self) -> bool:
        """No retry can mend what could not be checked, or what the caller's own cap cut off."""
        return self.report.verdict == "fail" and self.choice.get("finish_reason") != "length"

    def retry_messages(self) -> list[Json]:
        """The turn, and its findings. Servers refuse a history in which a call has no answer."""
        message = self.choice["message"]
        calls = [call for call in many(message.get("tool_calls")) if word(call, "id")]
        findings = retry_prompt(self.report, calling=bool(calls))
        turn = {"role": "assistant", "content": message.get("content") or ""}
        if not calls:
            return [turn, {"role": "user", "content": findings}]
        answers = [{"role": "tool", "tool_call_id": call["id"], "content": findings} for call in calls]
        return [message | turn | {"tool_calls": calls}, *answers]


def calls_in(message: object) -> list[object]:
    return many(get(message, "tool_calls")) + many(get(message, "function_call"))


def _schema(request: Json) -> object:
    """The schema that the caller wants the text to meet, or None if it wants prose."""
    wanted = request.get("response_format")
    is_json = word(wanted, "type") in ("json_object", "json_schema")
    return (get(get(wanted, "json_schema") or wanted, "schema") or {}) if is_json else None


@dataclass(frozen=True, slots=True)
class Checker:
    critic: Critic
    door: Door
    system_as_evidence: bool = True

    def may_stream(self, request: Json) -> bool:
        """Whether a reply's text may go out before it is checked."""
        if not self.door.observe or (self.door.limits and request.get("n") not in (None, 1)):
            return False
        try:
            case = case_from_messages(request["messages"], draft="")
        except Exception:
            case = stand_in(request["messages"], ())
        return not any(item.private for item in case.evidence)

    def check(self, request: Json, reply: Json, *, may_patch: bool) -> list[Checked]:
        return [self._choice(request, word(reply, "id") or None, one, may_patch) for one in reply["choices"]]

    def _choice(self, request: Json, reply_id: str | None, choice: Json, may_patch: bool) -> Checked:
        message, schema = choice["message"], _schema(request)
        is_prose = schema is None or calls_in(message) or message.get("refusal")
        # The empty turn ends any that the caller left open, whose words are not the model's.
        turn = [("user", ""), {**choice, "message": {"content": None, **message, "role": "assistant"}}]
        try:
            case = case_from_messages(
                [*request["messages"], turn],
                system_as_evidence=self.system_as_evidence,
                id=reply_id,
                tools=request.get("tools"),
                checklist=None if is_prose else {"schema": schema},
                now=datetime.now().astimezone(),
            )
            report = self.critic.check(case)
        except Exception as error:
            named = (word(get(call, "function", "custom") or call, "name") for call in calls_in(message))
            calls = [Call(id=str(n), tool=name, args={}) for n, name in enumerate(named, 1)]
            case, report = stand_in(request["messages"], calls), unreadable(error, reply_id)
        if report.verdict == "unchecked":
            log.warning("a reply could not be checked: %s", one_line(feedback(report).removeprefix("- ")))
        held = self.door.stops(case, report)
        return (held and may_patch and self._patched(choice, case, report)) or Checked(choice, report, held)

    def _patched(self, choice: Json, case: Case, report: Report) -> Checked | None:
        merged = case.model_copy(update={"checklist": checklist_for(self.critic, case)})
        candidate = Candidate(merged, report, 0)
        if handoff_reason(candidate) or (text := patched(candidate)) is None:
            return None
        again = self.critic.check(case.model_copy(update={"draft": text}))
        new = choice | {"message": choice["message"] | {"content": text}, "logprobs": None}
        return Checked(new, again, held=False, patched=True) if again.ok else None

    def delivered(self, request: Json, checked: Checked) -> Json:
        """The choice as the caller gets it. Where JSON was asked for, the fallback is a refusal."""
        if not checked.held:
            return checked.choice
        key = "content" if _schema(request) is None else "refusal"
        text = FALLBACK if self.door.fallback is None else self.door.fallback
        return {
            "index": checked.choice.get("index", 0),
            "message": {"role": "assistant", "content": None, key: text},
            "finish_reason": "length" if checked.choice.get("finish_reason") == "length" else "stop",
        }
