import json
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from groundcritic import check
from groundcritic.readers.transcripts import case_from_messages
from groundcritic.store import Store, StoreError
from groundcritic.store.checks import (
    Label,
    find_check,
    load_checks,
    prune_checks,
    remove_label,
    save_check,
    save_label,
)
from groundcritic.store.runs import load_runs
from groundcritic.store.withheld import check_record
from groundcritic.types.errors import InputError

KEY = "sk-proj-Ab3dEf6hIj9kLm2nOp5q"
MEMO = {"id": "memo", "text": "The Ostend depot will shut in March.", "private": True}


def record(draft="The total is $95.", key="", **fields):
    call = {"id": "c1", "function": {"name": "get_order", "arguments": json.dumps({"api_key": key})}}
    messages = [
        {"role": "user", "content": f"What is my total? {key}"},
        {"role": "assistant", "content": "One moment.", "tool_calls": [call]},
        {"role": "tool", "tool_call_id": "c1", "content": '{"total": 59}'},
        {"role": "assistant", "content": draft},
    ]
    case = case_from_messages(messages, now="2025-03-01T10:00:00Z", **fields)
    return check_record(case, check(case), door="proxy", observed=True, stopped=False)


@pytest.fixture
def store(tmp_path):
    with Store(tmp_path / "s") as store:
        yield store


def test_a_stored_check_gives_the_same_report_again(store):
    made = record(checklist={"known_names": ["Acme"]}, evidence=[MEMO])
    found = find_check(store, save_check(store, made))
    assert found == replace(made, id=1)
    assert [turn.role for turn in found.case.earlier_turns] == ["user", "assistant"]
    assert found.whole
    assert check(found.case).findings == found.report.findings != []
    assert "Ostend" not in repr(found)


def test_a_check_holds_no_key():
    assert KEY not in repr(record(f"Your key is {KEY}.", KEY))


def test_a_draft_that_leaks_is_kept_without_the_leak():
    made = record("The total is $59. The Ostend depot will shut in March.", evidence=[MEMO])
    assert made.case.draft == "The total is $59. " + "*" * 36
    assert "private-evidence" in [finding.rule for finding in made.report.findings]
    assert not made.whole
    assert "Ostend" not in repr(made)


def test_a_label_replaces_the_one_on_the_same_subject_and_can_be_removed(store):
    number = save_check(store, record())
    labels = [Label("right"), Label("wrong"), Label("right", 0), Label("miss"), Label("miss", span=(0, 3))]
    for label in labels:
        save_label(store, number, label)
    remove_label(store, number, Label("miss"))
    with Store(store.path) as again:
        assert find_check(again, number).labels == (labels[1], labels[2], labels[4])


@pytest.mark.parametrize(
    "label", [Label("good"), Label("wrong", 9), Label("miss", 0), Label("miss", span=(3, 99))]
)
def test_a_label_must_fit_its_check(store, label):
    with pytest.raises(InputError):
        save_label(store, save_check(store, record()), label)
    with pytest.raises(StoreError, match="no check 7"):
        save_label(store, 7, Label("right"))


def test_pruning_keeps_labelled_checks_unless_told_and_no_id_comes_back(store):
    for when in (1.0, 2.0, 9.0):
        save_check(store, replace(record(), time=when))
    save_label(store, 1, Label("wrong"))
    assert prune_checks(store, before=5) == (1, 1)
    assert [one.id for one in load_checks(store)] == [1, 3]
    assert prune_checks(store, labelled=True) == (2, 0)
    assert save_check(store, record()) == 4


@pytest.mark.parametrize("writable", [True, False])
def test_a_format_1_store_opens_whole(tmp_path, monkeypatch, writable):
    path = shutil.copy(Path(__file__).with_name("version-1.sqlite"), tmp_path)
    with closing(sqlite3.connect(path)) as db:
        steps = db.execute("SELECT count(*) FROM steps").fetchone()[0]
        before = set(db.iterdump())
    if not writable:  # File modes do not stop root.
        connect = sqlite3.connect
        monkeypatch.setattr(
            sqlite3, "connect", lambda at, **kw: connect(f"file:{at}?mode=ro", uri=True, **kw)
        )
    with Store(path) as store:
        assert sum(len(run.steps) for run in load_runs(store)) == steps > 0
        assert list(load_checks(store)) == []
        if writable:
            assert find_check(store, save_check(store, record())).door == "proxy"
    with closing(sqlite3.connect(path)) as db:
        assert before <= set(db.iterdump())
