"""A worker's side of a shared search: one slice of time at a time, on a solver that it keeps."""

from __future__ import annotations

import pickle
from collections.abc import Iterator
from contextlib import ExitStack, closing, suppress
from time import perf_counter
from typing import NamedTuple

from ...core.puzzle import Puzzle
from ...encoder.model import Model
from ...errors import PencilsatError
from ..checks import Checker
from ..engine import Config
from ..results import Stats
from ..search.listing import Cube, CubeLister, evenest_variable, halves
from .lookahead import Lookahead
from .pausing import Paused, PausingSearch


class Task(NamedTuple):
    """The search that is shared."""

    puzzle: Puzzle
    model: Model
    config: Config
    sends_grids: bool


class Order(NamedTuple):
    """Work on these cubes, the last first, for about so long or until so many are found."""

    cubes: list[Cube]
    seconds: float = 0
    most: int = 1
    #: Whether to split the one cube instead, because another worker has none.
    split: bool = False


class Report(NamedTuple):
    """An order's checked solutions, and the cubes that hold all its others."""

    found: int
    grids: list[str]
    rest: list[Cube]
    stats: Stats  #: of this order alone


class Worker:
    """A task, loaded into a solver. Close it afterwards."""

    def __init__(self, task: Task) -> None:
        self._task, self._resources = task, ExitStack()
        self._search = self._resources.enter_context(PausingSearch(task.model, task.config))
        self._checker = self._resources.enter_context(closing(Checker(task.puzzle, task.model)))
        self._lister = CubeLister(self._search)
        self._lookahead: Lookahead | None = None
        self._found = 0
        if self._search.lowering.lazy:
            self._search.stay_near()

    def close(self) -> None:
        """Free the solvers."""
        self._resources.close()

    def carry_out(self, order: Order) -> Report:
        """Do what the order says. It is left as it was, and may be given again."""
        meter, conflicts = self._search.meter, self._search.conflicts()
        meter.calls = meter.cuts = 0
        pending = [Cube(cube.literals, dict(cube.found)) for cube in order.cubes]
        if order.split and (parts := self._halves(*pending)):
            pending, grids = parts, []
        else:
            grids = self._list(pending, order)
        stats = meter.read()._replace(conflicts=self._search.conflicts() - conflicts)
        return Report(len(grids), grids if self._task.sends_grids else [], pending, stats)

    def _list(self, pending: list[Cube], order: Order) -> list[str]:
        search, grids = self._search, list[str]()
        search.pause_at, search.has_news = perf_counter() + order.seconds, False
        if pending:  # only what an order brings is sure to have been counted
            self._lister.block_for_good(pending[-1])
        with suppress(Paused), closing(self._lister.grids(pending)) as found:
            for grid in found:
                self._checker.passed(grid, search.config.solver)
                grids.append(grid)
                search.has_news = True
                self._found += 1
                if self._found == 2:
                    search.expect_many()
                if len(grids) == order.most or perf_counter() >= search.pause_at:
                    break
        return grids

    def _halves(self, cube: Cube) -> list[Cube]:
        answer = self._task.model.answer
        if len(cube.found) > 1:
            return halves(answer, cube, evenest_variable(answer, cube))
        if not self._lookahead:
            self._lookahead = self._resources.enter_context(closing(Lookahead(self._task.model)))
        variable = self._lookahead.best_variable(cube.literals)
        return halves(answer, cube, variable) if variable else []


_loaded: dict[bytes, Worker] = {}


def serve(task: bytes, order: Order) -> Iterator[Report | PencilsatError]:
    """In a child, which only ever has one task. An error is sent as a value, unlike a death."""
    try:
        if task not in _loaded:
            _loaded[task] = Worker(pickle.loads(task))
        yield _loaded[task].carry_out(order)
    except PencilsatError as error:
        yield error
