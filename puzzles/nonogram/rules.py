"""Nonogram's rules as constraints."""

from __future__ import annotations

from ...encoder.model import Model
from .puzzle import Nonogram
from .shortcuts import totals_differ


def state_rules(puzzle: Nonogram, model: Model) -> None:
    """Each row's and each column's runs have the clue's lengths, in order."""
    if totals_differ(puzzle, model):
        return model.contradict("rows and columns fill equally many cells")

    for axis, clues in (("row", puzzle.rows), ("column", puzzle.cols)):
        for index, runs in enumerate(clues):
            model.runs("runs", model.filled.line(axis, index), runs, model.when_line(axis, index))
