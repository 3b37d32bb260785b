"""The rule that Snake and Battleships share."""

from __future__ import annotations

from ..core.tallies import TalliedPuzzle
from ..encoder.model import Model


def state_tallies(puzzle: TalliedPuzzle, model: Model) -> None:
    """A tally, where given, is its line's number of filled cells."""
    for axis, index, tally in puzzle.tallies():
        model.count("tallies", model.line(axis, index), tally, tally, model.when_line(axis, index))
    if not model.switchable and (None not in puzzle.rows or None not in puzzle.cols):
        model.fixed_total = True
