"""Sharing one list among workers, so that each solution comes exactly once.

The workers' cubes never overlap, and together they hold every solution that has not been reported.
A worker's report takes the place of its order in one step. So where no report comes, the same order
is simply given again.

Workers share no learnt clauses, so splitting does not speed up a proof. Until it has proved to be a
list, the search stays whole and in one process, and goes just as it would with no workers.
"""

import pickle
from collections import defaultdict
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, suppress
from functools import cache, cached_property
from time import perf_counter
from typing import Any, NamedTuple

from ...core.process.child import SHORT_WAIT
from ...core.process.packing import pack
from ...core.process.pool import LocalPool, Pool, Work
from ...encoder.model import Model
from ...errors import BackendError, PencilsatError
from ..backends import engine_for, is_isolated
from ..checks import Checker
from ..engine import Config
from ..results import Meter, Stats
from ..search.listing import Cube, CubeLister, evenest_variable, halves, metered
from ..search.loop import OutOfConflicts, Search
from .loading import preload

_A_LIST = 30  # solutions, and no more than a `CubeLister` blocks for good
_HEAD_START = 0.1  # seconds before workers are started, on top of twice the time to load
_SLICE, _DASK_SLICE = 0.1, 0.5  # seconds of work in one order
_HARD_CALL = 1500  # conflicts


class Task(NamedTuple):
    """The search that is shared."""

    model: Model
    config: Config
    checker: Callable[[Model], Checker]
    sends_grids: bool

    @property
    def worker(self) -> str:
        """The name of a child that works on it."""
        return f"a {self.config.solver} worker"


class _Order(NamedTuple):
    """Work on these cubes, the last first, for about so long or until so many are found."""

    cubes: list[Cube]
    seconds: float  #: with none, the worker only loads the task
    most: int
    calls: int  #: of the solver so far, from which a guide draws its seeds


class Report(NamedTuple):
    """An order's checked solutions, and the cubes that hold all its others."""

    found: int
    grids: list[str]
    rest: list[Cube]
    stats: Stats  #: of this order alone


def share(
    task: Task, trials: Iterable[str], jobs: int, scheduler: Any, limit: int | None, meter: Meter
) -> Generator[Report, None, None]:
    """Each report as it comes, beginning with the grids of `trials`, until the list is complete."""
    ledger = _Ledger(task, limit, meter)
    yield from ledger.known(trials)
    if scheduler is not None:
        from ...core.process.dask import dask_pool

        with dask_pool(scheduler, stateful=True) as cluster:
            yield from ledger.direct(cluster, _DASK_SLICE)
    elif (grid := task.model.solved_by_presolve()) is not None:
        yield from ledger.known([grid])
    else:
        with closing(LocalPool(jobs)) as pool:
            if is_isolated(task.config):
                preload(task.worker, engine_for, task.config)
            else:
                yield from ledger.begin_alone(pool)
            yield from ledger.direct(pool, _SLICE)


class _Ledger:
    """Keeps the account of the cubes, and gives them to workers as those come free."""

    def __init__(self, task: Task, limit: int | None, meter: Meter) -> None:
        self._task, self._limit, self._meter = task, limit, meter
        #: By the worker's place in the pool.
        self._cubes = defaultdict[int, list[Cube]](list, {0: [Cube([], {})]})
        self._busy: set[int] = set()
        self._count = 0

    @property
    def is_done(self) -> bool:
        """Whether every cube has been reported as finished."""
        return not any(self._cubes.values())

    def known(self, grids: Iterable[str]) -> Iterator[Report]:
        """Take in solutions that were found before the search began."""
        model, (whole,) = self._task.model, self._cubes[0]
        with closing(self._task.checker(model)) as checker:
            for grid in grids:
                checker.passed(grid, self._task.config.solver)
                whole.found[grid] = model.answer.blocking_clause(grid)
                self._count += 1
                yield Report(1, [grid], [whole], Stats())

    def begin_alone(self, pool: Pool) -> Iterator[Report]:
        """Work in this process until a worker is ready. Only a list that lasts starts any."""
        cubes, loaded = self._cubes.pop(0), list[int]()
        with closing(_Worker(self._task, self._meter)) as worker:
            head_start = perf_counter() + 2 * self._meter.encode_time + _HEAD_START
            while cubes and not loaded:
                if self._count >= _A_LIST and not self._busy and perf_counter() >= head_start:
                    for place in range(pool.size()):
                        self._give(pool, place, 0)
                report = worker.carry_out(self._order(cubes, _SLICE / 5))
                cubes, self._count = report.rest, self._count + report.found
                yield report
                loaded = list(self._collect(pool, 0)) if self._busy else []
        if cubes:
            self._cubes[loaded[0]] = cubes

    def direct(self, pool: Pool, seconds: float) -> Iterator[Report]:
        """Keep the pool at work until all is done."""
        self._hand_out(pool, 0)  # so that the meter has the formula's size, however hard it is
        while not self.is_done:
            start = perf_counter()
            self._hand_out(pool, seconds)
            try:
                reports = self._collect(pool, SHORT_WAIT)
            finally:
                self._meter.solve_time += perf_counter() - start
            self._hand_out(pool, seconds)  # first, so that nobody waits for the caller
            yield from reports.values()

    def _collect(self, pool: Pool, seconds: float) -> dict[int, Report]:
        reports = {}
        for place, report, _ in pool.collect(seconds):
            if isinstance(report, PencilsatError):
                raise report
            self._busy.remove(place)
            self._book(report)
            self._cubes[place], reports[place] = report.rest, report
        return reports

    def _hand_out(self, pool: Pool, seconds: float) -> None:
        """A worker goes on with its own cubes, less the oldest and largest, for those with none."""
        hands = {p: cubes for p, cubes in self._cubes.items() if cubes and p not in self._busy}
        for place in range(pool.size()):
            if hands and place not in hands and place not in self._busy:
                fullest = max(hands.values(), key=lambda cubes: (len(cubes), len(cubes[0].found)))
                if len(fullest) == 1 and len(fullest[0].found) > 1 and self._count >= _A_LIST:
                    answer, cube = self._task.model.answer, fullest.pop()
                    fullest += halves(answer, cube, evenest_variable(answer, cube))
                if len(fullest) > 1:
                    hands[place] = self._cubes[place] = [fullest.pop(0)]
        for place in hands:
            self._give(pool, place, seconds)

    def _give(self, pool: Pool, place: int, seconds: float) -> None:
        arguments = self._packed, self._order(self._cubes[place], seconds)
        pool.start(place, Work(self._task.worker, _serve, arguments, retried=(BackendError,)))
        self._busy.add(place)

    @cached_property
    def _packed(self) -> bytes:
        return pack(self._task, "the search")

    def _order(self, cubes: list[Cube], seconds: float) -> _Order:
        """An order at most doubles the list, so that a time limit loses little of a short one."""
        wanted = self._count if self._limit is None else min(self._count, self._limit - self._count)
        return _Order(cubes, seconds, max(1, wanted), self._meter.calls)

    def _book(self, report: Report) -> None:
        meter, stats = self._meter, report.stats
        self._count += report.found
        meter.variables, meter.clauses = stats.variables, stats.clauses
        meter.native_constraints = stats.native_constraints
        meter.calls, meter.cuts = meter.calls + stats.calls, meter.cuts + stats.cuts
        meter.conflicts = (meter.conflicts or 0) + (stats.conflicts or 0)


