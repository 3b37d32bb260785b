"""What makes Snake faster, and changes no solution."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ...encoder.lower.lowering import Encoding
from ...encoder.model import Model
from ...kind.tuning import Tuning
from ...solvers.encoders import Plan
from .rules import END

if TYPE_CHECKING:
    from . import Snake


class SnakeTuning(Tuning):
    """A solver for each size of board, and one argument by parity."""

    def plans(self, puzzle: Snake) -> Sequence[Plan]:
        """Native counting loads fastest. Learning about partial sums pays more on larger boards."""
        encoding = Encoding(redundant=("bends",), presolve=True)
        first = "cadical195" if 170 < puzzle.height * puzzle.width <= 10_000 else "minicard"
        return Plan(first, encoding), Plan("glucose4", encoding)

    def presolve(self, puzzle: Snake, model: Model) -> bool:
        """Each step changes the colour on a chessboard, so the ends decide if the length is odd."""
        if puzzle.length is None:
            return True
        ends = [cell for cell, symbol in puzzle.givens.items() if symbol == END]
        if len(ends) == 2 and sum(map(sum, ends)) % 2 == puzzle.length % 2:
            model.contradict("length")
            return False
        return True
