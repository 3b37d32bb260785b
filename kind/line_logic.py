"""The tuning of a kind whose lines state their runs."""

from collections.abc import Sequence

from ..core.geometry import FILLED, UNKNOWN
from ..core.puzzle import Puzzle
from ..encoder.model import Model
from ..solvers.encoders import Plan
from ..solvers.guides import Guide
from ..solvers.lines.guesses import Guesses
from ..solvers.lines.line_solver import solve_lines
from .run_clues import run_layers
from .tuning import Tuning


class LineLogic(Tuning):
    """Settle all that single lines imply, and guess at the rest by belief propagation."""

    def plans(self, puzzle: Puzzle) -> Sequence[Plan]:
        """Glucose is fastest on random grids, and CaDiCaL on the hardest drawn ones."""
        is_small = puzzle.height * puzzle.width <= 700 and puzzle.fill_symbols == FILLED
        return Plan("glucose3" if is_small else "glucose4"), Plan("cadical195")

    def presolve(self, puzzle: Puzzle, model: Model) -> bool:
        rows, cols = run_layers(puzzle)
        # The lines' automata have no state for "anything", and the rule refutes unequal totals.
        is_complete = rows.is_complete(puzzle) and cols.is_complete(puzzle)
        if not is_complete or rows.totals(puzzle) != cols.totals(puzzle):
            return True
        across, down = (list(map(side.blocks_of, side.of(puzzle))) for side in (rows, cols))
        start = model.known or "".join(puzzle.given_rows)
        settled = solve_lines(across, down, puzzle.fill_symbols, start)
        if not settled:
            model.contradict("runs")
            return False
        grid, marks = settled
        model.settle(grid, marks)
        return UNKNOWN in grid

    def guide(self, puzzle: Puzzle) -> Guide:
        return Guesses()
