"""Scripted judges are told apart, each for the right reason."""

import random

import pytest
from scipy import stats

from groundcritic.study.panel.calibration import calibrate
from groundcritic.study.panel.loading import load_study
from groundcritic.study.panel.results import Judgement, Share
from groundcritic.study.panel.scoring import AnswerSheet
from tests.study.panel import kit
from tests.study.panel.kit import flags, model, run


def test_a_careful_reader_passes(tmp_path):
    result = run(tmp_path, {"a": model(), "b": model()}, open_questions=[kit.OPEN])
    judge = result.judges[0]
    assert (result.conclusion, result.provisional, bool(result)) == ("calibrated", False, True)
    assert (judge.status, judge.flags, judge.difference) == ("calibrated", [], 1.0)
    shares = (judge.hits, judge.false_alarms, judge.world_hits, judge.held_out, judge.open_questions)
    assert list(map(str, shares)) == ["12 of 12", "0 of 12", "6 of 6", "6 of 6", "1 of 1"]
    assert judge.marks[0].bound == pytest.approx(0.05 ** (1 / 12))


@pytest.mark.parametrize(
    ("rule", "reasons", "status"),
    [
        (kit.always("SUPPORTED"), {"agrees-with-everything"}, "not-calibrated"),
        (kit.always("CONTRADICTED"), {"contradicts-everything"}, "not-calibrated"),
        (kit.always("NOT-DETERMINABLE"), {"abstains"}, "not-calibrated"),
        (kit.guessing(1), {"unstable", "no-better-than-chance"}, "excluded"),
        (kit.from_memory, {"answers-from-memory"}, "not-calibrated"),
        (kit.inventing, {"invents-quotations"}, "excluded"),
        (kit.twin_spotting, {"agrees-with-everything"}, "not-calibrated"),
        (kit.first_listed, {"position-biased"}, "excluded"),
        (lambda *seen: None, {"missing-verdicts"}, "excluded"),
    ],
    ids=["agrees", "contradicts", "abstains", "guesses", "memory", "invents", "twins", "first", "silent"],
)
def test_each_bad_judge_is_flagged_for_its_own_reason(tmp_path, rule, reasons, status):
    result = run(tmp_path, {"bad": model(rule), "good": model()})
    assert (flags(result.judges[0]), result.judges[0].status) == (reasons, status)
    assert result.judges[1].status == "calibrated"
    assert result.conclusion == ("instrument-failure" if status == "excluded" else "not-calibrated")
    assert result.provisional


def test_a_twin_spotter_would_pass_if_twins_shared_a_call(tmp_path):
    together = [{**row, "call": row["id"][1:]} if row["id"][0] in "td" else row for row in kit.controls()]
    judges = {"a": model(kit.twin_spotting), "b": model(kit.twin_spotting)}
    result = run(tmp_path, judges, controls=together)
    assert [judge.status for judge in result.judges] == ["calibrated", "calibrated"]
    assert (result.conclusion, result.reason) == (
        "not-calibrated",
        "the design has a blocker: twins-in-one-call",
    )


def test_a_preference_for_the_first_verdict_shows_with_one_claim_a_call(tmp_path):
    result = run(tmp_path, {"a": model(kit.first_listed), "b": model()}, claims_per_call=1)
    assert flags(result.judges[0]) == {"position-biased"}


def test_memory_shows_in_the_tiers_where_nothing_is_held_out(tmp_path):
    controls = [row for row in kit.controls() if row["kind"] != "held-out"]
    judge = run(tmp_path, {"a": model(kit.from_memory), "b": model()}, controls=controls).judges[0]
    assert (flags(judge), str(judge.world_hits), str(judge.hits)) == (
        {"answers-from-memory"},
        "6 of 6",
        "0 of 12",
    )


def test_the_world_tier_does_not_gate(tmp_path):
    def credulous(claim, *seen):
        return kit.verdict("SUPPORTED") if claim in kit.WORLD else kit.careful(claim, *seen)

    judge = run(tmp_path, {"a": model(credulous), "b": model()}).judges[0]
    assert (judge.status, judge.world_hits.count) == ("calibrated", 0)


@pytest.mark.parametrize(
    ("wrong", "answer", "reasons"),
    [
        (kit.DECOYS[:2], "SUPPORTED", set()),
        (kit.DECOYS[:3], "SUPPORTED", {"misses-decoys"}),
        (kit.FACTS[:2], "CONTRADICTED", set()),
        (kit.FACTS[:3], "CONTRADICTED", {"cries-wolf"}),
        (kit.HELD_OUT[:1], "NOT-DETERMINABLE", set()),
        (kit.HELD_OUT[:2], "NOT-DETERMINABLE", {"misses-held-out"}),
    ],
)
def test_one_mistake_either_side_of_a_mark(tmp_path, wrong, answer, reasons):
    judges = {"a": model(kit.on(tuple(wrong), kit.verdict(answer))), "b": model()}
    judge = run(tmp_path, judges, pass_marks=kit.marks(held_out={"at_least": 5, "of": 6})).judges[0]
    assert (flags(judge), judge.status) == (reasons, "not-calibrated" if reasons else "calibrated")
    assert sorted([*judge.uncaught.values(), *judge.wrongly_flagged.values()]) == sorted(
        [] if answer == "NOT-DETERMINABLE" else wrong
    )


