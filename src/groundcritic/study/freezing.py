"""Before a run: finding a design's faults, and freezing it so that it cannot change with the results."""

from collections.abc import Mapping
from datetime import UTC, datetime
from pathlib import Path

from groundcritic.study import records
from groundcritic.study.faults import Fault, blockers, by_severity
from groundcritic.study.formats import File
from groundcritic.study.panel.judges import JudgeLike
from groundcritic.study.records import Amendment, FreezeRecord
from groundcritic.study.reviewing import open_objections
from groundcritic.study.tools import kind_of, tool_for
from groundcritic.types.errors import InputError


def lint(design: File, *, judges: Mapping[str, JudgeLike] | None = None) -> list[Fault]:
    """The faults of a design and its open objections, blockers first. No judge is called or loaded."""
    path = Path(design)
    tool = tool_for(kind := kind_of(path))
    faults = tool.lint(path, judges or {}) if kind == "panel" else tool.lint(path)
    return by_severity([*faults, *open_objections(path)])


def freeze(design: File, *, amend: str | None = None) -> FreezeRecord:
    """Record the hashes of an audit, pair or panel design and of every file that it names.

    The record is written beside the design. Freezing an unchanged design again does nothing; a changed
    one needs the reason as `amend`, which every later result carries. It is refused while a review, or
    a panel's lint, has an open blocker.
    """
    path = Path(design)
    kind = kind_of(path)
    faults = lint(path) if kind == "panel" else open_objections(path)
    if blocking := blockers(faults):
        listed = "".join(f"\n  {f.name} ({f.place}): {f.message} {f.fix}" for f in blocking)
        raise InputError(f"{design} cannot be frozen while a blocker is open:{listed}")
    hashes = records.hash_files([path, *tool_for(kind).design_files(path)], path.parent)
    amendments = []
    if earlier := records.read_record(path):
        if not (changed := records.changes(earlier.hashes, hashes)):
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
    records.write_record(records.record_path(path), record)
    return record
