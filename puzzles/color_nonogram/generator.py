"""Random colour nonograms."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import product

from ...core.geometry import EMPTY, Cell, Rows, coloured_runs, columns, neighbours, to_rows
from ...core.puzzle import Solution
from ...views.colours import palette
from ..generation import Generator, Planter, Request, rival_of
from ..pictures import random_picture, varied_picture
from .puzzle import ColorNonogram
from .tuning import by_line_logic


def nonogram_of(rows: Rows, colors: Mapping[str, str]) -> Solution:
    """The puzzle whose clues describe a picture."""
    across, down = (tuple(map(coloured_runs, lines)) for lines in (rows, columns(rows)))
    return Solution(ColorNonogram(colors=colors, rows=across, cols=down), rows)


def _plant(request: Request, colors: int = 3, density: float | None = None) -> Solution:
    """Blobs in patches of colour; or, given a `density`, independent cells."""
    height, width, random, _ = request
    shape, names = "".join(random_picture(request, density)), palette(colors)
    cells = list(product(range(height), range(width)))
    turns = list(names) * (len(cells) // colors + 1)
    ink = dict(zip(random.sample(cells, len(cells)), turns))
    for cell in random.choices(cells, k=0 if density is not None else 6 * len(cells)):
        ink[cell] = ink[random.choice([cell, *neighbours(cell, height, width)])]
    flat = "".join(EMPTY if symbol == EMPTY else ink[cell] for cell, symbol in zip(cells, shape))
    return nonogram_of(to_rows(flat, width), names)


def _by_filling_cells(request: Request, planter: Planter) -> Solution:
    """Fill cells of the picture where line logic gets stuck, until it settles every cell."""
    planted = planter()
    while True:
        puzzle, cells = planted.puzzle, list("".join(planted.rows))
        assert isinstance(puzzle, ColorNonogram)
        known, _ = by_line_logic(puzzle, "?" * len(cells), request.deadline) or ("", "")
        stuck = [i for i, symbol in enumerate(known) if symbol == "?" and cells[i] == EMPTY]
        if not stuck and rival_of(planted, request.deadline) is None:
            return planted
        for i in request.random.sample(stuck, 1 + len(stuck) // 30):
            cells[i] = request.random.choice(puzzle.fill_symbols)
        planted = nonogram_of(to_rows("".join(cells), puzzle.width), puzzle.colors)


def _vary(request: Request, made: Solution, stuck: Sequence[Cell]) -> Solution:
    puzzle = made.puzzle
    assert isinstance(puzzle, ColorNonogram)
    return nonogram_of(
        varied_picture(request, made.rows, puzzle.fill_symbols, stuck), puzzle.colors
    )


GENERATOR = Generator(_plant, _by_filling_cells, ("colors", "density"), _vary)
