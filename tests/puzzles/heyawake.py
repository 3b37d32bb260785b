from itertools import pairwise

from plain import (
    are_apart,
    grids_that,
    groups,
    has_numbers,
    inner_borders,
    is_one_piece,
    is_web,
    lines,
    shaded_in,
)
from strategies import SIZES, random_rooms, seeded, some_numbers, with_some_given

from pencilsat import Heyawake


def room_at(rooms, cell):
    return next(room for room in groups(rooms) if cell in room)


def has_short_views(puzzle, rows):
    cells = [[(r, c) for c in range(puzzle.width)] for r in range(puzzle.height)]
    for line, labels, places in zip(lines(rows), lines(puzzle.rooms), lines(cells)):
        crossed = 0
        for (a, before, x), (b, after, y) in pairwise(zip(line, labels, places)):
            is_border = before != after or (x, y) in inner_borders(puzzle)
            crossed = crossed + is_border if a == b == "." else 0
            if crossed == 2:
                return False
    return True


RULES = {
    "shaded cells apart": lambda puzzle, rows: are_apart(rows),
    "connectivity": lambda puzzle, rows: is_one_piece(".", rows),
    "short views": has_short_views,
    "numbers": lambda puzzle, rows: has_numbers(
        puzzle.numbers, lambda at: shaded_in(room_at(puzzle.rooms, at), rows)
    ),
}


def candidates(puzzle):
    return grids_that(is_web, puzzle.height, puzzle.width)


# ---- Samples

SETS = ("Heyawake",)


@seeded
def tiny(random, variation):
    size = random.choice(SIZES)

    def board():
        rooms = random_rooms(random, random.randint(1, 5), *size)
        rows = random.choice(grids_that(is_web, *size))
        cells = [random.choice(sorted(room)) for room in groups(rooms)]
        numbers = some_numbers(random, cells, rows, lambda x: shaded_in(room_at(rooms, x), rows))
        return Heyawake(rooms=rooms, numbers=numbers)

    return with_some_given(random, (board() for _ in range(5)))


def board(rooms, numbers):
    return Heyawake(rooms=rooms.split(), numbers=numbers.split())


# A run that comes back to its room; shading that could cut a corner off; and a room too small.
BOARDS = [board("aba aaa", "... ?.."), board("aaa aaa aab", "3.. ... ..0"), board("ab", "2.")]
BOARDS.append(board("aaa aaa aab", "... ... ...").replace(inner_borders=["rb.", "...", "..."]))
# An inner border `x` is the second border in its row, and in its column.
BOARDS += [
    board(rooms, "... ... ...").replace(inner_borders=["...", ".x.", "..."])
    for rooms in ("aba aaa aaa", "aaa baa aaa")
]

WRONG = [
    (board("aaa", "..."), ["##."], "shaded cells apart", (0, 1)),
    (board("aaa", "..."), [".#."], "connectivity", (0, 2)),
    (board("aab", ".1."), ["..#"], "numbers", (0, 1)),
    (board("abbc", "...."), ["...."], "short views", (0, 3)),
    (board("aa ba aa", ".. .. .."), ["..", "..", ".."], "short views", (1, 0)),
]
