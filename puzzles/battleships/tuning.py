"""What makes Battleships faster, and changes no solution."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ...core.geometry import DIAGONALS
from ...encoder.lower.lowering import Encoding
from ...encoder.model import SETTLED, Model
from ...kind.tuning import Tuning
from ...solvers.encoders import Plan
from ...solvers.guides import Guide
from .guidance import DivesAndShuffles, LongShipsFirst
from .implied import corners_taken
from .places import shot

if TYPE_CHECKING:
    from . import Battleships

_PACKED = 0.8  # the share of the corners that a fleet must take for counting them to pay


class BattleshipsTuning(Tuning):
    """Plans by the board's size and fullness, the plainest deductions, and long ships first."""

    def plans(self, puzzle: Battleships) -> Sequence[Plan]:
        """Counting is most of the work, so native cardinality wins at every size."""
        large = puzzle.height * puzzle.width > 200
        is_packed = corners_taken(puzzle) > _PACKED * (puzzle.height + 1) * (puzzle.width + 1)
        packing = ("corners",) if is_packed else ()
        if puzzle.has_shapes:
            encoding = Encoding(redundant=packing, presolve=True)
            return Plan("minicard", encoding), Plan("cadical195", encoding)
        encoding = Encoding(
            redundant=("capacity" if large else "line-flags", *packing), presolve=True
        )
        other = encoding._replace(redundant=("capacity", "line-flags", *packing))
        return Plan("minicard", encoding), Plan("minicard", other)

    def presolve(self, puzzle: Battleships, model: Model) -> bool:
        known = _deduce(puzzle, model)
        if known is None:
            model.contradict(SETTLED)
            return False
        model.settle(known)
        return True

    def guide(self, puzzle: Battleships) -> Guide:
        return LongShipsFirst(puzzle) if puzzle.has_shapes else DivesAndShuffles(puzzle)


def _deduce(puzzle: Battleships, model: Model) -> str | None:
    """Return the cells that a person would settle first, or None at a contradiction.

    Those are the neighbours of shots, the cells at a ship's corners, and the rest of each line that
    is full or that needs all its open cells. The last two are repeated while they settle a line.
    """
    grid, shown = model.filled, set(model.settled_literals)
    for cell, part in puzzle.givens.items():
        shown.add(-grid.at(*cell) if part == "." else grid.at(*cell))
        shown.update(clause[0] for clause in shot(grid, cell, part) if len(clause) == 1)
    ship, water = {x for x in shown if x > 0}, {-x for x in shown if x < 0}

    open_lines = [
        (set(grid.line(side.axis, index)), tally)
        for side in puzzle.tallies.sides
        for index, tally in side.known(puzzle).items()
    ]
    surrounded: set[int] = set()
    lines_before = None
    while lines_before != len(open_lines):
        lines_before = len(open_lines)
        if not puzzle.has_shapes:
            for variable in ship - surrounded:
                water.update(grid.around(grid.position(variable), DIAGONALS))
        surrounded |= ship
        if not ship.isdisjoint(water):
            return None
        lines, open_lines = open_lines, []
        for line, tally in lines:
            maybe = line - water
            sure = maybe & ship
            if not len(sure) <= tally <= len(maybe):
                return None
            if tally == len(sure):  # the line is full
                water |= maybe - sure
            elif tally == len(maybe):  # the line needs all its open cells
                ship |= maybe
            else:
                open_lines.append((maybe, tally))
    return "".join(["#" if v in ship else "." if v in water else "?" for v in grid.literals])
