"""The places in which a straight ship can lie."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from ...core.geometry import place
from ...encoder.grid import Grid, template


class Place(NamedTuple):
    """A ship lies here if and only if all of `needs` hold: ship in its cells, and water beyond."""

    axis: str
    line: int
    cells: range
    needs: tuple[int, ...]

    def in_words(self, ship: Grid) -> str:
        """The statement that a ship lies here."""
        first, last = (place(ship.position(cell)) for cell in (self.cells[0], self.cells[-1]))
        return (
            f"a submarine lies at {first}"
            if first == last
            else f"a ship lies from {first} to {last}"
        )


def places(ship: Grid, length: int, rows: Iterable[int], cols: Iterable[int]) -> Iterator[Place]:
    """The places along these rows, and then down these columns, each in reading order."""
    across = [_along(ship, "row", r, length) for r in rows]
    down = [_along(ship, "column", c, length) for c in cols if length > 1]
    return chain(chain.from_iterable(across), chain.from_iterable(zip(*down)))


@template
def _along(ship: Grid, axis: str, index: int, length: int) -> Iterable[Place]:
    line = ship.line(axis, index)
    for start in range(len(line) - length + 1):
        cells = line[start : start + length]
        beyond = [line[i] for i in (start - 1, start + length) if 0 <= i < len(line)]
        if length == 1:  # a submarine has an end on every side
            beyond = ship.around((index, start))
        yield Place(axis, index, cells, (*cells, *[-cell for cell in beyond if cell]))
