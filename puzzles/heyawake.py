"""Heyawake: shaded cells in rooms, with no long view through them."""

from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import Self

from ..core.geometry import AXES, Rows, place
from ..core.parsing.tables import Tables
from ..core.puzzle import Puzzle, Violation
from ..encoder.model import Model
from ..rules.addresses import Address, Borders, ByRoom
from ..rules.counting import CountIn, stretches
from ..rules.kind import Kind
from ..rules.layers import Numbers
from ..rules.rooms import Boxes, InnerBorders, Rooms
from ..rules.rule import SHADED, Rule, Words
from ..rules.shading import Apart, Web


class ShortViews(Rule):
    """Each stretch that crosses two borders has a shaded cell."""

    name, text = "short views", "no straight run of unshaded cells crosses two borders"
    words: Mapping[str, Words] = {name: Words("an unshaded run {is} across two borders {at cell}")}

    def __init__(self, rooms: Rooms, inner: InnerBorders) -> None:
        self.rooms, self.inner = rooms, inner

    def state(self, puzzle: Puzzle, model: Model) -> None:
        rooms, inner, clauses = self.rooms.of(puzzle), self.inner.pairs(puzzle), []
        for axis, lines in zip(AXES, (rooms, zip(*rooms))):
            for index, labels in enumerate(lines):
                shaded = model.line(axis, index)
                borders = [i for i in range(1, len(labels)) if labels[i - 1] != labels[i]]
                if inner:
                    cells = enumerate(pairwise(map(model.position, shaded)), 1)
                    borders = sorted({*borders, *(i for i, pair in cells if pair in inner)})
                clauses += [shaded[first - 1 : second + 1] for first, second in pairwise(borders)]
        model.require(self.name, clauses)

    def check(self, puzzle: Puzzle, rows: Rows) -> Iterator[Violation]:
        rooms, inner = self.rooms.of(puzzle), self.inner.pairs(puzzle)
        for run in stretches(puzzle, "".join(rows), 3):
            crossed = sum(
                rooms[a[0]][a[1]] != rooms[b[0]][b[1]] or (a, b) in inner for a, b in pairwise(run)
            )
            if crossed > 1:
                message = f"the unshaded run from {place(run[0])} crosses {crossed} borders"
                yield Violation(self.name, message, tuple(run))


class Heyawake(Kind):
    """`rooms` has a label for each cell. `numbers` has at most one in each room, in any cell."""

    kind = "heyawake"

    rooms = Boxes()
    numbers = Numbers(rooms=rooms)
    inner_borders = InnerBorders(rooms)
    rules = (
        Apart(SHADED),
        Web(),
        CountIn(numbers, rooms.around, SHADED, "a room's number counts its shaded cells"),
        ShortViews(rooms, inner_borders),
    )
    link = Address("heyawake heyawacky", Borders(rooms, inner_borders), ByRoom(numbers, rooms))

    @classmethod
    def from_tables(cls, tables: Tables) -> Self:
        """The numbers, and then the rooms."""
        tables.expect(2)
        return cls(numbers=Numbers().from_text(tables), rooms=Rooms().from_text(tables))
