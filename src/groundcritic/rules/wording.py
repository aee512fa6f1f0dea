"""Findings that more than one rule makes: on a value, on doubtful words, on a cite and on a test run."""

import math
from collections.abc import Iterator
from functools import partial

from rapidfuzz.distance import OSA

from groundcritic.english import word_class
from groundcritic.evidence.records import path_stems
from groundcritic.evidence.sources import Source
from groundcritic.evidence.tools import command_in, only_reads
from groundcritic.evidence.values import EvidenceValue, key_terms, magnitude_of
from groundcritic.matching.arithmetic import shown
from groundcritic.matching.candidates import Candidate, DraftValue
from groundcritic.matching.case import MatchedCase
from groundcritic.matching.cites import Cite
from groundcritic.matching.claims import Claim
from groundcritic.matching.named_records import names_in_part
from groundcritic.matching.polarity import conflicts, passages
from groundcritic.matching.policy.writes import FieldLimits
from groundcritic.matching.restate import restate
from groundcritic.matching.risks import Score, proved, scores
from groundcritic.matching.roles import role_of
from groundcritic.matching.run_claims import verdicts
from groundcritic.matching.runs import history, judge_name
from groundcritic.matching.values import Match, match_values
from groundcritic.models.weights import sigmoid
from groundcritic.rules.rule import Doubt, Result, estimate
from groundcritic.text.clauses import LIGHT
from groundcritic.text.values import NAME, find_values
from groundcritic.text.words import stem_class
from groundcritic.types.report import Finding, Place

UNSUPPORTED, REMOVE = (
    "The evidence does not seem to say this.",
    "Remove it, and say only what the evidence says.",
)
MAKE_THE_CALL = "Make the call first, or say that it has not been done."
_PROVEN = 0.8
"""From this risk, and this share of the ranker's belief, a conflict with a record counts as shown."""
_FAINT = 0.05
_BY_CHANCE = {False: 0.03, True: 0.1}
"""A calculation this unlikely to hit by accident may be what was meant, the sooner if words ask for it."""
_NAMED_SHARE = 0.5
"""A draft that fails names its riskiest sentence, and any other with this share of that one's odds."""


def describe(item: EvidenceValue) -> str:
    """What a value is of: "orders for West"."""
    fact, row = item.fact, item.fact.record
    if item.is_count or not (row and row.parent and row.parent.size and len(row.parent.children) > 1):
        return fact.key
    labels = (
        one.text for one in row.facts if one.is_field and isinstance(one.value, str) and one is not fact
    )
    name = next((text for text in labels if len(text) < 30 and text[:1].isalpha()), "")
    return f"{fact.key} for {name}" if name else fact.key


def open_matches(case: MatchedCase) -> Iterator[Match]:
    """The doubtful values that nothing else settles: in a call, amounts and what `ground` names."""
    met, shown_true = case.derive(FieldLimits).met, case.derive(proved)
    counted = {(one.claim, one.span) for one in case.derive(verdicts) if one.places}
    for match in case.derive(match_values):
        claim, span = match.said.claim, match.said.value.span
        if match.risk < _FAINT and not match.written:
            continue
        if claim.form is None and (
            claim.pointer in met
            or (case.call and case.checklist.ground is None and role_of(claim) != "amount")
        ):
            continue
        if claim.form is None and case.mode == "write" and role_of(claim) == "amount" and _is_payable(match):
            continue
        if case.beside_call and (match.said.value.family == NAME or _is_looked_up(case, match)):
            continue
        is_count = match.said.value.kind == "number" and any(
            one is claim and at and at[0] <= span[0] < at[1] for one, at in counted
        )
        if not is_count and not any(
            low <= span[0] and span[1] <= high for (low, high), _ in shown_true.get(claim, ())
        ):
            yield match


def _is_looked_up(case: MatchedCase, match: Match) -> bool:
    """Text beside a look-up may say what it is for, which needs no evidence there either. Beside a shell
    command, a bare number is a working note: a line, an index, a value to try."""
    claim, quantity, pending = match.said.claim, match.said.value.quantity, case.context.pending
    if all(command_in(call.args) for call in pending):
        return quantity is not None and quantity.kind == "number" and not quantity.units
    is_planned = claim.kind == "plan" or bool(claim.listed and claim.parent and claim.parent.kind == "plan")
    if (
        is_planned
        and not (quantity and quantity.currency)
        and all(only_reads(call.tool, call.args) for call in pending)
    ):
        return True
    terms = (value.term for call in pending for value in find_values(str(call.args)[:2000]))
    return (
        match.said.value.term in terms
        and (claim.kind != "fact" or match.said.value.kind in ("date", "time"))
        and not (quantity and quantity.currency)
    )


