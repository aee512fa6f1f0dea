"""The rule `tool-failed`."""

from collections.abc import Iterator

from groundcritic.english import word_class
from groundcritic.evidence.sources import Source
from groundcritic.evidence.tools import command_in
from groundcritic.matching.actions import outcomes
from groundcritic.matching.case import MatchedCase
from groundcritic.matching.claims import Claim
from groundcritic.matching.plain import plain_claims
from groundcritic.matching.values import match_values
from groundcritic.rules.rule import Result, Rule, english_only, estimate
from groundcritic.rules.wording import on_runs
from groundcritic.text.words import stem_class, stems_of
from groundcritic.types.model import Span
from groundcritic.types.report import Finding


def _finding(claim: Claim, span: Span | None, call: Source, detail: str) -> Finding:
    fix = "Say that it failed, or try again."
    return claim.finding(
        "tool-failed", span, f"{call.name} failed: {detail[:300]}", fix=fix, evidence=call.places()
    )


def _excuses() -> frozenset[str]:
    return stem_class("failure") | stem_class("failing") | stem_class("exclusion") | stem_class("regret")


def check(case: MatchedCase) -> Iterator[Result]:
    context = case.context
    failed = [
        call
        for call in context.calls
        if call.failure and not call.replaced and call.position > context.asked_at
    ]
    if case.language != "en":
        yield english_only("tools", "what it says of its tools", blocking=bool(failed))
    for action, status, call, detail in case.derive(outcomes):
        if call and status == "failed":
            finding = _finding(action.claim, action.span, call, detail)
            is_only = call is context.calls[-1] and not any(
                one.writes and not one.failure and one.position > context.asked_at for one in context.calls
            )
            is_plain = is_only or action.verb in call.index.label_stems
            yield finding if is_plain and not case.beside_call else estimate(finding)
    last = context.calls[-1]
    owned = any(
        claim.kind in ("failure", "abstention") or claim.stems & _excuses() for claim in case.sentences
    )
    if last in failed and last.writes and not (owned or case.beside_call or command_in(last.args)):
        # The draft says that things went well, and not a word of the write that did not.
        for outcome in case.derive(outcomes)[-1:]:
            yield estimate(_finding(outcome.action.claim, outcome.action.span, last, last.failure or ""))
    yield from on_runs(case, "tool-failed")
    if failed and not case.beside_call:
        yield from _answers(case, failed)


def _answers(case: MatchedCase, failed: list[Source]) -> Iterator[Result]:
    """Claims about what only a failed call could have told."""
    context = case.context
    working = [source for source in context.current if not source.failure]
    alone = all(source.kind == "system" for source in working)
    held = frozenset().union(
        *((source.index.postings.keys() | source.index.label_stems) & case.stems for source in working)
    )
    told = stems_of(" ".join(call.failure or "" for call in failed))
    absent = {match.said.claim for match in case.derive(match_values) if match.risk >= 0.5}
    done = {one.action.claim for one in case.derive(outcomes) if one.status == "done"}
    for claim, said in case.derive(plain_claims).items():
        stated = claim if claim.asserts else said
        if (
            not stated.asserts
            or claim in done
            or claim.stems & _excuses()
            or any(word.lower in word_class("hedge") | {"down"} for word in claim.words)
        ):
            continue
        for clause in stated.clauses:
            call = next((one for one in failed if clause.stems & one.index.label_stems - held), None)
            is_new = len(clause.stems - held) > 1 and (
                any(value.term not in told for value in claim.values)
                or 2 * len(clause.stems & told) < len(clause.stems)
            )
            is_open = not clause.conditional and (not clause.negated or "there" in claim.text.lower())
            if (
                is_open
                and is_new
                and not command_in(failed[-1].args)
                and ((alone and not clause.stems & held) or (call and len(working) < 3))
            ):
                call = call or failed[-1]
                finding = _finding(
                    claim, (clause.words[0].start, clause.words[-1].end), call, call.failure or ""
                )
                yield finding if claim in absent and not working else estimate(finding)


_EXAMPLE = {"evidence": [{"id": "print", "tool": "send_invoice", "error": "connection refused"}]}
RULE = Rule(
    name="tool-failed",
    summary="The draft answers or claims success, although the tool that it needed failed.",
    explanation=(
        "A tool failed if it has `error`, or its result says so at the top level: an error key, isError, an"
        " HTTP or exit status, a leading 'Error:' or a traceback. Errors inside rows are data. A draft "
        "passes if it reports the failure or rests on a later success. An action for which there is no "
        "result at all is an unsupported-claim."
    ),
    failing={"draft": "I have sent the invoice.", **_EXAMPLE},
    passing={"draft": "I could not send the invoice: the connection was refused.", **_EXAMPLE},
    family="tools",
    check=check,
    applies=lambda case: bool(case.sentences and case.context.calls),
)
