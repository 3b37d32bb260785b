"""Suguru: each room counts up to its size, and equal digits never touch."""

from functools import cached_property

from ..core.geometry import DIGITS, UNKNOWN, Cell
from ..core.layout import Layout
from ..core.puzzle import Puzzle, Solution
from ..kind.addresses import Address, Borders, GivenCells, NoHoles
from ..kind.answers import OwnDigits
from ..kind.kind import Kind, deferred
from ..kind.making import Request
from ..kind.rooms import Rooms
from ..planting.rooms import numbered_rooms
from ..rules.digit_pairs import KINGS_MOVES, DifferAt
from ..rules.digit_rooms import OneToSize


class Suguru(Kind):
    """`rooms` has a label for each cell, and `grid` has the given digits."""

    kind = "suguru"
    task = "write a digit in each cell"
    rooms: Rooms = Rooms()
    answer = OwnDigits()
    rules = deferred(
        lambda: (
            OneToSize(Suguru.rooms, ("apart", _touching)),
            DifferAt("apart", KINGS_MOVES, "touch, even at a corner,"),
        )
    )

    has_given_table = True
    titles = ("tectonic", "tectonics", "number blocks", "capsules")
    address = Address(
        "suguru",
        Borders(rooms),
        GivenCells(dict(enumerate(DIGITS, 1)) | {UNKNOWN: UNKNOWN}),
        NoHoles(),
    )

    @cached_property
    def answer_layout(self) -> Layout:
        return OneToSize.layout(self, Suguru.rooms)

    @property
    def own_task(self) -> str:
        return self.task

    def most_conflicts(self) -> int:
        return 1

    @classmethod
    def plant(cls, request: Request) -> Solution:
        rooms, rows = numbered_rooms(request, _SIZES, lambda cell, _: request.board.around(cell))
        return Solution(cls(rooms=rooms), rows)


_SIZES = 4, 5, 5, 5, 5, 5  # towards which the rooms of a new puzzle grow


def _touching(puzzle: Puzzle, cell: Cell, digit: int) -> list[Cell]:
    return puzzle.board.around(cell)
