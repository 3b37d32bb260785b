from itertools import pairwise, permutations, product

from plain import DIGITS, cells_with, corner_pairs, group_by_group, groups, in_cells, lines
from strategies import random_rooms, seeded, with_some_given

from pencilsat import Suguru


def form(puzzle):
    digits = DIGITS[: max(map(len, groups(puzzle.rooms)))]
    return in_cells(puzzle.height, puzzle.width, digits, is_full=True)


def counts_up(puzzle, rows):
    rooms = groups(puzzle.rooms)
    return all({rows[r][c] for r, c in room} == {*DIGITS[: len(room)]} for room in rooms)


def never_touch(puzzle, rows):
    at_sides = any(a == b for line in lines(rows) for a, b in pairwise(line))
    return not at_sides and not any(corner_pairs(cells_with(x, rows)) for x in {*"".join(rows)})


RULES = {"rooms": counts_up, "apart": never_touch}


def candidates(puzzle):
    rooms = map(sorted, groups(puzzle.rooms))
    orders = [[dict(zip(x, y)) for y in permutations(DIGITS[: len(x)])] for x in rooms]
    return group_by_group(orders, puzzle.height, puzzle.width)


# ---- Samples

SETS = ("Suguru",)
SIZES = [(1, 1), (1, 4), (5, 1), (2, 2), (2, 3), (3, 2), (2, 4), (3, 3)]


def tiny_boards(kind, random):
    """Some boards whose rooms have at most five cells."""
    size = random.choice(SIZES)
    for count, _ in product([*random.sample([2, 3], 2), 5], range(3)):
        rooms = random_rooms(random, count - (size[0] * size[1] < 6), *size)
        if max(map(len, groups(rooms))) < 6:
            yield kind(rooms=rooms)


@seeded
def tiny(random, variation):
    return with_some_given(random, tiny_boards(Suguru, random))


WRONG = [
    (Suguru(rooms=["1111"]), ["1212"], "rooms", (0, 0)),
    (Suguru(rooms=["1122"]), ["1221"], "apart", (0, 1)),
]
