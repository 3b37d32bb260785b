"""Random nonograms."""

from collections.abc import Sequence

from ...core.geometry import FILLED, Cell, Rows, columns, runs
from ...core.puzzle import Solution
from ...rules.generation import Generator, Planter, Request
from ...rules.runs.from_picture import portrait
from ...rules.runs.pictures import any_density, by_filling_cells, random_picture, varied_picture
from .puzzle import Nonogram


def nonogram_of(rows: Rows) -> Solution:
    """The puzzle whose clues describe a picture."""
    clues = tuple(map(runs, rows)), tuple(map(runs, columns(rows)))
    return Solution(Nonogram(rows=clues[0], cols=clues[1]), rows)


def _plant(request: Request, density: float | None = None) -> Solution:
    return nonogram_of(random_picture(request, density))


def _make_unique(request: Request, planter: Planter) -> Solution:
    return by_filling_cells(request, planter(), nonogram_of, lambda: FILLED)


def _from_picture(request: Request, rows: Rows, colors: None, unique: bool) -> Solution:
    return portrait(request, rows, nonogram_of, unique)


def _vary(request: Request, made: Solution, stuck: Sequence[Cell]) -> Solution:
    return nonogram_of(varied_picture(request, made.rows, FILLED, stuck))


GENERATOR = Generator(
    _plant,
    _make_unique,
    ("density",),
    _vary,
    any_density,
    _from_picture,
    {"colors": "color-nonogram"},
)
