"""The random pictures that nonograms are made from."""

from collections.abc import Callable, Sequence
from itertools import product

from ...core.geometry import EMPTY, UNKNOWN, Cell, Rows, neighbours, to_rows
from ...core.puzzle import Puzzle, Solution
from ...encoder.encoders import build_model
from ...encoder.lower.lowering import Encoding
from ...errors import OptionError
from ..generation import Request, draw, rival_of


def random_picture(request: Request, density: float | None) -> Rows:
    """Blobs, like a drawing; or, given a `density`, independent cells, which are much harder."""
    if not 0 <= (density or 0) <= 1:
        raise OptionError(f"the density must lie between 0 and 1, not {density}")
    height, width, random = request
    cells = list(product(range(height), range(width)))
    noise = {cell: random.random() for cell in cells}
    if density is not None:
        return draw({c for c in cells if noise[c] < density}, height, width)
    for _ in range(1 + min(height, width) // 20):
        near = ([cell, *neighbours(cell, height, width)] for cell in cells)
        noise = {group[0]: sum(map(noise.__getitem__, group)) / len(group) for group in near}
    darkest = sorted(cells, key=noise.__getitem__)[: (11 * len(cells) + 10) // 20]
    return draw(set(darkest), height, width)


def any_density(request: Request) -> dict[str, float]:
    """The options for one of `audit`'s small pictures."""
    return {"density": request.random.choice([0.2, 0.4, 0.5, 0.6, 0.8])}


def by_filling_cells(
    request: Request,
    planted: Solution,
    puzzle_of: Callable[[Rows], Solution],
    ink: Callable[[], str],
) -> Solution:
    """Fill cells of the picture where line logic gets stuck, until it settles every cell."""
    while True:
        cells = list("".join(planted.rows))
        stuck = [i for i in left_open(planted.puzzle) if cells[i] == EMPTY]
        if not stuck and rival_of(planted) is None:
            return planted
        for i in request.random.sample(stuck, 1 + len(stuck) // 30):
            cells[i] = ink()
        planted = puzzle_of(to_rows("".join(cells), planted.puzzle.width))


def left_open(puzzle: Puzzle) -> list[int]:
    """The cells that line logic leaves open."""
    known = build_model(puzzle, Encoding(presolve=True)).known or ""
    return [index for index, symbol in enumerate(known) if symbol == UNKNOWN]


def varied_picture(request: Request, rows: Rows, inks: str, stuck: Sequence[Cell]) -> Rows:
    """Fill a cell at which a solver is stuck; or else change some, which mostly empties them."""
    height, width, random = request
    grid, cells = list(map(list, rows)), list(product(range(height), range(width)))
    count = random.randint(1, 2 + len(cells) // 50)
    for r, c in [random.choice(stuck)] if stuck else random.choices(cells, k=count):
        is_filled = grid[r][c] == EMPTY and (bool(stuck) or random.random() < 0.5)
        grid[r][c] = random.choice(inks) if is_filled else EMPTY
    return tuple(map("".join, grid))
