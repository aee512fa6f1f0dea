"""Every rule has a design that trips it and its nearest neighbour that does not."""

import re
from pathlib import Path

import pytest

from groundcritic.study import freeze, lint, panel
from groundcritic.types.errors import InputError
from tests.study.panel import kit
from tests.study.panel.kit import claim, marks

RULE = {"pattern": r"Lock \d", "scope": "body", "case": "sensitive"}
ABSENT = "The log never mentions a ninth lock."
NO_SAIL = "The old tar barge has no sail or oar."
GERMAN_TEXT = {
    "witnesses": {
        "log": {"text": kit.TEXT},
        "buch": {"text": "Der Weg wird im Juni gemäht.", "language": "de"},
    },
    "screens": [kit.SCREEN, {**kit.SCREEN, "id": "german", "language": "de"}],
    "claims": [claim(witness="buch")],
}
TWO_TEXTS = {"log": {"text": kit.TEXT}, "note": {"text": "The canal is closed."}}
COMPARISON = {"id": "x", "ask": "Which says more?", "between": ["log", "note"]}


def pinned(**calls):
    return {"controls": [{**row, "call": calls.get(row["id"])} for row in kit.controls()]}


def without(prefix):
    rows = [{**row, "twin": None} if prefix == "t" else row for row in kit.controls()]
    return {"controls": [row for row in rows if row["id"][0] != prefix]}


def few(count):
    rows = [row for row in kit.controls() if row["id"][0] != "d" or int(row["id"][1:]) < count]
    return {"controls": rows, "pass_marks": marks(decoys={"at_least": count, "of": count})}


def claiming(statement="The towpath is mown in June.", **keys):
    return {"claims": [claim(statement=statement, **keys)]}


def predicting(measure="claims.c1.support", if_failed="Drop it.", **test):
    return {
        "predictions": [{"id": "p", "measure": measure, "if_held": "Use it.", "if_failed": if_failed, **test}]
    }


def priced(price=1, **budget):
    judge = {"id": "m", "maker": "M", "model": "m", "base_url": "http://127.0.0.1:9/v1"}
    rates = None if price is None else {"input": price, "output": price}
    return {"judges": [{**judge, "price": rates}, "b"], "budget": budget}


def critics(*kinds):
    return {"judges": [{"id": str(n), "critic": kind} for n, kind in enumerate(kinds)]}


def served(*hosts):
    judge = {"maker": "M", "model": "m", "price": {"input": 0, "output": 0}}
    return {"judges": [{**judge, "id": host, "base_url": f"http://{host}"} for host in hosts]}


def calling(*functions):
    return {"judges": [{"id": name, "maker": "M", "function": name} for name in functions]}


def restating(**statements):
    return {"controls": [{**r, "statement": statements.get(r["id"], r["statement"])} for r in kit.controls()]}


def about(domain, screened):
    screens = [kit.SCREEN, {**kit.SCREEN, "id": "trade", "domain": screened}]
    return {"witnesses": {"log": {"text": kit.TEXT, "domain": domain}}, "screens": screens}


def written_in(language):
    return {"witnesses": {"log": {"text": kit.TEXT, "language": language}}}


def covering(*names):
    return {"witnesses": TWO_TEXTS, "conclusion": {"statement": "Judges read logs.", "covers": names}}


def auditing(quote):
    return claiming(None, settled_by="audit", quote=quote)


