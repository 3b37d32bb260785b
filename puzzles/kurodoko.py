"""Kurodoko: shaded cells that limit what the numbers see."""

from typing import Self

from ..kind.addresses import Address, Cells
from ..kind.cell_layers import Numbers
from ..kind.kind import Kind
from ..kind.rule import SHADED
from ..notation.game_ids import runs_of_blanks, size_in
from ..rules.counting import Clear, Sees
from ..rules.shading import Apart, ConnectedUnshaded


class Kurodoko(Kind):
    """`numbers` has a row of numbers for each row of cells, with None where there is none."""

    kind = "kurodoko"
    task = "shade some cells"
    numbers: Numbers = Numbers(1)
    rules = (
        Apart(SHADED),
        ConnectedUnshaded(),
        Sees(numbers),
        Clear("unshaded clues", numbers, "a clue is never shaded"),
    )

    needs_easing = True
    titles = ("kuromasu", "where is black cells")
    game = "range"
    address = Address("kurodoko kuromasu", Cells(numbers))

    @classmethod
    def from_game_id(cls, parameters: str, description: str) -> Self:
        return cls(numbers=runs_of_blanks(description, *size_in(parameters)))

    def is_from_game(self) -> bool:
        return max(Kurodoko.numbers.known(self).values(), default=0) < self.height + self.width
