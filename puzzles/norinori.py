"""Norinori: dominoes, with two shaded cells in each room."""

from collections.abc import Iterator, Mapping
from itertools import combinations, product

from ..core.checking import regions
from ..core.geometry import FILLED, Cell, Rows, neighbours, place
from ..core.puzzle import Puzzle, Solution, Violation
from ..encoder.model import Model
from ..errors import OptionError, plural
from ..rules.addresses import Address, Borders
from ..rules.counting import EachHas
from ..rules.generation import Request, draw
from ..rules.kind import Kind
from ..rules.rooms import Rooms, rooms_around
from ..rules.rule import SHADED, ClueFree, Words


class Dominoes(ClueFree):
    """A shaded cell has a shaded neighbour, and no second one."""

    name, text = "dominoes", "each shaded cell has exactly one shaded neighbour"
    words: Mapping[str, Words] = {
        name: Words(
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


class Norinori(Kind):
    """`rooms` has a label for each cell."""

    kind = "norinori"
    is_tight = True

    rooms = Rooms()
    rules = (
        EachHas("rooms", rooms.named, lambda *_: 2, SHADED, "each room has two shaded cells"),
        Dominoes(),
    )
    link = Address("norinori", Borders(rooms))

    @classmethod
    def plant(cls, request: Request) -> Solution:
        """Dominoes are packed from one corner on. Each room grows from two of their cells."""
        height, width, random = request
        cells = product(range(height), range(width))
        pairs = [(a, b) for a in cells for b in neighbours(a, height, width) if a < b]
        while pairs:
            shaded = dict[Cell, None]()
            for pair in sorted(pairs, key=lambda pair: sum(pair[0]) + 2 * random.random()):
                if not any(x in shaded for cell in pair for x in neighbours(cell, height, width)):
                    shaded |= dict.fromkeys(pair)
            if rooms := rooms_around([[cell] for cell in shaded], 2, height, width, random):
                return Solution(cls(rooms=rooms), draw(shaded, height, width))
        raise OptionError("no domino fits on a board of one cell")
