"""Running jobs inside a worker process, and handing them out in chunks.

Most puzzles take about a millisecond, which is less than a round trip to a worker. So jobs travel
in chunks, which grow while they are quick. A worker gives back what it has not begun in time.
"""

from __future__ import annotations

import os
import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from itertools import islice
from time import perf_counter

from ..core.child import child_pids
from ..errors import InputError, PencilsatError
from ..solvers.driver import solve
from .jobs import Job

_CHUNK_SECONDS = 0.25
_LARGEST_CHUNK = 32
_GRACE = 2.0  # how long a worker may overrun a time limit before it is killed


class Chunks:
    """The jobs that wait for a worker."""

    def __init__(self, jobs: Iterable[Job]) -> None:
        self._fresh, self._returned, self._size = iter(jobs), deque[Job](), 1

    def take(self) -> list[Job]:
        """The next chunk, which is empty if no job is waiting."""
        if self._returned:
            return [self._returned.popleft() for _ in range(min(self._size, len(self._returned)))]
        return list(islice(self._fresh, self._size))

    def settle(self, chunk: Sequence[Job], finished: int, seconds: float) -> None:
        """Note how far a worker came with a chunk, and take back the rest."""
        self._returned += chunk[finished:]
        is_quick = finished == len(chunk) and seconds < _CHUNK_SECONDS
        self._size = min(2 * self._size, _LARGEST_CHUNK) if is_quick else max(1, finished // 2)


def hard_limit(chunk: Sequence[Job]) -> float | None:
    """The seconds after which a worker on this chunk counts as hung."""
    timeout = chunk[0].setup.timeout
    return None if timeout is None else timeout + _CHUNK_SECONDS + _GRACE


def hung(job: Job) -> str:
    """The row of a job whose worker was killed for overrunning the time limit."""
    message = "the worker overran the time limit and was killed"
    return job.failure(message, "timeout", hard_limit([job]) or 0)


def run_chunk(chunk: Sequence[Job]) -> Iterator[str]:
    """The rows of the chunk's first jobs, at least one, each as it finishes."""
    start = perf_counter()
    for job in chunk:
        yield _run(job)
        if perf_counter() - start > _CHUNK_SECONDS:
            return


def _run(job: Job) -> str:
    puzzle, setup = job.entry, job.setup
    if isinstance(puzzle, InputError):
        return job.failure(str(puzzle))
    _limit_memory(setup.memory)
    _reset_peak_memory()
    start = perf_counter()
    try:
        result = solve(puzzle, setup.limit, setup.solver, setup.timeout, **setup.options)
        outcome = result.to_dict() | {"mismatch": result.mismatch()}
        return job.row(outcome, perf_counter() - start, _peak_memory())
    except MemoryError:
        message, stopped = "memory ran out", "memory"
    except PencilsatError as error:
        message, stopped = str(error), None
    except Exception as error:  # a plug-in's fault must cost one row, not the batch
        message, stopped = f"{type(error).__name__}: {error}", None
    return job.failure(message, stopped, perf_counter() - start)


def _kibibytes(pid: int, field: bytes) -> int | None:
    """A figure from Linux's account of a process."""
    with suppress(OSError), open(f"/proc/{pid}/status", "rb", buffering=0) as status:
        if match := re.search(field + rb":\s*(\d+)", status.read(4096)):
            return int(match[1])
    return None


@cache
def _limit_memory(mebibytes: int | None) -> None:
    """Let this process, and each that it starts, allocate so much more than it has now."""
    if mebibytes is not None and (used := _kibibytes(os.getpid(), b"VmData")) is not None:
        import resource

        _, ceiling = resource.getrlimit(resource.RLIMIT_DATA)
        wanted = min(1024 * used + 2**20 * mebibytes, 2**62)
        soft = wanted if ceiling == resource.RLIM_INFINITY else min(wanted, ceiling)
        resource.setrlimit(resource.RLIMIT_DATA, (soft, ceiling))


def _reset_peak_memory() -> None:
    for pid in (os.getpid(), *child_pids()):
        with suppress(OSError), open(f"/proc/{pid}/clear_refs", "wb", buffering=0) as control:
            control.write(b"5")


def _peak_memory() -> int | None:
    """The bytes in the worker and its living solver processes, each at its highest."""
    return (
        1024 * sum(_kibibytes(pid, b"VmHWM") or 0 for pid in (os.getpid(), *child_pids())) or None
    )
