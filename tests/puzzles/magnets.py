from functools import cache
from itertools import permutations

from plain import group_by_group, groups, in_cells, lines, neighbours_in
from strategies import given_at_random, random_rooms, seeded, stated

from pencilsat import Magnets


def form(puzzle):
    return in_cells(puzzle.height, puzzle.width, "+-")


def ways_of(plate):
    if len(plate) == 1:
        return [{}, *(dict.fromkeys(plate, pole) for pole in "+-")]
    pairs = permutations(sorted(plate), 2)
    return [{}, *({a: "+", b: "-"} for a, b in pairs if b in neighbours_in(plate, a))]


def has_magnets(puzzle, rows):
    return all(
        {(r, c): rows[r][c] for r, c in plate if rows[r][c] != "."} in ways_of(plate)
        for plate in groups(puzzle.plates)
    )


def repels(pole):
    return lambda puzzle, rows: not any(pole * 2 in "".join(line) for line in lines(rows))


def tallies(pole, rows):
    return [line.count(pole) for line in lines(rows)]


def meets(stated, found):
    return all(x in (None, y) for x, y in zip(stated, found))


RULES = {
    "plates": has_magnets,
    "positive cells apart": repels("+"),
    "negative cells apart": repels("-"),
    "plus tallies": lambda puzzle, rows: meets(puzzle.left + puzzle.top, tallies("+", rows)),
    "minus tallies": lambda puzzle, rows: meets(puzzle.right + puzzle.bottom, tallies("-", rows)),
}


@cache
def candidates(puzzle):
    return list(group_by_group(map(ways_of, groups(puzzle.plates)), puzzle.height, puzzle.width))


# ---- Samples

SETS = ("Magnetic",)
SIZES = [(1, 1), (1, 4), (3, 1), (2, 2), (2, 3), (3, 2), (2, 4), (3, 3)]


@seeded
def tiny(random, variation):
    height, width = random.choice(SIZES)
    blank = Magnets(plates=random_rooms(random, (height * width + 1) // 2, height, width))
    fitting = (x for x in candidates(blank) if all(repels(pole)(blank, x) for pole in "+-"))
    rows, sides = random.choice(list(fitting)), {}
    for pole, across, down in (("+", "left", "top"), ("-", "right", "bottom")):
        numbers = (stated(random, x) if random.random() < 0.4 else "?" for x in tallies(pole, rows))
        shown = [None if x == "?" else x for x in numbers]
        sides |= {across: shown[:height], down: shown[height:]}
    return given_at_random(random, blank.replace(**sides), rows, random.choice([0, 0, 1]))


WRONG = [
    (
        Magnets(left=[None, None, 0], right=[0, None, None], plates=["1", "1", "2"]),
        ["+", ".", "-"],
        "plates",
        (0, 0),
    ),
    (
        Magnets(top=[None, None, None, 0], left=[2], plates=["1122"]),
        ["-++-"],
        "positive cells apart",
        (0, 1),
    ),
    (
        Magnets(left=[None, None, 0], right=[0, None, None], plates=["1", "1", "2"]),
        ["+", "-", "-"],
        "negative cells apart",
        (1, 0),
    ),
    (Magnets(left=[0], plates=["1"]), ["+"], "plus tallies", (0, 0)),
    (Magnets(right=[1], plates=["1"]), ["+"], "minus tallies", (0, 0)),
]
