"""Nonogram's rules as constraints."""

from ...encoder.model import Model
from ...rules.runs.clues import state_totals
from .puzzle import Nonogram


def state_rules(puzzle: Nonogram, model: Model) -> None:
    """Each row's and each column's runs have the clue's lengths, in order."""
    if not state_totals(puzzle, model):
        return

    for axis, index, runs in puzzle.told_lines():
        model.runs("runs", model.filled.line(axis, index), runs, model.when_line(axis, index))
