"""What a solver's grid must pass before it is a solution."""

from __future__ import annotations

from ..core.geometry import to_rows
from ..core.puzzle import Puzzle
from ..core.solution import Solution
from ..encoder.model import Model
from ..errors import BackendError, quoted


def checked(puzzle: Puzzle, grid: str, solver: str) -> Solution:
    """The grid as a solution, once the puzzle's own rule checker has passed it."""
    rows = to_rows(grid, puzzle.width)
    if broken := puzzle.check(rows):
        raise BackendError(f"{solver} gave a grid that breaks a rule: {broken[0]}")
    return Solution(puzzle, rows)


class Checker:
    """The rule checker, and the judge of the model's side constraints. Close it afterwards."""

    def __init__(self, puzzle: Puzzle, model: Model) -> None:
        self._puzzle, self._judge = puzzle, None
        if model.side_constraints:
            from .judging import Judge

            self._judge = Judge(model)

    def passed(self, grid: str, solver: str) -> Solution:
        """The grid as a solution. One that fails is the solver's fault, and an error."""
        solution = checked(self._puzzle, grid, solver)
        if self._judge and (rule := self._judge.broken_rule(grid)) is not None:
            cause = f"a grid that breaks the side constraint {quoted(rule)}"
            raise BackendError(f"{solver} gave {cause}")
        return solution

    def close(self) -> None:
        """Free what the judge holds."""
        if self._judge:
            self._judge.close()
