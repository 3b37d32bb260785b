"""Lazy cuts from inside the search, through a user propagator (the IPASIR-UP interface)."""

from __future__ import annotations

from collections.abc import Sequence

from pysat.engines import Propagator

from .unstoppable import Incremental


class Propagating(Incremental):
    """The solver shows each full assignment before it accepts it, and goes on from there."""

    _connected = False

    def solve(self) -> str | None:
        if self.lowering.lazy and not self._connected:
            self._connected = True
            self.solver.connect_propagator(_Cutter(self))
            for variable in self.model.answer.variables:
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
