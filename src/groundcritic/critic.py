"""Case in, Report out. No I/O."""

import gc
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal

from groundcritic.doubts import Blocks, Judge, Opinion, doubtful_claims, with_opinion
from groundcritic.matching.case import Context, MatchedCase
from groundcritic.models.deep import Entailer
from groundcritic.models.weights import Weights, shipped_weights
from groundcritic.results import CERTAIN_RISK, claim_results, without_repeats
from groundcritic.rules import RULES
from groundcritic.rules.rule import Doubt, Result
from groundcritic.types.case import Call, Case
from groundcritic.types.checklist import Checklist
from groundcritic.types.errors import InputError, UnavailableError
from groundcritic.types.model import suggest
from groundcritic.types.report import Finding, NotChecked, Place, Report

CustomRule = Callable[[Case], Iterable[Finding] | None]
Strictness = Literal["lenient", "balanced", "strict"]

THRESHOLDS: dict[str, float] = {"lenient": 0.75, "balanced": 0.5, "strict": 0.3}
"""The risk from which a draft fails. Every model's output is fitted to this one scale."""
_FOR_CALLS = {"ground", "known_names", "aliases", "allow_chat", "warn", "vendors", "promises"}
_BARREN = ("no-evidence", "empty-draft")


@dataclass(frozen=True, slots=True)
class Setup:
    """All that stays the same from one case to the next."""

    entailer: Entailer | None = None
    judge: Judge | None = None
    """Gives a second opinion on doubtful claims. All of the I/O is behind it."""
    checklist: Checklist | None = None
    threshold: float = THRESHOLDS["balanced"]
    rules: tuple[CustomRule, ...] = ()
    off: frozenset[str] = frozenset()
    """Built-in rules whose findings are left out."""
    weights: Weights | None = None
    """In place of the shipped ones, to measure a fit."""


def rules_off(select: Iterable[str] | None, ignore: Iterable[str] | None) -> frozenset[str]:
    """The built-in rules that a selection switches off. A name that is no rule is an error."""
    chosen, ignored = set(RULES if select is None else select), set(ignore or ())
    for name in sorted((chosen | ignored) - RULES.keys()):
        raise InputError(f"there is no rule {name!r}; {suggest(name, RULES)}")
    if not chosen - ignored:
        raise InputError("the selection leaves no rule to run, so nothing would be checked")
    return frozenset(RULES.keys() - chosen | ignored)


def judge(case: Case, setup: Setup) -> Report:
    """Check a case. A rule that breaks makes the report `unchecked`; only bad input raises."""
    checklist = effective_checklist(case, setup)
    fields: dict[str, Any] = {name: getattr(case, name) for name in Case.model_fields} | {
        "checklist": checklist
    }
    case = Case.model_construct(**fields)  # Labels and other carried fields stop here.

    parts = _judge_parts(case, setup)
    findings = [finding for part in parts for finding in part.findings]
    checked = [name for part in parts for name in part.checked]
    skipped = [item for part in parts for item in part.not_checked]
    risks = [part.risk for part in parts if part.risk is not None]
    for rule in setup.rules:
        name = getattr(rule, "__name__", type(rule).__name__)
        results = _guarded(name, partial(_run_custom, rule, case))
        findings += [one for one in results if isinstance(one, Finding)]
        skipped += [one for one in results if isinstance(one, NotChecked)]
        risks += [CERTAIN_RISK for one in results if isinstance(one, Finding)]
        checked += [name] * all(isinstance(one, Finding) for one in results)

    private = {item.id for item in case.evidence if item.private}
    report = Report(
        id=case.id,
        verdict="pass",
        ok=True,
        risk=round(max(risks, default=0.0), 4),
        abstained=all(part.abstained for part in parts),
        findings=[_as_shown(finding, case, private) for finding in findings],
        claims=[claim for part in parts for claim in part.claims],
        scorer=setup.entailer.name if setup.entailer else "fast-3",
        cost=parts[0].cost,
    )
    return report.plus(not_checked=list(dict.fromkeys(skipped)), checked=checked)


