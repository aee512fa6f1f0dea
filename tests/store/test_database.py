import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from groundcritic.store import Store, StoreError
from groundcritic.store.routes import load_conductances
from groundcritic.store.runs import Step, find_run, load_runs, prune, save_step

WRITER = """
import itertools, sys
from groundcritic.store import Store
from groundcritic.store.routes import update_conductances
from groundcritic.store.runs import Step, save_step
store = Store(sys.argv[1])
for n in itertools.islice(itertools.count(), int(sys.argv[3]) or None):
    save_step(store, sys.argv[2], Step(n, None, "call", 0, {"reply": "x" * 50_000}))
    update_conductances(store, "p", lambda known: {"draft": known.get("draft", 0) + 1})
    print(n, flush=True)
"""


def writer(path, run, steps):
    return subprocess.Popen([sys.executable, "-c", WRITER, path, run, str(steps)], stdout=subprocess.PIPE)


def step(number=0, text="x"):
    return Step(number, None, "start", 0.0, {"id": text})


def test_several_processes_create_and_write_one_file_and_lose_no_update(tmp_path):
    processes = [writer(tmp_path / "s", f"run-{n}", 20) for n in range(3)]
    assert [len(process.communicate()[0].split()) for process in processes] == [20] * 3
    with Store(tmp_path / "s") as store:
        assert [len(run.steps) for run in load_runs(store)] == [20] * 3
        assert load_conductances(store, "p") == {"draft": 60}


def test_a_kill_in_mid_write_loses_no_finished_step(tmp_path):
    with writer(tmp_path / "s", "killed", 0) as process:
        finished = [process.stdout.readline() for _ in range(30)]
        process.kill()
        finished += process.stdout.readlines()
    with Store(tmp_path / "s") as store, store.reading() as db:
        assert db.execute("PRAGMA integrity_check").fetchone() == ("ok",)
    with Store(tmp_path / "s") as store:
        run = find_run(store, "killed")
    assert run.status == "unfinished"
    assert len(run.steps) >= len(finished) >= 30
    assert {len(step.data["reply"]) for step in run.steps} == {50_000}


def test_a_full_disk_is_named_and_leaves_the_store_whole(tmp_path):
    with Store(tmp_path / "s") as store:
        save_step(store, "r", step())
        with store.reading() as db:
            db.execute("PRAGMA max_page_count = 20")
        with pytest.raises(StoreError, match="the disk is full"):
            save_step(store, "r", step(1, "x" * 500_000))
        assert find_run(store, "r").steps == [step()]


def test_a_locked_store_can_be_read_and_says_why_it_cannot_be_written(tmp_path):
    with Store(tmp_path / "s") as holder, holder.writing(), Store(tmp_path / "s", wait=0.01) as store:
        assert list(load_runs(store)) == []
        with pytest.raises(StoreError, match="locked by another process"):
            save_step(store, "r", step())


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"my notes\n" * 500,
        lambda data: data[:5000],
        lambda data: data[:4096] + b"\xff" * (len(data) - 4096),
    ],
)
def test_a_damaged_store_is_named_and_left_as_it_is(tmp_path, damage):
    path = tmp_path / "s"
    with Store(path) as store:
        save_step(store, "r", step())
    path.write_bytes(damaged := damage(path.read_bytes()))
    with pytest.raises(StoreError, match="damaged"), Store(path) as store:
        list(load_runs(store))
    assert path.read_bytes() == damaged


def test_another_programs_database_and_a_later_format_are_refused(tmp_path):
    Store(tmp_path / "later").close()
    for name, change, cause in [
        ("other", "CREATE TABLE orders (id)", "another program's"),
        ("later", "PRAGMA user_version = 3", "format 3"),
    ]:
        with closing(sqlite3.connect(tmp_path / name)) as db:
            db.execute(change)
        with pytest.raises(StoreError, match=cause):
            Store(tmp_path / name)


def test_a_folder_is_no_store(tmp_path):
    with pytest.raises(StoreError, match="cannot be opened"):
        Store(tmp_path)


def test_any_text_is_kept_as_it_is(tmp_path):
    with Store(tmp_path / "s") as store:
        save_step(store, "r", odd := step(text="\ud800 \x00 '); DROP TABLE runs; 茶"))
        assert find_run(store, "last").steps == [odd]


def test_pruned_text_is_gone_from_the_file(tmp_path):
    with Store(tmp_path / "s") as store:
        for name in ("old-secret", "newer"):
            save_step(store, name, step(text=name))
        assert prune(store, before=0) == 0
        assert prune(store, keep=1) == 1
        assert [run.id for run in load_runs(store)] == ["newer"]
        assert not any(b"old-secret" in path.read_bytes() for path in tmp_path.iterdir())
