"""The places in which a ship of any shape can lie."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product
from typing import TYPE_CHECKING, NamedTuple

from ...core.geometry import AROUND, place
from ...encoder.cells import NumberedCells
from ...encoder.model import Model
from .places import line_limits
from .polyominoes import Shape, Ship, cells_of, drawn, turns

if TYPE_CHECKING:
    from . import Battleships


class Berth(NamedTuple):
    """A ship lies here if and only if all of `needs` hold: ship in its cells, water all round."""

    shape: Shape
    cells: list[int]
    needs: list[int]

    def in_words(self, ship: NumberedCells) -> str:
        """The statement that a ship lies here."""
        first = place(ship.position(self.cells[0]))
        return f"a ship lies as [{'/'.join(drawn(self.shape))}], with its first cell at {first}"


def berths(puzzle: Battleships, model: Model, ship: Ship) -> Iterator[Berth]:
    """The places for one ship that no tally and no settled cell rules out."""
    height, width, is_open = model.height, model.width, model.refuted.isdisjoint
    if isinstance(ship, int) and ship > max(height, width):
        return
    for shape in turns(cells_of(ship)):
        around = sorted({(r + a, c + b) for r, c in shape for a, b in AROUND} - {*shape})
        steps = [r * width + c for r, c in shape]
        tops, lefts = _corners_with_room(puzzle, model, shape)
        model.reserve(len(tops) * len(lefts) * (len(shape) + len(around)))
        for corner in product(tops, lefts):
            origin = model.filled.at(*corner)
            if is_open(cells := [origin + step for step in steps]):
                water = list(filter(None, model.empty.around(corner, around)))
                if is_open(water):
                    yield Berth(shape, cells, cells + water)


def _corners_with_room(
    puzzle: Battleships, model: Model, shape: Shape
) -> tuple[list[int], list[int]]:
    """The rows and the columns at which a shape can begin, within the board and the tallies."""

    def starts(tallies: Sequence[int | None], takes: Counter[int]) -> list[int]:
        room = [len(shape) if tally is None else tally for tally in tallies]
        possible = range(len(room) - len(takes) + 1)
        return [at for at in possible if all(n <= room[at + i] for i, n in takes.items())]

    rows, cols = map(Counter, zip(*shape))
    down, across = line_limits(puzzle, model)
    return starts(down, rows), starts(across, cols)
