"""Running a batch's jobs in a pool. A worker that dies or hangs costs the row that it was at.

Most puzzles take about a millisecond, which is less than a round trip to a worker. So jobs travel
in chunks, which grow while they are quick. A worker gives back what it has not begun in time.
"""

import hashlib
import os
from collections import deque
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import closing, suppress
from functools import partial
from itertools import islice
from time import perf_counter, process_time
from typing import Any

from ..core.guard import call_within
from ..core.limits import MAX_LOADING, cores
from ..core.memory import peak_memory, reset_peak_memory
from ..core.process.alarm import GRACE
from ..core.process.child import child_pids
from ..core.process.pool import LocalPool, Pool, Work
from ..core.puzzle import Puzzle
from ..encoder.constraints import Clauses, Count
from ..encoder.side import SideConstraints
from ..errors import BackendError, InputError, PencilsatError
from ..solvers.backends import DEFAULT, PORTFOLIO, find_backend
from ..solvers.driver import Run
from ..solvers.engine import Config
from ..solvers.entrance import configs_for, model_for
from ..solvers.search.loop import lowering_for
from ..solvers.search.warm import WarmSolvers
from .jobs import Job, Setup
from .results import Row
from .variants import parts_of

_LARGEST_CHUNK = 32
_CHUNK_SECONDS = 0.25
_OVERTIME = 0.3  # seconds past the time limit, for a fingerprint
_SILENCE = 2.25  # seconds past the time limit after which a worker that is silent is taken for dead

#: From a worker: a row or none, and whether the chunk has been quick so far.
_Report = tuple[str | None, bool]


def rows_of(jobs: Iterable[Job], workers: int | None, scheduler: Any) -> Generator[str, None, None]:
    """Each job's row, as it finishes. `scheduler` is a Dask address or client, or None."""
    if scheduler is None:
        with closing(LocalPool(workers or cores(), fork=True)) as pool:
            yield from _rows(iter(jobs), pool)
    else:
        from ..core.process.dask import dask_pool

        with dask_pool(scheduler) as cluster:
            yield from _rows(iter(jobs), cluster)


