"""Answer set programming: choice rules, cardinality aggregates and reachability rules."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack

import clingo

from ...encoder.constraints import Clause, Connected, Constraint, Count, Region
from ...encoder.lower.cardinality import bounds
from ...encoder.lower.lowering import Lowering
from ..engine import Config, Engine
from ..results import Meter


class Clingo(Engine):
    """The rules are already ground, so they go straight to clingo's back end."""

    takes_graphs = True

    def __init__(self, config: Config, lowering: Lowering, meter: Meter) -> None:
        super().__init__(config, lowering, meter)
        arguments = ["--warn=none", "--models=0", "--project", f"--seed={config.seed or 1}"]
        self._control = clingo.Control(arguments)
        self._open: clingo.Backend | None = None
        self._step = ExitStack()  # the rules added since the last call
        self._atoms = [0]
        self._conflicts = 0
        self._answer = self._literals(self.model.answer.variables)
        self._rules().add_project(self._answer)

    def _rules(self) -> clingo.Backend:
        if self._open is None:
            self._open = self._step.enter_context(self._control.backend())
        return self._open

    def _literals(self, literals: Sequence[int]) -> list[int]:
        """clingo's literals for the model's. Each variable is an atom that may be chosen freely."""
        atoms = self._atoms
        if (missing := self.lowering.top + 1 - len(atoms)) > 0:
            atoms += [self._rules().add_atom() for _ in range(missing)]
            self._rules().add_rule(atoms[-missing:], choice=True)
        return [atoms[x] if x > 0 else -atoms[-x] for x in literals]

    def add(self, clauses: Sequence[Clause]) -> None:
        add_rule = self._rules().add_rule
        for clause in clauses:
            add_rule([], self._literals([-literal for literal in clause]))

    def post(self, constraint: Constraint) -> None:
        if isinstance(constraint, Count):
            self._count(constraint)
        else:
            assert isinstance(constraint, Region)
            self._reachable(constraint)

    def _count(self, count: Count) -> None:
        rules, when, (low, high) = self._rules(), self._literals(count.when), bounds(count)
        weighted = [(literal, 1) for literal in self._literals(count.literals)]
        for bound, sign in ((low, -1), (high + 1, 1)):
            if bound > 0:
                reached = rules.add_atom()
                rules.add_weight_rule([reached], bound, weighted)
                rules.add_rule([], [*when, sign * reached])

    def _reachable(self, region: Region) -> None:
        """Every node of the region is reached from an anchor, or else from its first node."""
        rules, (_, nodes, neighbours, anchors) = self._rules(), self.model.graph_of(region)
        inside = self._literals(nodes)
        reached = [rules.add_atom() for _ in inside]
        for i in sorted(anchors or ()):
            rules.add_rule([reached[i]], [inside[i]])
        if anchors is None:
            none_before: list[int] = []
            # In a web, one of two neighbours is in the region.
            is_web = isinstance(region, Connected) and region.shape == "web"
            for atom, is_inside in zip(reached[:2] if is_web else reached, inside):
                rules.add_rule([atom], [is_inside, *none_before])
                still_none = rules.add_atom()
                rules.add_rule([still_none], [-is_inside, *none_before])
                none_before = [still_none]
        for atom, is_inside, others in zip(reached, inside, neighbours):
            for other in others:
                rules.add_rule([atom], [is_inside, reached[other]])
            rules.add_rule([], [is_inside, -atom])

    def _answers(self) -> Iterator[str]:
        self._step.close()
        self._open = None
        try:
            with self._control.solve(yield_=True) as answers:
                for answer in answers:
                    yield self.model.answer.grid(map(answer.is_true, self._answer))
        finally:
            self._conflicts += int(self._control.statistics["solving"]["solvers"]["conflicts"])

    def solve(self) -> str | None:
        return next(self._answers(), None)

    def enumerate(self) -> Iterator[str] | None:
        if self.lowering.lazy:
            return None
        self.meter.calls += 1
        return self._answers()

    def conflicts(self) -> int:
        return self._conflicts
