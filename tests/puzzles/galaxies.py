from functools import cache
from itertools import product

from plain import along_sides, cells_with, outlined
from strategies import given_at_random, seeded, table

from pencilsat import Galaxies
from puzzles import fillomino, shikaku
from puzzles.shikaku import parts


def form(puzzle):
    return along_sides(puzzle.height, puzzle.width)


def cells_under(dot):
    return {*product({dot[0] // 2, (dot[0] + 1) // 2}, {dot[1] // 2, (dot[1] + 1) // 2})}


def middle_of(part):
    """The point about which a region turns into itself, if there is one, and it lies within."""
    (top, left), (bottom, right) = min(part), max(part)
    dot = top + bottom, left + right
    is_symmetric = {(dot[0] - r, dot[1] - c) for r, c in part} == part
    return dot if is_symmetric and cells_under(dot) <= part else None


def dots_in(puzzle, rows):
    dots = cells_with("o", puzzle.dots) | cells_with("b", puzzle.dots)
    return [[dot for dot in dots if cells_under(dot) & part] for part in parts(rows)]


RULES = {
    "lines": shikaku.RULES["lines"],
    "connectivity": lambda puzzle, rows: all(dots_in(puzzle, rows)),
    "galaxies": lambda puzzle, rows: all(
        own in ([], [middle_of(part)]) for part, own in zip(parts(rows), dots_in(puzzle, rows))
    ),
}


@cache
def skies(height, width):
    return [x for x in fillomino.divisions(height, width) if all(map(middle_of, parts(x)))]


def shares(dots, free):
    """Each way to give every dot a region that turns about it."""
    if not dots:
        yield from [] if free else [[]]
    for region in fillomino.regions_at(min(cells_under(dots[0])), free) if dots else ():
        if middle_of(region) == dots[0] and region <= free:
            yield from ([region, *rest] for rest in shares(dots[1:], free - region))


@cache
def candidates(puzzle):
    """A larger board has too many divisions."""
    size = puzzle.height, puzzle.width
    if size[0] * size[1] <= 9:
        return fillomino.divisions(*size)
    every = shares(sorted(cells_with("o", puzzle.dots)), {*product(*map(range, size))})
    return [outlined(division, *size) for division in every]


# ---- Samples

SETS = ("Galaxies",)


@seeded
def tiny(random, variation):
    height, width = random.choice(fillomino.SIZES)
    rows = min(random.choices(skies(height, width), k=3), key=lambda x: len(parts(x)))
    dots = {middle_of(part): random.choice("oob") for part in parts(rows)}
    if random.random() < 0.1:
        dots[random.randrange(2 * height - 1), random.randrange(2 * width - 1)] = "o"
    puzzle = Galaxies(dots=table(dots, 2 * height - 1, 2 * width - 1))
    return given_at_random(random, puzzle, rows, random.choice([0, 0, 1]))


# Two ways to share the corners; and outer columns that the middle galaxy could hold from afar.
BOARDS = [
    Galaxies(dots=["..o..", ".....", "o.o.o", ".....", "..o.."]),
    Galaxies(dots=["." * 9] * 2 + ["..o.o.o.."] + ["." * 9] * 2),
]

WRONG = [
    (Galaxies(dots=["b"]), [".-.", "|.|", "..."], "lines", (2, 1)),
    (
        Galaxies(dots=[".", ".", "o", ".", "."]),
        [".-.", "|.|", ".-.", "|.|", ".-.", "|.|", ".-."],
        "connectivity",
        (1, 1),
    ),
    (
        Galaxies(dots=["o", ".", "o", "o", "."]),
        [".-.", "|.|", ".-.", "|.|", ".-.", "|.|", ".-."],
        "galaxies",
        (3, 1),
    ),
]
