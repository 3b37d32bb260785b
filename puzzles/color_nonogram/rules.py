"""A colour nonogram's rules as constraints. The Model itself gives a cell at most one colour."""

from __future__ import annotations

from collections.abc import Sequence

from ...encoder.model import Model
from .puzzle import Blocks, ColorNonogram


def state_rules(puzzle: ColorNonogram, model: Model) -> None:
    """Each line's runs have the clue's lengths and colours, in order."""
    if totals_differ(puzzle, model):
        return model.contradict("rows and columns fill equally many cells")

    for axis, clues in (("row", puzzle.rows), ("column", puzzle.cols)):
        for index, blocks in enumerate(clues):
            model.coloured_runs("runs", axis, index, blocks, model.when_line(axis, index))


# ---- What adding up saves. Certificates use this too, so its clauses must not change.


def totals(clues: Sequence[Blocks]) -> dict[str, int]:
    """How many cells of each colour these lines hold."""
    found: dict[str, int] = {}
    for blocks in clues:
        for length, colour in blocks:
            found[colour] = found.get(colour, 0) + length
    return found


def totals_differ(puzzle: ColorNonogram, model: Model) -> bool:
    """Whether rows and columns disagree on a colour, which takes a solver exponential time."""
    return model.has_firm_clues and totals(puzzle.rows) != totals(puzzle.cols)
