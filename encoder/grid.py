"""The vocabulary that rules are written in: a literal for each cell, and groups of cells."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache, wraps
from typing import Any, NamedTuple, TypeVar, cast

from ..core.geometry import Cell
from ..errors import OptionError

Maker = TypeVar("Maker", bound=Callable[..., Iterable[Any]])

#: Steps from a cell, as (down, right), clockwise from above.
SIDES = ((-1, 0), (0, 1), (1, 0), (0, -1))
CORNERS = ((-1, 1), (1, 1), (1, -1), (-1, -1))

_SMALL = 2500  # cells


class Template(tuple[Any, ...]):
    """Groups of literals that are kept. None has a 0, which spares each puzzle looking for one."""


def template(make: Maker) -> Maker:
    """Keep what `make(grid, ...)` yields, since on a small grid it outweighs the search.

    On a large grid nothing is kept, and the items are made only as they are read.
    """

    @wraps(make)
    def made(grid: Grid, *arguments: object) -> Iterable[Any]:
        if not grid.is_small:
            return make(grid, *arguments)
        kept, key = _templates_of(grid), (make, arguments)
        if key not in kept:
            items = tuple(make(grid, *arguments))
            is_sound = all(type(item) is tuple and all(item) for item in items)
            kept[key] = Template(items) if is_sound else items
        return kept[key]

    return cast(Maker, made)


@lru_cache(maxsize=64)
def _templates_of(grid: Grid) -> dict[object, tuple[Any, ...]]:
    return {}


class Grid(NamedTuple):
    """The same statement about each cell, such as "it is filled", as literals in reading order.

    A group of them is a clause as it stands: `empty.pairs()` says that of any two neighbours,
    one is empty.
    """

    literals: range
    width: int

    @property
    def height(self) -> int:
        """The number of rows."""
        return len(self.literals) // self.width

    @property
    def is_small(self) -> bool:
        """Whether templates are kept for it."""
        return len(self.literals) <= _SMALL

    @property
    def opposite(self) -> Grid:
        """The negated literals."""
        literals = self.literals
        return Grid(range(-literals.start, -literals.stop, -literals.step), self.width)

    def at(self, r: int, c: int) -> int:
        """A cell's literal."""
        if not (0 <= c < self.width and 0 <= r * self.width < len(self.literals)):
            raise OptionError(f"a {self.height}x{self.width} grid has no cell ({r}, {c}), from 0")
        return self.literals[r * self.width + c]

    def position(self, literal: int) -> Cell:
        """The cell that has this literal."""
        return divmod(self.literals.index(literal), self.width)

    def line(self, axis: str, index: int) -> range:
        """A row or a column."""
        literals, width = self
        if axis == "row" and 0 <= index * width < len(literals):
            return literals[index * width : (index + 1) * width]
        if axis == "column" and 0 <= index < width:
            return literals[index::width]
        grid = f"a {self.height}x{width} grid"
        raise OptionError(f"{grid} has no {axis} {index}; lines are 'row' or 'column', from 0")

    def around(self, cell: Cell, steps: Sequence[Cell] = SIDES) -> list[int]:
        """The literal at each of these steps from a cell, or 0 where that is off the grid."""
        (row, col), (literals, width), height = cell, self, self.height
        cells = [(row + down, col + right) for down, right in steps]
        return [
            literals[r * width + c] if 0 <= r < height and 0 <= c < width else 0 for r, c in cells
        ]

    @template
    def neighbours(self) -> Iterable[tuple[int, ...]]:
        """For each cell, the cells that share a side with it, clockwise from above."""
        rows = [[0] * self.width, *self._rows(), [0] * self.width]
        for above, row, below in zip(rows, rows[1:], rows[2:]):
            for sides in zip(above, [*row[1:], 0], below, [0, *row]):
                yield sides if all(sides) else tuple(filter(None, sides))

    def windows(self, height: int, width: int) -> Iterator[tuple[int, ...]]:
        """Each rectangle of this size, with its cells in reading order."""
        rows = self._rows()
        for top in range(len(rows) - height + 1):
            yield from zip(*(row[c:] for row in rows[top : top + height] for c in range(width)))

    @template
    def pairs(self) -> Iterable[tuple[int, ...]]:
        """Each two cells that share a side."""
        yield from self.windows(1, 2)
        yield from self.windows(2, 1)

    def pairs_among(self, literals: set[int]) -> list[tuple[int, int]]:
        """The pairs that have only these literals."""
        step, firsts = self.literals.step, sorted(literals)
        across = literals.difference(self.line("column", 0))
        pairs = [(a, a + step) for a in firsts if a + step in across]
        return pairs + [(a, b) for a in firsts if (b := a + step * self.width) in literals]

    @template
    def diagonals(self) -> Iterable[tuple[int, ...]]:
        """Each two cells that share only a corner."""
        yield from ((a, d) for a, _, _, d in self.windows(2, 2))
        yield from ((b, c) for _, b, c, _ in self.windows(2, 2))

    def _rows(self) -> list[list[int]]:
        return [list(self.line("row", r)) for r in range(self.height)]


def squares(height: int, width: int) -> Iterator[tuple[int, ...]]:
    """Each 2x2 square's variables: top left, top right, bottom left, bottom right."""
    return Grid(range(1, height * width + 1), width).windows(2, 2)
