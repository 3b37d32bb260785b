"""Pumpkin, a lazy clause generation solver: clauses and linear constraints."""

from collections.abc import Sequence
from typing import Any

import pumpkin_solver as pumpkin
from pumpkin_solver import constraints

from ...encoder.constraints import Clause, Constraint, Count
from ...encoder.lower.cardinality import bounds
from ...encoder.lower.lowering import Lowering
from ..engine import Config, Engine
from ..results import Meter


class Pumpkin(Engine):
    """One model for the whole search, which takes more constraints between calls."""

    def __init__(self, config: Config, lowering: Lowering, meter: Meter) -> None:
        super().__init__(config, lowering, meter)
        self._problem = pumpkin.Model(seed=config.seed or 0)
        self._tag = self._problem.new_constraint_tag()
        self._variables: list[Any] = [None]
        self._refuted = False
        self._answer = self._literals(self.model.answer.variables)

    def _literals(self, literals: Sequence[int]) -> list[Any]:
        variables = self._variables
        while len(variables) <= self.lowering.top:
            variables.append(self._problem.new_boolean_variable())
        return [variables[x] if x > 0 else variables[-x].negate() for x in literals]

    def _is_open(self) -> bool:
        """Once the model is inconsistent, Pumpkin takes nothing more."""
        return not (self._refuted or self._problem.is_inconsistent())

    def add(self, clauses: Sequence[Clause]) -> None:
        self._refuted |= not all(clauses)
        for clause in clauses:
            if self._is_open():
                self._problem.add_constraint(constraints.Clause(self._literals(clause), self._tag))

    def post(self, constraint: Constraint) -> None:
        assert isinstance(constraint, Count)
        (low, high), unless = bounds(constraint), [-literal for literal in constraint.when]
        if low > high:
            return self.add([unless])
        premise = constraint.when
        if len(premise) > 1:
            premise = (self.lowering.new(),)
            self.add([(*premise, *unless)])
        for sign, bound in ((1, high), (-1, -low)):
            if constraint.literals and self._is_open():
                terms = [x.as_integer().scaled(sign) for x in self._literals(constraint.literals)]
                linear = constraints.LessThanOrEquals(terms, bound, self._tag)
                if premise:
                    self._problem.add_implication(linear, *self._literals(premise))
                else:
                    self._problem.add_constraint(linear)

    def solve(self) -> str | None:
        if not self._is_open():
            return None
        result = self._problem.satisfy()
        if isinstance(result, pumpkin.SatisfactionResult.Unsatisfiable):
            return None
        if not isinstance(result, pumpkin.SatisfactionResult.Satisfiable):
            raise RuntimeError("it gave up")
        return self.model.answer.grid(map(result[0].bool_value, self._answer))
