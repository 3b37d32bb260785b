"""The cells that a person would settle: by equal numbers, by neighbours, and by walls.

An unshaded cell shades its equals, and a shaded one unshades its neighbours. These chains are so
long that a wrong supposition soon breaks a rule, and a few such settle nearly all of a board.
"""

from collections.abc import Iterator, Sequence
from itertools import islice
from math import isqrt

from ...core.puzzle import Puzzle

_OPEN, _SHADED, _UNSHADED = b"?#."
_MOST_PASSES = 10


def can_deduce(puzzle: Puzzle, groups: Sequence[list[int]]) -> bool:
    """Whether the board is wide enough for walls, and each cell's list of equals stays short."""
    is_thin = min(puzzle.height, puzzle.width) == 1
    return not is_thin and sum(len(x) ** 2 for x in groups) < 20 * puzzle.height * puzzle.width


def deduce(puzzle: Puzzle, groups: Sequence[list[int]]) -> str | None:
    """The grid as far as it follows, with `?` elsewhere, or None at a contradiction.

    Cells are numbered from 1 in reading order, and `groups` are those with equal numbers in a line.
    """
    shading = _Shading(puzzle.height, puzzle.width, groups)
    for (r, c), symbol in puzzle.givens.items():
        if not shading.settle(r * puzzle.width + c + 1, ord(symbol)):
            return None
    for _ in range(_MOST_PASSES):
        before = shading.cells.copy()
        if not (shading.try_shading() and shading.avoid_walls()):
            return None
        if before == shading.cells:
            break
    return shading.cells.strip().decode() if shading.is_whole() else None


class _Shading:
    """At least two by two cells. A method that changes them says whether the rules still hold."""

    def __init__(self, height: int, width: int, groups: Sequence[list[int]]) -> None:
        # Steps beyond the top or the bottom land on the blanks at the end.
        self.cells = bytearray(b" " + b"?" * (height * width) + b" " * width)
        self._walls, self._unwalled = Walls(height, width), list[int]()
        #: The steps to a cell's neighbours, by its number modulo the width.
        self._steps = [
            (-width, width, -1),
            (-width, width, 1),
            *[(-width, width, -1, 1)] * (width - 2),
        ]
        self._longest = 4 * isqrt(height * width)  # a wrong supposition fails sooner
        #: For each repeated number, all the cells of its groups. They include itself.
        self._equals: list[tuple[int, ...]] = [()] * len(self.cells)
        for group in map(tuple, groups):
            for cell in group:
                self._equals[cell] += group

    def settle(self, cell: int, value: int) -> bool:
        """Give a cell its value, with all that follows."""
        if self.cells[cell] != _OPEN:
            return self.cells[cell] == value
        self.cells[cell] = value
        if value == _UNSHADED:
            others = [other for other in self._equals[cell] if other != cell]
            return all(self.settle(other, _SHADED) for other in others)
        shaded = [cell]
        holds = self._follow(shaded, [], None)
        self._unwalled += shaded
        return holds

    def _follow(self, shaded: list[int], unshaded: list[int], most: int | None) -> bool:
        """Unshade the shaded cells' neighbours, shade their equals, and so on. Both lists grow."""
        cells, equals, steps, width = self.cells, self._equals, self._steps, len(self._steps)
        for cell in islice(shaded, most):
            for step in steps[cell % width]:
                if (state := cells[near := cell + step]) == _OPEN:
                    for other in equals[near]:
                        if cells[other] == _UNSHADED:
                            return False
                        if cells[other] == _OPEN and other != near:
                            cells[other] = _SHADED
                            shaded.append(other)
                    cells[near] = _UNSHADED
                    unshaded.append(near)
                elif state == _SHADED:
                    return False
        return True

    def try_shading(self) -> bool:
        """Unshade each repeated number whose shading would soon break a rule."""
        harmless: set[int] = set()
        for cell in self._open_cells():
            if self._equals[cell] and cell not in harmless:
                self.cells[cell], shaded, unshaded = _SHADED, [cell], list[int]()
                holds = self._follow(shaded, unshaded, self._longest)
                for supposed in shaded + unshaded:
                    self.cells[supposed] = _OPEN
                if holds:
                    harmless.update(shaded)
                elif not self.settle(cell, _UNSHADED):
                    return False
        return True

    def avoid_walls(self) -> bool:
        """Unshade each cell that would complete a wall."""
        closing = filter(self._walls.would_close, self._open_cells())
        return self.is_whole() and all(self.settle(cell, _UNSHADED) for cell in closing)

    def is_whole(self) -> bool:
        """Whether the cells that are not shaded are still in one piece."""
        new, self._unwalled = self._unwalled, []
        return all(map(self._walls.extend, new))

    def _open_cells(self) -> Iterator[int]:
        """Each cell that is open when its turn comes."""
        cell = 0
        while (cell := self.cells.find(_OPEN, cell + 1)) > 0:
            yield cell


# ---- Chains of shaded cells that meet at their corners, on a board of at least two by two.
#
# The unshaded cells fall apart if, and only if, a chain closes on itself or joins the border twice.

_BORDER = -(10**9)


class Walls:
    """The chains so far, as a union-find forest. Cells are numbered from 1 in reading order."""

    def __init__(self, height: int, width: int) -> None:
        self._width, self._last_row = width, (height - 1) * width
        self._parent = {_BORDER: _BORDER}
        left, right = (-width - 1, width - 1), (-width + 1, width + 1)
        self._corners = [left, right, *[left + right] * (width - 2)]  # by number, modulo the width

    def would_close(self, cell: int) -> bool:
        """Whether shading this cell would cut the unshaded ones in two."""
        met = self._chains_at(cell)
        return len(set(met)) < len(met)

    def extend(self, cell: int) -> bool:
        """Shade a cell, unless that closes a wall. Return whether it was shaded."""
        met = self._chains_at(cell)
        if len(met) > 1 and len(set(met)) < len(met):
            return False
        root = self._parent[cell] = min(met) if met else cell  # so the border stays a root
        for chain in met:
            self._parent[chain] = root
        return True

    def _chains_at(self, cell: int) -> list[int]:
        parent, column, met = self._parent, cell % self._width, []
        if column < 2 or not self._width < cell <= self._last_row:
            met.append(_BORDER)
        for step in self._corners[column]:
            if (chain := cell + step) in parent:
                while (above := parent[chain]) != chain:
                    parent[chain] = chain = parent[above]
                met.append(chain)
        return met
