"""Handing jobs to worker processes, and making up for a worker that dies or hangs.

Most puzzles take about a millisecond, which is less than a round trip to a worker. So jobs travel
in chunks, which grow while they are quick. A worker gives back what it has not begun in time.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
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

    def __init__(self, chunk: Sequence[Job], parts: Parts | None = None) -> None:
        self.chunk, self._parts = chunk, parts
        self.finished = self._restarts = 0
        self.is_over = False
        timeout = chunk[0].setup.timeout
        self._hard_limit = None if timeout is None else timeout + _GRACE
        self._start()

    def _start(self) -> None:
        self._begun: float | None = None
        self._deadline = NEVER
        self.child = Child.borrow(WORKER, self.chunk[0].setup.memory)
        self.child.start(run_chunk, self.chunk, parts=self._parts)

    @property
    def seconds(self) -> float:
        """How long the worker has been at it."""
        return perf_counter() - (self._begun or perf_counter())

    def attend(self, has_news: bool) -> Iterator[str]:
        """Take the worker's next message, or else see that it is not overdue. Yields any row."""
        try:
            if not has_news:
                return self._deadline.check()
            row = self.child.receive()
            self._deadline = Deadline(self._hard_limit)
            if row == BEGUN:
                self._begun = perf_counter()
            elif row is not None:
                self.finished += 1
                yield row
            if self.child.busy:
                return
        except TimeoutError:
            message = "the worker overran the time limit and was killed"
            yield from self._lose(message, "timeout", self._hard_limit or 0)
        except (BackendError, MemoryError) as error:
            if self._begun is None:  # it died while idle, or could not start: no job is to blame
                return self._restart(error)
            yield from self._lose(str(error), "memory" if isinstance(error, MemoryError) else None)
        self.child.give_back()
        self.is_over = True

    def _lose(self, message: str, stopped: str | None, seconds: float = 0) -> Iterator[str]:
        if self.finished < len(self.chunk):
            self.finished += 1
            yield self.chunk[self.finished - 1].failure(message, stopped, seconds)

    def _restart(self, error: Exception) -> None:
        self.child.kill()
        self._restarts += 1
        if self._restarts > _MOST_RESTARTS:
            raise BackendError(f"the workers keep dying: {error}")
        self._start()


def next_rows(shifts: Sequence[Shift]) -> Iterator[str]:
    """Wait for the workers' news, but not so long that one that hangs goes unnoticed."""
    speaking = []
    with suppress(TimeoutError):
        speaking = ready([shift.child for shift in shifts], Deadline(0.2))
    for shift in shifts:
        yield from shift.attend(shift.child in speaking)
