"""Random nonograms."""

from __future__ import annotations

from collections.abc import Sequence

from ...core.geometry import FILLED, Cell, Rows, columns, runs, to_rows
from ...core.puzzle import Solution
from ..generation import Generator, Planter, Request, rival_of
from ..pictures import random_picture, varied_picture
from .puzzle import Nonogram
from .tuning import by_line_logic


def nonogram_of(rows: Rows) -> Solution:
    """The puzzle whose clues describe a picture."""
    clues = tuple(map(runs, rows)), tuple(map(runs, columns(rows)))
    return Solution(Nonogram(rows=clues[0], cols=clues[1]), rows)


def _plant(request: Request, density: float | None = None) -> Solution:
    return nonogram_of(random_picture(request, density))


def _by_filling_cells(request: Request, planter: Planter) -> Solution:
    """Fill cells of the picture where line logic gets stuck, until it settles every cell."""
    planted = planter()
    while True:
        puzzle, cells = planted.puzzle, list("".join(planted.rows))
        assert isinstance(puzzle, Nonogram)
        known = by_line_logic(puzzle, "?" * len(cells), request.deadline) or ""
        stuck = [i for i, symbol in enumerate(known) if symbol == "?" and cells[i] == "."]
        if not stuck and rival_of(planted, request.deadline) is None:
            return planted
        for i in request.random.sample(stuck, 1 + len(stuck) // 30):
            cells[i] = "#"
        planted = nonogram_of(to_rows("".join(cells), puzzle.width))


def _vary(request: Request, made: Solution, stuck: Sequence[Cell]) -> Solution:
    return nonogram_of(varied_picture(request, made.rows, FILLED, stuck))


GENERATOR = Generator(_plant, _by_filling_cells, ("density",), _vary)
