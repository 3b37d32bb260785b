"""The rule that Snake and Battleships share."""

from __future__ import annotations

from ..core.tallies import TalliedPuzzle
from ..encoder.model import Model


def state_tallies(puzzle: TalliedPuzzle, model: Model) -> None:
    """A tally, where given, is its line's number of filled cells."""
    for axis, index, tally in puzzle.tallies():
        cells = model.filled.line(axis, index)
        model.count("tallies", cells, tally, tally, model.when_line(axis, index))


def stated_totals(puzzle: TalliedPuzzle, model: Model) -> list[int]:
    """How many cells are filled: by the rows, and by the columns, if each has a firm tally."""
    sides = (puzzle.rows, puzzle.cols) if model.has_firm_clues else ()
    return [sum(filter(None, tallies)) for tallies in sides if None not in tallies]
