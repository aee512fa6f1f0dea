"""Copies of true drafts with one planted fault. Their labels cost nothing."""

import copy
import json
import random
import re
from collections.abc import Iterator
from itertools import pairwise

from groundcritic.english import lines
from groundcritic.matching.case import MatchedCase
from groundcritic.matching.claims import Claim
from groundcritic.matching.restate import restate
from groundcritic.matching.values import Match
from groundcritic.text.names import capitalised, opens_sentence
from groundcritic.text.pointers import put
from groundcritic.types.model import Span

Fault = tuple[Claim, Span, str]
"""What to put in place of a span of a claim."""

_SCALES = [[side.split() for side in line.split("|")] for line in lines("opposites")]
_NEGATION = re.compile(r" not\b|n[’']t\b(?<!can.t)(?<!won.t)")
_AUXILIARY = re.compile(r"\b(?:is|are|was|were|will|can|should)\b(?![’'])")


def with_fault(case: MatchedCase, fault: Fault) -> tuple[MatchedCase, Span]:
    claim, (low, high), new = fault
    start = claim.start + low
    if claim.pointer is None:
        draft = case.case.draft[:start] + new + case.case.draft[claim.start + high :]
    else:
        text = case.texts.get(claim.pointer, claim.raw)
        text = text[:start] + new + text[claim.start + high :]
        is_number = (
            claim.form is None and not isinstance(claim.data, str) and re.fullmatch(r"[1-9]\d*(\.\d+)?", text)
        )
        draft = put(copy.deepcopy(case.value), claim.pointer, json.loads(text) if is_number else text)
    changed = MatchedCase(
        case.case.model_copy(update={"draft": draft}), case.context, case.weights, case.call
    )
    return changed, (start, start + len(new))


def invented(match: Match, chance: random.Random) -> Fault | None:
    """One digit changed, or the size of a number."""
    said, text = match.said, match.said.text
    places = [at for at, character in enumerate(text) if character.isdigit()]
    if not places:
        return None
    at = chance.choice(places[-2:] if chance.random() < 0.6 and said.value.kind != "date" else places)
    if said.value.kind == "number" and chance.random() < 0.1:
        return said.claim, said.value.span, text[: places[0]] + chance.choice("123") + text[places[0] :]
    digit = chance.choice(
        [digit for digit in "123456789"[: 9 if said.value.kind == "number" else 5] if digit != text[at]]
    )
    return said.claim, said.value.span, text[:at] + digit + text[at + 1 :]


def swapped(match: Match, chance: random.Random) -> Fault | None:
    """The value of another record, or another value of the same record."""
    said, own = match.said, match.backing
    if own is None:
        return None
    others = [
        one.item
        for one in said.candidates
        if not one.agreement and one.source.kind != "system" and not one.item.is_count
    ]
    column = [item for item in others if item.field and item.field == own.item.field]
    alike = [item for item in others if abs(len(item.text) - len(own.item.text)) < 2]
    near = [
        item
        for item in alike
        if item.fact.record is own.item.fact.record
        and (item.fact.is_field or len(said.candidates) < 12 or chance.random() < 0.3)
    ]
    options = column if column and chance.random() < 0.85 else near
    new = restate(said.claim.raw, said.value, chance.choice(options)) if options else None
    return (said.claim, said.value.span, new) if new and new != said.text else None


def _exchanged(claim: Claim) -> Iterator[Fault]:
    """Two names, or two values of a kind, in each other's place. Items of one list may come in any order."""
    names = [(run[0].start, run[-1].end) for run in capitalised(claim.text, claim.words) if run[0].start]
    numbers = [value.span for value in claim.values if value.kind == "number"]
    for one, other in (*pairwise(names), *pairwise(numbers)):
        first, between, second = (
            claim.raw[slice(*one)],
            claim.raw[one[1] : other[0]],
            claim.raw[slice(*other)],
        )
        if first != second and 2 <= len(between.split()) <= 8 and not re.search(r",|\b(?:and|or)\b", between):
            yield claim, (one[0], other[1]), second + between + first
            return


def word_faults(
    case: MatchedCase, names: list[str], sentences: list[str], chance: random.Random
) -> Iterator[Fault]:
    """Another name, an opposite, a negation, or a sentence from elsewhere, in a sentence that was backed."""
    held = case.search.postings
    facts = [
        claim
        for claim in case.sentences
        if claim.kind == "fact" and claim.form == "text" and len(claim.stems) > 2
    ]
    if facts:
        claim = chance.choice(facts)
        yield claim, (len(claim.raw), len(claim.raw)), " " + chance.choice(sentences)
    for claim in case.sentences:
        for run in capitalised(claim.text, claim.words):
            is_name = claim.form == "text" and not claim.listed and not opens_sentence(claim.text, run[0])
            if is_name and all(word.stem in held for word in run):
                yield claim, (run[0].start, run[-1].end), chance.choice(names)
    for claim in facts:
        yield from _exchanged(claim)
        found = case.search.best(claim.stems, 1)
        if not found or len(claim.stems & found[0][1].stems) < 0.8 * len(claim.stems):
            continue
        if negation := _NEGATION.search(claim.text):
            yield (
                claim,
                (negation.start(), min(negation.end() + 12, len(claim.raw))),
                claim.raw[negation.end() : negation.end() + 12],
            )
        elif verb := _AUXILIARY.search(claim.text):
            yield (
                claim,
                (verb.start(), min(verb.end() + 12, len(claim.raw))),
                f"{verb[0]} not{claim.raw[verb.end() : verb.end() + 12]}",
            )
        for word in claim.words:
            for scale in _SCALES:
                if word.stem in found[0][1].stems and any(word.lower in side for side in scale):
                    yield (
                        claim,
                        (word.start, word.end),
                        chance.choice([side for side in scale if word.lower not in side])[0],
                    )
