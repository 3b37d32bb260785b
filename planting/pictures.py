"""The random pictures that nonograms are made from, and the strategy that makes them unique."""

from collections.abc import Sequence
from itertools import cycle

from ..core.geometry import EMPTY, FILLED, UNKNOWN, Cell, Rows, to_rows
from ..core.puzzle import Puzzle, Solution
from ..encoder.lower.lowering import Encoding
from ..errors import OptionError
from ..kind.making import Planter, Request, Strategy, draw
from ..kind.registry import as_kind
from ..solvers.encoders import build_model
from .uniqueness import rival_of


def random_picture(request: Request, density: float | None) -> Rows:
    """Return blobs, like a drawing; or, given a `density`, independent cells, which are harder."""
    if not 0 <= (density or 0) <= 1:
        raise OptionError(f"the density must lie between 0 and 1, not {density}")
    (height, width, random), board = request, request.board
    noise = {cell: random.random() for cell in board.cells}
    if density is not None:
        return draw({cell for cell in board.cells if noise[cell] < density}, height, width)
    for _ in range(1 + min(height, width) // 20):  # each round blurs the noise a little more
        near = ([cell, *board.neighbours(cell)] for cell in board.cells)
        noise = {group[0]: sum(map(noise.__getitem__, group)) / len(group) for group in near}
    darkest = sorted(board.cells, key=noise.__getitem__)[: (11 * height * width + 10) // 20]
    return draw(set(darkest), height, width)


def in_colours(picture: Rows, colours: str, in_patches: bool, request: Request) -> Rows:
    """Return a picture with each filled cell in one of the colours, at random or `in_patches`."""
    board, random = request.board, request.random
    ink = dict(zip(random.sample(board.cells, len(board.cells)), cycle(colours)))
    if in_patches:  # cells take the colours of their neighbours, again and again
        for cell in random.choices(board.cells, k=6 * len(board.cells)):
            ink[cell] = ink[random.choice([cell, *board.neighbours(cell)])]
    flat = "".join(EMPTY if picture[r][c] == EMPTY else ink[r, c] for r, c in board.cells)
    return to_rows(flat, board.width)


def any_density(request: Request) -> dict[str, float]:
    """Return the options for one of `audit`'s small pictures."""
    return {"density": request.random.choice([0.2, 0.4, 0.5, 0.6, 0.8])}


def left_open(puzzle: Puzzle) -> list[int]:
    """Return the indices of the cells that line logic leaves open."""
    known = build_model(puzzle, Encoding(presolve=True)).known or ""
    return [index for index, symbol in enumerate(known) if symbol == UNKNOWN]


class FillingCells(Strategy):
    """Change the picture itself, since a nonogram has no given cells."""

    def make_unique(self, request: Request, planter: Planter) -> Solution:
        """Fill cells of the picture where line logic gets stuck, until it settles every cell."""
        planted, random = planter(), request.random
        puzzle = as_kind(planted.puzzle)
        inks = puzzle.fill_symbols
        while True:
            cells = list("".join(planted.rows))
            stuck = [i for i in left_open(planted.puzzle) if cells[i] == EMPTY]
            if not stuck and rival_of(planted) is None:
                return planted
            for i in random.sample(stuck, 1 + len(stuck) // 30):
                cells[i] = FILLED if inks == FILLED else random.choice(inks)
            planted = puzzle.with_clues(to_rows("".join(cells), puzzle.width), request)

    def vary(self, request: Request, made: Solution, stuck: Sequence[Cell]) -> Solution:
        """Fill a cell at which a person is stuck; or change some, which mostly empties them."""
        puzzle, cells, random = as_kind(made.puzzle), request.board.cells, request.random
        grid, count = list(map(list, made.rows)), random.randint(1, 2 + len(cells) // 50)
        for r, c in [random.choice(stuck)] if stuck else random.choices(cells, k=count):
            is_filled = grid[r][c] == EMPTY and (bool(stuck) or random.random() < 0.5)
            grid[r][c] = random.choice(puzzle.fill_symbols) if is_filled else EMPTY
        return puzzle.with_clues(tuple(map("".join, grid)), request)
