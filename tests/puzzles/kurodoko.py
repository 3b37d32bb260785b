from plain import SEEING, SEEN, are_apart, grids_that, is_one_piece, is_web
from strategies import SIZES, given_at_random, seeded, sights

from pencilsat import Kurodoko

RULES = SEEING | {
    "shaded cells apart": lambda puzzle, rows: are_apart(rows),
    "connectivity": lambda puzzle, rows: is_one_piece(".", rows),
}
NAMES = SEEN


def candidates(puzzle):
    return grids_that(is_web, puzzle.height, puzzle.width)


# ---- Samples

SETS = ("Kuromasu",)


@seeded
def tiny(random, variation):
    rows = random.choice(grids_that(is_web, *random.choice(SIZES)))
    puzzle = Kurodoko(numbers=sights(random, rows))
    return given_at_random(random, puzzle, rows, random.choice([0, 0, 1, 2]))


# Shading that could cut a corner off; a cell that sees only itself; and one that sees too far.
BOARDS = [Kurodoko(numbers=x.split()) for x in ("2.. ... ..?", "1. ..", "5.. ...")]

WRONG = [
    (Kurodoko(numbers=["..."]), ["##."], "shaded cells apart", (0, 1)),
    (Kurodoko(numbers=["..."]), [".#."], "connectivity", (0, 2)),
    (Kurodoko(numbers=["3..", "..."]), ["...", "..."], "numbers", (0, 0)),
    (Kurodoko(numbers=["?.."]), ["#.."], "unshaded clues", (0, 0)),
]
