"""Norinori: dominoes, with two shaded cells in each room."""

from collections.abc import Iterator
from itertools import combinations

from ..core.checking import regions
from ..core.clue import Violation
from ..core.geometry import FILLED, Cell, Rows, place
from ..core.puzzle import Puzzle, Solution
from ..encoder.model import Model
from ..errors import OptionError, plural
from ..kind.addresses import Address, Borders
from ..kind.kind import Kind, deferred
from ..kind.making import Request, draw
from ..kind.rooms import Rooms
from ..kind.rule import SHADED, ClueFree, StepWords
from ..planting.rooms import rooms_around
from ..rules.counting import EachHas


class Norinori(Kind):
    """`rooms` has a label for each cell."""

    kind = "norinori"
    task = "shade some cells"
    rooms: Rooms = Rooms()
    rules = deferred(
        lambda: (
            EachHas(
                "rooms",
                Norinori.rooms.named,
                lambda *_: 2,
                SHADED,
                "each room has two shaded cells",
            ),
            Dominoes(),
        )
    )

    is_tight = True
    address = Address("norinori", Borders(rooms))

    @classmethod
    def plant(cls, request: Request) -> Solution:
        """Dominoes are packed from one corner on. Each room grows from two of their cells."""
        (height, width, random), board = request, request.board
        pairs = [(a, b) for a in board.cells for b in board.neighbours(a) if a < b]
        while pairs:
            shaded = dict[Cell, None]()
            for pair in sorted(pairs, key=lambda pair: sum(pair[0]) + 2 * random.random()):
                if not any(x in shaded for cell in pair for x in board.neighbours(cell)):
                    shaded |= dict.fromkeys(pair)
            if rooms := rooms_around([[cell] for cell in shaded], 2, request):
                return Solution(cls(rooms=rooms), draw(shaded, height, width))
        raise OptionError("no domino fits on a board of one cell")


class Dominoes(ClueFree):
    """A shaded cell has a shaded neighbour, and no second one."""

    name, text = "dominoes", "each shaded cell has exactly one shaded neighbour"
    words = {
        name: StepWords(
            "a shaded cell {cannot} be half of a domino {at cell}",
            "a shaded cell has only one neighbour left for its domino",
            "the shaded cells must stay dominoes",
        )
    }

    def state(self, puzzle: Puzzle, model: Model) -> None:
        clauses = []
        for cell, others in zip(model.cells, model.neighbours):
            clauses += [(-cell, *others), *((-cell, -a, -b) for a, b in combinations(others, 2))]
        model.require(self.name, clauses)

    def check(self, puzzle: Puzzle, rows: Rows) -> Iterator[Violation]:
        for piece in regions(rows, FILLED):
            if len(piece) != 2:
                message = f"the shaded piece at {place(piece[0])} has {plural(len(piece), 'cell')}"
                yield Violation(self.name, message, tuple(piece))
