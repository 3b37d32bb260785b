"""OR-Tools' CP-SAT: linear constraints, an automaton for each line, and a circuit for a path."""

from collections.abc import Generator, Iterator, Sequence
from contextlib import ExitStack, closing
from functools import partial
from typing import Any

from ortools.sat.python import cp_model

from ...encoder.constraints import AnyLine, Clause, Connected, Constraint, Count, Region
from ...encoder.lower.lowering import Lowering
from ...encoder.runs import moves, states
from ..engine import Config, Engine
from ..results import Meter
from .callbacks import Report, streamed

_PATIENCE = 30  # useless assignments, which cost about as much as starting a round
_MANY = 8  # grids, after which a puzzle is taken to have plenty


class Cpsat(Engine):
    """CP-SAT keeps nothing between calls, so each one solves the grown model anew."""

    takes_colours = takes_graphs = True

    def __init__(self, config: Config, lowering: Lowering, meter: Meter) -> None:
        super().__init__(config, lowering, meter)
        self._problem = cp_model.CpModel()
        self._variables: list[Any] = [None]
        self._values: dict[tuple[int, ...], Any] = {}
        self.conflict_count = 0
        self._listings = ExitStack()
        self.answer = self._literals(self.model.answer.variables)

    def _literals(self, literals: Sequence[int]) -> list[Any]:
        variables = self._variables
        while len(variables) <= self.lowering.top:
            variables.append(self._problem.new_bool_var(""))
        return [variables[x] if x > 0 else ~variables[-x] for x in literals]

    def add(self, clauses: Sequence[Clause]) -> None:
        for clause in clauses:
            self._problem.add_bool_or(self._literals(clause))

    def post(self, constraint: Constraint) -> None:
        if isinstance(constraint, Count):
            total = cp_model.LinearExpr.sum(self._literals(constraint.literals))
            linear = self._problem.add_linear_constraint(total, constraint.low, constraint.high)
            linear.only_enforce_if(self._literals(constraint.when))
        elif isinstance(constraint, AnyLine):
            self._automaton(constraint)
        elif isinstance(constraint, Connected) and constraint.shape == "path":
            self._circuit(constraint)
        else:  # CP-SAT has no constraint for a region of any other shape
            assert isinstance(constraint, Region)
            self.lowering.lazy.append(constraint)

    def _automaton(self, line: AnyLine) -> None:
        if sum(line.runs) > len(line.cells):
            return self.add([()])
        symbols, alphabet = states(line.runs, line.colours), [".", *line.layers]
        steps = [(s, alphabet.index(symbols[to]), to) for s, to in moves(symbols)]
        accepting = list(range(len(symbols)))[-2:]
        cells = list(map(self._value, zip(*line.layers.values())))
        self._problem.add_automaton(cells, 0, accepting, steps)

    def _value(self, holds: tuple[int, ...]) -> Any:
        """A cell as a number: 0 if it is empty, and otherwise which of the variables is true."""
        literals = self._literals(holds)
        if len(holds) > 1 and holds not in self._values:
            self._values[holds] = value = self._problem.new_int_var(0, len(holds), "")
            self._problem.add_map_domain(value, literals, 1)
        return self._values.get(holds, literals[0])

    def _circuit(self, region: Connected) -> None:
        """One circuit through node 0 and along the path. Every other cell loops on itself."""
        arcs = []
        for cell, neighbours in zip(self.model.cells, self.model.neighbours):
            (outside,) = self._literals([-cell if region.filled else cell])
            arcs.append((cell, cell, outside))
            arcs += [(cell, to, self._problem.new_bool_var("")) for to in (0, *neighbours)]
            if region.root in (None, cell):
                arcs.append((0, cell, self._problem.new_bool_var("")))
        self._problem.add_circuit(arcs)

    def _solver(self) -> cp_model.CpSolver:
        solver = cp_model.CpSolver()
        solver.parameters.num_workers = 1
        solver.parameters.linearization_level = 0  # with no objective, the LP only costs time
        solver.parameters.random_seed = self.config.seed or 0
        return solver

    def solve(self) -> str | None:
        solver = self._solver()
        status = solver.solve(self._problem)
        self.conflict_count += solver.num_conflicts
        if status == cp_model.INFEASIBLE:
            return None
        if status not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
            raise RuntimeError(f"it gave up: {solver.status_name(status)}")
        return self.model.answer.grid(map(solver.boolean_value, self.answer))

    def enumerate(self) -> Iterator[str]:
        return self._listings.enter_context(closing(self._rounds()))

    def _rounds(self) -> Generator[str, None, None]:
        """Enumerate on a copy of the model, until a round runs to its end.

        CP-SAT lists assignments, not grids, and takes no clause meanwhile. So a round is ended
        when it mostly gives old or disconnected grids, and the next one excludes those.
        """
        problem, seen, scatter = self._problem.clone(), set[str](), False
        while True:
            self.meter.calls += 1
            solver = self._solver()
            solver.parameters.enumerate_all_solutions = True
            if scatter:  # to other grids, away from the many assignments of the last one
                solver.parameters.search_branching = cp_model.PORTFOLIO_WITH_QUICK_RESTART_SEARCH
                solver.parameters.random_polarity_ratio = 1.0
            this = _Round(self, solver, seen)
            yield from streamed(partial(this.run, problem), this.stop)
            if not this.is_stopped:
                return
            for clause in (*this.cuts, *map(self.model.answer.blocking_clause, this.grids)):
                problem.add_bool_or(self._literals(clause))
            scatter = len(seen) >= _MANY and (scatter or not this.cuts)

    def conflicts(self) -> int:
        return self.conflict_count

    def close(self) -> None:
        self._listings.close()


class _Round(cp_model.CpSolverSolutionCallback):  # type: ignore[misc]
    """One enumeration. It reports the connected grids that are not yet `seen`."""

    def __init__(self, engine: Cpsat, solver: cp_model.CpSolver, seen: set[str]) -> None:
        super().__init__()
        self._engine, self._solver, self._seen = engine, solver, seen
        self._useless = self._conflicts = 0
        self.grids: list[str] = []
        self.cuts: dict[Clause, None] = {}  # each once, in order
        self.is_stopped = False

    def run(self, problem: cp_model.CpModel, report: Report) -> None:
        """Search until every assignment is listed, or until `stop`."""
        self._report = report
        status = self._solver.solve(problem, self)
        self._count_conflicts(self._solver.num_conflicts)
        if not (self.is_stopped or status in (cp_model.OPTIMAL, cp_model.INFEASIBLE)):
            raise RuntimeError(f"it gave up: {self._solver.status_name(status)}")

    def stop(self) -> None:
        """End the search early, so that it proves nothing."""
        self.is_stopped = True
        self._solver.stop_search()

    def on_solution_callback(self) -> None:
        if self.is_stopped:
            return
        self._count_conflicts(self.num_conflicts)
        grid = self._engine.model.answer.grid(map(self.boolean_value, self._engine.answer))
        if grid in self._seen or self._cut_off(grid):
            self._useless += 1
            if self._useless > len(self.grids) + min(len(self._seen), _PATIENCE):
                self.stop()
        else:
            self._seen.add(grid)
            self.grids.append(grid)
            self._report(grid)

    def _cut_off(self, grid: str) -> bool:
        cuts, before = self._engine.lowering.cuts(grid), len(self.cuts)
        self.cuts |= dict.fromkeys(map(tuple, cuts))
        self._engine.meter.cuts += len(self.cuts) - before
        return bool(cuts)

    def _count_conflicts(self, so_far: int) -> None:
        self._engine.conflict_count += so_far - self._conflicts
        self._conflicts = so_far
