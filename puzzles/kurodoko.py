"""Kurodoko: shaded cells that limit what the numbers see."""

from typing import Self

from ..core.parsing.streams import runs_of_blanks, size_in
from ..rules.addresses import Address, Code
from ..rules.counting import Clear, Sees
from ..rules.kind import Kind
from ..rules.layers import Numbers
from ..rules.rule import SHADED
from ..rules.shading import Apart, Web


class Kurodoko(Kind):
    """`numbers` has a row of numbers for each row of cells, with None where there is none."""

    kind = "kurodoko"
    titles = ("kuromasu", "where is black cells")
    game = "range"

    numbers = Numbers(1)
    rules = (
        Apart(SHADED),
        Web(),
        Sees(numbers),
        Clear("unshaded clues", numbers, "a clue is never shaded"),
    )
    link = Address("kurodoko kuromasu", Code(numbers))

    @classmethod
    def from_game_id(cls, parameters: str, description: str) -> Self:
        return cls(numbers=runs_of_blanks(description, *size_in(parameters)))
