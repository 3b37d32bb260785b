from plain import DIGITS, in_cells, latin_squares, lines
from strategies import given_at_random, seeded, stated

from pencilsat import Skyscrapers


def form(puzzle):
    heights = DIGITS[: puzzle.heights or puzzle.width]
    return in_cells(puzzle.height, puzzle.width, heights, is_full=len(heights) == puzzle.width)


def line_of(puzzle):
    return DIGITS[: puzzle.heights or puzzle.width].rjust(puzzle.width, ".")


def towers_seen(line):
    return sum(x != "." and all(y < x for y in line[:i]) for i, x in enumerate(line))


def views(rows):
    """What is seen from each side."""
    cols = list(zip(*rows))
    sides = {"left": rows, "top": cols}
    sides |= {"right": [x[::-1] for x in rows], "bottom": [x[::-1] for x in cols]}
    return {side: list(map(towers_seen, own)) for side, own in sides.items()}


RULES = {
    "lines": lambda puzzle, rows: {"".join(sorted(x)) for x in lines(rows)} == {line_of(puzzle)},
    "towers seen": lambda puzzle, rows: all(
        clue in (None, seen)
        for side, own in views(rows).items()
        for clue, seen in zip(getattr(puzzle, side), own)
    ),
}


def candidates(puzzle):
    return latin_squares(line_of(puzzle))


NAMES = {
    r"row (\d+), column (\d+) is seen from the left": lambda puzzle, rows, r, c: (
        towers_seen(rows[r - 1][:c]) > towers_seen(rows[r - 1][: c - 1])
    ),
    r"row (\d+), column (\d+) is higher than row (\d+), column (\d+)": (
        lambda puzzle, rows, r, c, y, x: rows[r - 1][c - 1] > rows[y - 1][x - 1]
    ),
}

# ---- Samples

SETS = ("Skyscraper",)


def size(height, width):
    return (4 if height * width < 30 else 5 if height * width < 100 else 6,) * 2


@seeded
def tiny(random, variation):
    side = random.choice([1, 2, 3, 3, 4, 4, 4])
    blank = Skyscrapers(size=side, heights=random.choice([side, random.randint(1, side)]))
    rows, share = random.choice(candidates(blank)), random.choice([0.25, 0.4, 0.6])

    def clue(seen):
        return None if (x := stated(random, seen)) == "?" or random.random() > share else x

    puzzle = blank.replace(**{key: list(map(clue, x)) for key, x in views(rows).items()})
    return given_at_random(random, puzzle, rows, random.choice([0, 0, 1, 2]))


# Empty cells, which are not seen; and numbers too large and too small.
BOARDS = [
    Skyscrapers(size=3, heights=2, left=[2, None, 1]),
    Skyscrapers(size=3, heights=2, top=[3, None, None]),
    Skyscrapers(size=2, right=[0, None]),
]

RIGHT = ["123", "231", "312"]
WRONG = [
    (Skyscrapers(size=2), ["12", "12"], "lines", (1, 0)),
    (Skyscrapers(size=2, heights=1), ["1.", ".."], "lines", (1, 1)),
    (Skyscrapers(size=3, left=[None, 3, None]), RIGHT, "towers seen", (1, 0)),
    (Skyscrapers(size=3, right=[3, None, None]), RIGHT, "towers seen", (0, 2)),
    (Skyscrapers(size=3, top=[1, None, None]), RIGHT, "towers seen", (0, 0)),
    (Skyscrapers(size=3, bottom=[None, None, 1]), RIGHT, "towers seen", (2, 2)),
    (Skyscrapers(size=3, heights=2, left=[3, None, None]), [".12", "12.", "2.1"], "towers seen", (0, 0)),
]  # fmt: skip
