"""Minesweeper, as a puzzle: all the numbers are shown, and no guess is needed."""

from ..core.geometry import FILLED
from ..core.puzzle import Solution
from ..kind.addresses import Address, Cells
from ..kind.answers import Objects
from ..kind.cell_layers import Numbers
from ..kind.groups import around
from ..kind.kind import Kind
from ..kind.layers import Amount
from ..kind.making import Request, draw
from ..kind.rule import Symbol
from ..rules.counting import Clear, CountIn, Total


class Minesweeper(Kind):
    """`numbers` has None where there is none. `mines` is the total, if it is stated."""

    kind = "minesweeper"
    task = "find the mines"

    numbers: Numbers = Numbers(0, 8)
    mines: Amount = Amount("mine", "in all", least=0, is_clue=True)
    answer = Objects("mine")
    rules = (
        CountIn(
            numbers,
            around,
            Symbol(FILLED, "mines"),
            "a number counts the mines in the eight cells around it",
        ),
        Clear("safe clues", numbers, "a clue has no mine"),
        Total(mines, "a total, if one is stated, counts all the mines"),
    )

    address = Address("mines", Cells(numbers))

    @classmethod
    def plant(cls, request: Request) -> Solution:
        blank = cls.blank(request)
        cells = blank.answer_layout.places
        mines = request.random.sample(cells, round(_MINES * len(cells)))
        return blank.with_clues(draw(set(mines), blank.height, blank.width), request)


_MINES = 0.25  # of the cells, in a new puzzle
