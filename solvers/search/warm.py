"""One solver for many puzzles of a kind and size, with what the size decides loaded only once.

A puzzle's own clauses, its given cells too, hold under a *switch*. That is assumed for this one
puzzle, and then turned off for good, with all that was learnt from those clauses. Such a solver
only ever settles that a puzzle has one solution or none, since that does not depend on the puzzles
before it. Which of several solutions it finds first would. So all else is left to a search of the
puzzle's own.
"""

from collections.abc import Hashable, Sequence
from time import perf_counter
from typing import Self

from ...encoder.constraints import Clause, Clauses, Connected, Constraint, Region
from ...encoder.model import Model
from ..engine import Config, Steerable
from ..results import Meter
from .loop import Search

_SOLVER = "minicard"  # which can go on from its last grid, and keeps to an allowance of conflicts
_MOST_SOLVERS = 32
_MOST_PUZZLES = 200  # for one solver, which each switch slows a little
_CONFLICTS = 500  # for one call


class WarmSolvers:
    """The solvers that a run of puzzles shares. Use it in a `with` block, which frees them."""

    def __init__(self) -> None:
        #: By what it has loaded. A formula that has been seen only once has no solver yet.
        self._solvers: dict[Hashable, _WarmSolver | None] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for key in list(self._solvers):
            self._drop(key)

    def settle(self, model: Model, config: Config, meter: Meter) -> list[str] | None:
        """Return the grid of the only solution, or no grid if there is none. None says nothing."""
        shared, own = model.by_size_and_own()
        if not shared or model.known or not all(isinstance(x, Clauses | Region) for x in own):
            return None
        regions = [x for x in own if not isinstance(x, Clauses)]
        if not all(isinstance(x, Connected) for x in regions):
            return None
        key = model.layout, config.solver, config.encoding, *model.size_keys, model.top, *regions
        if key not in self._solvers:
            if len(self._solvers) == _MOST_SOLVERS:
                self._drop(next(iter(self._solvers)))
            self._solvers[key] = None
            return None
        is_fit = False
        try:
            solver = self._solvers[key] or _WarmSolver(model.only([*shared, *regions]), config)
            self._solvers[key] = solver
            grids = solver.first_two(model, own, meter)
            is_fit = grids is not None and solver.puzzles < _MOST_PUZZLES
            if grids is None or len(grids) > 1:
                return None
            meter.solver = _SOLVER
            return grids
        finally:
            if not is_fit:  # also after a time-out or Ctrl-C, which leave it in no known state
                self._drop(key)
                self._solvers[key] = None

    def _drop(self, key: Hashable) -> None:
        if solver := self._solvers.pop(key):
            solver.close()


class _WarmSolver:
    def __init__(self, shared: Model, config: Config) -> None:
        encoding = config.encoding._replace(cardinality="native")
        self._search = Search(shared, Config(_SOLVER, encoding)).__enter__()
        self._search.stay_near()
        self._conflicts = self.puzzles = 0
        #: Whether its cuts follow from the board alone, and so hold for later puzzles too.
        self._keeps_cuts = all(
            isinstance(x, Connected) and x.shape == "web" for x in self._search.lowering.lazy
        )

    def close(self) -> None:
        self._search.engine.close()

    def first_two(self, model: Model, own: Sequence[Constraint], meter: Meter) -> list[str] | None:
        """Return up to two of a puzzle's grids, or None if a call proves hard."""
        start, search = perf_counter(), self._search
        engine, lowering, switch = search.engine, search.lowering, search.lowering.new()
        solver: Steerable = engine  # type: ignore[assignment]
        lowering.model, self.puzzles = model, self.puzzles + 1
        clauses = [clause for x in own if isinstance(x, Clauses) for clause in x.clauses]
        assumed = [switch]
        engine.add(_switched(clauses, switch))
        meter.variables, meter.clauses = search.meter.variables, search.meter.clauses + len(clauses)
        meter.native_constraints = search.meter.native_constraints
        loaded, grids = perf_counter(), list[str]()
        meter.encode_time += loaded - start

        is_satisfiable: bool | None = True
        while len(grids) < 2:
            meter.calls += 1
            if not (is_satisfiable := solver.attempt(assumed, _CONFLICTS)):
                break
            grid = solver.last_grid()
            if cuts := lowering.cuts(grid):
                meter.cuts += len(cuts)
                engine.add(cuts if self._keeps_cuts else _switched(cuts, switch))
            else:
                grids.append(grid)
                engine.add(_switched([model.answer.blocking_clause(grid)], switch))
        engine.add([(-switch,)])
        before, self._conflicts = self._conflicts, solver.conflicts()
        meter.conflicts = (meter.conflicts or 0) + self._conflicts - before
        meter.solve_time += perf_counter() - loaded
        return None if is_satisfiable is None else grids


def _switched(clauses: Sequence[Clause], switch: int) -> list[Clause]:
    return [(*clause, -switch) for clause in clauses]
