"""Running jobs inside a worker process."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from time import perf_counter

from ..core.child import child_pids
from ..core.limits import Deadline
from ..core.memory import peak_memory, reset_peak_memory
from ..core.puzzle import Puzzle
from ..errors import InputError, PencilsatError
from ..solvers.driver import solve
from .fingerprints import fingerprint
from .jobs import Job, Row

BEGUN = "begun"
CHUNK_SECONDS = 0.25
_OVERTIME = 0.5  # seconds past the time limit; a worker is killed after two


def run_chunk(chunk: Sequence[Job]) -> Iterator[str]:
    """`BEGUN`, and then the rows of the chunk's first jobs, at least one, each as it finishes."""
    yield BEGUN
    start = perf_counter()
    for job in chunk:
        yield _run(job)
        if perf_counter() - start > CHUNK_SECONDS:
            return


def _run(job: Job) -> str:
    puzzle, setup = job.entry, job.setup
    if isinstance(puzzle, InputError):
        return job.failure(str(puzzle))
    reset_peak_memory([os.getpid(), *child_pids()])
    start = perf_counter()
    try:
        result = solve(puzzle, setup.limit, setup.solver, setup.timeout, **setup.options)
        outcome = result.to_dict() | {"mismatch": result.mismatch()}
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


def _identity(job: Job, puzzle: Puzzle, spent: float) -> Row:
    """The row's fingerprint, if one is wanted and can be had before the worker is overdue."""
    if job.fingerprinted:
        timeout = job.setup.timeout
        deadline = Deadline(None if timeout is None else max(0, timeout + _OVERTIME - spent))
        with suppress(Exception):  # the run's outcome stands, whatever happens here
            return {"fingerprint": fingerprint(puzzle, job.setup, deadline)}
    return {}
