"""Heyawake: shaded cells in rooms, with no long view through them."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, starmap
from typing import Any

from ..core.board import Board
from ..core.clue import Clue, Violation
from ..core.geometry import AXES, Rows, place
from ..core.puzzle import Puzzle
from ..encoder.model import Model
from ..kind.addresses import Address, Borders, ByRoom
from ..kind.cell_layers import Numbers
from ..kind.kind import Kind, deferred
from ..kind.layers import Layer
from ..kind.rooms import Boxes, InnerBorders, Rooms
from ..kind.rule import SHADED, Rule, StepWords
from ..rules.counting import CountIn
from ..rules.shading import Apart, ConnectedUnshaded


class Heyawake(Kind):
    """`rooms` has a label for each cell. `numbers` has at most one in each room, in any cell."""

    kind = "heyawake"
    task = "shade some cells"

    rooms: Boxes = Boxes()
    numbers: Numbers = Numbers(rooms=rooms)
    inner_borders: InnerBorders = InnerBorders(rooms)
    rules = deferred(
        lambda: (
            Apart(SHADED),
            ConnectedUnshaded(),
            CountIn(
                Heyawake.numbers,
                Heyawake.rooms.around,
                SHADED,
                "a room's number counts its shaded cells",
            ),
            ShortViews(Heyawake.rooms, Heyawake.inner_borders),
        )
    )

    needs_easing = True
    address = Address("heyawake heyawacky", Borders(rooms, inner_borders), ByRoom(numbers, rooms))

    def blemishes(self) -> list[Clue]:
        numbers = Heyawake.numbers.known(self)
        return [clue for clue in Heyawake.numbers.clues(self) if numbers[clue.cell] < 2]

    @classmethod
    def typed_layers(cls) -> Sequence[Layer[Any]]:
        return cls.numbers, cls.rooms


class ShortViews(Rule):
    """Each stretch that crosses two borders has a shaded cell."""

    name, text = "short views", "no straight run of unshaded cells crosses two borders"
    words = {name: StepWords("an unshaded run {is} across two borders {at cell}")}

    def __init__(self, rooms: Rooms, inner: InnerBorders) -> None:
        self.rooms, self.inner = rooms, inner

    def state(self, puzzle: Puzzle, model: Model) -> None:
        rooms, inner, clauses = self.rooms.of(puzzle), self.inner.edges(puzzle), []
        for axis, lines in zip(AXES, (rooms, zip(*rooms))):
            for index, labels in enumerate(lines):
                shaded = model.filled.line(axis, index)
                borders = [i for i in range(1, len(labels)) if labels[i - 1] != labels[i]]
                if inner:
                    edges = starmap(Board.between, pairwise(puzzle.board.line(axis, index)))
                    borders = sorted({*borders, *(i for i, x in enumerate(edges, 1) if x in inner)})
                clauses += [shaded[first - 1 : second + 1] for first, second in pairwise(borders)]
        model.require(self.name, clauses)

    def check(self, puzzle: Puzzle, rows: Rows) -> Iterator[Violation]:
        rooms, inner = self.rooms.of(puzzle), self.inner.edges(puzzle)
        for run in puzzle.board.stretches("".join(rows), 3):
            crossed = sum(
                rooms[a[0]][a[1]] != rooms[b[0]][b[1]] or Board.between(a, b) in inner
                for a, b in pairwise(run)
            )
            if crossed > 1:
                message = f"the unshaded run from {place(run[0])} crosses {crossed} borders"
                yield Violation(self.name, message, tuple(run))
