"""Counts, absences and full lists, all settled by enumerating the matches."""

from collections import Counter
from collections.abc import Iterable

import regex

from groundcritic.study.auditing.claims import Claim, CountRule
from groundcritic.study.auditing.results import ClaimResult, Status
from groundcritic.study.auditing.user_patterns import compile_pattern, pattern_spans, with_any_typography
from groundcritic.study.witness import Scope, Witness
from groundcritic.text.folding import fold, normalise
from groundcritic.types.errors import InputError
from groundcritic.types.model import Span

_SHOWN = 10  # Matches shown in context; `spans` has them all.
_NEEDS = {"scope": "`scope` (file, body or prose)", "case": "`case` (sensitive or ignore)"}


def rule_fault(rule: CountRule) -> str | None:
    """Why a counting rule cannot be applied, if it cannot."""
    if rule.word is not None and rule.pattern is not None:
        return "give `word` or `pattern`, not both"
    missing = [words for key, words in _NEEDS.items() if getattr(rule, key) is None]
    if not (rule.word or "").strip() and not rule.pattern:
        missing.append("`word` or `pattern`" + (" (a lemma is not a form to search)" if rule.lemma else ""))
    return f"a count needs {' and '.join(missing)}" if missing else None


def enumerate_matches(
    rule: CountRule, witness: Witness, *, typography: bool = False
) -> tuple[list[Span], int]:
    """Where the rule matches, and the raw count. Raises `InputError` if it is incomplete or runs away."""
    if fault := rule_fault(rule):
        raise InputError(fault)
    scope, ignore_case = rule.scope or "body", rule.case == "ignore"
    raw_scope: Scope = "file" if scope == "file" else "body"
    if rule.pattern:
        raw = _pattern_spans(rule.pattern, ignore_case, witness, raw_scope)
        pattern = rule.pattern if typography else with_any_typography(rule.pattern)
        same = (pattern, scope) == (rule.pattern, raw_scope)
        return raw if same else _pattern_spans(pattern, ignore_case, witness, scope), len(raw)
    if not fold(rule.word or "", tight=True, emphasis="*_`").text:
        raise InputError("`word` is only markup; count that with a `pattern`")
    finder = witness.finder(raw_scope, ignore_case=ignore_case, typography=typography)
    found, raw_count = finder.occurrences(rule.word or "")
    spans = [witness.in_file(span, raw_scope) for span in found]
    return [span for span in spans if span[0] >= witness.starts[scope]], raw_count


def _pattern_spans(pattern: str, ignore_case: bool, witness: Witness, scope: Scope) -> list[Span]:
    text = normalise(witness.text[witness.starts[scope] :])
    spans = pattern_spans(compile_pattern(pattern, regex.IGNORECASE if ignore_case else 0), text.text)
    if any(start == end for start, end in spans):
        raise InputError("the pattern matches where there is no text, so its count would mean nothing")
    return [witness.in_file(text.span(*span), scope) for span in spans]


def describe(rule: CountRule) -> str:
    what = f"/{rule.pattern}/" if rule.pattern else rule.word or rule.lemma or "?"
    return f"{what} ({rule.scope or 'no scope'}, case {rule.case or 'not given'})"


def check_count(claim: Claim, rule: CountRule, witness: Witness) -> ClaimResult:
    spans, raw_count = enumerate_matches(rule, witness, typography=claim.typography)
    sound = [span for span in spans if not witness.is_corrupt(span)]
    fault = _disagreement(claim.expect, spans, witness, rule)
    status: Status = "COUNT-MISMATCH" if fault else "ATTESTED"
    message = fault or f"found {len(spans)}"
    if claim.expect is None:
        status, message = "SPEC-ERROR", f"a count needs `expect`; found {len(spans)}"
    elif len(sound) < len(spans):
        message += f"; {len(spans) - len(sound)} in a passage listed as corrupt"
        # A count that is wrong with those matches and without them is wrong whatever the true text is.
        if not (fault and sound and _disagreement(claim.expect, sound, witness, rule)):
            status = "WITNESS-ARTEFACT"
    return ClaimResult(
        id=claim.id,
        status=status,
        witness=witness.name,
        claim=describe(rule),
        message=message,
        spans=spans,
        passages=[witness.passage(span) for span in spans[:_SHOWN]],
        folds=_folds(rule, claim.typography, witness, spans),
        count=len(spans),
        raw_count=raw_count,
    )


def _folds(rule: CountRule, typography: bool, witness: Witness, spans: list[Span]) -> list[str]:
    if not rule.word:
        return []
    finder = witness.finder("body", ignore_case=rule.case == "ignore", typography=typography)
    forms = {witness.text[start:end] for start, end in spans}
    return sorted({name for form in forms for name in finder.needed(rule.word, [form])})


def _disagreement(
    expect: int | list[str] | None, spans: list[Span], witness: Witness, rule: CountRule
) -> str | None:
    if not isinstance(expect, list):
        return None if expect == len(spans) else f"expected {expect}, found {len(spans)}"
    written: dict[str, str] = {}

    def tally(forms: Iterable[str]) -> Counter[str]:
        counts: Counter[str] = Counter()
        for form, count in Counter(forms).items():
            key = fold(form, tight=True, emphasis="*_").text
            key = key.lower() if rule.case == "ignore" else key
            written.setdefault(key, " ".join(form.split()))
            counts[key] += count
        return counts

    listed, found = tally(expect), tally(witness.text[start:end] for start, end in spans)
    if len(listed) == len(expect):  # A list with no repeats names each form once, however often it occurs.
        found = Counter(found.keys())
    sides = (("left out of the list", found - listed), ("listed but not found", listed - found))
    faults = [f"{words}: {', '.join(written[key] for key in keys)}" for words, keys in sides if keys]
    return "; ".join(faults) or None
