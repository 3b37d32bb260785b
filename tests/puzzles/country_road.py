from plain import LOOP, WAYS, entries, exits, groups, has_numbers, is_visited, neighbours_in
from strategies import random_rooms, seeded, stated, table, with_some_given

from pencilsat import CountryRoad
from puzzles import masyu

form, candidates, size = masyu.form, masyu.candidates, masyu.size


def crossings(room, rows):
    onward = ((r + WAYS[x][0], c + WAYS[x][1]) for r, c in room for x in exits((r, c), rows))
    return sum(cell not in room for cell in onward)


def enters_each_once(puzzle, rows):
    rooms = groups(puzzle.rooms)
    return len(rooms) == 1 or all(crossings(room, rows) == 2 for room in rooms)


def parts_the_fields(puzzle, rows):
    labels = entries(puzzle.rooms)
    fields = {cell for cell in labels if not is_visited(cell, rows)}
    return all(labels[a] == labels[b] for a in fields for b in neighbours_in(fields, a))


def visits_in(puzzle, rows):
    rooms = groups(puzzle.rooms)
    return {x: sum(is_visited(cell, rows) for cell in room) for room in rooms for x in room}.get


RULES = LOOP | {
    "rooms": enters_each_once,
    "fields": parts_the_fields,
    "numbers": lambda puzzle, rows: has_numbers(puzzle.numbers, visits_in(puzzle, rows)),
}

# ---- Samples

SETS = ("CountryRoad",)
RARE_GRADES = ("easy",)
FAULTY = {"30_15x15": "it has cells that are out of play"}


@seeded
def tiny(random, variation):
    size = random.choice(masyu.SIZES)

    def board():
        rooms = random_rooms(random, random.randint(1, 4), *size)
        told = [room for room in groups(rooms) if random.random() < 0.4]
        numbers = {min(x): stated(random, random.randint((len(x) + 1) // 2, len(x))) for x in told}
        return CountryRoad(rooms=rooms, numbers=table(numbers, *size))

    return with_some_given(random, (board() for _ in range(4)))


# Room for two loops.
BOARDS = [CountryRoad(rooms=["aaaa"] * 2, numbers=["8...", "...."])]

WRONG = [
    (
        CountryRoad(rooms=["12", "32"], numbers=["..", ".."]),
        [".....", "..-..", ".|...", "..-..", "....."],
        "no dead ends",
        (1, 3),
    ),
    (
        CountryRoad(rooms=["1111", "1111"], numbers=["....", "...."]),
        [".........", "..-.-.-..", ".|.|.|.|.", "..-.-.-..", "........."],
        "no forks",
        (1, 3),
    ),
    (
        CountryRoad(rooms=["1111", "1111"], numbers=["....", "...."]),
        [".........", ".........", ".........", ".........", "........."],
        "some line",
        None,
    ),
    (
        CountryRoad(rooms=["1111", "1111"], numbers=["....", "...."]),
        [".........", "..-...-..", ".|.|.|.|.", "..-...-..", "........."],
        "connectivity",
        (1, 1),
    ),
    (
        CountryRoad(rooms=["1122", "1122"], numbers=["....", "...."]),
        [".........", "..-......", ".|.|.....", "..-......", "........."],
        "rooms",
        (1, 1),
    ),
    (
        CountryRoad(rooms=["1111", "2333"], numbers=["....", "...."]),
        [".........", "..-.-....", ".|...|...", "..-.-....", "........."],
        "fields",
        (1, 7),
    ),
    (
        CountryRoad(rooms=["1112", "1111"], numbers=["7..?", "...."]),
        [".........", "....-.-..", "...|...|.", "....-.-..", "........."],
        "numbers",
        (1, 1),
    ),
]
