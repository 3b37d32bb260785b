"""What the tallies save. Certificates use this too, so its clauses must not change."""

from __future__ import annotations

from collections import Counter

from ...encoder.model import Model
from ...rules.tallies import Tallies, stated_totals
from .polyominoes import Shape
from .puzzle import Battleships


def lines_with_room(puzzle: Battleships, model: Model, length: int) -> tuple[list[int], list[int]]:
    """The rows and the columns whose tallies allow a ship of this length to lie along them."""
    rows, cols = (
        [i for i, tally in enumerate(side) if tally is None or tally >= length]
        for side in _limits(puzzle, model)
    )
    return rows, cols


def corners_with_room(
    puzzle: Battleships, model: Model, shape: Shape
) -> tuple[list[int], list[int]]:
    """The rows and the columns at which a shape can begin, within the board and the tallies."""

    def starts(tallies: Tallies, takes: Counter[int]) -> list[int]:
        room = [len(shape) if tally is None else tally for tally in tallies]
        possible = range(len(room) - len(takes) + 1)
        return [at for at in possible if all(n <= room[at + i] for i, n in takes.items())]

    rows, cols = map(Counter, zip(*shape))
    down, across = _limits(puzzle, model)
    return starts(down, rows), starts(across, cols)


def _limits(puzzle: Battleships, model: Model) -> list[Tallies]:
    """The rows' and the columns' tallies, as far as places may be left out for their sake."""
    return [tuple(model.tacit(side)) or (None,) * len(side) for side in (puzzle.rows, puzzle.cols)]


def state_total(puzzle: Battleships, model: Model) -> bool:
    """Whether the tallies give the total. If that is the fleet's, there can be no other ship."""
    totals = stated_totals(puzzle, model)
    if any(total != sum(puzzle.sizes) for total in totals):
        model.contradict("no other ships")
    return bool(totals)
