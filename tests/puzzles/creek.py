from plain import cells_with, has_numbers, is_one_piece
from strategies import SIZES, given_at_random, seeded, some_cells, stated, table

from pencilsat import Creek


def at_corner(corner, rows):
    r, c = corner
    return len(cells_with("#", rows) & {(r, c), (r - 1, c), (r, c - 1), (r - 1, c - 1)})


RULES = {
    "numbers": lambda puzzle, rows: has_numbers(puzzle.numbers, lambda x: at_corner(x, rows)),
    "connectivity": lambda puzzle, rows: is_one_piece(".", rows),
}

# ---- Samples

SETS = ("Creek",)


@seeded
def tiny(random, variation):
    height, width = random.choice([size for size in SIZES if size[0] * size[1] <= 10])
    rows = ["".join(random.choices("..#", k=width)) for _ in range(height)]
    corners = some_cells(random, height + 1, width + 1, random.choice([0.2, 0.4, 0.6]))
    numbers = {x: stated(random, at_corner(x, rows), most=4) for x in corners}
    puzzle = Creek(numbers=table(numbers, height + 1, width + 1))
    return given_at_random(random, puzzle, rows, random.choice([0, 0, 1, 2]))


# Its numbers alone would allow a creek in two pieces.
BOARDS = [Creek(numbers=x.split()) for x in ("0.2.0 .....", "0.1. ....", "1.2. .... 122. ....")]

WRONG = [
    (Creek(numbers=["1.", ".."]), ["."], "numbers", (0, 0)),
    (Creek(numbers=["?.", "..", "..", "?.", ".."]), ["#", ".", "#", "."], "connectivity", (3, 0)),
]
