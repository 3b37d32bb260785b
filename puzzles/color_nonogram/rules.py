"""A colour nonogram's rules as constraints. The Model itself gives a cell at most one colour."""

from ...encoder.model import Model
from ...rules.runs.clues import state_totals
from .puzzle import ColorNonogram


def state_rules(puzzle: ColorNonogram, model: Model) -> None:
    """Each line's runs have the clue's lengths and colours, in order."""
    if not state_totals(puzzle, model):
        return

    for axis, index, blocks in puzzle.told_lines():
        model.coloured_runs("runs", axis, index, blocks, model.when_line(axis, index))
