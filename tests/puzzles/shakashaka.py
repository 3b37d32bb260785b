from functools import cache
from itertools import product

from plain import are_clear, cells_with, entries, has_numbers, in_cells, neighbours_in, pieces
from strategies import seeded, some_cells, stated, table, with_some_given

from pencilsat import Shakashaka

#: Each cell is sampled at four points, one near each side. These are white beside each symbol.
NORTH, EAST, SOUTH, WEST = (-1, 0), (0, 1), (1, 0), (0, -1)
WHITE = {".": (NORTH, EAST, SOUTH, WEST), "F": (EAST, SOUTH), "7": (SOUTH, WEST)}
WHITE |= {"L": (NORTH, EAST), "J": (NORTH, WEST)}


def form(puzzle):
    return in_cells(puzzle.height, puzzle.width, "F7LJ")


def points_in(cell, symbol):
    return {(4 * cell[0] + a, 4 * cell[1] + b) for a, b in WHITE[symbol]}


def near(points, point):
    """Two steps straight on lead across a side, where they do not lead across the cell."""
    y, x = point
    across = (y + 2 * (y % 4 == 1) - 2 * (y % 4 == 3), x + 2 * (x % 4 == 1) - 2 * (x % 4 == 3))
    return points & {across, *product((y - 1, y + 1), (x - 1, x + 1))}


def is_rectangle(area):
    """It is whole cells in a box, or all the points between two pairs of diagonals."""
    cells = {((y + 1) // 4, (x + 1) // 4) for y, x in area}
    box = list(product(*(range(min(own), max(own) + 1) for own in zip(*cells))))
    if len(area) == 4 * len(box):
        return True
    sums, gaps = {(y + x) // 4 for y, x in area}, {(y - x) // 4 for y, x in area}
    wider = product(*(range(min(own) - 1, max(own) + 2) for own in zip(*cells)))
    every = (point for cell in wider for point in points_in(cell, "."))
    return area == {(y, x) for y, x in every if (y + x) // 4 in sums and (y - x) // 4 in gaps}


@cache
def has_rectangles(walls, rows):
    white = {
        x for at, symbol in entries(rows).items() if at not in walls for x in points_in(at, symbol)
    }
    return all(map(is_rectangle, pieces(white, near)))


def triangles_beside(cell, rows):
    return len(neighbours_in(entries(rows).keys() - cells_with(".", rows), cell))


RULES = {
    "walls": lambda puzzle, rows: are_clear(entries(puzzle.walls), rows),
    "numbers": lambda puzzle, rows: has_numbers(puzzle.walls, lambda x: triangles_beside(x, rows)),
    "rectangles": lambda puzzle, rows: has_rectangles(tuple(entries(puzzle.walls)), rows),
}


def candidates(puzzle):
    """A triangle's white half never lies against the frame or a wall."""
    white = {*product(range(puzzle.height), range(puzzle.width))} - entries(puzzle.walls).keys()

    def fitting(r, c):
        fits = [x for x in "F7LJ" if all((r + a, c + b) in white for a, b in WHITE[x])]
        return [".", *fits] if (r, c) in white else "."

    by_row = (product(*(fitting(r, c) for c in range(puzzle.width))) for r in range(puzzle.height))
    return list(product(*(map("".join, row) for row in by_row)))


# ---- Samples

SETS = ("Shakashaka",)
RARE_GRADES, SMALL_SIZES = ("easy",), [(2, 3), (3, 3), (1, 3), (3, 2)]
SIZES = [(1, 1), (1, 3), (2, 2), (2, 3), (3, 2), (2, 4), (2, 5), (3, 3)]


@seeded
def tiny(random, variation):
    size = random.choice(SIZES)

    def board():
        cells = some_cells(random, *size, 0.25)
        walls = {x: random.choice(["?", stated(random, 1, most=4)]) for x in cells}
        return Shakashaka(walls=table(walls, *size))

    return with_some_given(random, (board() for _ in range(4)))


# Room for a tilted rectangle that is no square.
BOARDS = [Shakashaka(walls=["..?", "...", "?.."])]


WRONG = [
    (Shakashaka(walls=["0"]), ["F"], "walls", (0, 0)),
    (Shakashaka(walls=[".1.", ".1."]), ["...", "..."], "numbers", (0, 2)),
    (Shakashaka(walls=["."]), ["F"], "rectangles", (0, 0)),
]
