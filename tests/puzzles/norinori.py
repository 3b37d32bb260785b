from plain import cells_with, grids_that, groups, neighbours_in, shaded_in
from strategies import SIZES, random_rooms, seeded, with_some_given

from pencilsat import Norinori


def are_dominoes(rows):
    shaded = cells_with("#", rows)
    return all(len(neighbours_in(shaded, cell)) == 1 for cell in shaded)


RULES = {
    "rooms": lambda puzzle, rows: all(shaded_in(x, rows) == 2 for x in groups(puzzle.rooms)),
    "dominoes": lambda puzzle, rows: are_dominoes(rows),
}


def candidates(puzzle):
    return grids_that(are_dominoes, puzzle.height, puzzle.width)


# ---- Samples

SETS = ("Norinori",)


def size(height, width):
    return (height, width) if height * width > 5 else (1, 2)


@seeded
def tiny(random, variation):
    height, width = random.choice(SIZES)
    count = random.randint(1, 1 + height * width // 5)
    boards = (Norinori(rooms=random_rooms(random, count, height, width)) for _ in range(10))
    return with_some_given(random, boards)


# Dominoes that may cross a border; and a room too small.
BOARDS = [Norinori(rooms=x.split()) for x in ("aaa aaa bbb", "aab")]

WRONG = [
    (Norinori(rooms=["aabb"]), [".##."], "rooms", (0, 3)),
    (Norinori(rooms=["aaa"]), ["#.#"], "dominoes", (0, 2)),
    (Norinori(rooms=["aabb"]), ["####"], "dominoes", (0, 1)),
]
