"""Random Battleships."""

from collections.abc import Sequence
from math import isqrt
from random import Random

from ...core.geometry import AROUND, Cell, Rows
from ...core.puzzle import Solution
from ...rules.generation import Generator, Request, any_solution, draw, tallies_of
from .polyominoes import Ship, cells_of, size_of, turns
from .puzzle import Battleships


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


def _plant(request: Request, fleet: Sequence[Ship] | None = None) -> Solution:
    """A fleet placed at random, with every tally and no shots."""
    height, width, random = request
    fleet = default_fleet(height, width) if fleet is None else tuple(fleet)
    blank = Battleships(fleet=fleet, rows=(None,) * height, cols=(None,) * width)
    attempts = (_scatter(blank.fleet, height, width, random) for _ in range(50))
    rows = next(filter(None, attempts), None) or any_solution(
        blank, request, "the fleet does not fit"
    )
    return Solution(blank.replace(**tallies_of(rows)), rows)


def _scatter(fleet: Sequence[Ship], height: int, width: int, random: Random) -> Rows | None:
    ships: set[Cell] = set()
    taken: set[Cell] = set()
    for entry in sorted(fleet, key=size_of, reverse=True):
        if isinstance(entry, int) and entry > max(height, width):
            return None
        # A submarine draws a direction like any straight ship: seeded boards depend on it.
        ways = turns(cells_of(entry)) * (2 if entry == 1 else 1)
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


def _small_fleet(request: Request) -> dict[str, list[int]]:
    height, width, random = request
    ships, longest = random.randint(1, min(4, 1 + height * width // 4)), min(4, max(height, width))
    return {"fleet": sorted((random.randint(1, longest) for _ in range(ships)), reverse=True)}


GENERATOR = Generator(_plant, options=("fleet",), small_options=_small_fleet)
