"""Handing jobs to worker processes, and making up for a worker that dies or hangs.

Most puzzles take about a millisecond, which is less than a round trip to a worker. So jobs travel
in chunks, which grow while they are quick. A worker gives back what it has not begun in time.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import islice
from time import perf_counter

from ..core.child import Child, ready
from ..core.limits import NEVER, Deadline
from ..core.packing import Parts
from ..errors import BackendError
from .jobs import Job
from .running import BEGUN, CHUNK_SECONDS, run_chunk

WORKER = "the worker"
_LARGEST_CHUNK = 32
_GRACE = 2.25  # the seconds by which a worker may overrun a time limit before it is killed
_MOST_RESTARTS = 3


class Chunks:
    """The jobs that wait for a worker."""

    def __init__(self, jobs: Iterable[Job]) -> None:
        self._fresh, self._waiting, self._size = iter(jobs), deque[Job](), 1

    def read_ahead(self) -> None:
        """Have the next chunk ready, so that a worker need not wait for a file to be read."""
        self._waiting += islice(self._fresh, max(0, self._size - len(self._waiting)))

    def take(self) -> list[Job]:
        """The next chunk, which is empty if no job is waiting."""
        self.read_ahead()
        return [self._waiting.popleft() for _ in range(min(self._size, len(self._waiting)))]

    def settle(self, chunk: Sequence[Job], finished: int, seconds: float) -> None:
        """Note how far a worker came with a chunk, and take back the rest."""
        self._waiting.extendleft(reversed(chunk[finished:]))
        is_quick = finished == len(chunk) and seconds < CHUNK_SECONDS
        self._size = min(2 * self._size, _LARGEST_CHUNK) if is_quick else max(1, finished // 2)


class Shift:
    """A chunk with a worker. If the worker fails, that costs the row of the job that it was at."""

    def __init__(self, chunk: Sequence[Job], parts: Parts, fork: bool = False) -> None:
        self.chunk, self._parts, self._fork = chunk, parts, fork
        self.finished = self._restarts = 0
        self.is_over = False
        timeout = chunk[0].setup.timeout
        self._hard_limit = None if timeout is None else timeout + _GRACE
        self._start()

    def _start(self) -> None:
        self._begun: float | None = None
        self._deadline = NEVER
        self.child = Child.borrow(WORKER, self.chunk[0].setup.memory, self._fork)
        self.child.start(run_chunk, self.chunk, parts=self._parts)

    @property
    def seconds(self) -> float:
        """How long the worker has been at it."""
        return perf_counter() - (self._begun or perf_counter())

    def attend(self, has_news: bool) -> str | None:
        """Take the worker's next message, or else see that it is not overdue. Gives any row."""
        row = None
        try:
            if has_news:
                row = self._receive()
            elif not self._deadline.remaining() and not self.child.has_news():
                raise TimeoutError
            self.is_over = not self.child.busy
        except TimeoutError:
            message = "the worker overran the time limit and was killed"
            row = self._lose(message, "timeout", self._hard_limit or 0)
        except (BackendError, MemoryError) as error:
            if self._begun is None:  # it died while idle, or could not start: no job is to blame
                self._restart(error)
            else:
                row = self._lose(str(error), "memory" if isinstance(error, MemoryError) else None)
        self.finished += row is not None
        if self.is_over:
            self.child.give_back()
        return row

    def _receive(self) -> str | None:
        message: str | None = self.child.receive()
        self._deadline = Deadline(self._hard_limit)
        if message == BEGUN:
            self._begun, message = perf_counter(), None
        return message

    def _lose(self, message: str, stopped: str | None, seconds: float = 0) -> str | None:
        self.is_over = True
        if self.finished == len(self.chunk):
            return None
        return self.chunk[self.finished].failure(message, stopped, seconds)

    def _restart(self, error: Exception) -> None:
        self.child.kill()
        self._restarts += 1
        if self._restarts > _MOST_RESTARTS:
            raise BackendError(f"the workers keep dying: {error}")
        self._start()


def next_rows(shifts: Sequence[Shift]) -> list[str]:
    """Wait for the workers' news, but not so long that one that hangs goes unnoticed."""
    speaking = []
    with suppress(TimeoutError):
        speaking = ready([shift.child for shift in shifts], Deadline(0.2))
    return [row for shift in shifts if (row := shift.attend(shift.child in speaking))]
