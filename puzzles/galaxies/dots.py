"""The geometry of galaxies. A *dot* is a place in half cells: cell (r, c) has (2r, 2c)."""

from collections.abc import Collection, Mapping
from itertools import product
from random import Random

from ...core.board import Board
from ...core.geometry import Cell, distances, place

Dot = tuple[int, int]
_SIZES = 2, 3, 4, 5, 6, 8, 10, 14  # towards which the galaxies of a new puzzle grow


def core_of(dot: Dot) -> list[Cell]:
    """Return the one, two or four cells on which a dot lies."""
    rows, columns = (range(half // 2, (half + 1) // 2 + 1) for half in dot)
    return list(product(rows, columns))


def mirrored(cell: Cell, dot: Dot) -> Cell:
    """Return the cell to which a half turn about a dot takes this one."""
    return dot[0] - cell[0], dot[1] - cell[1]


def name_of(dot: Dot) -> str:
    """Return a dot's galaxy in words, by the first cell on which the dot lies."""
    return f"the galaxy at {place(core_of(dot)[0])}"


def reaches(board: Board, dots: Collection[Dot]) -> dict[Dot, list[Cell]]:
    """Return the cells that each galaxy can take in, with their opposites, past no other dot."""
    free = set(board.cells).difference(*map(core_of, dots))

    def reach(dot: Dot) -> list[Cell]:
        core = core_of(dot)

        def onward(cell: Cell) -> list[Cell]:
            near = board.neighbours(cell)
            return [x for x in near if x in core or (x in free and mirrored(x, dot) in free)]

        return sorted(distances(core[0], onward, len(board.cells) + 1))

    return {dot: reach(dot) for dot in dots}


def random_galaxies(
    board: Board, kept: Mapping[Dot, list[Cell]], random: Random
) -> dict[Dot, list[Cell]]:
    """Return galaxies that cover the board, among which are those that are `kept`."""
    galaxies, free = dict(kept), set(board.cells).difference(*kept.values())
    for r, c in sorted(free, key=lambda cell: sum(cell) + 3 * random.random()):
        while (r, c) in free:
            size = random.choice(_SIZES)
            near = product(range(2 * r - 2, 2 * r + 4), range(2 * c - 2, 2 * c + 4))
            dots = [dot for dot in near if free.issuperset(core_of(dot))]
            tries = [_grown(board, x, size, free, random) for x in random.choices(dots, k=8)]
            dot, cells = min(tries, key=lambda x: _loss(board, x[1], (r, c), free))
            galaxies[dot] = cells
            free.difference_update(cells)
    return galaxies


def _grown(
    board: Board, dot: Dot, size: int, free: set[Cell], random: Random
) -> tuple[Dot, list[Cell]]:
    cells = core_of(dot)
    while len(cells) < size:
        beside = (x for cell in cells for x in board.neighbours(cell) if x not in cells)
        if not (fitting := [x for x in beside if x in free and mirrored(x, dot) in free]):
            break
        cells += (cell := random.choice(fitting)), mirrored(cell, dot)
    return dot, cells


def _loss(board: Board, cells: list[Cell], wanted: Cell, free: set[Cell]) -> float:
    """A good galaxy covers the wanted cell, is not small, and leaves no cell on its own."""
    rest = free.difference(cells)
    beside = {x for cell in cells for x in board.neighbours(cell)} & rest
    alone = sum(rest.isdisjoint(board.neighbours(cell)) for cell in beside)
    return alone + (wanted not in cells) + 2 / len(cells)
