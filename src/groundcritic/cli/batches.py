"""What `check` and `eval` share: the flags of a batch, running it, and where its output goes."""

import sys
import time
from collections.abc import Generator, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Annotated, Literal, TextIO

from groundcritic.cli.flags import flag, output_flag
from groundcritic.cli.output import print_error, progress, refuse_to_overwrite
from groundcritic.evaluation.jobs import Job, Result, Worker
from groundcritic.evaluation.pool import run_locally
from groundcritic.readers.rows import Row
from groundcritic.types.errors import InputError
from groundcritic.types.report import Cost

_batch = partial(flag, panel="Batches", show_default=False)
_OUTPUT_HELP = "Write here, in the format of the extension. After a kill, the same command resumes."
_RayAddress = Annotated[str | None, _batch("ADDRESS", "A Ray cluster to use. Implies --engine ray.")]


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


def _with_progress(results: Iterator[Result], job: Job) -> Generator[Result, None, None]:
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


def _with_total_cost(results: Iterator[Result]) -> Iterator[Result]:
    costs, count = [], 0
    for result in results:
        count += 1
        costs += [Cost.model_validate_json(result.cost)] if result.cost else []
        yield result
    if costs and count > 1:
        from groundcritic.render.terminal import cost_text

        total = Cost(
            model=costs[0].model,
            input_tokens=sum(one.input_tokens for one in costs),
            output_tokens=sum(one.output_tokens for one in costs),
            usd=None if any(one.usd is None for one in costs) else sum(one.usd or 0 for one in costs),
            cached=all(one.cached for one in costs),
        )
        print_error(f"asked about {len(costs):,} of {count:,} drafts ({cost_text(total)})", "judge")


@contextmanager
def _named_in_errors(output: Path | None) -> Iterator[None]:
    """A failed write, on a full disk say, does not name its file."""
    try:
        yield
    except OSError as error:
        error.filename = error.filename or output
        raise


@dataclass(frozen=True, slots=True)
class Batch:
    output: Annotated[Path | None, output_flag(_OUTPUT_HELP, "Batches")] = None
    jobs: Annotated[int | None, _batch("--jobs -j N", "Workers. Default: one per core.", min=1)] = None
    engine: Annotated[Literal["local", "ray"], _batch("--engine", "Where to run. Default: local.")] = "local"
    ray_address: _RayAddress = None

    @property
    def on_ray(self) -> bool:
        return self.engine == "ray" or bool(self.ray_address)

    def _engine(self, worker: Worker, rows: Iterator[Row], done: int) -> Iterator[Result]:
        if not self.on_ray:
            return run_locally(worker, rows, self.jobs or (1 if worker.job.settings.judge else None))
        from groundcritic.evaluation.cluster import run_on_ray

        return run_on_ray(worker.job, done, self.jobs, self.ray_address)

    def _refuse_conflicts(self, job: Job, inputs: Sequence[str | Path | None]) -> None:
        if self.on_ray and job.reads_a_stream():
            raise InputError("--engine ray reads files, not standard input or a pipe")
        judge = job.settings.judge
        has_budget = judge and (judge.budget_usd, judge.budget_tokens) != (None, None)
        if has_budget and (self.on_ray or (self.jobs or 1) > 1):
            raise InputError(
                "each worker would spend the judge's whole budget; leave out --jobs and --engine"
            )
        refuse_to_overwrite(self.output, [*job.paths, *inputs, judge.store if judge else None])
        if self.output and self.output.suffix in (".gz", ".parquet", ".csv"):
            raise InputError(f"{self.output}: the output is plain text; for reports as data, name it .jsonl")

    @contextmanager
    def running(
        self, job: Job, inputs: Sequence[str | Path | None] = ()
    ) -> Iterator[tuple[Iterator[Result], TextIO | None]]:
        """The results in input order, and the output file. The journal is deleted once all is written."""
        self._refuse_conflicts(job, inputs)
        worker, output = Worker(job), self.output
        journal = None
        with _named_in_errors(output), ExitStack() as stack:
            file = stack.enter_context(output.open("w", encoding="utf-8", newline="\n")) if output else None
            if output and output.is_file() and not output.is_symlink():
                from groundcritic.evaluation.journal import resumed

                journal = output.with_name(f"{output.name}.resume")
                results = resumed(journal, worker, partial(self._engine, worker), _tell_resumed)
            else:
                results = self._engine(worker, job.rows(), 0)
            stack.enter_context(closing(results))  # type: ignore[type-var]
            yield stack.enter_context(closing(_with_progress(_with_total_cost(results), job))), file
        if journal:
            journal.unlink(missing_ok=True)


def printing_problems(results: Iterator[Result], *, skip_shown: bool = False) -> Iterator[Result]:
    """Passes results on, and prints their problems. A missing model is said once, not for every row."""
    last = ""
    for result in results:
        if result.problem not in ("", last) and not (skip_shown and result.text):
            print_error(last := result.problem)
        yield result


def _tell_resumed(done: int) -> None:
    print_error(f"resuming after {done:,} finished cases", "note")