UNDECLARED = [{**r, "twin": None, "call": "x"} if r["id"] == "d0" else r for r in pinned(t0="x")["controls"]]
CASES = [
    ("twins-in-one-call", "blocker", pinned(t0="x", d0="x"), pinned(t0="x", h1="x")),
    ("twins-in-one-call", "should-fix", {"controls": UNDECLARED}, {}),
    ("no-false-alarm-arm", "blocker", without("t"), without("h")),
    ("no-text-only-tier", "blocker", without("d"), without("w")),
    ("no-pass-mark", "blocker", {"pass_marks": marks(decoys=None)}, {}),
    ("no-pass-mark", "blocker", {"pass_marks": marks(false_alarms=None)}, {}),
    ("mark-unreachable", "blocker", {"pass_marks": marks(13)}, {"pass_marks": marks(12)}),
    ("mark-unreachable", "blocker", {"pass_marks": marks(decoys={"at_least": 18, "of": 18})}, {}),
    ("mark-unreachable", "blocker", {"screens": [{**kit.SCREEN, "at_least": 2}]}, {}),
    ("mark-cannot-fail", "blocker", {"pass_marks": marks(0)}, {}),
    ("mark-cannot-fail", "blocker", {"pass_marks": marks(alarms=12)}, {"pass_marks": marks(alarms=0)}),
    ("mark-within-chance", "blocker", {"pass_marks": marks(9)}, {"pass_marks": marks(9, confidence=0.9)}),
    ("mark-within-chance", "blocker", {"pass_marks": marks(alarms=3)}, {}),
    ("mark-within-chance", "blocker", few(4), few(5)),
    ("too-few-judges", "blocker", {"judges": ["a"]}, {}),
    ("too-few-judges", "blocker", critics("fast", "fast"), critics("fast", "deep")),
    ("too-few-judges", "blocker", served("127.0.0.1:9/v1", "localhost:9/v1/"), served("a:9", "b:9")),
    ("too-few-judges", "blocker", calling("j.py:f", "./j.py:f"), calling("j.py:f", "j.py:g")),
    ("repeated-judge", "blocker", critics("fast", "fast", "deep"), critics("fast", "deep")),
    ("repeated-control", "blocker", restating(d1=kit.DECOYS[0].upper()), restating(d1="No barge floats.")),
    ("repeated-control", "blocker", restating(h0=kit.FACTS[0].rstrip(".")), claiming(kit.FACTS[0])),
    ("no-screen", "should-fix", about("canals", "cannals"), about("canals", "Canals")),
    ("no-screen", "should-fix", written_in("fr-CA"), written_in("en_GB")),
    ("no-maker", "minor", {"judges": [{"id": "a"}, "b"]}, {}),
    ("no-screen", "should-fix", {"screens": []}, {"screens": [], **critics("fast", "deep")}),
    ("no-screen", "should-fix", {"witnesses": {"log": {"text": "Баржа везёт соль и шерсть."}}}, {}),
    ("no-screen", "should-fix", {"screens": [{**kit.SCREEN, "domain": "law"}]}, {}),
    (
        "absence-needs-enumeration",
        "blocker",
        claiming(ABSENT),
        claiming(ABSENT, enumerate="locks", count=RULE),
    ),
    ("absence-needs-enumeration", "blocker", claiming(absence=True), claiming(ABSENT, absence=False)),
    (
        "absence-needs-enumeration",
        "blocker",
        claiming("No horse appears."),
        claiming("The keeper never sleeps."),
    ),
    *(
        ("absence-needs-enumeration", "blocker", claiming(statement), claiming(statement, absence=False))
        for statement in [
            "The pet name is dropped.",
            "French has no word for it.",
            "Garnett leaves out the oath.",
        ]
    ),
    (
        "absence-needs-enumeration",
        "blocker",
        claiming("The tar barge has no sail."),
        {**claiming("The tar barge has no sail."), "witnesses": {"log": {"text": f"{kit.TEXT} {NO_SAIL}"}}},
    ),
    ("controls-in-another-language", "blocker", GERMAN_TEXT, {}),
    ("controls-in-another-language", "blocker", claiming("Der Weg wird im Juni von dem Wärter gemäht."), {}),
    ("bundled-claim", "should-fix", claiming("It is short. It is dry."), claiming('It ends "Go. Go now."')),
    (
        "bundled-claim",
        "should-fix",
        claiming("The log is dry, and the keepers seem bored."),
        claiming("The barges carry salt, wool, and the rest."),
    ),
    ("no-applies-to", "should-fix", claiming(applies_to=None), {}),
    ("no-counting-rule", "should-fix", claiming("It uses the word barge twelve times."), {}),
    ("no-counting-rule", "should-fix", claiming(ABSENT, enumerate="locks"), {}),
    (
        "no-counting-rule",
        "blocker",
        {**claiming(settled_by="audit", count={"word": "Lock"}, expect=6), "min_attestation": 0},
        claiming(settled_by="audit", count=RULE, expect=6),
    ),
    ("decides-nothing", "blocker", predicting(at_least=0), predicting(at_least=0.75)),
    ("decides-nothing", "blocker", predicting(at_least=75), predicting(equals=1)),
    ("decides-nothing", "blocker", predicting(at_least=0.75, if_failed="use it."), {}),
    (
        "decides-nothing",
        "blocker",
        predicting("conclusion", equals="ok"),
        predicting("conclusion", equals="calibrated"),
    ),
    (
        "decides-nothing",
        "minor",
        {"witnesses": TWO_TEXTS, "comparisons": [COMPARISON]},
        {
            "witnesses": TWO_TEXTS,
            "comparisons": [COMPARISON],
            **predicting("comparisons.x.winner", equals="log"),
        },
    ),
    ("conclusion-too-wide", "blocker", covering("log", "note"), covering("log")),
    (
        "conclusion-too-wide",
        "should-fix",
        claiming(applies_to="general"),
        {"witnesses": TWO_TEXTS, **claiming(applies_to="pair", witness=None, witnesses=["log", "note"])},
    ),
    ("audit-halts", "blocker", auditing("mown in May"), auditing("mown in June")),
    ("over-budget", "blocker", priced(usd=0.001), priced(usd=1)),
    ("over-budget", "blocker", priced(tokens=1000), priced(tokens=10**6)),
    ("over-budget", "blocker", priced(None, usd=1), priced(None, tokens=10**6)),
    ("no-budget", "should-fix", priced(), priced(0)),
]