def _is_payable(match: Match) -> bool:
    """A write often sets a new amount, at odds with its record: one step from two given ones."""
    found = match.derivation
    if found is None or found.chance >= 1 or (match.backing and match.belief > 0.5):
        return False
    return 0 < len(found.operands) <= 2 and all(one.cost < 3.5 for one in found.operands)


def _is_comparable(match: Match, rival: Candidate) -> bool:
    own, other = magnitude_of(match.said.value), magnitude_of(rival.item.value)
    is_price = bool(match.said.value.quantity and match.said.value.quantity.currency)
    if not match.said.could_be(rival.item.value) or (is_price and rival.item.is_identifier):
        return False
    is_near = not (own > 3 * other or other > 3 * own)
    return rival.source.is_shown or (rival.source.kind == "user" and is_near and not match.derivation)


def on_value(case: MatchedCase, match: Match, rule: str) -> Result:
    said, rival = match.said, match.conflicting
    claim, span, says = said.claim, said.value.span, f"The draft says {said.text}"
    fix = "Give the evidence's value, or leave it out."
    if match.written and match.written.is_clean:
        return claim.finding(
            rule,
            span,
            f"{says}, but {match.written.text} is {shown(match.written.value)}.",
            fix="Correct the sum.",
        )
    if (
        match.asked
        and match.asked.text
        and 0.2 * abs(match.asked.value) <= magnitude_of(said.value) <= 5 * abs(match.asked.value)
        and all(
            one.text or (one.cost < 3.5 and one.value != 1 and one.places is not list)
            for one in match.asked.operands
        )
        and match.belief < 0.5
        and not (match.derivation and match.derivation.cost <= match.asked.cost)
    ):
        message = f"{says}; the evidence gives {match.asked.text} = {shown(match.asked.value)}."
        return estimate(
            claim.finding(rule, span, message, fix="Work it out again.", evidence=match.asked.places),
            match.risk,
        )
    # A value of another kind, or one that cannot be shown, would explain nothing.
    if rival is None or match.lead < 0.5 or match.belief < 0.1 or not _is_comparable(match, rival):
        lacks = "has only for something else" if match.backing else "does not have"
        message = f"{says}, which the evidence {lacks}."
        return estimate(claim.finding(rule, span, message, fix=fix), match.risk)
    source, item, *_ = rival
    places = source.places(item.fact, item.value.span)
    if not source.is_shown:
        return estimate(claim.finding(rule, span, f"{says}; the user said {item.text}.", fix=fix), match.risk)
    name = describe(item) if item.fact.is_field else ""
    message = f"{says}; {source.name} says {f'{name} is ' * bool(name)}{item.text}."
    if (
        (own := match.backing)
        and own.source.is_shown
        and own.item.fact.is_field
        and describe(own.item) not in ("", name, own.item.fact.key * (own.item.fact.key == item.fact.key))
    ):
        message += f" {said.text} belongs to {describe(own.item)}."
    finding = claim.finding(rule, span, message, fix=fix, evidence=places)
    # A call may be there to change the value.
    if (
        case.call
        or source.kind == "policy"
        or not _is_shown(match, source, item)
        or _is_taken(case, match, item)
    ):
        return estimate(finding, match.risk)
    new = (
        restate(claim.raw, said.value, item)
        if case.mode != "write" and not _is_relied_on(case, match, item)
        else None
    )
    if new and claim.form is None:
        new = (
            claim.raw[: span[0]] + new + claim.raw[span[1] :]
            if isinstance(claim.data, str)
            else new.replace(",", "")
        )
    return finding.model_copy(
        update={"replacement": new, "fix": f"Replace {said.text} with {new}."} if new else {}
    )


def _is_taken(case: MatchedCase, match: Match, item: EvidenceValue) -> bool:
    """Another value of the sentence rightly gives that item, so this one is about something else."""
    return any(
        one.said.claim is match.said.claim
        and one.status == "same"
        and one.backing
        and one.backing.item is item
        for one in case.derive(match_values)
    )


