from functools import cache
from itertools import combinations

from hypothesis import strategies as st
from plain import cells_with, neighbours_in, pieces, shows_givens
from strategies import SIZES, lists, solution_or_grid, with_givens

from pencilsat import Hitori


@cache
def is_shading(rows):
    shaded = cells_with("#", rows)
    lie_apart = not any(neighbours_in(shaded, cell) for cell in shaded)
    return lie_apart and len(pieces(cells_with(".", rows))) == 1


def obeys(puzzle, rows):
    if not is_shading(rows):
        return False
    for (r, c), (y, x) in combinations(cells_with(".", rows), 2):
        number = puzzle.numbers[r][c]
        if (r == y or c == x) and number is not None and number == puzzle.numbers[y][x]:
            return False
    return shows_givens(puzzle, rows, lambda *_: "#")


# ---- Samples


def tiny(draw, variation):
    height, width = draw(st.sampled_from(SIZES))
    numbers = st.sampled_from([None, *range(1, max(height, width) + 2)])
    puzzle = Hitori(numbers=draw(lists(lists(numbers, width), height)))
    return with_givens(draw, puzzle, draw(solution_or_grid(puzzle)))


BOARDS = [Hitori(numbers=[[1, None, None, 1], [2, None, None, 2]])]  # room for a wall

WRONG = [
    (Hitori(numbers=[[1, 2], [1, 3]]), ["..", ".."], "no repeats", (1, 0)),
    (Hitori(numbers=[[1, 2, 3]]), ["##."], "shaded cells apart", (0, 1)),
    (Hitori(numbers=[[1, 2, 3, 4]]), ["..#."], "connectivity", (0, 3)),
]
