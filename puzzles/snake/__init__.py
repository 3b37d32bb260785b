"""Snake: one path that never touches itself."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from ...core import validate
from ...core.checking import filled_sides
from ...core.geometry import EMPTY, FILLED, UNKNOWN, Cell, Rows
from ...core.puzzle import Solution
from ...kind.addresses import Address, GivenCells, Outside
from ...kind.answers import Parts
from ...kind.kind import Kind
from ...kind.making import PlantOption, Request, Strategy
from ...kind.rule import Symbol
from ...kind.sides import Side
from ...notation.codes import Packed
from ...rules.lines import Tallies
from .rules import END, HasLength, Length, NoTouching, OneSnake, Path
from .tuning import SnakeTuning

if TYPE_CHECKING:
    from ...notation.document import Document
    from ...notation.tables import Tables
    from ...notation.written import WrittenAnswer


class Snake(Kind):
    """Fill cells to make one path that never touches itself.

    `rows` and `cols` have a tally or None for each line, and `length` may count all its cells. In
    `grid`, `S` is an end, and `#` is a cell of the snake that is no end.
    """

    kind = "snake"
    task = "fill cells to make one path"
    rows: Side = Side("left", "{line}'s tally of {number}", is_required=True)
    cols: Side = Side("top", "{line}'s tally of {number}", is_required=True)
    length: Length = Length()
    answer = Parts(
        Symbol(FILLED, "on the snake"),
        Symbol(EMPTY, "empty"),
        {EMPTY: "empty cell", FILLED: "body cell", END: "end"},
        style="path",
    )
    tallies = Tallies(rows, cols, "a tally counts the snake's cells in its row or column")
    rules = tallies, HasLength(length, tallies), Path(), NoTouching(), OneSnake()

    tuning = SnakeTuning()
    is_spaced = True
    address = Address(
        "snake", GivenCells({1: FILLED, 2: END}, Packed((None, 1, 2), 3)), Outside(cols, rows)
    )
    plant_options = {"length": PlantOption("its number of cells", parse=validate.positive)}

    def symbol(self, rows: Sequence[str], cell: Cell) -> str:
        symbol = super().symbol(rows, cell)
        return END if symbol == FILLED and sum(filled_sides(rows, cell)) == 1 else symbol

    @classmethod
    def gives_cells(cls) -> bool:
        return True

    # ---- Reading and writing

    @classmethod
    def fields_in(cls, tables: Tables) -> dict[str, Any]:
        """The tallies of the columns and of the rows, and then a table with `x` for each end."""
        from ...notation.document import choice

        tallies = tables.take_sides(("cols", "rows"))
        cells = tables.take(lambda cell: choice(_TYPED, cell.lower(), "the cell"))
        return tallies | {"grid": list(map("".join, cells))}

    def read_answer(self, document: Document) -> WrittenAnswer:
        from .notation import read_answer

        return read_answer(document, self)

    def write_answer(self, rows: Rows) -> str:
        from .notation import write_fact

        return write_fact(self.replace(length=None), "solution", self.spell(rows))

    # ---- Generating

    @classmethod
    def plant(cls, request: Request, length: int | None = None) -> Solution:
        """A snake that winds over the board, with every tally and both ends given."""
        from .planting import random_snake

        blank = cls.blank(request).replace(length=length)
        rows = random_snake(blank, request)
        ends = [cell for cell in blank.board.cells if blank.symbol(rows, cell) == END]
        return blank.revealing(rows, ends).with_clues(rows, request)

    @classmethod
    def strategy(cls) -> Strategy:
        from ...planting.giving_cells import GivingCells

        return GivingCells(bare_tries=10)


#: How a typed grid has the given cells. Like any open cell, `.` is a blank there.
_TYPED = dict.fromkeys((*validate.BLANKS, UNKNOWN), UNKNOWN) | {"x": END, "s": END, "#": FILLED}
