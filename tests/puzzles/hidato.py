from functools import cache
from itertools import pairwise, product

from plain import cells_with, entries, group_by_group, in_cells
from strategies import given_at_random, seeded, some_cells, table

from pencilsat import Hidato

NUMBERS = "123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ" + "".join(map(chr, range(256 + 36, 256 + 401)))


def open_cells(puzzle):
    cells = product(range(puzzle.height), range(puzzle.width))
    return tuple((r, c) for r, c in cells if puzzle.numbers[r][c] != "#")


def form(puzzle):
    last, size = len(open_cells(puzzle)), (puzzle.height, puzzle.width)
    return in_cells(*size, NUMBERS[:last], is_full=last == size[0] * size[1])


def touch(a, b):
    return abs(a[0] - b[0]) < 2 and abs(a[1] - b[1]) < 2


def has_each_once(puzzle, rows):
    cells = open_cells(puzzle)
    is_clear = len(cells) + len(cells_with(".", rows)) == puzzle.height * puzzle.width
    return is_clear and {rows[r][c] for r, c in cells} == {*NUMBERS[: len(cells)]}


def is_chain(puzzle, rows):
    places = (cells_with(x, rows) for x in NUMBERS[: len(open_cells(puzzle))])
    return all(touch(a, b) for own, nexts in pairwise(places) for a in own for b in nexts)


RULES = {
    "numbers": lambda puzzle, rows: all(
        x == "#" or rows[r][c] == NUMBERS[x - 1] for (r, c), x in entries(puzzle.numbers).items()
    ),
    "each once": has_each_once,
    "chain": is_chain,
}


@cache
def chains(cells, height, width):
    found = [(cell,) for cell in cells]
    for _ in cells[1:]:
        found = [(*x, y) for x in found for y in cells if y not in x and touch(x[-1], y)]
    return list(group_by_group([[dict(zip(x, NUMBERS)) for x in found]], height, width))


def candidates(puzzle):
    return chains(open_cells(puzzle), puzzle.height, puzzle.width)


# ---- Samples

SETS = ("Hidoku",)
SIZES = [(1, 1), (1, 4), (3, 1), (2, 2), (2, 3), (3, 2), (2, 4), (3, 3)]


def size(height, width):
    return min(height, 20), min(width, 20)


@seeded
def tiny(random, variation):
    size = random.choice(SIZES)
    holes = dict.fromkeys(some_cells(random, *size, random.choice([0, 0.2]))[1:], "#")
    blank = Hidato(numbers=table(holes, *size))
    if not candidates(blank):
        return blank
    rows, cells = random.choice(candidates(blank)), open_cells(blank)
    numbers = {(r, c): NUMBERS.find(rows[r][c]) + 1 for r, c in cells if random.random() < 0.35}
    numbers |= {at: random.randint(1, len(cells)) for at in cells if random.random() < 0.02}
    puzzle = Hidato(numbers=table(holes | numbers, *size))
    return given_at_random(random, puzzle, rows, random.choice([0, 0, 1]))


WRONG = [
    (Hidato(numbers=["1", ".", "#"]), ["2", "1", "."], "numbers", (0, 0)),
    (Hidato(numbers=["1", ".", "#"]), ["1", "1", "1"], "each once", (2, 0)),
    (Hidato(numbers=["...."]), ["1243"], "chain", (0, 1)),
]
