"""How large the input may be, and how long the work may take."""

import math
import os
from time import perf_counter

from ..errors import OptionError, quoted

BATCH_TIMEOUT, BATCH_MEMORY = 60, 4096  # seconds and MiB for each puzzle, by default
MAX_LOADING = 30  # seconds to start a back end, which no time limit counts
MAX_FILE_BYTES = 32 * 2**20
MAX_LINES = 1_000_000
MAX_NESTING = 50
MAX_SIDE = 1000
HUGE_BOARD = 150 * 150  # cells; with more, even reading or drawing a board takes a while
MAX_SHAPE_CELLS = 10_000  # in the drawings of all a fleet's ships
MAX_NUMBER = 10**9
MAX_CLAUSES = 20_000_000


class Deadline:
    """A moment that someone waits for. It ends no work: time limits are kept by `guard.py`."""

    def __init__(self, seconds: float | None = None) -> None:
        self._end = math.inf if seconds is None else perf_counter() + seconds

    def remaining(self) -> float:
        """Seconds left, which is infinite where there is no limit."""
        return max(0.0, self._end - perf_counter())


def cores() -> int:
    """How many cores this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def check_timeout(seconds: object) -> None:
    """Refuse a time limit that is no number of seconds."""
    if seconds is not None and not (isinstance(seconds, int | float) and seconds >= 0):
        raise OptionError(f"the time limit must be a number of seconds, not {quoted(seconds)}")


def check_limit(limit: object) -> None:
    """Refuse a limit on solutions that is no positive whole number."""
    if limit is not None and not (isinstance(limit, int) and limit >= 1):
        raise OptionError(f"the limit must be 1 or more, or None for all, not {quoted(limit)}")


def check_jobs(jobs: object) -> None:
    """Refuse a number of workers that is no positive whole number."""
    if jobs is not None and not (isinstance(jobs, int) and jobs > 0):
        raise OptionError(f"the number of jobs must be 1 or more, not {quoted(jobs)}")


def check_seed(seed: object) -> None:
    """Refuse a seed that not every solver could take."""
    if seed is not None and not (isinstance(seed, int) and 0 <= seed < 2**30):
        raise OptionError(f"the seed must be a whole number from 0 to 2**30, not {quoted(seed)}")


NEVER = Deadline()
