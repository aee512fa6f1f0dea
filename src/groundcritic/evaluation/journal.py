"""Finished results kept on disk, so that a killed batch goes on where it stopped."""

import hashlib
import json
from collections.abc import Callable, Iterator
from importlib.metadata import version
from itertools import chain
from pathlib import Path
from typing import BinaryIO

from groundcritic.evaluation.jobs import Job, Result, Worker
from groundcritic.readers.rows import Row

Engine = Callable[[Iterator[Row], int], Iterator[Result]]
"""Checks the rows that are left; it is also told how many came before them."""


def _heading(job: Job) -> bytes:
    settings = job.settings.model_dump_json()
    same_work = f"{version('groundcritic')}\n{settings}\n{job.show!r}"
    return f"groundcritic resume 2 {hashlib.sha256(same_work.encode()).hexdigest()}\n".encode()


def _next_result(file: BinaryIO) -> Result | None:
    """None at the end, and at a line that a kill or a full disk left unfinished."""
    line = file.readline()
    try:
        return Result(*json.loads(line)) if line.endswith(b"\n") else None
    except (ValueError, TypeError):
        return None


def resumed(path: Path, worker: Worker, engine: Engine, on_resume: Callable[[int], None]) -> Iterator[Result]:
    """Every result of the job: from the journal at `path` while it matches the rows, then from `engine`.

    A result is kept under a digest of its row, so an edited input is checked again from the edit on.
    """
    heading, rows, done = _heading(worker.job), worker.job.rows(), 0
    path.touch(0o600)  # It holds drafts and evidence.
    with path.open("r+b") as file:
        if file.readline() != heading:
            file.seek(0)
            file.truncate()
            file.write(heading)
        for row in rows:
            end, kept = file.tell(), _next_result(file)
            if kept is None or kept.digest != row.digest():
                break
            done += 1
            # What could not be checked then, for want of a model say, may be checkable now.
            yield worker(row) if kept.verdict == "unchecked" else kept
        else:
            return
        if done:
            on_resume(done)
        file.seek(end)
        file.truncate()
        for result in engine(chain([row], rows), done):
            file.write(json.dumps(result).encode() + b"\n")
            file.flush()
            yield result
