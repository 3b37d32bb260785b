from functools import cache

from plain import SEEING, SEEN, grids_that, is_one_piece
from strategies import SIZES, given_at_random, seeded, sights

from pencilsat import Cave


@cache
def is_cave(rows):
    """Each shaded piece reaches the border if all are one with a shaded frame."""
    edge = "#" * (len(rows[0]) + 2)
    return is_one_piece(".", rows) and is_one_piece("#", (edge, *(f"#{x}#" for x in rows), edge))


RULES = SEEING | {"connectivity": lambda puzzle, rows: is_cave(rows)}
NAMES = SEEN


def candidates(puzzle):
    return grids_that(is_cave, puzzle.height, puzzle.width)


# ---- Samples

SETS = ("Cave",)
RARE_GRADES = ("hard",)


@seeded
def tiny(random, variation):
    rows = random.choice(grids_that(is_cave, *random.choice(SIZES)))
    puzzle = Cave(numbers=sights(random, rows))
    return given_at_random(random, puzzle, rows, random.choice([0, 0, 1, 2]))


# A rock that could be enclosed; one that must be; and two caves.
BOARDS = [Cave(numbers=x.split()) for x in ("?.? ?.? ???", "?3? ?.? ???", "2...2")]

WRONG = [
    (Cave(numbers=["..."]), [".#."], "connectivity", (0, 2)),
    (Cave(numbers=["..."] * 3), ["...", ".#.", "..."], "connectivity", (1, 1)),
    (Cave(numbers=["..."] * 3), ["#..", ".#.", "..."], "connectivity", (1, 1)),
    (Cave(numbers=["3..", "..."]), [".##", "..."], "numbers", (0, 0)),
    (Cave(numbers=["?.."]), ["#.."], "unshaded clues", (0, 0)),
]
