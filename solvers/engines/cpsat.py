"""OR-Tools' CP-SAT: linear constraints, an automaton for each line, and a circuit for a path."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ortools.sat.python import cp_model

from ...encoder.constraints import Clause, Connected, Constraint, Count, Line
from ...encoder.lower.lines import states
from ...encoder.lower.lowering import Lowering
from ..engine import Config, Engine
from ..results import Meter


class Cpsat(Engine):
    """CP-SAT keeps nothing between calls, so each one solves the grown model anew."""

    def __init__(self, config: Config, lowering: Lowering, meter: Meter) -> None:
        super().__init__(config, lowering, meter)
        self._problem = cp_model.CpModel()
        self._variables: list[Any] = [None]
        self._conflicts = 0
        self._answer = self._literals(self.model.answer.variables)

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
        elif isinstance(constraint, Line):
            self._automaton(constraint)
        elif isinstance(constraint, Connected) and constraint.shape == "path":
            self._circuit(constraint)
        else:  # CP-SAT has no constraint for a region of any other shape
            assert isinstance(constraint, Connected)
            self.lowering.lazy.append(constraint)

    def _automaton(self, line: Line) -> None:
        if sum(line.runs) > len(line.cells):
            return self.add([()])
        symbols = states(line.runs)
        steps = [(s - 1, int(symbols[s] == "#"), s) for s in range(1, len(symbols))]
        steps += [(s, 0, s) for s, symbol in enumerate(symbols) if symbol == "."]
        accepting = list(range(len(symbols)))[-2:]
        self._problem.add_automaton(self._literals(line.cells), 0, accepting, steps)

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

    def solve(self) -> str | None:
        solver = cp_model.CpSolver()
        solver.parameters.num_workers = 1
        solver.parameters.linearization_level = 0  # with no objective, the LP only costs time
        solver.parameters.random_seed = self.config.seed or 0
        status = solver.solve(self._problem)
        self._conflicts += solver.num_conflicts
        if status == cp_model.INFEASIBLE:
            return None
        if status not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
            raise RuntimeError(f"it gave up: {solver.status_name(status)}")
        return self.model.answer.grid(map(solver.boolean_value, self._answer))

    def conflicts(self) -> int:
        return self._conflicts
