"""Sentences with their excerpts of the evidence, labelled, for tuning the entailment model."""

import json
import random
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

import numpy as np

from groundcritic.matching.case import MatchedCase
from groundcritic.matching.claims import Claim
from groundcritic.matching.excerpts import lead, pieces, premise
from groundcritic.matching.risks import fast_scores
from groundcritic.models.weights import Weights
from training import corpus, faults, stages
from training.rows import Example

LEFT_OUT = 0
"""The fold that the tuning never sees. The fusion is fitted on it, and the deep tier measured."""
_DRAFTS = {"agents": 0.08, "dialogues": 0.03, "analyses": 0.1, "tables": 0.3, "quintd": 0.45, "d2teval": 0.6}
_DRAFTS |= {"extraction": 0, "errands": 0, "chats": 0.7, "begin": 0.7, "written": 0.8}
"""The share of a set's drafts that is read."""
_PLANTED = {"recent": 0.12, "tables": 0.3, "agents": 0.5, "dialogues": 0.5, "summedits": 0.5, "begin": 0.3}
_TRUE_SENTENCES = {"ragtruth": 3, "summedits": 2}
_REFUSALS = (
    "The passages do not say {}.",
    "I could not find {} in the documents.",
    "Unable to answer based on the given passages.",
    "There is no information here on {}.",
    "The provided context doesn't explain {}.",
)


def _pair(case: MatchedCase, claim: Claim, spans: list[list[int]] | None) -> dict:
    """`spans` are the false words in the draft; None if it is not known which they are."""
    marks = spans and [[low - claim.start, high - claim.start] for low, high in spans]
    return {
        "premise": premise(pieces(case, claim)),
        "lead": lead(case, claim),
        "text": claim.text,
        "marks": marks,
    }


def _bags(at: int, example: Example, case: MatchedCase, chance: random.Random) -> Iterator[dict]:
    """A false bag has a false sentence in it. The fast tier's doubts are drawn most, being read most."""
    logits = {claim: score.logit for claim, score in case.derive(fast_scores).items()}
    logits = logits or dict.fromkeys(case.sentences, 0.0)
    order = sorted(logits, key=lambda one: -0.7 * logits[one] + np.log(-np.log(chance.random())))
    marked = [claim for claim in order if stages.touches(claim.span, example.spans or [])]
    bags = [
        (True, [_pair(case, claim, example.spans)])
        for claim in marked[: 3 if example.set == "ragtruth" else 1]
    ]
    if example.set in ("recent", "summedits") and len(marked) > 1:  # Some of the words found are right.
        bags = [(True, [_pair(case, claim, example.spans) for claim in marked[:2]])]
    if not example.true and not marked and 0 < len(order) <= 2:
        bags = [(True, [_pair(case, claim, None) for claim in order])]
    if example.true or example.set in ("ragtruth", "summedits"):
        rest = [claim for claim in order if claim not in marked]
        count = _TRUE_SENTENCES.get(example.set, 1) if example.true else 1
        bags += [(False, [_pair(case, claim, [])]) for claim in rest[:count]]
    if example.true and chance.random() < _PLANTED.get(example.set, 0):
        options = list(faults.word_faults(case, *stages.donors(), chance))
        subtle = [fault for fault in options if fault[2].strip() not in chain(*stages.donors())]
        options = subtle if subtle and chance.random() < 0.75 else options
        for fault in chance.sample(options, min(len(options), 1)):
            changed, span = faults.with_fault(case, fault)
            own = [claim for claim in changed.sentences if stages.touches(claim.span, [list(span)])]
            bags += [(True, [_pair(changed, claim, [list(span)])]) for claim in own[-1:]]
    for false, pairs in bags if case.mode == "prose" else ():
        yield {"set": example.set, "fold": example.fold, "false": false, "pairs": pairs}


def _refusals(examples: list[Example], seed: int) -> Iterator[Example]:
    """A refusal is false where a true answer was given from the passages, and true on another question's."""
    chance = random.Random(seed)
    answered = {
        one.group: one for one in examples if one.set == "tables" and one.true and one.fields.get("question")
    }
    asked = chance.sample(list(answered.values()), 150)
    asked += {
        one.group: one
        for one in examples
        if one.set == "ragtruth" and one.true and one.fields.get("question")
    }.values()
    for one, other in zip(asked, [*asked[1:], asked[0]], strict=True):
        draft = chance.choice(_REFUSALS).format(one.fields["question"].rstrip("?. ").lower())
        is_true = chance.random() < 0.5 and other.fold != LEFT_OUT
        fields = {**one.fields, "draft": draft, "evidence": (other if is_true else one).fields["evidence"]}
        yield Example("refusals", one.group, fields, is_true, [] if is_true else [[0, len(draft)]])


def write(folder: Path, weights: list[Weights], seed: int, path: Path) -> None:
    examples = [one for one in corpus.examples(folder, seed) if not one.doubtful]
    examples += _refusals(examples, seed)
    bags = stages.collect(stages.Job(examples, weights, seed), _bags, _DRAFTS)
    path.write_text("".join(json.dumps(bag) + "\n" for bag in bags), encoding="utf-8")