def _rows(jobs: Iterator[Job], pool: Pool) -> Iterator[str]:
    waiting, size = deque[Job](), 1
    chunks: dict[int, list[Job]] = {}
    finished: dict[int, int] = {}

    def read_ahead() -> None:
        """Have the next chunk ready, so that a worker need not wait for a file to be read."""
        waiting.extend(islice(jobs, max(0, size - len(waiting))))

    while True:
        read_ahead()
        for place in range(pool.size()):
            if waiting and place not in chunks:
                chunk = [waiting.popleft() for _ in range(min(size, len(waiting)))]
                chunks[place], finished[place] = chunk, 0
                pool.start(place, _work(chunk))
                read_ahead()
        if not chunks:
            return
        for place, (row, is_quick), is_last in pool.collect(0.2):
            if row:
                finished[place] += 1
                yield row
            if is_last:
                waiting.extendleft(reversed(chunks.pop(place)[finished[place] :]))
                size = min(2 * size, _LARGEST_CHUNK) if is_quick else max(1, finished[place] // 2)


def _work(chunk: Sequence[Job]) -> Work:
    setup, named = chunk[0].setup, {job.setup.solver for job in chunk} - {DEFAULT, PORTFOLIO}
    starts_a_child = any(find_backend(name).isolated for name in named)
    grace = _SILENCE + MAX_LOADING if starts_a_child else _SILENCE
    return Work(
        "the worker",
        _run_chunk,
        (chunk,),
        memory=setup.memory,
        patience=None if setup.timeout is None else setup.timeout + grace,
        retried=(BackendError, MemoryError),  # it died while idle, or could not start
        rescue=partial(_lost, chunk),
    )


def _lost(chunk: Sequence[Job], error: Exception, reports: int) -> _Report:
    """The row of the job that a worker failed at. If that is not known, the jobs go out singly."""
    if reports == 0 and len(chunk) > 1:
        return None, False
    job = chunk[max(0, reports - 1)]
    if isinstance(error, TimeoutError):
        message = "the worker overran the time limit and was killed"
        return job.failure(message, "timeout", (job.setup.timeout or 0) + GRACE), False
    return job.failure(str(error), "memory" if isinstance(error, MemoryError) else None), False


# ---- In a worker


def _run_chunk(chunk: Sequence[Job]) -> Generator[_Report, None, _Report]:
    """The rows of the chunk's first jobs, at least one. A report goes out as each job begins."""
    row, start = None, perf_counter()
    with WarmSolvers() as warm:
        for job in chunk:
            yield row, True
            row = _run(job, warm if job.setup.is_warm else None)
            if perf_counter() - start > _CHUNK_SECONDS:
                return row, False
    return row, True


def _run(job: Job, warm: WarmSolvers | None) -> str:
    puzzle, setup = job.entry, job.setup
    if isinstance(puzzle, InputError):
        return job.failure(str(puzzle))
    reset_peak_memory([os.getpid(), *child_pids()])
    start, cpu = perf_counter(), _cpu_time()
    try:
        encoder, side = parts_of(setup.variant)
        limits = setup.limit, setup.solver, setup.timeout
        run = Run(puzzle, *limits, side, encoder=encoder, warm=warm, **setup.options)
        result = run.finished()
        cpu = _cpu_time() - cpu
        outcome = result.to_dict() | {"mismatch": result.mismatch(), "cpu_time": cpu}
        seconds, memory = perf_counter() - start, peak_memory([os.getpid(), *child_pids()])
        return job.row(outcome | _identity(job, puzzle, seconds), seconds, memory)
    except MemoryError:
        message, stopped = "memory ran out", "memory"
    except PencilsatError as error:
        message, stopped = str(error), None
    except Exception as error:  # a plug-in's fault must cost one row, not the batch
        message, stopped = f"{type(error).__name__}: {error}", None
    seconds = perf_counter() - start
    return job.row(job.failed(message, stopped) | _identity(job, puzzle, seconds), seconds)


def _cpu_time() -> float:
    """Of this process and its children. That of a living child is known only on Linux."""
    seconds = process_time() + sum(os.times()[2:4])
    for pid in child_pids():
        with suppress(OSError), open(f"/proc/{pid}/stat", "rb") as status:
            ticks = status.read().rpartition(b")")[2].split()[11:15]
            seconds += sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")
    return seconds


def _identity(job: Job, puzzle: Puzzle, spent: float) -> Row:
    """The row's fingerprint, if one is wanted and can be had before the worker is overdue."""
    if job.fingerprinted:
        timeout = job.setup.timeout
        left = None if timeout is None else max(0, timeout - spent) + _OVERTIME
        with suppress(Exception):  # the run's outcome stands, whatever happens here
            fingerprint = call_within(left, puzzle, partial(_fingerprint, puzzle, job.setup))
            return {"fingerprint": fingerprint}
    return {}


# ---- Telling whether two configurations give the same solver the same work


def _fingerprint(puzzle: Puzzle, setup: Setup) -> str:
    """A hash of the formula, clause by clause, and of how it is searched.

    It compiles the puzzle anew, so that no timed run pays for the hashing.
    """
    digest = hashlib.sha256(repr((setup.limit, setup.timeout, setup.memory)).encode())
    encoder, side = parts_of(setup.variant)
    for config in configs_for(puzzle, setup.solver, setup.options, encoder):
        for part in _formula(puzzle, config, side):
            digest.update(repr(part).encode())
    return digest.hexdigest()[:32]


def _formula(puzzle: Puzzle, config: Config, side: SideConstraints | None) -> Iterator[object]:
    model = model_for(puzzle, config, side)
    lowering = lowering_for(model, config)
    for item in lowering:
        if isinstance(item, Clauses):
            yield list(map(tuple, item.clauses))
        else:  # what a count is called makes no difference to a solver
            yield item._replace(subject=None) if isinstance(item, Count) else item
    yield lowering.top, config.solver, config.seed, type(config.guide).__name__
    # The ways to cut all start from one formula, and a propagator has an engine of its own.
    if lowering.lazy or config.encoding.connectivity == "propagator":
        yield lowering.lazy, config.encoding.connectivity
