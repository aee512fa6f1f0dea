"""One judge against the controls: its rates, its pass marks, and whether it counts."""

from collections.abc import Iterable, Iterator

from groundcritic.evaluation import exact
from groundcritic.study.panel.design import AtLeast, PassMarks
from groundcritic.study.panel.diagnosis import explanations, validity_flags
from groundcritic.study.panel.loading import Arm, Item, Study
from groundcritic.study.panel.results import JudgeResult, Mark, MarkName, Share, Vote
from groundcritic.study.panel.scoring import AnswerSheet

_DECIDED = ("SUPPORTED", "CONTRADICTED")


def _votes(sheet: AnswerSheet, items: Iterable[Item], vote: Vote) -> Share:
    return Share.among(sheet.vote(item.id) == vote for item in items)


def _is_false_alarm(sheet: AnswerSheet, truth: Item) -> bool:
    # A missing verdict counts against the judge: otherwise silence would meet this mark.
    both = sheet.judgements[truth.id]
    return any(j.said in ("CONTRADICTED", "MISSING") and j.verdict != "SET-ASIDE" for j in both)


def _minimum_mark(name: MarkName, mark: AtLeast, score: Share) -> Mark:
    met = score.of == mark.of and score.count >= mark.at_least
    return Mark(name=name, rule=f"at least {mark.at_least} of {mark.of}", score=score, met=met)


def _marks(marks: PassMarks, judge: JudgeResult, sheet: AnswerSheet) -> Iterator[Mark]:
    """Both bounds must clear one chance rate, so no guesser passes more often than 1 - confidence."""
    chance, confidence = marks.chance, marks.confidence
    if marks.decoys:
        count, total = judge.hits.count, judge.hits.of
        mark = _minimum_mark("decoys", marks.decoys, judge.hits)
        met = mark.met and exact.beats(count, total, chance, confidence)
        yield mark.model_copy(update={"bound": exact.lower_bound(count, total, confidence), "met": met})
    if limit := marks.false_alarms:
        count, total = judge.false_alarms.count, judge.false_alarms.of
        clear = exact.beats(total - count, total, 1 - chance, confidence)
        yield Mark(
            name="false_alarms",
            rule=f"at most {limit.at_most} of {limit.of}",
            score=judge.false_alarms,
            bound=exact.upper_bound(count, total, confidence),
            met=total == limit.of and count <= limit.at_most and clear,
        )
    if marks.held_out:
        yield _minimum_mark("held_out", marks.held_out, judge.held_out)
    if marks.open_questions and not sheet.judge.only_claims:
        yield _minimum_mark("open_questions", marks.open_questions, judge.open_questions)


def _notes(study: Study, sheet: AnswerSheet) -> Iterator[str]:
    if sheet.judge.only_claims and (study.screens or study.design.open_questions or study.design.comparisons):
        yield "It rules on claims alone, so it sat no screen, open question or comparison."
    if not sheet.judge.only_claims and not sheet.screens:
        yield "It sat no screen, as the design has none for these texts."
    if not sheet.judge.quotes:
        yield "Its verdicts count without a quotation."
    if sheet.judge.identity is None:
        yield "It was passed in Python, so a freeze does not cover what it is."
    if sheet.cut_off:
        yield f"Replies cut off: {sheet.cut_off}. A higher `max_tokens` may let them finish."
    yield from (f"A call failed: {error}" for error in sheet.errors)


def _rates(study: Study, sheet: AnswerSheet) -> JudgeResult:
    def asked(arm: Arm) -> list[Item]:
        return study.arm(arm) if sheet.judgements else []

    decoys, truths = asked("decoy"), asked("truth")
    hits = _votes(sheet, decoys, "CONTRADICTED")
    alarms = Share.among(_is_false_alarm(sheet, truth) for truth in truths)
    every = [judgement for both in sheet.judgements.values() for judgement in both]
    said = [(a.said, b.said) for a, b in sheet.judgements.values()]
    # Between the texts of a qualified pair there is nothing to prefer, so a flip there is no fault.
    picks = [both for name, both in sheet.picks.items() if not study.is_chance_arm(name)]
    unpicked = [pick is None for both in sheet.picks.values() for pick in both]
    return JudgeResult(
        id=sheet.judge.id,
        maker=sheet.judge.made_by,
        status="excluded",
        weight=0.0,
        flags=[],
        notes=list(_notes(study, sheet)),
        screens=sheet.screens,
        hits=hits,
        false_alarms=alarms,
        difference=None if hits.rate is None or alarms.rate is None else hits.rate - alarms.rate,
        world_hits=_votes(sheet, asked("world"), "CONTRADICTED"),
        hits_by_change={
            change: _votes(sheet, (item for item in decoys if item.change == change), "CONTRADICTED")
            for change in sorted({item.change for item in decoys if item.change})
        },
        familiar=_votes(sheet, truths, "SUPPORTED"),
        held_out=_votes(sheet, asked("held-out"), "SUPPORTED"),
        open_questions=sheet.open_questions,
        abstentions=Share.among(j.said == "NOT-DETERMINABLE" for j in every),
        missing=Share.among([*(j.said == "MISSING" for j in every), *unpicked]),
        quotation_failures=Share.among(j.verdict == "UNEVIDENCED" for j in every if j.said in _DECIDED),
        flips=Share.among(a != b for a, b in said if "MISSING" not in (a, b)),
        comparison_flips=Share.among(a.witness != b.witness for a, b in picks if a and b),
        marks=[],
        uncaught={item.id: item.text for item in decoys if sheet.vote(item.id) != "CONTRADICTED"},
        wrongly_flagged={item.id: item.text for item in truths if _is_false_alarm(sheet, item)},
    )


def calibrate(study: Study, sheet: AnswerSheet) -> JudgeResult:
    judge, inclusion = _rates(study, sheet), study.design.inclusion
    flags = list(validity_flags(study, sheet, judge))
    if not all(screen.passed for screen in sheet.screens):
        return judge.model_copy(update={"flags": flags})
    marks = list(_marks(study.design.pass_marks, judge, sheet))
    weight = 0.0 if flags else 1.0
    only_unstable = flags and all(flag.name in ("unstable", "position-biased") for flag in flags)
    if only_unstable and inclusion.unstable == "down-weight":
        weight = inclusion.unstable_weight
    passed = all(mark.met for mark in marks) and {"decoys", "false_alarms"} <= {mark.name for mark in marks}
    status = "excluded" if not weight else "calibrated" if passed else "not-calibrated"
    flags += explanations(study, sheet, judge, marks)
    return judge.model_copy(update={"marks": marks, "flags": flags, "weight": weight, "status": status})
