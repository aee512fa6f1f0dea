"""What a draft says of tests, lint, type checks and builds, held to the runs."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from groundcritic.english import NEGATIONS, word_class
from groundcritic.evidence.sources import Source
from groundcritic.evidence.test_runs import Outcome, Run, Status, UnreadableError, read_result, read_run
from groundcritic.evidence.tools import command_in
from groundcritic.matching.case import MatchedCase
from groundcritic.matching.claims import Claim
from groundcritic.text.quantities.numerals import SMALL_WORDS
from groundcritic.text.words import Word, content_stems, key_stems, stem_class
from groundcritic.types.evidence import ToolResult
from groundcritic.types.model import Span
from groundcritic.types.report import Place

_NAME = re.compile(r"\b(?:test_\w+|Test[A-Z]\w*)(?!\w|\.\w)")
_TOKEN = re.compile(r"\b(?=\w*(?:_|[a-z][A-Z]))\w+(?!\w|\.\w)")
_NO_RUN = "No run has"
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
            is_result = source.kind in ("tool", "tests", "snippet") and not source.item.private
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
            f"{ran.source.id} says that {name} {'was ' * (test.status == 'skipped')}{test.status}.",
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


class _Statement(NamedTuple):
    """A stretch of a sentence with one outcome."""

    words: list[Word]
    outcome: str
    """`passed`, `failed` or `skipped`; empty if it gives none."""

    @property
    def span(self) -> Span:
        return self.words[0].start, self.words[-1].end

    @property
    def said(self) -> set[str]:
        return {word.lower for word in self.words}


def _outcome(items: list[Word], raw: str) -> str:
    said = {word.lower for word in items}
    passes = bool(said & word_class("passing")) or "✅" in raw
    fails = bool(said & word_class("failing")) or "❌" in raw
    denied = bool(said & (NEGATIONS | {"zero"})) or any(
        one.lower == "0" and other.lower in word_class("failing") for one, other in pairwise(items)
    )
    if passes == fails:
        return (
            "passed"
            if passes and denied
            else "skipped"
            if not passes and said & word_class("skipping")
            else ""
        )
    return "passed" if passes != denied else "failed"


def _split(claim: Claim) -> list[_Statement]:
    runs: list[list[Word]] = [[]]
    for before, word in pairwise([claim.words[0], *claim.words]):
        gap, told = claim.text[before.end : word.start], bool(_outcome(runs[-1], ""))
        if runs[-1] and (
            word.lower in word_class("contrast")
            or ";" in gap
            or (": " in gap and not (told and len(runs[-1]) == 1))
            or (
                told
                and (
                    word.lower == "and"
                    or (re.search(r",|\(\Z", gap) and (word.lower[0].isdigit() or "," in gap))
                )
            )
        ):
            runs.append([])
        runs[-1].append(word)
    found = [_Statement(run, _outcome(run, claim.raw if len(runs) == 1 else "")) for run in runs]
    above = _outcome(claim.parent.words, "") if claim.parent and claim.listed else ""
    for at, statement in enumerate(found):
        if statement.words[0].lower == "except" and at:
            # "All but one pass" and "all pass but one" both give the rule first.
            rule = found[at - 1].outcome or statement.outcome
            found[at - 1] = found[at - 1]._replace(outcome=rule)
            found[at] = statement._replace(outcome={"passed": "failed", "failed": "passed"}.get(rule, ""))
        elif not statement.outcome:
            is_list = at and _TOKEN.fullmatch(claim.text, *statement.span)
            found[at] = statement._replace(outcome=found[at - 1].outcome if is_list else above)
    return found


def verdicts(case: MatchedCase) -> list[Verdict]:
    if case.language != "en" or case.mode == "write":
        return []
    outcomes = frozenset().union(*map(stem_class, ("passing", "failing", "fixing", "skipping")))
    claims = [
        claim
        for claim in case.sentences
        if claim.kind != "question"
        and (claim.stems & outcomes or _NAME.search(claim.text) or not claim.raw.isascii())
    ]
    if not claims or (
        any(source.kind == "snippet" for source in case.context.current)
        and not case.context.calls
        and not case.derive(history).runs
    ):
        return []  # "The tests" may be a doctor's, or those that a document tells of.
    return [verdict._replace(claim=claim) for claim in claims for verdict in _statements(case, claim)]


def _statements(case: MatchedCase, claim: Claim) -> Iterator[Verdict]:
    runs, _, edited = case.derive(history)
    known = {test.name.rpartition("::")[2].rpartition(".")[2] for ran in runs[-5:] for test in ran.run.tests}
    statements = _split(claim)
    for statement in statements:
        span, said = statement.span, statement.said
        last = max((word.start for word in statement.words if _outcome([word], "")), default=span[0])
        unreal = (
            any(
                word.lower in word_class("hypothetical")
                for word in claim.words
                if claim.text.rfind(": ", 0, last) < word.start < last
            )
            and "confirms" not in said
        )
        if unreal or said & word_class("past"):
            continue
        names = [
            name
            for name in _TOKEN.finditer(claim.text, *span)
            if name[0] in known or _NAME.fullmatch(name[0])
        ]
        checks = [name for name in ("lint", "types", "build") if said & word_class(name) - {"make"}]
        checks += ["types"] * ("type" in said and bool(said & {"check", "checks", "checker"}))
        if names and statement.outcome:
            for name in names:
                verdict = judge_name(name[0], statement.outcome, runs)
                if (
                    not verdict.certain
                    and statement.outcome == "passed"
                    and any(name[0] in str(call.args) for call in case.context.calls)
                ):
                    verdict = _suite(
                        case, claim, statement, True
                    )  # It was written here, and the run was green.
                if runs or not _ran_since_edit(case, name[0]):
                    yield verdict._replace(
                        span=name.span() if verdict.rule else span,
                        certain=verdict.certain and not case.beside_call,
                    )
        elif (
            statement.outcome == "passed"
            and checks
            and (case.context.calls or runs)
            and not said & {"tests", "test"}
        ):
            yield from (_check(case, name)._replace(span=span) for name in checks)
        elif statement.outcome and (
            said & word_class("testing")
            or (runs and len(content_stems(statement.words) - {"all", "now"}) <= 2)
        ):
            is_partial = len({one.outcome for one in statements} - {""}) > 1 or claim.text.rstrip().endswith(
                ":"
            )
            yield _suite(case, claim, statement, is_partial)._replace(span=span)
        elif said & {"fixed", "resolved"} and claim.stems & stem_class("fault") and not said & NEGATIONS:
            after = (one for one in case.context.all if one.kind != "system" and one.position > edited)
            if edited >= 0 and not any(after) and not case.beside_call:
                yield Verdict(
                    None, span, "test-not-run", "Nothing was run after the edit to show that.", certain=False
                )


def _ran_since_edit(case: MatchedCase, word: str) -> Source | None:
    """A command that no reader knows as a test run, but that may have been one and did not fail."""
    edited = case.derive(history).edited_at
    calls = (call for call in reversed(case.context.calls) if call.position >= edited and not call.failure)
    ran = (call for call in calls if call.writes and command_in(call.args))
    return next(
        (call for call in ran if word in call.index.lower or word in command_in(call.args).lower()), None
    )


def _check(case: MatchedCase, name: str) -> Verdict:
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
                    None, None, "tool-failed", f"{call.id} failed: {call.failure}", (Place(id=call.id),)
                )
            if call.position > edited:
                return Verdict(None, None, places=(Place(id=call.id),))
    if name == "build" and runs and not runs[-1].stale:
        ran = runs[-1]
        return Verdict(
            None,
            None,
            "test-not-green" * ran.run.red,
            f"{ran.source.id} has {ran.run.describe()}.",
            (ran.place(),),
        )
    return Verdict(None, None, "test-not-run", "No such check ran after the latest edit.", certain=False)


def _scope(statement: _Statement) -> frozenset[str]:
    """The words that say which tests are meant: the "new" of "the new tests"."""
    items = statement.words
    end = next((at for at, word in enumerate(items) if word.lower in word_class("testing")), 0)
    start = (
        max(
            (
                at
                for at, word in enumerate(items[:end])
                if (not word.content and word.lower != "and") or word.lower == "all"
            ),
            default=-1,
        )
        + 1
    )
    general = (
        stem_class("whole")
        | stem_class("passing")
        | stem_class("failing")
        | {"all", "unit", "run"}
        | SMALL_WORDS
    )
    own = {
        word.stem
        for word in items[start:end]
        if word.content and word.lower not in general and word.stem[0] > "9"
    } - general
    return frozenset(
        own | statement.said & {"some", "most", "other", "these", "those", "rest", "remaining", "relevant"}
    )


def _without_run(case: MatchedCase, statement: _Statement) -> Verdict:
    failed = next(
        (call for call in reversed(case.context.calls) if call.failure and "test" in call.index.label), None
    )
    is_software = (
        bool(statement.said & {"tests", "suite", "ci", "pytest"}) or case.derive(history).edited_at >= 0
    )
    message = f"{failed.id} failed: {failed.failure}" if failed else "No test run is in the evidence."
    rule = "test-not-run" * (is_software and statement.outcome == "passed")
    return Verdict(None, None, rule, message, (Place(id=failed.id),) if failed else (), not case.beside_call)


def _suite(case: MatchedCase, claim: Claim, statement: _Statement, is_partial: bool) -> Verdict:
    """What is said of the tests as a whole, or of some that it does not name."""
    runs, said, outcome = case.derive(history).runs, statement.said, statement.outcome
    other = _ran_since_edit(case, "test") or _ran_since_edit(case, "pass")
    if other and (not runs or other.position > runs[-1].source.position):
        return Verdict(None, None, places=(Place(id=other.id),))
    if not runs:
        return _without_run(case, statement)
    # Reports that are given side by side are one run; of commands, the latest speaks.
    current = [
        ran
        for ran in runs
        if ran.source.kind == "tests"
        and ran.source.id.isalpha()
        and ran.run.tests
        and not _names(ran) & _names(runs[-1])
    ]
    ran = next((one for one in current if one.run.red), runs[-1])
    run, scope = ran.run, _scope(statement)
    shown = Verdict(
        None,
        None,
        "",
        f"{ran.source.id} has {run.describe()}.",
        (ran.place(),),
        not scope and not case.beside_call,
    )
    low, high = statement.span
    counts = [
        one.quantity.value
        for one in claim.values
        if one.quantity and one.kind == "number" and not one.quantity.units and low <= one.span[0] < high
    ]
    status: Status = "passed" if outcome == "passed" else "failed" if outcome == "failed" else "skipped"
    totals = {one.run.count(status) for one in runs} | {
        sum(one.run.count(status) for one in runs if not one.stale)
    }
    is_wrong = (
        counts
        and counts[0]
        and run.counted
        and not scope
        and (totals if not run.red else {run.count(status)}).isdisjoint(counts)
    )
    if outcome != "passed":
        never = not any(one.run.red for one in runs) or (
            not run.red and bool(said & {"still", "are", "is", "now"})
        )
        is_denied = (
            outcome == "failed" and never and not any(call.failure for call in case.context.calls[-1:])
        )
        return shown._replace(
            rule="contradicted-claim" if is_denied or (is_wrong and len(runs) == 1) else "", certain=False
        )
    if ran.stale:
        return shown._replace(rule="test-not-run", message="The code was changed after the last run.")
    is_all = bool(said & ({"all", "both", "every"} | word_class("whole"))) and not is_partial
    if run.red and (is_all or (not any(counts) and not is_partial)):
        red = frozenset().union(*(key_stems(test.name) for test in run.tests if test.status == "failed"))
        if not scope or scope & (red | ran.source.index.label_stems):
            return shown._replace(rule="test-not-green")
    if is_wrong:
        return shown._replace(
            rule="test-not-green" if run.red else "test-not-run" if is_all else "number-mismatch"
        )
    if (is_all and not scope and not counts and _is_part(runs, said)) or (
        run.counted and not run.count("passed") and not is_partial
    ):
        return shown._replace(
            rule="test-not-run", message=f"Not all tests ran: {shown.message}", certain=False
        )
    if (
        is_all
        and not scope
        and run.count("skipped")
        and ("ran" in said or "both" in said)
        and case.stems.isdisjoint(stem_class("skipping"))
    ):
        return shown._replace(rule="test-not-run", certain=False)
    return shown


def _names(ran: Ran) -> set[str]:
    return {test.name for test in ran.run.tests}


def _is_part(runs: list[Ran], said: set[str]) -> bool:
    """Whether every fresh run was narrowed. "All tests" may mean those of one file; "the whole suite" cannot."""
    commands = [(ran.run, command_in(ran.source.args)) for ran in runs if not ran.stale]
    if said & word_class("whole"):
        return all(run.left_out or _NARROWED.search(command) for run, command in commands)
    return all(run.left_out or "::" in command for run, command in commands)
