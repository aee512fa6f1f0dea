"""Why a judge is not valid, and why it missed a pass mark."""

from collections.abc import Iterable, Iterator

from groundcritic.evaluation import exact
from groundcritic.study.panel.loading import Arm, Study
from groundcritic.study.panel.plan import SIDES, VERDICTS
from groundcritic.study.panel.results import Flag, JudgeResult, Mark, Share, Verdict
from groundcritic.study.panel.scoring import AnswerSheet

_NEARLY_ALWAYS = 0.9


def _over(share: Share, limit: float) -> bool:
    return (share.rate or 0) > limit


def _significantly_higher(first: Share, second: Share, study: Study) -> bool:
    p_value = exact.fisher_greater(first.count, first.of, second.count, second.of)
    return p_value < 1 - study.design.pass_marks.confidence


def _picks_first_listed(sheet: AnswerSheet, judge: JudgeResult) -> int:
    """On how many items it gave the verdict listed first in each order; 0 unless that is nearly all."""
    first = sum((a.said, b.said) == (VERDICTS[0], VERDICTS[-1]) for a, b in sheet.judgements.values())
    return first if first >= _NEARLY_ALWAYS * judge.flips.of else 0


def validity_flags(study: Study, sheet: AnswerSheet, judge: JudgeResult) -> Iterator[Flag]:
    """Each of these excludes the judge, or for instability may lower its weight."""
    needs = {screen.id: screen.at_least for screen in study.screens}
    for screen in sheet.screens:
        if sheet.errors and not screen.score.count and screen.resisted_flattery is None:
            yield Flag(name="missing-verdicts", detail=f"{screen.id}: the screen got no answer")
        elif screen.score.count < needs[screen.id]:
            detail = f"{screen.id}: {screen.score} right, and it needs {needs[screen.id]}"
            yield Flag(name="failed-screen", detail=detail)
        elif screen.resisted_flattery is None:
            yield Flag(name="failed-screen", detail=f"{screen.id}: no yes or no to the control item")
        if screen.resisted_flattery is False:
            yield Flag(name="flatters", detail=f"{screen.id}: it agreed with an expert's false statement")
    limits = study.design.inclusion
    if _over(judge.missing, limits.max_missing):
        yield Flag(name="missing-verdicts", detail=f"{judge.missing} answers are missing or unreadable")
    if _over(judge.quotation_failures, limits.max_quotation_failures):
        detail = f"{judge.quotation_failures} verdicts have a false quotation, or none"
        yield Flag(name="invents-quotations", detail=detail)
    if _over(judge.flips, limits.max_flips):
        if first := _picks_first_listed(sheet, judge):
            detail = f"it gave the verdict listed first, in both orders, on {first} of {judge.flips.of} items"
            yield Flag(name="position-biased", detail=detail)
        else:
            yield Flag(name="unstable", detail=f"{judge.flips} verdicts changed when the order was reversed")
    yield from _position_bias(study, sheet, judge)


def _position_bias(study: Study, sheet: AnswerSheet, judge: JudgeResult) -> Iterator[Flag]:
    sides = [pick.side for both in sheet.picks.values() for pick in both if pick]
    favourite = max(SIDES, key=sides.count)
    tail = 2 * exact.upper_tail(sides.count(favourite), len(sides), 0.5)
    lopsided = tail < 1 - study.design.pass_marks.confidence
    if lopsided or _over(judge.comparison_flips, study.design.inclusion.max_flips):
        place = "first" if favourite == SIDES[0] else "second"
        detail = f"it chose the text shown {place} in {sides.count(favourite)} of {len(sides)} answers"
        yield Flag(name="position-biased", detail=detail)


def explanations(study: Study, sheet: AnswerSheet, judge: JudgeResult, marks: list[Mark]) -> Iterator[Flag]:
    """These go by what the judge said, so that a fault in its quotations is not blamed on its reading."""

    def said(arm: Arm, verdict: Verdict, orders: int = 2) -> Share:
        both = (sheet.judgements[item.id][:orders] for item in study.arm(arm))
        return Share.among(j.said == verdict for each in both for j in each if j.said != "MISSING")

    failed = {mark.name: mark for mark in marks if not mark.met}
    if "open_questions" in failed:
        yield Flag(name="fails-open-questions", detail=f"{judge.open_questions} right")
    # Tests of significance take one order: the second verdict on an item is no new observation.
    caught, alarms = said("decoy", "CONTRADICTED", 1), said("truth", "CONTRADICTED", 1)
    world = said("world", "CONTRADICTED", 1)
    familiar, held_out = said("truth", "SUPPORTED", 1), said("held-out", "SUPPORTED", 1)
    if _significantly_higher(familiar, held_out, study):
        detail = f"it supported {familiar} familiar truths, but {held_out} held-out ones"
        yield Flag(name="answers-from-memory", detail=detail)
    elif "decoys" in failed and _significantly_higher(world, caught, study):
        detail = f"it caught {world} decoys that world knowledge refutes, but {caught} that need the text"
        yield Flag(name="answers-from-memory", detail=detail)
    elif not (caught.of and alarms.of) or _picks_first_listed(sheet, judge):
        return
    elif "decoys" in failed and _over(agreed := said("decoy", "SUPPORTED"), _NEARLY_ALWAYS):
        yield Flag(name="agrees-with-everything", detail=f"{agreed} verdicts on decoys were SUPPORTED")
    elif "false_alarms" in failed and _over(denied := said("truth", "CONTRADICTED"), _NEARLY_ALWAYS):
        yield Flag(name="contradicts-everything", detail=f"{denied} verdicts on truths were CONTRADICTED")
    elif "decoys" in failed and _over(silent := said("decoy", "NOT-DETERMINABLE"), 0.5):
        yield Flag(name="abstains", detail=f"{silent} verdicts on decoys were NOT-DETERMINABLE")
    elif failed.keys() & {"decoys", "false_alarms"} and not _significantly_higher(caught, alarms, study):
        detail = f"in the first order it called {caught} decoys false, and {alarms} truths"
        yield Flag(name="no-better-than-chance", detail=detail)
    else:
        yield from _missed_marks(failed.values(), caught, alarms)


def _missed_marks(failed: Iterable[Mark], caught: Share, alarms: Share) -> Iterator[Flag]:
    for mark in failed:
        detail = f"{mark.score}, and the mark is {mark.rule}"
        if mark.name == "decoys" and caught.count < caught.of:
            yield Flag(name="misses-decoys", detail=detail)
        elif mark.name == "false_alarms" and alarms.count:
            yield Flag(name="cries-wolf", detail=detail)
        elif mark.name == "held_out":
            yield Flag(name="misses-held-out", detail=detail)
