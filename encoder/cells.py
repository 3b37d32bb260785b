"""A literal for each of the board's cells, and the groups of them that rules speak of."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache, wraps
from typing import Any, TypeVar, cast

from ..core.geometry import SIDES, Cell, Step
from ..errors import OptionError

Maker = TypeVar("Maker", bound=Callable[..., Iterable[Any]])

_SMALL = 2500  # cells


class Template(tuple[Any, ...]):
    """Cached groups of literals. None has a 0, which spares each puzzle the search for one."""


def template(make: Maker) -> Maker:
    """Cache what `make(cells, ...)` yields, since on a small board it takes longer than the search.

    On a large board nothing is cached, and the items are made only as they are read.
    """

    @wraps(make)
    def made(cells: CellLiterals, *arguments: object) -> Iterable[Any]:
        if not cells.is_small:
            return make(cells, *arguments)
        cache, key = _templates_of(cells.literals, cells.width), (make, arguments)
        if key not in cache:
            items = tuple(make(cells, *arguments))
            has_no_zero = all(type(item) is tuple and all(item) for item in items)
            cache[key] = Template(items) if has_no_zero else items
        return cache[key]

    return cast(Maker, made)


@lru_cache(maxsize=64)
def _templates_of(literals: Sequence[int], width: int) -> dict[object, tuple[Any, ...]]:
    return {}


class CellLiterals:
    """One statement about each cell, such as "it is filled", as literals in reading order.

    A group of them is a clause as it stands: `empty.pairs()` says that of any two neighbours,
    one is empty.
    """

    def __init__(self, literals: Sequence[int], width: int) -> None:
        self.literals, self.width = literals, width
        self.height = len(literals) // width

    @property
    def is_small(self) -> bool:
        """Whether its templates are cached."""
        return len(self.literals) <= _SMALL

    @property
    def opposite(self) -> CellLiterals:
        """The negated literals."""
        return CellLiterals(tuple([-literal for literal in self.literals]), self.width)

    def at(self, r: int, c: int) -> int:
        """Return a cell's literal."""
        if not (0 <= c < self.width and 0 <= r < self.height):
            raise OptionError(f"a {self.height}x{self.width} grid has no cell ({r}, {c}), from 0")
        return self.literals[r * self.width + c]

    def position(self, literal: int) -> Cell:
        """Return the cell that has this literal."""
        return divmod(self.literals.index(literal), self.width)

    def line(self, axis: str, index: int) -> Sequence[int]:
        """Return the literals of a "row" or a "column"."""
        return self.literals[self._slice(axis, index)]

    def _slice(self, axis: str, index: int) -> slice:
        width = self.width
        if axis == "row" and 0 <= index < self.height:
            return slice(index * width, (index + 1) * width)
        if axis == "column" and 0 <= index < width:
            return slice(index, None, width)
        grid = f"a {self.height}x{width} grid"
        raise OptionError(f"{grid} has no {axis} {index}; lines are 'row' or 'column', from 0")

    def around(self, cell: Cell, steps: Sequence[Step] = SIDES) -> list[int]:
        """Return the literal at each of these steps from a cell, or 0 where that is off board."""
        (row, col), literals, height, width = cell, self.literals, self.height, self.width
        cells = [(row + down, col + right) for down, right in steps]
        return [
            literals[r * width + c] if 0 <= r < height and 0 <= c < width else 0 for r, c in cells
        ]

    @template
    def neighbours(self) -> Iterable[tuple[int, ...]]:
        """Give, for each cell, the cells that share a side with it, clockwise from above."""
        rows = [[0] * self.width, *self._rows(), [0] * self.width]
        for above, row, below in zip(rows, rows[1:], rows[2:]):
            for sides in zip(above, [*row[1:], 0], below, [0, *row]):
                yield sides if all(sides) else tuple(filter(None, sides))

    def windows(self, height: int, width: int) -> Iterator[tuple[int, ...]]:
        """Yield each rectangle of this size, with its cells in reading order."""
        rows = self._rows()
        for top in range(len(rows) - height + 1):
            yield from zip(*(row[c:] for row in rows[top : top + height] for c in range(width)))

    @template
    def pairs(self) -> Iterable[tuple[int, ...]]:
        """Give each two cells that share a side."""
        yield from self.windows(1, 2)
        yield from self.windows(2, 1)

    @template
    def diagonals(self) -> Iterable[tuple[int, ...]]:
        """Give each two cells that share only a corner."""
        yield from ((a, d) for a, _, _, d in self.windows(2, 2))
        yield from ((b, c) for _, b, c, _ in self.windows(2, 2))

    def _rows(self) -> list[list[int]]:
        return [list(self.line("row", r)) for r in range(self.height)]


class NumberedCells(CellLiterals):
    """Cells' literals that are evenly spaced, so that they and each line of them are a `range`."""

    literals: range

    @property
    def opposite(self) -> NumberedCells:
        literals = self.literals
        return NumberedCells(range(-literals.start, -literals.stop, -literals.step), self.width)

    def line(self, axis: str, index: int) -> range:
        return self.literals[self._slice(axis, index)]

    def pairs_among(self, literals: set[int]) -> list[tuple[int, int]]:
        """Return the `pairs` that have only these literals, in time that grows only with those."""
        step, firsts = self.literals.step, sorted(literals)
        not_leftmost = literals.difference(self.line("column", 0))
        across = [(a, a + step) for a in firsts if a + step in not_leftmost]
        down = [(a, a + step * self.width) for a in firsts if a + step * self.width in literals]
        return across + down
