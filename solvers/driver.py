"""From a puzzle to its checked solutions."""

from __future__ import annotations

from collections.abc import Generator, Iterable, Sequence
from contextlib import closing
from functools import partial
from itertools import accumulate
from time import perf_counter
from typing import TYPE_CHECKING, Any, TypeVar, Unpack

from ..core.guard import STOPS, guarded, reason_for, unless_interrupted
from ..core.limits import check_jobs, check_limit, check_timeout
from ..core.memory import rarely_collecting
from ..core.puzzle import Puzzle, Solution
from ..encoder.model import Model
from ..encoder.side import SideConstraints
from ..errors import BackendError, OptionError, quoted
from .backends import DEFAULT, engine_for, is_isolated
from .checks import Checker, checked
from .encoders import Encoder
from .engine import Config
from .entrance import configs_for, model_for
from .guides import NO_OTHER
from .options import Options, check_sharing
from .results import Meter, Result
from .search.handover import grids_in_stages
from .search.listing import metered
from .search.optimum import PROVED, best_grids, score
from .search.trials import trial_grids
from .search.warm import WarmSolvers

if TYPE_CHECKING:
    from .parallel.sharing import Report

T = TypeVar("T")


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
        *,
        jobs: int | None = None,
        scheduler: Any = None,
        encoder: Encoder | None = None,
        warm: WarmSolvers | None = None,
        **options: Unpack[Options],
    ) -> None:
        check_limit(limit)
        check_jobs(jobs)
        check_timeout(timeout)
        if objective not in (None, "most", "fewest"):
            raise OptionError(f"the objective is 'most' or 'fewest', not {quoted(objective)}")
        self.puzzle, self.limit, self.timeout = puzzle, limit, timeout
        self.constraints, self.objective = constraints, objective
        #: Whether it is proved that no solution is better than those handed out.
        self.optimal = False
        self.configs = configs_for(puzzle, solver, options, encoder)
        self.jobs, self.scheduler = jobs or 1, scheduler
        self._is_shared = self.jobs > 1 or scheduler is not None
        if self._is_shared:
            check_sharing(self.configs, objective, jobs, scheduler)
        if not is_isolated(self.configs[0]):
            engine_for(self.configs[0])  # imported now, so that no time limit pays for that
        is_usual = solver in (None, DEFAULT) and all(x is None for x in options.values())
        is_plain = not (constraints or objective or encoder or self._is_shared)
        self._warm = warm if is_usual and is_plain else None
        self.meter = Meter(self.configs[0].solver)
        self.count = 0
        #: Why the search has not finished, as in `Result.stopped`.
        self.stopped: str | None = "interrupt"

    def __iter__(self) -> Generator[Solution, None, None]:
        """Each solution as it is found. A time-out raises `TimeoutError`."""
        try:
            found = self.guarded(self._checked())
            if self.objective:
                found = self._best(found)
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
        except STOPS as stop:
            self.stopped = reason_for(stop)
            raise

    def guarded(self, work: Generator[T, None, None]) -> Generator[T, None, None]:
        """The items of some work on this run, under its time limit."""
        stays_here = self.constraints is not None or self.scheduler is not None
        return guarded(work, self.timeout, None if stays_here else self.puzzle, self.meter)

    def tally(self) -> Generator[int, None, None]:
        """The number of solutions, whenever it has grown. This is work for `guarded`."""
        if self._is_shared:
            model = self._model(self.configs[0])
            with closing(self._shared(model, sends_grids=False)) as reports:
                yield from accumulate(report.found for report in reports)
        else:
            with closing(self._checked()) as found:
                yield from (count for count, _ in enumerate(filter(None, found), 1))

    def _checked(self) -> Generator[Solution | None, None, None]:
        """Each grid once it has passed every check, and None where the last is proved the best."""
        puzzle, model, tried = self.puzzle, self._model(self.configs[0]), list[str]()
        if self._is_shared:
            with closing(self._shared(model, sends_grids=True)) as reports:
                for report in reports:  # whose grids the worker has checked
                    yield from (Solution(puzzle, model.layout.rows(x)) for x in report.grids)
            return
        if (
            self._warm
            and (grids := self._warm.settle(model, self.configs[0], self.meter)) is not None
        ):
            yield from (checked(puzzle, x, self.meter.solver, model.layout) for x in grids)
            return
        for grid in self._trials(model):
            if grid == NO_OTHER:
                return
            tried.append(grid)
            yield checked(puzzle, grid, self.meter.solver)
        found = self._grids(model, tried)
        with closing(Checker(puzzle, model)) as checker, closing(found):
            for grid in found:
                yield None if grid == PROVED else checker.passed(grid, self.meter.solver)

    def _trials(self, model: Model) -> Iterable[str]:
        config = self.configs[0]
        is_plain = self.constraints is None and not self.objective
        if not is_plain or is_isolated(config):
            return ()
        smaller = partial(model_for, self.puzzle, config, None)
        return metered(trial_grids(smaller, model, config, self.meter), self.meter)

    def _model(self, config: Config) -> Model:
        start, is_alone = perf_counter(), len(self.configs) == 1 and not is_isolated(config)
        is_plain = config.guide and is_alone and self.constraints is None and not self.objective
        # Only the kind's own encoder, in a search that stays here, knows the smaller layout.
        is_own = config.encoder is None and not self._is_shared
        layout = self.puzzle.search_layout if is_plain and is_own else None
        try:
            return model_for(self.puzzle, config, self.constraints, None, layout)
        finally:
            self.meter.encode_time += perf_counter() - start

    def _shared(self, model: Model, sends_grids: bool) -> Generator[Report, None, None]:
        from .parallel.sharing import Task, share

        task = Task(model, self.configs[0], partial(Checker, self.puzzle), sends_grids)
        trials = (grid for grid in self._trials(model) if grid != NO_OTHER)
        yield from share(task, trials, self.jobs, self.scheduler, self.limit, self.meter)

    def _grids(self, model: Model, tried: list[str]) -> Generator[str, None, None]:
        config = self.configs[0]
        if (grid := model.solved_by_presolve()) is not None:
            if grid not in tried:
                yield grid
            yield PROVED
        elif len(self.configs) > 1 or is_isolated(config):
            from .parallel.race import Race

            elsewhere = partial(model_for, self.puzzle)
            race = Race(self.configs, self._model, elsewhere, self.limit, self.objective)
            with closing(race.grids(model, self.meter)) as grids:
                yield from (grid for grid in grids if grid not in tried)
        elif self.objective:
            yield from best_grids(model, config, self.meter, self.objective)
        else:
            yield from grids_in_stages(model, config, self.meter, tried, self._model)

    def _best(
        self, found: Generator[Solution | None, None, None]
    ) -> Generator[Solution | None, None, None]:
        """The best solutions once that is proved, or else the best so far when the search ends."""
        grid_of = self.puzzle.answer_layout.grid
        assert self.objective
        held, top = list[Solution](), -1
        try:
            with closing(found):
                for solution in found:
                    if solution is None:
                        self.optimal = True
                    elif (value := score(grid_of(solution.rows), self.objective)) > top:
                        held, top = [solution], value
                    elif value == top:
                        held.append(solution)
                    while self.optimal and held:
                        yield held.pop(0)
        except STOPS:
            yield from held[: self.limit]
            raise

    def finished(self) -> Result:
        """Run to the end, or to a limit, and return the result."""
        found: list[Solution] = []
        try:
            with rarely_collecting(), closing(iter(self)) as search:
                found.extend(search)
        except STOPS as stop:
            self.stopped = reason_for(stop)
        return unless_interrupted(self.result(found), self.stopped)

    def result(self, solutions: Sequence[Solution]) -> Result:
        """The outcome so far, with the solutions that the caller kept."""
        if len(solutions) > 1 and len({solution.rows for solution in solutions}) < len(solutions):
            raise BackendError(f"{self.meter.solver} gave the same solution twice")
        aims = self.objective, self.optimal, self.constraints is not None
        return Result(self.puzzle, tuple(solutions), self.stopped, self.meter.read(), *aims)


