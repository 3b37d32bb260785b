from functools import cache
from itertools import product

from plain import along_sides, entries, neighbours_in, outlined, pieces
from strategies import given_at_random, seeded, stated, table

from pencilsat import Shikaku


def form(puzzle):
    return along_sides(puzzle.height, puzzle.width)


@cache
def parts(rows):
    """The pieces into which the lines cut the board."""

    def beside(cells, at):
        near = neighbours_in(cells, at)
        return [(r, c) for r, c in near if rows[r + at[0] + 1][c + at[1] + 1] == "."]

    return sorted(pieces(product(range(len(rows) // 2), range(len(rows[0]) // 2)), beside), key=min)


def box(first, last):
    return {*product(range(first[0], last[0] + 1), range(first[1], last[1] + 1))}


def has_rectangles(puzzle, rows):
    clues = entries(puzzle.numbers)
    return all(
        [clues[at] for at in part if at in clues] in (["?"], [len(part)])
        and part == box(min(part), max(part))
        for part in parts(rows)
    )


RULES = {
    "rectangles": has_rectangles,
    "lines": lambda puzzle, rows: rows == outlined(parts(rows), puzzle.height, puzzle.width),
}


def tilings(cells):
    if not cells:
        yield []
    for last in sorted(cells):
        if (first := box(min(cells), last)) and first <= cells:
            yield from ([first, *rest] for rest in tilings(cells - first))


@cache
def cuts(height, width):
    """The drawings of all ways to cut a board into rectangles, by how many there are."""
    found = {}
    for tiling in tilings(box((0, 0), (height - 1, width - 1))):
        found.setdefault(len(tiling), []).append(outlined(tiling, height, width))
    return found


def candidates(puzzle):
    return cuts(puzzle.height, puzzle.width).get(len(entries(puzzle.numbers)), [])


# ---- Samples

SETS = ("Shikaku",)
RARE_GRADES = ("medium", "hard")
SIZES = [(1, 1), (1, 4), (3, 1), (2, 2), (2, 3), (3, 2), (3, 3), (2, 4), (4, 2)]


@seeded
def tiny(random, variation):
    height, width = random.choice(SIZES)
    rows = random.choice(cuts(height, width)[random.randint(1, min(4, height * width))])
    areas = {random.choice(sorted(x)): stated(random, len(x), least=1) for x in parts(rows)}
    areas = dict.fromkeys(areas, "?") if random.random() < 0.25 else areas
    puzzle = Shikaku(numbers=table(areas, height, width))
    return given_at_random(random, puzzle, rows, random.choice([0, 0, 1, 3]))


# Two ways to cut; areas that are not told; an area that fits nowhere; and no clue at all.
BOARDS = [Shikaku(numbers=x.split()) for x in ("2. .2", "?.. ..?", "3. .1", "..")]

WRONG = [
    (Shikaku(numbers=["1."]), [".-.-.", "|...|", ".-.-."], "rectangles", (1, 3)),
    (Shikaku(numbers=["1."]), [".-.-.", "|.|.|", ".-.-."], "rectangles", (1, 3)),
    (Shikaku(numbers=["2?"]), [".-.-.", "|...|", ".-.-."], "rectangles", (1, 1)),
    (Shikaku(numbers=["3.", ".1"]), [".-.-.", "|...|", "...-.", "|.|.|", ".-.-."], "rectangles", (3, 1)),
    (Shikaku(numbers=["2."]), [".-...", "|...|", ".-.-."], "lines", (0, 3)),
    (Shikaku(numbers=["4.", ".."]), [".-.-.", "|.|.|", ".....", "|...|", ".-.-."], "lines", (1, 2)),
]  # fmt: skip
