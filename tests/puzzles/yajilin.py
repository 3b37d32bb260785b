from itertools import product

from plain import LOOP, WAYS, ahead, are_apart, between_centres, entries, exits, shaded_in, tours
from strategies import given_at_random, seeded, stated, table

from pencilsat import Yajilin


def form(puzzle):
    links = between_centres(puzzle.height, puzzle.width)
    centres = product(range(1, links.height, 2), range(1, links.width, 2))
    return links._replace(choices=dict(sorted([*links.choices.items(), *product(centres, "#")])))


def shading(rows):
    return [row[1::2] for row in rows[1::2]]


def pointed_at(cell, way, rows):
    return shaded_in(ahead(cell, way, shading(rows)), shading(rows))


def is_covered(puzzle, rows):
    return all(
        (puzzle.arrows[r][c] is not None) + (x == "#") + bool(exits((r, c), rows)) == 1
        for (r, c), x in entries(shading(rows)).items()
    )


def has_arrows(puzzle, rows):
    arrows = entries(puzzle.arrows).items()
    return all(x == "?" or int(x[:-1]) == pointed_at(at, x[-1], rows) for at, x in arrows)


RULES = LOOP | {
    "shaded cells apart": lambda puzzle, rows: are_apart(shading(rows)),
    "cover": is_covered,
    "arrows": has_arrows,
}


def passed_by(loop):
    return [at for at in entries(shading(loop)) if not exits(at, loop)]


def with_shading(loop, clues):
    shaded = {(2 * r + 1, 2 * c + 1) for r, c in passed_by(loop) if (r, c) not in clues}
    rows = enumerate(loop)
    return tuple("".join("#" if (r, c) in shaded else x for c, x in enumerate(y)) for r, y in rows)


def candidates(puzzle):
    return [with_shading(x, entries(puzzle.arrows)) for x in tours(puzzle.height, puzzle.width)]


# ---- Samples

SETS = ("Yajilin",)
RARE_GRADES = ("hard",)
SIZES = [(2, 2), (2, 4), (5, 2), (3, 3), (3, 4), (4, 3), (3, 5), (4, 4)]


def size(height, width):
    return max(2, height), max(2, width)


@seeded
def tiny(random, variation):
    size = random.choice(SIZES)
    loop = min(random.choices(tours(*size), k=3), key=lambda x: len(passed_by(x)))
    ways = {x: random.choice([*WAYS]) for x in passed_by(loop) if random.random() < 0.5}
    rows = with_shading(loop, ways)
    numbers = {x: stated(random, pointed_at(x, way, rows)) for x, way in ways.items()}
    arrows = {x: "?" if n == "?" else f"{n}{ways[x]}" for x, n in numbers.items()}
    puzzle = Yajilin(arrows=table(arrows, *size))
    return given_at_random(random, puzzle, rows, random.choice([0, 0, 1, 3]))


def board(text):
    return Yajilin(arrows=[row.split() for row in text.split("/")])


# Room for two loops, and for none; and an arrow that points past another clue.
BOARDS = [board(x) for x in (". . . . / . . . .", ". ?", "1e ? . / . . . / . . .")]

SQUARE = [".......", "..-....", ".|.|...", "..-....", "......."]
ONE_SHADED = [".......", "..-..#.", *SQUARE[2:]]
WRONG = [
    (board(". . / . ."), [".....", "..-..", ".|.|.", ".....", "....."], "no dead ends", (3, 1)),
    (board(". . . / . . ."), [".......", "..-.-..", ".|.|.|.", "..-.-..", "......."], "no forks", (1, 3)),
    (board("? ."), [".....", "...#.", "....."], "some line", None),
    (board(". . . . / . . . ."), ["." * 9, "..-...-..", ".|.|.|.|.", "..-...-..", "." * 9], "connectivity", None),
    (board(". . . / . . ?"), SQUARE, "cover", (1, 5)),
    (board("? . ? / . . ?"), SQUARE, "cover", (1, 1)),
    (board(". . ? / . . ?"), ONE_SHADED, "cover", (1, 5)),
    (board(". . . / . . ."), [*ONE_SHADED[:3], "..-..#.", "......."], "shaded cells apart", (3, 5)),
    (board(". . . / . . 0n"), ONE_SHADED, "arrows", (1, 5)),
]  # fmt: skip
