"""A colour nonogram's steps need few words but the general ones for lines."""

from ...rules.runs.clues import unequal_totals
from ...rules.wording import Phrase, Situation, Wording
from .puzzle import ColorNonogram


def _phrase(puzzle: ColorNonogram, situation: Situation) -> Phrase | None:
    return None if situation.clue else Phrase(unequal_totals(puzzle))


_SHEET = (
    "Colour cells so that each row and column has runs of its clue's lengths and colours, in that "
    "order. Only runs of one colour need a gap between them."
)
WORDING = Wording(_phrase, patterns=(), holding="colour {}".format, sheet=_SHEET)
