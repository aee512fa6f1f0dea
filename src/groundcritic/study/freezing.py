"""Freezing a study, so that its design cannot be bent once the numbers are in."""

from datetime import UTC, datetime
from pathlib import Path

from groundcritic.study.formats import File
from groundcritic.study.kinds import kind_of, tool_for
from groundcritic.study.linting import lint
from groundcritic.study.records import (
    Amendment,
    FreezeRecord,
    changes,
    hash_files,
    read_record,
    record_path,
    write_record,
)
from groundcritic.study.reviewing import open_objections
from groundcritic.types.errors import InputError


def freeze(design: File, *, amend: str | None = None) -> FreezeRecord:
    """Record the hashes of an audit, pair or panel design and of every file that it names.

    The record is written beside the design. Freezing an unchanged design again does nothing; a changed
    one needs the reason as `amend`, which every later result carries. It is refused while a review, or
    a panel's lint, has an open blocker.
    """
    path = Path(design)
    kind = kind_of(path)
    faults = lint(path) if kind == "panel" else open_objections(path)
    if blockers := [fault for fault in faults if fault.severity == "blocker"]:
        listed = "".join(f"\n  {f.name} ({f.place}): {f.message} {f.fix}" for f in blockers)
        raise InputError(f"{design} cannot be frozen while a blocker is open:{listed}")
    hashes = hash_files([path, *tool_for(kind).design_files(path)], path.parent)
    amendments = []
    if earlier := read_record(path):
        if not (changed := changes(earlier.hashes, hashes)):
            return earlier
        if not (amend and amend.strip()):
            raise InputError(
                f"{path} is already frozen, and since then {'; '.join(changed)}. "
                'To freeze it again, give the reason: --amend "the reason"'
            )
        amendment = Amendment(frozen_at=earlier.frozen_at, hashes=earlier.hashes, reason=amend)
        amendments = [*earlier.amendments, amendment]
    now = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
    record = FreezeRecord(kind=kind, frozen_at=now, hashes=hashes, amendments=amendments)
    write_record(record_path(path), record)
    return record