def _is_shown(match: Match, source: Source, item: EvidenceValue) -> bool:
    """Whether the draft's words leave no doubt which value of the evidence it speaks of."""
    said, derived = match.said, match.derivation
    if not any(stem[0] > "9" for stem in said.claim.stems) and said.claim.form not in (None, "row"):
        return False
    if (
        match.risk < _PROVEN
        or match.lead < _PROVEN
        or (derived and derived.chance < _BY_CHANCE[derived.cued])
    ):
        return False
    slips = (one.item for one in said.candidates if OSA.distance(one.item.text, said.text) == 1)
    if len(said.text) > 5 and any(slips) and OSA.distance(item.text, said.text) > 2:
        return False  # It may be a slip for another value.
    if item.fact.is_field:
        own_fit = match.conflicting.fit if match.conflicting else 0.0
        others = [one for one in said.candidates if one.item.value.term != item.value.term]
        if item.field and any(
            one.item.field == item.field and math.isclose(one.fit, own_fit) for one in others
        ):
            return False  # The words fit another row just as well.
        if any(_could_mean(said, item, one.item) for one in others):
            return False
        if match.conflicting and _is_ambiguous(said, match.conflicting, others):
            return False
        return match.belief >= 0.65 and not (
            item.is_count
            and (said.value.quantity is None or bool(said.value.quantity.units) or len(said.claim.stems) > 4)
        )
    if match.backing and match.backing.item.fact is item.fact:
        return False
    # In prose, the sentence must have every word of the clause, and no other value that could be meant.
    clause = said.claim.clause_at(said.value.span[0])
    own = said.claim.stems_outside_values(clause.words)
    held = (
        item.fact.stems
        | source.index.label_stems
        | (item.fact.parent.stems if item.fact.parent else frozenset())
    )
    stated = {value.term for value in said.claim.values}
    free = [
        value
        for value in source.index.values.by_fact[item.fact]
        if value.kind == item.value.kind and value.term not in stated
    ]
    return match.belief >= 0.5 and bool(own) and own - LIGHT <= held and len(free) == 1 and not clause.negated


def _is_ambiguous(said: DraftValue, rival: Candidate, others: list[Candidate]) -> bool:
    """The words also name the row that holds the value, or ask for a total, or retell the record's text."""
    claim, item = said.claim, rival.item
    key, record = key_terms(item.fact.key), item.fact.record
    if said.cues[0] and said.value.kind == "number" and not (item.is_total or key & stem_class("sum")):
        return not item.is_count
    texts = (fact for fact in (record.facts if record else ()) if not fact.is_field)
    if key.isdisjoint(claim.stems) and any(len(fact.stems & claim.stems - LIGHT) > 2 for fact in texts):
        return True
    so_far = (0, len(claim.text) if claim.cells else claim.part_at(said.value.span)[1])
    holders = (one for one in others if one.agreement and item.field and one.item.field == item.field)
    return any(names_in_part(said, one, rival, so_far) for one in holders)


def _could_mean(said: DraftValue, item: EvidenceValue, other: EvidenceValue) -> bool:
    """Whether the draft could as well mean `other` as the field `item`."""
    if not other.fact.is_field:  # A date in a message's text, beside the date on which it was sent.
        is_beside = bool(other.fact.path) and other.fact.path[:-1] == item.fact.path[:-1]
        return is_beside and other.value.kind == item.value.kind != "number"
    own, key, words = key_terms(item.fact.key), key_terms(other.fact.key), said.claim.stems
    if key and key < own and key <= words and not own <= words:  # `economy`, beside `basic_economy`.
        return True
    is_price = [bool(path_stems(one.fact.path) & stem_class("money")) for one in (item, other)]
    return (
        key == own
        and is_price == [False, True]
        and bool(said.value.quantity and said.value.quantity.currency)
    )


def _is_relied_on(case: MatchedCase, match: Match, item: EvidenceValue) -> bool:
    """Whether anything else in the draft rests on the old value, so that a patch would leave it false."""
    said, old, new = match.said, match.said.value.quantity, item.value.quantity
    if old is None or new is None:
        return False
    if any(
        value.term == said.value.term
        for call in case.context.pending
        for value in find_values(str(call.args))
    ):
        return True
    after = case.claims[said.position + 1 : said.position + 2]
    linking = [*said.claim.words, *(word for claim in after for word in claim.words[:3])]
    if "=" in said.claim.text or any(
        word.lower in word_class("dependent") and not old.phrase[0] <= word.start < old.phrase[1]
        for word in linking
    ):
        return True
    for other in case.derive(match_values):
        used = other.derivation.operands if other.derivation and other.agreed < 0.1 else ()
        if other is not match and any(math.isclose(operand.value, abs(old.value)) for operand in used):
            return True
    return False


