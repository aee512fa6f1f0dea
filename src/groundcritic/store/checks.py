"""Single checks that a door made on live traffic, and the labels that people give them."""

import json
import time
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

from groundcritic.store.database import Store, StoreError
from groundcritic.types.case import Case
from groundcritic.types.errors import InputError
from groundcritic.types.model import Span
from groundcritic.types.report import Report

Mark = Literal["right", "wrong", "miss"]
_COLUMNS = "time, door, observed, stopped, whole, fields, report"


@dataclass(frozen=True, slots=True)
class Label:
    """What a person says of the critic: its verdict or one finding is right or wrong, or it missed a fault.

    A check has one label for its verdict, one for each finding, and one miss for each span.
    """

    mark: Mark
    finding: int | None = None
    """A position in the report's findings; None for the verdict, and for a miss."""
    span: Span | None = None
    """The words of the draft that were missed."""

    @property
    def subject(self) -> str:
        """What it is about, as its key in the store."""
        return json.dumps([self.mark == "miss", self.finding, self.span])


@dataclass(frozen=True)
class Check:
    """`withheld.check_record` makes one from a case and its report."""

    door: str
    observed: bool
    """The door was in observe mode."""
    stopped: bool
    """The door held the draft back."""
    fields: dict[str, Any]
    """The case as JSON, without its private evidence and keys."""
    report: Report
    whole: bool = True
    """False if `case` lacks what the verdict rests on, so that checking it again says nothing."""
    time: float = field(default_factory=time.time)
    id: int = 0
    """Given by the store, and never given twice."""
    labels: tuple[Label, ...] = ()

    @cached_property
    def case(self) -> Case:
        return Case.parse(self.fields)


def save_check(store: Store, check: Check) -> int:
    """Returns the id. The case is compressed, since each turn of a conversation repeats the earlier ones."""
    fields, report = zlib.compress(json.dumps(check.fields).encode()), json.dumps(check.report.model_dump())
    row = (check.time, check.door, check.observed, check.stopped, check.whole, fields, report)
    with store.writing() as db:
        return db.execute(f"INSERT INTO checks ({_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?)", row).lastrowid or 0


def _load(store: Store, check_id: int) -> Check | None:
    with store.reading() as db:
        row = db.execute(f"SELECT {_COLUMNS} FROM checks WHERE id = ?", (check_id,)).fetchone()
        query = "SELECT mark, subject FROM labels WHERE check_id = ? ORDER BY rowid"
        marks = db.execute(query, (check_id,)).fetchall()
    if row is None:
        return None
    when, door, observed, stopped, whole, fields, report = row
    try:
        fields, report = json.loads(zlib.decompress(fields)), Report.parse(json.loads(report))
        subjects = [(mark, *json.loads(subject)[1:]) for mark, subject in marks]
    except (ValueError, zlib.error, InputError):
        raise store.damaged() from None
    labels = tuple(Label(mark, finding, span and tuple(span)) for mark, finding, span in subjects)
    return Check(door, bool(observed), bool(stopped), fields, report, bool(whole), when, check_id, labels)


def find_check(store: Store, check_id: int) -> Check:
    if (check := _load(store, check_id)) is None:
        raise StoreError(f"{store.path}: there is no check {check_id}")
    return check


def load_checks(store: Store) -> Iterator[Check]:
    """Oldest first, one in memory at a time."""
    with store.reading() as db:
        ids = db.execute("SELECT id FROM checks ORDER BY id").fetchall()
    return filter(None, (_load(store, check_id) for (check_id,) in ids))


def save_label(store: Store, check_id: int, label: Label) -> None:
    """Takes the place of the label that the same verdict, finding or span had."""
    check = find_check(store, check_id)
    other = label.finding if label.mark == "miss" else label.span
    if label.mark not in ("right", "wrong", "miss") or other is not None:
        raise InputError("a label is right or wrong, perhaps for a finding, or a miss, perhaps with a span")
    if label.finding is not None and not 0 <= label.finding < len(check.report.findings):
        raise InputError(f"check {check_id} has no finding {label.finding}")
    draft = check.fields["draft"]
    if label.span and not (isinstance(draft, str) and 0 <= label.span[0] < label.span[1] <= len(draft)):
        raise InputError(f"the span {list(label.span)} is not in the draft of check {check_id}")
    with store.writing() as db:
        db.execute("INSERT OR REPLACE INTO labels VALUES (?, ?, ?)", (check_id, label.subject, label.mark))


def remove_label(store: Store, check_id: int, label: Label) -> None:
    with store.writing() as db:
        db.execute("DELETE FROM labels WHERE check_id = ? AND subject = ?", (check_id, label.subject))


def prune_checks(
    store: Store, *, before: float | None = None, keep: int | None = None, labelled: bool = False
) -> tuple[int, int]:
    """Delete the checks that are both older than `before` and not among the latest `keep`.

    One with a label stays unless `labelled`. Returns how many went, and how many stayed for their labels.
    """
    old = "FROM checks WHERE time < ? AND id NOT IN (SELECT id FROM checks ORDER BY id DESC LIMIT ?)"
    bounds = (float("inf") if before is None else before, keep or 0)
    with store.writing() as db:
        query = f"DELETE {old} AND (? OR id NOT IN (SELECT check_id FROM labels))"
        deleted = db.execute(query, (*bounds, labelled)).rowcount
        kept = db.execute(f"SELECT count(*) {old}", bounds).fetchone()[0]
    if deleted:
        store.compact()
    return deleted, kept
