"""The rule of nonograms: each line has the runs that its clue states."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from ..core.clue import Violation
from ..core.geometry import FILLED, Rows
from ..core.puzzle import Puzzle
from ..encoder.constraints import AnyLine
from ..encoder.model import Model
from ..kind.rule import Rule
from ..kind.run_clues import ColouredRunClues, RunClues
from ..kind.wording import Phrase, Situation

if TYPE_CHECKING:
    from random import Random

_TOTALS = "rows and columns fill equally many cells"


class Runs(Rule):
    """Each row and column has its clue's runs, in that order. The clues may have colours."""

    name = "runs"
    parts = {_TOTALS: "the rows' clues and the columns' add up to the same"}
    text_covers_parts = True
    redundant = {"line-sums": "a line has as many filled cells as its runs add up to"}

    def __init__(self, rows: RunClues, cols: RunClues, text: str) -> None:
        self.rows, self.cols, self.text = rows, cols, text

    def state(self, puzzle: Puzzle, model: Model) -> None:
        if self.rows.is_complete(puzzle) and self.cols.is_complete(puzzle):
            model.answer.fixed_total = True
            # The lines imply that the totals agree, but a solver takes exponential time to see it.
            if model.has_fixed_clues and self.rows.totals(puzzle) != self.cols.totals(puzzle):
                model.contradict(_TOTALS)
                return
        for side in (self.rows, self.cols):
            for index, clue in side.known(puzzle).items():
                when = side.when(model, index)
                if isinstance(side, ColouredRunClues):
                    model.coloured_runs(self.name, side.axis, index, clue, when)
                else:
                    model.runs(self.name, model.filled.line(side.axis, index), clue, when)
        if "line-sums" in model.redundant:
            for line in [each for each in model.constraints if isinstance(each, AnyLine)]:
                model.count("line-sums", line.cells, sum(line.runs), sum(line.runs))

    def check(self, puzzle: Puzzle, rows: Rows) -> Iterator[Violation]:
        for side in (self.rows, self.cols):
            found = tuple(map(side.clue_for, side.lines_in(rows)))
            if found == side.of(puzzle):  # every solution comes this way, so make it quick
                continue
            for index, clue in side.known(puzzle).items():
                if found[index] != clue:
                    both = f"{side.in_words(found[index])}, not {side.in_words(clue)}"
                    message = f"{side.axis} {index + 1} has the runs {both}"
                    yield Violation(self.name, message, tuple(side.line(puzzle, index)))

    def phrase(self, puzzle: Puzzle, situation: Situation) -> Phrase | None:
        if situation.rule != _TOTALS:
            return None
        across, down = self.rows.totals(puzzle), self.cols.totals(puzzle)
        colour = next(x for x in puzzle.fill_symbols if across.get(x) != down.get(x))
        sums = f"add up to {across.get(colour, 0)}, but the columns' to {down.get(colour, 0)}"
        where = "" if colour == FILLED else f"in colour {colour}, "
        return Phrase(f"{where}the rows' clues {sums}")

    def read(self, puzzle: Puzzle, rows: Rows, random: Random) -> Puzzle:
        sides = self.rows, self.cols
        return puzzle.replace(**{x.key: tuple(map(x.clue_for, x.lines_in(rows))) for x in sides})