# ---- A worker's side: one order at a time, on a solver that it keeps.


class _Search(Search):
    """While solutions wait to be reported, it raises `OutOfConflicts` rather than hold them up."""

    report_by: float | None = None

    def propose(self, assumptions: Sequence[int] = (), conflicts: int | None = None) -> str | None:
        if self.report_by is None:
            return super().propose(assumptions, conflicts)
        if perf_counter() >= self.report_by:
            raise OutOfConflicts
        return super().propose(assumptions, _HARD_CALL)

    def conflicts(self) -> int:
        """The conflicts so far, or 0 if the engine does not count them."""
        return self._conflicts + (self.engine.conflicts() or 0)


class _Worker:
    """A task, loaded into a solver. Close it afterwards."""

    def __init__(self, task: Task, meter: Meter | None = None) -> None:
        self._task, self._resources = task, ExitStack()
        self._search = self._resources.enter_context(_Search(task.model, task.config, meter))
        self._checker = self._resources.enter_context(closing(task.checker(task.model)))
        self._lister = CubeLister(self._search)
        self._found = 0
        if self._search.lowering.lazy:
            self._search.stay_near()

    def close(self) -> None:
        """Free the solvers."""
        self._resources.close()

    def carry_out(self, order: _Order) -> Report:
        """Do what the order says. It is left as it was, and may be given again."""
        search, meter = self._search, self._search.meter
        meter.calls, search.report_by = order.calls, None
        cuts, conflicts = meter.cuts, search.conflicts()
        pending = [Cube(cube.literals, dict(cube.found)) for cube in order.cubes]
        grids, end = list[str](), perf_counter() + order.seconds
        with suppress(OutOfConflicts), closing(self._grids(pending)) as found:
            if order.seconds:
                for grid in metered(found, meter):
                    self._checker.passed(grid, search.config.solver)
                    grids.append(grid)
                    search.report_by = end
                    self._found += 1
                    if self._found == 2:
                        search.expect_many()
                    if len(grids) == order.most or perf_counter() >= end:
                        break
        calls, conflicts = meter.calls - order.calls, search.conflicts() - conflicts
        stats = meter.read()._replace(calls=calls, cuts=meter.cuts - cuts, conflicts=conflicts)
        return Report(len(grids), grids if self._task.sends_grids else [], pending, stats)

    def _grids(self, pending: list[Cube]) -> Generator[str, None, None]:
        """The cubes' new solutions. Until they make a list, that is only the next one."""
        search, cube = self._search, pending[-1]
        self._lister.block_for_good(cube)  # only what an order brings is sure to have been counted
        if cube.literals or len(cube.found) >= _A_LIST:
            yield from self._lister.grids(pending)
            return
        # With no cube and no switch to assume, the call follows the guide.
        if cube.found and not self._found:
            search.begin_near(list(cube.found)[-1])
        if (grid := search.find()) is None:
            pending.clear()
        else:
            cube.found[grid] = search.model.answer.blocking_clause(grid)
            yield grid


@cache
def _loaded(task: bytes) -> _Worker:
    return _Worker(pickle.loads(task))


def _serve(task: bytes, order: _Order) -> Report | PencilsatError:
    """In a child, which only ever has one task. An error is a value, so that it is not retried."""
    try:
        return _loaded(task).carry_out(order)
    except PencilsatError as error:
        return error
