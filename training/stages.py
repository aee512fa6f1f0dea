"""The three networks, each fitted on what the ones before it give for folds that they never saw."""

import gc
import multiprocessing
import random
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from groundcritic.critic import matched_parts
from groundcritic.matching.agreement import Agreement
from groundcritic.matching.candidates import draft_values
from groundcritic.matching.case import MatchedCase
from groundcritic.matching.roles import role_of
from groundcritic.matching.support import NOVEL, describe_words, in_context
from groundcritic.matching.values import Match, describe_values
from groundcritic.models.weights import BUCKETS, Network, Trees, Weights
from groundcritic.text.names import capitalised
from groundcritic.text.words import words
from training import faults, network, trees
from training.rows import ANSWER_SETS, Example, draw

_SET_WEIGHTS = {
    "numbers": 6.0,
    "written": 2.0,
    "chats": 5.0,
    "dialogues": 0.6,
    "d2teval": 0.4,
    "wice": 0.5,
    "begin": 0.6,
}
_SUPPORT_WEIGHTS = {"ragtruth": 2.0, "quintd": 0.4, "analyses": 0.6}
_STERNER = {"ragtruth": 0.5, "recent": 0.5, "begin": 0.5, "summedits": 0.2}
_STERNER |= {"d2teval": -0.4, "quintd": -0.4, "wice": -0.4}
"""Added to the logits of drafts like these. A tenth of true answers may be stopped, but fewer turns."""
_ALARM_COSTS = {
    "agents": 11.0,
    "coding": 3.0,
    "dialogues": 3.0,
    "chats": 5.0,
    "numbers": 8.0,
    "analyses": 3.0,
    "errands": 3.0,
    "tables": 3.5,
    "ragtruth": 2.0,
    "recent": 3.0,
    "extraction": 2.0,
    "written": 2.0,
}
_MISS_COSTS = {"numbers": 4.0, "extraction": 2.0, "written": 2.0, "recent": 0.5, "ragtruth": 0.7}
_INVENTED_COST = 2.0
FOR_RANKER = {"recent": 0.15, "quintd": 0.3, "dialogues": 0.6, "expertqa": 0.3, "begin": 0, "wice": 0}
FOR_DECISION = {"recent": 0.3, "quintd": 0, "d2teval": 0, "wice": 0, "dialogues": 0.7}
FOR_SUPPORT = {"dialogues": 0.5, "errands": 0.3, "analyses": 0.5, "extraction": 0}
_TURNS = ("agents", "dialogues", "chats")


class Group(NamedTuple):
    """Rows that share a label."""

    example: int
    rows: np.ndarray
    marks: np.ndarray
    kind: str = "true"
    """Or the kind of fault."""
    extra: object = None


@dataclass
class Job:
    examples: list[Example]
    weights: list[Weights]
    """For each fold, those fitted without it."""
    seed: int


_job: Job
"""Set before the workers fork, so that it is not pickled for each example."""
_donors: tuple[list[str], list[str]]


def _run(task: tuple[Callable, int]) -> list[Group]:
    read, at = task
    example = _job.examples[at]
    parts = matched_parts(example.case(), _job.weights[example.fold])
    return [group for part in parts for group in read(at, example, part, random.Random(f"{_job.seed} {at}"))]


def collect(job: Job, read: Callable, shares: dict[str, float] | None = None) -> list[Group]:
    """`shares` says how much of a set is read, where more would slow the fit and add little."""
    global _job, _donors
    _job, _donors = job, _donated(job.examples)
    gc.freeze()  # Or each worker searches all the examples for garbage, again and again.
    with multiprocessing.get_context("fork").Pool() as pool:
        tasks = [
            (read, at)
            for at, one in enumerate(job.examples)
            if draw(str(at)) < (shares or {}).get(one.set, 1)
        ]
        return [group for groups in pool.imap(_run, tasks, 200) for group in groups]


def donors() -> tuple[list[str], list[str]]:
    return _donors


def _donated(examples: list[Example]) -> tuple[list[str], list[str]]:
    """Names and sentences to plant: from articles, and from the evidence of other cases."""
    names, sentences = set(), set()
    for one in examples:
        if one.set == "summedits":
            text = one.fields["draft"]
            names |= {
                text[run[0].start : run[-1].end]
                for run in capitalised(text, words(text))[1:]
                if len(run) <= 2
            }
        elif one.set in ("written", "begin") and isinstance(
            text := one.fields["evidence"][0].get("text"), str
        ):
            sentences.add(text.partition(". ")[0].rstrip(".") + ".")
    return sorted(names), sorted(
        text for text in sentences if 30 < len(text) < 140 and not any(map(str.isdigit, text))
    )


