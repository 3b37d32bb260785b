"""Finding the ships in an answer, for the rule checker. It shares nothing with the placements."""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING

from ...core.checking import filled_cells, regions
from ...core.clue import Violation
from ...core.geometry import EMPTY, FILLED, Cell, Rows, columns, place
from ...errors import plural
from .polyominoes import Ship, in_words, size_of

if TYPE_CHECKING:
    from . import Battleships


def touching_corners(rows: Rows) -> Iterator[Violation]:
    """Yield a violation for each two ship cells that meet at a corner."""
    ships = filled_cells(rows, FILLED)
    for right in (1, -1):
        for r, c in ships.listed(ships.all & ships.at(1, right)):
            yield _touch((r, c), (r + 1, c + right))


def touching_ships(rows: Rows) -> Iterator[Violation]:
    """Yield a violation for each corner at which two different ships meet."""
    owner = {cell: index for index, ship in enumerate(regions(rows, FILLED)) for cell in ship}
    for (r, c), index in sorted(owner.items()):
        for other in ((r + 1, c - 1), (r + 1, c + 1)):
            if owner.get(other, index) != index:
                yield _touch((r, c), other)


def _touch(cell: Cell, other: Cell) -> Violation:
    message = f"{place(cell)} touches {place(other)} at a corner"
    return Violation("no touching", message, (cell, other))


def has_straight_fleet(puzzle: Battleships, rows: Rows) -> bool:
    """Return whether straight ships that lie apart have the fleet's lengths. This is the quick way.

    It walks along all the ships at once from their top or left ends, and so counts how many have
    at least the length 1, 2, and so on.
    """
    if _ships_at_least not in puzzle.cache:
        puzzle.cache[_ships_at_least] = _ships_at_least(puzzle)
    ships = filled_cells(rows, FILLED)
    counts, front = [], ships.all & ~ships.at(0, -1) & ~ships.at(-1, 0)
    while front:
        counts.append(front.bit_count())
        front = ships.onwards(front)
    return bool(counts == puzzle.cache[_ships_at_least])


def _ships_at_least(puzzle: Battleships) -> list[int]:
    """Return how many of the fleet's ships have at least the length 1, 2, and so on."""
    fleet = sorted(puzzle.sizes)
    longest = min(max(fleet, default=0), puzzle.height + puzzle.width)
    return [len(fleet) - bisect_left(fleet, n) for n in range(1, longest + 1)]


def fleet_differences(puzzle: Battleships, rows: Rows) -> Iterator[Violation]:
    """Yield a violation for each size or shape of which an answer has too many or too few."""
    found = defaultdict[Ship, list[list[Cell]]](list)
    for ship in regions(rows, FILLED):
        found[_likeness(ship)].append(ship)
    wanted = _likenesses(puzzle.fleet)
    for form in sorted(dict.fromkeys([*wanted, *found]), key=size_of, reverse=True):
        if len(found[form]) != wanted[form]:
            message = f"the grid has {plural(len(found[form]), 'ship')} of {in_words(form)}"
            cells = tuple(cell for ship in found[form] for cell in ship)
            yield Violation("fleet", f"{message}, not {wanted[form]}", cells)


@lru_cache(maxsize=8)
def _likenesses(fleet: tuple[Ship, ...]) -> Counter[Ship]:
    return Counter(x if isinstance(x, int) else _likeness(regions(x, FILLED)[0]) for x in fleet)


def _likeness(ship: list[Cell]) -> Ship:
    """What is the same for all of a ship's turns: a length, or one picture of it.

    It turns pictures, where the encoder turns cells, so that one slip cannot fool both.
    """
    cells, (down, across) = set(ship), (sorted(set(side)) for side in zip(*ship))
    if len(down) == 1 or len(across) == 1:
        return len(ship)
    rows = tuple("".join(FILLED if (r, c) in cells else EMPTY for c in across) for r in down)
    pictures = []
    for _ in range(4):
        rows = columns(rows[::-1])
        pictures += [rows, rows[::-1]]
    return min(pictures, key=lambda picture: (len(picture), picture))
