from itertools import takewhile

from plain import ahead, cells_with, in_cells
from strategies import given_at_random, seeded, stated, table

from pencilsat import Kakuro

NINE = "123456789"


def form(puzzle):
    return in_cells(puzzle.height, puzzle.width, NINE)


def run_after(wall, way, walls):
    return list(takewhile(lambda x: walls[x[0]][x[1]] == ".", ahead(wall, way, walls)))


def runs_of(puzzle):
    """The cells of each run, and its sum, or None where that is not told."""
    return [
        (cells, sums[r][c])
        for way, sums in (("e", puzzle.across), ("s", puzzle.down))
        for r, c in cells_with("#", puzzle.walls)
        if (cells := run_after((r, c), way, puzzle.walls))
    ]


def digits_in(cells, rows):
    return [int(rows[r][c]) for r, c in cells if rows[r][c] != "."]


def adds_up(digits, total):
    return len({*digits}) == len(digits) and total in (None, sum(digits))


RULES = {
    "walls": lambda puzzle, rows: cells_with(".", rows) == cells_with("#", puzzle.walls),
    "runs": lambda puzzle, rows: all(adds_up(digits_in(x, rows), n) for x, n in runs_of(puzzle)),
}


def candidates(puzzle):
    """Cell by cell, without the digits that repeat in a run or put its sum out of reach."""
    found, runs = [{}], runs_of(puzzle)

    def is_open(held, cells, total):
        digits = [held[x] for x in cells if x in held]
        left = len(cells) - len(digits)
        return adds_up(digits, None) and (not total or left <= total - sum(digits) <= 9 * left)

    for cell in sorted(cells_with(".", puzzle.walls)):
        own = [run for run in runs if cell in run[0]]
        longer = (held | {cell: digit} for held in found for digit in range(1, 10))
        found = [held for held in longer if all(is_open(held, *run) for run in own)]
    blank = form(puzzle)
    return [blank.rows({at: str(x) for at, x in held.items()}) for held in found]


# ---- Samples

SETS = ("Kakuro",)
WALLS = ["## #.", "### #..", "## #. #.", "#### #.#.", "### #.. #.#", *["### #.. #.."] * 2]


def size(height, width):
    return max(3, height), max(3, width)


@seeded
def tiny(random, variation):
    walls = random.choice(WALLS).split()
    size, cells = (len(walls), len(walls[0])), sorted(cells_with(".", walls))
    rows = in_cells(*size).rows(dict(zip(cells, random.sample(NINE, len(cells)))))
    sums = {
        key: {
            wall: stated(random, sum(digits_in(run, rows)), least=1)
            for wall in sorted(cells_with("#", walls))
            if (run := run_after(wall, way, walls)) and random.random() < 0.95
        }
        for key, way in (("across", "e"), ("down", "s"))
    }
    puzzle = Kakuro(walls=walls, **{key: table(x, *size) for key, x in sums.items()})
    return given_at_random(random, puzzle, rows, random.choice([0, 0, 1, 2]))


def row(cells, total):
    size = 2, cells + 1
    across = table({(1, 0): total}, *size)
    return Kakuro(walls=["#" * size[1], "#" + "." * cells], across=across, down=table({}, *size))


# A sum that a repeat would make too; and sums that no run can have.
BOARDS = [row(2, 4), row(3, 23), row(2, 18), row(3, 5)]

WRONG = [
    (row(2, 4), ["...", ".14"], "runs", (1, 2)),
    (row(2, 4), ["...", ".22"], "runs", (1, 2)),
    (row(2, None), ["...", ".22"], "runs", (1, 1)),
    (row(2, 4), ["...", ".4."], "walls", (1, 2)),
    (row(2, 4), [".2.", ".13"], "walls", (0, 1)),
]
