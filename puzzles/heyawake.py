"""Heyawake: shaded cells in rooms, with no long view through them."""

from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import Self

from ..core.geometry import EMPTY, Rows, place
from ..core.parsing.tables import Tables
from ..core.puzzle import Puzzle, Violation
from ..encoder.model import Model
from ..rules.addresses import Address, Borders, ByRoom
from ..rules.counting import CountIn, rows_and_columns, stretches
from ..rules.kind import Kind
from ..rules.layers import Numbers, entries_of
from ..rules.rooms import Boxes, Rooms
from ..rules.rule import SHADED, UNSHADED, Rule
from ..rules.shading import Apart, OnePiece


class ShortViews(Rule):
    """Each stretch that crosses two borders has a shaded cell."""

    name, text = "short views", "no straight run of unshaded cells crosses two borders"

    def __init__(self, rooms: Rooms) -> None:
        self.rooms = rooms

    def state(self, puzzle: Puzzle, model: Model) -> None:
        rooms, shaded, clauses = self.rooms.of(puzzle), model.holding(), []
        for line in rows_and_columns(puzzle).values():
            parts = [list(cells) for _, cells in groupby(line, lambda x: rooms[x[0]][x[1]])]
            for before, within, after in zip(parts, parts[1:], parts[2:]):
                clauses.append([shaded[cell] for cell in (before[-1], *within, after[0])])
        model.require(self.name, clauses)

    def check(self, puzzle: Puzzle, rows: Rows) -> Iterator[Violation]:
        rooms = self.rooms.of(puzzle)
        for run in stretches(puzzle, entries_of(rows, EMPTY)):
            crossed = sum(rooms[r][c] != rooms[y][x] for (r, c), (y, x) in pairwise(run))
            if crossed > 1:
                message = f"the unshaded run from {place(run[0])} crosses {crossed} borders"
                yield Violation(self.name, message, tuple(run))


class Heyawake(Kind):
    """`rooms` has a label for each cell. `numbers` has at most one in each room, in any cell."""

    kind = "heyawake"

    rooms = Boxes()
    numbers = Numbers(rooms=rooms)
    rules = (
        Apart(SHADED),
        OnePiece(UNSHADED, "web"),
        CountIn(numbers, rooms.around, SHADED, "a room's number counts its shaded cells"),
        ShortViews(rooms),
    )
    link = Address("heyawake heyawacky", Borders(rooms), ByRoom(numbers, rooms))

    @classmethod
    def from_tables(cls, tables: Tables) -> Self:
        """The numbers, and then the rooms."""
        tables.expect(2)
        return cls(numbers=Numbers().from_text(tables), rooms=Rooms().from_text(tables))