def effective_checklist(case: Case, setup: Setup) -> Checklist:
    """The case's own checklist over the critic's."""
    checklist = case.checklist
    if setup.checklist:
        names = [*setup.checklist.known_names, *checklist.known_names]
        checklist = checklist.over(setup.checklist).model_copy(update={"known_names": names})
    if case.pending_calls is not None and "allow_chat" not in checklist.model_fields_set:
        checklist = checklist.model_copy(update={"allow_chat": True})
    known = [*RULES, "uncertain", "all"]
    for key, name in [
        *(("warn", one) for one in checklist.warn),
        *(("exceptions", one.rule) for one in checklist.exceptions),
    ]:
        if name not in known and not setup.rules:  # A custom rule may use any name.
            raise InputError(f"checklist.{key}: there is no rule {name!r}; {suggest(name, known)}")
    return checklist


def _parts(case: Case) -> list[tuple[Case, Call | None]]:
    """A transcript's last turn is its text and each pending call, and each is checked by itself."""
    if case.pending_calls is None:
        return [(case, None)]
    checklist = case.checklist
    parts: list[tuple[Case, Call | None]] = []
    if not case.pending_calls or not isinstance(case.draft, str) or case.draft.strip():
        update: dict[str, Any] = {"limits": []} if isinstance(case.draft, str) else {}
        if case.pending_calls and checklist.json_schema is None:
            update["ground"] = None
        parts.append((case.model_copy(update={"checklist": checklist.model_copy(update=update)}), None))
    for call in case.pending_calls:
        keys = _FOR_CALLS if parts else _FOR_CALLS | {"required_tests"}
        own = Checklist.model_construct(
            limits=[limit for limit in checklist.limits if limit.tool in (None, call.tool)],
            **{key: getattr(checklist, key) for key in keys},
        )
        draft = call.args if isinstance(call.args, str | dict | list) and call.args != "" else {}
        changes = {"draft": draft, "checklist": own, "cited": [], "pending_calls": [call]}
        parts.append((case.model_copy(update=changes), call))
    return parts


def matched_parts(case: Case, weights: Weights) -> list[MatchedCase]:
    context = Context(case)
    return [MatchedCase(part, context, weights, call) for part, call in _parts(case)]


@contextmanager
def _collector_paused() -> Iterator[None]:
    """A check makes many objects that live on in the cache, and searching them took a fifth of its time."""
    if not gc.isenabled():  # The caller, or another thread, switches it on again.
        yield
        return
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


def _judge_parts(case: Case, setup: Setup) -> list[Report]:
    try:
        with _collector_paused():
            parts = matched_parts(case, setup.weights or shipped_weights())
            ran = {part: _run_rules(part, setup) for part in parts}
        results = {part: own for part, (own, _) in ran.items()}
        asked = doubtful_claims(results, setup.threshold, partial(_blocks, case)) if setup.judge else []
        opinion = setup.judge(asked) if setup.judge and asked else None
        if opinion:
            results = {part: with_opinion(part, own, asked, opinion) for part, own in results.items()}
        return [
            _report(part, results[part], ran[part][1], setup.threshold, opinion, partial(_counts, case))
            for part in parts
        ]
    except InputError:
        raise
    except Exception as error:
        return [Report(verdict="unchecked", ok=False, not_checked=[_crash("analysis", error)])]


def _run_rules(case: MatchedCase, setup: Setup) -> tuple[list[Result], list[str]]:
    """The results, and the families of rules that ran."""
    results: list[Result] = []
    ran: list[str] = []
    if setup.entailer and case.sentences:
        results += _guarded("support", partial(_load, case, setup.entailer))
    barren = False
    for rule in RULES.values():
        if rule.name in setup.off or (barren and rule.compares) or not rule.applies(case):
            continue
        own = _guarded(rule.family, partial(rule.check, case))
        barren = barren or (rule.name in _BARREN and bool(own))
        ran.append(rule.family)
        results += own
    return results, ran + ["fields"] * (case.mode != "prose" and not barren)


