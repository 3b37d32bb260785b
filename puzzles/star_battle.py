"""Star Battle: so many stars in each row, column and room."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from math import comb
from typing import Any

from ..core.geometry import EMPTY, FILLED, Cell, Rows
from ..core.parsing.streams import Stream
from ..core.puzzle import Solution, Violation
from ..encoder.model import Model
from ..errors import InputError, OptionError, plural
from ..rules.addresses import Address, Borders, Code, Fields
from ..rules.answers import Objects
from ..rules.counting import EachHas, around, rows_and_columns
from ..rules.generation import Request, random_solution
from ..rules.kind import Kind
from ..rules.layers import Amount, entries_of
from ..rules.patterns import one_of
from ..rules.rooms import Rooms, rooms_around
from ..rules.rule import Rule, Symbol
from ..rules.shading import NoTouching
from ..rules.wording import Pattern

_STAR = Symbol(FILLED, "stars")
_MOST_WAYS = 200


def _stars(puzzle: Any, cells: object) -> int:
    return int(puzzle.stars)


class Balance(Rule):
    """The other rules imply it. But a solver would take ages to see that by trial."""

    name, text = "balance", "there are as many rooms as rows, and as many columns"

    def state(self, puzzle: Any, model: Model) -> None:
        if not model.height == model.width == max(map(max, puzzle.rooms)):
            model.contradict(self.name)

    def check(self, puzzle: Any, rows: Rows) -> Iterator[Violation]:
        rooms = {label for row in puzzle.rooms for label in row}
        if len({len(rooms), len(rows), len(rows[0])}) > 1:
            board = f"a board of {len(rows)}x{len(rows[0])}"
            yield Violation(self.name, f"{board} has {plural(len(rooms), 'room')}")


class RoomStars(EachHas):
    """In a small room, a person tries each way to place its stars."""

    def patterns(self, puzzle: Any, model: Model) -> Iterator[Pattern]:
        star = model.holding()
        for name, cells in self.groups(puzzle).items():
            if comb(len(cells), puzzle.stars) <= _MOST_WAYS:
                ways = (_way(puzzle, star, cells, x) for x in combinations(cells, puzzle.stars))
                own, also = list(filter(None, ways)), [("lines", None), ("stars apart", None)]
                pattern = one_of(self.name, None, own, name, "have its stars", cells, also)
                yield pattern._replace(watches=())


def _way(
    puzzle: Any, star: Mapping[Cell, int], room: Sequence[Cell], stars: Sequence[Cell]
) -> list[int]:
    """The stars, and the cells that they leave empty; or nothing, if they touch."""
    touched = {x for cell in stars for x in around(puzzle, cell)}
    full = (x for x in rows_and_columns(puzzle).values() if set(stars).issubset(x))
    empty = touched.union(room, *full).difference(stars)
    return [*map(star.__getitem__, stars), *(-star[x] for x in sorted(empty))] * touched.isdisjoint(
        stars
    )


class _Stars(Code):
    """The number of stars, and a slash."""

    def read(self, body: Stream, height: int, width: int, before: Fields) -> Sequence[Any]:
        if not (match := re.match(r"\d{1,3}(?=/|$)", body.rest())):
            raise InputError("expected the number of stars, and a slash, after the size")
        stars = body.digits(len(match[0]), 10)
        body.skip("/")
        return [stars]

    def write(self, puzzle: Any) -> str:
        return f"{puzzle.stars}/"


class StarBattle(Kind):
    """`rooms` has a label for each cell, and `stars` is the number in each."""

    kind = "star-battle"
    is_tight = True
    small_sizes = (1, 1), (4, 4), (5, 5), (6, 6), (7, 7), (8, 8)
    titles = ("two not touch",)

    rooms = Rooms()
    stars = Amount("star", "in each row, column and room")
    answer = Objects("star")
    rules = (
        EachHas(
            "lines",
            rows_and_columns,
            _stars,
            _STAR,
            "each row and column has the stated number of stars",
        ),
        RoomStars("rooms", rooms.named, _stars, _STAR, "each room has the stated number of stars"),
        Balance(),
        NoTouching("star"),
    )
    link = Address("starbattle", _Stars(stars), Borders(rooms))

    def validate(self) -> tuple[int, int]:
        if self.stars is None:
            raise InputError('the number of stars is missing; state it, as in a title "2 stars"')
        return super().validate()

    @classmethod
    def plant(cls, request: Request, stars: int | None = None) -> Solution:
        """The stars are placed first, and the rooms grow round them."""
        side, width, random = request
        stars = 1 + (side > 9) if stars is None else stars
        if side != width or (side < 4 * stars and side * stars != 1):
            need = f"{plural(stars, 'star')} is square, with {4 * stars} rows or more"
            raise OptionError(f"a Star Battle with {need}; {side}x{width} is not")
        blank = cls(rooms=[[r] * side for r in range(side)], stars=stars)
        while True:
            rows = random_solution(blank, request)
            seeds = [[cell] for cell in entries_of(rows, EMPTY)]
            for _ in range(20):
                if rooms := rooms_around(seeds, stars, side, side, random):
                    return Solution(blank.replace(rooms=rooms), rows)
