"""LITS: a tetromino in each room, all in one piece."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import combinations
from operator import and_

from ..core.board import Board, Group
from ..core.clue import Violation
from ..core.geometry import EMPTY, FILLED, Cell, Rows, place
from ..core.puzzle import Puzzle, Solution
from ..core.words import cells_in_words
from ..encoder.constraints import Subject
from ..encoder.model import Model
from ..errors import OptionError
from ..kind.addresses import Address, Borders
from ..kind.answers import Shading
from ..kind.kind import Kind, deferred
from ..kind.layers import entries_of
from ..kind.making import Request, draw
from ..kind.rooms import InnerBorders, Rooms
from ..kind.rule import SHADED, Rule, StepWords
from ..kind.wording import Phrase, Situation
from ..planting.rooms import rooms_around
from ..rules.shading import NoSquare, OnePiece


class Lits(Kind):
    """`rooms` has a label for each cell. No tetromino crosses one of the `inner_borders`."""

    kind = "lits"
    task = "shade four cells in each room"
    rooms: Rooms = Rooms()
    inner_borders: InnerBorders = InnerBorders(rooms)
    answer = Shading(collected_as="LITSx")
    rules = deferred(
        lambda: (Tetrominoes(Lits.rooms, Lits.inner_borders), OnePiece(SHADED), NoSquare(SHADED))
    )

    is_tight = True
    titles = ("nuruomino",)
    address = Address("lits", Borders(rooms, inner_borders), looks=("c",))

    @classmethod
    def heading(cls) -> str:
        return "LITS"

    @classmethod
    def plant(cls, request: Request) -> Solution:
        """Tetrominoes are packed together from one corner on. The rooms grow from them."""
        (height, width, random), board = request, request.board
        unparted = cls(rooms=[[1] * width] * height)
        waiting = _tetrominoes(board.cells)
        waiting.sort(key=lambda each: sum(map(sum, each[1])) + 6 * random.random())
        shapes, laid = dict[Cell, str](), list[Sequence[Cell]]()
        for shape, cells in waiting + waiting:  # one that had no neighbour gets a second chance
            if not shapes.keys().isdisjoint(cells):
                continue
            met = {shapes[x] for cell in cells for x in board.neighbours(cell) if x in shapes}
            if shape in met or (laid and not met):
                continue
            if not any(NoSquare(SHADED).check(unparted, draw({*shapes, *cells}, height, width))):
                shapes |= dict.fromkeys(cells, shape)
                laid.append(cells)
        if not laid:
            raise OptionError(f"no tetromino fits on a board of {height}x{width}")
        return Solution(cls(rooms=rooms_around(laid, 1, request)), draw(shapes, height, width))


#: Each shape in each of its positions, as steps from its first cell.
_SHAPES = {
    "L": "#./#./## .#/.#/## ##/#./#. ##/.#/.# ###/#.. ###/..# #../### ..#/###",
    "I": "#### #/#/#/#",
    "T": "###/.#. .#./### #./##/#. .#/##/.#",
    "S": "##./.## .##/##. #./##/.# .#/##/#.",
}
_STEPS = [
    (shape, [(r, c - rows.index(FILLED)) for r, c in entries_of(rows.split("/"), EMPTY)])
    for shape, positions in _SHAPES.items()
    for rows in positions.split()
]
_SMALL = 20  # cells, in a room whose every cell can have a clause about every tetromino

Tetromino = tuple[str, tuple[Cell, ...]]


def _tetrominoes(room: Sequence[Cell]) -> list[Tetromino]:
    """Each that fits in a room, with its shape."""
    # A position fits at a cell if the room, moved back by each of its steps, has that cell.
    (top, _), left = room[0], min(c for _, c in room)
    stride = max(c for _, c in room) - left + 4
    inside, fitting = sum(1 << (r - top) * stride + c - left for r, c in room), []
    for shape, (_, *steps) in _STEPS:
        firsts = reduce(and_, [inside >> a * stride + b for a, b in steps], inside)
        while firsts:
            r, c = divmod(firsts.bit_length() - 1, stride)
            firsts ^= 1 << r * stride + c
            r, c = r + top, c + left
            fitting.append((shape, ((r, c), *[(r + a, c + b) for a, b in steps])))
    return fitting


class Tetrominoes(Rule):
    """Each room chooses one of the tetrominoes that fit. That gives its cells a shape."""

    name, text = (
        "tetrominoes",
        "the shaded cells of each room are one tetromino: four cells, joined by their sides",
    )
    parts = {"shapes apart": "two tetrominoes of one shape, turned or mirrored, never share a side"}
    routine = (name,)
    rests_on = {"shapes apart": (name,)}
    words = {
        "shapes apart": StepWords("two tetrominoes of one shape {are} side by side"),
    }

    def __init__(self, rooms: Rooms, inner: InnerBorders) -> None:
        self.rooms, self.inner = rooms, inner

    def state(self, puzzle: Puzzle, model: Model) -> None:
        shaded, having = model.holding(), defaultdict[tuple[Cell, str], list[int]](list)
        inner = self.inner.edges(puzzle)
        for name, room in self.rooms.named(puzzle).items():
            fitting = _tetrominoes(room)
            for a, b in map(Board.cells_at, inner):
                fitting = [each for each in fitting if a not in each[1] or b not in each[1]]
            model.reserve(20 * len(fitting))
            chosen = model.declare("tetrominoes", fitting, _is_laid)
            covering = {cell: list[int]() for cell in room}
            for variable, (shape, cells) in zip(chosen, fitting):
                for cell in cells:
                    covering[cell].append(variable)
                    having[cell, shape].append(variable)
            subject = Subject(f"the tetrominoes that fit {name}", "shaded", Group(name, room))
            model.count(self.name, chosen, 1, 1, subject=subject)
            clauses = [[-x, shaded[cell]] for cell in room for x in covering[cell]]
            clauses += [[-shaded[cell], *covering[cell]] for cell in room]
            if len(room) <= _SMALL:
                clauses += [[shaded[x], *sorted({*chosen}.difference(covering[x]))] for x in room]
            model.require(self.name, [*clauses, [shaded[cell] for cell in room]])
        labels = self.rooms.of(puzzle)
        pairs = [
            (((r, c), shape), ((y, x), shape))
            for (r, c), shape in having
            for y, x in ((r, c + 1), (r + 1, c))
            if ((y, x), shape) in having and labels[r][c] != labels[y][x]
        ]
        keys = sorted({key for pair in pairs for key in pair})
        lacks = dict(zip(keys, model.declare("shapes", keys, _lacks_shape)))
        model.define(self.name, [(lacks[key], [-x for x in having[key]]) for key in keys])
        model.require("shapes apart", [(lacks[a], lacks[b]) for a, b in pairs])

    def phrase(self, puzzle: Puzzle, situation: Situation) -> Phrase | None:
        if situation.rule != self.name:
            return None
        rooms = self.rooms.named(puzzle).items()
        cells = {*situation.seen, *situation.found}
        touched = (Group(name, room) for name, room in rooms if cells.intersection(room))
        name, room = situation.about or next(touched, Group("a room", []))
        return Phrase(
            f"no tetromino {{can}} fit {name}", f"however the tetromino of {name} lies", room, ", "
        )

    def check(self, puzzle: Puzzle, rows: Rows) -> Iterator[Violation]:
        shapes, inner = dict[Cell, tuple[str, str]](), self.inner.edges(puzzle)
        for name, room in self.rooms.named(puzzle).items():
            cells = [(r, c) for r, c in room if rows[r][c] == FILLED]
            shape = _shape_of(cells)
            pairs = ((a, b) for a in cells for b in puzzle.board.neighbours(a) if b in cells)
            if shape and not (inner and any(Board.between(a, b) in inner for a, b in pairs)):
                shapes |= dict.fromkeys(cells, (shape, name))
            else:
                message = f"the shaded cells of {name} are no L, I, T or S"
                yield Violation(self.name, message, tuple(room))
        for (r, c), (shape, room_name) in shapes.items():
            for other in ((r, c + 1), (r + 1, c)):
                if other in shapes and shapes[other][0] == shape and shapes[other][1] != room_name:
                    message = f"two {shape} tetrominoes meet at {place((r, c))} and {place(other)}"
                    yield Violation("shapes apart", message, ((r, c), other))


def _shape_of(cells: Sequence[Cell]) -> str | None:
    """A tetromino shows in the squares of the six distances between its cells."""
    squares = sorted((r - y) ** 2 + (c - x) ** 2 for (r, c), (y, x) in combinations(cells[:5], 2))
    shapes = {(2, 4, 5): "L", (4, 4, 9): "I", (2, 2, 4): "T", (2, 2, 5): "S"}
    return next((x for far, x in shapes.items() if squares == [1, 1, 1, *far]), None)


def _is_laid(tetromino: Tetromino) -> str:
    return f"the {tetromino[0]} on {cells_in_words(tetromino[1])} is shaded"


def _lacks_shape(key: tuple[Cell, str]) -> str:
    return f"{place(key[0])} is in no {key[1]} tetromino"
