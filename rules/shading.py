"""Rules about where the cells with one symbol lie. They work on any answer that has cells."""

from collections.abc import Iterable, Iterator
from functools import reduce
from itertools import product
from operator import and_
from typing import Any

from ..core.checking import disconnection, filled_cells
from ..core.clue import Violation
from ..core.geometry import DOWN, EMPTY, FILLED, RIGHT, Cell, Rows, Step, place
from ..core.puzzle import Puzzle
from ..encoder.cells import CellLiterals, NumberedCells, template
from ..encoder.constraints import Clause
from ..encoder.model import Model
from ..kind.rule import UNSHADED, ClueFree, Rule, Symbol
from ..kind.wording import Phrase, Situation


class Apart(ClueFree):
    """No two cells with this symbol share a side."""

    #: The steps from a cell to the later cells that it must keep away from.
    steps: tuple[Step, ...] = RIGHT, DOWN

    def __init__(self, symbol: Symbol) -> None:
        self.letter, self.word = symbol
        self.name, self.text = f"{self.word} cells apart", f"{self.word} cells never share a side"

    def state(self, puzzle: Puzzle, model: Model) -> None:
        other = model.in_cells(self.letter).opposite
        if model.is_nearly_settled and isinstance(other, NumberedCells):
            # Only the few cells that may still hold the symbol need a look.
            possible = set(other.literals).difference(model.settled_literals)
            model.require(self.name, other.pairs_among(possible))
        else:
            model.require(self.name, other.pairs())

    def check(self, puzzle: Puzzle, rows: Rows) -> Iterator[Violation]:
        layout = puzzle.answer_layout
        such = filled_cells(layout.cell_rows(rows), self.letter)
        for down, right in self.steps:
            for r, c in such.listed(such.all & such.at(down, right)):
                cell, other = (r, c), (r + down, c + right)
                places = layout.of_cell(cell), layout.of_cell(other)
                yield Violation(self.name, self.fault(cell, other), places)

    def fault(self, cell: Cell, other: Cell) -> str:
        """Return what is wrong where two such cells meet."""
        return f"{place(cell)} and {place(other)} are both {self.word}"

    def phrase(self, puzzle: Puzzle, situation: Situation) -> Phrase | None:
        layout, places = situation.model.layout, [*situation.seen, *situation.found]
        broken = f"two {self.word} cells {{are}} side by side, at {layout.names(places)}"
        return Phrase(
            broken, f"{layout.name(places[0])} is {self.word}, and {self.text}", places[:1]
        )


class NoTouching(Apart):
    """No two objects, such as stars, share a side or a corner."""

    steps = RIGHT, DOWN, (1, 1), (1, -1)

    def __init__(self, noun: str) -> None:
        self.letter, self.word = FILLED, f"{noun}s"
        self.name, self.text = f"{noun}s apart", f"no two {noun}s touch, even at a corner"
        self.noun = noun

    def state(self, puzzle: Puzzle, model: Model) -> None:
        super().state(puzzle, model)
        model.require(self.name, model.in_cells(EMPTY).diagonals())

    def phrase(self, puzzle: Puzzle, situation: Situation) -> Phrase | None:
        so = f"no {self.noun} may touch the one {{at cell}}, even at a corner"
        return Phrase(f"two {self.word} {{touch}} {{at cell}}", so, [*situation.seen][:1])


