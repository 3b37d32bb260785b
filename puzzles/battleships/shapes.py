"""The rules for a fleet of any shapes, with one variable for each place that a ship can lie in."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import product
from typing import NamedTuple

from ...core.geometry import AROUND, place
from ...encoder.grid import Grid
from ...encoder.model import Model
from ...rules.tallies import state_tallies
from .polyominoes import Shape, Ship, cells_of, drawn, in_words, standard_form, turns
from .puzzle import Battleships
from .rules import shot, state_cover
from .shortcuts import corners_with_room, state_total


class Berth(NamedTuple):
    """A ship lies here if and only if all of `needs` hold: ship in its cells, water all round."""

    shape: Shape
    cells: list[int]
    needs: list[int]

    def in_words(self, ship: Grid) -> str:
        """The statement that a ship lies here."""
        first = place(ship.position(self.cells[0]))
        return f"a ship lies as [{'/'.join(drawn(self.shape))}], with its first cell at {first}"


def state_shaped_rules(puzzle: Battleships, model: Model) -> None:
    """The fleet's ships, turned and mirrored at will, lie apart and meet the tallies and shots."""

    # A shot shows on which sides its ship goes on.
    for cell, part in puzzle.givens.items():
        model.require("shots", shot(model.filled, cell, part), model.when("given", *cell))

    state_tallies(puzzle, model)

    # The fleet has so many ships of each shape. Each has water all round it, so none touch.
    for ship, number in Counter(map(standard_form, puzzle.fleet)).items():
        options = list(_berths(puzzle, model, ship))
        taken = model.declare("placements", options, partial(Berth.in_words, ship=model.filled))
        model.define("placements", zip(taken, [option.needs for option in options]))
        things = f"the ways to place a ship of {in_words(ship)}"
        model.count("fleet", taken, number, number, of=(things, "taken"))

    # There is no other ship.
    state_total(puzzle, model)
    state_cover(model)


def _berths(puzzle: Battleships, model: Model, ship: Ship) -> Iterator[Berth]:
    """The places for one ship that no tally and no settled cell rules out."""
    height, width, is_open = model.height, model.width, model.refuted.isdisjoint
    if isinstance(ship, int) and ship > max(height, width):
        return
    for shape in turns(cells_of(ship)):
        around = sorted({(r + a, c + b) for r, c in shape for a, b in AROUND} - {*shape})
        steps = [r * width + c for r, c in shape]
        tops, lefts = corners_with_room(puzzle, model, shape)
        model.reserve(len(tops) * len(lefts) * (len(shape) + len(around)))
        for corner in product(tops, lefts):
            origin = model.filled.at(*corner)
            if is_open(cells := [origin + step for step in steps]):
                water = list(filter(None, model.empty.around(corner, around)))
                if is_open(water):
                    yield Berth(shape, cells, cells + water)
