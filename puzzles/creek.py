"""Creek: numbers on the corners count the shaded cells, and the rest is one piece."""

from ..core.geometry import Cell
from ..core.puzzle import Puzzle, Solution
from ..kind.addresses import Address, Cells
from ..kind.kind import Kind, deferred
from ..kind.labels import CornerNumbers
from ..kind.making import Request, draw
from ..kind.rule import SHADED, UNSHADED
from ..notation.codes import UP_TO_FOUR
from ..rules.counting import CountIn
from ..rules.shading import OnePiece


class Creek(Kind):
    """`numbers` has a row for each row of corners, with None where there is no number."""

    kind = "creek"
    task = "shade some cells"
    numbers: CornerNumbers = CornerNumbers(0, 4)
    rules = deferred(
        lambda: (
            CountIn(
                Creek.numbers,
                _meeting_at,
                SHADED,
                "a number counts the shaded cells that meet at its corner",
            ),
            OnePiece(UNSHADED),
        )
    )

    address = Address("creek", Cells(numbers, UP_TO_FOUR))

    def most_conflicts(self) -> int:
        return 1

    @classmethod
    def plant(cls, request: Request) -> Solution:
        """The creek grows from one cell like a tree, and is seldom wider than a cell."""
        board, random = request.board, request.random
        creek, front = set[Cell](), [random.choice(board.cells)]
        while front and len(creek) < _CREEK * len(board.cells):
            cell = front.pop(random.randrange(len(front)))
            is_thin = len(creek.intersection(board.neighbours(cell))) < 2
            if cell not in creek and (is_thin or random.random() < 0.05):
                creek.add(cell)
                front += board.neighbours(cell)
        return cls.blank(request).with_clues(draw({*board.cells} - creek, *request[:2]), request)


_CREEK = 0.58  # the share of a new puzzle's cells that are unshaded, at most


def _meeting_at(puzzle: Puzzle, corner: Cell) -> list[Cell]:
    return puzzle.board.cells_around(corner)
