from plain import LOOP, along_sides, exits, has_numbers, loops
from strategies import given_at_random, seeded, some_cells, stated, table

from pencilsat import Slitherlink


def form(puzzle):
    return along_sides(puzzle.height, puzzle.width)


RULES = LOOP | {
    "numbers": lambda puzzle, rows: has_numbers(puzzle.numbers, lambda at: len(exits(at, rows))),
}


def candidates(puzzle):
    return loops(puzzle.height, puzzle.width)


NAMES = {
    r"row (\d+), column (\d+) is inside the loop": lambda puzzle, rows, r, c: (
        rows[2 * r - 1][: 2 * c].count("|") % 2 == 1
    ),
}

# ---- Samples

SETS = ("Slitherlink",)
SIZES = [(1, 1), (1, 3), (4, 1), (2, 2), (2, 3), (3, 2), (3, 3), (2, 4), (4, 2)]


@seeded
def tiny(random, variation):
    height, width = random.choice(SIZES)
    rows, share = random.choice(loops(height, width)), random.choice([0.2, 0.5, 0.9])
    cells = some_cells(random, height, width, share)
    numbers = {at: stated(random, len(exits(at, rows)), most=4) for at in cells}
    puzzle = Slitherlink(numbers=table(numbers, height, width))
    return given_at_random(random, puzzle, rows, random.choice([0, 0, 1, 3]))


# Room for two loops, side by side or one within the other; and for none.
BOARDS = [Slitherlink(numbers=x.split()) for x in ("...", "4.4", "2.2 .4. 2..", "00")]

WRONG = [
    (Slitherlink(numbers=["2."]), [".-.-.", "|...|", ".-.-."], "numbers", (0, 1)),
    (Slitherlink(numbers=[".."]), [".-.-.", "|...|", ".-..."], "no dead ends", (2, 2)),
    (Slitherlink(numbers=[".."]), [".-.-.", "|.|.|", ".-.-."], "no forks", (0, 2)),
    (Slitherlink(numbers=[".."] * 2), [".-...", "|.|..", ".-.-.", "..|.|", "...-."], "no forks", (2, 2)),
    (Slitherlink(numbers=["0"]), ["..."] * 3, "some line", None),
    (Slitherlink(numbers=["...."]), [".-.-...-.", "|...|.|.|", ".-.-...-."], "connectivity", (0, 6)),
    (Slitherlink(numbers=["."], grid=["?.?", "???", "???"]), [".-.", "|.|", ".-."], "given cells", (0, 1)),
]  # fmt: skip