def touches(span: tuple[int, int], spans: list[list[int]]) -> bool:
    return any(low < span[1] and span[0] < high for low, high in spans)


def _span(match: Match) -> tuple[int, int]:
    return match.said.claim.start + match.said.value.span[0], match.said.claim.start + match.said.value.span[
        1
    ]


def ranker_rows(at: int, example: Example, case: MatchedCase, chance: random.Random) -> Iterator[Group]:
    values = [said for said in draft_values(case) if said.candidates] if example.true else []
    for said in chance.sample(values, min(len(values), 3 if example.set == "recent" else 10)):
        best = max(Agreement.LOOSE, *(min(one.agreement, Agreement.ROUNDED) for one in said.candidates))
        right = [one.agreement >= best for one in said.candidates]
        yield Group(at, said.rows.astype(np.float16), np.array([*right, not any(right)]))


def _counts(case: MatchedCase, match: Match) -> bool:
    """The rules ask no evidence of a call's options and new dates, so nothing is learnt from those."""
    return case.call is None or bool(match.backing) or role_of(match.said.claim) == "amount"


def decision_rows(at: int, example: Example, case: MatchedCase, chance: random.Random) -> Iterator[Group]:
    if example.spans is None:
        return
    matches, rows = describe_values(case)
    for match, row in zip(matches, rows, strict=True):
        wrong = touches(_span(match), example.spans)
        is_sure = example.set in ("numbers", "tables", "analyses") or not (
            match.backing or len(match.said.value.term) < 2
        )
        if example.doubtful and not (match.backing or (match.derivation and match.derivation.chance < 0.3)):
            continue
        if _counts(case, match) and (is_sure if wrong else example.true or example.set == "ragtruth"):
            # Few true values are worked out, and the model would otherwise doubt them all.
            is_worked_out = example.set in (*_TURNS, "errands") and not match.backing
            yield Group(
                at,
                row[None],
                np.array([wrong]),
                "given" if wrong else "true",
                1.5 if wrong else 1 + 2 * is_worked_out,
            )
    backed = [one for one in matches if one.agreed > 0.05 or (one.derivation and one.derivation.chance < 0.1)]
    plants = {
        "agents": int(chance.random() < 0.3) if example.group == "coding" else 6,
        "errands": 3,
        "recent": 1,
        "ragtruth": 1,
    }.get(example.set, 2)
    plants = min(len(backed), plants) if example.true else 0
    for match in chance.sample(backed, plants):
        make = chance.choice((faults.invented, faults.swapped, faults.swapped))
        if fault := make(match, chance) or (make := faults.invented)(match, chance):
            changed, span = faults.with_fault(case, fault)
            for new, row in zip(*describe_values(changed), strict=True):
                is_there = _span(new) == span and new.said.claim.pointer == fault[0].pointer
                is_new = make is faults.swapped or all(
                    one.agreement < Agreement.EXACT for one in new.said.candidates
                )
                if is_there and is_new and new.said.value.term != match.said.value.term:
                    yield Group(
                        at,
                        row[None],
                        np.array([True]),
                        make.__name__,
                        min(1, 3 / plants)
                        * (0.25 if len(new.said.value.term) < 2 and example.set in _TURNS else 1),
                    )


def support_rows(at: int, example: Example, case: MatchedCase, chance: random.Random) -> Iterator[Group]:
    if example.doubtful:
        return
    drafts = [(case, example.spans, "true" if example.true else "given")]
    share = 0.2 if example.set in (*_TURNS, "written", "numbers") else 0.12
    is_open = example.true and case.mode == "prose" and case.language == "en" and not case.beside_call
    if is_open and chance.random() < share and (options := list(faults.word_faults(case, *_donors, chance))):
        changed, span = faults.with_fault(case, chance.choice(options))
        drafts.append((changed, [list(span)], "planted"))
    for draft, spans, kind in drafts:
        table = describe_words(draft)
        if (
            table.words
            and draft.language == "en"
            and (kind != "given" or example.set not in ("numbers", "tables", "analyses"))
        ):
            owners = np.repeat([claim.start for claim in table.claims], np.diff(table.bounds))
            marks = [
                touches((start + word.start, start + word.end), spans or [])
                for start, word in zip(owners, table.words, strict=True)
            ]
            yield Group(
                at, table.rows.astype(np.float16), np.array(marks), kind, (table.bounds, table.buckets)
            )


