"""Rules about where the cells with one symbol lie."""

from collections.abc import Iterator, Mapping
from functools import partial, reduce
from itertools import product
from operator import and_

from ..core.checking import FilledCells, disconnection
from ..core.geometry import EMPTY, FILLED, Cell, Rows, neighbours, place
from ..core.puzzle import Puzzle, Violation
from ..encoder.model import Model
from .rule import UNSHADED, ClueFree, Rule, Symbol, Words


class Apart(ClueFree):
    """No two such cells share a side."""

    steps: tuple[Cell, ...] = (0, 1), (1, 0)

    def __init__(self, symbol: Symbol) -> None:
        self.letter, self.word = symbol
        self.name, self.text = f"{self.word} cells apart", f"{self.word} cells never share a side"
        self.words = {self.name: Words(f"two {self.word} cells {{are}} side by side {{at cell}}")}

    def state(self, puzzle: Puzzle, model: Model) -> None:
        if model.layout.has_cells:
            return model.require(self.name, model.showing(self.letter).opposite.pairs())
        holds = {(r, c): x for (r, c), x in model.holding(self.letter).items() if r * c % 2}
        pairs = (
            (x, holds.get((r + 2 * a, c + 2 * b)))
            for (r, c), x in holds.items()
            for a, b in self.steps
        )
        model.require(self.name, [(-x, -y) for x, y in pairs if y])

    def check(self, puzzle: Puzzle, rows: Rows) -> Iterator[Violation]:
        layout = puzzle.answer_layout
        cells = FilledCells(
            rows if layout.has_cells else [x[1::2] for x in rows[1::2]], self.letter
        )
        for down, right in self.steps:
            for r, c in cells.listed(cells.all & cells.at(down, right)):
                pair = (r, c), (r + down, c + right)
                message = f"{place(pair[0])} and {place(pair[1])} are both {self.word}"
                yield Violation(self.name, message, tuple(map(layout.of_cell, pair)))


class NoTouching(Apart):
    """No two objects, such as stars, share a side or a corner."""

    steps = (0, 1), (1, 0), (1, 1), (1, -1)

    def __init__(self, noun: str) -> None:
        self.letter, self.word = FILLED, f"{noun}s"
        self.name, self.text = f"{noun}s apart", f"no two {noun}s touch, even at a corner"
        self.words = {self.name: Words(f"two {noun}s {{touch}} {{at cell}}")}

    def state(self, puzzle: Puzzle, model: Model) -> None:
        model.require(self.name, model.empty.pairs())
        model.require(self.name, model.empty.diagonals())


class _NoBlock(ClueFree):
    """No rectangle of one of these shapes has only such cells."""

    def __init__(self, symbol: Symbol, noun: str, *shapes: tuple[int, int]) -> None:
        (self.letter, self.word), self.noun, self.shapes = symbol, noun, shapes
        self.name, self.text = f"no {self.word} {noun}", f"no {noun} is all {self.word}"
        broken = f"a {noun} {{is}} all {self.word} {{at cell}}"
        self.words = {self.name: Words(broken, *[f"no {noun} may be all {self.word}"] * 2)}

    def state(self, puzzle: Puzzle, model: Model) -> None:
        for shape in self.shapes:
            model.require(self.name, model.showing(self.letter).opposite.windows(*shape))

    def check(self, puzzle: object, rows: Rows) -> Iterator[Violation]:
        such = FilledCells(rows, self.letter)
        for height, width in self.shapes:
            steps = list(product(range(height), range(width)))
            for r, c in such.listed(reduce(and_, [such.at(*step) for step in steps])):
                message = f"the {self.noun} from {place((r, c))} is all {self.word}"
                yield Violation(self.name, message, tuple((r + a, c + b) for a, b in steps))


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


class Web(OnePiece):
    """The same for the unshaded cells, where the shaded ones lie `Apart`."""

    redundant: Mapping[str, str] = {"rings": "no cell has all of its neighbours shaded"}
    rests_on: Mapping[str, tuple[str, ...]] = {"rings": ("connectivity", "shaded cells apart")}
    words: Mapping[str, Words] = {
        "rings": Words(
            "a cell beside {cell} {is} walled in", empties="no cell may be walled in by shaded ones"
        )
    }

    def __init__(self) -> None:
        super().__init__(UNSHADED, "web")

    def state(self, puzzle: Puzzle, model: Model, root: int | None = None) -> None:
        super().state(puzzle, model, root)
        if "rings" in model.redundant and min(model.height, model.width) > 2:
            model.require("rings", model.empty.neighbours())
