"""The test runs and other checks in the evidence, and whether code was changed after them."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from groundcritic.english import word_class
from groundcritic.evidence.sources import Source
from groundcritic.evidence.test_runs import Outcome, Run, UnreadableError, read_result, read_run
from groundcritic.evidence.tools import command_in
from groundcritic.matching.case import MatchedCase
from groundcritic.matching.claims import Claim
from groundcritic.text.words import key_stems, stem_class
from groundcritic.types.evidence import ToolResult
from groundcritic.types.model import Span
from groundcritic.types.report import Place

_NO_RUN = "No run has"
_EDITS = re.compile(
    r"\bsed\b[^|;&]* -i|\bgit (?:checkout|switch|apply|stash|reset|revert|merge|rebase|pull)\b|\bpatch\b"
    r"|(?:>|\btee\b) *(?!\S*(?:test|repro|/tmp/))\S+\.(?:py|[jt]sx?|go|rs|java|rb|c|cpp|h)\b"
)
_DOCUMENT = re.compile(r"\.(?:md|rst|txt)\W|README|CHANGELOG")
_OLD_LOG = re.compile(r"\.(?:log|txt|out)\b")


@dataclass(slots=True)
class Ran:
    source: Source
    run: Run
    stale: bool
    """Code was changed after it."""

    def place(self, outcome: Outcome | None = None) -> Place:
        where = outcome or self.run
        return Place(id=self.source.id, pointer=where.pointer, span=where.span)


class History(NamedTuple):
    runs: list[Ran]
    unreadable: list[tuple[Source, str]]
    edited_at: float
    """The position of the latest edit, or -1."""


class Verdict(NamedTuple):
    claim: Claim | None
    span: Span | None
    rule: str = ""
    """Empty where the runs back it."""
    message: str = ""
    places: tuple[Place, ...] = ()
    certain: bool = True


def _edits(call: Source) -> bool:
    if call.failure or not call.writes:
        return False
    if command := command_in(call.args):
        return bool(_EDITS.search(command)) or command in ("str_replace", "create", "insert")
    name = key_stems(call.tool or call.id)
    on_file = len(name) == 1 or bool(name & {"file", "patch", "code", "editor", "edit", "branch"})
    return (
        bool(name & stem_class("editing")) and on_file and not _DOCUMENT.search(call.index.label[:120] + " ")
    )


def _run_in(source: Source) -> Run | None:
    content = source.text if source.data is None else source.data
    if isinstance(source.item, ToolResult):
        return read_result(source.item, content)
    return read_run(content, expected=source.kind == "tests")


def history(case: MatchedCase) -> History:
    edited = max((call.position for call in case.context.calls if _edits(call)), default=-1)
    runs, unreadable = [], []
    for source in case.context.all:
        try:
            is_result = source.kind in ("tool", "tests", "snippet") and not source.item.private
            run = source.index.kept(_run_in, source, key=(source.kind, source.failure)) if is_result else None
        except UnreadableError as error:
            unreadable.append((source, str(error)))
            continue
        if run is None and source.kind == "tests" and not source.item.private:
            unreadable.append((source, "it is in no format that is known"))
        elif run:
            from_file = (
                not source.writes and source.kind == "tool" and bool(_OLD_LOG.search(source.index.label))
            )
            runs.append(Ran(source, run, source.position < edited or (from_file and edited >= 0)))
    return History(runs, unreadable, edited)


def judge_name(name: str, wanted: str, runs: list[Ran]) -> Verdict:
    """Whether the latest run that has the test gave it the status `wanted`."""
    pattern = re.compile(rf"(?<![^\W_]){re.escape(name)}(?!\w)")
    for ran in reversed(runs):
        tests = [test for test in (*ran.run.tests, *ran.run.groups) if pattern.search(test.name)]
        # A quiet summary names only its red tests, so one that it ran and does not name has passed.
        was_run = pattern.search(command_in(ran.source.args)) or any(
            pattern.search(test.name) for one in runs for test in one.run.tests
        )
        quiet = (
            not ran.run.names_all
            and not ran.run.broken
            and was_run
            and not (
                ran.run.left_out
                or ("::" in command_in(ran.source.args) and name not in command_in(ran.source.args))
            )
        )
        if not tests and not quiet:
            continue
        test = min(tests, key=lambda one: one.status == "passed", default=Outcome(name, "passed"))
        places = (ran.place(test if tests else None),)
        if ran.stale and wanted == "passed":
            return Verdict(None, None, "test-not-run", f"The code was changed after {name} last ran.", places)
        if test.status == wanted or not wanted:
            return Verdict(None, None, places=places)
        rule = (
            "contradicted-claim"
            if wanted == "failed"
            else "test-not-green"
            if test.status == "failed"
            else "test-not-run"
        )
        return Verdict(
            None,
            None,
            rule,
            f"{ran.source.name} says that {name} {'was ' * (test.status == 'skipped')}{test.status}.",
            places,
        )
    is_quiet = bool(runs) and not runs[-1].run.names_all and not runs[-1].run.red
    return Verdict(
        None,
        None,
        "test-not-run",
        f"{_NO_RUN} {name}.",
        tuple(ran.place() for ran in runs[-1:]),
        not is_quiet,
    )


def ran_since_edit(case: MatchedCase, word: str) -> Source | None:
    """A command that no reader knows as a test run, but that may have been one and did not fail."""
    edited = case.derive(history).edited_at
    calls = (call for call in reversed(case.context.calls) if call.position >= edited and not call.failure)
    ran = (call for call in calls if call.writes and command_in(call.args))
    return next(
        (call for call in ran if word in call.index.lower or word in command_in(call.args).lower()), None
    )


def judge_check(case: MatchedCase, name: str) -> Verdict:
    """Lint, a type check or a build."""
    tools = word_class(name) | ({"type"} if name == "types" else set())
    runs, _, edited = case.derive(history)
    for named in sorted(tools):
        if (verdict := judge_name(named, "passed", runs)).places and not verdict.message.startswith(_NO_RUN):
            return verdict
    for call in reversed(case.context.calls):
        if tools & {*re.findall("[a-z0-9]+", f"{call.index.label} {call.text[:300]}".lower())} and not _edits(
            call
        ):
            if call.failure:
                return Verdict(
                    None, None, "tool-failed", f"{call.name} failed: {call.failure}", (Place(id=call.id),)
                )
            if call.position > edited:
                return Verdict(None, None, places=(Place(id=call.id),))
    if name == "build" and runs and not runs[-1].stale:
        ran = runs[-1]
        return Verdict(
            None,
            None,
            "test-not-green" * ran.run.red,
            f"{ran.source.name} has {ran.run.describe()}.",
            (ran.place(),),
        )
    return Verdict(None, None, "test-not-run", "No such check ran after the latest edit.", certain=False)
