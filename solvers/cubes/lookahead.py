"""Where to split a hard cube: at the cell whose two values both decide much else.

This is the look-ahead of cube and conquer (Heule, Kullmann, Wieringa and Biere, 2011). It has a
solver of its own and only names a variable, so it cannot change an answer.
"""

from __future__ import annotations

from collections.abc import Sequence

from ...encoder.constraints import Clauses
from ...encoder.lower.lowering import Encoding
from ...encoder.model import Model
from ..engine import Config
from ..engines.cdcl import Minisat
from ..results import Meter
from ..search import lowering_for

_MOST_TRIED = 300  # variables


class Lookahead(Minisat):
    """A solver that only propagates. Close it afterwards."""

    def __init__(self, model: Model) -> None:
        config = Config("minicard", Encoding(cardinality="native"))
        super().__init__(config, lowering_for(model, config), Meter())
        self.add([(self.model.top, -self.model.top)])
        for item in self.lowering:
            if isinstance(item, Clauses):
                self.add(item.clauses)
            else:
                self.post(item)

    def best_variable(self, cube: Sequence[int]) -> int | None:
        """The answer variable to split at, or None if none is worth it."""
        assumed = list(cube)
        decided = {abs(literal) for literal in [*cube, *(self._implied(assumed) or ())]}
        marks = self.model.answer.marks(self.model.known or "")
        decided.update(variable for variable, mark in enumerate(marks, 1) if mark != "?")
        candidates = [each for each in self.model.answer.variables if each not in decided]
        scores, base = {}, len(self._implied(assumed) or ())
        for variable in candidates[:: len(candidates) // _MOST_TRIED + 1]:
            true, false = (self._implied([*assumed, x]) for x in (variable, -variable))
            if true is not None and false is not None:
                scores[variable] = (len(true) - base) * (len(false) - base)
        return max(scores, key=scores.__getitem__, default=None)

    def _implied(self, assumptions: list[int]) -> list[int] | None:
        """The literals that follow by unit propagation, or None if that ends in a conflict."""
        is_consistent, literals = self._call("propagate", assumptions, 0, 0)
        return (literals or []) if is_consistent else None
