"""Nonogram's rules as constraints."""

from __future__ import annotations

from ...encoder.model import Model
from .puzzle import Nonogram


def state_rules(puzzle: Nonogram, model: Model) -> None:
    """Each row's and each column's runs have the clue's lengths, in order."""
    if totals_differ(puzzle, model):
        return model.contradict("rows and columns fill equally many cells")

    for axis, clues in (("row", puzzle.rows), ("column", puzzle.cols)):
        for index, runs in enumerate(clues):
            model.runs("runs", model.filled.line(axis, index), runs, model.when_line(axis, index))


# ---- What adding up saves. Certificates use this too, so its clauses must not change.


def totals_differ(puzzle: Nonogram, model: Model) -> bool:
    """Whether rows and columns fill unequally many cells, which takes a solver exponential time."""
    return model.has_firm_clues and sum(map(sum, puzzle.rows)) != sum(map(sum, puzzle.cols))
