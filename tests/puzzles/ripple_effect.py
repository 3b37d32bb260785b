from itertools import combinations

from plain import DIGITS, lines
from strategies import seeded, with_some_given

from pencilsat import RippleEffect
from puzzles import suguru

form, candidates = suguru.form, suguru.candidates


def keep_their_distance(puzzle, rows):
    return all(
        a != b or j - i - 1 >= DIGITS.find(a) + 1
        for line in lines(rows)
        for (i, a), (j, b) in combinations(enumerate(line), 2)
    )


RULES = {"rooms": suguru.counts_up, "ripples": keep_their_distance}

# ---- Samples

SETS = ("Hakyuu",)


@seeded
def tiny(random, variation):
    return with_some_given(random, suguru.tiny_boards(RippleEffect, random))


# Two equal digits with just enough cells between them.
BOARDS = [RippleEffect(rooms=[x]) for x in ("aabcc", "aaabb", "aabbb")]


WRONG = [
    (RippleEffect(rooms=["11", "11"]), ["12", "21"], "rooms", (0, 0)),
    (RippleEffect(rooms=["1122"]), ["1212"], "ripples", (0, 1)),
]
