"""Star Battle: so many stars in each row, column and room."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from math import comb
from typing import Any

from ..core.clue import Violation
from ..core.geometry import EMPTY, FILLED, Cell, Rows
from ..core.puzzle import Solution
from ..encoder.model import Model
from ..errors import InputError, OptionError, plural
from ..kind.addresses import Address, Borders, Stated
from ..kind.answers import Objects
from ..kind.groups import named, rows_and_columns
from ..kind.kind import Kind, deferred
from ..kind.layers import Amount, entries_of
from ..kind.making import PlantOption, Request, random_solution
from ..kind.patterns import one_of
from ..kind.rooms import Rooms
from ..kind.rule import Rule, Symbol
from ..kind.wording import Pattern
from ..notation.tables import Tables
from ..planting.rooms import rooms_around
from ..rules.counting import EachHas
from ..rules.shading import NoTouching

_STAR = Symbol(FILLED, "stars")


class StarBattle(Kind):
    """`rooms` has a label for each cell, and `stars` is the number in each."""

    kind = "star-battle"
    task = "put stars in cells"
    rooms: Rooms = Rooms(for_each_row=True)
    stars: Amount = Amount("star", "in each row, column and room")
    answer = Objects("star")
    rules = deferred(
        lambda: (
            Stars(
                "lines",
                rows_and_columns,
                _stars,
                _STAR,
                "each row and column has the stated number of stars",
            ),
            RoomStars(
                "rooms",
                StarBattle.rooms.named,
                _stars,
                _STAR,
                "each room has the stated number of stars",
            ),
            Balance(),
            NoTouching("star"),
        )
    )

    is_tight = True
    needs_easing = True
    titles = ("two not touch", "queens")
    address = deferred(
        lambda: Address("starbattle", Stated(StarBattle.stars), Borders(StarBattle.rooms))
    )
    small_sizes = (1, 1), (4, 4), (5, 5), (6, 6), (7, 7), (8, 8)
    plant_options = {"stars": PlantOption("the stars in each row, column and room")}

    def validate(self) -> tuple[int, int]:
        if self.stars is None:
            raise InputError('the number of stars is missing; state it, as in a title "2 stars"')
        return super().validate()

    @classmethod
    def fields_in(cls, tables: Tables) -> dict[str, Any]:
        """The stars need no number where the title's name has one, or where two cannot fit."""
        fields = super().fields_in(tables)
        rooms = cls.rooms.cells(cls(**fields, stars=1))
        spans = (max(max(own) - min(own) for own in zip(*room)) for room in rooms)
        if "two not touch" in tables.notes:
            fields["stars"] = 2
        elif "queens" in tables.notes or (
            not tables.has_size and (len(rooms) < 8 or min(spans) < 2)
        ):
            fields["stars"] = 1
        return fields

    @classmethod
    def plant(cls, request: Request, stars: int | None = None) -> Solution:
        """The stars are placed first, and the rooms grow round them."""
        side, width, _ = request
        if stars is None:
            stars = 2 if side > 9 else 1
        if side != width or (side < 4 * stars and side * stars != 1):
            need = f"{plural(stars, 'star')} is square, with {4 * stars} rows or more"
            raise OptionError(f"a Star Battle with {need}; {side}x{width} is not")
        blank = cls(rooms=[[r] * side for r in range(side)], stars=stars)
        while True:
            rows = random_solution(blank, request)
            seeds = [[cell] for cell in entries_of(rows, EMPTY)]
            for _ in range(20):
                if rooms := rooms_around(seeds, stars, request):
                    return Solution(blank.replace(rooms=rooms), rows)


_MOST_WAYS = 200


def _stars(puzzle: Any, cells: object) -> int:
    return int(puzzle.stars)


class Balance(Rule):
    """The other rules imply it. But a solver would take ages to see that by trial."""

    name, text = "balance", "there are as many rooms as rows, and as many columns"

    def text_for(self, puzzle: Any) -> str:
        return ""  # it is no rule for the one who solves

    def state(self, puzzle: Any, model: Model) -> None:
        if not model.height == model.width == max(map(max, puzzle.rooms)):
            model.contradict(self.name)

    def check(self, puzzle: Any, rows: Rows) -> Iterator[Violation]:
        rooms = {label for row in puzzle.rooms for label in row}
        if len({len(rooms), len(rows), len(rows[0])}) > 1:
            board = f"a board of {len(rows)}x{len(rows[0])}"
            yield Violation(self.name, f"{board} has {plural(len(rooms), 'room')}")


class Stars(EachHas):
    """Each of some groups has the puzzle's number of stars."""

    def text_for(self, puzzle: Any) -> str:
        return self.text.replace("the stated number of stars", plural(puzzle.stars, "star"))


class RoomStars(Stars):
    """In a small room, a person tries each way to place its stars."""

    def patterns(self, puzzle: Any, model: Model) -> Iterator[Pattern]:
        star = model.holding()
        for name, cells in named(self.groups(puzzle)):
            if comb(len(cells), puzzle.stars) <= _MOST_WAYS:
                ways = (_way(puzzle, star, cells, x) for x in combinations(cells, puzzle.stars))
                own, also = list(filter(None, ways)), [("lines", None), ("stars apart", None)]
                pattern = one_of(self.name, None, own, name, "have its stars", cells, also)
                yield pattern._replace(watches=())


def _way(
    puzzle: Any, star: Mapping[Cell, int], room: Sequence[Cell], stars: Sequence[Cell]
) -> list[int]:
    """The stars, and the cells that they leave empty; or nothing, if they touch."""
    touched = {x for cell in stars for x in puzzle.board.around(cell)}
    if not touched.isdisjoint(stars):
        return []
    full = (x for x in rows_and_columns(puzzle).values() if set(stars).issubset(x))
    empty = touched.union(room, *full).difference(stars)
    return [*map(star.__getitem__, stars), *(-star[x] for x in sorted(empty))]