def solutions(
    puzzle: Puzzle,
    limit: int | None = None,
    solver: str | None = None,
    timeout: float | None = None,
    *,
    constraints: SideConstraints | None = None,
    jobs: int | None = None,
    scheduler: Any = None,
    **options: Unpack[Options],
) -> Generator[Solution, None, None]:
    """Each solution, as it is found. At the time limit it raises `TimeoutError`."""
    settings = puzzle, limit, solver, timeout, constraints, None
    return iter(Run(*settings, jobs=jobs, scheduler=scheduler, **options))


def solve(
    puzzle: Puzzle,
    limit: int | None = None,
    solver: str | None = None,
    timeout: float | None = None,
    *,
    constraints: SideConstraints | None = None,
    objective: str | None = None,
    jobs: int | None = None,
    scheduler: Any = None,
    encoder: Encoder | None = None,
    **options: Unpack[Options],
) -> Result:
    """Up to `limit` solutions, or all of them, within `timeout` seconds.

    `constraints(model)` may state more than the rules do. With the `objective` "most" or "fewest",
    only the solutions with the most or the fewest filled cells count. `jobs` processes share the
    search, or the workers of `scheduler`, which is a Dask address or client. An `encoder` takes
    the place of the kind's own.

    A time-out gives a result that says so. Ctrl-C raises a `KeyboardInterrupt` whose `result`
    has the solutions found until then.
    """
    settings = puzzle, limit, solver, timeout, constraints, objective
    return Run(*settings, jobs=jobs, scheduler=scheduler, encoder=encoder, **options).finished()


def solve_many(
    puzzles: Iterable[Puzzle],
    limit: int | None = None,
    solver: str | None = None,
    timeout: float | None = None,
    **options: Unpack[Options],
) -> Generator[Result, None, None]:
    """Yield what `solve` returns for each puzzle in turn. The `timeout` is for each one.

    Small puzzles of one kind and size share a solver, which is several times as fast. Only the
    `stats` of a result depend on the puzzles before it.
    """
    with WarmSolvers() as warm:
        for puzzle in puzzles:
            yield Run(puzzle, limit, solver, timeout, warm=warm, **options).finished()
