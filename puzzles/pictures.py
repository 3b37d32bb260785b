"""The random pictures that nonograms are made from."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import product

from ..core.geometry import EMPTY, Cell, Rows, neighbours
from .generation import Request, draw


def random_picture(request: Request, density: float | None) -> Rows:
    """Blobs, like a drawing; or, given a `density`, independent cells, which are much harder."""
    height, width, random, deadline = request
    cells = list(product(range(height), range(width)))
    noise = {cell: random.random() for cell in cells}
    if density is not None:
        return draw({c for c in cells if noise[c] < density}, height, width)
    for _ in range(1 + min(height, width) // 20):
        deadline.check()
        near = ([cell, *neighbours(cell, height, width)] for cell in cells)
        noise = {group[0]: sum(map(noise.__getitem__, group)) / len(group) for group in near}
    darkest = sorted(cells, key=noise.__getitem__)[: (11 * len(cells) + 10) // 20]
    return draw(set(darkest), height, width)


def varied_picture(request: Request, rows: Rows, inks: str, stuck: Sequence[Cell]) -> Rows:
    """Fill a cell at which a solver is stuck; or else change some, which mostly empties them."""
    height, width, random, _ = request
    grid, cells = list(map(list, rows)), list(product(range(height), range(width)))
    count = random.randint(1, 2 + len(cells) // 50)
    for r, c in [random.choice(stuck)] if stuck else random.choices(cells, k=count):
        is_filled = grid[r][c] == EMPTY and (bool(stuck) or random.random() < 0.5)
        grid[r][c] = random.choice(inks) if is_filled else EMPTY
    return tuple(map("".join, grid))
