"""From a puzzle to its checked solutions."""

from __future__ import annotations

from collections.abc import Generator, Sequence
from contextlib import closing
from time import perf_counter
from typing import Unpack

from ..core.geometry import to_rows
from ..core.limits import Deadline, check_limit
from ..core.puzzle import Puzzle
from ..core.solution import Solution
from ..encoder.encoders import build_model
from ..errors import BackendError
from .backends import find_backend
from .engine import Config
from .listing import all_grids
from .options import Options, configure
from .results import Interrupted, Meter, Result
from .search import Search


class Run:
    """One search for a puzzle's solutions. Iterate over it once; `meter` keeps count meanwhile."""

    def __init__(
        self,
        puzzle: Puzzle,
        limit: int | None = None,
        solver: str | None = None,
        timeout: float | None = None,
        **options: Unpack[Options],
    ) -> None:
        check_limit(limit)
        self.puzzle, self.limit = puzzle, limit
        self.deadline = Deadline(timeout)
        self.configs = configure(puzzle, solver, options)
        self.meter = Meter(self.configs[0].solver)
        self.count = 0
        #: Why the search has not finished, as in `Result.stopped`.
        self.stopped: str | None = "interrupt"

    def __iter__(self) -> Generator[Solution, None, None]:
        """Each solution as it is found. A time-out raises `TimeoutError`."""
        try:
            with closing(self._grids()) as grids:
                for grid in grids:
                    solution = checked(self.puzzle, grid, self.meter.solver)
                    self.count += 1
                    if self.count == self.limit:
                        self.stopped = "limit"
                    yield solution
                    if self.count == self.limit:
                        return
            self.stopped = None
        except TimeoutError:
            self.stopped = "timeout"
            raise
        except MemoryError:
            self.stopped = "memory"
            raise

    def _grids(self) -> Generator[str, None, None]:
        configs, meter, start = self.configs, self.meter, perf_counter()
        try:
            encodings = dict.fromkeys(config.encoding for config in configs)
            models = {each: build_model(self.puzzle, each, self.deadline) for each in encodings}
        finally:
            meter.encode_time += perf_counter() - start
        model = models[configs[0].encoding]
        if (grid := model.solved_by_presolve()) is not None:
            yield grid
        elif len(configs) > 1 or is_isolated(configs[0]):
            from .isolation import race

            entrants = [(models[config.encoding], config) for config in configs]
            yield from race(entrants, self.limit, self.deadline, meter)
        else:
            with Search(model, configs[0], meter) as search:
                yield from all_grids(search)

    def result(self, solutions: Sequence[Solution]) -> Result:
        """The outcome so far, with the solutions that the caller kept."""
        if len(solutions) > 1 and len({solution.rows for solution in solutions}) < len(solutions):
            raise BackendError(f"{self.meter.solver} gave the same solution twice")
        return Result(self.puzzle, tuple(solutions), self.stopped, self.meter.read())


def is_isolated(config: Config) -> bool:
    """Whether a configuration must run in a child process to be stoppable."""
    return find_backend(config.solver).isolated or config.encoding.connectivity == "propagator"


def checked(puzzle: Puzzle, grid: str, solver: str) -> Solution:
    """The grid as a solution, once the puzzle's own rule checker has passed it."""
    rows = to_rows(grid, puzzle.width)
    if broken := puzzle.check(rows):
        raise BackendError(f"{solver} gave a grid that breaks a rule: {broken[0]}")
    return Solution(puzzle, rows)


def solutions(
    puzzle: Puzzle,
    limit: int | None = None,
    solver: str | None = None,
    timeout: float | None = None,
    **options: Unpack[Options],
) -> Generator[Solution, None, None]:
    """Each solution, as it is found. At the time limit it raises `TimeoutError`."""
    return iter(Run(puzzle, limit, solver, timeout, **options))


def solve(
    puzzle: Puzzle,
    limit: int | None = None,
    solver: str | None = None,
    timeout: float | None = None,
    **options: Unpack[Options],
) -> Result:
    """Up to `limit` solutions, or all of them, within `timeout` seconds.

    A time-out gives a result that says so. Ctrl-C raises a `KeyboardInterrupt` whose `result`
    has the solutions found until then.
    """
    run = Run(puzzle, limit, solver, timeout, **options)
    found: list[Solution] = []
    try:
        with closing(iter(run)) as search:
            found.extend(search)
    except (TimeoutError, MemoryError):
        pass
    except KeyboardInterrupt:
        raise Interrupted(run.result(found)) from None
    return run.result(found)
