from plain import (
    are_clear,
    cells_with,
    grids_that,
    lines,
    meets_tallies,
    neighbours_in,
    never_touch,
)
from strategies import SIZES, given_at_random, seeded, some_cells, stated, table

from pencilsat import Tents


def pair_off(trees, tents):
    if not trees or len(trees) != len(tents):
        return trees == tents
    tree = min(trees)
    return any(pair_off(trees - {tree}, tents - {x}) for x in neighbours_in(tents, tree))


def has_totals(puzzle, rows):
    trees = len(cells_with("t", puzzle.trees))
    return all(None in side or sum(side) == trees for side in (puzzle.rows, puzzle.cols))


RULES = {
    "trees": lambda puzzle, rows: are_clear(cells_with("t", puzzle.trees), rows),
    "tallies": meets_tallies,
    "pairs": lambda puzzle, rows: pair_off(cells_with("t", puzzle.trees), cells_with("#", rows)),
    "tents apart": lambda puzzle, rows: never_touch(rows),
    "totals": has_totals,
}


def candidates(puzzle):
    return grids_that(never_touch, puzzle.height, puzzle.width)


# ---- Samples

SETS = ("Tent",)
RARE_GRADES = ("hard",)


@seeded
def tiny(random, variation):
    height, width = random.choice(SIZES)
    rows = random.choice(grids_that(never_touch, height, width))
    cells, share = {*some_cells(random, height, width, 1)}, random.choice([0, 0.3, 1])
    beside = (sorted(neighbours_in(cells, x)) or [x] for x in sorted(cells_with("#", rows)))
    trees = table(dict.fromkeys(map(random.choice, beside), "t"), height, width)
    found = (stated(random, x.count("#")) if random.random() < share else "?" for x in lines(rows))
    tallies = [None if x == "?" else x for x in found]
    puzzle = Tents(trees=trees, rows=tallies[:height], cols=tallies[height:])
    return given_at_random(random, puzzle, rows, random.choice([0, 0, 1, 2]))


# Four tents that pair off in two ways; trees that would share a tent; and tallies of another sum.
BOARDS = [
    Tents(trees=[".t.", "t.t", ".t."]),
    Tents(trees=["t.t..."]),
    Tents(trees=["t.", ".."], rows=[1, 1]),
]

WRONG = [
    (Tents(trees=["t.t..."]), [".#...#"], "pairs", (0, 5)),
    (Tents(trees=["t.t"]), [".#."], "pairs", (0, 2)),
    (Tents(trees=[".t."]), ["#.#"], "pairs", None),
    (Tents(trees=["tt."]), [".#."], "trees", (0, 1)),
    (Tents(trees=["t.", ".t"]), [".#", "#."], "tents apart", (1, 0)),
    (Tents(trees=["t.", ".."], cols=[1, None]), [".#", ".."], "tallies", (1, 0)),
    (Tents(trees=["t.", ".."], rows=[1, 1]), [".#", ".."], "totals", None),
]
