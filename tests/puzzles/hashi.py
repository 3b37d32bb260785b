from itertools import product

from plain import ahead, between_centres, entries, exits, has_numbers, pieces
from strategies import given_at_random, seeded, some_cells, stated, table

from pencilsat import Hashi


def form(puzzle):
    return between_centres(puzzle.height, puzzle.width, ("|H", "-="))


def spans(puzzle):
    """For each two islands that see each other, the places of the lines between them."""
    islands, found = entries(puzzle.islands), {}
    for (r, c), way in product(islands, "es"):
        for y, x in [at for at in ahead((r, c), way, puzzle.islands) if at in islands][:1]:
            places = product(range(2 * r + 1, 2 * y + 2), range(2 * c + 1, 2 * x + 2))
            found[(r, c), (y, x)] = [at for at in places if sum(at) % 2]
    return found


def water(puzzle, rows):
    cells = product(range(puzzle.height), range(puzzle.width))
    return (exits((r, c), rows) for r, c in cells if puzzle.islands[r][c] is None)


def run_straight(puzzle, rows):
    return all((x.get("n"), x.get("e")) == (x.get("s"), x.get("w")) for x in water(puzzle, rows))


def bridges_at(cell, rows):
    return sum(2 if line in "=H" else 1 for line in exits(cell, rows).values())


def is_joined(puzzle, rows):
    built = [{*ends} for ends, x in spans(puzzle).items() if all(rows[r][c] != "." for r, c in x)]
    islands = entries(puzzle.islands)
    return len(pieces(islands, lambda left, a: [b for b in left if {a, b} in built])) < 2


RULES = {
    "islands": lambda puzzle, rows: has_numbers(puzzle.islands, lambda x: bridges_at(x, rows)),
    "connectivity": is_joined,
    "bridges": run_straight,
    "no crossing": lambda puzzle, rows: all(len(x) < 4 for x in water(puzzle, rows)),
}


def candidates(puzzle):
    blank = form(puzzle)
    ways = (
        [dict.fromkeys(x, line) for line in blank.options(x[0])] for x in spans(puzzle).values()
    )
    return [blank.rows({at: x[at] for x in each for at in x}) for each in product(*ways)]


# ---- Samples

SETS = ("Hashi",)
RARE_GRADES = ("hard",)
SIZES = [(1, 2), (1, 5), (4, 1), (2, 2), (2, 3), (3, 2), (3, 3), (3, 3), (3, 4)]


@seeded
def tiny(random, variation):
    size = random.choice(SIZES)
    cells = some_cells(random, *size, 0.7)
    cells = sorted(random.sample(cells, min(len(cells), 5)))
    blank = Hashi(islands=table(dict.fromkeys(cells, "?"), *size))
    tried = random.choices(candidates(blank), k=8)
    rows = next((x for x in tried if is_joined(blank, x)), tried[0])
    islands = {x: stated(random, bridges_at(x, rows) or 1, least=1, most=8) for x in cells}
    puzzle = Hashi(islands=table(islands, *size))
    return given_at_random(random, puzzle, rows, random.choice([0, 0, 0, 2]))


# Islands that could fall into two groups; bridges that could cross; one island; and none.
BOARDS = [Hashi(islands=x.split()) for x in ("2.2 2.2", "?1. ?.? .??", "?.", "..")]

WRONG = [
    (Hashi(islands=["1.1"]), [".......", "..-....", "......."], "bridges", (1, 3)),
    (Hashi(islands=["1.2"]), [".......", "..-.=..", "......."], "bridges", (1, 3)),
    (Hashi(islands=["1.", ".1"]), [".....", "..-..", "...|.", ".....", "....."], "bridges", (1, 3)),
    (Hashi(islands=["12"]), [".....", "..=..", "....."], "islands", (1, 1)),
    (Hashi(islands=["22", "22"]), [".....", ".....", ".H.H.", ".....", "....."], "connectivity", None),
    (Hashi(islands=[".1.", "1.1", ".1."]), ["." * 7, "." * 7, "...|...", "..-.-..", "...|...", "." * 7, "." * 7], "no crossing", (3, 3)),
]  # fmt: skip
