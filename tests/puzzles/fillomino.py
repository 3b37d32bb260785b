from functools import cache
from itertools import product

from plain import along_sides, entries, has_numbers, neighbours_in, outlined
from strategies import given_at_random, seeded, stated, table

from pencilsat import Fillomino
from puzzles.shikaku import parts


def form(puzzle):
    return along_sides(puzzle.height, puzzle.width)


def size_at(rows):
    return {cell: len(part) for part in parts(rows) for cell in part}.__getitem__


@cache
def has_no_twins(rows):
    return not any(
        a is not b and len(a) == len(b) and any(neighbours_in(b, cell) for cell in a)
        for a, b in product(parts(rows), repeat=2)
    )


RULES = {
    "lines": lambda puzzle, rows: rows == outlined(parts(rows), puzzle.height, puzzle.width),
    "neighbours": lambda puzzle, rows: has_no_twins(rows),
    "numbers": lambda puzzle, rows: has_numbers(puzzle.numbers, size_at(rows)),
}


def regions_at(first, free):
    """Each connected set of the free cells that has the first one."""
    found, layer = set(), {frozenset([first])}
    while layer:
        found |= layer
        layer = {x | {new} for x in layer for at in x for new in neighbours_in(free - x, at)}
    return sorted(found, key=sorted)


def partitions(free, sizes):
    """Each way to part the cells into regions, of which those with a size have that."""
    if not free:
        yield []
        return
    for region in regions_at(min(free), free):
        if all(sizes.get(cell, "?") in ("?", len(region)) for cell in region):
            yield from ([region, *rest] for rest in partitions(free - region, sizes))


@cache
def divisions(height, width, sizes=()):
    every = partitions(set(product(range(height), range(width))), dict(sizes))
    return [outlined(division, height, width) for division in every]


def candidates(puzzle):
    """On a larger board there are too many, unless its numbers rule most out."""
    is_large = puzzle.height * puzzle.width > 8
    sizes = tuple(entries(puzzle.numbers).items()) if is_large else ()
    return divisions(puzzle.height, puzzle.width, sizes)


# ---- Samples

SETS = ("Fillomino",)
FAULTY = {"29_10x10": "its solution has a row too many"}
SIZES = [(1, 1), (1, 4), (3, 1), (2, 2), (2, 3), (3, 2), (2, 4), (1, 7)]


@seeded
def tiny(random, variation):
    height, width = random.choice(SIZES)
    rows = random.choice(list(filter(has_no_twins, divisions(height, width))))
    cells = [x for x in product(range(height), range(width)) if random.random() < 0.4]
    numbers = {cell: stated(random, size_at(rows)(cell), least=1) for cell in cells}
    puzzle = Fillomino(numbers=table(numbers, height, width))
    return given_at_random(random, puzzle, rows, random.choice([0, 0, 1, 3]))


# No clue at all; a region that is larger than every clue; and a clue that is larger than the board.
BOARDS = [Fillomino(numbers=x.split()) for x in ("... ...", "1... ...1", "9. ..")]

WRONG = [
    (Fillomino(numbers=["1."]), [".-.-.", "|...|", ".-.-."], "numbers", (1, 3)),
    (Fillomino(numbers=[".."]), [".-.-.", "|.|.|", ".-.-."], "neighbours", (1, 3)),
    (Fillomino(numbers=["2."]), [".-...", "|...|", ".-.-."], "lines", (0, 3)),
    (Fillomino(numbers=["4.", ".."]), [".-.-.", "|.|.|", ".....", "|...|", ".-.-."], "lines", (1, 2)),
]  # fmt: skip
