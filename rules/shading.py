"""Rules about where the cells with one symbol lie."""

from collections.abc import Iterator
from functools import partial

from ..core.checking import FilledCells, disconnection
from ..core.geometry import EMPTY, FILLED, Rows, neighbours, place
from ..core.puzzle import Puzzle, Violation
from ..encoder.model import Model
from .rule import Rule, Symbol


class Apart(Rule):
    """No two such cells share a side."""

    def __init__(self, symbol: Symbol) -> None:
        self.letter, self.word = symbol
        self.name, self.text = f"{self.word} cells apart", f"{self.word} cells never share a side"

    def state(self, puzzle: Puzzle, model: Model) -> None:
        model.require(self.name, model.showing(self.letter).opposite.pairs())

    def check(self, puzzle: Puzzle, rows: Rows) -> Iterator[Violation]:
        cells = FilledCells(rows, self.letter)
        for down, right in ((0, 1), (1, 0)):
            for r, c in cells.listed(cells.all & cells.at(down, right)):
                other = (r + down, c + right)
                message = f"{place((r, c))} and {place(other)} are both {self.word}"
                yield Violation(self.name, message, ((r, c), other))


class _NoBlock(Rule):
    """No rectangle of one of these shapes has only such cells."""

    def __init__(self, symbol: Symbol, noun: str, *shapes: tuple[int, int]) -> None:
        (self.letter, self.word), self.noun, self.shapes = symbol, noun, shapes
        self.name, self.text = f"no {self.word} {noun}", f"no {noun} is all {self.word}"

    def state(self, puzzle: Puzzle, model: Model) -> None:
        for shape in self.shapes:
            model.require(self.name, model.showing(self.letter).opposite.windows(*shape))

    def check(self, puzzle: Puzzle, rows: Rows) -> Iterator[Violation]:
        for height, width in self.shapes:
            full = self.letter * width
            for r in range(len(rows) - height + 1):
                c = -1
                while (c := rows[r].find(full, c + 1)) >= 0:
                    if all(row.startswith(full, c) for row in rows[r : r + height]):
                        cells = tuple((r + a, c + b) for a in range(height) for b in range(width))
                        message = f"the {self.noun} from {place((r, c))} is all {self.word}"
                        yield Violation(self.name, message, cells)


class NoSquare(_NoBlock):
    """No 2x2 square has only such cells."""

    def __init__(self, symbol: Symbol) -> None:
        super().__init__(symbol, "2x2 square", (2, 2))


class NoRun(_NoBlock):
    """No row or column has so many such cells side by side."""

    def __init__(self, symbol: Symbol, length: int) -> None:
        super().__init__(symbol, f"run of {length} cells", (1, length), (length, 1))


class OnePiece(Rule):
    """Such cells are joined by their sides, if there are any. `shape` is as in `Connected`."""

    name = "connectivity"

    def __init__(self, symbol: Symbol, shape: str = "any") -> None:
        (self.letter, self.word), self.shape = symbol, shape
        self.text = f"the {self.word} cells are one piece"

    def state(self, puzzle: Puzzle, model: Model, root: int | None = None) -> None:
        if model.answer.symbols == FILLED:
            return model.connected(self.name, self.letter != EMPTY, self.shape, root)
        beside = partial(neighbours, height=puzzle.height, width=puzzle.width)
        model.joined(self.name, model.holding(self.letter), beside)

    def check(self, puzzle: Puzzle, rows: Rows) -> Iterator[Violation]:
        return disconnection(rows, self.letter, f"{self.word} cells")
