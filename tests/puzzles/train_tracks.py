from functools import cache
from itertools import product

from plain import WAYS, entries, exits, is_visited, path_rules, paths_between, with_paths
from strategies import given_at_random, seeded, stated, table

from pencilsat import TrainTracks
from puzzles import masyu

form, size = masyu.form, masyu.size


def cells_of(height, width):
    return {*product(range(height), range(width))}


def within(puzzle):
    """Each piece's ways that do not lead off the board."""
    cells = cells_of(puzzle.height, puzzle.width)
    return {
        (r, c): {x for x in piece if (r + WAYS[x][0], c + WAYS[x][1]) in cells}
        for (r, c), piece in entries(puzzle.pieces).items()
    }


@cache
def ends_of(puzzle):
    return tuple(cell for cell, ways in within(puzzle).items() if len(ways) == 1)


def tallies(rows):
    used = [
        [is_visited((r, c), rows) for c in range(len(rows[0]) // 2)] for r in range(len(rows) // 2)
    ]
    return [*map(sum, used), *map(sum, zip(*used))]


RULES = path_rules(ends_of) | {
    "pieces": lambda puzzle, rows: all({*exits(x, rows)} == y for x, y in within(puzzle).items()),
    "tallies": lambda puzzle, rows: all(
        x in (None, y) for x, y in zip(puzzle.rows + puzzle.cols, tallies(rows))
    ),
}


@cache
def tracks(first, last, *size):
    paths = paths_between([first], last, cells_of(*size) - {first, last})
    return [with_paths([path], *size) for path in paths]


def candidates(puzzle):
    return tracks(*ends_of(puzzle), puzzle.height, puzzle.width)


# ---- Samples

SETS = ("Pipeline",)
SIZES = [(1, 2), (4, 1), (2, 2), (2, 4), (3, 3), (3, 4), (4, 3), (4, 4)]


@seeded
def tiny(random, variation):
    size = random.choice(SIZES)
    cells = sorted(cells_of(*size))
    ends = random.sample(cells, 2)
    rows = random.choice(tracks(*ends, *size))
    shown = [cell for cell in cells if cell in ends or random.random() < 0.1]
    pieces = {x: "".join(exits(x, rows)) for x in shown if is_visited(x, rows)}
    pieces |= {x: pieces[x] + "w" for x in ends if x[1] == 0 and random.random() < 0.5}
    numbers = (stated(random, x) if random.random() < 0.4 else "?" for x in tallies(rows))
    told = [None if x == "?" else x for x in numbers]
    puzzle = TrainTracks(pieces=table(pieces, *size), rows=told[: size[0]], cols=told[size[0] :])
    return given_at_random(random, puzzle, rows, random.choice([0, 0, 1]))


# Room for a loop beside the track.
BOARDS = [
    TrainTracks(pieces=[["s", None, None], ["n", None, None]], rows=[x, None]) for x in (3, None)
]


WRONG = [
    (
        TrainTracks(pieces=[".w", "n."]),
        [".....", "..-..", ".|.|.", "..-..", "....."],
        "ends",
        (1, 3),
    ),
    (
        TrainTracks(pieces=[["sw"], [None], [None], ["n"]]),
        ["...", "...", ".|.", "...", "...", "...", ".|.", "...", "..."],
        "no dead ends",
        (3, 1),
    ),
    (
        TrainTracks(pieces=["..s", "...", "..w"], rows=[3, None, 3], cols=[None, 3, 3]),
        [".......", "..-....", ".|.|.|.", "..-.-..", ".|.|...", "..-.-..", "......."],
        "no forks",
        (3, 1),
    ),
    (
        TrainTracks(pieces=["s..", "n.."]),
        [".......", "....-..", ".|.|.|.", "....-..", "......."],
        "connectivity",
        (1, 3),
    ),
    (
        TrainTracks(pieces=[".w", "n."]),
        [".....", ".....", "...|.", "..-..", "....."],
        "pieces",
        (1, 3),
    ),
    (TrainTracks(pieces=["ew"], cols=[2, None]), [".....", "..-..", "....."], "tallies", (1, 1)),
]
