"""Cave: one hollow in the rock, in which the numbers see so far."""

from collections.abc import Iterator

from ..core.checking import regions
from ..core.clue import Violation
from ..core.geometry import FILLED, Rows, place
from ..core.puzzle import Puzzle, Solution
from ..encoder.model import Model
from ..kind.addresses import Address, Cells
from ..kind.answers import Shading
from ..kind.cell_layers import Numbers
from ..kind.kind import Kind, deferred
from ..kind.making import Request, draw
from ..kind.rule import UNSHADED, ClueFree, StepWords
from ..planting.loops import winding_region
from ..rules.counting import Clear, Sees
from ..rules.shading import OnePiece


class Cave(Kind):
    """`numbers` has a row of numbers for each row of cells, with None where there is none."""

    kind = "cave"
    task = "shade the rock round a cave"
    numbers: Numbers = Numbers(1)
    answer = Shading(collected_as="-")
    rules = deferred(
        lambda: (
            OnePiece(UNSHADED),
            Rock(),
            Sees(Cave.numbers),
            Clear("unshaded clues", Cave.numbers, "a clue is never shaded"),
        )
    )

    needs_easing = True
    titles = ("corral",)
    address = Address("cave bag corral", Cells(numbers))

    @classmethod
    def plant(cls, request: Request) -> Solution:
        height, width, random = request
        rock = set(request.board.cells) - winding_region(request.board, random)
        return cls.blank(request).with_clues(draw(rock, height, width), request)


class Rock(ClueFree):
    """The cave encloses nothing."""

    name, text = "connectivity", "each shaded piece reaches the border"
    redundant = {"chequers": "a chequered 2x2 square would cut off the cave or the rock"}
    rests_on = {"chequers": (name,)}
    words = {
        "chequers": StepWords(
            "a 2x2 square {is} chequered {at cell}, which cuts off the cave or the rock"
        )
    }

    def state(self, puzzle: Puzzle, model: Model) -> None:
        shaded = model.holding()
        border = filter(puzzle.board.is_on_border, shaded)
        model.joined(self.name, shaded, puzzle.board.neighbours, anchors=border)
        if "chequers" in model.redundant:
            squares = model.filled.windows(2, 2)
            both = (((a, -b, -c, d), (-a, b, c, -d)) for a, b, c, d in squares)
            model.require("chequers", (clause for pair in both for clause in pair))

    def check(self, puzzle: Puzzle, rows: Rows) -> Iterator[Violation]:
        for piece in regions(rows, FILLED):
            if all(0 < r < puzzle.height - 1 and 0 < c < puzzle.width - 1 for r, c in piece):
                message = f"the shaded cells at {place(piece[0])} do not reach the border"
                yield Violation(self.name, message, tuple(piece))
