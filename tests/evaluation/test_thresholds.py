import math

import numpy as np
import pytest

from groundcritic.evaluation.thresholds import fit_threshold
from groundcritic.types.errors import InputError


@pytest.mark.parametrize("bound", ["max_miss", "max_false_alarm"])
def test_the_bound_holds_as_often_as_promised_and_is_not_slack(bound):
    # Uniform risks make the true rates at a threshold known exactly.
    random = np.random.default_rng(0)
    rates = []
    for _ in range(600):
        risks = random.uniform(0, 0.9999, 120).round(4).tolist()
        threshold = fit_threshold(risks, risks, **{bound: 0.1}).threshold
        rates.append(threshold if bound == "max_miss" else 1 - threshold)
    assert 0.01 < np.mean(np.array(rates) > 0.1) < 0.07


def test_too_few_cases_says_how_many_it_takes():
    with pytest.raises(InputError, match=r"too few cases.*29 cases labelled unsupported, and there are 28"):
        fit_threshold([0.8] * 28, [0.1] * 500, max_miss=0.1)
    fit = fit_threshold([0.8] * 29, [], max_miss=0.1)
    assert (fit.threshold, fit.miss_rate, fit.false_alarm_rate) == (0.8, 0, None)


def test_tied_risks_fall_on_the_safe_side():
    assert fit_threshold([0.57] * 50, [0.57] * 50, max_miss=0.1).miss_rate == 0
    assert fit_threshold([0.57] * 50, [0.57] * 50, max_false_alarm=0.1).false_alarm_rate == 0


def test_drafts_that_no_threshold_moves():
    assert fit_threshold([math.inf] * 40, [0.2], max_miss=0.1).threshold == 1
    with pytest.raises(InputError, match="fail a rule"):
        fit_threshold([], [math.inf] * 20 + [0.1] * 80, max_false_alarm=0.1)
    with pytest.raises(InputError, match="make no claim"):
        fit_threshold([-math.inf] * 20 + [0.9] * 80, [], max_miss=0.1)


@pytest.mark.parametrize(
    "limits",
    [
        {},
        {"max_miss": 0.1, "max_false_alarm": 0.1},
        {"max_miss": 10},
        {"max_miss": 0},
        {"max_miss": math.nan},
    ],
)
def test_limits_that_make_no_sense_are_refused(limits):
    with pytest.raises(InputError):
        fit_threshold([0.9] * 99, [0.1] * 99, **limits)
