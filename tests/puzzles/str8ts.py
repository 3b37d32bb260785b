from functools import cache
from itertools import permutations

from plain import DIGITS, cells_with, entries, in_cells, lines, row_by_row
from strategies import seeded, some_cells, table, with_some_given

from pencilsat import Str8ts
from puzzles import skyscrapers


def form(puzzle):
    return in_cells(puzzle.height, puzzle.width, DIGITS[: puzzle.width])


def has_no_repeat(line):
    return all(x == "." or line.count(x) == 1 for x in line)


def has_straights(line, walls):
    runs = "".join("#" if wall else x for x, wall in zip(line, walls)).split("#")
    return all(len(run) < 2 or "".join(sorted(run)) in DIGITS for run in runs)


def keeps_black_digits(puzzle, rows):
    black = {at: DIGITS[x - 1] for at, x in entries(puzzle.walls).items() if x != "?"}
    shown = entries(rows) | black
    return not any(
        shown[other] == digit and (other[0] == at[0]) != (other[1] == at[1])
        for at, digit in black.items()
        for other in shown
    )


RULES = {
    "walls": lambda puzzle, rows: cells_with(".", rows) == entries(puzzle.walls).keys(),
    "lines": lambda puzzle, rows: all(map(has_no_repeat, lines(rows))),
    "black digits": keeps_black_digits,
    "straights": lambda puzzle, rows: all(map(has_straights, lines(rows), lines(puzzle.walls))),
}


@cache
def candidates(puzzle):
    def ways(walls):
        for digits in map(iter, permutations(DIGITS[: puzzle.width], walls.count(None))):
            yield "".join("." if wall else next(digits) for wall in walls)

    rows = [list(ways(walls)) for walls in puzzle.walls]
    return row_by_row(rows, lambda top: all(map(has_no_repeat, zip(*top))))


# ---- Samples

SETS = ("Str8t",)
size = skyscrapers.size


@seeded
def tiny(random, variation):
    side = random.choice([1, 2, 3, 3, 3, 4])

    def board():
        cells = some_cells(random, side, side, 0.4)
        walls = {at: random.choice(["?", "?", random.randint(1, side)]) for at in cells}
        return Str8ts(walls=table(walls, side, side))

    return with_some_given(random, (board() for _ in range(5)))


# Two black digits that clash with each other alone.
BOARDS = [Str8ts(walls=[[1, 1], ["?", None]])]


WRONG = [
    (Str8ts(walls=["."]), ["."], "walls", (0, 0)),
    (Str8ts(walls=[".?.", "..?", "..."]), ["3.3", "12.", "213"], "lines", (0, 0)),
    (Str8ts(walls=[".1", ".."]), ["1.", "21"], "black digits", (0, 1)),
    (Str8ts(walls=[".?.", "..?", "..."]), ["3.2", "13.", "213"], "straights", (1, 0)),
]
