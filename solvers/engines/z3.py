"""Z3's incremental finite-domain solver, with its own cardinality constraints."""

from collections.abc import Sequence

import z3

from ...encoder.constraints import Clause, Constraint, Count
from ...encoder.lower.cardinality import bounds
from ...encoder.lower.lowering import Lowering
from ..engine import Config, Engine
from ..results import Meter


class Z3(Engine):
    """Constraints travel as SMT-LIB text, which Z3 parses far faster than Python builds terms."""

    def __init__(self, config: Config, lowering: Lowering, meter: Meter) -> None:
        super().__init__(config, lowering, meter)
        self._solver = z3.SolverFor("QF_FD")
        self._solver.set("random_seed", config.seed or 0)
        self._answer = [z3.Bool(f"v{variable}") for variable in self.model.answer.variables]
        self._assertions: list[str] = []
        self._mentioned: set[int] = set()

    def _terms(self, literals: Sequence[int]) -> str:
        self._mentioned.update(map(abs, literals))
        return " ".join([f"v{x}" if x > 0 else f"(not v{-x})" for x in literals])

    def add(self, clauses: Sequence[Clause]) -> None:
        self._assertions += [f"(or {self._terms(c)})" if c else "false" for c in clauses]

    def post(self, constraint: Constraint) -> None:
        assert isinstance(constraint, Count)
        (low, high), terms = bounds(constraint), self._terms(constraint.literals)
        holds = f"(and ((_ at-least {low}) {terms}) ((_ at-most {high}) {terms}))"
        if low > high or not terms:
            holds = "false" if low > high else "true"
        self._assertions.append(f"(=> (and true {self._terms(constraint.when)}) {holds})")

    def solve(self) -> str | None:
        script = [f"(declare-const v{variable} Bool)" for variable in sorted(self._mentioned)]
        script.append(f"(assert (and true {' '.join(self._assertions)}))")
        self._solver.add(z3.parse_smt2_string("".join(script)))
        self._assertions, self._mentioned = [], set()
        verdict = self._solver.check()
        if verdict == z3.unknown:
            raise RuntimeError(f"it gave up: {self._solver.reason_unknown()}")
        if verdict == z3.unsat:
            return None
        values = self._solver.model()
        return self.model.answer.grid(z3.is_true(values.eval(x, True)) for x in self._answer)

    def conflicts(self) -> int:
        return int(dict(iter(self._solver.statistics())).get("sat conflicts", 0))
