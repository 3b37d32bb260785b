"""Random nonograms."""

from __future__ import annotations

from itertools import product

from ...core.geometry import Rows, columns, neighbours, runs, to_rows
from ...core.solution import Solution
from ..generation import Generator, Planter, Request, draw, rival_of
from .linesolver import solve_lines
from .puzzle import Nonogram


def nonogram_of(rows: Rows) -> Solution:
    """The puzzle whose clues describe a picture."""
    clues = tuple(map(runs, rows)), tuple(map(runs, columns(rows)))
    return Solution(Nonogram(rows=clues[0], cols=clues[1]), rows)


def _plant(request: Request, density: float | None = None) -> Solution:
    """Blobs, like a picture; or, given a `density`, independent cells, which are much harder."""
    height, width, random, deadline = request
    cells = list(product(range(height), range(width)))
    noise = {cell: random.random() for cell in cells}
    if density is not None:
        return nonogram_of(draw({c for c in cells if noise[c] < density}, height, width))
    for _ in range(1 + min(height, width) // 20):
        deadline.check()
        near = ([cell, *neighbours(cell, height, width)] for cell in cells)
        noise = {group[0]: sum(map(noise.__getitem__, group)) / len(group) for group in near}
    darkest = sorted(cells, key=noise.__getitem__)[: (11 * len(cells) + 10) // 20]
    return nonogram_of(draw(set(darkest), height, width))


def _by_filling_cells(request: Request, planter: Planter) -> Solution:
    """Fill cells of the picture where line logic gets stuck, until it settles every cell."""
    planted = planter()
    while True:
        puzzle, cells = planted.puzzle, list("".join(planted.rows))
        assert isinstance(puzzle, Nonogram)
        known = solve_lines(puzzle.rows, puzzle.cols, "?" * len(cells), request.deadline) or ""
        stuck = [i for i, symbol in enumerate(known) if symbol == "?" and cells[i] == "."]
        if not stuck and rival_of(planted, request.deadline) is None:
            return planted
        for i in request.random.sample(stuck, 1 + len(stuck) // 30):
            cells[i] = "#"
        planted = nonogram_of(to_rows("".join(cells), puzzle.width))


GENERATOR = Generator(_plant, _by_filling_cells, options=("density",))
