"""The loop of solver calls: cut off disconnected grids, block found ones, and go on."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterator, Sequence
from time import perf_counter
from types import TracebackType
from typing import Self

from ..core.registry import resolve
from ..encoder.lower.cardinality import is_plain
from ..encoder.lower.lowering import Lowering
from ..encoder.model import Clause, Clauses, Connected, Constraint, Count, Line, Model
from .backends import find_backend
from .engine import Config, Engine
from .engines.cdcl import Cdcl
from .results import Meter

_FEW_ROUNDS = 3  # of cuts; a search that needs more is finding them one by one
_PLAINLY_BLOCKED = 30  # solutions whose blocking clauses stay for good
_IN_ONE_CUBE = 100  # solutions after which a part of the search is split in two
_MOST_SWITCHES = 200  # retired ones in one engine; more where it is slow to load


class Search:
    """A model loaded into an engine. Use it in a `with` block, which frees the engine."""

    def __init__(self, model: Model, config: Config, meter: Meter | None = None) -> None:
        self.model, self.config = model, config
        self.meter = meter or Meter(config.solver)
        #: Called with each disconnected grid and the cuts that it led to.
        self.on_cuts: Callable[[str, list[Clause]], object] | None = None
        self._backend = find_backend(config.solver)
        self._conflicts = 0  # of the engines before this one
        self._prepare()

    def _prepare(self) -> None:
        make = self._backend.load()
        if self.config.encoding.connectivity == "propagator":
            make = resolve(".solvers.engines.propagator:Propagating")
        self.lowering = Lowering(self.model, self.config.encoding, self._is_native)
        self.engine: Engine = make(self.config, self.lowering, self.meter)

    def __enter__(self) -> Self:
        start = perf_counter()
        try:
            self._load()
        except BaseException:
            self.engine.close()
            raise
        finally:
            self.meter.encode_time += perf_counter() - start
        return self

    def __exit__(self, kind: object, error: object, trace: TracebackType | None) -> None:
        conflicts = self.engine.conflicts()
        self.meter.conflicts = None if conflicts is None else self._conflicts + conflicts
        self.engine.close()

    def _is_native(self, constraint: Constraint) -> bool:
        encoding = self.config.encoding
        if isinstance(constraint, Count):
            return encoding.cardinality == "native" and (
                self._backend.paradigm != "SAT" or not (constraint.when or is_plain(constraint))
            )
        if isinstance(constraint, Line):
            return encoding.lines == "native" and not constraint.when
        return isinstance(constraint, Connected) and encoding.connectivity == "native"

    def _load(self) -> None:
        engine, meter, shuffle = self.engine, self.meter, None
        meter.clauses = meter.native_constraints = 0
        if self.config.seed is not None:
            from random import Random

            shuffle = Random(self.config.seed).sample
        for item in self.lowering:
            if isinstance(item, Clauses):
                engine.add(shuffle(item.clauses, len(item.clauses)) if shuffle else item.clauses)
                meter.clauses += len(item.clauses)
            else:
                self.model.deadline.check()
                engine.post(item)
                meter.native_constraints += 1
        meter.variables = self.lowering.top

    def find(self, assumptions: Sequence[int] = ()) -> str | None:
        """A connected grid that has not been blocked, or None if there is none.

        Only `Cdcl` engines take assumptions.
        """
        engine, first = self.engine, self.meter.calls
        while True:
            self.meter.calls += 1
            grid = engine.solve(assumptions) if isinstance(engine, Cdcl) else engine.solve()
            if grid is None or not (cuts := self.lowering.cuts(grid)):
                return grid
            self.meter.cuts += len(cuts)
            if self.on_cuts:
                self.on_cuts(grid, cuts)
            engine.add(cuts)
            if self.meter.calls == first + _FEW_ROUNDS and isinstance(engine, Cdcl):
                engine.provoke_cuts()

    def core(self) -> set[int]:
        """The assumptions that sufficed for the last `find` to fail."""
        assert isinstance(self.engine, Cdcl)
        return set(self.engine.core())

    def grids(self) -> Generator[str, None, None]:
        """Every solution's grid, each once. The caller's time between two is not metered."""
        grids = self._grids()
        while True:
            start = perf_counter()
            try:
                grid = next(grids, None)
            finally:
                self.meter.solve_time += perf_counter() - start
            if grid is None:
                return
            yield grid

    def _grids(self) -> Iterator[str]:
        if (own := self.engine.enumerate()) is not None:
            yield from own
            return
        if self.lowering.lazy and isinstance(self.engine, Cdcl):
            self.engine.stay_near()  # a cut seldom changes more than its own corner of the grid
        blocked: list[Clause] = []
        while (grid := self.find()) is not None:
            yield grid
            blocked.append(self.model.blocking_clause(grid))
            self.engine.add(blocked[-1:])
            if isinstance(self.engine, Cdcl):
                if len(blocked) == 2:
                    self.engine.expect_many()
                if len(blocked) == _PLAINLY_BLOCKED:
                    yield from self._grids_by_cubes(blocked)
                    return

    def _grids_by_cubes(self, first: Sequence[Clause]) -> Iterator[str]:
        """List the rest part by part, so that blocking clauses do not pile up.

        A *cube* fixes some cells by assumption. Its blocking clauses hold under a switch, which is
        turned off for good when the cube is finished or split. Cubes do not overlap, and a half
        inherits the solutions already found in it, so none is listed twice.
        """
        block = self.model.blocking_clause
        pending: list[tuple[list[int], dict[str, Clause]]] = [([], {})]
        while pending:
            cube, found = pending.pop()
            if self.lowering.top > self.meter.variables + _MOST_SWITCHES + self.meter.clauses // 50:
                self._start_afresh(first)
            switch, add = self.lowering.new(), self.engine.add
            add([(-switch, *clause) for clause in found.values()])
            assumptions = [switch, *cube]
            while len(found) < _IN_ONE_CUBE and (grid := self.find(assumptions)) is not None:
                yield grid
                found[grid] = block(grid)
                add([(-switch, *found[grid])])
            add([(-switch,)])
            if len(found) == _IN_ONE_CUBE:
                cell = _splitting_cell(list(found))
                for literal, symbol in ((cell, "#"), (-cell, ".")):
                    half = {grid: c for grid, c in found.items() if grid[cell - 1] == symbol}
                    pending.append(([*cube, literal], half))

    def _start_afresh(self, blocked: Sequence[Clause]) -> None:
        """Load a new engine. A solver cannot forget a variable, and each one slows every call."""
        old, self._conflicts = self.engine, self._conflicts + (self.engine.conflicts() or 0)
        self._prepare()
        old.close()
        self._load()
        self.engine.add(blocked)
        assert isinstance(self.engine, Cdcl)
        self.engine.expect_many()


def _splitting_cell(grids: Sequence[str]) -> int:
    """The variable of the cell that divides these grids most evenly."""
    size, text = len(grids[0]), "".join(grids)
    return 1 + min(range(size), key=lambda i: abs(2 * text[i::size].count("#") - len(grids)))
