"""Sharing one search among workers, so that each solution comes exactly once.

The cubes that are out with workers, and those that wait, never overlap, and together they hold
every solution that has not been reported. A worker's report takes the place of its order in one
step. So where no report comes, the same cubes are simply given out again.
"""

from __future__ import annotations

from collections.abc import Generator, Iterator
from contextlib import closing
from time import perf_counter
from typing import Any

from ...errors import BackendError
from ..backends import is_isolated
from ..checks import checked
from ..results import Meter, Stats
from ..search.listing import Cube
from .crews import Crew, LocalCrew, Lost
from .work import Order, Report, Task, Worker

# Seconds before workers are started, on top of twice the time to load. Workers must learn anew
# what this process has learnt, which costs a list little, and a hard search much.
_LIST_HEAD_START, _HARD_HEAD_START = 0.1, 3
_A_LIST = 30  # solutions
_SLICE, _DASK_SLICE = 0.1, 0.5  # seconds of work in one order
_MOST_LOSSES = 3  # of workers in one place, in a row


def share(
    task: Task, jobs: int, scheduler: Any, limit: int | None, meter: Meter
) -> Generator[Report, None, None]:
    """Each report as it comes. They end when the search is complete."""
    foreman = _Foreman(task, limit, meter)
    if scheduler is not None:
        from .cluster import dask_crew

        with dask_crew(task, scheduler) as crew:
            yield from foreman.direct(crew, _DASK_SLICE)
    elif (grid := task.model.solved_by_presolve()) is not None:
        checked(task.puzzle, grid, task.config.solver)
        yield Report(1, [grid], [], Stats())
        return
    else:
        with closing(LocalCrew(task, jobs)) as local:
            if not is_isolated(task.config):
                yield from foreman.begin_alone(local)
            yield from foreman.direct(local, _SLICE)
    if not foreman.is_done:
        raise TimeoutError("the time limit was reached")


class _Foreman:
    """Keeps the account of the cubes, and gives them to workers as those come free."""

    def __init__(self, task: Task, limit: int | None, meter: Meter) -> None:
        self._task, self._limit, self._meter = task, limit, meter
        self._waiting: list[list[Cube]] = [[Cube([], {})]]
        self._out: dict[int, Order] = {}
        self._losses: dict[int, int] = {}
        self._count = 0

    @property
    def is_done(self) -> bool:
        """Whether every cube has been reported as finished."""
        return not (self._waiting or any(order.cubes for order in self._out.values()))

    def begin_alone(self, crew: Crew) -> Iterator[Report]:
        """Work in this process until a worker is ready. An easy puzzle starts none."""
        start = perf_counter()
        with closing(Worker(self._task)) as worker:
            self._meter.encode_time += perf_counter() - start
            begun = perf_counter() + 2 * self._meter.encode_time
            while self._waiting:
                head_start = _LIST_HEAD_START if self._count >= _A_LIST else _HARD_HEAD_START
                if not self._out and perf_counter() >= begun + head_start:
                    for place in range(crew.size()):
                        self._give(crew, place, Order([]))  # which has it load the task
                start = perf_counter()
                try:
                    report = worker.carry_out(self._order(self._waiting[0], _SLICE / 5))
                finally:
                    self._meter.solve_time += perf_counter() - start
                self._waiting = [report.rest] if report.rest else []
                yield self._booked(report)
                if self._out and (loaded := crew.collect(0.0002)):
                    for place in loaded:
                        del self._out[place]
                    return

    def direct(self, crew: Crew, seconds: float) -> Iterator[Report]:
        """Keep the crew at work until all is done, or the time is up."""
        deadline = self._task.model.deadline
        while not self.is_done and deadline.remaining():
            start = perf_counter()
            self._hand_out(crew, {}, seconds)
            try:
                outcomes = crew.collect(min(0.2, deadline.remaining()))
            finally:
                self._meter.solve_time += perf_counter() - start
            reports = [self._booked(x) for x in outcomes.values() if isinstance(x, Report)]
            rests = {place: self._rest(place, outcome) for place, outcome in outcomes.items()}
            self._hand_out(crew, rests, seconds)  # first, so that nobody waits for the caller
            yield from reports

    def _rest(self, place: int, outcome: Report | Lost) -> list[Cube]:
        """The cubes that are left of a worker's order."""
        order = self._out.pop(place)
        if isinstance(outcome, Report):
            self._losses[place] = 0
            return outcome.rest
        self._losses[place] = self._losses.get(place, 0) + 1
        if self._losses[place] > _MOST_LOSSES:
            raise BackendError(f"the workers keep dying: {outcome}")
        return order.cubes

    def _hand_out(self, crew: Crew, rests: dict[int, list[Cube]], seconds: float) -> None:
        """A worker goes on with its own cubes, less the oldest and largest, for those with none."""
        hands = {place: cubes for place, cubes in rests.items() if cubes}
        idle = [p for p in range(crew.size()) if p not in self._out and p not in hands]
        while idle and self._waiting:
            hands[idle.pop()] = self._waiting.pop()
        while idle and len(fullest := max(hands.values(), key=len, default=[])) > 1:
            hands[idle.pop()] = [fullest.pop(0)]
        for number, (place, cubes) in enumerate(hands.items()):
            self._give(crew, place, self._order(cubes, seconds)._replace(split=number < len(idle)))

    def _order(self, cubes: list[Cube], seconds: float) -> Order:
        """The first solutions come back one by one, so that a time limit loses none of a few."""
        wanted = self._count if self._limit is None else min(self._count, self._limit - self._count)
        return Order(cubes, seconds, max(1, wanted))

    def _give(self, crew: Crew, place: int, order: Order) -> None:
        self._out[place] = order
        crew.give(place, order)

    def _booked(self, report: Report) -> Report:
        meter, stats = self._meter, report.stats
        self._count += report.found
        meter.variables, meter.clauses = stats.variables, stats.clauses
        meter.native_constraints = stats.native_constraints
        meter.calls, meter.cuts = meter.calls + stats.calls, meter.cuts + stats.cuts
        meter.conflicts = (meter.conflicts or 0) + (stats.conflicts or 0)
        return report
