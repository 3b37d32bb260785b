"""Gurobi: linear constraints over binary variables, with cuts from a lazy-constraint callback."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import gurobipy
from gurobipy import GRB

from ...encoder.constraints import Clause, Connected, Constraint, Count, Line
from ...encoder.lower.cardinality import bounds
from ...encoder.lower.cuts import minimal_cuts
from ...encoder.lower.lines import block_starts
from ...encoder.lower.lowering import Lowering
from ...errors import BackendError
from ..engine import Config, Engine
from ..results import Meter


class Gurobi(Engine):
    """Each call optimises anew, with the cuts of the earlier calls as ordinary constraints."""

    def __init__(self, config: Config, lowering: Lowering, meter: Meter) -> None:
        super().__init__(config, lowering, meter)
        settings = {"OutputFlag": 0, "Threads": 1, "Seed": config.seed or 0}
        self._environment = gurobipy.Env(params=settings)
        self._problem = gurobipy.Model(env=self._environment)
        self._variables: list[Any] = [None]
        self._regions: list[Connected] = []
        self._sum([])
        self._answer = [self._variables[variable] for variable in self.model.answer.variables]

    def _sum(self, literals: Sequence[int]) -> Any:
        """How many of the literals are true."""
        while len(self._variables) <= self.lowering.top:
            self._variables.append(self._problem.addVar(vtype=GRB.BINARY))
        signs = [1 if literal > 0 else -1 for literal in literals]
        terms = gurobipy.LinExpr(signs, [self._variables[abs(literal)] for literal in literals])
        return terms + signs.count(-1)

    def add(self, clauses: Sequence[Clause]) -> None:
        for clause in clauses:
            self._problem.addConstr(self._sum(clause) >= 1)

    def post(self, constraint: Constraint) -> None:
        if isinstance(constraint, Count):
            self._count(constraint)
        elif isinstance(constraint, Line):
            self._line(constraint)
        else:
            assert isinstance(constraint, Connected)
            self._regions.append(constraint)
            self._problem.Params.LazyConstraints = 1

    def _count(self, count: Count) -> None:
        """Each false guard loosens a bound by just enough to void it."""
        (low, high), total = bounds(count), self._sum(count.literals)
        false_guards = self._sum([-literal for literal in count.when])
        if low > 0:
            self._problem.addConstr(total >= low - low * false_guards)
        if high < len(count.literals):
            self._problem.addConstr(total <= high + (len(count.literals) - high) * false_guards)

    def _line(self, line: Line) -> None:
        """Each block has one start, blocks keep their order, and a cell is its cover."""
        starts = block_starts(line.runs, self.model.known_cells(line.cells))
        if line.runs and not starts:
            return self.add([()])
        blocks = [self._problem.addVars(places, vtype=GRB.BINARY) for places in starts]
        covers = [gurobipy.LinExpr() for _ in line.cells]
        for run, block in zip(line.runs, blocks):
            self._problem.addConstr(block.sum() == 1)
            for start, chosen in block.items():
                for cover in covers[start : start + run]:
                    cover.add(chosen)
        for run, (block, following) in zip(line.runs, pairwise(blocks)):
            for start, chosen in block.items():
                later = (other for at, other in following.items() if at > start + run)
                self._problem.addConstr(chosen <= gurobipy.quicksum(later))
        for cell, cover in zip(line.cells, covers):
            self._problem.addConstr(self._variables[cell] == cover)

    def solve(self) -> str | None:
        cuts: list[Clause] = []

        def cut_off(problem: Any, where: int) -> None:
            if where == GRB.Callback.MIPSOL:
                grid = self._grid(problem.cbGetSolution(self._answer))
                for region in self._regions:
                    for cut in minimal_cuts(self.model, region, grid):
                        problem.cbLazy(self._sum(cut) >= 1)
                        cuts.append(cut)

        try:
            self._problem.optimize(cut_off if self._regions else None)
        except gurobipy.GurobiError as error:
            if error.errno != GRB.Error.SIZE_LIMIT_EXCEEDED:
                raise
            size = f"{self._problem.NumVars:,} variables, {self._problem.NumConstrs:,} constraints"
            raise BackendError(
                f"gurobi's free licence is limited in size and refuses this model ({size}); "
                "install a full licence or choose another solver"
            ) from None
        self.meter.cuts += len(cuts)
        if self._problem.Status in (GRB.INFEASIBLE, GRB.INF_OR_UNBD):
            return None
        if not self._problem.SolCount:
            raise RuntimeError(f"it gave up with status {self._problem.Status}")
        grid = self._grid(self._problem.getAttr("X", self._answer))
        self.add(cuts)
        return grid

    def _grid(self, values: Sequence[float]) -> str:
        return self.model.answer.grid(value > 0.5 for value in values)

    def close(self) -> None:
        self._problem.dispose()
        self._environment.dispose()