def _stack(groups: list[Group]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    bounds = np.cumsum([0, *(len(group.rows) for group in groups)])
    return (
        np.concatenate([group.rows for group in groups]),
        bounds,
        np.concatenate([group.marks for group in groups]),
    )


def _weights(job: Job, groups: list[Group]) -> np.ndarray:
    return np.array([_SET_WEIGHTS.get(job.examples[group.example].set, 1.0) for group in groups], np.float32)


def _outside(job: Job, groups: list[Group], fold: int | None) -> np.ndarray:
    return np.flatnonzero([job.examples[group.example].fold != fold for group in groups])


def fit_rankers(job: Job, groups: list[Group], folds: list[int | None]) -> list[Network]:
    table, bounds, right = _stack(groups)
    loss = network.choice_loss(right, _weights(job, groups))
    # With less decay it learns each domain's habits, and is surely wrong in a new one.
    settings = {"seed": job.seed, "size": 128, "epochs": 10, "batch": 64, "decay": 0.8}
    return [network.fit(table, bounds, _outside(job, groups, fold), loss, **settings) for fold in folds]


def fit_decisions(job: Job, groups: list[Group], folds: list[int | None]) -> list[Trees]:
    table, _, wrong = _stack(groups)
    weights = np.array([_cost(job.examples[group.example], group) for group in groups])
    outside = (_outside(job, groups, fold) for fold in folds)
    return [trees.fit(table[rows], wrong[rows], weights[rows], job.seed) for rows in outside]


def _cost(example: Example, group: Group) -> float:
    """A false alarm on one value stops a whole reply, so it costs most where replies should seldom stop."""
    weight = group.extra * (2 if example.set == "agents" and not example.doubtful else 1)
    if group.kind == "true":
        return weight * _ALARM_COSTS.get(example.group, _ALARM_COSTS.get(example.set, 1.0))
    return weight * _MISS_COSTS.get(example.set, 1.0) * (_INVENTED_COST if group.kind == "invented" else 1)


def novelty(job: Job, groups: list[Group], fold: int | None) -> np.ndarray:
    """In how many documents each word is unbacked, and is there at all: in true drafts, then marked false."""
    seen: dict[str, list[set[int]]] = defaultdict(lambda: [set(), set(), set(), set()])
    for group in groups:
        example = job.examples[group.example]
        if group.kind != "planted" and example.fold != fold:
            buckets, is_novel = np.array(group.extra[1]), group.rows[:, NOVEL] > 0
            chosen = group.marks | (group.kind == "true")
            document = example.group if example.set in ANSWER_SETS else example.document or example.group
            novel, used = seen[document][2 * (group.kind != "true") :][:2]
            novel.update(buckets[chosen & is_novel].tolist())
            used.update(buckets[chosen].tolist())
    counts = np.zeros((BUCKETS, 4), np.float32)
    for sets in seen.values():
        for column, buckets in enumerate(sets):
            counts[list(buckets), column] += 1
    return np.minimum(counts, 2000)


def support_table(job: Job, groups: list[Group]) -> np.ndarray:
    """Each draft's rows, with what the other folds know of its words."""
    counts = {fold: novelty(job, groups, fold) for fold in range(len(job.weights))}
    return np.concatenate(
        [
            in_context(
                group.rows.astype(np.float32),
                group.extra[0],
                counts[job.examples[group.example].fold][group.extra[1]],
            ).astype(np.float16)
            for group in groups
        ]
    )


def _priors(sets: np.ndarray, false: np.ndarray) -> np.ndarray:
    """The sets differ in how often they are false. Untold, the network learns that from their style."""
    rates = {name: np.clip(false[sets == name].mean(), 0.02, 0.98) for name in set(sets)}
    odds = {name: np.log(rate / (1 - rate)) + 0.7 - _STERNER.get(name, 0) for name, rate in rates.items()}
    return np.array([odds[name] for name in sets], np.float32)


def fit_supports(job: Job, groups: list[Group], table: np.ndarray, folds: list[int | None]) -> list[Network]:
    _, bounds, marks = _stack(groups)
    false, weights = np.array([group.kind != "true" for group in groups]), _weights(job, groups)
    sets = np.array([job.examples[group.example].set for group in groups])
    weights *= [
        _SUPPORT_WEIGHTS.get(name, 1)
        * {"planted": 0.5, "true": 2 if name == "agents" else 1}.get(one.kind, 1)
        for name, one in zip(sets, groups, strict=True)
    ]
    # A marked stretch counts as one fault however long it is. A false draft with no marks says nothing of its
    # words.
    each = [
        np.where(
            group.marks, 0.6 / max(group.marks.sum(), 1), 0.3 * (group.kind == "true" or group.marks.any())
        )
        for group in groups
    ]
    loss = network.pooled_loss(
        false,
        weights,
        _priors(sets, false),
        marks,
        np.concatenate(each) * np.repeat(weights, np.diff(bounds)),
    )
    return [
        network.fit(
            table, bounds, _outside(job, groups, fold), loss, seed=job.seed, size=96, epochs=10, batch=48
        )
        for fold in folds
    ]
