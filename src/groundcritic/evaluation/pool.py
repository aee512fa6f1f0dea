"""A batch on this machine's cores, in input order, with only a few chunks in memory at a time."""

import os
import signal
import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain, islice

from groundcritic.evaluation.jobs import Job, Result, Worker
from groundcritic.readers.rows import Row
from groundcritic.types.errors import GroundcriticError

_ALONE_SECONDS = 1.5
"""Starting workers costs about this much, so a batch that is over sooner never starts any."""
_CHUNK_ROWS = 64
_CHUNK_CHARS = 250_000

_worker: Worker
"""Set in each worker process, as the pool gives its tasks no other way to share the critic."""


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _exit_with_parent() -> None:
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)  # A killed parent cannot stop its workers, and they would wait for ever.


def _start(job: Job) -> None:
    global _worker
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    _worker = Worker(job)


def _check_chunk(rows: list[Row]) -> list[Result]:
    return [_worker(row) for row in rows]


def chunks(rows: Iterator[Row]) -> Iterator[list[Row]]:
    chunk: list[Row] = []
    size = 0
    for row in rows:
        chunk.append(row)
        size += len(str(row.content))
        if len(chunk) == _CHUNK_ROWS or size > _CHUNK_CHARS:
            yield chunk
            chunk, size = [], 0
    if chunk:
        yield chunk


def _in_pool(job: Job, rows: Iterator[Row], jobs: int) -> Iterator[Result]:
    from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
    from multiprocessing import active_children, get_context

    others = set(active_children())
    # Not fork: this process may already run the threads of a progress bar or a model.
    pool = ProcessPoolExecutor(jobs, get_context("spawn"), _start, (job,))
    waiting: deque[Future[list[Result]]] = deque()
    try:
        for chunk in chunks(rows):
            with _interrupts_held():
                waiting.append(pool.submit(_check_chunk, chunk))
            if len(waiting) >= 4 * jobs:
                yield from waiting.popleft().result()
        while waiting:
            yield from waiting.popleft().result()
    except BrokenExecutor:
        raise GroundcriticError(
            "a worker process died, perhaps for lack of memory, and the batch is not finished; "
            "run it again with fewer --jobs"
        ) from None
    finally:
        if waiting:
            for process in set(active_children()) - others:
                process.kill()
        pool.shutdown(cancel_futures=True)


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """A worker started in here inherits the mask, so Ctrl-C reaches only the parent, which stops it."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def run_locally(worker: Worker, rows: Iterator[Row], jobs: int | None) -> Iterator[Result]:
    """With `jobs=None`, it starts in this process and moves to all cores if the batch takes long."""
    job = worker.job
    # The deep model already uses every core, and whoever writes to standard input may wait for each report.
    if jobs is None and (job.settings.deep or "-" in job.paths):
        jobs = 1
    if jobs is None:
        spent = 0.0
        for number, row in enumerate(rows):
            start = time.process_time()
            result = worker(row)
            spent += time.process_time() - start if number else 0  # The first row loads the models.
            yield result
            if spent > _ALONE_SECONDS:
                break
        jobs = cores()
    head = list(islice(chunks(rows), 2)) if jobs > 1 else []
    rest = chain(*head, rows)
    yield from _in_pool(job, rest, jobs) if len(head) > 1 else map(worker, rest)
