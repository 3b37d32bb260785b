"""Where to split a hard cube, so that its halves are about equally hard, and much easier.

The candidates are central cells that are as likely filled as not. Among them, a look-ahead as in
cube and conquer picks the one whose two values both decide most. It has a solver of its own and
only names a variable, so it cannot change an answer.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from math import prod
from statistics import fmean

from ...encoder.constraints import Clauses, Count, Line
from ...encoder.lower.lowering import Encoding
from ...encoder.model import Model
from ..engine import Config
from ..engines.cdcl import Minisat
from ..results import Meter
from ..search.loop import lowering_for

_CANDIDATES = 3  # more would favour cells near the border, where much follows that matters little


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
        self._by_promise = _by_promise(model)

    def best_variable(self, cube: Sequence[int]) -> int | None:
        """The answer variable to split at, or None if none is worth it."""
        base, scores = len(self._implied(list(cube)) or ()), dict[int, int]()
        for variable in self._by_promise:
            true, false = (self._implied([*cube, x]) for x in (variable, -variable))
            if true is not None and false is not None:  # or else it is decided already
                scores[variable] = (len(true) - base) * (len(false) - base)
            if len(scores) == _CANDIDATES:
                break
        return max(scores, key=scores.__getitem__, default=None)

    def _implied(self, assumptions: list[int]) -> list[int] | None:
        """The literals that follow by unit propagation, or None if that ends in a conflict."""
        is_consistent, literals = self._call("propagate", assumptions, 0, 0)
        return (literals or []) if is_consistent else None


def _by_promise(model: Model) -> list[int]:
    """The answer variables, beginning with those that are central and in most doubt."""
    chances = _chances(model)

    def drawback(variable: int) -> float:
        r, c = model.answer.position(variable)
        off_centre = ((r + 0.5) / model.height - 0.5) ** 2 + ((c + 0.5) / model.width - 0.5) ** 2
        return abs(chances.get(variable, 0.5) - 0.5) + off_centre / 2

    return sorted(model.answer.variables, key=drawback)


def _chances(model: Model) -> dict[int, float]:
    """Roughly how likely variables are to be true, by the tallies of the lines through them."""
    shares = defaultdict[int, list[float]](list)
    for each in model.constraints:
        if isinstance(each, Line):
            cells, total = list(each.cells), sum(each.runs)
        elif isinstance(each, Count) and each.low == each.high and not each.when:
            cells, total = list(each.literals), each.low
        else:
            continue
        for cell in cells:
            if cell in model.answer.variables:
                shares[cell].append(total / len(cells))
    usual = fmean([share for own in shares.values() for share in own] or [0]) or 1
    return {cell: usual * prod(share / usual for share in own) for cell, own in shares.items()}
