from functools import cache
from itertools import product

from plain import (
    all_grids,
    along_sides,
    cells_with,
    degrees,
    entries,
    is_loop,
    segments,
    strands,
)
from strategies import given_at_random, seeded, table, told

from pencilsat import Slitherlink


def form(puzzle):
    return along_sides(puzzle.height, puzzle.width)


def sides_drawn(rows, r, c):
    y, x = 2 * r + 1, 2 * c + 1
    return 4 - (rows[y - 1][x] + rows[y + 1][x] + rows[y][x - 1] + rows[y][x + 1]).count(".")


def has_numbers(puzzle, rows):
    return all(x in ("?", sides_drawn(rows, *at)) for at, x in entries(puzzle.numbers).items())


RULES = {
    "numbers": has_numbers,
    "no dead ends": lambda puzzle, rows: 1 not in degrees(rows),
    "no forks": lambda puzzle, rows: not degrees(rows) & {3, 4},
    "some line": lambda puzzle, rows: bool(segments(rows)),
    "connectivity": lambda puzzle, rows: len(strands(rows)) < 2,
}


@cache
def loops(height, width):
    """A loop is the outline of the cells inside it."""
    blank, found = along_sides(height, width), []
    for shading in all_grids(height, width):
        inside = {(2 * r + 1, 2 * c + 1) for r, c in cells_with("#", shading)}
        drawn = {
            (r, c): line
            for (r, c), line in blank.choices.items()
            if len(inside & {(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)}) == 1
        }
        found.append(blank.rows(drawn))
    return list(filter(is_loop, found))


def candidates(puzzle):
    return loops(puzzle.height, puzzle.width)


NAMES = {
    r"row (\d+), column (\d+) is inside the loop": lambda puzzle, rows, r, c: (
        rows[2 * r - 1][: 2 * c].count("|") % 2 == 1
    ),
}

# ---- Samples

SETS, TOO_HARD_TO_WALK = ("Slitherlink",), ("46_8x8",)
SIZES = [(1, 1), (1, 3), (4, 1), (2, 2), (2, 3), (3, 2), (3, 3), (2, 4), (4, 2)]


@seeded
def tiny(random, variation):
    height, width = random.choice(SIZES)
    rows, share = random.choice(loops(height, width)), random.choice([0.2, 0.5, 0.9])
    cells = [at for at in product(range(height), range(width)) if random.random() < share]
    numbers = {at: told(random, sides_drawn(rows, *at), most=4) for at in cells}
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
