"""The places in which a straight ship can lie."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain
from operator import attrgetter
from typing import NamedTuple

from ...core.geometry import place
from ...encoder.grid import Grid, template
from ...encoder.model import Model


class Place(NamedTuple):
    """A ship lies here if and only if all of `needs` hold: ship in its cells, and water beyond."""

    axis: str
    line: int
    cells: range
    needs: tuple[int, ...]

    def in_words(self, ship: Grid) -> str:
        """The statement that a ship lies here."""
        first, last = (place(ship.position(cell)) for cell in (self.cells[0], self.cells[-1]))
        if first == last:
            return f"a submarine lies at {first}"
        return f"a ship lies from {first} to {last}"


def places(model: Model, length: int, rows: Iterable[int], cols: Iterable[int]) -> list[Place]:
    """The places along these rows, and then down these columns, that no settled cell rules out."""
    ship, is_open, found = model.filled, model.refuted.isdisjoint, []
    for axis, lines in (("row", rows), ("column", cols if length > 1 else ())):
        along: Iterable[Place]
        if ship.is_small:
            along = chain.from_iterable([_along(ship, axis, index, length) for index in lines])
        else:
            along = _between_water(model, axis, lines, length)
        possible = [each for each in along if is_open(each.needs)]
        found += sorted(possible, key=attrgetter("cells.start"))
    return found


@template
def _along(ship: Grid, axis: str, index: int, length: int) -> Iterable[Place]:
    for start in range(len(ship.line(axis, index)) - length + 1):
        yield _place(ship, axis, index, start, length)


def _between_water(model: Model, axis: str, lines: Iterable[int], length: int) -> Iterator[Place]:
    """On a large grid, places are counted before they are made, and none is made on water."""
    starts = {index: _starts(model, axis, index, length) for index in lines}
    model.reserve(sum(map(len, starts.values())) * (length + 4))
    for index in starts:
        yield from (_place(model.filled, axis, index, start, length) for start in starts[index])


def _starts(model: Model, axis: str, index: int, length: int) -> list[int]:
    """Where in a line so many cells begin, none of which is known to be water."""
    stretches = re.finditer(r"[^.]+", model.known_cells(model.filled.line(axis, index)))
    return [at for each in stretches for at in range(each.start(), each.end() - length + 1)]


def _place(ship: Grid, axis: str, index: int, start: int, length: int) -> Place:
    line = ship.line(axis, index)
    cells = line[start : start + length]
    beyond = [line[i] for i in (start - 1, start + length) if 0 <= i < len(line)]
    if length == 1:  # a submarine has an end on every side
        beyond = ship.around((index, start))
    return Place(axis, index, cells, (*cells, *[-cell for cell in beyond if cell]))