@pytest.mark.parametrize(("name", "severity", "trips", "passes"), CASES, ids=[case[0] for case in CASES])
def test_rule(tmp_path, name, severity, trips, passes):
    faults = lint(kit.write(tmp_path, **trips))
    assert {(fault.name, fault.severity) for fault in faults} == {(name, severity)}
    assert all(fault.message and fault.fix for fault in faults)
    assert lint(kit.write(tmp_path, **passes)) == []


def test_every_rule_is_tested_and_in_the_manual():
    source = "".join(file.read_text() for file in Path(panel.__path__[0]).parent.rglob("*.py"))
    names = set(re.findall(r'\b(?:blocker\(|should_fix\(|minor\(|fault\(\s*[\w.]+,)\s*"([\w-]+)"', source))
    elsewhere = {"open-objection", "pair-not-qualified", "no-landmarks", "no-negative-controls"}
    assert names == {case[0] for case in CASES} | elsewhere
    manual = (Path(__file__).parents[3] / "docs" / "panels.md").read_text()
    assert all(f"`{name}`" in manual for name in names)


def test_a_language_that_cannot_be_guessed_is_asked_for(tmp_path):
    fault = lint(kit.write(tmp_path, witnesses={"log": {"text": "Баржа везёт соль и шерсть."}}))[0]
    assert "language of log" in fault.message and "und" not in fault.fix


def test_the_fix_says_how_many_decoys_it_takes(tmp_path):
    (fault,) = lint(kit.write(tmp_path, **few(4)))
    assert fault.fix == "Add text-only decoys: it takes 5, or 8 to allow one mistake."


def test_freeze_refuses_a_blocker_and_nothing_less(tmp_path):
    with pytest.raises(InputError, match="mark-within-chance"):
        freeze(kit.write(tmp_path, pass_marks=marks(9)))
    assert freeze(kit.write(tmp_path, screens=[])).kind == "panel"


def test_lint_and_freeze_do_not_run_a_judge_s_file(tmp_path):
    (tmp_path / "judge.py").write_text("raise SystemExit('it ran')\n")
    path = kit.write(tmp_path, [{"id": "f", "maker": "M", "function": "judge.py:judge"}, "b"])
    assert lint(path) == []
    assert "judge.py" in freeze(path).hashes
