"""Cave: one hollow in the rock, in which the numbers see so far."""

from collections.abc import Iterator, Mapping
from functools import partial
from itertools import product

from ..core.checking import regions
from ..core.geometry import FILLED, Rows, place
from ..core.puzzle import Puzzle, Solution, Violation
from ..encoder.model import Model
from ..rules.addresses import Address, Code
from ..rules.answers import Shading
from ..rules.counting import Clear, Sees, beside
from ..rules.generation import Request, draw
from ..rules.kind import Kind
from ..rules.layers import Numbers
from ..rules.loops import winding_region
from ..rules.rule import UNSHADED, ClueFree, Words
from ..rules.shading import OnePiece


class Rock(ClueFree):
    """The cave encloses nothing."""

    name, text = "connectivity", "each shaded piece reaches the border"
    redundant: Mapping[str, str] = {
        "chequers": "a chequered 2x2 square would cut off the cave or the rock"
    }
    rests_on: Mapping[str, tuple[str, ...]] = {"chequers": (name,)}
    words: Mapping[str, Words] = {
        "chequers": Words(
            "a 2x2 square {is} chequered {at cell}, which cuts off the cave or the rock"
        )
    }

    def state(self, puzzle: Puzzle, model: Model) -> None:
        shaded = model.holding()
        border = [cell for cell in shaded if len(beside(puzzle, cell)) < 4]
        model.joined(self.name, shaded, partial(beside, puzzle), anchors=border)
        if "chequers" in model.redundant:
            squares = model.filled.windows(2, 2)
            both = (((a, -b, -c, d), (-a, b, c, -d)) for a, b, c, d in squares)
            model.require("chequers", (clause for pair in both for clause in pair))

    def check(self, puzzle: Puzzle, rows: Rows) -> Iterator[Violation]:
        for piece in regions(rows, FILLED):
            if all(0 < r < puzzle.height - 1 and 0 < c < puzzle.width - 1 for r, c in piece):
                message = f"the shaded cells at {place(piece[0])} do not reach the border"
                yield Violation(self.name, message, tuple(piece))


class Cave(Kind):
    """`numbers` has a row of numbers for each row of cells, with None where there is none."""

    kind = "cave"
    titles = ("corral",)

    numbers = Numbers(1)
    answer = Shading(stated_as="-")
    rules = (
        OnePiece(UNSHADED),
        Rock(),
        Sees(numbers),
        Clear("unshaded clues", numbers, "a clue is never shaded"),
    )
    link = Address("cave bag corral", Code(numbers))

    @classmethod
    def plant(cls, request: Request) -> Solution:
        height, width, random = request
        rock = set(product(range(height), range(width))) - winding_region(height, width, random)
        return cls.blank(request).with_clues(draw(rock, height, width), request)
