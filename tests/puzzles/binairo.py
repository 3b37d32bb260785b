from functools import cache

from plain import all_grids, in_cells, lines, row_by_row
from strategies import given_at_random, seeded

from pencilsat import Binairo


def form(puzzle):
    return in_cells(puzzle.height, puzzle.width, "1")._replace(blank="0")


def lacks(run):
    return lambda puzzle, rows: not any(run in "".join(line) for line in lines(rows))


RULES = {
    "balance": lambda puzzle, rows: all(x.count("0") == x.count("1") for x in lines(rows)),
    "no 0 run of 3 cells": lacks("000"),
    "no 1 run of 3 cells": lacks("111"),
    "distinct lines": lambda puzzle, rows: (
        not puzzle.distinct or len({*rows}) + len({*zip(*rows)}) == len(rows) + len(rows[0])
    ),
}


@cache
def balanced(height, width):
    rows = [x for (x,) in all_grids(1, width, "01") if 2 * x.count("1") == width]
    return row_by_row(
        [rows] * height, lambda top: all(2 * x.count(x[-1]) <= height for x in zip(*top))
    )


def candidates(puzzle):
    return balanced(puzzle.height, puzzle.width)


# ---- Samples

VARIATIONS = {
    "distinct": lambda *size: {} if min(size) == 2 < max(size) else {"variant": "distinct"}
}
SETS = ("Binairo",)
RARE_GRADES = ("hard",)
SIZES = [(2, 2), (2, 4), (2, 6), (6, 2), (4, 4), (4, 4), (4, 4), (4, 6)]


def size(height, width):
    return max(2, height - height % 2), max(2, width - width % 2)


@seeded
def tiny(random, variation):
    size = random.choice(SIZES)
    puzzle, rows = Binairo(size=size, distinct=bool(variation)), random.choice(balanced(*size))
    return given_at_random(random, puzzle, rows, random.randint(size[0] * size[1] // 6, 6))


# Room for three in a line; and more columns than can differ.
BOARDS = [Binairo(size=(2, 6)), Binairo(size=(2, 4), distinct=True)]

WRONG = [
    (Binairo(size=2), ["01", "01"], "balance", (1, 0)),
    (Binairo(size=2), ["00", "11"], "balance", (0, 1)),
    (Binairo(size=(2, 6)), ["100011", "011100"], "no 0 run of 3 cells", (0, 3)),
    (Binairo(size=(6, 2)), ["10", "01", "01", "01", "10", "10"], "no 1 run of 3 cells", (3, 1)),
    (Binairo(size=(2, 4), distinct=True), ["0101", "1010"], "distinct lines", (0, 2)),
    (Binairo(size=(4, 2), distinct=True), ["01", "10", "10", "01"], "distinct lines", (2, 0)),
    (Binairo(grid=["1?", "??"]), ["01", "10"], "given cells", (0, 0)),
]
