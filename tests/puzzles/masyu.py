from plain import LOOP, WAYS, between_centres, cells_with, exits, tours
from strategies import given_at_random, seeded, some_cells, table

from pencilsat import Masyu


def form(puzzle):
    return between_centres(puzzle.height, puzzle.width)


def course(cell, rows):
    ways = "".join(exits(cell, rows))
    return "straight" if ways in ("ns", "ew") else "turn" if len(ways) == 2 else None


def next_courses(cell, rows):
    return [course((cell[0] + WAYS[x][0], cell[1] + WAYS[x][1]), rows) for x in exits(cell, rows)]


def suits_white(cell, rows):
    return course(cell, rows) == "straight" and "turn" in next_courses(cell, rows)


def suits_black(cell, rows):
    return course(cell, rows) == "turn" and next_courses(cell, rows) == ["straight"] * 2


def all_suit(letter, suits):
    return lambda puzzle, rows: all(suits(x, rows) for x in cells_with(letter, puzzle.pearls))


RULES = {"white pearls": all_suit("w", suits_white), "black pearls": all_suit("b", suits_black)}
RULES |= LOOP


def candidates(puzzle):
    return tours(puzzle.height, puzzle.width)


# ---- Samples

SETS, TOO_HARD = ("Masyu",), ("803_10x10",)
SIZES = [(2, 2), (2, 4), (5, 2), (3, 3), (3, 4), (4, 3), (3, 5), (4, 4)]


def size(height, width):
    return max(2, height), max(2, width)


@seeded
def tiny(random, variation):
    size = random.choice(SIZES)
    rows, share = random.choice(tours(*size)), random.choice([0.4, 0.7, 1])
    cells = some_cells(random, *size, share)
    pearls = {x: "w" if suits_white(x, rows) else "b" * suits_black(x, rows) for x in cells}
    pearls |= {x: random.choice("wb") for x in some_cells(random, *size, 0.015)}
    puzzle = Masyu(pearls=table(pearls, *size))
    return given_at_random(random, puzzle, rows, random.choice([0, 0, 1, 3]))


# Room for two loops, and for none; and pearls in a corner.
BOARDS = [Masyu(pearls=x.split()) for x in (".... ....", "...", "b... .... ....", "w.. ...")]


def drawn(rows):
    margin = "." * (len(rows.split()[0]) + 2)
    return [margin, *(f".{row}." for row in rows.split()), margin]


WRONG = [
    (Masyu(pearls=[".."] * 2), drawn(".-. |.| ..."), "no dead ends", (3, 1)),
    (Masyu(pearls=["..."] * 2), drawn(".-.-. |.|.| .-.-."), "no forks", (1, 3)),
    (Masyu(pearls=[".."] * 2), drawn("... ... ..."), "some line", None),
    (Masyu(pearls=["...."] * 2), drawn(".-...-. |.|.|.| .-...-."), "connectivity", None),
    (Masyu(pearls=["w.", ".."]), drawn(".-. |.| .-."), "white pearls", (1, 1)),
    (Masyu(pearls=["..w", "..."]), drawn(".-... |.|.. .-..."), "white pearls", (1, 5)),
    (Masyu(pearls=["..w..", "....."]), drawn(".-.-.-.-. |.......| .-.-.-.-."), "white pearls", (1, 5)),
    (Masyu(pearls=["b..", "..."]), drawn(".-.-. |...| .-.-."), "black pearls", (1, 1)),
    (Masyu(pearls=[".b.", "..."]), drawn(".-.-. |...| .-.-."), "black pearls", (1, 3)),
]  # fmt: skip
