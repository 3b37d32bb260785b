from functools import cache

from plain import all_grids, groups, lines, never_touch, row_by_row, shaded_in
from strategies import random_rooms, seeded, with_some_given

from pencilsat import StarBattle

RULES = {
    "lines": lambda puzzle, rows: all(x.count("#") == puzzle.stars for x in lines(rows)),
    "rooms": lambda puzzle, rows: all(
        shaded_in(room, rows) == puzzle.stars for room in groups(puzzle.rooms)
    ),
    "stars apart": lambda puzzle, rows: never_touch(rows),
    "balance": lambda puzzle, rows: len(groups(puzzle.rooms)) == len(rows) == len(rows[0]),
}


@cache
def skies(height, width, stars):
    rows = [x for (x,) in all_grids(1, width) if x.count("#") == stars and "##" not in x]
    may_follow = {(a, b) for a in rows for b in rows if never_touch((a, b))}

    def is_open(top):
        is_apart = len(top) == 1 or top[-2:] in may_follow
        return is_apart and all(col.count("#") <= stars for col in zip(*top))

    return row_by_row([rows] * height, is_open)


def candidates(puzzle):
    return skies(puzzle.height, puzzle.width, puzzle.stars)


# ---- Samples

VARIATIONS = {"stars": lambda height, width: {"stars": 1 + (height >= 8)}}
SETS = ("Starbattle",)
RARE_GRADES = ("hard",)


def size(height, width):
    return (max(4, (height + width) // 2 - (height > 8)),) * 2


def banded(random, side):
    """A room for each row, but for a few cells that go to the room above."""
    rooms = [[r] * side for r in range(side)]
    for r in random.sample(range(1, side), random.choice([0, 1, 2])):
        rooms[r][random.choice((0, -1))] = r - 1
    return rooms


@seeded
def tiny(random, variation):
    """Two stars need a side of 8."""
    if variation and random.random() < 0.8:
        return with_some_given(random, [StarBattle(rooms=banded(random, 8), stars=2)])
    height, width = random.choice([(1, 1), (3, 3), (4, 5), *[(4, 4), (5, 5), (5, 5)] * 3])
    count = height + random.choices([0, 1], [15, 1])[0]
    rooms = (random_rooms(random, count, height, width) for _ in range(10))
    return with_some_given(random, (StarBattle(rooms=x, stars=1 + bool(variation)) for x in rooms))


ROWS = StarBattle(rooms=[x * 4 for x in "abcd"], stars=1)
RIGHT = [".#..", "...#", "#...", "..#."]
BOARDS = [ROWS, ROWS.replace(rooms=ROWS.rooms[:3]), ROWS.replace(stars=2)]

WRONG = [
    (ROWS, ["#...", "...#", "#...", "..#."], "lines", (2, 0)),
    (ROWS.replace(stars=2), RIGHT, "lines", (0, 0)),
    (ROWS.replace(rooms=["aabb", "aabb", "accc", "dddd"]), RIGHT, "rooms", (2, 0)),
    (ROWS, ["#...", "..#.", ".#..", "...#"], "stars apart", (2, 1)),
    (ROWS, [".#..", "..#.", "#...", "...#"], "stars apart", (1, 2)),
    (ROWS.replace(rooms=["aaaa"] * 4), RIGHT, "balance", None),
]
