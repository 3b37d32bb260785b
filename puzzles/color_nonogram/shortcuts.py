"""What adding up saves. Certificates use this too, so its clauses must not change."""

from __future__ import annotations

from collections.abc import Sequence

from ...encoder.model import Model
from .puzzle import Blocks, ColorNonogram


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
