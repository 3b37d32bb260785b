from string import ascii_uppercase

from plain import in_cells, latin_squares, lines
from strategies import given_at_random, seeded

from pencilsat import EasyAsAbc
from puzzles import skyscrapers


def form(puzzle):
    return in_cells(puzzle.height, puzzle.width, ascii_uppercase[: puzzle.letters])


def line_of(puzzle):
    return ascii_uppercase[: puzzle.letters].rjust(puzzle.width, ".")


def firsts(rows):
    """The letter that is seen from each side."""
    across, down = (
        [[x for x in line if x != "."] or [None] for line in own] for own in (rows, zip(*rows))
    )
    sides = {"left": (across, 0), "right": (across, -1), "top": (down, 0), "bottom": (down, -1)}
    return {side: [line[end] for line in own] for side, (own, end) in sides.items()}


RULES = {
    "lines": lambda puzzle, rows: {"".join(sorted(x)) for x in lines(rows)} == {line_of(puzzle)},
    "first letters": lambda puzzle, rows: all(
        clue in (None, seen)
        for side, own in firsts(rows).items()
        for clue, seen in zip(getattr(puzzle, side), own)
    ),
}


def candidates(puzzle):
    return latin_squares(line_of(puzzle))


# ---- Samples

SETS = ("ABCEndView",)
FAULTY = dict.fromkeys(["165_6x6", "174_5x5"], "it is unique only with a rule for its diagonals")
size = skyscrapers.size


@seeded
def tiny(random, variation):
    side = random.choice([1, 2, 3, 3, 3, 4])
    blank = EasyAsAbc(size=side, letters=random.randint(1, side))
    rows, share = random.choice(candidates(blank)), random.choice([0.25, 0.4, 0.6])

    def clue(seen):
        return None if random.random() > share else "A" if random.random() < 0.05 else seen

    puzzle = blank.replace(**{key: list(map(clue, x)) for key, x in firsts(rows).items()})
    return given_at_random(random, puzzle, rows, random.choice([0, 0, 1, 2]))


WRONG = [
    (EasyAsAbc(letters=1, size=1), ["."], "lines", (0, 0)),
    (EasyAsAbc(top=["B", None], letters=2, size=2), ["AB", "BA"], "first letters", (0, 0)),
]
