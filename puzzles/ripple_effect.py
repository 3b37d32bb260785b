"""Ripple Effect, or Hakyuu: each room counts up to its size, and a digit keeps its like away."""

from collections.abc import Iterator
from functools import cached_property, partial
from typing import Any

from ..core.clue import Violation
from ..core.geometry import DIGITS, DOWN, RIGHT, SIDES, UNKNOWN, Cell, Rows, place, value_of
from ..core.layout import Layout
from ..core.puzzle import Puzzle, Solution
from ..encoder.model import Model
from ..kind.addresses import Address, Borders, GivenCells
from ..kind.answers import OwnDigits
from ..kind.kind import Kind, deferred
from ..kind.making import Request
from ..kind.rooms import Rooms
from ..kind.rule import Rule
from ..kind.wording import Phrase, Situation
from ..planting.rooms import numbered_rooms
from ..rules.digit_rooms import OneToSize


class RippleEffect(Kind):
    """`rooms` has a label for each cell, and `grid` has the given digits."""

    kind = "ripple-effect"
    task = "write a digit in each cell"
    rooms: Rooms = Rooms()
    answer = OwnDigits()
    rules = deferred(lambda: (OneToSize(RippleEffect.rooms, ("ripples", _too_near)), Ripples()))

    has_given_table = True
    titles = ("hakyuu", "hakyu", "ripple", "seismic")
    address = Address(
        "ripple", Borders(rooms), GivenCells(dict(enumerate(DIGITS, 1)) | {UNKNOWN: UNKNOWN})
    )

    @cached_property
    def answer_layout(self) -> Layout:
        return OneToSize.layout(self, RippleEffect.rooms)

    @property
    def own_task(self) -> str:
        return self.task

    def most_conflicts(self) -> int:
        return 1

    @classmethod
    def plant(cls, request: Request) -> Solution:
        rooms, rows = numbered_rooms(request, _SIZES, partial(_too_near, request))
        return Solution(cls(rooms=rooms), rows)


_SIZES = 3, 3, 4, 4, 5, 5  # towards which the rooms of a new puzzle grow


class Ripples(Rule):
    """Two equal digits in a line have at least so many cells between them."""

    name = "ripples"
    text = (
        "two equal digits in a row or column have at least as many cells between them as they say"
    )
    routine = (name,)

    def state(self, puzzle: Puzzle, model: Model) -> None:
        size = {x: len(room) for room in RippleEffect.rooms.cells(puzzle) for x in room}
        clauses = []
        for cell in puzzle.board.cells:
            own = model.choices(cell)
            for step in (RIGHT, DOWN):
                for gap, other in enumerate(puzzle.board.ray(cell, step)[: size[cell]]):
                    both = zip(own[gap : size[cell]], model.choices(other)[gap : size[other]])
                    clauses += [(-x, -y) for x, y in both]
        model.require(self.name, clauses)

    def check(self, puzzle: Puzzle, rows: Rows) -> Iterator[Violation]:
        for line in (*puzzle.board.rows, *puzzle.board.columns):
            latest: dict[str, int] = {}
            for index, (r, c) in enumerate(line):
                digit = rows[r][c]
                if digit in latest and index - latest[digit] - 1 < value_of(digit):
                    pair = line[latest[digit]], (r, c)
                    message = f"the {digit}s at {place(pair[0])} and {place(pair[1])} are too near"
                    yield Violation(self.name, message, pair)
                latest[digit] = index

    def phrase(self, puzzle: Puzzle, situation: Situation) -> Phrase:
        broken = "two equal digits {are} too near each other"
        if situation.found:
            so = "every other digit is ruled out"
            return Phrase(broken, so, [*situation.found], technique="naked single")
        return Phrase(broken, "a digit keeps its like away", [*situation.seen])


def _too_near(puzzle: Any, cell: Cell, digit: int) -> list[Cell]:
    return [other for step in SIDES for other in puzzle.board.ray(cell, step)[:digit]]
