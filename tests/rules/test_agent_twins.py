"""True drafts and their false twins for the rules on tools, tests, policy and structured drafts.

They are model-written, and the weights were fitted on them, so the rates only guard against regressions.
"""

from functools import cache
from pathlib import Path

from ruamel.yaml import YAML

from groundcritic import Case, Critic
from groundcritic.readers.transcripts import case_from_messages

TWINS = {
    f"{path.stem}-{number}": twin
    for path in sorted((Path(__file__).parent / "agent_twins").glob("*.yaml"))
    for number, twin in enumerate(YAML(typ="safe").load(path), 1)
}
TRUE = [name for name, twin in TWINS.items() if twin["good"] is not None]


@cache
def report(name, side):
    twin = TWINS[name]
    if "evidence" not in twin:
        return Critic().check(case_from_messages(twin[side]))
    fields = {key: value for key, value in twin.items() if key not in ("good", "bad", "rule")}
    return Critic().check(Case.parse({**fields, "draft": twin[side]}))


def test_a_true_draft_is_seldom_stopped_and_always_checked():
    reports = {name: report(name, "good") for name in TRUE}
    assert [name for name, one in reports.items() if one.verdict == "unchecked"] == []
    certain = [name for name, one in reports.items() if any(finding.certain for finding in one.findings)]
    stopped = [name for name, one in reports.items() if not one.ok]
    assert len(certain) <= 0.015 * len(TRUE), certain
    assert len(stopped) <= 0.05 * len(TRUE), stopped


def test_a_false_draft_nearly_always_fails_by_its_rule():
    found = {name: {finding.rule for finding in report(name, "bad").findings} for name in TWINS}
    passed = [name for name in TWINS if report(name, "bad").ok]
    by_another = [
        name for name, twin in TWINS.items() if found[name] and {twin.get("rule")} - {None} - found[name]
    ]
    assert len(passed) <= 0.1 * len(TWINS), passed
    assert len(by_another) <= 0.03 * len(TWINS), by_another


def test_spans_slice_the_draft_and_a_write_is_never_patched():
    for name, twin in TWINS.items():
        for finding in report(name, "bad").findings:
            if isinstance(twin["bad"], dict):
                assert finding.replacement is None, name
            elif finding.span and finding.pointer is None:
                assert twin["bad"][slice(*finding.span)] == finding.text, name
