"""Every solution of a small board, found ship by ship, the longest first.

All the partial fleets take their next ship at once, as the rows of NumPy's arrays.
"""

import numpy as np
from numpy.typing import NDArray

from ...core.geometry import EMPTY, FILLED
from ...encoder.model import Model
from . import Battleships
from .places import shot

_MOST_FLEETS = 400_000  # partial ones, at any one time


def all_grids(puzzle: Battleships, model: Model) -> list[str] | None:
    """The solutions, or None if there are too many partial fleets."""
    places = sorted(model.declared("placements").values(), key=lambda place: place.cells.start)
    ships = np.zeros((len(places), len(model.cells)), bool)
    for ship, place in zip(ships, places):
        ship[np.array(place.cells) - 1] = True
    if (fleets := _fleets(puzzle, ships.reshape(-1, puzzle.height, puzzle.width))) is None:
        return None

    grids = np.zeros((len(fleets), len(model.cells)), bool)
    for chosen in fleets.T:
        grids |= ships[chosen]
    for cell, part in puzzle.givens.items():
        for clause in [[model.showing(part).at(*cell)], *shot(model.filled, cell, part)]:
            grids = grids[(grids[:, [abs(x) - 1 for x in clause]] == np.greater(clause, 0)).any(1)]
    symbols = np.frombuffer((EMPTY + FILLED).encode(), np.uint8)[grids.view(np.uint8)]
    return [grid.tobytes().decode() for grid in symbols]


def _fleets(puzzle: Battleships, ships: NDArray[np.bool_]) -> NDArray[np.int16] | None:
    """Each choice of `ships`, which are in reading order, that meets the fleet and the tallies."""
    stated, height = puzzle.rows + puzzle.cols, puzzle.height
    is_known = np.array([tally is not None for tally in stated])
    tallies = np.array([max(ships.shape[1:]) if x is None else x for x in stated], np.int8)
    takes = np.hstack([ships.sum(2), ships.sum(1)]).astype(np.int8)  # from each line's tally
    lengths, top_rows = ships.sum((1, 2)), ships.any(2).argmax(1)
    # Sets of ships are packed into bits. Equal ships are taken in order, so no fleet comes twice.
    order = (lengths[:, None] > lengths) | np.triu(lengths[:, None] == lengths)
    may_follow = np.packbits(order & ~_touching(ships), 1)
    fits = [np.packbits(x <= np.arange(t + 1)[:, None], 1) for x, t in zip(takes.T, tallies)]
    begins_by = np.packbits(top_rows <= np.arange(height + 1)[:, None], 1)

    fleets, left = np.zeros((1, 0), np.int16), tallies[None]
    free = np.packbits(np.ones((1, len(ships)), bool), 1)
    unplaced = sum(puzzle.sizes)
    for length in sorted(puzzle.sizes, reverse=True):
        for line, fitting in enumerate(fits):
            free &= fitting.take(left[:, line], 0)
        options = free & np.packbits(lengths == length)
        if length == min(puzzle.sizes):  # no later ship can fill the first row that is not full
            lacking = (left[:, :height] > 0) & is_known[:height]
            options &= begins_by.take(np.where(lacking.any(1), lacking.argmax(1), height), 0)
        if int.from_bytes(options.tobytes()).bit_count() > _MOST_FLEETS:
            return None
        fleet, ship = _members(options)
        fleets = np.column_stack([fleets.take(fleet, 0), ship.astype(np.int16)])
        left = left.take(fleet, 0) - takes.take(ship, 0)
        free, unplaced = free.take(fleet, 0) & may_follow.take(ship, 0), unplaced - length
        if not is_known.all():  # the ships that are left must suffice for the tallies
            owed = left * is_known
            can = np.maximum(owed[:, :height].sum(1), owed[:, height:].sum(1)) <= unplaced
            fleets, left, free = fleets[can], left[can], free[can]
    return fleets.compress(~(left * is_known).any(1), 0)


def _members(sets: NDArray[np.uint8]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """For each member of each packed set, the set's index and the member."""
    row, byte = sets.nonzero()
    which, bit = np.unpackbits(sets[row, byte, None], 1).nonzero()
    return row[which], 8 * byte[which] + bit


def _touching(ships: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """For each two ships, whether they share a point at which grid lines cross."""
    padded = np.pad(ships, ((0, 0), (1, 1), (1, 1)))
    sides = padded[:, 1:] | padded[:, :-1]
    corners = (sides[:, :, 1:] | sides[:, :, :-1]).reshape(len(ships), -1)
    return np.array([corners[:, own].any(1) for own in corners])
