import json
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st
from junitparser import JUnitXml
from rich.cells import cell_len

from groundcritic.render import junit
from groundcritic.render.safe import printable_json
from groundcritic.render.terminal import concise_text, report_text
from groundcritic.types.case import Case
from groundcritic.types.report import ClaimResult, Cost, Finding, Place, Report


def failing(**fields):
    return Report(verdict="fail", ok=False, findings=[Finding(**{"rule": "r", "message": "Wrong."} | fields)])


def marked(draft, words, **style):
    start = draft.rindex(words)
    return report_text(Case(draft=draft, evidence=[]), failing(span=(start, start + len(words))), **style)


def test_a_finding_shows_the_words_the_evidence_and_the_fix():
    case = Case(draft="Hello.\nIt is 28C in Paris.", evidence=[{"id": "weather", "json": {"temp_c": 12}}])
    report = failing(span=(13, 16), fix="Say 12C.", evidence=[Place(id="weather", pointer="/temp_c")])
    assert report_text(case, report, place="a.jsonl:3").splitlines() == [
        "FAIL (a.jsonl:3)",
        "error[r]: Wrong.",
        "   2 | It is 28C in Paris.",
        "     |       ^^^",
        "     = weather#/temp_c: 12",
        "     = fix: Say 12C.",
    ]
    assert concise_text(case, report, "a.jsonl:3") == "a.jsonl:3: error[r] at 2:7: Wrong."


@pytest.mark.parametrize(
    ("before", "cells"),
    [("東京は", 6), ("🌧️ ", 3), ("👩‍👩‍👧 ", 3), ("cafe\u0301 ", 5), ("\t", 4), ("\x1b[2J", 7)],
)
def test_the_underline_counts_cells_not_characters(before, cells):
    assert marked(f"{before}28度", "28度").splitlines()[3] == "     | " + " " * cells + "^^^^"


@pytest.mark.parametrize("filler", ["some words ", "很长的句子", "x"])
def test_a_long_line_is_wrapped_and_clipped_round_the_span(filler):
    lines = marked(
        filler * 5000 + " the wrong words " * 1 + filler * 5000, "the wrong words", width=60
    ).splitlines()
    assert len(lines) < 10 and max(map(cell_len, lines)) <= 60
    assert sum(line.count("^") for line in lines) in (14, 15)


def test_pointers_into_a_write_and_into_a_pending_call():
    write = Case(draft={"items": [{"note": "sent by Norpost"}]}, evidence=[])
    assert report_text(write, failing(pointer="/items/0/note", span=(8, 15))).splitlines()[2:] == [
        "   --> /items/0/note",
        "     | note: sent by Norpost",
        "     |               ^^^^^^^",
    ]
    turn = Case(
        draft="", evidence=[], pending_calls=[{"id": "c1", "tool": "refund", "args": '{"amount": 80}'}]
    )
    assert report_text(turn, failing(pointer="/amount", call="c1")).splitlines()[2:] == [
        "   --> refund(c1) /amount",
        "     | amount: 80",
        "     |         ^^",
    ]
    assert report_text(write, failing(pointer="/missing")).splitlines()[2:] == ["   --> /missing"]


def test_a_pass_shows_the_evidence_behind_each_sentence():
    case = Case(draft="Hi! It is open.", evidence=["Shut on Monday. The shop is open today. Cash only."])
    claims = [
        ClaimResult(span=(0, 3), status="not-a-claim"),
        ClaimResult(
            span=(4, 15), status="supported", evidence=[Place(id="1", span=s) for s in [(16, 39), (28, 32)]]
        ),
    ]
    assert report_text(case, Report(verdict="pass", ok=True, claims=claims)).splitlines() == [
        "PASS",
        "  ok It is open.",
        "     = 1: The shop is open today.",
    ]


@pytest.mark.parametrize(
    ("cost", "words"),
    [
        ({"input_tokens": 1000, "output_tokens": 30, "usd": 0.0012}, "1,030 tokens, $0.001200"),
        ({"input_tokens": 9}, "9 tokens, price unknown"),
        ({"usd": 0, "cached": True}, "from the cache, at no cost"),
    ],
)
def test_a_second_opinion_is_shown_with_its_claims_and_its_cost(cost, words):
    case = Case(draft="It is open. It is cheap.", evidence=[])
    claims = [
        ClaimResult(span=(0, 11), status="supported", tier="fast"),
        ClaimResult(span=(12, 24), status="unsupported", tier="judge"),
    ]
    report = failing().model_copy(update={"claims": claims})
    assert "judge" not in report_text(case, report)
    judged = report.model_copy(update={"cost": Cost(model="m", **cost)})
    assert report_text(case, judged).splitlines()[-2:] == [
        f"judge[m]: decided 1 claim ({words})",
        "     = unsupported: It is cheap.",
    ]


def test_private_evidence_is_never_shown():
    case = Case(draft="x", evidence=[{"id": "note", "text": "margin is 40%", "private": True}])
    text = report_text(case, failing(evidence=[Place(id="note", span=(0, 13))]))
    assert "note" in text and "margin" not in text


AWKWARD = st.text('a <&"\n\r\t\x00\x07\x1b\x7f\x9b\u202e\u2066\u2028\uffff東🌧', min_size=1, max_size=60)


@given(AWKWARD, st.integers(0, 60), st.integers(0, 60))
def test_no_text_can_drive_the_terminal_or_break_the_xml(text, start, length):
    case = Case(id=text, draft=text, evidence=[{"id": text, "text": text}])
    span = (start, start + length)
    report = failing(rule=text, message=text, fix=text, span=span, evidence=[Place(id=text, span=span)])
    report = report.model_copy(update={"id": text})
    line = printable_json(json.dumps(text, ensure_ascii=False))
    shown = report_text(case, report, place=text) + concise_text(case, report, text) + line
    assert {c for c in shown if unicodedata.category(c) in ("Cc", "Cf", "Zl")} <= {"\n"}
    assert json.loads(line) == text
    xml = junit.opening({"fail": 1}) + junit.case_element(case, report, text) + junit.CLOSING
    assert JUnitXml.fromstring(xml.encode()).failures == 1
