"""Random fleets."""

from __future__ import annotations

from collections.abc import Sequence
from math import isqrt
from typing import TYPE_CHECKING

from ...core.geometry import AROUND, Cell, Rows
from ...kind.making import Request, draw
from ...planting.uniqueness import any_solution
from .polyominoes import Ship, cells_of, size_of, turns

if TYPE_CHECKING:
    from random import Random

    from . import Battleships


def default_fleet(height: int, width: int) -> tuple[int, ...]:
    """One longest ship, two of the next length, and so on, covering about a fifth of the board."""
    longest = 1
    while longest < max(height, width) and _pyramid(longest + 1) <= 0.28 * height * width:
        longest += 1
    longest = min(longest, 3 + isqrt(max(height, width)))
    copies = max(1, height * width // (5 * _pyramid(longest)))
    return tuple(n for n in range(longest, 0, -1) for _ in range(copies * (longest + 1 - n)))


def _pyramid(longest: int) -> int:
    return longest * (longest + 1) * (longest + 2) // 6


def random_ships(blank: Battleships, request: Request) -> Rows:
    """Return a blank board's fleet, placed by chance or, where that keeps failing, by a solver."""
    height, width, random = request
    for _ in range(50):
        if rows := _scatter(blank.fleet, height, width, random):
            return rows
    return any_solution(blank, request, "the fleet does not fit")


def _scatter(fleet: Sequence[Ship], height: int, width: int, random: Random) -> Rows | None:
    ships: set[Cell] = set()
    taken: set[Cell] = set()
    for entry in sorted(fleet, key=size_of, reverse=True):
        if isinstance(entry, int) and entry > max(height, width):
            return None
        ways = turns(cells_of(entry))
        if entry == 1:  # a submarine draws a direction like any straight ship
            ways += ways
        for _ in range(200):
            shape = random.choice(ways)
            top, left = random.randrange(height), random.randrange(width)
            ship = [(top + r, left + c) for r, c in shape]
            if all(r < height and c < width for r, c in ship) and taken.isdisjoint(ship):
                break
        else:
            return None
        ships.update(ship)
        taken.update(ship, ((r + a, c + b) for r, c in ship for a, b in AROUND))
    return draw(ships, height, width)
