from itertools import product

from plain import LOOP, cells_with, is_visited
from strategies import given_at_random, seeded, table

from pencilsat import SimpleLoop
from puzzles import masyu

form, candidates, size = masyu.form, masyu.candidates, masyu.size


def left_out(rows):
    cells = product(range(len(rows) // 2), range(len(rows[0]) // 2))
    return {cell for cell in cells if not is_visited(cell, rows)}


RULES = LOOP | {"cover": lambda puzzle, rows: left_out(rows) == cells_with("#", puzzle.walls)}

# ---- Samples

SETS = ("SimpleLoop",)
RARE_GRADES = ("hard",)
SMALL_SIZES = [(3, 3), (3, 5), (4, 4)]


@seeded
def tiny(random, variation):
    size = random.choice(masyu.SIZES)
    blank = SimpleLoop(walls=table({}, *size))
    rows = min(random.choices(candidates(blank), k=9), key=lambda x: len(left_out(x)))
    walls = {cell: "#" for cell in sorted(left_out(rows)) if random.random() < 0.93}
    puzzle = SimpleLoop(walls=table(walls, *size))
    return given_at_random(random, puzzle, rows, random.choice([0, 0, 1]))


# Room for two loops; and no white cell.
BOARDS = [SimpleLoop(walls=x.split()) for x in (".... .... .... ....", "..#.. ..#..", "## ##")]


WRONG = [
    (
        SimpleLoop(walls=["..", ".."]),
        [".....", "..-..", ".|.|.", ".....", "....."],
        "no dead ends",
        (3, 1),
    ),
    (
        SimpleLoop(walls=["....", "...."]),
        [".........", "..-.-.-..", ".|.|.|.|.", "..-.-.-..", "........."],
        "no forks",
        (1, 3),
    ),
    (
        SimpleLoop(walls=["##", "##"]),
        [".....", ".....", ".....", ".....", "....."],
        "some line",
        None,
    ),
    (
        SimpleLoop(walls=["....", "...."]),
        [".........", "..-...-..", ".|.|.|.|.", "..-...-..", "........."],
        "connectivity",
        (1, 1),
    ),
    (
        SimpleLoop(walls=["##", "##"]),
        [".....", "..-..", ".|.|.", "..-..", "....."],
        "cover",
        (1, 1),
    ),
]
