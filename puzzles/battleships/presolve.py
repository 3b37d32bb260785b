"""Where ships can lie: Battleships' board as bit sets, with the deductions of presolve."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from ...core.geometry import AXES, Cell, bit_cells
from ...core.limits import Deadline
from .puzzle import Battleships

_SYMBOLS = str.maketrans("012", ".?#")


class Sea:
    """`ship` has the cells known to be ship, and `possible` those not known to be water.

    Cell (r, c) is bit `r * stride + c`. With `ignore_tallies`, only the board's edges count.
    """

    def __init__(self, puzzle: Battleships, ignore_tallies: bool) -> None:
        self.width, self.height, self.stride = puzzle.width, puzzle.height, puzzle.width + 1
        self.tallies = [] if ignore_tallies else puzzle.tallies()
        self._first_row = (1 << self.width) - 1
        self._first_column = int("1".rjust(self.stride, "0") * self.height, 2)
        self.ship, self.possible = 0, self._first_row * self._first_column

    def _line(self, axis: str, index: int) -> int:
        if axis == "row":
            return self._first_row << index * self.stride
        return self._first_column << index

    def starts(self, length: int, axis: str) -> int:
        """The top or left cells of the places where a ship of this length can lie along `axis`."""
        if length > (self.width if axis == "row" else self.height):
            return 0
        step, across = (1, self.stride) if axis == "row" else (self.stride, 1)
        free = self.possible & ~(self.ship << across | self.ship >> across)
        starts = free & ~(self.ship << step | self.ship >> step * length)
        for i in range(1, length):
            starts &= free >> step * i
        for line_axis, index, tally in self.tallies:
            if tally < length and line_axis == axis:
                starts &= ~self._line(axis, index)
        return starts

    def places(self, length: int) -> Iterator[tuple[str, Cell]]:
        """Each place for a ship of this length, as its axis and its first cell."""
        for axis in AXES[: min(length, 2)]:
            for cell in bit_cells(self.starts(length, axis), self.width):
                yield axis, cell

    def count_places(self, length: int) -> int:
        """How many places there are for a ship of this length."""
        return sum(self.starts(length, axis).bit_count() for axis in AXES[: min(length, 2)])

    def open_diagonals(self, step: int) -> Iterator[Cell]:
        """The cells that could be ship together with the cell below and `step` to the right."""
        return bit_cells(self.possible & self.possible >> (self.stride + step), self.width)

    def deduce(self, literals: Iterable[int], deadline: Deadline) -> bool:
        """Settle these cell literals and what plainly follows. False means a contradiction."""
        for literal in literals:
            bit = 1 << (abs(literal) - 1 + (abs(literal) - 1) // self.width)
            if literal > 0:
                self.ship |= bit
            else:
                self.possible &= ~bit
        before = None
        while before != (before := (self.ship, self.possible)):
            deadline.check()
            beside = self.ship << 1 | self.ship >> 1
            self.possible &= ~(beside << self.stride | beside >> self.stride)
            if self.ship & ~self.possible or not self._fill_lines():
                return False
        return True

    def _fill_lines(self) -> bool:
        for axis, index, tally in self.tallies:
            line = self._line(axis, index)
            ship, possible = self.ship & line, self.possible & line
            least, most = ship.bit_count(), possible.bit_count()
            if not least <= tally <= most:
                return False
            if least == tally:
                self.possible ^= possible ^ ship
            elif most == tally:
                self.ship |= possible
        return True

    def known(self) -> str:
        """The grid, with `?` for the open cells."""
        # Read in base 16, each bit is a digit of its own, so the two sets add up cell by cell.
        total = int(f"{self.ship:b}", 16) + int(f"{self.possible:b}", 16)
        cells = f"{total:0{self.height * self.stride}x}"[::-1].translate(_SYMBOLS)
        return "".join([cells[i : i + self.width] for i in range(0, len(cells), self.stride)])
