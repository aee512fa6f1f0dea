"""The judges' answers in, their scores and the answer out. No judge is called here."""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations

import numpy as np

from groundcritic.evaluation.statistics import Floats, Groups, estimate, ratio
from groundcritic.study.judging.items import Item, draft_text, evidence_text
from groundcritic.study.judging.judges import BASELINE
from groundcritic.study.judging.results import Answer, Difference, JudgeScore, JudgesResult, TestedDraft
from groundcritic.study.panel.results import Share
from groundcritic.types.keys import masked

Answers = list[list[Answer]]
"""One judge's: by item, then by repeat."""
_FEWEST_DOCUMENTS = 6  # On fewer, even winning on all happens by chance more than one time in twenty.


class _Sample(Groups):
    """The items by source document. Every judge gets the same resamples, which pairs the differences."""

    def __init__(self, items: Sequence[Item]) -> None:
        super().__init__([item.group for item in items])
        self._true = np.array([item.supported for item in items])

    def balanced_mean(self, values: Floats) -> Floats:
        """The mean of the means on true and on false drafts, leaving out NaN, which is a failed call."""
        true, false = self._true & ~np.isnan(values), ~self._true & ~np.isnan(values)
        sums = self.sums(np.where(true, values, 0), true, np.where(false, values, 0), false)
        return (ratio(*sums[:2]) + ratio(*sums[2:])) / 2


def _is_right(item: Item, answers: Sequence[Answer]) -> float:
    return math.nan if answers[0].error else float(answers[0].supported == item.supported)


def _score(name: str, items: Sequence[Item], answers: Answers, right: Floats, sample: _Sample) -> JudgeScore:
    answered = [(item, not value) for item, value in zip(items, right, strict=True) if not np.isnan(value)]

    def wrong(supported: bool, kind: str | None = None) -> Share:
        return Share.among(bad for i, bad in answered if i.supported == supported and kind in (None, i.kind))

    def by_kind(supported: bool) -> dict[str, Share]:
        return {k: wrong(supported, k) for k in sorted({i.kind for i in items if i.supported == supported})}

    repeated = [own for own in answers if len(own) > 1 and not any(answer.error for answer in own)]
    return JudgeScore(
        id=name,
        accuracy=estimate(sample.balanced_mean(right), sample.size),
        misses=wrong(False),
        misses_by_kind=by_kind(False),
        false_alarms=wrong(True),
        false_alarms_by_kind=by_kind(True),
        self_agreement=Share.among(len({answer.supported for answer in own}) == 1 for own in repeated),
        unreadable=sum(own[0].supported is None and not own[0].error for own in answers),
        failed=sum(bool(answer.error) for own in answers for answer in own),
    )


def _compare(a: str, b: str, gains: Floats, sample: _Sample) -> Difference:
    found = estimate(sample.balanced_mean(gains))
    documents = sample.count(abs(gains) > 0)
    better = a if (found.low or 0) > 0 else b if (found.high or 0) < 0 else None
    return Difference(a=a, b=b, better=better if documents >= _FEWEST_DOCUMENTS else None, difference=found)


def _answer(judges: Sequence[JudgeScore], comparisons: Sequence[Difference]) -> str:
    names = [judge.id for judge in judges if judge.id != BASELINE and judge.accuracy.value is not None]
    wins = {(c.better, c.b if c.better == c.a else c.a) for c in comparisons}
    if not names:
        return "No judge could be measured."
    best, *others = names
    beaten, tied = ([n for n in others if ((best, n) in wins) == won] for won in (True, False))
    parts = [f"{best} is better than {', '.join(beaten)}."] if beaten else []
    parts += [f"The data cannot tell whether {best} is better than {', '.join(tied)}."] if tied else []
    if good := [name for name in names if (name, BASELINE) in wins]:
        return " ".join([*parts, f"Word matching does worse than {', '.join(good)}."])
    whom = "the judges" if others else best
    same = f"Word matching does as well as {whom}, so this test cannot tell them apart"
    return f"{same} from it. {parts[0]}" if beaten else f"{same}."


def _notes(judges: Sequence[JudgeScore], answers: Mapping[str, Answers]) -> Iterator[str]:
    for judge in judges:
        every = [answer for own in answers[judge.id] for answer in own]
        if judge.failed:
            error = next(answer.error for answer in every if answer.error)
            yield f"{judge.id}: {judge.failed} calls failed, and are left out. The first: {error}"
        if judge.unreadable:
            reply = next(a.reply for a in every if a.supported is None and not a.error) or ""
            yield (
                f"{judge.id}: {judge.unreadable} replies are cut off or have no plain verdict, and count as "
                f"wrong; see --max-tokens and --pass-if. The first ends: {reply[-80:]!r}"
            )
        elif (judge.accuracy.high or 1) < 0.5 and judge.id != BASELINE:
            yield f"{judge.id} is worse than chance. Does its yes mean unsupported? See --pass-if."
    calls = [answer for judge in answers.values() for own in judge for answer in own]
    yield f"{len(calls):,} answers, {sum(answer.cached for answer in calls):,} from the cache."


def _tested(item: Item, answers: dict[str, list[Answer]]) -> TestedDraft:
    return TestedDraft(
        case=item.name,
        kind=item.kind,
        supported=item.supported,
        question=masked(item.case.question),
        draft=draft_text(item.case),
        changed=item.changed,
        was=item.was,
        evidence=evidence_text(item.case),
        answers=answers,
    )


def score(items: Sequence[Item], answers: Mapping[str, Answers], notes: Sequence[str] = ()) -> JudgesResult:
    sample = _Sample(items)
    right = {name: np.array([*map(_is_right, items, own)]) for name, own in answers.items()}
    judges = [_score(name, items, answers[name], right[name], sample) for name in answers]
    judges.sort(key=lambda judge: -(judge.accuracy.value or 0))
    comparisons = [_compare(a, b, right[a] - right[b], sample) for a, b in combinations(answers, 2)]
    complete = not any(judge.failed for judge in judges)
    return JudgesResult(
        answer=("" if complete else "Incomplete: some calls failed. ") + _answer(judges, comparisons),
        complete=complete,
        groups=sample.size,
        judges=judges,
        comparisons=comparisons,
        notes=[*notes, *_notes(judges, answers)],
        usd=math.fsum(answer.usd for judge in answers.values() for own in judge for answer in own),
        drafts=[_tested(item, {name: answers[name][n] for name in answers}) for n, item in enumerate(items)],
    )
