"""The random pictures that nonograms are made from."""

from __future__ import annotations

from itertools import product

from ..core.geometry import Rows, neighbours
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
