"""The layers of clues that stand outside the board, each at one end of a row or a column."""

from __future__ import annotations

from collections.abc import Collection
from typing import TYPE_CHECKING, Any

from ..core import validate
from ..core.board import Board
from ..core.clue import Clue
from ..core.geometry import EMPTY, Cell, Rows, columns
from ..core.inputs import NumbersLike
from ..core.puzzle import Puzzle
from ..encoder.constraints import Guard
from ..encoder.model import Model
from ..views.picture import Picture
from .layers import Layer, P, exchange, per_puzzle
from .making import Request

if TYPE_CHECKING:
    from random import Random

#: The `type` of the clues at each side.
_NOUNS = {"left": "row", "top": "column", "right": "right", "bottom": "bottom"}
#: The field of a picture that has them.
_DRAWN_AS = {
    "left": "row_clues",
    "top": "col_clues",
    "right": "right_clues",
    "bottom": "bottom_clues",
}


class Side(Layer[tuple[Any, ...]]):
    """A number or None for each line, at the "top", "bottom", "left" or "right".

    `words` names one clue, as in "the tally {number} of {line}".
    """

    takes = NumbersLike | None
    if TYPE_CHECKING:

        def __set__(self, puzzle: Puzzle, value: NumbersLike | None) -> None: ...

    def __init__(
        self, side: str, words: str, customary: bool = False, is_required: bool = False
    ) -> None:
        self.side, self.noun, self.words = side, _NOUNS[side], words
        self.customary, self.is_required = customary, is_required
        self.axis = "row" if side in ("left", "right") else "column"

    def valid(self, value: Any) -> tuple[Any, ...]:
        numbers = validate.numbers(value, self.key, gaps=True)
        validate.side(len(numbers), self.axis)
        return numbers

    def size(self, value: Any) -> tuple[int, int]:
        return (len(value), 0) if self.axis == "row" else (0, len(value))

    def fitted(self, puzzle: Puzzle) -> tuple[Any, ...]:
        return self.of(puzzle) or self._without_clues(puzzle.board)

    def typed_entry(self, text: str, line: int) -> Any:
        """Return the clue that is typed so on a line of a file."""
        from ..notation.numbers import number

        return number(text, line)

    def to_text(self, puzzle: Puzzle) -> list[list[str]]:
        return [[EMPTY if number is None else str(number) for number in self.of(puzzle)]]

    def blank(self, request: Request) -> Any:
        return self._without_clues(request.board)

    def exchanged(self, puzzle: P, random: Random) -> P | None:
        traded = exchange(self.known(puzzle), random)
        clues = [traded.get(index, clue) for index, clue in enumerate(self.of(puzzle))]
        return puzzle.replace(**{self.key: clues}) if traded else None

    def _without_clues(self, board: Board) -> tuple[None, ...]:
        return (None,) * (board.height if self.axis == "row" else board.width)

    @per_puzzle
    def known(self, puzzle: Puzzle) -> dict[int, Any]:
        """Return each clue that is stated, by the index of its line."""
        return {index: clue for index, clue in enumerate(self.of(puzzle)) if clue is not None}

    def is_complete(self, puzzle: Puzzle) -> bool:
        """Return whether every line has its clue."""
        return None not in self.of(puzzle)

    def clue(self, index: int) -> Clue:
        """Return the clue of the line with this index."""
        return Clue(self.noun, index, None) if self.axis == "row" else Clue(self.noun, None, index)

    def when(self, model: Model, index: int) -> Guard:
        """Return the guard for the constraints of one line's clue."""
        return model.when(*self.clue(index)) if model.has_selectors else ()

    def line(self, puzzle: Puzzle, index: int) -> list[Cell]:
        """Return a line's cells, from this side on."""
        cells = puzzle.board.line(self.axis, index)
        return cells if self.side in ("left", "top") else cells[::-1]

    def lines_in(self, rows: Rows) -> Rows:
        """Return what a grid has in each line, from this side on."""
        lines = rows if self.axis == "row" else columns(rows)
        return lines if self.side in ("left", "top") else tuple([line[::-1] for line in lines])

    def clues(self, puzzle: Puzzle) -> list[Clue]:
        return list(map(self.clue, self.known(puzzle)))

    def describe(self, puzzle: Puzzle, clue: Clue) -> str:
        line = f"{self.axis} {clue.line + 1}"
        return self.words.format(number=self.of(puzzle)[clue.line], line=line)

    def without(self, puzzle: P, clues: Collection[Clue]) -> P:
        gone = {clue.line for clue in clues}
        kept = [None if i in gone else x for i, x in enumerate(self.of(puzzle))]
        return puzzle.replace(**{self.key: kept})

    def draw(self, puzzle: Puzzle, picture: Picture) -> Picture:
        shown: Any = [() if x is None else (x,) for x in self.of(puzzle)]
        return picture._replace(**{_DRAWN_AS[self.side]: shown})
