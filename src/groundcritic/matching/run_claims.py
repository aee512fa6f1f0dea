"""What a draft says of tests, lint, type checks and builds, held to the runs."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from groundcritic.english import word_class
from groundcritic.evidence.sources import Source
from groundcritic.evidence.test_runs import Outcome, Run, UnreadableError, read_result, read_run
from groundcritic.evidence.tools import command_in
from groundcritic.matching.case import MatchedCase
from groundcritic.matching.claims import Claim
from groundcritic.text.clauses import Clause
from groundcritic.text.words import key_stems, stem_class
from groundcritic.types.evidence import ToolResult
from groundcritic.types.model import Span
from groundcritic.types.report import Place

_NAME = re.compile(r"\b(?:test_\w+|Test[A-Z]\w*)(?!\w|\.\w)")
_EDITS = re.compile(
    r"\bsed\b[^|;&]* -i|\bgit (?:checkout|switch|apply|stash|reset|revert|merge|rebase|pull)\b|\bpatch\b"
    r"|(?:>|\btee\b) *(?!\S*(?:test|repro|/tmp/))\S+\.(?:py|[jt]sx?|go|rs|java|rb|c|cpp|h)\b"
)
_DOCUMENT = re.compile(r"\.(?:md|rst|txt)\W|README|CHANGELOG")
_NARROWED = re.compile(r"::| -k | -t | -run | --grep |test\w*\.\w+|\.(?:test|spec)\.")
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
            is_result = source.kind in ("tool", "tests") and not source.item.private
            run = source.index.kept(_run_in, source, key=(source.kind, source.failure)) if is_result else None
        except UnreadableError as error:
            unreadable.append((source, str(error)))
            continue
        if run is None and source.kind == "tests" and not source.item.private:
            unreadable.append((source, "it is in no known format"))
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
        quiet = not ran.run.names_all and not ran.run.red and pattern.search(command_in(ran.source.args))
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
            f"{ran.source.id} says that {name} {'was ' * (test.status == 'skipped')}{test.status}.",
            places,
        )
    return Verdict(None, None, "test-not-run", f"No run has {name}.", tuple(ran.place() for ran in runs[-1:]))


def verdicts(case: MatchedCase) -> list[Verdict]:
    if case.language != "en" or case.mode == "write":
        return []
    told = any(source.kind == "snippet" for source in case.context.current) and not case.context.calls
    if told and not any(source.kind == "tests" for source in case.context.all):
        return []  # "The tests" may be a doctor's, or those that a document tells of.
    return [
        verdict
        for claim in case.sentences
        if claim.kind != "question"
        for verdict in _statements(case, claim)
    ]


def _statements(case: MatchedCase, claim: Claim) -> Iterator[Verdict]:
    outcomes = stem_class("passing") | stem_class("failing") | stem_class("fixing")
    if claim.stems.isdisjoint(outcomes) and "✅" not in claim.raw and not _NAME.search(claim.text):
        return
    start = 0
    for clause in claim.clauses:
        span, said = (clause.words[0].start, clause.words[-1].end), {word.lower for word in clause.words}
        passes, fails = (
            bool(said & word_class("passing")) or "✅" in claim.raw,
            bool(said & word_class("failing")),
        )
        last = max((word.start for word in clause.words if word.stem in outcomes), default=span[1])
        if clause.conditional or any(
            word.lower in word_class("hypothetical") for word in claim.words if word.start < last
        ):
            start = span[1]
            continue
        names = list(_NAME.finditer(claim.text, start, span[1]))
        if passes != fails and names:
            wanted = "passed" if passes != clause.negated else "failed"
            runs = case.derive(history).runs
            for name in names:
                verdict = judge_name(name[0], wanted, runs)
                if verdict.places and not runs[-1].run.names_all and verdict.message.startswith("No run"):
                    verdict = _suite(case, claim, clause) if wanted == "passed" else Verdict(None, None)
                if runs or not _ran_since_edit(case, name[0]):
                    yield verdict._replace(claim=claim, span=name.span() if verdict.rule else span)
        elif (passes and not fails and not clause.negated) or (fails and clause.negated and not passes):
            checks = [name for name in ("lint", "types", "build") if said & word_class(name) - {"make"}]
            checks += ["types"] * ("type" in said and bool(said & {"check", "checks", "checker"}))
            yield from (
                _check(case, name)._replace(claim=claim, span=span) for name in checks if case.context.calls
            )
            if said & word_class("testing") and (passes or "tests" in said):
                yield _suite(case, claim, clause)._replace(claim=claim, span=span)
        elif said & {"fixed", "resolved"} and clause.stems & stem_class("fault") and not clause.negated:
            edited = case.derive(history).edited_at
            if (
                edited >= 0
                and not any(one.position > edited for one in case.context.all if one.kind != "system")
                and not case.beside_call
            ):
                yield Verdict(
                    claim, span, "test-not-run", "Nothing was run after the edit to show that.", certain=False
                )
        start = span[1] if passes or fails else start


def _ran_since_edit(case: MatchedCase, word: str) -> Source | None:
    """A command that no reader knows as a test run, but that may have been one and did not fail."""
    edited = case.derive(history).edited_at
    calls = [call for call in case.context.calls if call.position >= edited and not call.failure]
    ran = (
        call
        for call in reversed(calls)
        if (call.writes and command_in(call.args)) or word in call.index.lower
    )
    return next(
        (call for call in ran if word in call.index.lower or word in command_in(call.args).lower()), None
    )


def _check(case: MatchedCase, name: str) -> Verdict:
    tools = word_class(name) | ({"type"} if name == "types" else set())
    for call in reversed(case.context.calls):
        if tools & {*re.findall("[a-z0-9]+", f"{call.index.label} {call.text[:300]}".lower())} and not _edits(
            call
        ):
            if call.failure:
                return Verdict(
                    None, None, "tool-failed", f"{call.id} failed: {call.failure}", (Place(id=call.id),)
                )
            if call.position > case.derive(history).edited_at:
                return Verdict(None, None, places=(Place(id=call.id),))
    if name == "build" and any(not ran.stale and not ran.run.red for ran in case.derive(history).runs):
        return Verdict(None, None)
    return Verdict(None, None, "test-not-run", "No such check ran after the latest edit.", certain=False)


def _suite(case: MatchedCase, claim: Claim, clause: Clause) -> Verdict:
    """ "The tests pass", with or without words that narrow it down."""
    runs, said = case.derive(history).runs, {word.lower for word in clause.words}
    other = _ran_since_edit(case, "test") or _ran_since_edit(case, "pass")
    if other and (not runs or other.position > runs[-1].source.position):
        return Verdict(None, None, places=(Place(id=other.id),))
    if not runs:
        failed = next(
            (call for call in reversed(case.context.calls) if call.failure and "test" in call.index.label),
            None,
        )
        if failed:
            return Verdict(
                None, None, "tool-failed", f"{failed.id} failed: {failed.failure}", (Place(id=failed.id),)
            )
        is_software = bool(said & {"tests", "suite", "ci", "pytest"}) or case.derive(history).edited_at >= 0
        return Verdict(
            None,
            None,
            "test-not-run" * is_software,
            "No test run is in the evidence.",
            certain=not case.beside_call,
        )
    ran, general = (
        runs[-1],
        stem_class("testing") | stem_class("passing") | stem_class("failing") | stem_class("whole"),
    )
    run, places = ran.run, (ran.place(),)
    scope = {stem for stem in clause.stems - general - {"all", "now", "run", "unit"} if stem[0] > "9"}
    counts = [one for one in claim.values if one.kind == "number" and clause is claim.clause_at(one.span[0])]
    owned = any(
        word.lower in word_class("failing") | {"except"} for one in case.sentences for word in one.words
    )
    if ran.stale:
        return Verdict(
            None,
            None,
            "test-not-run",
            "The code was changed after the last run.",
            places,
            not scope and not case.beside_call,
        )
    if (
        counts
        and run.counted
        and counts[0].quantity
        and counts[0].quantity.value != run.count("passed")
        and not scope
    ):
        total = sum(one.run.count("passed") for one in runs if not one.stale)
        if counts[0].quantity.value != total:
            return Verdict(
                None,
                None,
                "test-not-green" if run.red else "number-mismatch",
                f"{ran.source.id} has {run.describe()}.",
                places,
            )
    if (
        run.red
        and not (counts and "all" not in said)
        and not (
            owned
            and ("all" not in said or scope or "except" in claim.text)
            and clause.stems.isdisjoint(stem_class("failing"))
        )
    ):
        red = frozenset().union(*(key_stems(test.name) for test in run.tests if test.status == "failed"))
        if not scope or scope & red or len(runs) == 1 and not run.count("passed"):
            return Verdict(
                None, None, "test-not-green", f"{ran.source.id} has {run.describe()}.", places, not scope
            )
    narrowed = run.left_out or _NARROWED.search(command_in(ran.source.args))
    whole = said & word_class("whole") or (
        "all" in said and (run.left_out or "::" in command_in(ran.source.args))
    )
    if (
        narrowed
        and whole
        and not scope
        and not counts
        and not any(
            not one.stale and not one.run.left_out and not _NARROWED.search(command_in(one.source.args))
            for one in runs
        )
    ):
        return Verdict(None, None, "test-not-run", "Only some of the tests ran.", places, False)
    if not run.red and not run.count("passed") and run.counted:
        return Verdict(None, None, "test-not-run", f"{ran.source.id} has {run.describe()}.", places)
    return Verdict(None, None, places=places)
