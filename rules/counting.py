"""Numbers that count a group of places, and the groups that several kinds use."""

from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import Any

from ..core.geometry import AROUND, EMPTY, FILLED, SIDES, Cell, Rows
from ..core.puzzle import Clue, Puzzle, Violation
from ..encoder.model import Model
from ..errors import OptionError
from .layers import Numbers
from .rule import Rule, Symbol

#: The places that a number in a cell is about.
Group = Callable[[Any, Cell], Sequence[Cell]]


class CountIn(Rule):
    """Each number says how many places of its `group(puzzle, cell)` hold the symbol."""

    def __init__(self, numbers: Numbers, group: Group, symbol: Symbol, text: str) -> None:
        self.numbers, self.group, self.text = numbers, group, text
        self.letter, self.word = symbol
        self.name = f"{numbers.noun}s"

    def state(self, puzzle: Puzzle, model: Model) -> None:
        holds = model.holding(self.letter)
        for cell, number in self.numbers.told(puzzle).items():
            group = list(self.group(puzzle, cell))
            if strays := [at for at in group if at not in holds]:
                cause = f"the group of {cell} has {strays[0]}, which is no place of the answer"
                raise OptionError(f"{self.name}: {cause}")
            counted = [holds[at] for at in group]
            model.count(self.name, counted, number, number, model.when(self.numbers.noun, *cell))

    def check(self, puzzle: Puzzle, rows: Rows) -> Iterator[Violation]:
        for cell, number in self.numbers.told(puzzle).items():
            if (found := self._count(puzzle, rows, cell)) != number:
                clue = puzzle.describe(Clue(self.numbers.noun, *cell))
                places = tuple(self.group(puzzle, cell))
                yield Violation(self.name, f"{clue} has {found} {self.word}", places)

    def read(self, puzzle: Puzzle, rows: Rows, random: Random) -> Puzzle:
        counts = {cell: self._count(puzzle, rows, cell) for cell in self.numbers.spots(puzzle)}
        return self.numbers.written(puzzle, counts)

    def _count(self, puzzle: Puzzle, rows: Rows, cell: Cell) -> int:
        held = [rows[r][c] for r, c in self.group(puzzle, cell)]
        return len(held) - held.count(EMPTY) if self.letter == FILLED else held.count(self.letter)


def sides(puzzle: Puzzle, cell: Cell) -> list[Cell]:
    """In `Fences`, a cell's four sides."""
    r, c = puzzle.answer_layout.of_cell(cell)
    return [(r + down, c + right) for down, right in SIDES]


def around(puzzle: Puzzle, cell: Cell) -> list[Cell]:
    """The up to eight cells that touch a cell, at a side or a corner."""
    cells = ((cell[0] + down, cell[1] + right) for down, right in AROUND)
    return [(r, c) for r, c in cells if 0 <= r < puzzle.height and 0 <= c < puzzle.width]
