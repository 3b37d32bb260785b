from itertools import product

from plain import cells_with, has_numbers
from strategies import SIZES, given_at_random, seeded, some_cells, some_numbers

from pencilsat import Mosaic


def in_block(cell, rows):
    block = product(range(cell[0] - 1, cell[0] + 2), range(cell[1] - 1, cell[1] + 2))
    return len(cells_with("#", rows).intersection(block))


RULES = {"numbers": lambda puzzle, rows: has_numbers(puzzle.numbers, lambda x: in_block(x, rows))}

# ---- Samples

SETS = ("Mosaic",)
RARE_GRADES = ("hard",)


@seeded
def tiny(random, variation):
    height, width = random.choice([size for size in SIZES if size[0] * size[1] <= 10])
    rows = ["".join(random.choices(".#", k=width)) for _ in range(height)]
    cells = some_cells(random, height, width, 1)
    numbers = some_numbers(random, cells, rows, lambda at: in_block(at, rows), most=9)
    return given_at_random(random, Mosaic(numbers=numbers), rows, random.choice([0, 0, 1, 2]))


WRONG = [
    (Mosaic(numbers=["0"]), ["#"], "numbers", (0, 0)),
]
