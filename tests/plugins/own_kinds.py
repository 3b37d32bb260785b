"""Kinds as a user writes them, for `--plugin`."""

from pencilsat.extend import (
    KINDS,
    LINE,
    SHADED,
    UNSHADED,
    Apart,
    CountIn,
    Kind,
    Links,
    Loop,
    NoRun,
    NoSquare,
    Numbers,
    OnePiece,
    Rooms,
    Symbol,
    Symbols,
    around,
    sides,
)


class Aqre(Kind):
    kind = "aqre"
    rooms = Rooms()
    numbers = Numbers(rooms=rooms)
    rules = (
        CountIn(numbers, rooms.around, SHADED, "a room's number counts its shaded cells"),
        OnePiece(SHADED),
        NoRun(SHADED, 4),
        NoRun(UNSHADED, 4),
    )


class YinYang(Kind):
    kind = "yin-yang"
    rules = OnePiece(SHADED), OnePiece(UNSHADED), NoSquare(SHADED), NoSquare(UNSHADED)


WATER, TREE = Symbol("w", "water"), Symbol("t", "wooded")


class Park(Kind):
    kind = "park"
    numbers = Numbers(0, 8)
    answer = Symbols(WATER, TREE)
    rules = (
        CountIn(numbers, around, WATER, "a number counts the water around it"),
        OnePiece(WATER),
        Apart(TREE),
    )


def exits(puzzle, cell):
    return [at for at in sides(puzzle, cell) if at in puzzle.answer_layout.places]


class Tour(Kind):
    kind = "tour"
    numbers = Numbers(0, 2)
    answer = Links()
    rules = Loop(), CountIn(numbers, exits, LINE, "a number counts the lines from its cell")


for kind in (Aqre, YinYang, Park, Tour):
    KINDS.register(kind.kind, kind)
