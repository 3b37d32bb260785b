"""A colour nonogram's steps need few words but the general ones for lines."""

from __future__ import annotations

from ...rules.wording import Phrase, Situation, Wording
from .puzzle import ColorNonogram
from .rules import totals


def _phrase(puzzle: ColorNonogram, situation: Situation) -> Phrase | None:
    if situation.clue:
        return None
    across, down = totals(puzzle.rows), totals(puzzle.cols)
    colour = next(name for name in puzzle.colors if across.get(name) != down.get(name))
    sums = f"add up to {across.get(colour, 0)}, but the columns' to {down.get(colour, 0)}"
    return Phrase(f"in colour {colour}, the rows' clues {sums}")


_SHEET = (
    "Colour cells so that each row and column has runs of its clue's lengths and colours, in that "
    "order. Only runs of one colour need a gap between them."
)
WORDING = Wording(_phrase, patterns=(), holding="colour {}".format, sheet=_SHEET)
