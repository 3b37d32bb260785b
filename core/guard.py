"""The one guard of every time limit. No other code looks at the clock in order to keep one.

Work is a generator that yields what it has found so far, and its caller keeps that. So the work
may be ended anywhere. The guard ends it by an exception (`process/alarm.py`). Where that might not
be prompt, it runs the work in a copy of this process as well, which can be killed
(`process/forked.py`). That is so for a plug-in's code, which may do anything, and for a large
board, on which a single call or the freeing of memory can take seconds.
"""

import math
import sys
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar

from .limits import check_timeout
from .puzzle import Puzzle
from .registry import ADDED

T = TypeVar("T")

#: What ends some work early, and leaves what it has found standing.
STOPS = TimeoutError, MemoryError, KeyboardInterrupt

_LARGE = 3600  # cells; the few milliseconds for a copy are little beside the work on such a board
_PACKAGE = __name__.removesuffix("core.guard")


class Workload(NamedTuple):
    """What the guard needs to know of a puzzle that does not exist yet."""

    kind: type
    cells: int


#: For work that has yet to read its puzzles, which may be large or of a plug-in's kind.
ANY_PUZZLE = Workload(object, 0)


class Interrupted(KeyboardInterrupt):
    """Ctrl-C during some work. `result` has what was found until then."""

    def __init__(self, result: Any) -> None:
        super().__init__(result)
        self.result = result


def guarded(
    work: Generator[T, None, None],
    timeout: float | None,
    about: Puzzle | Workload | None,
    mirrored: object | None = None,
) -> Generator[T, None, None]:
    """Yield the items of `work` until `timeout` seconds have passed, and then raise `TimeoutError`.

    `about` is the puzzle that is worked on. Give None for work that must stay in this process,
    as one that calls a user's function must. Only the items are sure to reach the caller, with the
    attributes of `mirrored`: any other effect of the work may stay in another process.
    """
    check_timeout(timeout)
    if timeout is None or timeout == math.inf:
        return work
    from .process.alarm import is_expendable, with_alarm

    work = with_alarm(work, timeout)
    if about is None or is_expendable() or not _needs_a_copy(about):
        return work
    from .process.forked import in_forked_copy

    return in_forked_copy(work, [about, *_subclasses(Puzzle)], mirrored)


def _needs_a_copy(about: Puzzle | Workload) -> bool:
    if sys.platform != "linux":  # elsewhere a fork is impossible, or unsafe
        return False
    if isinstance(about, Puzzle):
        about = Workload(type(about), about.height * about.width)
    is_built_in = about.kind.__module__.startswith(_PACKAGE)
    return not is_built_in or any(ADDED.values()) or about.cells > _LARGE


def _subclasses(kind: type) -> Iterator[type]:
    subclass: type
    for subclass in kind.__subclasses__():
        yield subclass
        yield from _subclasses(subclass)


# ---- The usual ways to take the items


def call_within(timeout: float | None, about: Puzzle | Workload | None, call: Callable[[], T]) -> T:
    """Return what `call` returns, or raise `TimeoutError`: for work with no partial result."""

    def work() -> Generator[T, None, None]:
        yield call()

    with closing(guarded(work(), timeout, about)) as values:
        return next(values)


def latest_of(results: Generator[T, None, None], first: T) -> T:
    """Return the last of ever better results, or else `first`, with `stopped` set if need be.

    They are dataclasses with that field. At Ctrl-C, the result is raised within `Interrupted`.
    """
    latest: Any = first
    try:
        with closing(results):
            for result in results:
                latest = result
    except STOPS as stop:
        latest = replace(latest, stopped=reason_for(stop))
    return unless_interrupted(latest, latest.stopped)  # type: ignore[no-any-return]


def reason_for(stop: BaseException) -> str:
    """The word with which a result says that one of the `STOPS` ended its work."""
    if isinstance(stop, KeyboardInterrupt):
        return "interrupt"
    return "memory" if isinstance(stop, MemoryError) else "timeout"


def unless_interrupted(result: T, stopped: str | None) -> T:
    """Return the result, or raise it within `Interrupted` if Ctrl-C was what `stopped` the work."""
    if stopped == "interrupt":
        raise Interrupted(result)
    return result
