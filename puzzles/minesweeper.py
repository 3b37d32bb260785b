"""Minesweeper, as a puzzle: all the numbers are shown, and no guess is needed."""

from collections.abc import Iterator
from typing import Any

from ..core.geometry import FILLED, Rows
from ..core.puzzle import Solution, Violation
from ..encoder.model import Model
from ..errors import plural
from ..rules.addresses import Address, Code
from ..rules.answers import Objects
from ..rules.counting import Clear, CountIn, around
from ..rules.generation import Request, draw
from ..rules.kind import Kind
from ..rules.layers import Amount, Numbers
from ..rules.rule import Rule, Symbol

_MINES = 0.25  # of the cells, in a new puzzle


class Total(Rule):
    """The board has so many mines."""

    name, text = "total", "a total, if one is stated, counts all the mines"

    def state(self, puzzle: Any, model: Model) -> None:
        if puzzle.mines is not None:
            model.count(self.name, model.cells, puzzle.mines, puzzle.mines, model.when("total"))

    def check(self, puzzle: Any, rows: Rows) -> Iterator[Violation]:
        if puzzle.mines not in (None, found := "".join(rows).count(FILLED)):
            yield Violation(self.name, f"the board has {plural(found, 'mine')}, not {puzzle.mines}")


class Minesweeper(Kind):
    """`numbers` has None where there is none. `mines` is the total, if it is stated."""

    kind = "minesweeper"

    numbers = Numbers(0, 8)
    mines = Amount("mine", "in all", least=0, is_clue=True)
    answer = Objects("mine")
    rules = (
        CountIn(
            numbers,
            around,
            Symbol(FILLED, "mines"),
            "a number counts the mines in the eight cells around it",
        ),
        Clear("safe clues", numbers, "a clue has no mine"),
        Total(),
    )
    link = Address("mines", Code(numbers))

    @classmethod
    def plant(cls, request: Request) -> Solution:
        blank = cls.blank(request)
        cells = blank.answer_layout.places
        mines = request.random.sample(cells, round(_MINES * len(cells)))
        return blank.with_clues(draw(set(mines), blank.height, blank.width), request)
