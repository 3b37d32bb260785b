from plain import (
    are_apart,
    are_clear,
    cells_with,
    entries,
    grids_that,
    has_numbers,
    in_sight,
    neighbours_in,
)
from strategies import SIZES, seeded, some_cells, stated, table, with_some_given

from pencilsat import Akari


def shone_on(puzzle, rows):
    walls = entries(puzzle.walls)
    return {x for bulb in cells_with("#", rows) - {*walls} for x in in_sight(bulb, rows, walls)}


def bulbs_beside(cell, rows):
    return len(neighbours_in(cells_with("#", rows), cell))


RULES = {
    "walls": lambda puzzle, rows: are_clear(entries(puzzle.walls), rows),
    "numbers": lambda puzzle, rows: has_numbers(puzzle.walls, lambda x: bulbs_beside(x, rows)),
    "bulbs apart": lambda puzzle, rows: are_clear(shone_on(puzzle, rows), rows),
    "light": lambda puzzle, rows: (
        cells_with(".", rows) <= {*entries(puzzle.walls), *shone_on(puzzle, rows)}
    ),
}


def candidates(puzzle):
    return grids_that(are_apart, puzzle.height, puzzle.width)


# ---- Samples

SETS = ("Akari",)
RARE_GRADES = ("hard",)


@seeded
def tiny(random, variation):
    size = random.choice(SIZES)
    cells = some_cells(random, *size, 0.3)

    def board():
        walls = {x: stated(random, random.randint(0, 2), most=4) for x in cells}
        return Akari(walls=table(walls, *size))

    return with_some_given(random, (board() for _ in range(10)))


# A bulb on every side; no open cell; and a wall with too few sides.
BOARDS = [Akari(walls=x.split()) for x in ("... .4. ...", "?0", "3. ..")]

WRONG = [
    (Akari(walls=["?."]), ["##"], "walls", (0, 0)),
    (Akari(walls=[".?."]), ["#.."], "light", (0, 2)),
    (Akari(walls=["..."]), ["#.#"], "bulbs apart", (0, 2)),
    (Akari(walls=["."] * 3), ["#", ".", "#"], "bulbs apart", (2, 0)),
    (Akari(walls=[".1."]), ["#.#"], "numbers", (0, 2)),
]
