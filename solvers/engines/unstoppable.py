"""python-sat's solvers that cannot be interrupted. They run only in a child process."""

from __future__ import annotations

from collections.abc import Sequence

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
