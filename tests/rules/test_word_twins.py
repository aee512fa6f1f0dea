import pytest

from groundcritic import check
from groundcritic.rules import RULES
from groundcritic.text.pointers import resolve
from tests.rules.word_twins import GYM, TWINS, tool


def test_nearly_every_true_draft_passes_and_its_twin_fails_by_its_rule():
    """The weights were fitted on these twins, so the rates only guard against regressions."""
    stopped, missed = [], []
    for rule, evidence, true, false, *more in TWINS:
        fields = more[0] if more else {}
        stopped += [true] * (not check(true, evidence, **fields).ok)
        findings = check(false, evidence, **fields).findings
        missed += [false] * (rule not in [finding.rule for finding in findings])
        assert all(false[slice(*finding.span)] == finding.text for finding in findings if finding.span)
    assert len(stopped) <= 0.06 * len(TWINS), stopped
    assert len(missed) <= 0.2 * len(TWINS), missed


@pytest.mark.parametrize(
    "rule", [rule for rule in RULES.values() if rule.name != "model-critic"], ids=lambda r: r.name
)
def test_each_rules_own_examples(rule):
    assert rule.name in [finding.rule for finding in check(rule.failing).findings]
    assert check(rule.passing).ok


@pytest.mark.parametrize(
    ("draft", "evidence", "patched"),
    [
        ("Towels can be rented [s1].", GYM, "Towels can be rented [s2]."),
        ("Towels can be rented [7].", GYM, "Towels can be rented [2]."),
        ("🎉 It is INV-0024.", tool({"invoice": "INV-0042"}), "🎉 It is INV-0042."),
    ],
)
def test_a_replacement_puts_the_draft_right(draft, evidence, patched):
    (finding,) = [finding for finding in check(draft, evidence).findings if finding.replacement]
    assert draft[: finding.span[0]] + finding.replacement + draft[finding.span[1] :] == patched


def test_a_finding_points_at_the_evidence_that_shows_it():
    evidence = tool({"notes": "Parking is easy. The roof does not leak in winter."})
    (finding,) = check("The roof leaks in winter.", evidence).findings
    (place,) = finding.evidence
    assert "does not leak" in resolve(evidence[0]["json"], place.pointer)[slice(*place.span)]


def test_english_rules_say_when_they_cannot_read_the_draft():
    text = "Der Aufzug ist am Montag nicht in Betrieb."
    report = check(text, [text])
    assert report.ok
    assert ("contradictions", False) in [(item.check, item.blocking) for item in report.not_checked]
    assert check(text, [text], checklist={"promises": False}).verdict == "unchecked"
