"""From a puzzle to its checked solutions."""

from __future__ import annotations

from collections.abc import Generator, Sequence
from contextlib import ExitStack, closing
from time import perf_counter
from typing import Unpack

from ..core.geometry import to_rows
from ..core.limits import Deadline, check_limit
from ..core.puzzle import Puzzle
from ..core.solution import Solution
from ..encoder.encoders import build_model
from ..encoder.model import Model
from ..encoder.side import SideConstraints
from ..errors import BackendError, OptionError, quoted
from .backends import find_backend
from .engine import Config
from .listing import all_grids
from .optimum import PROVED, best_grids, score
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
        constraints: SideConstraints | None = None,
        objective: str | None = None,
        **options: Unpack[Options],
    ) -> None:
        check_limit(limit)
        if objective not in (None, "most", "fewest"):
            raise OptionError(f"the objective is 'most' or 'fewest', not {quoted(objective)}")
        self.puzzle, self.limit = puzzle, limit
        self.constraints, self.objective = constraints, objective
        #: Whether it is proved that no solution is better than those handed out.
        self.optimal = False
        self.deadline = Deadline(timeout)
        self.configs = configure(puzzle, solver, options)
        self.meter = Meter(self.configs[0].solver)
        self.count = 0
        #: Why the search has not finished, as in `Result.stopped`.
        self.stopped: str | None = "interrupt"

    def __iter__(self) -> Generator[Solution, None, None]:
        """Each solution as it is found. A time-out raises `TimeoutError`."""
        try:
            found = self._best() if self.objective else self._checked()
            with closing(found):
                for solution in filter(None, found):
                    self.count += 1
                    is_last = self.count == self.limit and (self.optimal or not self.objective)
                    if is_last:
                        self.stopped = "limit"
                    yield solution
                    if is_last:
                        return
            self.stopped = None
        except TimeoutError:
            self.stopped = "timeout"
            raise
        except MemoryError:
            self.stopped = "memory"
            raise

    def _checked(self) -> Generator[Solution | None, None, None]:
        """Each grid once it has passed every check, and None where the last is proved the best."""
        start = perf_counter()
        try:
            models = {
                encoding: build_model(self.puzzle, encoding, self.deadline, side=self.constraints)
                for encoding in dict.fromkeys(config.encoding for config in self.configs)
            }
        finally:
            self.meter.encode_time += perf_counter() - start
        entrants = [(models[config.encoding], config) for config in self.configs]
        with ExitStack() as stack:
            judge = None
            if self.constraints:
                from .judging import Judge

                judge = stack.enter_context(closing(Judge(entrants[0][0])))
            for grid in stack.enter_context(closing(self._grids(entrants))):
                if grid == PROVED:
                    yield None
                    continue
                solution = checked(self.puzzle, grid, self.meter.solver)
                if judge and (rule := judge.broken_rule(grid)) is not None:
                    cause = f"a grid that breaks the side constraint {quoted(rule)}"
                    raise BackendError(f"{self.meter.solver} gave {cause}")
                yield solution

    def _grids(self, entrants: Sequence[tuple[Model, Config]]) -> Generator[str, None, None]:
        model, config = entrants[0]
        if (grid := model.solved_by_presolve()) is not None:
            yield grid
            yield PROVED
        elif len(entrants) > 1 or is_isolated(config):
            from .isolation import race

            yield from race(entrants, self.limit, self.objective, self.deadline, self.meter)
        elif self.objective:
            yield from best_grids(model, config, self.meter, self.objective)
        else:
            with Search(model, config, self.meter) as search:
                yield from all_grids(search)

    def _best(self) -> Generator[Solution, None, None]:
        """The best solutions once that is proved, or else the best so far when the search ends."""
        assert self.objective
        held, top = list[Solution](), -1
        try:
            with closing(self._checked()) as found:
                for solution in found:
                    if solution is None:
                        self.optimal = True
                    elif (value := score("".join(solution.rows), self.objective)) > top:
                        held, top = [solution], value
                    elif value == top:
                        held.append(solution)
                    while self.optimal and held:
                        yield held.pop(0)
        except (TimeoutError, MemoryError, KeyboardInterrupt):
            yield from held[: self.limit]
            raise

    def result(self, solutions: Sequence[Solution]) -> Result:
        """The outcome so far, with the solutions that the caller kept."""
        if len(solutions) > 1 and len({solution.rows for solution in solutions}) < len(solutions):
            raise BackendError(f"{self.meter.solver} gave the same solution twice")
        aims = self.objective, self.optimal, self.constraints is not None
        return Result(self.puzzle, tuple(solutions), self.stopped, self.meter.read(), *aims)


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
    *,
    constraints: SideConstraints | None = None,
    **options: Unpack[Options],
) -> Generator[Solution, None, None]:
    """Each solution, as it is found. At the time limit it raises `TimeoutError`."""
    return iter(Run(puzzle, limit, solver, timeout, constraints, None, **options))


def solve(
    puzzle: Puzzle,
    limit: int | None = None,
    solver: str | None = None,
    timeout: float | None = None,
    *,
    constraints: SideConstraints | None = None,
    objective: str | None = None,
    **options: Unpack[Options],
) -> Result:
    """Up to `limit` solutions, or all of them, within `timeout` seconds.

    `constraints(model)` may state more than the rules do. With the `objective` "most" or "fewest",
    only the solutions with the most or the fewest filled cells count.

    A time-out gives a result that says so. Ctrl-C raises a `KeyboardInterrupt` whose `result`
    has the solutions found until then.
    """
    run = Run(puzzle, limit, solver, timeout, constraints, objective, **options)
    found: list[Solution] = []
    try:
        with closing(iter(run)) as search:
            found.extend(search)
    except (TimeoutError, MemoryError):
        pass
    except KeyboardInterrupt:
        raise Interrupted(run.result(found)) from None
    return run.result(found)
