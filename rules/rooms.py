"""Rooms: their layer, and ways to draw them at random."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import product
from random import Random
from typing import Any

from ..core import validate
from ..core.checking import pieces
from ..core.geometry import Cell, neighbours, place
from ..core.parsing.tables import BLANKS, Tables
from ..core.puzzle import Puzzle
from ..errors import InputError, quoted
from ..views.picture import Picture
from .layers import Layer, Marks, P, entries_of, table_of

#: The rows and the columns of a rectangle.
Box = tuple[range, range]
_OUTSIDE = object()


class Rooms(Layer[tuple[tuple[int | None, ...], ...]]):
    """A label for each cell. Each piece of one label is a room, and they are numbered from 1.

    *Cages* are drawn with dashes, and a blank cell is in none.
    """

    def __init__(self, are_cages: bool = False, is_required: bool = True) -> None:
        self.are_cages, self.is_required = are_cages, is_required

    def valid(self, value: Any) -> tuple[tuple[int | None, ...], ...]:
        table = validate.table(value, self.key)
        width, blanks = len(table[0]), (None, *BLANKS) * self.are_cages
        # A spare place after each row, and a spare row, stop the flood at the border.
        labels = [x for row in table for x in (*row, _OUTSIDE)] + [_OUTSIDE] * (width + 1)
        rooms: list[int | None] = [None] * len(labels)
        number = 0
        for start, label in enumerate(labels):
            if not rooms[start] and label is not _OUTSIDE and label not in blanks:
                if label == "" or not isinstance(label, int | str):
                    where = f"{self.key}, {place(divmod(start, width + 1))}"
                    raise InputError(f"{where}: expected a label, not {quoted(label)}")
                number, room = number + 1, [start]
                rooms[start] = number
                for at in room:
                    for near in (at + 1, at + width + 1, at - 1, at - width - 1):
                        if labels[near] == label and not rooms[near]:
                            rooms[near] = number
                            room.append(near)
        starts = range(0, len(table) * (width + 1), width + 1)
        return tuple([tuple(rooms[start : start + width]) for start in starts])

    def cells(self, puzzle: Puzzle) -> list[list[Cell]]:
        """Each room's cells, in reading order."""
        if (rooms := vars(puzzle).get(f"_cells_of_{self.key}")) is None:
            found: dict[int, list[Cell]] = {}
            for cell, number in entries_of(self.of(puzzle)).items():
                found.setdefault(number, []).append(cell)
            rooms = vars(puzzle)[f"_cells_of_{self.key}"] = list(found.values())
        return rooms

    def named(self, puzzle: Puzzle) -> dict[str, list[Cell]]:
        """The same, by the rooms' names."""
        return {f"the room at {place(room[0])}": room for room in self.cells(puzzle)}

    def around(self, puzzle: Puzzle, cell: Cell) -> list[Cell]:
        """The cells of the room that a cell is in."""
        number = self.of(puzzle)[cell[0]][cell[1]]
        return self.cells(puzzle)[number - 1] if number else []

    def blank(
        self,
        height: int,
        width: int,
        random: Random,
        sizes: range = range(3, 8),
        fits: Callable[[list[Cell], Cell], bool] = lambda room, cell: True,
    ) -> Any:
        """Rooms that grow to one of these sizes, as far as a cell `fits`."""
        labels: dict[Cell, int] = {}
        beside = partial(neighbours, height=height, width=width)
        for label, seed in enumerate(product(range(height), range(width))):
            room, size = [seed] * (seed not in labels), random.choice(sizes)
            while room and labels.setdefault(room[-1], label) == label and len(room) < size:
                free = [
                    x for cell in room for x in beside(cell) if x not in labels and fits(room, x)
                ]
                if not free:
                    break
                room.append(random.choice(free))
        return table_of(labels, height, width)

    def from_text(self, tables: Tables) -> Any:
        return tables.take(_label if self.is_required else str)

    def draw(self, puzzle: Puzzle, picture: Picture) -> Picture:
        table: Any = self.of(puzzle)
        return picture._replace(cages=table) if self.are_cages else picture._replace(rooms=table)

    def moves(self, puzzle: P, cell: Cell) -> Iterator[P]:
        """The cell goes to a room beside it, with any cells that hang on it."""
        if not self.is_required:
            return
        labels, size = entries_of(self.of(puzzle)), (puzzle.height, puzzle.width)
        rest = [x for x in self.around(puzzle, cell) if x != cell]
        parts = pieces(rest, lambda x: neighbours(x, *size))
        for label in sorted({labels[x] for x in neighbours(cell, *size)} - {labels[cell]}):
            for kept in parts:
                moved = dict.fromkeys({cell, *rest}.difference(kept), label)
                yield puzzle.replace(**{self.key: table_of(labels | moved, *size)})


