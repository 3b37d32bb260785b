"""python-sat's solvers that cannot be interrupted. They run only in a child process."""

from collections.abc import Sequence

from pysat.engines import Propagator
from pysat.solvers import Solver

from ...encoder.constraints import Clause
from ...encoder.lower.lowering import Lowering
from ..engine import Config, Engine
from ..results import Meter


class Incremental(Engine):
    """One solver for the whole search. With no budget set, its False is a proof."""

    def __init__(self, config: Config, lowering: Lowering, meter: Meter) -> None:
        super().__init__(config, lowering, meter)
        self.solver = Solver(name=config.solver, bootstrap_with=[[1, -1]])

    def add(self, clauses: Sequence[Clause]) -> None:
        for clause in clauses:
            self.solver.add_clause(clause)

    def solve(self) -> str | None:
        return self.grid(self.solver.get_model()) if _decided(self.solver.solve()) else None

    def conflicts(self) -> int | None:
        try:
            return int(self.solver.accum_stats()["conflicts"])
        except NotImplementedError:
            return None

    def close(self) -> None:
        self.solver.delete()


class OneShot(Engine):
    """Kissat aborts on a second call, so each call gets a new solver."""

    def __init__(self, config: Config, lowering: Lowering, meter: Meter) -> None:
        super().__init__(config, lowering, meter)
        self._clauses: list[Clause] = [(1, -1)]

    def add(self, clauses: Sequence[Clause]) -> None:
        self._clauses += clauses

    def solve(self) -> str | None:
        with Solver(name=self.config.solver) as solver:
            for clause in self._clauses:
                solver.add_clause(clause)
            return self.grid(solver.get_model()) if _decided(solver.solve()) else None


def _decided(answer: bool | None) -> bool:
    if answer is None:
        raise RuntimeError("the solver gave up")
    return answer


# ---- Lazy cuts from inside the search, through a user propagator (the IPASIR-UP interface).


class Propagating(Incremental):
    """The solver shows each full assignment before it accepts it, and goes on from there."""

    _connected = False

    def solve(self) -> str | None:
        if self.lowering.lazy and not self._connected:
            self._connected = True
            self.solver.connect_propagator(_Cutter(self))
            for variable in sorted({*self.model.answer.variables, *self.model.cells}):
                self.solver.observe(variable)
        return super().solve()


class _Cutter(Propagator):  # type: ignore[misc]
    def __init__(self, engine: Propagating) -> None:
        super().__init__()
        self.is_lazy = True
        self._engine = engine
        self._pending: list[Sequence[int]] = []

    def check_model(self, model: list[int]) -> bool:
        engine, true = self._engine, set(model)
        answer = engine.model.answer
        cuts = engine.lowering.cuts(answer.grid(variable in true for variable in answer.variables))
        engine.meter.cuts += len(cuts)
        self._pending += cuts
        return not cuts

    def add_clause(self) -> list[int]:
        return list(self._pending.pop()) if self._pending else []