def _report(
    case: MatchedCase,
    results: list[Result],
    ran: list[str],
    threshold: float,
    opinion: Opinion | None,
    counts: Blocks,
) -> Report:
    skipped = [one for one in results if isinstance(one, NotChecked)]
    stopped = {one.check for one in skipped if one.blocking}
    checked = [family for family in dict.fromkeys(ran + ["judge"] * bool(opinion)) if family not in stopped]
    call = case.call.id if case.call else None
    risks = (one.risk for one in results if isinstance(one, Doubt) and counts(one.finding, call))
    risk = round(max(risks, default=0.0), 4)
    reported = (
        one.finding if isinstance(one, Doubt) else one
        for one in results
        if not isinstance(one, Doubt) or one.settled or round(one.risk, 4) >= threshold
    )
    findings = without_repeats([one for one in reported if isinstance(one, Finding)])
    quoted = {claim: ruling.places for claim, ruling in opinion.rulings.items()} if opinion else {}
    claims = claim_results(case, findings, quoted, scored="support" in checked)
    if case.call:
        findings = [finding.model_copy(update={"call": case.call.id}) for finding in findings]
    kinds = {claim.kind for claim in case.sentences}
    is_certain = any(finding.certain and counts(finding, call) for finding in findings)
    return Report.model_construct(
        risk=CERTAIN_RISK + (1 - CERTAIN_RISK) * risk if is_certain else risk,
        abstained=case.mode == "prose"
        and not kinds & {"fact", "done"}
        and any(claim.declines for claim in case.sentences),
        findings=findings,
        claims=claims,
        checked=checked,
        not_checked=skipped,
        cost=opinion and opinion.cost,
    )


def _load(case: MatchedCase, entailer: Entailer) -> list[Result]:
    """If the deep model cannot be had, the fast tier still runs, and the case cannot pass."""
    case.entailer = entailer if entailer.model else None
    return []


def _guarded(name: str, run: Callable[[], Iterable[Result]]) -> list[Result]:
    results: list[Result] = []
    try:
        results.extend(run())
    except UnavailableError as error:
        results.append(NotChecked(check=name, reason=error.reason, remedy=error.remedy))
    except Exception as error:
        results.append(_crash(name, error))
    return results


def _crash(name: str, error: Exception) -> NotChecked:
    reason = f"{name} raised {type(error).__name__}: {error}"
    return NotChecked(check=name, reason=reason, remedy="Fix the rule, or report the fault with this case.")


def _run_custom(rule: CustomRule, case: Case) -> Iterable[Finding]:
    result = rule(case)
    for item in [result] if isinstance(result, Finding) else () if result is None else result:
        finding = Finding.parse(item)
        if finding.span and finding.text is None and finding.pointer is None and isinstance(case.draft, str):
            finding = finding.model_copy(update={"text": case.draft[slice(*finding.span)]})
        yield finding


def _counts(case: Case, finding: Finding, call: str | None) -> bool:
    """An exception says that a finding is a false alarm, so it adds nothing to the risk either."""
    if not case.checklist.exceptions:
        return True
    tool = next((one.tool for one in case.pending_calls or () if one.id == call), None)
    return not any(one.covers(finding.rule, finding.text, tool) for one in case.checklist.exceptions)


def _blocks(case: Case, finding: Finding, call: str | None) -> bool:
    warn = case.checklist.warn
    only_warns = "all" in warn or finding.rule in warn or ("uncertain" in warn and not finding.certain)
    return not only_warns and _counts(case, finding, call)


def _as_shown(finding: Finding, case: Case, private: set[str]) -> Finding:
    if finding.message.startswith("source "):
        finding = finding.model_copy(update={"message": f"S{finding.message[1:]}"})
    if not _blocks(case, finding, finding.call):
        finding = finding.model_copy(update={"blocking": False})
    if any(place.id in private for place in finding.evidence):
        places = [Place(id=place.id) if place.id in private else place for place in finding.evidence]
        finding = finding.model_copy(update={"evidence": places})
    return finding
