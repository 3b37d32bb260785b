"""Numbers that stand outside the board, each at one end of a row or a column."""

from collections.abc import Collection, Iterator, Sequence
from random import Random
from typing import Any

from ..core import validate
from ..core.geometry import EMPTY, Cell, Rows
from ..core.puzzle import Clue, Puzzle, Violation
from ..encoder.model import Model
from ..views.picture import Picture
from .layers import Layer, P
from .rule import Rule
from .wording import Phrase, Situation, counted

_NOUNS = {"left": "row", "top": "column", "right": "right", "bottom": "bottom"}


class Side(Layer[tuple[int | None, ...]]):
    """A number or None for each line, at the "top", "bottom", "left" or "right"."""

    def __init__(self, side: str, words: str, customary: bool = False) -> None:
        self.side, self.noun, self.words, self.customary = side, _NOUNS[side], words, customary
        self.axis = "row" if side in ("left", "right") else "column"

    def valid(self, value: Any) -> tuple[int | None, ...]:
        found = validate.numbers(value, self.key, gaps=True)
        validate.side(len(found), self.axis)
        return found

    def size(self, value: Any) -> tuple[int, int]:
        return (len(value), 0) if self.axis == "row" else (0, len(value))

    def fitted(self, puzzle: Puzzle, height: int, width: int) -> tuple[int | None, ...]:
        return self.of(puzzle) or (None,) * (height if self.axis == "row" else width)

    def told(self, puzzle: Puzzle) -> dict[Clue, int]:
        """Each clue with its number."""
        numbers, is_row = enumerate(self.of(puzzle)), self.axis == "row"
        places = (((i, None) if is_row else (None, i), x) for i, x in numbers if x is not None)
        return {Clue(self.noun, *at): number for at, number in places}

    def line(self, puzzle: Puzzle, index: int) -> list[Cell]:
        """A line's cells, from this side on."""
        cells = [(index, c) for c in range(puzzle.width)]
        cells = cells if self.axis == "row" else [(r, index) for r in range(puzzle.height)]
        return cells if self.side in ("left", "top") else cells[::-1]

    def clues(self, puzzle: Puzzle) -> list[Clue]:
        return list(self.told(puzzle))

    def describe(self, puzzle: Puzzle, clue: Clue) -> str:
        line = f"{self.axis} {clue.line + 1}"
        return self.words.format(number=self.of(puzzle)[clue.line], line=line)

    def without(self, puzzle: P, clues: Collection[Clue]) -> P:
        gone = {clue.line for clue in clues}
        kept = [None if i in gone else x for i, x in enumerate(self.of(puzzle))]
        return puzzle.replace(**{self.key: kept})

    def draw(self, puzzle: Puzzle, picture: Picture) -> Picture:
        shown: Any = [() if x is None else (x,) for x in self.of(puzzle)]
        fields = {"left": "row_clues", "top": "col_clues"}
        return picture._replace(**{fields.get(self.side, f"{self.side}_clues"): shown})


class FromSides(Rule):
    """Each number at a side says something of its line. By default, how many cells are filled."""

    def __init__(self, name: str, sides: Sequence[Side], text: str) -> None:
        self.name, self.sides, self.text = name, sides, text

    def found(self, line: str) -> int:
        """The number that a line would have."""
        return len(line) - line.count(EMPTY)

    def state(self, puzzle: Puzzle, model: Model) -> None:
        filled = model.holding()
        for side in self.sides:
            for clue, number in side.told(puzzle).items():
                cells = [filled[cell] for cell in side.line(puzzle, clue.line)]
                model.count(self.name, cells, number, number, model.when(*clue))

    def check(self, puzzle: Puzzle, rows: Rows) -> Iterator[Violation]:
        for side in self.sides:
            for clue, number in side.told(puzzle).items():
                cells = side.line(puzzle, clue.line)
                if (found := self.found("".join([rows[r][c] for r, c in cells]))) != number:
                    message = f"{puzzle.describe(clue)} would have to be {found}"
                    yield Violation(self.name, message, tuple(cells))

    def phrase(self, puzzle: Any, situation: Situation) -> Phrase | None:
        things = f"{puzzle.answer.icon or 'filled cell'}s"
        return situation.clue and counted(situation, puzzle.describe(situation.clue), things)

    def read(self, puzzle: Puzzle, rows: Rows, random: Random) -> Puzzle:
        fields = {}
        for side in self.sides:
            lines = (side.line(puzzle, i) for i in range(len(side.of(puzzle))))
            fields[side.key] = [self.found("".join(rows[r][c] for r, c in x)) for x in lines]
        return puzzle.replace(**fields)
