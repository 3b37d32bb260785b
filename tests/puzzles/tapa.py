from itertools import groupby, permutations

from plain import are_clear, cells_with, entries, grids_that, has_square, is_one_piece
from strategies import SIZES, given_at_random, seeded, table

from pencilsat import Tapa

RING = [(-1, -1), (-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1)]


def runs_round(cell, rows):
    shaded = cells_with("#", rows)
    ring = [(cell[0] + a, cell[1] + b) in shaded for a, b in RING]
    start = ring.index(False) if False in ring else 0
    return [len(list(run)) for is_on, run in groupby(ring[start:] + ring[:start]) if is_on] or [0]


def fits(clue, runs):
    orders = permutations(runs) if len(runs) == len(clue) else ()
    return any(all(x in ("?", y) for x, y in zip(clue, order)) for order in orders)


def is_wall(rows):
    return is_one_piece("#", rows) and not has_square(cells_with("#", rows))


RULES = {
    "clues": lambda puzzle, rows: all(
        fits(clue, runs_round(at, rows)) for at, clue in entries(puzzle.numbers).items()
    ),
    "unshaded clues": lambda puzzle, rows: are_clear(entries(puzzle.numbers), rows),
    "connectivity": lambda puzzle, rows: is_one_piece("#", rows),
    "no shaded 2x2 square": lambda puzzle, rows: not has_square(cells_with("#", rows)),
}


# ---- Samples


@seeded
def tiny(random, variation):
    height, width = random.choice(SIZES)
    rows = random.choice(grids_that(is_wall, height, width))
    clues = {}
    for at in sorted(cells_with(".", rows)):
        if random.random() < 0.4:
            runs = runs_round(at, rows)
            random.shuffle(runs)
            clues[at] = [random.choices([x, "?", x % 8 + 1], [14, 3, 1])[0] for x in runs]
    puzzle = Tapa(numbers=table(clues, height, width))
    return given_at_random(random, puzzle, rows, random.choice([0, 0, 1, 2]))


def around(clue):
    return Tapa(numbers=[[None] * 3, [None, clue, None], [None] * 3])


# A whole ring; a ring with one gap; any one run or none; a run of no cells beside another.
BOARDS = [around(x) for x in ([8], [7], ["?"], ["?", "?"], [0, 1])]

WITHOUT_ADDRESS = [around([0, 1])]
WRONG = [
    (around([3]), ["##.", "...", "..."], "clues", (0, 0)),
    (around([1, 1]), ["#..", "#..", "..."], "clues", (0, 0)),
    (around(["?"]), ["...", ".#.", "..."], "unshaded clues", (1, 1)),
    (around([1, 1]), ["#.#", "...", "..."], "connectivity", (0, 2)),
    (Tapa(numbers=["..", ".."]), ["##", "##"], "no shaded 2x2 square", (0, 0)),
]
