import json
from dataclasses import replace
from pathlib import Path

import pytest
from typer.testing import CliRunner

from groundcritic import Case, check
from groundcritic.cli.main import app
from groundcritic.server.review.labels import is_unsupported
from groundcritic.store import Store
from groundcritic.store.checks import Label, load_checks, save_label
from groundcritic.store.withheld import check_record

FARES = {
    "draft": "A ticket costs $15. A bike costs $9.",
    "evidence": ["A ticket costs $12. A bike costs $3."],
}
TRUE = {**FARES, "draft": "A ticket costs $12."}


@pytest.fixture(autouse=True)
def _scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def export(*rows, flags=()):
    Path("cases.jsonl").write_text("\n".join(map(json.dumps, rows)))
    result = CliRunner().invoke(app, ["review", "cases.jsonl", "--export", *flags])
    return [json.loads(line) for line in result.stdout.splitlines()], result


@pytest.mark.parametrize(
    ("row", "labels", "unsupported"),
    [
        (FARES, [Label("wrong", 0)], None),
        (FARES, [Label("wrong", 0), Label("wrong", 1)], False),
        (FARES, [Label("wrong", 0), Label("right", 1)], True),
        (FARES, [Label("wrong"), Label("miss")], True),
        (FARES, [Label("right"), Label("wrong", 0)], True),
        (TRUE, [], None),
        (TRUE, [Label("right")], False),
        (TRUE, [Label("wrong")], True),
    ],
)
def test_what_labels_say_of_a_draft(row, labels, unsupported):
    record = check_record(Case.parse(row), check(row), door="proxy", observed=True, stopped=False)
    assert is_unsupported(replace(record, labels=tuple(labels)), {}) is unsupported


def test_a_label_follows_its_case_through_edits_and_new_settings_and_wins_over_the_files():
    own = {**FARES, "label": "unsupported", "group": "fares"}
    (row,), _ = export(own, TRUE, {**TRUE, "label": None, "expect": {"ok": True}})
    assert (row["label"], row["group"]) == ("unsupported", "fares")
    with Store(".groundcritic/review-cases.jsonl.sqlite") as store:
        save_label(store, 1, Label("wrong"))
        export(own, TRUE, TRUE)
        assert len(list(load_checks(store))) == 3
    (row,), result = export({"draft": 7}, TRUE, own, flags=["--ignore", "number-mismatch"])
    assert (row["draft"], row["label"], row["expect"]) == (FARES["draft"], "supported", {"ok": True})
    assert "cases.jsonl:1" in result.stderr
    assert export({**FARES, "draft": "A ticket costs $16."})[1].exit_code == 2


def test_an_exported_turn_gets_the_verdict_that_its_transcript_got():
    call = {"id": "c", "function": {"name": "refund", "arguments": '{"order_id": "A-77"}'}}
    messages = [{"role": "user", "content": "Refund it."}, {"role": "assistant", "tool_calls": [call]}]
    (row,), _ = export({"messages": messages, "label": "unsupported"}, flags=["--every-turn"])
    assert check(row).findings == check(messages=messages).findings != []


def test_private_evidence_is_not_exported():
    secret = {"id": "memo", "text": "The Quokka plan closes the north pier in June.", "private": True}
    row = {**TRUE, "evidence": [*TRUE["evidence"], secret], "label": "supported"}
    rows, result = export(row, {**row, "draft": secret["text"]})
    assert len(rows) == 1 and "Quokka" not in result.stdout and "private evidence: 1" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [([], "no such store"), (["--every-turn"], "transcripts"), ([__file__, "--store", "x"], "or a store")],
)
def test_nothing_to_review_is_explained(arguments, cause):
    result = CliRunner().invoke(app, ["review", *arguments])
    assert result.exit_code == 2 and cause in result.stderr and not list(Path().iterdir())
