"""A nonogram's steps need few words but the general ones for lines."""

from ...rules.runs.clues import unequal_totals
from ...rules.wording import Phrase, Situation, Wording
from .puzzle import Nonogram


def _phrase(puzzle: Nonogram, situation: Situation) -> Phrase | None:
    return None if situation.clue else Phrase(unequal_totals(puzzle))


_SHEET = "Fill cells so that each row and column has runs of its clue's lengths, in that order."
WORDING = Wording(_phrase, patterns=(), sheet=_SHEET)