def _supporting(case: MatchedCase, claim: Claim) -> list[Place]:
    found = case.derive(passages)[claim][:1]
    return [place for source, passage in found for fact in passage.facts[:1] for place in source.places(fact)]


def _word_finding(case: MatchedCase, claim: Claim, score: Score) -> Finding:
    (low, high), places = score.span, _supporting(case, claim)
    says_otherwise = partial(
        claim.finding,
        "contradicted-claim",
        message="The evidence seems to say otherwise.",
        fix="Say what the evidence says.",
    )
    for conflict in case.derive(conflicts).get(claim, ()):
        if conflict.span[0] < high and low < conflict.span[1] and conflict.kind != "null":
            span = score.span if score.is_deep else conflict.span
            return says_otherwise(span, evidence=conflict.source.places(conflict.fact))
    is_name = all(claim.text[word.start].isupper() for word in score.words) and (
        len(score.words) > 1 or score.words[0] is not claim.words[0]
    )
    if is_name and score.is_new and len(score.words) < len(claim.stems):
        message = f"The evidence does not name {claim.raw[low:high]}."
        fix = "Use the evidence's own name, or leave it out."
        return claim.finding("unknown-name", score.span, message, fix=fix, evidence=places)
    if score.contradicted:
        return says_otherwise(score.span, evidence=places)
    return claim.finding("unsupported-claim", score.span, UNSUPPORTED, fix=REMOVE, evidence=places)


def _doubts(case: MatchedCase) -> list[Doubt]:
    found = case.derive(scores)
    top = max((score.logit for score in found.values()), default=0.0)
    odds = {claim: math.exp(score.logit - top) for claim, score in found.items()}
    # A fault may hide in any sentence, so their odds add up; but length alone must not fail a draft.
    total = sum(sorted(odds.values())[-30:])
    risk = float(sigmoid(top + math.log(total))) if found else 0.0
    named = (
        claim
        for claim, score in found.items()
        if odds[claim] >= _NAMED_SHARE or score.logit > (0 if score.is_deep else -1)
    )
    return [estimate(_word_finding(case, claim, found[claim]), risk) for claim in named]


def on_words(case: MatchedCase, rule: str) -> Iterator[Doubt]:
    """The support model's doubts that go by this rule's name."""
    return (doubt for doubt in case.derive(_doubts) if doubt.finding.rule == rule)


def on_runs(case: MatchedCase, rule: str) -> Iterator[Result]:
    for verdict in case.derive(verdicts):
        if verdict.rule == rule and verdict.claim:
            fix = "Say only what a run after the last edit shows."
            finding = verdict.claim.finding(
                rule, verdict.span, verdict.message, fix=fix, evidence=list(verdict.places)
            )
            yield finding if verdict.certain else estimate(finding)


def on_required_tests(case: MatchedCase, rule: str) -> Iterator[Finding]:
    return (finding for finding in case.derive(_unmet_tests) if finding.rule == rule)


def _unmet_tests(case: MatchedCase) -> list[Finding]:
    found = []
    for name in case.checklist.required_tests:
        verdict = judge_name(name, "passed", case.derive(history).runs)
        if verdict.rule:
            rule = "test-not-green" if verdict.message.endswith("skipped.") else verdict.rule
            message = f"{name} is required. {verdict.message}"
            fix = f"Supply a run that names {name} as passed, made after the last edit."
            found.append(Finding(rule=rule, message=message, fix=fix, evidence=list(verdict.places)))
    return found


def at_marker(case: MatchedCase, finding: Finding, cite: Cite, right: Source | None, markers: int) -> Finding:
    text, replacement = case.texts[cite.pointer][slice(*cite.span)], None
    if right and markers == 1 and text == f"[{cite.label}]":
        visible = [source for source in case.context.all if source.is_shown]
        by_position = cite.label.isdigit() and not any(source.id.isdigit() for source in visible)
        replacement = f"[{visible.index(right) + 1 if by_position else right.id}]"
    return finding.model_copy(
        update={"span": cite.span, "pointer": cite.pointer, "text": text, "replacement": replacement}
    )