class InnerBorders(Marks):
    """Borders that end within a room: `r` on a cell's right, `b` below it, and `x` for both."""

    is_required = False

    def __init__(self, rooms: Rooms) -> None:
        super().__init__({"r": "right", "b": "below", "x": "both"})
        self.rooms = rooms

    def fitted(self, puzzle: Puzzle, height: int, width: int) -> tuple[str, ...]:
        puzzle.store(height=height, width=width)
        pairs = self.pairs(puzzle)

        def beside(a: Cell) -> list[Cell]:
            return [b for b in neighbours(a, height, width) if (min(a, b), max(a, b)) not in pairs]

        for name, room in self.rooms.named(puzzle).items() if pairs else ():
            if len(pieces(room, beside)) > 1:
                raise InputError(f"{self.key}: they cut {name} in two; give each part a label")
        return self.of(puzzle)

    def pairs(self, puzzle: Puzzle) -> set[tuple[Cell, Cell]]:
        """The two cells at each, in reading order."""
        marks = self.stated(puzzle).items()
        pairs = {((r, c), (r, c + 1)) for (r, c), x in marks if x != "b" and c + 1 < puzzle.width}
        return pairs | {
            ((r, c), (r + 1, c)) for (r, c), x in marks if x != "r" and r + 1 < puzzle.height
        }

    def draw(self, puzzle: Puzzle, picture: Picture) -> Picture:
        pairs = sorted(self.pairs(puzzle))
        return picture._replace(borders=[(r + y + 1, c + x + 1) for (r, c), (y, x) in pairs])


def _label(text: str) -> str:
    if text in ("#", "@"):
        raise InputError(f"a cell {text} is out of play, and that variant is not supported")
    return text


class Boxes(Rooms):
    """Rooms of any shape, which `generate` keeps rectangular."""

    def blank(self, height: int, width: int, random: Random, *_: Any, **__: Any) -> Any:
        boxes = enumerate(random_boxes(height, width, random))
        return table_of({x: label for label, box in boxes for x in product(*box)}, height, width)

    def moves(self, puzzle: P, cell: Cell) -> Iterator[P]:
        """The cell's room is cut in two."""
        room, labels = self.around(puzzle, cell), entries_of(self.of(puzzle))
        for axis, cut in product((0, 1), (0, 1)):
            part = [x for x in room if x[axis] < cell[axis] + cut]
            if 1 < len(part) < len(room) - 1:
                table = table_of(labels | dict.fromkeys(part, 0), puzzle.height, puzzle.width)
                yield puzzle.replace(**{self.key: table})


def random_boxes(height: int, width: int, random: Random) -> list[Box]:
    """Rectangles that cover the board. Of many such covers, it has the fewest single cells."""

    def cover() -> list[Box]:
        free, boxes = set(product(range(height), range(width))), []
        for r, c in sorted(free):
            shapes = product(range(1, 6), repeat=2) if (r, c) in free else ()
            fitting = [(range(r, r + a), range(c, c + b)) for a, b in shapes if a * b < 13]
            if fitting := [box for box in fitting if free.issuperset(product(*box))]:
                weights = [min(len(a) * len(b) - 0.99, 4) * min(len(a), len(b)) for a, b in fitting]
                boxes += random.choices(fitting, weights)
                free.difference_update(product(*boxes[-1]))
        return boxes

    return min((cover() for _ in range(8)), key=lambda x: sum(len(a) == len(b) == 1 for a, b in x))


def rooms_around(
    seeds: Sequence[Sequence[Cell]], each: int, height: int, width: int, random: Random
) -> Any:
    """Rooms that have so many of the seeds each, or None if this try fails.

    Each seed grows at a pace of its own, and then neighbours are joined.
    """
    labels = {cell: label for label, seed in enumerate(seeds) for cell in seed}
    paces = [random.random() ** 2 + 0.03 for _ in seeds]
    beside = partial(neighbours, height=height, width=width)
    front = [(x, labels[cell]) for cell in labels for x in beside(cell)]
    while front := [(x, label) for x, label in front if x not in labels]:
        ((cell, label),) = random.choices(front, [paces[label] for _, label in front])
        labels[cell] = label
        front += [(x, label) for x in beside(cell)]
    near: dict[int, set[int]] = {label: set() for label in range(len(seeds))}
    for cell, label in labels.items():
        near[label] |= {labels[x] for x in beside(cell)} - {label}
    rooms = _grouped(near, each, random)
    return rooms and table_of({x: rooms[label] for x, label in labels.items()}, height, width)


def _grouped(near: Mapping[int, set[int]], each: int, random: Random) -> dict[int, int] | None:
    """Connected groups of this size. The node with the fewest free neighbours is taken first."""
    free, groups = set(near), dict[int, int]()
    while free:
        choices, group = set(free), list[int]()
        while len(group) < each:
            if not choices:
                return None
            group.append(min(sorted(choices), key=lambda x: len(near[x] & free) + random.random()))
            free.remove(group[-1])
            choices = {x for member in group for x in near[member]} & free
        groups |= dict.fromkeys(group, group[0])
    return groups
