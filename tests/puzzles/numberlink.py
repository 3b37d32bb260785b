from functools import cache
from itertools import product

from plain import entries, groups, is_visited, path_rules, paths_between, strands, with_paths
from strategies import seeded, table, with_some_given

from pencilsat import Numberlink
from puzzles import masyu

form = masyu.form


def cells_of(puzzle):
    return {*product(range(puzzle.height), range(puzzle.width))}


def joins_pairs(puzzle, rows):
    joints = [{end for segment in strand for end in segment} for strand in strands(rows)]
    pairs = ({(2 * r + 1, 2 * c + 1) for r, c in pair} for pair in groups(puzzle.numbers))
    return all(any(pair <= own for own in joints) for pair in pairs)


RULES = path_rules(lambda puzzle: entries(puzzle.numbers)) | {
    "pairs": joins_pairs,
    "cover": lambda puzzle, rows: (
        not puzzle.full or all(is_visited(x, rows) for x in cells_of(puzzle))
    ),
}


def routings(pairs, free):
    if not pairs:
        yield []
    for path in paths_between([min(pairs[0])], max(pairs[0]), free) if pairs else ():
        yield from ([path, *rest] for rest in routings(pairs[1:], free.difference(path)))


@cache
def candidates(puzzle):
    every = routings(groups(puzzle.numbers), cells_of(puzzle) - entries(puzzle.numbers).keys())
    return [with_paths(paths, puzzle.height, puzzle.width) for paths in every]


def pairings(ends):
    if not ends:
        yield []
    for other in ends[1:]:
        rest = [end for end in ends[1:] if end != other]
        yield from ([{ends[0], other}, *more] for more in pairings(rest))


def solutions_with(puzzle, kept):
    """The numbers of a pair that is not kept are still ends, of lines that may lead anywhere."""
    ends = entries(puzzle.numbers)
    pairs = [{*clue.cells} for clue in kept if clue.type == "pair"]
    givens = [clue.cell for clue in kept if clue.type == "given"]
    for others in pairings([end for end in ends if not any(end in pair for pair in pairs)]):
        for paths in routings(pairs + others, cells_of(puzzle) - ends.keys()):
            rows = with_paths(paths, puzzle.height, puzzle.width)
            is_shown = all(rows[r][c] == puzzle.grid[r][c] for r, c in givens)
            if is_shown and RULES["cover"](puzzle, rows):
                yield rows


# ---- Samples

SETS = ("NumberLink",)
TOO_HARD = ("110_25x42", "456_15x15", "529_20x20", "538_20x20", "547_20x20", "556_20x20")
FAULTY = {"565_10x10": "it has several solutions"}
VARIATIONS = {"full": {"variant": "full"}}
SIZES = [(1, 4), (2, 2), (2, 4), (3, 3), (3, 4), (4, 3), (4, 4), (3, 5)]


def size(height, width):
    return height, max(width, 2)


@seeded
def tiny(random, variation):
    height, width = random.choice(SIZES)

    def board():
        count = random.randint(1 + height * width // 12, min(4, height * width // 3))
        ends = random.sample(list(product(range(height), range(width))), 2 * count)
        numbers = table({cell: i // 2 + 1 for i, cell in enumerate(ends)}, height, width)
        return Numberlink(numbers=numbers, full=variation == "full")

    return with_some_given(random, (board() for _ in range(8)))


# A line with a detour that touches itself; and room for a loop.
BOARDS = [
    Numberlink(numbers=x.split(), full=y) for x in ("11 ..", "1..2 1..2") for y in (False, True)
]


WRONG = [
    (
        Numberlink(numbers=["11", ".."]),
        [".....", "..-..", ".|.|.", "..-..", "....."],
        "ends",
        (1, 1),
    ),
    (
        Numberlink(numbers=["11", ".."]),
        [".....", "..-..", ".|.|.", ".....", "....."],
        "no dead ends",
        (3, 1),
    ),
    (
        Numberlink(numbers=["1..2", "1..2"]),
        [".........", "..-.-.-..", "...|.|...", "..-.-.-..", "........."],
        "no forks",
        (1, 3),
    ),
    (
        Numberlink(numbers=["1..2", "1..2"]),
        [".........", "....-....", ".|.|.|.|.", "....-....", "........."],
        "connectivity",
        (1, 3),
    ),
    (
        Numberlink(numbers=["1..2", "1..2"]),
        [".........", "..-.-.-..", ".........", "..-.-.-..", "........."],
        "pairs",
        (1, 1),
    ),
    (
        Numberlink(numbers=["11", ".."], full=True),
        [".....", "..-..", ".....", ".....", "....."],
        "cover",
        (3, 1),
    ),
]
