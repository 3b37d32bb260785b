from collections import Counter
from functools import cache
from itertools import product

from plain import all_grids, has_numbers, in_cells, pieces
from strategies import SIZES, given_at_random, seeded, stated, table

from pencilsat import Slant


def form(puzzle):
    return in_cells(puzzle.height, puzzle.width, "\\")._replace(blank="/")


@cache
def lines_of(rows):
    """The two corners of each line."""
    return [
        {(r, c), (r + 1, c + 1)} if x == "\\" else {(r + 1, c), (r, c + 1)}
        for r, row in enumerate(rows)
        for c, x in enumerate(row)
    ]


def meeting(rows):
    return Counter(corner for line in lines_of(rows) for corner in line)


@cache
def is_forest(rows):
    """A forest has as many trees as it has more corners than lines."""
    lines, corners = lines_of(rows), set(meeting(rows))
    trees = pieces(corners, lambda left, at: [x for x in left if {at, x} in lines])
    return len(trees) == len(corners) - len(lines)


RULES = {
    "numbers": lambda puzzle, rows: has_numbers(puzzle.numbers, meeting(rows).__getitem__),
    "connectivity": lambda puzzle, rows: is_forest(rows),
}

# ---- Samples

SETS = ("GokigenNaname",)


@cache
def forests(height, width):
    return list(filter(is_forest, all_grids(height, width, "/\\")))


@seeded
def tiny(random, variation):
    height, width = random.choice([size for size in SIZES if size[0] * size[1] <= 10])
    rows, share = random.choice(forests(height, width)), random.choice([0.2, 0.5, 0.8])
    corners = [x for x in product(range(height + 1), range(width + 1)) if random.random() < share]
    numbers = {x: stated(random, meeting(rows)[x], most=4) for x in corners}
    puzzle = Slant(numbers=table(numbers, height + 1, width + 1))
    return given_at_random(random, puzzle, rows, random.choice([0, 0, 1, 2]))


# Room for the smallest loop, and for one round a line.
BOARDS = [Slant(numbers=x.split()) for x in ("... ... ...", "0... .... .... ...0", "... .0. ...")]

WRONG = [
    (Slant(numbers=["1.", ".."]), ["/"], "numbers", (0, 0)),
    (Slant(numbers=["...", ".3.", "..."]), ["\\/", "/\\"], "numbers", (1, 1)),
    (Slant(numbers=["..."] * 3), ["/\\", "\\/"], "connectivity", (1, 1)),
    (Slant(numbers=["...."] * 4), ["/\\/", "\\\\\\", "/\\/"], "connectivity", (2, 2)),
]
