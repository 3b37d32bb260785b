"""Gurobi: linear constraints over binary variables, with cuts from a lazy-constraint callback."""

from collections import Counter
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import ExitStack, closing
from functools import partial
from itertools import groupby, pairwise
from typing import Any

import gurobipy
from gurobipy import GRB

from ...encoder.constraints import AnyLine, Clause, Constraint, Count, Region
from ...encoder.lower.cardinality import bounds
from ...encoder.lower.cuts import minimal_cuts
from ...encoder.lower.lowering import Lowering
from ...encoder.runs import block_starts, gaps
from ...errors import BackendError
from ..engine import Config, Engine
from ..results import Meter
from .callbacks import Report, streamed

_NO_SOLUTION = (GRB.INFEASIBLE, GRB.INF_OR_UNBD)
_MOST_SIGHTINGS = 3  # of one grid; Gurobi reports some assignments twice, and a cut slows it


class Gurobi(Engine):
    """Each call optimises anew, with the cuts of the earlier calls as ordinary constraints."""

    takes_colours = takes_graphs = True

    def __init__(self, config: Config, lowering: Lowering, meter: Meter) -> None:
        super().__init__(config, lowering, meter)
        settings = {"OutputFlag": 0, "Threads": 1, "Seed": config.seed or 0}
        self._environment = gurobipy.Env(params=settings)
        self._problem = gurobipy.Model(env=self._environment)
        self._variables: list[Any] = [None]
        self._regions: list[Region] = []
        self._listings = ExitStack()
        self._sum([])
        self._answer = [self._variables[variable] for variable in self.model.answer.variables]

    def _sum(self, literals: Sequence[int]) -> Any:
        """How many of the literals are true."""
        while len(self._variables) <= self.lowering.top:
            self._variables.append(self._problem.addVar(vtype=GRB.BINARY))
        return _true_among(literals, self._variables)

    def add(self, clauses: Sequence[Clause]) -> None:
        """A run of pairs that begin alike is one row, since the free licence counts the rows."""
        for first, run in groupby(clauses, lambda clause: len(clause) == 2 and clause[0]):
            if first:
                others = [clause[1] for clause in run]
                self._problem.addConstr(self._sum(others) >= len(others) * self._sum([-first]))
            else:
                for clause in run:
                    self._problem.addConstr(self._sum(clause) >= 1)

    def post(self, constraint: Constraint) -> None:
        if isinstance(constraint, Count):
            self._count(constraint)
        elif isinstance(constraint, AnyLine):
            self._line(constraint)
        else:
            assert isinstance(constraint, Region)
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

    def _line(self, line: AnyLine) -> None:
        """Each block has one start, blocks keep their order, and a cell is its cover."""
        starts = block_starts(line, self.model.known_of(line))
        if line.runs and not starts:
            return self.add([()])
        blocks = [self._problem.addVars(places, vtype=GRB.BINARY) for places in starts]
        covers = {cell: gurobipy.LinExpr() for layer in line.layers.values() for cell in layer}
        for run, colour, block in zip(line.runs, line.colours, blocks):
            self._problem.addConstr(block.sum() == 1)
            for start, chosen in block.items():
                for cell in line.layers[colour][start : start + run]:
                    covers[cell].add(chosen)
        for run, gap, (block, following) in zip(
            line.runs, gaps(line.colours)[1:], pairwise(blocks)
        ):
            for start, chosen in block.items():
                later = (other for at, other in following.items() if at >= start + run + gap)
                self._problem.addConstr(chosen <= gurobipy.quicksum(later))
        for cell, cover in covers.items():
            self._problem.addConstr(self._variables[cell] == cover)

    def solve(self) -> str | None:
        cuts: list[Clause] = []

        def cut_off(problem: Any, where: int) -> None:
            if where == GRB.Callback.MIPSOL:
                for cut in self._cuts(self._grid(problem.cbGetSolution(self._answer))):
                    problem.cbLazy(self._sum(cut) >= 1)
                    cuts.append(cut)

        _optimize(self._problem, cut_off if self._regions else None)
        self.meter.cuts += len(cuts)
        if self._problem.Status in _NO_SOLUTION:
            return None
        if not self._problem.SolCount:
            raise RuntimeError(f"it gave up with status {self._problem.Status}")
        grid = self._grid(self._problem.getAttr("X", self._answer))
        self.add(cuts)
        return grid

    def enumerate(self) -> Iterator[str]:
        return self._listings.enter_context(closing(self._listing()))

    def _listing(self) -> Generator[str, None, None]:
        """Fill a solution pool of no limit, on a copy of the model."""
        self.meter.calls += 1
        self._problem.update()
        with self._problem.copy() as problem:
            problem.Params.PoolSearchMode = 2
            problem.Params.PoolSolutions = GRB.MAXINT
            problem.Params.LazyConstraints = 1  # so every solution must pass the callback
            yield from streamed(partial(self._fill_pool, problem), problem.terminate)

    def _fill_pool(self, problem: Any, report: Report) -> None:
        """The pool holds assignments, not grids. A grid that keeps coming back is cut off."""
        variables, sightings = problem.getVars(), Counter[str]()
        answer = [variables[each.index] for each in self._answer]
        by_number = [None, *(variables[each.index] for each in self._variables[1:])]

        def sift(problem: Any, where: int) -> None:
            if where != GRB.Callback.MIPSOL:
                return
            grid = self._grid(problem.cbGetSolution(answer))
            if cuts := self._cuts(grid) + self.lowering.cuts(grid):
                self.meter.cuts += len(cuts)
            else:
                sightings[grid] += 1
                if sightings[grid] == 1:
                    report(grid)
                elif sightings[grid] >= _MOST_SIGHTINGS:
                    cuts = [self.model.answer.blocking_clause(grid)]
            for cut in cuts:
                problem.cbLazy(_true_among(cut, by_number) >= 1)

        _optimize(problem, sift)
        if problem.Status not in (GRB.OPTIMAL, *_NO_SOLUTION):
            raise RuntimeError(f"it gave up with status {problem.Status}")

    def _cuts(self, grid: str) -> list[Clause]:
        return [cut for region in self._regions for cut in minimal_cuts(self.model, region, grid)]

    def _grid(self, values: Sequence[float]) -> str:
        return self.model.answer.grid(value > 0.5 for value in values)

    def close(self) -> None:
        self._listings.close()
        self._problem.dispose()
        self._environment.dispose()


def _true_among(literals: Sequence[int], variables: Sequence[Any]) -> Any:
    signs = [1 if literal > 0 else -1 for literal in literals]
    terms = gurobipy.LinExpr(signs, [variables[abs(literal)] for literal in literals])
    return terms + signs.count(-1)


def _optimize(problem: Any, callback: Callable[[Any, int], None] | None) -> None:
    try:
        problem.optimize(callback)
    except gurobipy.GurobiError as error:
        if error.errno != GRB.Error.SIZE_LIMIT_EXCEEDED:
            raise
        size = f"{problem.NumVars:,} variables, {problem.NumConstrs:,} constraints"
        # Reports know a refusal by these words (lab/scoring.py), also in stored rows.
        raise BackendError(
            f"gurobi's free licence is limited in size and refuses this model ({size}); "
            "install a full licence or choose another solver"
        ) from None