class _NoBlock(ClueFree):
    """No rectangle of one of these heights and widths has only cells with this symbol."""

    def __init__(self, symbol: Symbol, noun: str, *shapes: tuple[int, int]) -> None:
        (self.letter, self.word), self.noun, self.shapes = symbol, noun, shapes
        self.name, self.text = f"no {self.word} {noun}", f"no {noun} is all {self.word}"
        broken, why = (
            f"a {noun} {{is}} all {self.word} {{at cell}}",
            f"no {noun} may be all {self.word}",
        )
        self._broken, self._why = broken, why

    def phrase(self, puzzle: Puzzle, situation: Situation) -> Phrase | None:
        seen = [*situation.seen]
        if len(seen) < 2 or not situation.found:
            return Phrase(self._broken, self._why, seen[:1])
        so = f"{situation.model.layout.names(seen)} are {self.word}, and {self._why}"
        return Phrase(self._broken, so, seen[:1])

    def state(self, puzzle: Puzzle, model: Model) -> None:
        other = model.in_cells(self.letter).opposite
        for height, width in self.shapes:
            model.require(self.name, other.windows(height, width))

    def check(self, puzzle: Puzzle, rows: Rows) -> Iterator[Violation]:
        layout = puzzle.answer_layout
        such = filled_cells(layout.cell_rows(rows), self.letter)
        for height, width in self.shapes:
            steps = list(product(range(height), range(width)))
            for first in such.listed(reduce(and_, [such.at(*step) for step in steps])):
                message = f"the {self.noun} from {place(first)} is all {self.word}"
                block = layout.locate(puzzle.board.reached(first, steps))
                yield Violation(self.name, message, tuple(block))


class NoSquare(_NoBlock):
    """No 2x2 square has only cells with this symbol."""

    def __init__(self, symbol: Symbol) -> None:
        super().__init__(symbol, "2x2 square", (2, 2))


class NoRun(_NoBlock):
    """No row or column has so many cells with this symbol side by side."""

    def __init__(self, symbol: Symbol, length: int) -> None:
        super().__init__(symbol, f"run of {length} cells", (1, length), (length, 1))


class OnePiece(Rule):
    """The cells with this symbol are joined by their sides, if there are any.

    A `shape` is a promise that allows smaller cuts, as in `Connected`.
    """

    name = "connectivity"

    def __init__(self, symbol: Symbol, shape: str = "any") -> None:
        (self.letter, self.word), self.shape = symbol, shape
        self.text = f"the {self.word} cells are one piece, joined by their sides"

    def root(self, puzzle: Any, model: Model) -> int | None:
        """Return the variable of a cell that is sure to be in the piece, if one is known."""
        return None

    def state(self, puzzle: Puzzle, model: Model) -> None:
        layout = model.layout
        if layout.has_only_cells and layout.symbols == FILLED:
            is_filled = self.letter.translate(layout.unspelling) != EMPTY
            model.connected(self.name, is_filled, self.shape, self.root(puzzle, model))
        else:
            nodes = dict(zip(puzzle.board.cells, model.in_cells(self.letter).literals))
            model.joined(self.name, nodes, puzzle.board.neighbours)

    def check(self, puzzle: Puzzle, rows: Rows) -> Iterator[Violation]:
        layout = puzzle.answer_layout
        for fault in disconnection(layout.cell_rows(rows), self.letter, f"{self.word} cells"):
            yield fault._replace(cells=tuple(layout.locate(fault.cells)))


class ConnectedUnshaded(OnePiece):
    """The unshaded cells are one piece, in a kind whose shaded cells lie `Apart`.

    Then only a chain of shaded cells that meet at their corners can cut the board in two, and a
    cut need name no more than that chain.
    """

    redundant = {"rings": "no cell has all of its neighbours shaded"}
    rests_on = {"rings": ("connectivity", "shaded cells apart")}

    def __init__(self) -> None:
        super().__init__(UNSHADED, "web")

    def state(self, puzzle: Puzzle, model: Model) -> None:
        super().state(puzzle, model)
        if "rings" in model.redundant and not model.is_nearly_settled:
            model.require("rings", _rings(model.in_cells(EMPTY)))

    def phrase(self, puzzle: Puzzle, situation: Situation) -> Phrase | None:
        if situation.rule != "rings":
            return None
        board, layout = puzzle.board, situation.model.layout
        ring = [cell for at in (*situation.seen, *situation.found) if (cell := layout.cell_at(at))]
        centre = next(x for x in board.neighbours(ring[0]) if set(board.neighbours(x)) <= set(ring))
        return Phrase("{cell} {is} walled in by shaded cells", cells=[layout.of_cell(centre)])


@template
def _rings(unshaded: CellLiterals) -> Iterable[Clause]:
    """Each cell has an unshaded neighbour, unless it and its neighbours are the whole board."""
    size = len(unshaded.literals)
    return (ring for ring in unshaded.neighbours() if len(ring) + 1 < size)
