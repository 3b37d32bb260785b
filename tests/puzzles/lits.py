from itertools import combinations

from plain import (
    cells_with,
    grids_that,
    groups,
    has_square,
    inner_borders,
    is_one_piece,
    neighbours_in,
    pieces,
)
from strategies import random_rooms, seeded, with_some_given

from pencilsat import Lits


def shaded_by_room(puzzle, rows):
    return [room & cells_with("#", rows) for room in groups(puzzle.rooms)]


def shape_of(cells):
    """The same for all turns and mirror images."""
    images = (
        [(a * x[first], b * x[1 - first]) for x in cells]
        for first in (0, 1)
        for a in (1, -1)
        for b in (1, -1)
    )
    return min(sorted((r - min(x)[0], c - min(x)[1]) for r, c in x) for x in images)


def has_tetrominoes(puzzle, rows):
    parts = shaded_by_room(puzzle, rows)
    is_cut = any({*pair} <= x for x in parts for pair in inner_borders(puzzle))
    return not is_cut and all(
        len(x) == 4 and len(pieces(x)) == 1 and not has_square(x) for x in parts
    )


def has_shapes_apart(puzzle, rows):
    pairs = combinations([x for x in shaded_by_room(puzzle, rows) if len(x) == 4], 2)
    return all(shape_of(a) != shape_of(b) for a, b in pairs if any(neighbours_in(a, x) for x in b))


RULES = {
    "tetrominoes": has_tetrominoes,
    "shapes apart": has_shapes_apart,
    "connectivity": lambda puzzle, rows: is_one_piece("#", rows),
    "no shaded 2x2 square": lambda puzzle, rows: not has_square(cells_with("#", rows)),
}


def could_be_tetrominoes(rows):
    shaded = cells_with("#", rows)
    return len(shaded) % 4 == 0 and not has_square(shaded) and len(pieces(shaded)) == 1


def candidates(puzzle):
    return grids_that(could_be_tetrominoes, puzzle.height, puzzle.width)


# ---- Samples

SETS = ("LITS",)
RARE_GRADES = ("easy", "hard")
SIZES = [(2, 2), (1, 5), (4, 1), (2, 3), (3, 3), (2, 6), (6, 2), (3, 4), (4, 3)]


def size(height, width):
    return (height, width) if height * width > 8 else (1, 4)


@seeded
def tiny(random, variation):
    height, width = random.choice(SIZES)
    rooms = (random_rooms(random, height * width // 6 or 1, height, width) for _ in range(20))
    return with_some_given(random, (Lits(rooms=x) for x in rooms))


# Tetrominoes that could lie apart; two of one shape that must meet; and a room too small.
BOARDS = [Lits(rooms=x.split()) for x in ("aaabbb aaabbb", "aaaabbbb", "aab aab aab")]
BOARDS.append(Lits(rooms=["aaa"] * 3, inner_borders=["r..", ".b.", "..."]))

WRONG = [
    (Lits(rooms=["aaaa"]), ["###."], "tetrominoes", (0, 0)),
    (Lits(rooms=["aaaaa"]), ["##.##"], "tetrominoes", (0, 0)),
    (Lits(rooms=["aaaaa"]), ["#####"], "tetrominoes", (0, 0)),
    (Lits(rooms=["aaabbb"] * 2), ["######", "#....#"], "shapes apart", (0, 3)),
    (Lits(rooms=["aa"] * 3 + ["bb"] * 3), ["##", "#.", "#.", "#.", "#.", "##"], "shapes apart", (3, 0)),
    (Lits(rooms=["aaaaabbbb"]), ["####.####"], "connectivity", (0, 5)),
    (Lits(rooms=["aaaa", "bbbb", "bbbb"]), ["####", "###.", "#..."], "no shaded 2x2 square", (1, 1)),
]  # fmt: skip
