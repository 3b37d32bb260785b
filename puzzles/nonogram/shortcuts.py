"""What adding up saves. Certificates use this too, so its clauses must not change."""

from __future__ import annotations

from ...encoder.model import Model
from .puzzle import Nonogram


def totals_differ(puzzle: Nonogram, model: Model) -> bool:
    """Whether rows and columns fill unequally many cells, which takes a solver exponential time."""
    return model.has_firm_clues and sum(map(sum, puzzle.rows)) != sum(map(sum, puzzle.cols))
