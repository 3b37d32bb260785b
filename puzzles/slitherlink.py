"""Slitherlink: one loop along the cells' sides."""

import re
from typing import Self

from ..core.clue import Clue
from ..core.puzzle import Solution
from ..errors import InputError
from ..kind.addresses import Address, Cells
from ..kind.cell_layers import Numbers
from ..kind.drawings import Fences
from ..kind.groups import sides
from ..kind.kind import Kind
from ..kind.making import Request
from ..kind.rule import LINE
from ..notation.codes import UP_TO_FOUR
from ..notation.game_ids import runs_of_blanks
from ..planting.loops import random_loop
from ..rules.counting import CountIn
from ..rules.loops import Loop


class Slitherlink(Kind):
    """`numbers` has a row of numbers for each row of cells, with None where there is none."""

    kind = "slitherlink"
    task = "draw a loop along the sides of cells"
    numbers: Numbers = Numbers(0, 4)
    answer = Fences()
    rules = (
        Loop(),
        CountIn(numbers, sides, LINE, "a number counts its cell's sides that are on the loop"),
    )

    is_tight = True  # no loop has all the lines of another, so blocking clauses can be short
    needs_easing = True
    titles = ("fences", "loop the loop", "loopy")
    game, game_sign = "loopy", r"^\d+x\d+t\d"
    address = Address("slither slitherlink", Cells(numbers, UP_TO_FOUR))

    def blemishes(self) -> list[Clue]:
        numbers = Slitherlink.numbers.known(self)
        return [clue for clue in Slitherlink.numbers.clues(self) if numbers[clue.cell] == 2]

    @classmethod
    def plant(cls, request: Request) -> Solution:
        blank = cls.blank(request)
        return blank.with_clues(random_loop(blank.answer_layout, request.random), request)

    @classmethod
    def from_game_id(cls, parameters: str, description: str) -> Self:
        """Read an ID such as `3x2t0de:3b2a1`: the size, the sort of grid, the level, the cells."""
        if not (match := re.fullmatch(r"(\d+)x(\d+)t0(?:d[a-z])?", parameters)):
            raise InputError("of Loopy's grids, only squares make a Slitherlink, as in 7x7t0")
        width, height = int(match[1]), int(match[2])
        return cls(numbers=runs_of_blanks(description, height, width, r"\d"))
