from plain import all_grids, are_clear, cells_with, entries, has_numbers
from strategies import given_at_random, seeded, some_numbers, stated

from pencilsat import Minesweeper


def mines_around(cell, rows):
    return sum(max(abs(r - cell[0]), abs(c - cell[1])) == 1 for r, c in cells_with("#", rows))


RULES = {
    "safe clues": lambda puzzle, rows: are_clear(entries(puzzle.numbers), rows),
    "numbers": lambda puzzle, rows: has_numbers(puzzle.numbers, lambda x: mines_around(x, rows)),
    "total": lambda puzzle, rows: puzzle.mines in (None, len(cells_with("#", rows))),
}

# ---- Samples

SETS = ("Minesweeper",)
RARE_GRADES = ("hard",)
SIZES = [(1, 1), (1, 5), (4, 1), (2, 2), (2, 3), (3, 2), (2, 4), (3, 3), (3, 3)]


@seeded
def tiny(random, variation):
    rows = random.choice(list(all_grids(*random.choice(SIZES))))
    safe, total = cells_with(".", rows), stated(random, len(cells_with("#", rows)))
    numbers = some_numbers(random, safe, rows, lambda x: mines_around(x, rows), most=8)
    is_stated = total != "?" and (len(rows) == 3 or random.random() < 0.4)
    puzzle = Minesweeper(numbers=numbers, mines=total if is_stated else None)
    return given_at_random(random, puzzle, rows, random.choice([0, 0, 1, 2]))


# Mines all round; a total of none; and more mines than cells.
BOARDS = [
    Minesweeper(numbers=["...", ".8.", "..."]),
    Minesweeper(numbers=["?.."], mines=0),
    Minesweeper(numbers=[".."], mines=3),
]

WRONG = [
    (Minesweeper(numbers=["1.", ".."]), [".#", ".#"], "numbers", (1, 1)),
    (Minesweeper(numbers=["?."]), ["#."], "safe clues", (0, 0)),
    (Minesweeper(numbers=["1.."], mines=1), [".##"], "total", None),
]
