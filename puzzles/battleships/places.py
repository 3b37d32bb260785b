"""The places in which a straight ship can lie, and what a shot says of its neighbours."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from operator import attrgetter
from typing import TYPE_CHECKING, NamedTuple

from ...core.geometry import AXES, Cell, place
from ...encoder.cells import NumberedCells, template
from ...encoder.constraints import Clause
from ...encoder.model import Model

if TYPE_CHECKING:
    from . import Battleships

# On which sides each part's ship goes on: above, right, below, left.
_GOES_ON = {"c": "....", "b": "#...", "l": ".#..", "t": "..#.", "r": "...#"}
_GOES_ON |= {"F": ".##.", "7": "..##", "L": "##..", "J": "#..#"}


class Place(NamedTuple):
    """A ship lies here if and only if all of `needs` hold: ship in its cells, and water beyond."""

    axis: str
    line: int
    cells: range
    needs: tuple[int, ...]

    def in_words(self, ship: NumberedCells) -> str:
        """The statement that a ship lies here."""
        first, last = (place(ship.position(cell)) for cell in (self.cells[0], self.cells[-1]))
        if first == last:
            return f"a submarine lies at {first}"
        return f"a ship lies from {first} to {last}"


#: For each variable that says "a ship lies here", the place.
Placements = Mapping[int, Place]


def shot(ship: NumberedCells, cell: Cell, part: str) -> list[Clause]:
    """What a shot says of its neighbours. Off the board there is no ship."""
    above, right, below, left = sides = ship.around(cell)
    if part == "m":  # both above and below, or both left and right
        either = [(upright, flat) for upright in (above, below) for flat in (right, left)]
        return [[side for side in pair if side] for pair in either]
    shown = list(zip(sides, _GOES_ON.get(part, "")))
    goes_on = [[side] if side else [] for side, symbol in shown if symbol == "#"]
    return [*goes_on, *([-side] for side, symbol in shown if side and symbol == ".")]


def line_limits(puzzle: Battleships, model: Model) -> list[Sequence[int | None]]:
    """Return the rows' and the columns' tallies, as far as they may rule places out."""
    sides = puzzle.rows, puzzle.cols
    return [model.shortcut_clues(tallies) or [None] * len(tallies) for tallies in sides]


def places(puzzle: Battleships, model: Model, length: int) -> list[Place]:
    """Return the places in rows, and then in columns, that no tally or settled cell rules out."""
    ship, is_open, found = model.filled, model.refuted.isdisjoint, []
    axes = AXES if length > 1 else AXES[:1]  # a submarine has no direction
    for axis, tallies in zip(axes, line_limits(puzzle, model)):
        lines = [i for i, tally in enumerate(tallies) if tally is None or tally >= length]
        along: Iterable[Place]
        if ship.is_small:
            along = chain.from_iterable([_along(ship, axis, index, length) for index in lines])
        else:
            along = _between_water(model, axis, lines, length)
        possible = [each for each in along if is_open(each.needs)]
        found += sorted(possible, key=attrgetter("cells.start"))
    return found


@template
def _along(ship: NumberedCells, axis: str, index: int, length: int) -> Iterable[Place]:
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


def _place(ship: NumberedCells, axis: str, index: int, start: int, length: int) -> Place:
    line = ship.line(axis, index)
    cells = line[start : start + length]
    beyond = [line[i] for i in (start - 1, start + length) if 0 <= i < len(line)]
    if length == 1:  # a submarine has an end on every side
        beyond = ship.around((index, start))
    return Place(axis, index, cells, (*cells, *[-cell for cell in beyond if cell]))
