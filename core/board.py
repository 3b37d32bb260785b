"""The board: its cells, edges and corners, and what touches what.

    corner (0, 0) -> +-------+ <- corner (0, 1)
                     | cell  |
                     | (0,0) | <- the edge `side((0, 0), RIGHT)`
    corner (1, 0) -> +-------+

A corner has the row and the column of the cell whose top left corner it is. An edge is a side of
a cell. A line may be drawn along it, or across it from one cell's centre to the next.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import product
from typing import NamedTuple

from .geometry import AROUND, DOWN, RIGHT, SIDES, Cell, Step, place, to_rows

Corner = tuple[int, int]

_MOST_CACHED = 10_000  # cells; for a larger board, tables of neighbours would take too much room


class Edge(NamedTuple):
    """A cell's side, in half cells: the middle of cell (r, c) is at (2r + 1, 2c + 1).

    That is also the place at which a drawing has the edge's line.
    """

    y: int
    x: int

    @property
    def is_upright(self) -> bool:
        """Whether it lies between two cells of one row."""
        return self.y % 2 == 1


#: What a rule may speak of in an answer: a cell or an edge.
Spot = Cell | Edge


class Group(NamedTuple):
    """Some cells that a rule is about, with what people call them, such as "row 3"."""

    name: str
    cells: Sequence[Cell]


class Board:
    """A rectangle of cells. Boards are shared, so leave the lists that they return as they are."""

    def __init__(self, height: int, width: int) -> None:
        self.height, self.width = height, width
        self._neighbours: dict[Cell, list[Cell]] = {}
        self._around: dict[Cell, list[Cell]] = {}

    def __reduce__(self) -> tuple[object, ...]:
        return board_of, (self.height, self.width)

    # ---- Cells

    @cached_property
    def cells(self) -> list[Cell]:
        """Every cell, in reading order."""
        return list(product(range(self.height), range(self.width)))

    @cached_property
    def rows(self) -> list[list[Cell]]:
        """The cells of each row, from the left."""
        return [self.cells[r * self.width : (r + 1) * self.width] for r in range(self.height)]

    @cached_property
    def columns(self) -> list[list[Cell]]:
        """The cells of each column, from the top."""
        return [self.cells[c :: self.width] for c in range(self.width)]

    def line(self, axis: str, index: int) -> list[Cell]:
        """Return the cells of a "row" or a "column"."""
        return self.rows[index] if axis == "row" else self.columns[index]

    def has(self, cell: Cell) -> bool:
        """Return whether a cell lies on the board."""
        return 0 <= cell[0] < self.height and 0 <= cell[1] < self.width

    def is_on_border(self, cell: Cell) -> bool:
        """Return whether a cell touches the frame."""
        return cell[0] in (0, self.height - 1) or cell[1] in (0, self.width - 1)

    def opposite(self, cell: Cell) -> Cell:
        """Return the cell to which a half turn of the board takes this one."""
        return self.height - 1 - cell[0], self.width - 1 - cell[1]

    def reached(self, cell: Cell, steps: Sequence[Step]) -> list[Cell]:
        """Return the cells to which these steps lead from a cell, as far as they are on board."""
        (r, c), height, width = cell, self.height, self.width
        return [(r + a, c + b) for a, b in steps if 0 <= r + a < height and 0 <= c + b < width]

    def neighbours(self, cell: Cell) -> list[Cell]:
        """Return the cells that share a side with a cell, clockwise from above."""
        return self._neighbours.get(cell) or self._cached(self._neighbours, cell, SIDES)

    def around(self, cell: Cell) -> list[Cell]:
        """Return the cells that share a side or a corner with a cell, in reading order."""
        return self._around.get(cell) or self._cached(self._around, cell, AROUND)

    def _cached(
        self, cache: dict[Cell, list[Cell]], cell: Cell, steps: Sequence[Step]
    ) -> list[Cell]:
        cells = self.reached(cell, steps)
        if len(cache) < _MOST_CACHED:
            cache[cell] = cells
        return cells

    def ray(self, cell: Cell, step: Step) -> list[Cell]:
        """Return the cells beyond a cell in one of the four directions, as far as the frame."""
        (r, c), (down, right) = cell, step
        line, at = (self.columns[c], r) if down else (self.rows[r], c)
        return line[at + 1 :] if down + right > 0 else line[:at][::-1]

    def pairs(self, step: Step) -> Iterator[tuple[Cell, Cell]]:
        """Yield each cell with its neighbour to the `RIGHT`, or with the one `DOWN` from it."""
        down, right = step
        for r, c in product(range(self.height - down), range(self.width - right)):
            yield (r, c), (r + down, c + right)

    def stretches(self, mask: str, least: int = 1) -> list[list[Cell]]:
        """Return the runs of `least` or more `.` in a grid: in rows, and then in columns."""
        run, width = re.compile(rf"\.{{{least},}}"), self.width
        texts = [*to_rows(mask, width), *(mask[c::width] for c in range(width))]
        return [
            cells[match.start() : match.end()]
            for cells, text in zip(self.rows + self.columns, texts)
            for match in run.finditer(text)
        ]

    # ---- Edges

    @cached_property
    def inner_edges(self) -> dict[Edge, tuple[Cell, Cell]]:
        """Each edge that is no part of the frame, with its two cells in reading order."""
        return {self.between(*pair): pair for step in (RIGHT, DOWN) for pair in self.pairs(step)}

    @cached_property
    def frame(self) -> list[Edge]:
        """The edges round the board."""
        top, bottom, left, right = self.rows[0], self.rows[-1], self.columns[0], self.columns[-1]
        lines = zip((top, right, bottom, left), SIDES)
        return [self.side(cell, step) for cells, step in lines for cell in cells]

    @staticmethod
    def side(cell: Cell, step: Step) -> Edge:
        """Return a cell's side in one of the four directions."""
        return Edge(2 * cell[0] + 1 + step[0], 2 * cell[1] + 1 + step[1])

    @staticmethod
    def sides(cell: Cell) -> list[Edge]:
        """Return a cell's four sides, clockwise from the top."""
        y, x = 2 * cell[0] + 1, 2 * cell[1] + 1
        return [Edge(y - 1, x), Edge(y, x + 1), Edge(y + 1, x), Edge(y, x - 1)]

    @staticmethod
    def between(cell: Cell, neighbour: Cell) -> Edge:
        """Return the side that two neighbours share."""
        return Edge(cell[0] + neighbour[0] + 1, cell[1] + neighbour[1] + 1)

    @staticmethod
    def cells_at(edge: Cell) -> tuple[Cell, Cell]:
        """Return the cells on an edge's two sides in reading order. One may be off the board."""
        y, x = edge
        return ((y - 1) // 2, (x - 1) // 2), (y // 2, x // 2)

    # ---- Corners

    @cached_property
    def corners(self) -> list[Corner]:
        """Every point at which the lines between cells meet, the frame's too, in reading order."""
        return list(product(range(self.height + 1), range(self.width + 1)))

    def is_on_frame(self, corner: Corner) -> bool:
        """Return whether a corner lies on the frame."""
        return corner[0] in (0, self.height) or corner[1] in (0, self.width)

    @staticmethod
    def corners_of(cell: Cell) -> tuple[Corner, Corner, Corner, Corner]:
        """Return a cell's corners: top left, top right, bottom left and bottom right."""
        r, c = cell
        return (r, c), (r, c + 1), (r + 1, c), (r + 1, c + 1)

    def corner_name(self, corner: Corner) -> str:
        """Return a corner in words, by the cell below it and to its right, if there is one."""
        cell = min(corner[0], self.height - 1), min(corner[1], self.width - 1)
        down = "top" if cell[0] == corner[0] else "bottom"
        across = "left" if cell[1] == corner[1] else "right"
        return f"the {down} {across} corner of {place(cell)}"

    def cells_around(self, corner: Corner) -> list[Cell]:
        """Return the up to four cells that meet at a corner, in reading order."""
        return self.reached(corner, ((-1, -1), (-1, 0), (0, -1), (0, 0)))

    def edges_at(self, corner: Corner) -> list[Edge]:
        """Return the up to four edges that end at a corner, clockwise from above."""
        edges = (Edge(2 * corner[0] + down, 2 * corner[1] + right) for down, right in SIDES)
        return [e for e in edges if 0 <= e.y <= 2 * self.height and 0 <= e.x <= 2 * self.width]


@lru_cache(maxsize=32)
def board_of(height: int, width: int) -> Board:
    """Return the board of this size."""
    return Board(height, width)
