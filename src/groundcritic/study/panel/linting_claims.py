"""Faults in how a claim is worded or tagged. The tests of wording know English alone."""

from collections.abc import Iterator

import regex

from groundcritic.study.auditing.counts import rule_fault
from groundcritic.study.faults import Fault, blocker, should_fix, uncheckable
from groundcritic.study.panel.design import Claim
from groundcritic.study.panel.loading import Study
from groundcritic.text.sentences import sentences
from groundcritic.text.words import stems_of

_QUOTED = regex.compile(r'"[^"]*+"|“[^“”]*+”|«[^«»]*+»')
_TELLS = r"(?:mention|name|use|say|said|state|refer|describe|appear|occur|contain|call|explain|tell|told)\w*"
_TEXT = r"(?:text|story|passage|poem|report|document|translation|version|original|article|chapter|notice)"
_LEFT_OUT = r"(?:dropped|omitted|missing|lacking|lost|cut|deleted|removed|left out|untranslated|unmentioned)"
_LACKS = r"(?:(?:ha[sd]|have|\w+s|is|are) no|lacks?|omits?|drops?|avoids?|leaves? out|does without)"
_ABSENCE = regex.compile(
    rf"\b(?:(?:never|not once|at no point)(?: \w+){{0,2}} {_TELLS}|nowhere\b"
    r"|no (?:mention|reference|instance)s?\b"
    rf"|(?:is|are) absent\b|{_TEXT} {_LACKS}\b"
    rf"|(?:does not|doesn['’]t|do not|is not|are not) (?:mention|contain|occur|appear in|refer to)\w*"
    rf"|(?:no|none of the)(?: \w+){{1,3}} (?:(?:is|are) (?:ever )?(?:mentioned|named)|appears?|occurs?)\b)",
    regex.IGNORECASE,
)
# These may speak of the text ("French has no word for it") or of what it tells ("The boat has no engine").
_ANY_LACK = regex.compile(rf"\b(?:(?:is|are|was|were|been|gets?)(?: \w+ly)? {_LEFT_OUT}|{_LACKS})\b", regex.I)
_COUNTS = regex.compile(
    rf"\b{_TELLS}(?: \S+){{0,5}} (?:\w+ times|twice|(?:more|less) (?:often|frequently))\b"
    r"|\b(?:more|fewer|most|fewest) (?:\w+ )?(?:words|sentences|adjectives|adverbs|commas|lines)\b",
    regex.IGNORECASE,
)
_SECOND_CLAUSE = regex.compile(
    r";\s|\bnot only\b|, (?:and|but|yet|while|whereas) (?:the|a|an|he|she|it|they|its|his|her|their|this) "
    r"(?:\S+ ){2}",
    regex.IGNORECASE,
)


def _claims_absence(wording: str, texts: list[str]) -> bool:
    """A claim like "the boat has no engine" is not one if the text says so, as that can be quoted."""
    if _ABSENCE.search(wording):
        return True
    if not (lack := _ANY_LACK.search(wording)):
        return False
    about = stems_of(wording.replace(lack[0], " "))
    said = (text[start:end] for text in texts for start, end in sentences(text))
    return not any(about and _ANY_LACK.search(sentence) and about <= stems_of(sentence) for sentence in said)


def _evidence_faults(claim: Claim, texts: list[str]) -> Iterator[Fault]:
    wording = _QUOTED.sub("X", claim.statement or "")
    absence = _claims_absence(wording, texts) if claim.absence is None else claim.absence
    if absence and claim.enumerate is None:
        fix = "Add `enumerate`, or audit it as a count with `expect: 0`. If it is none: `absence: false`."
        yield blocker("absence-needs-enumeration", claim.id, "No quotation can show an absence.", fix)
    if claim.count is None and (claim.enumerate or _COUNTS.search(wording)):
        fix = "Add `count`, with its word or pattern, scope and case."
        yield should_fix("no-counting-rule", claim.id, "Nothing says what is counted.", fix)
    if len(sentences(wording)) > 1 or _SECOND_CLAUSE.search(wording):
        message = "It says more than one thing, and gets one verdict."
        yield should_fix("bundled-claim", claim.id, message, "Split it.")


def claim_faults(study: Study) -> Iterator[Fault]:
    errors = {result.id: result.message for result in study.audit.claims if result.status == "SPEC-ERROR"}
    for claim in study.design.claims:
        if claim.applies_to is None:
            fix = "Add `applies_to`: text, pair or general."
            yield should_fix("no-applies-to", claim.id, "It does not say how far it reaches.", fix)
        elif claim.applies_to != "text" and claim.id in study.items and len(claim.sources) < 2:
            message = f"It has `applies_to: {claim.applies_to}`, and the judges read one text."
            fix = "List more `witnesses`, or set `applies_to: text`."
            yield should_fix("conclusion-too-wide", claim.id, message, fix)
        if why := errors.get(claim.id) or (claim.count and rule_fault(claim.count)):
            yield uncheckable(claim.id, why)
        if claim.id in study.items:
            yield from _evidence_faults(claim, [study.sources[name].text for name in claim.sources])
