"""The layers that part a board into rooms."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import product
from typing import TYPE_CHECKING, Any

from ..core import validate
from ..core.board import Edge
from ..core.checking import pieces
from ..core.geometry import DOWN, RIGHT, Cell, place
from ..core.inputs import TableLike
from ..core.puzzle import Puzzle
from ..core.validate import BLANKS
from ..errors import InputError, quoted
from ..views.picture import Picture
from .cell_layers import Marks
from .layers import Layer, P, entries_of, per_puzzle, table_of
from .making import Request

if TYPE_CHECKING:
    from ..notation.tables import Tables

#: The rows and the columns of a rectangle.
Box = tuple[range, range]

_OUTSIDE = object()


class Rooms(Layer[tuple[tuple[int | None, ...], ...]]):
    """A label for each cell. The cells of one label are a room, and rooms are numbered from 1.

    A label may be used again, so each of its pieces is a room of its own, unless the puzzle shows
    that they belong together: they have one clue between them, where rooms `are_cages` or have
    `one_clue_each`; or there are just as many labels as rows, where there is a room `for_each_row`.
    Cages are drawn with dashes, and a blank cell is in none.
    """

    may_follow_blank_table = is_table = True

    takes = TableLike | None
    if TYPE_CHECKING:

        def __set__(self, puzzle: Puzzle, value: TableLike | None) -> None: ...

    def __init__(
        self,
        are_cages: bool = False,
        is_required: bool = True,
        one_clue_each: bool = False,
        for_each_row: bool = False,
    ) -> None:
        self.are_cages, self.is_required, self.is_dense = are_cages, is_required, not are_cages
        self.one_clue_each, self.for_each_row = one_clue_each or are_cages, for_each_row

    def valid(self, value: Any) -> Any:
        """Return the labels as they are written. `fitted` numbers the rooms."""
        return validate.table(value, self.key)

    def fitted(self, puzzle: Any) -> Any:
        table = self.of(puzzle)
        if table is None:
            return None
        rooms, labels = self._pieces_of(table)
        if len(set(labels)) == len(labels):
            return rooms
        joined = list(range(len(labels)))
        if self.for_each_row and len(set(labels)) == len(table):
            firsts: dict[Any, int] = {}
            joined = [firsts.setdefault(label, piece) for piece, label in enumerate(labels)]
        elif self.one_clue_each:
            joined = self._joined_by_clues(puzzle, rooms, labels)
        room_of = {first: room for room, first in enumerate(dict.fromkeys(joined), 1)}
        numbers: dict[int | None, int] = {
            piece: room_of[first] for piece, first in enumerate(joined, 1)
        }
        return tuple([tuple(map(numbers.get, row)) for row in rooms])

    def _pieces_of(self, table: Any) -> tuple[tuple[tuple[int | None, ...], ...], list[Any]]:
        """Return the table in which each piece of a label has a number, and each piece's label."""
        width, blanks = len(table[0]), (None, *BLANKS) if self.are_cages else ()
        # A spare place after each row, and a spare row, stop the flood at the border.
        labels = [x for row in table for x in (*row, _OUTSIDE)] + [_OUTSIDE] * (width + 1)
        rooms: list[int | None] = [None] * len(labels)
        found: list[Any] = []
        for start, label in enumerate(labels):
            if not rooms[start] and label is not _OUTSIDE and label not in blanks:
                if label == "" or not isinstance(label, int | str):
                    where = f"{self.key}, {place(divmod(start, width + 1))}"
                    raise InputError(f"{where}: expected a label, not {quoted(label)}")
                found.append(label)
                rooms[start] = number = len(found)
                room = [start]
                for at in room:
                    for near in (at + 1, at + width + 1, at - 1, at - width - 1):
                        if labels[near] == label and not rooms[near]:
                            rooms[near] = number
                            room.append(near)
        starts = range(0, len(table) * (width + 1), width + 1)
        return tuple([tuple(rooms[start : start + width]) for start in starts]), found

    def _joined_by_clues(self, puzzle: Any, rooms: Any, labels: list[Any]) -> list[int]:
        """Return, for each piece, the index of the first piece of its room."""
        layers = [x for x in puzzle.layers if getattr(x, "rooms", None) is self and x.noun]
        clued = {rooms[r][c] for x in layers for r, c in entries_of(x.of(puzzle))}
        cells = entries_of(rooms)
        joined = list(range(len(labels)))
        by_label = defaultdict[Any, list[Cell]](list)
        for cell, number in cells.items():
            by_label[labels[number - 1]].append(cell)
        for label, own in by_label.items():
            numbers = {cells[cell] for cell in own}
            if numbers <= clued or not numbers & clued:
                continue
            is_one = len(numbers & clued) == 1
            for group in [own] if is_one else pieces(own, puzzle.board.around):
                numbers = {cells[cell] for cell in group}
                if len(numbers & clued) != 1 and not numbers <= clued:
                    cause = (
                        f"the label {quoted(label)} at {place(min(group))} lies in several pieces"
                    )
                    raise InputError(f"{self.key}: {cause}; give each room a label of its own")
                if not numbers <= clued:
                    for number in numbers:
                        joined[number - 1] = min(numbers) - 1
        return joined

    def size(self, value: Any) -> tuple[int, int]:
        return len(value), len(value[0])

    def from_text(self, tables: Tables) -> Any:
        return tables.take(_label if self.is_required else str)

    @per_puzzle
    def cells(self, puzzle: Puzzle) -> list[list[Cell]]:
        """Return each room's cells, in reading order."""
        rooms: dict[int, list[Cell]] = {}
        for cell, number in entries_of(self.of(puzzle)).items():
            rooms.setdefault(number, []).append(cell)
        return list(rooms.values())

    def named(self, puzzle: Puzzle) -> dict[str, list[Cell]]:
        """Return each room's cells by its name, as in "the room at row 1, column 3"."""
        return {f"the room at {place(room[0])}": room for room in self.cells(puzzle)}

    def around(self, puzzle: Puzzle, cell: Cell) -> list[Cell]:
        """Return the cells of the room that a cell is in."""
        number = self.of(puzzle)[cell[0]][cell[1]]
        return self.cells(puzzle)[number - 1] if number else []

    def draw(self, puzzle: Puzzle, picture: Picture) -> Picture:
        table: Any = self.of(puzzle)
        return picture._replace(cages=table) if self.are_cages else picture._replace(rooms=table)

    def blank(self, request: Request) -> Any:
        return random_rooms(request)

    def moves(self, puzzle: P, cell: Cell) -> Iterator[P]:
        """The cell goes to a room beside it, with any cells that hang on it."""
        if not self.is_required:
            return
        board, labels = puzzle.board, entries_of(self.of(puzzle))
        rest = [x for x in self.around(puzzle, cell) if x != cell]
        parts = pieces(rest, board.neighbours)
        for label in sorted({labels[x] for x in board.neighbours(cell)} - {labels[cell]}):
            for kept in parts:
                moved = dict.fromkeys({cell, *rest}.difference(kept), label)
                table = table_of(labels | moved, board.height, board.width)
                yield puzzle.replace(**{self.key: table})


