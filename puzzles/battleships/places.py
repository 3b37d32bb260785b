"""The places in which a straight ship can lie."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from ...core.geometry import place
from ...encoder.grid import Grid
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
    found = []
    for axis, lines in (("row", rows), ("column", cols if length > 1 else ())):
        starts = {index: _starts(model, axis, index, length) for index in lines}
        model.reserve(sum(map(len, starts.values())) * (length + 4))
        along = []
        for index in starts:
            model.deadline.check()
            along += [_place(model.filled, axis, index, start, length) for start in starts[index]]
        found += sorted(along, key=lambda each: each.cells.start)
    return [each for each in found if model.refuted.isdisjoint(each.needs)]


def _starts(model: Model, axis: str, index: int, length: int) -> list[int]:
    """Where in a line so many cells begin, none of which is known to be water."""
    stretches = re.finditer(r"[^.]+", model.known_cells(model.filled.line(axis, index)))
    return [at for each in stretches for at in range(each.start(), each.end() - length + 1)]


@lru_cache(maxsize=50_000)
def _place(ship: Grid, axis: str, index: int, start: int, length: int) -> Place:
    line = ship.line(axis, index)
    cells = line[start : start + length]
    beyond = [line[i] for i in (start - 1, start + length) if 0 <= i < len(line)]
    if length == 1:  # a submarine has an end on every side
        beyond = ship.around((index, start))
    return Place(axis, index, cells, (*cells, *[-cell for cell in beyond if cell]))
