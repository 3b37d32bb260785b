from itertools import product
from random import Random

from plain import DIGITS, brute_force, entries, groups, in_cells, latin_squares, lines, pieces
from strategies import given_at_random, seeded, stated, table

from pencilsat import Sudoku

from . import sudoku_variants as variants


def form(puzzle):
    return in_cells(puzzle.height, puzzle.width, DIGITS[: puzzle.width], is_full=True)


def differ(rows, cells):
    return len({rows[r][c] for r, c in cells}) == len(cells)


def has_lines(puzzle, rows):
    return all({*line} == {*DIGITS[: len(rows)]} for line in lines(rows))


def has_boxes(puzzle, rows):
    side = len(rows)
    high = {4: 2, 6: 2, 9: 3, 16: 4}.get(side, 1)
    regular = [[(r // high, c // (side // high)) for c in range(side)] for r in range(side)]
    return all(differ(rows, box) for box in groups(puzzle.boxes or regular))


def has_diagonals(puzzle, rows):
    falling = [(i, i) for i in range(len(rows))]
    return not puzzle.diagonals or (differ(rows, falling) and differ(rows[::-1], falling))


def cage_at(puzzle, cell):
    return next(cage for cage in groups(puzzle.cages) if cell in cage)


def total(rows, cells):
    return sum(DIGITS.index(rows[r][c]) + 1 for r, c in cells)


def has_cages(puzzle, rows):
    """A cage counts if it has a sum or a `?`."""
    cages = ((cage_at(puzzle, cell), x) for cell, x in entries(puzzle.sums).items())
    return all(differ(rows, cage) and x in ("?", total(rows, cage)) for cage, x in cages)


RULES = {"lines": has_lines, "diagonals": has_diagonals, "boxes": has_boxes, "cages": has_cages}
RULES |= variants.RULES


def candidates(puzzle):
    return latin_squares(DIGITS[: puzzle.width])


def digits_in(puzzle, rows, r, c):
    return {rows[y][x] for y, x in cage_at(puzzle, (r - 1, c - 1))}


NAMES = {
    r"the cage at row (\d+), column (\d+) has a (\d)": lambda puzzle, rows, r, c, digit: (
        str(digit) in digits_in(puzzle, rows, r, c)
    ),
    r"the cage at row (\d+), column (\d+) holds (\d+)": lambda puzzle, rows, r, c, digits: (
        {*str(digits)} == digits_in(puzzle, rows, r, c)
    ),
}

# ---- Samples

VARIATIONS = {name: {"variant": name} for name in ("jigsaw", "diagonal", "killer")}
VARIATIONS["figures"] = {"variant": "thermometer,arrow,renban,xv,sandwich"}
SETS = ("Sudoku", "JigsawSudoku", "KillerSudoku")
RARE_GRADES = ("medium", "hard")
JIGSAWS = ["aaab abbb cddd cccd", "aaab cabb ccdb cddd", "aaaa bbcc bdcc bddd", "abbb aacb dacc dddc", "aab abb ccc"]  # fmt: skip


def size(height, width):
    return (4 if height * width <= 30 else 6,) * 2


def random_cages(random, side):
    """Pieces of one label each, and some cells in none."""
    labels = {cell: random.choice("abcd") for cell in product(range(side), repeat=2)}
    return [x for label in "abc" for x in pieces({at for at in labels if labels[at] == label})]


@seeded
def tiny(random, variation):
    side, fields = random.choice([1, 2, 3, 4, 4, 4, 4, 4, 4]), {}
    side = 4 if variation == "figures" else side
    if variation == "jigsaw" or (variation and random.random() < 0.2):
        fields["boxes"] = random.choice(JIGSAWS).split()
        side = len(fields["boxes"])
    is_diagonal = variation == "diagonal" or bool(variation and random.random() < 0.1)
    puzzle = Sudoku(size=side, diagonals=is_diagonal, **fields)
    rows = random.choice(sorted(brute_force(puzzle)) or candidates(puzzle))
    if variation == "killer":
        cages = [x for x in random_cages(random, side) if differ(rows, x) or random.random() < 0.2]
        sums = {random.choice(sorted(x)): stated(random, total(rows, x), least=1) for x in cages}
        labels = {cell: number for number, cage in enumerate(cages, 1) for cell in cage}
        puzzle = puzzle.replace(cages=table(labels, side, side), sums=table(sums, side, side))
    for key in random.sample(variants.KEYS, 2) if variation == "figures" else ():
        puzzle = variants.with_variant(random, puzzle, rows, key)
    return given_at_random(random, puzzle, rows, random.randint(1, 3 if variation else 2 * side))


RIGHT = ["1234", "3412", "2143", "4321"]
PAIR = {"cages": ["aa..", ".a..", "..bb", "..b."]}
# Only the rule against repeats in a cage tells 1 + 4 + 1 from 1 + 2 + 3.
BENT = {"cages": [".aa.", "..a.", "....", "...."], "grid": ["????", "????", "????", "4?2?"]}
BOARDS = [Sudoku(**BENT, sums=table({(0, 1): x}, 4, 4)) for x in (6, "?")]
BOARDS.append(Sudoku(cages=["a"], sums=["2"]))  # no set of digits has the sum

WRONG = [
    (Sudoku(size=4), ["1234", "3412", "2143", "4312"], "lines", (3, 2)),
    (Sudoku(size=4), ["1234", "3412", "1234", "3412"], "lines", (2, 0)),
    (Sudoku(size=4), ["1232", "3414", "2143", "4321"], "lines", (0, 3)),
    (Sudoku(size=4), ["1234", "2341", "3412", "4123"], "boxes", (1, 0)),
    (Sudoku(boxes=JIGSAWS[0].split()), RIGHT, "boxes", (1, 0)),
    (Sudoku(size=4, diagonals=True), RIGHT, "diagonals", (3, 3)),
    (Sudoku(size=4, diagonals=True), RIGHT, "diagonals", (3, 0)),
    (Sudoku(**PAIR, sums=table({(0, 0): 8}, 4, 4)), RIGHT, "cages", (1, 1)),
    (Sudoku(cages=["....", "..a.", ".aa.", "...."], sums=table({(1, 2): "?"}, 4, 4)), RIGHT, "cages", (2, 1)),
    (Sudoku(size=4), [".234", *RIGHT[1:]], "one symbol a cell", (0, 0)),
    (Sudoku(grid=["2???", *["????"] * 3]), RIGHT, "given cells", (0, 0)),
]  # fmt: skip


def breaking(key):
    """A puzzle with one variant, and an answer that breaks its rule."""
    random, rule = Random(key), key.replace("_", " ")
    while True:
        rows, other = random.sample(candidates(Sudoku(size=4)), 2)
        puzzle = variants.with_variant(random, Sudoku(size=4), other, key)
        if not RULES[rule](puzzle, rows):
            return puzzle, rows, rule, None


WRONG += map(breaking, variants.KEYS)
