from functools import cache

from plain import are_clear, cells_with, entries, grids_that, has_square, is_one_piece, pieces
from strategies import SIZES, given_at_random, seeded, stated, table

from pencilsat import Nurikabe


@cache
def islands(rows):
    return sorted(pieces(cells_with(".", rows)), key=min)


def has_islands(puzzle, rows):
    clues = entries(puzzle.numbers)
    held = [([clues[at] for at in x if at in clues], len(x)) for x in islands(rows)]
    return are_clear(clues, rows) and all(own in (["?"], [cells]) for own, cells in held)


def is_joined(puzzle, rows):
    return is_one_piece("#", rows) and all(
        x & entries(puzzle.numbers).keys() for x in islands(rows)
    )


RULES = {
    "islands": has_islands,
    "connectivity": is_joined,
    "no shaded 2x2 square": lambda puzzle, rows: not has_square(cells_with("#", rows)),
}


def is_sea(rows):
    return not has_square(cells_with("#", rows)) and is_one_piece("#", rows)


def candidates(puzzle):
    return grids_that(is_sea, puzzle.height, puzzle.width)


NAMES = {
    r"row (\d+), column (\d+) belongs to the piece at row (\d+), column (\d+)": (
        lambda puzzle, rows, r, c, y, x: any(
            {(r - 1, c - 1), (y - 1, x - 1)} <= island for island in islands(rows)
        )
    ),
}

# ---- Samples

SETS, TOO_HARD = ("Nurikabe",), ("619_17x17",)
RARE_GRADES = ("easy", "medium")


@seeded
def tiny(random, variation):
    height, width = random.choice(SIZES)
    rows = random.choice(grids_that(is_sea, height, width))
    sizes = {random.choice(sorted(x)): stated(random, len(x), least=1) for x in islands(rows)}
    puzzle = Nurikabe(numbers=table(sizes, height, width))
    return given_at_random(random, puzzle, rows, random.choice([0, 0, 1, 2]))


# An island that can wind round the sea; one with no size; and seas that an island would part.
BOARDS = [
    Nurikabe(numbers=x.split()) for x in ("7... .... ....", "?.. ... ..1", ".1.", "... .3. ...")
]

WRONG = [
    (Nurikabe(numbers=["2.."]), [".##"], "islands", (0, 0)),
    (Nurikabe(numbers=["1.."]), ["..#"], "islands", (0, 1)),
    (Nurikabe(numbers=["3.3"]), ["..."], "islands", (0, 2)),
    (Nurikabe(numbers=["?.."]), ["###"], "islands", (0, 0)),
    (Nurikabe(numbers=["1.."]), [".#."], "connectivity", (0, 2)),
    (Nurikabe(numbers=[".1."]), ["#.#"], "connectivity", (0, 2)),
    (Nurikabe(numbers=["2..", "..."]), [".##", ".##"], "no shaded 2x2 square", (1, 2)),
]
