"""Hitori: shade cells until no number repeats in a line."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Self

from ...core.geometry import Rows
from ...core.puzzle import Solution
from ...kind.addresses import Address, Cells
from ...kind.answers import Shading
from ...kind.cell_layers import Numbers
from ...kind.kind import Kind
from ...kind.making import Request, Strategy
from ...kind.rule import SHADED
from ...notation.codes import Number, Tokens
from ...rules.shading import Apart
from .rules import NoRepeats, SomeUnshaded
from .tuning import HitoriTuning

if TYPE_CHECKING:
    from ...notation.document import Document
    from ...notation.tables import Tables
    from ...notation.written import WrittenAnswer


class Hitori(Kind):
    """Shade cells so that no number stays twice in a line.

    `numbers` holds the rows of numbers, with None in a cell that has none.
    """

    kind = "hitori"
    task = "shade some of the numbers"
    numbers: Numbers = Numbers(in_every_cell=True)
    answer = Shading(collected_as=None)
    no_repeats = NoRepeats(numbers)
    rules = no_repeats, Apart(SHADED), SomeUnshaded()

    tuning = HitoriTuning()
    is_spaced = True
    evidence = "it is a full grid of numbers that repeat"
    game, game_sign = "singles", r"^\d+x\d+(d[ek])?:[\d.]*$"
    address = Address(
        "hitori",
        Cells(
            numbers, Tokens(dict.fromkeys(".@%", (None,)), Number("", 1, 36), Number("-", 2, 36))
        ),
        spare_text=True,
    )

    # ---- Reading and writing

    @classmethod
    def from_game_id(cls, parameters: str, description: str) -> Self:
        from .notation import numbers_in_game_id

        return cls(numbers=numbers_in_game_id(parameters, description))

    def is_from_game(self) -> bool:
        return all(n <= max(self.height, self.width) for row in self.numbers for n in row)

    def is_evident(self) -> bool:
        from .evidence import doubt_of

        return doubt_of(self) is None

    @classmethod
    def fields_in(cls, tables: Tables) -> dict[str, Any]:
        from .notation import numbers_in_table

        return {"numbers": numbers_in_table(tables)}

    def read_answer(self, document: Document) -> WrittenAnswer:
        from .notation import read_answer

        return read_answer(document, self)

    def write_answer(self, rows: Rows) -> str:
        from .notation import write_singles

        return write_singles(self, rows)

    # ---- Generating

    @classmethod
    def plant(cls, request: Request) -> Solution:
        """A board on which each planted shaded cell repeats a number of its row or column."""
        from .planting import Draft

        return Draft(cls, request).solution()

    @classmethod
    def strategy(cls) -> Strategy:
        from .planting import Renumbering

        return Renumbering(cls)
