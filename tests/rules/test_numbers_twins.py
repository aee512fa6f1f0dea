"""The written twins for values. The weights were fitted on them, so they only guard against regressions."""

from groundcritic import Critic
from training.written import number_twins


def test_nearly_every_true_draft_passes_and_its_twin_fails():
    critic = Critic(select=["number-mismatch"])
    reports = [(twin.true, critic.check(twin.fields)) for twin in number_twins()]
    true, false = ([report for label, report in reports if label == wanted] for wanted in (True, False))
    assert len(true) > 400
    assert sum(not report.ok for report in true) <= 0.05 * len(true)
    assert sum(report.ok for report in false) <= 0.08 * len(false)
