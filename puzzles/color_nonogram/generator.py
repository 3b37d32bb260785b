"""Random colour nonograms."""

from collections.abc import Mapping, Sequence
from functools import partial
from itertools import product

from ...core.geometry import EMPTY, Cell, Rows, coloured_runs, columns, neighbours, to_rows
from ...core.puzzle import Solution
from ...rules.generation import Generator, Planter, Request
from ...rules.runs.from_picture import portrait
from ...rules.runs.pictures import any_density, by_filling_cells, random_picture, varied_picture
from ...views.colours import checked_count, palette
from .puzzle import ColorNonogram


def nonogram_of(rows: Rows, colors: Mapping[str, str]) -> Solution:
    """The puzzle whose clues describe a picture."""
    across, down = (tuple(map(coloured_runs, lines)) for lines in (rows, columns(rows)))
    return Solution(ColorNonogram(colors=colors, rows=across, cols=down), rows)


def _plant(request: Request, colors: int = 3, density: float | None = None) -> Solution:
    """Blobs in patches of colour; or, given a `density`, independent cells."""
    height, width, random = request
    shape, names = "".join(random_picture(request, density)), palette(checked_count(colors))
    cells = list(product(range(height), range(width)))
    turns = list(names) * (len(cells) // colors + 1)
    ink = dict(zip(random.sample(cells, len(cells)), turns))
    for cell in random.choices(cells, k=0 if density is not None else 6 * len(cells)):
        ink[cell] = ink[random.choice([cell, *neighbours(cell, height, width)])]
    flat = "".join(EMPTY if symbol == EMPTY else ink[cell] for cell, symbol in zip(cells, shape))
    return nonogram_of(to_rows(flat, width), names)


def _make_unique(request: Request, planter: Planter) -> Solution:
    planted = planter()
    puzzle = planted.puzzle
    assert isinstance(puzzle, ColorNonogram)
    ink = partial(request.random.choice, puzzle.fill_symbols)
    return by_filling_cells(request, planted, partial(nonogram_of, colors=puzzle.colors), ink)


def _from_picture(
    request: Request, rows: Rows, colors: Mapping[str, str], unique: bool
) -> Solution:
    return portrait(request, rows, partial(nonogram_of, colors=colors), unique)


def _vary(request: Request, made: Solution, stuck: Sequence[Cell]) -> Solution:
    puzzle = made.puzzle
    assert isinstance(puzzle, ColorNonogram)
    return nonogram_of(
        varied_picture(request, made.rows, puzzle.fill_symbols, stuck), puzzle.colors
    )


GENERATOR = Generator(
    _plant, _make_unique, ("colors", "density"), _vary, any_density, _from_picture
)
