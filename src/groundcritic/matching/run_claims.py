"""What a draft says of tests, lint, type checks and builds, held to the runs."""

import re
from collections.abc import Iterator
from itertools import islice

from groundcritic.english import NEGATIONS, word_class
from groundcritic.evidence.test_runs import Status
from groundcritic.evidence.tools import command_in
from groundcritic.matching.case import MatchedCase
from groundcritic.matching.claims import Claim
from groundcritic.matching.plain import plain_claims
from groundcritic.matching.run_statements import IDENTIFIER, Statement, outcome_in, scope_of, split_statements
from groundcritic.matching.runs import Ran, Verdict, history, judge_check, judge_name, ran_since_edit
from groundcritic.matching.talk import talk
from groundcritic.matching.values import holds
from groundcritic.text.words import content_stems, key_stems, stem_class
from groundcritic.types.report import Place

_NAME = re.compile(r"\b(?:test_\w+|Test[A-Z]\w*)(?!\w|\.\w)")
_NARROWED = re.compile(r"::| -k | -t | -run | --grep |test\w*\.\w+|\.(?:test|spec)\.")


def verdicts(case: MatchedCase) -> list[Verdict]:
    if case.language != "en" or case.mode == "write":
        return []
    outcomes = frozenset().union(*map(stem_class, ("passing", "failing", "fixing", "skipping")))
    claims = {
        claim: said if _loses_only_talk(claim, said) else claim
        for claim, said in case.derive(plain_claims).items()
        if said.kind != "question"
        and (claim.stems & outcomes or _NAME.search(claim.text) or not claim.raw.isascii())
    }
    if not claims or (
        any(source.kind == "snippet" for source in case.context.current)
        and not case.context.calls
        and not case.derive(history).runs
    ):
        return []  # "The tests" may be a doctor's, or those that a document tells of.
    return [one._replace(claim=claim) for claim, said in claims.items() for one in _statements(case, said)]


def _loses_only_talk(claim: Claim, said: Claim) -> bool:
    """Any other opening may say which tests are meant, or when they ran."""
    return {word for word in claim.words if word.start < said.words[0].start} <= set(talk(claim))


def _statements(case: MatchedCase, claim: Claim) -> Iterator[Verdict]:
    runs, _, edited = case.derive(history)
    known = {test.name.rpartition("::")[2].rpartition(".")[2] for ran in runs[-5:] for test in ran.run.tests}
    statements = split_statements(claim)
    for statement in statements:
        span, said = statement.span, statement.said
        last = max((word.start for word in statement.words if outcome_in([word], "")), default=span[0])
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
            for name in IDENTIFIER.finditer(claim.text, *span)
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
                is_told = statement.outcome == "failed" and not verdict.places
                if is_told and holds([*case.context.current, *case.context.users], name[0]):
                    continue  # No run that can be read has it, but the user or a log speaks of it.
                if runs or not ran_since_edit(case, name[0]):
                    yield verdict._replace(
                        span=name.span() if verdict.rule else span,
                        certain=verdict.certain and not case.beside_call,
                    )
        elif statement.outcome == "passed" and checks and not said & {"tests", "test"}:
            yield from (judge_check(case, name)._replace(span=span) for name in checks)
        elif statement.outcome and (
            said & word_class("testing")
            or (runs and not case.beside_call and len(content_stems(statement.words) - {"all", "now"}) <= 2)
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


def _without_run(case: MatchedCase, statement: Statement) -> Verdict:
    failed = next(
        (call for call in reversed(case.context.calls) if call.failure and "test" in call.index.label), None
    )
    is_software = (
        bool(statement.said & {"tests", "suite", "ci", "pytest"}) or case.derive(history).edited_at >= 0
    )
    message = f"{failed.name} failed: {failed.failure}" if failed else "No test run is in the evidence."
    rule = "test-not-run" * (is_software and statement.outcome == "passed")
    return Verdict(None, None, rule, message, (Place(id=failed.id),) if failed else (), not case.beside_call)


def _suite(case: MatchedCase, claim: Claim, statement: Statement, is_partial: bool) -> Verdict:
    """What is said of the tests as a whole, or of some that it does not name."""
    runs, said, outcome = case.derive(history).runs, statement.said, statement.outcome
    other = ran_since_edit(case, "test") or ran_since_edit(case, "pass")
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
    run, scope = ran.run, scope_of(statement)
    shown = Verdict(
        None,
        None,
        "",
        f"{ran.source.name} has {run.describe()}.",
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
        if not scope or scope & (red | ran.source.index.label_stems) or not run.count("passed"):
            failed = (ran.place(test) for test in run.tests if test.status == "failed")
            return shown._replace(rule="test-not-green", places=(*islice(failed, 3), ran.place()))
    if is_wrong:
        return shown._replace(
            rule="test-not-green" if run.red else "test-not-run" if is_all else "number-mismatch"
        )
    if (
        (is_all and not scope and not counts and _is_part(runs, said))
        or (said >= {"rest", "suite"} and _is_part(runs, {"whole"}))
        or (run.counted and not run.count("passed") and not is_partial)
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
    """Whether every fresh run was narrowed. "All tests" may mean one file's; "the whole suite" cannot."""
    commands = [(ran.run, command_in(ran.source.args)) for ran in runs if not ran.stale]
    if said & word_class("whole"):
        return all(run.left_out or _NARROWED.search(command) for run, command in commands)
    return all(run.left_out or "::" in command for run, command in commands)
