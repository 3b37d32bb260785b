from functools import cache
from itertools import combinations_with_replacement, product

from plain import along_sides, entries, neighbours_in, outlined
from strategies import given_at_random, seeded, table

from pencilsat import Dominosa
from puzzles import shikaku
from puzzles.shikaku import parts


def form(puzzle):
    return along_sides(puzzle.height, puzzle.width)


def is_full_set(puzzle, rows):
    numbers = entries(puzzle.numbers)
    every = range(min(numbers.values()), max(numbers.values()) + 1)
    laid = sorted(tuple(sorted(map(numbers.get, part))) for part in parts(rows))
    return laid == list(combinations_with_replacement(every, 2))


RULES = {
    "lines": shikaku.RULES["lines"],
    "dominoes": lambda puzzle, rows: {*map(len, parts(rows))} == {2},
    "pairs": is_full_set,
}


def tilings(free):
    if not free:
        yield []
    for other in sorted(neighbours_in(free, min(free))) if free else ():
        domino = {min(free), other}
        yield from ([domino, *rest] for rest in tilings(free - domino))


@cache
def drawings(height, width):
    return [outlined(x, height, width) for x in tilings({*product(range(height), range(width))})]


def candidates(puzzle):
    return drawings(puzzle.height, puzzle.width)


# ---- Samples

SETS = ("Dominos",)
FAULTY = {"dominos0126_41x42": "its solution has nine rows too many"}


def size(height, width):
    return height, height + 1


@seeded
def tiny(random, variation):
    count, size = random.choice([(1, (1, 2)), (2, (3, 2)), (2, (1, 6)), (3, (3, 4)), (3, (2, 6))])
    rows, least = random.choice(drawings(*size)), random.choice([0, 0, 1])
    pairs = list(combinations_with_replacement(range(least, least + count), 2))
    numbers = {}
    for part, pair in zip(parts(rows), random.sample(pairs, len(pairs))):
        numbers.update(zip(sorted(part), random.sample(pair, 2)))
    if random.random() < 0.1:
        numbers[0, 0] += 1
    puzzle = Dominosa(numbers=table(numbers, *size))
    return given_at_random(random, puzzle, rows, random.choice([0, 0, 1]))


WRONG = [
    (Dominosa(numbers=["00"]), [".-.-.", "|...|", ".-..."], "lines", (2, 3)),
    (Dominosa(numbers=["00"]), [".-.-.", "|.|.|", ".-.-."], "dominoes", (1, 1)),
    (Dominosa(numbers=["10"]), [".-.-.", "|...|", ".-.-."], "pairs", None),
]
