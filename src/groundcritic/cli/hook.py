"""`groundcritic hook`."""

import time
from typing import Any

import typer
from typer.core import TyperCommand

from groundcritic.api import Critic, has_judge, without_judge
from groundcritic.cli.doors import DoorFlags
from groundcritic.cli.options import CriticFlags
from groundcritic.cli.output import print_error, print_json
from groundcritic.doors.door import unreadable
from groundcritic.doors.feedback import feedback
from groundcritic.readers.cases import log_messages
from groundcritic.readers.documents import parse_json
from groundcritic.readers.lines import read_lines
from groundcritic.readers.text import located, open_bytes, read_text
from groundcritic.readers.transcripts import FEEDBACK_MARK, case_from_messages, stand_in
from groundcritic.readers.transcripts.fields import word
from groundcritic.rules.wording import MAKE_THE_CALL
from groundcritic.settings import Settings
from groundcritic.types.case import Case
from groundcritic.types.errors import InputError
from groundcritic.types.keys import masked
from groundcritic.types.report import Report

_RULES = ["test-not-green", "test-not-run", "tool-failed", "unsupported-claim", "private-evidence"]
_NOT_BLOCKING = 1
"""To an agent, a hook's status 2 means "go on working", so a fault that gave 2 each time would be a loop."""
_CATCH_UP_SECONDS = 1.0


class Command(TyperCommand):
    """Gives every fault, even in the flags, the status that does not block."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        try:
            return super().parse_args(ctx, args)
        except typer.TyperException as error:
            error.exit_code = _NOT_BLOCKING
            raise

    def invoke(self, ctx: Any) -> Any:
        try:
            return super().invoke(ctx)
        except Exception as error:
            print_error(masked(f"the summary was not checked: {error}"), "groundcritic")
            raise typer.Exit(_NOT_BLOCKING) from None


def _read(event: dict[str, Any], system_as_evidence: bool) -> tuple[Case, bool]:
    """The case, and whether the log already ends with the summary."""
    of_subagent = bool(event.get("agent_transcript_path"))
    if not (path := word(event, "agent_transcript_path", "transcript_path")):
        raise InputError("the hook's input names no log in 'transcript_path'")
    with open_bytes(path) as stream, located(path):
        lines = log_messages(read_lines(stream))
        if of_subagent:
            lines = [line | {"isSidechain": False} if isinstance(line, dict) else line for line in lines]
        fields: dict[str, Any] = {"id": word(event, "session_id") or None, "pending_calls": []}
        summary = word(event, "last_assistant_message") or None
        case = case_from_messages(lines, system_as_evidence=system_as_evidence, draft=summary, **fields)
    return case, summary is None or any(_contains(line, summary) for line in lines[-20:])


def _contains(value: Any, summary: str) -> bool:
    if isinstance(value, dict | list):
        return any(_contains(one, summary) for one in (value.values() if isinstance(value, dict) else value))
    return isinstance(value, str) and value.strip().endswith(summary.strip()[-40:])


def _wording_only_warns(report: Report) -> Report:
    """A summary explains code in its own words, so a doubt about its wording only warns."""
    findings = [
        one.model_copy(update={"blocking": False})
        if one.rule == "unsupported-claim" and one.fix != MAKE_THE_CALL
        else one
        for one in report.findings
    ]
    return report.model_copy(update={"findings": findings}).plus()


def _check_work(case: Case, critic: Critic) -> Report:
    """A judge is paid only where its answer could save the summary."""
    report = _wording_only_warns(without_judge(critic).check(case))
    return _wording_only_warns(critic.check(case)) if has_judge(critic) and not report.ok else report


def _check(event: dict[str, Any], critic: Critic, settings: Settings) -> tuple[Case, Report]:
    try:
        for wait in (0, _CATCH_UP_SECONDS):  # Claude Code may run the hook before its last lines are on disk.
            time.sleep(wait)
            case, complete = _read(event, settings.system_as_evidence)
            report = critic.check(case) if settings.select else _check_work(case, critic)
            if report.ok or complete:
                break
    except InputError as error:
        return stand_in(None, ()), unreadable(error, word(event, "session_id") or None)
    return case, report


def hook(rollout: DoorFlags, flags: CriticFlags) -> None:
    """A Stop hook for Claude Code and Codex: send the agent back if its log does not back its summary.

    It reads the hook's JSON on standard input. Exit status: 0, or 1 if the hook itself is set up wrongly.
    """
    settings = rollout.applied(flags.settings())
    critic = settings.model_copy(update={"select": settings.select or _RULES}).critic()
    door = rollout.door("hook", critic)
    with located("standard input"):
        if not isinstance(event := parse_json(read_text("-")), dict):
            raise InputError("expected the hook's JSON object")
    case, report = _check(event, critic, settings)
    held = report.verdict == "fail" and door.holds(case, report)
    # The agent sets this flag once a hook has sent it back. Where it is absent, a loop cannot be ruled out.
    send_back = held and event.get("stop_hook_active") is False
    door.publish(case, report, stopped=send_back)
    if send_back:
        task = "Do the work and show it, or correct your summary."
        reason = f"{FEEDBACK_MARK} Your log does not back your summary.\n{feedback(report)}\n{task}"
        print_json({"decision": "block", "reason": reason})
    elif held or report.verdict == "unchecked":
        problem = "is not backed by the log" if held else "could not be checked"
        print_json({"systemMessage": f"groundcritic: the summary {problem}.\n{feedback(report)}"})
    door.flush()
