from fractions import Fraction
from math import prod

from plain import DIGITS, are_latin, entries, groups, latin_squares
from strategies import given_at_random, random_rooms, seeded, table

from pencilsat import Kenken
from puzzles import futoshiki

form, candidates, size = futoshiki.form, futoshiki.candidates, futoshiki.size


def results(cage, rows):
    *rest, top = sorted(DIGITS.find(rows[r][c]) + 1 for r, c in cage)
    made = top + sum(rest), top - sum(rest), top * prod(rest), Fraction(top, prod(rest))
    return {sign: x for sign, x in zip("+-*/", made) if x >= 0 and x == int(x)}


def meets_targets(puzzle, rows):
    targets = entries(puzzle.targets)
    return all(
        any(targets[at] in ("?", f"{x}", f"{x}{sign}") for sign, x in results(cage, rows).items())
        for cage in groups(puzzle.cages)
        for at in cage & targets.keys()
    )


RULES = {"lines": lambda puzzle, rows: are_latin(rows), "cages": meets_targets}

# ---- Samples

SETS = ("KenKen",)


@seeded
def tiny(random, variation):
    side = random.choice([1, 2, 3, 3, 4, 4, 4])
    rows, targets = random.choice(latin_squares(DIGITS[:side])), {}
    cages = random_rooms(random, random.randint(side, 2 * side), side, side)
    for cage in groups(cages):
        sign, number = random.choice(sorted(results(cage, rows).items()))
        written = [f"{number}{sign}", f"{number}", "?", f"{number + 1}{sign}"]
        targets[min(cage)] = random.choices(written, [20, 6, 8, 1])[0]
    puzzle = Kenken(cages=cages, targets=table(targets, side, side))
    return given_at_random(random, puzzle, rows, random.choice([0, 0, 1]))


WRONG = [
    (
        Kenken(cages=["12", "33"], targets=[["?", "2*"], ["3+", None]]),
        ["12", "12"],
        "lines",
        (0, 0),
    ),
    (Kenken(cages=["1"], targets=[["2/"]]), ["1"], "cages", (0, 0)),
]
