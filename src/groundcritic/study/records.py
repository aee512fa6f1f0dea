"""The freeze record, the hashes that every run carries, and where a study's files are kept."""

import hashlib
import json
import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Literal

from pydantic import ConfigDict, Field

from groundcritic.study.formats import read_format
from groundcritic.types.errors import InputError
from groundcritic.types.model import Model

Kind = Literal["audit", "pair", "panel"]


class Amendment(Model):
    """An earlier freeze, and why it was given up."""

    frozen_at: str
    hashes: dict[str, str]
    reason: str


class FreezeRecord(Model):
    """The SHA-256 of each file of a study, by its path relative to the design."""

    model_config = ConfigDict(extra="ignore")  # A later release may add fields.

    version: Literal[1] = 1
    kind: Kind
    frozen_at: str
    hashes: dict[str, str]
    amendments: list[Amendment] = Field(default_factory=list)


class Inputs(Model):
    """What a run was made from."""

    hashes: dict[str, str] = Field(default_factory=dict)
    frozen_at: str | None = None
    """None if the design was not frozen."""
    amendments: list[str] = Field(default_factory=list)
    """The reason for each time that the design was changed and frozen again."""


def record_path(design: Path) -> Path:
    return design.with_suffix(".freeze.json")


def result_path(design: Path) -> Path:
    """Where the commands keep a frozen study's result, and where `verify` looks for it."""
    return design.with_suffix(".result.json")


def review_path(design: Path) -> Path:
    return design.with_suffix(".review.json")


def replies_path(design: Path) -> Path:
    return design.with_suffix(".replies.sqlite")


def kept_files(design: Path) -> list[Path]:
    """What is kept beside a design, and cannot be made again from it."""
    return [record_path(design), review_path(design), replies_path(design)]


def read_record(design: Path) -> FreezeRecord | None:
    path = record_path(design)
    return read_format(FreezeRecord, path) if path.exists() else None


def hash_files(files: Iterable[Path], folder: Path) -> dict[str, str]:
    hashes = {}
    for path in files:
        try:
            with path.open("rb") as stream:
                digest = hashlib.file_digest(stream, "sha256").hexdigest()
        except OSError as error:
            raise InputError(f"{path}: cannot be read: {error.strerror}") from None
        hashes[Path(os.path.relpath(path, folder)).as_posix()] = digest
    return dict(sorted(hashes.items()))


def changes(then: Mapping[str, str], now: Mapping[str, str]) -> list[str]:
    """A phrase for each file that is not what it was."""
    return [
        f"{name} {'was added' if name not in then else 'has changed' if name in now else 'is gone'}"
        for name in sorted({*then, *now})
        if then.get(name) != now.get(name)
    ]


def run_inputs(design: Path, files: Iterable[Path]) -> Inputs:
    """The hashes for a run of `design`, which names `files`. Refuses if they differ from its freeze."""
    hashes = hash_files([design, *files], design.parent)
    record = read_record(design)
    if record is None:
        return Inputs(hashes=hashes)
    if changed := changes(record.hashes, hashes):
        raise InputError(
            f"{design} was frozen, and since then {'; '.join(changed)}. Undo the change, or record it with "
            f'`groundcritic study freeze {design} --amend "the reason"`'
        )
    reasons = [amendment.reason for amendment in record.amendments]
    return Inputs(hashes=hashes, frozen_at=record.frozen_at, amendments=reasons)


def write_record(path: Path, record: Model) -> None:
    write_text(path, json.dumps(record.model_dump(mode="json"), ensure_ascii=False, indent=1) + "\n")


def write_text(path: Path, text: str) -> None:
    """Writes a file whole or not at all: a full disk or a kill leaves the old one as it was."""
    partial = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        with partial.open("wb") as stream:
            stream.write(text.encode("utf-8", "backslashreplace"))
            stream.flush()
            os.fsync(stream.fileno())
        partial.replace(path)
    except OSError as error:
        raise InputError(f"{path}: cannot be written: {error.strerror}") from None
    finally:
        with suppress(OSError):
            partial.unlink()
