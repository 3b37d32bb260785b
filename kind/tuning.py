"""What makes a kind faster, and changes no solution."""

from collections.abc import Sequence
from typing import Any

from ..encoder.lower.lowering import Encoding
from ..encoder.model import Model
from ..solvers.encoders import Handover, Plan
from ..solvers.guides import Guide


class Tuning:
    """A kind's advice to the search. This is the default; a subclass overrides what it needs.

    Implied constraints are no part of it. Each belongs to the rule that implies it.
    """

    def plans(self, puzzle: Any) -> Sequence[Plan]:
        """Return the default plan, and then those that the portfolio races against it."""
        encoding = Encoding(redundant=puzzle.light_names(), presolve=True)
        if handover := self.handover(puzzle):  # Glucose may run far past its allowance of conflicts
            return Plan("minicard", encoding), handover.plan
        return Plan("gluecard4", encoding), Plan("cadical195", encoding)

    def handover(self, puzzle: Any) -> Handover | None:
        """Return the plan for a search that proves long. By default it adds what is `heavy`."""
        for rule in puzzle.rules_in_force:
            if rule.heavy:
                encoding = Encoding(redundant=tuple(puzzle.encoder().redundant), presolve=True)
                return Handover(rule.heavy.conflicts, Plan(rule.heavy.solver, encoding))
        return None

    def presolve(self, puzzle: Any, model: Model) -> bool:
        """Settle cells by deduction, with `model.settle`, before the rules are stated.

        Return whether the rules must still be stated. They need not be after `model.contradict`,
        or where every cell is settled and all the rules are known to hold.
        """
        return True

    def guide(self, puzzle: Any) -> Guide:
        """Return the hints for a search."""
        return Guide()
