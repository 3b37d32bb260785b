"""A nonogram's steps need few words but the general ones for lines."""

from __future__ import annotations

from ...rules.wording import Phrase, Situation, Wording
from .puzzle import Nonogram


def _phrase(puzzle: Nonogram, situation: Situation) -> Phrase | None:
    if situation.clue:
        return None
    across, down = (sum(map(sum, clues)) for clues in (puzzle.rows, puzzle.cols))
    return Phrase(f"the rows' clues add up to {across}, but the columns' to {down}")


_SHEET = "Fill cells so that each row and column has runs of its clue's lengths, in that order."
WORDING = Wording(_phrase, patterns=(), sheet=_SHEET)
