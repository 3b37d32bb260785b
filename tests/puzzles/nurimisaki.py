from functools import cache

from plain import (
    SEEN,
    are_clear,
    cells_with,
    entries,
    grids_that,
    has_numbers,
    has_square,
    is_one_piece,
    neighbours_in,
    sight,
)
from strategies import SIZES, given_at_random, seeded, stated, table

from pencilsat import Nurimisaki


@cache
def capes(rows):
    unshaded = cells_with(".", rows)
    return {cell for cell in unshaded if len(neighbours_in(unshaded, cell)) == 1}


def is_maze(rows):
    return is_one_piece(".", rows) and not any(has_square(cells_with(x, rows)) for x in "#.")


RULES = {
    "unshaded circles": lambda puzzle, rows: are_clear(entries(puzzle.circles), rows),
    "capes": lambda puzzle, rows: capes(rows) == entries(puzzle.circles).keys(),
    "numbers": lambda puzzle, rows: has_numbers(puzzle.circles, lambda at: len(sight(at, rows))),
    "no shaded 2x2 square": lambda puzzle, rows: not has_square(cells_with("#", rows)),
    "no unshaded 2x2 square": lambda puzzle, rows: not has_square(cells_with(".", rows)),
    "connectivity": lambda puzzle, rows: is_one_piece(".", rows),
}
NAMES = SEEN

# ---- Samples

SETS = ("Nurimisaki",)
RARE_GRADES = ("easy",)


@seeded
def tiny(random, variation):
    size = random.choice(SIZES)
    rows = random.choice(grids_that(is_maze, *size))
    cells = [cell for cell in sorted(capes(rows)) if random.random() < 0.95]
    circles = {x: random.choice(["?", stated(random, len(sight(x, rows)), least=1)]) for x in cells}
    puzzle = Nurimisaki(circles=table(circles, *size))
    return given_at_random(random, puzzle, rows, random.choice([0, 0, 1]))


# Their other rules would allow a maze in two pieces.
BOARDS = [Nurimisaki(circles=x.split()) for x in ("..?. ...? ?.?.", "??.. ..?. ..?.")]

WRONG = [
    (Nurimisaki(circles=["??", ".."]), ["##", "#."], "unshaded circles", (0, 0)),
    (Nurimisaki(circles=["??", ".."]), ["..", "#."], "capes", (0, 1)),
    (Nurimisaki(circles=["?", ".", "2", "."]), [".", ".", ".", "#"], "numbers", (2, 0)),
    (
        Nurimisaki(circles=["?..", "...", ".?."]),
        [".##", ".##", "..#"],
        "no shaded 2x2 square",
        (0, 1),
    ),
    (
        Nurimisaki(circles=["?..", "...", ".?."]),
        ["...", "#..", "#.#"],
        "no unshaded 2x2 square",
        (0, 1),
    ),
    (Nurimisaki(circles=[".", ".", ".", "."]), ["#", ".", "#", "."], "connectivity", (3, 0)),
]
