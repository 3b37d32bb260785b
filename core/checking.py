"""What the rule checkers share. No encoder uses any of it, so that one fault cannot fool both.

Every solution passes a checker, so these are written for speed. The tests hold each checker
against a plain one.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, lru_cache
from typing import TypeVar

from .clue import Violation
from .geometry import EMPTY, FILLED, SIDES, Cell, Rows, place

T = TypeVar("T")


class FilledCells:
    """Sets of cells as the bits of an integer, so that one `&` tests a rule on the whole grid.

    `all` is the filled cells, or those with another `symbol`. A spare bit after each row keeps
    a step from wrapping round.
    """

    def __init__(self, rows: Sequence[str], symbol: str = FILLED) -> None:
        self._stride = len(rows[0]) + 1
        self.all = int(" ".join(rows).encode().translate(_digits_for(symbol))[::-1], 2)

    def at(self, down: int, right: int) -> int:
        """The cells from which this step leads to a filled cell."""
        step = down * self._stride + right
        return self.all >> step if step > 0 else self.all << -step

    def onwards(self, cells: int) -> int:
        """The filled cells that lie just to the right of one of these, or just below."""
        return self.all & (cells << 1 | cells << self._stride)

    def all_within(self, steps: int) -> bool:
        """Whether at most so many steps lead from the first of the cells to every other."""
        every, stride = self.all, self._stride
        seen, before = every & -every, 0
        while steps and seen != before:
            before, steps = seen, steps - 1
            seen |= (seen << 1 | seen >> 1 | seen << stride | seen >> stride) & every
        return seen == every

    def listed(self, cells: int) -> list[Cell]:
        """The members of a set, in reading order."""
        if not cells:
            return []
        return [divmod(at, self._stride) for at, x in enumerate(f"{cells:b}"[::-1]) if x == "1"]


@lru_cache(maxsize=2)
def filled_cells(rows: Rows, symbol: str) -> FilledCells:
    """Return the cells with a symbol. The rules that check one answer in turn share the set."""
    return FilledCells(rows, symbol)


@cache
def _digits_for(symbol: str) -> bytes:
    return bytes(ord("1" if chr(byte) == symbol else "0") for byte in range(256))


def filled_sides(rows: Sequence[str], cell: Cell) -> tuple[bool, ...]:
    """Whether the neighbour above, to the right, below and to the left is filled."""
    r, c = cell
    height, width = len(rows), len(rows[0])
    return tuple(
        0 <= r + a < height and 0 <= c + b < width and rows[r + a][c + b] == FILLED
        for a, b in SIDES
    )


def regions(rows: Sequence[str], symbol: str) -> list[list[Cell]]:
    """The side-connected groups of the cells that hold `symbol`, largest first."""
    # Blanks after each row and below the grid stop the walk, also where an index is negative.
    stride, wanted = len(rows[0]) + 1, ord(symbol)
    unseen = bytearray((" ".join(rows) + " " * (stride + 1)).encode())
    groups, start = [], 0
    while (start := unseen.find(wanted, start)) >= 0:
        unseen[start] = 0
        group = [start]
        for at in group:
            for near in (at - 1, at + 1, at - stride, at + stride):
                if unseen[near] == wanted:
                    unseen[near] = 0
                    group.append(near)
        groups.append([divmod(at, stride) for at in sorted(group)])
    return sorted(groups, key=len, reverse=True)


@lru_cache(maxsize=2)
def regions_between(drawing: Rows) -> list[list[Cell]]:
    """Return the groups of cells into which lines along their sides part a board, in order."""
    # A corner is no way through, so it counts as drawn.
    closed = [
        FILLED.join(["", *row[1::2], ""]) if y % 2 == 0 else row for y, row in enumerate(drawing)
    ]
    groups = regions(closed, EMPTY)
    cells = ([(y // 2, x // 2) for y, x in group if y % 2 and x % 2] for group in groups)
    return sorted(filter(None, cells))


def pieces(nodes: Iterable[T], neighbours: Callable[[T], Iterable[T]]) -> list[list[T]]:
    """The connected groups of the nodes of any graph, largest first."""
    unseen, groups = dict.fromkeys(nodes), []
    while unseen:
        group = [unseen.popitem()[0]]
        for node in group:
            for near in neighbours(node):
                if near in unseen:
                    del unseen[near]
                    group.append(near)
        groups.append(group)
    return sorted(groups, key=len, reverse=True)


def disconnection(rows: Rows, symbol: str, what: str) -> Iterator[Violation]:
    """A violation for each group of `symbol` cells that is cut off from the largest one."""
    if not filled_cells(tuple(rows), symbol).all_within(8 * (len(rows) + len(rows[0]))):
        for region in regions(rows, symbol)[1:]:
            message = f"the {what} at {place(region[0])} are disconnected from the rest"
            yield Violation("connectivity", message, tuple(region))