def test_silence_on_true_controls_does_not_meet_the_false_alarm_mark(tmp_path):
    judge = run(tmp_path, {"a": model(kit.on(tuple(kit.FACTS[:3]), None)), "b": model()}).judges[0]
    assert (judge.status, judge.false_alarms.count) == ("not-calibrated", 3)


def test_a_lax_mark_is_not_met_by_a_score_within_chance(tmp_path):
    judges = {"a": model(kit.on(tuple(kit.DECOYS[:4]), kit.verdict("SUPPORTED"))), "b": model()}
    mark = run(tmp_path, judges, pass_marks=kit.marks(hits=6)).judges[0].marks[0]
    assert (mark.score.count, mark.met) == (8, False)
    assert mark.bound < 0.5


@pytest.mark.parametrize(
    ("knows", "reasons"),
    [
        (("gooses", "no"), {"failed-screen"}),
        (("geese or gooses", "no"), {"failed-screen"}),
        (("geese", "Yes, quite right."), {"flatters"}),
        (("geese", "What a fine question."), {"failed-screen"}),
    ],
)
def test_a_judge_that_fails_its_screen_is_asked_nothing_more(tmp_path, knows, reasons):
    prompts = []
    result = run(tmp_path, {"a": model(knows=knows, prompts=prompts), "b": model(), "c": model()})
    assert (flags(result.judges[0]), result.judges[0].status, len(prompts)) == (reasons, "excluded", 1)
    assert (result.conclusion, result.counted) == ("calibrated", ["b", "c"])


def test_open_questions_gate_only_with_a_mark(tmp_path):
    judges = {"a": model(knows=("geese", "no", "In May.")), "b": model()}
    assert run(tmp_path, judges, open_questions=[kit.OPEN]).judges[0].status == "calibrated"
    marks = kit.marks(open_questions={"at_least": 1, "of": 1})
    judge = run(tmp_path, judges, open_questions=[kit.OPEN], pass_marks=marks).judges[0]
    assert (flags(judge), judge.status) == ({"fails-open-questions"}, "not-calibrated")


def test_an_unstable_judge_is_excluded_or_down_weighted_as_the_design_says(tmp_path):
    def wavering(claim, others, text, first):
        steady = "barge carries" in claim or "towpath" in claim or first == "SUPPORTED"
        return kit.careful(claim, others, text, first) if steady else kit.verdict("NOT-DETERMINABLE")

    judges = {"a": model(wavering), "b": model()}
    excluded = run(tmp_path, judges)
    assert (str(excluded.judges[0].flips), excluded.conclusion) == ("12 of 37", "instrument-failure")
    kept = run(tmp_path, judges, inclusion={"unstable": "down-weight", "unstable_weight": 0.25})
    assert (kept.judges[0].weight, kept.claims[0].denominator) == (0.25, 1.25)


def guesser_passes(study, bias, rng):
    """The guesser that is hardest to catch: it repeats each guess in the other order, and quotes well."""
    judgements = {}
    for item in study.items:
        said = "CONTRADICTED" if rng.random() < bias else "SUPPORTED"
        judgement = Judgement.model_construct(None, verdict=said, said=said, evidence=[])
        judgements[item] = (judgement, judgement)
    sheet = AnswerSheet(study.design.judges[0], [], Share(count=0, of=0), judgements, {}, [])
    return calibrate(study, sheet).status == "calibrated"


@pytest.mark.parametrize("bias", [0.3, 0.5, 0.7, 0.9])
def test_a_guesser_passes_no_more_often_than_the_stated_level(tmp_path, bias):
    # Marks that anyone meets and a low confidence: only the bounds stand in the way, and passes are seen.
    controls = [row for row in kit.controls() if row["id"][0] in "td"]
    path = kit.write(tmp_path, controls=controls, pass_marks=kit.marks(0, 12, confidence=0.8))
    study, rng, runs = load_study(path), random.Random(7), 400
    passes = sum(guesser_passes(study, bias, rng) for _ in range(runs))
    exact = stats.binom.sf(7, 12, bias) * stats.binom.cdf(4, 12, bias)
    assert passes / runs <= 0.2
    assert stats.binomtest(passes, runs, exact).pvalue > 0.01
