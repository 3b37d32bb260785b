import re
from itertools import product

from plain import DIGITS, are_latin, in_cells, latin_squares
from strategies import given_at_random, seeded

from pencilsat import Futoshiki
from puzzles import skyscrapers


def form(puzzle):
    return in_cells(puzzle.height, puzzle.width, DIGITS[: puzzle.width], is_full=True)


def keeps_signs(puzzle, rows):
    signs = (map(int, re.findall(r"\d+", sign)) for sign in puzzle.signs or ())
    return all(rows[r - 1][c - 1] < rows[y - 1][x - 1] for r, c, y, x in signs)


RULES = {"lines": lambda puzzle, rows: are_latin(rows), "signs": keeps_signs}


def candidates(puzzle):
    return latin_squares(DIGITS[: puzzle.width])


# ---- Samples

size = skyscrapers.size


@seeded
def tiny(random, variation):
    side = random.choice([1, 2, 3, 3, 4, 4, 4])
    rows, signs = random.choice(latin_squares(DIGITS[:side])), []
    for r, c, down in product(range(side), range(side), (0, 1)):
        pair = [(r, c), (r + down, c + 1 - down)]
        if max(pair[1]) < side and random.random() < 0.25:
            pair.sort(key=lambda at: rows[at[0]][at[1]], reverse=random.random() < 0.03)
            signs.append(" ".join(f"R{y + 1}C{x + 1}" for y, x in pair))
    puzzle = Futoshiki(size=side, signs=signs)
    return given_at_random(random, puzzle, rows, random.choice([0, 0, 1, 2]))


WRONG = [
    (Futoshiki(size=[2, 2]), ["11", "11"], "lines", (0, 0)),
    (Futoshiki(size=[2, 2], signs=["R1C1 R2C1"]), ["21", "12"], "signs", (0, 0)),
]
