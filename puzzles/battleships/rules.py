"""Battleships' rules as constraints, with one variable for each place that a ship can lie in."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import partial

from ...core.geometry import Cell
from ...encoder.constraints import Clause
from ...encoder.grid import Grid
from ...encoder.model import Model
from ...rules.tallies import state_tallies
from .places import Place, places
from .puzzle import Battleships
from .shortcuts import lines_with_room, state_total

#: For each variable that says "a ship lies here", the place.
Placements = Mapping[int, Place]

# On which sides each part's ship goes on: above, right, below, left.
_GOES_ON = {"c": "....", "b": "#...", "l": ".#..", "t": "..#.", "r": "...#"}
_GOES_ON |= {"F": ".##.", "7": "..##", "L": "##..", "J": "#..#"}


def state_rules(
    puzzle: Battleships, model: Model, counted: Callable[[Placements], Sequence[int]] = list
) -> None:
    """The fleet's straight ships never touch, and meet the tallies and the shots.

    `counted` gives the literals by which the ships of one length are counted.
    """
    ship, water = model.filled, model.empty

    # A shot shows a part of a ship, and so something about its neighbours.
    for cell, part in puzzle.givens.items():
        model.require("shots", shot(ship, cell, part), model.when("given", *cell))

    # Ships never touch at a corner. It follows that every group of ship cells is straight.
    model.require("no touching", water.diagonals())

    state_tallies(puzzle, model)

    # The fleet has so many ships of each length.
    for length, number in sorted(Counter(puzzle.sizes).items(), reverse=True):
        ships = counted(_placements(puzzle, model, length))
        things = f"the ways to place a ship of length {length}"
        model.count("fleet", ships, number, number, of=(things, "taken"))

    # There is no other ship.
    if not state_total(puzzle, model):
        state_cover(model)


def shot(ship: Grid, cell: Cell, part: str) -> list[Clause]:
    """What a shot says of its neighbours. Off the board there is no ship."""
    above, right, below, left = sides = ship.around(cell)
    if part == "m":  # both above and below, or both left and right
        either = [(upright, flat) for upright in (above, below) for flat in (right, left)]
        return [[side for side in pair if side] for pair in either]
    shown = list(zip(sides, _GOES_ON.get(part, "")))
    goes_on = [[side] if side else [] for side, symbol in shown if symbol == "#"]
    return [*goes_on, *([-side] for side, symbol in shown if side and symbol == ".")]


def _placements(puzzle: Battleships, model: Model, length: int) -> Placements:
    options = places(model, length, *lines_with_room(puzzle, model, length))
    variables = model.declare("placements", options, partial(Place.in_words, ship=model.filled))
    model.define("placements", zip(variables, [option.needs for option in options]))
    return dict(zip(variables, options))


def state_cover(model: Model) -> None:
    """Each ship cell lies in one of the placements."""
    covers = {cell: [-cell] for cell in model.filled.literals}
    for variable, place in model.declared("placements").items():
        for cell in place.cells:
            covers[cell].append(variable)
    model.require("no other ships", list(covers.values()))