def _label(text: str) -> str:
    if re.fullmatch(r"(?i)#.+|nan|n/a|inf|\d+[,.]\d+", text):  # as a spreadsheet has for a fault
        raise InputError(f"expected a label, not {quoted(text)}")
    if text in ("#", "@"):
        raise InputError(f"a cell {text} is out of play, and that variant is not supported")
    return text


class Boxes(Rooms):
    """Rooms of any shape, which `generate` keeps rectangular."""

    def blank(self, request: Request) -> Any:
        height, width, _ = request
        boxes = enumerate(random_boxes(request))
        return table_of({x: label for label, box in boxes for x in product(*box)}, height, width)

    def moves(self, puzzle: P, cell: Cell) -> Iterator[P]:
        """The cell's room is cut in two."""
        room, labels = self.around(puzzle, cell), entries_of(self.of(puzzle))
        for axis, cut in product((0, 1), (0, 1)):
            part = [x for x in room if x[axis] < cell[axis] + cut]
            if 1 < len(part) < len(room) - 1:
                table = table_of(labels | dict.fromkeys(part, 0), puzzle.height, puzzle.width)
                yield puzzle.replace(**{self.key: table})


class InnerBorders(Marks):
    """Borders that end within a room: `r` on a cell's right, `b` below it, and `x` for both."""

    is_required = False
    _STEPS = {"r": (RIGHT,), "b": (DOWN,), "x": (RIGHT, DOWN)}

    def __init__(self, rooms: Rooms) -> None:
        super().__init__({"r": "right", "b": "below", "x": "both"})
        self.rooms = rooms

    def fitted(self, puzzle: Puzzle) -> tuple[str, ...]:
        board, borders = puzzle.board, self.edges(puzzle)

        def within_reach(cell: Cell) -> list[Cell]:
            return [x for x in board.neighbours(cell) if board.between(cell, x) not in borders]

        if borders:
            for name, room in self.rooms.named(puzzle).items():
                if len(pieces(room, within_reach)) > 1:
                    raise InputError(f"{self.key}: they cut {name} in two; give each part a label")
        return self.of(puzzle)

    @per_puzzle
    def edges(self, puzzle: Puzzle) -> set[Edge]:
        """Return the borders. One that lies on the frame says nothing, and is left out."""
        board = puzzle.board
        return {
            board.between(cell, other)
            for cell, letter in self.entries(puzzle).items()
            for other in board.reached(cell, self._STEPS[letter])
        }

    def draw(self, puzzle: Puzzle, picture: Picture) -> Picture:
        return picture._replace(borders=sorted(self.edges(puzzle)))


