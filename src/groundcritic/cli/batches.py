"""What `check` and `eval` share: the flags of a batch, running it, and where its output goes."""

import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Annotated, Any, Literal, TextIO

import typer

from groundcritic.cli.output import print_error, progress
from groundcritic.evaluation.jobs import Job, Result, Worker
from groundcritic.evaluation.pool import run_here
from groundcritic.readers.rows import Row
from groundcritic.types.errors import InputError

_FORMATS = {".json": "json", ".jsonl": "json", ".ndjson": "json", ".xml": "junit", ".html": "html"}


def _flag(*names: str, **settings: Any) -> Any:
    return typer.Option(*names, rich_help_panel="Batches", show_default=False, **settings)


Output = Annotated[
    Path | None,
    _flag(
        "--output",
        "-o",
        metavar="FILE",
        callback=lambda path: None if str(path) == "-" else path,
        help="Write here, in the format of the extension. After a kill, the same command resumes.",
    ),
]
Jobs = Annotated[
    int | None, _flag("--jobs", "-j", min=1, metavar="N", help="Workers. Default: one per core.")
]
EngineName = Annotated[Literal["local", "ray"], _flag("--engine", help="Where to run. Default: local.")]
RayAddress = Annotated[
    str | None, _flag("--ray-address", metavar="ADDRESS", help="A Ray cluster to use. Implies --engine ray.")
]


def _count_lines(paths: Sequence[str]) -> int | None:
    """The bar's total, where it is quick to know."""
    files = [Path(path) for path in paths]
    plain = all(file.suffix in (".jsonl", ".ndjson") and file.is_file() for file in files)
    try:
        if not plain or sum(file.stat().st_size for file in files) > 2**30:
            return None
        total = 0
        for file in files:
            with file.open("rb") as stream:
                total += sum(block.count(b"\n") for block in iter(partial(stream.read, 2**20), b""))
    except OSError:
        return None  # The reader reports it.
    return total or None


def _shown(results: Iterator[Result], job: Job) -> Iterator[Result]:
    """A batch that is over in a moment shows no bar, and does not pay for loading one."""
    wanted = sys.stderr.isatty() and "-" not in job.paths
    start, done = time.monotonic(), 0
    for result in results:
        yield result
        done += 1
        if wanted and done > 1 and time.monotonic() > start + 0.5:
            break
    else:
        return
    with progress("Checking", None if job.every_turn else _count_lines(job.paths), done) as tick:
        for result in results:
            tick()
            yield result


@contextmanager
def _naming(output: Path | None) -> Iterator[None]:
    """A failed write, on a full disk say, does not name its file."""
    try:
        yield
    except OSError as error:
        error.filename = error.filename or output
        raise


@dataclass(frozen=True, slots=True)
class Batch:
    output: Output = None
    jobs: Jobs = None
    engine: EngineName = "local"
    ray_address: RayAddress = None

    def named_format(self, known: Sequence[str]) -> str:
        """The format that the name of the output asks for."""
        named = _FORMATS.get(self.output.suffix.lower()) if self.output else None
        return named if named and named in known else "text"

    def _engine(self, worker: Worker, rows: Iterator[Row], done: int) -> Iterator[Result]:
        if self.engine == "local" and not self.ray_address:
            return run_here(worker, rows, self.jobs or (1 if worker.job.settings.judge else None))
        from groundcritic.evaluation.cluster import run_on_ray

        return run_on_ray(worker.job, done, self.jobs, self.ray_address)

    def _refuse_conflicts(self, job: Job, inputs: Sequence[str | Path]) -> None:
        paths = [Path(path) for path in (*job.paths, *inputs)]
        streams = [path for path in job.paths if path == "-" or Path(path).is_fifo()]
        if streams and (self.engine == "ray" or self.ray_address):
            raise InputError("--engine ray reads files, not standard input or a pipe")
        judge, is_spread = (
            job.settings.judge,
            (self.jobs or 1) > 1 or self.engine == "ray" or self.ray_address,
        )
        if judge and is_spread and (judge.budget_usd, judge.budget_tokens) != (None, None):
            raise InputError(
                "each worker would spend the judge's whole budget; leave out --jobs and --engine"
            )
        if self.output is None:
            return
        if self.output.is_file() and any(path.exists() and path.samefile(self.output) for path in paths):
            raise InputError(f"{self.output}: is also an input, and would be overwritten")
        if self.output.suffix in (".gz", ".parquet", ".csv"):
            raise InputError(f"{self.output}: the output is plain text; for reports as data, name it .jsonl")

    @contextmanager
    def running(
        self, job: Job, inputs: Sequence[str | Path]
    ) -> Iterator[tuple[Iterator[Result], TextIO | None]]:
        """The results in input order, and the output file. The journal goes only once all is written."""
        self._refuse_conflicts(job, inputs)
        worker, output = Worker(job), self.output
        journal = None
        with _naming(output), ExitStack() as stack:
            file = stack.enter_context(output.open("w", encoding="utf-8", newline="\n")) if output else None
            if output and output.is_file() and not output.is_symlink():
                from groundcritic.evaluation.journal import resumed

                journal = output.with_name(f"{output.name}.resume")
                results = resumed(journal, worker, partial(self._engine, worker), _tell_resumed)
            else:
                results = self._engine(worker, job.rows(), 0)
            stack.enter_context(closing(results))  # type: ignore[type-var]
            yield stack.enter_context(closing(_shown(results, job))), file  # type: ignore[type-var]
        if journal:
            journal.unlink(missing_ok=True)


def told_once(results: Iterator[Result], *, skip_shown: bool = False) -> Iterator[Result]:
    """Passes results on, and prints their problems. A missing model is said once, not for every row."""
    last = ""
    for result in results:
        if result.problem not in ("", last) and not (skip_shown and result.text):
            print_error(last := result.problem)
        yield result


def _tell_resumed(done: int) -> None:
    print_error(f"resuming after {done:,} finished cases", "note")
