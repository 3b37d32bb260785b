"""Running jobs inside a worker process."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from time import perf_counter

from ..core.child import child_pids
from ..core.memory import peak_memory, reset_peak_memory
from ..errors import InputError, PencilsatError
from ..solvers.driver import solve
from .jobs import Job

BEGUN = "begun"
CHUNK_SECONDS = 0.25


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
        return job.row(outcome, perf_counter() - start, peak_memory([os.getpid(), *child_pids()]))
    except MemoryError:
        message, stopped = "memory ran out", "memory"
    except PencilsatError as error:
        message, stopped = str(error), None
    except Exception as error:  # a plug-in's fault must cost one row, not the batch
        message, stopped = f"{type(error).__name__}: {error}", None
    return job.failure(message, stopped, perf_counter() - start)