# ---- The rooms of a new puzzle


def random_rooms(
    request: Request,
    sizes: Sequence[int] = range(3, 8),
    fits: Callable[[list[Cell], Cell], bool] = lambda room, cell: True,
) -> Any:
    """Return a table of rooms, each of which grows to one of these sizes while some cell `fits`."""
    board, random, labels = request.board, request.random, dict[Cell, int]()
    for label, seed in enumerate(board.cells):
        size = random.choice(sizes)
        if seed in labels:
            continue
        room, labels[seed] = [seed], label
        while len(room) < size:
            beside = (x for cell in room for x in board.neighbours(cell))
            free = [x for x in beside if x not in labels and fits(room, x)]
            if not free:
                break
            room.append(random.choice(free))
            labels[room[-1]] = label
    return table_of(labels, board.height, board.width)


def random_boxes(request: Request) -> list[Box]:
    """Return rectangles that cover the board. Of a few such covers, it has the fewest 1x1 ones."""
    covers = (_random_cover(request) for _ in range(8))
    return min(covers, key=lambda boxes: sum(len(rows) == len(cols) == 1 for rows, cols in boxes))


def _random_cover(request: Request) -> list[Box]:
    """Lay a rectangle at each free cell in turn. Plump ones of four cells or more are likeliest."""
    shapes = [(high, wide) for high, wide in product(range(1, 6), repeat=2) if high * wide <= 12]
    free, boxes = set(request.board.cells), []
    for r, c in request.board.cells:
        if (r, c) in free:
            laid = [(range(r, r + high), range(c, c + wide)) for high, wide in shapes]
            fitting = [box for box in laid if free.issuperset(product(*box))]
            weights = [min(len(a) * len(b) - 0.99, 4) * min(len(a), len(b)) for a, b in fitting]
            boxes += request.random.choices(fitting, weights)
            free.difference_update(product(*boxes[-1]))
    return boxes
