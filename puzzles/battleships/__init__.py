"""Solitaire Battleships: a fleet lies hidden, and no two of its ships touch."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from ...core.checking import filled_sides
from ...core.geometry import EMPTY, FILLED, UNKNOWN, Cell, Rows
from ...core.puzzle import Solution
from ...kind.addresses import Address, GivenCells, Outside
from ...kind.answers import Parts
from ...kind.kind import Kind
from ...kind.making import PlantOption, Request, Strategy
from ...kind.rule import Symbol
from ...kind.sides import Side
from ...rules.lines import Tallies
from .fleet import Fleet, FleetInAddress, typed_fleet
from .polyominoes import Ship, size_of
from .rules import ShapedFleet, ShipsApart, Shots, StraightFleet
from .tuning import BattleshipsTuning

if TYPE_CHECKING:
    from ...notation.document import Document
    from ...notation.tables import Table, Tables
    from ...notation.written import WrittenAnswer

#: What a cell can be given as.
_PARTS = {
    ".": "water",
    "#": "ship part",
    "c": "submarine",
    "m": "middle part",
    "t": "top end",
    "b": "bottom end",
    "l": "left end",
    "r": "right end",
    "F": "top left corner",
    "7": "top right corner",
    "L": "bottom left corner",
    "J": "bottom right corner",
}


class Battleships(Kind):
    """Place a fleet so that no two ships touch.

    `rows` and `cols` have a tally or None for each line. `fleet` has each ship's length, or the
    rows of its shape. In `grid`, a letter is a part of a ship.
    """

    kind = "battleships"
    task = "find where the fleet lies"
    rows: Side = Side("left", "{line}'s tally of {number}", is_required=True)
    cols: Side = Side("top", "{line}'s tally of {number}", is_required=True)
    fleet: Fleet = Fleet()
    answer = Parts(Symbol(FILLED, "ship"), Symbol(EMPTY, "water"), _PARTS, style="ships")
    tallies = Tallies(rows, cols, "a tally counts the ship cells in its row or column")
    rules = Shots(), ShipsApart(), tallies, StraightFleet(), ShapedFleet()

    tuning = BattleshipsTuning()
    is_spaced = True
    titles = ("battleship",)
    address = Address(
        "battleship",
        Outside(cols, rows),
        GivenCells(dict(enumerate(".tblrmcF7LJ")) | {UNKNOWN: FILLED}),
        FleetInAddress(fleet),
    )
    plant_options = {
        "fleet": PlantOption(
            "lengths, shapes such as ##/#., tetrominoes or pentominoes", "4,3,3", typed_fleet
        )
    }

    @cached_property
    def sizes(self) -> tuple[int, ...]:
        """How many cells each ship has. For a straight fleet, these are the lengths."""
        return tuple(map(size_of, self.fleet))

    @property
    def has_shapes(self) -> bool:
        """Whether some ship is given by its shape."""
        return self.sizes != self.fleet

    def symbol(self, rows: Sequence[str], cell: Cell) -> str:
        value = super().symbol(rows, cell)
        if value != FILLED:
            return value
        above, right, below, left = filled_sides(rows, cell)
        if (above and below) or (left and right):
            return "m"
        if (above or below) and (left or right):
            return ("L" if right else "J") if above else ("F" if right else "7")
        return "b" if above else "t" if below else "r" if left else "l" if right else "c"

    @classmethod
    def gives_cells(cls) -> bool:
        return True

    # ---- Reading

    @classmethod
    def fields_in(cls, tables: Tables) -> dict[str, Any]:
        from .notation import fields_in_tables

        return fields_in_tables(tables)

    def to_tables(self) -> tuple[Sequence[str], Sequence[Table]]:
        from .notation import typed_shots

        _, (tallies, _) = super().to_tables()
        return [], [tallies, typed_shots(self)]

    def collected_answer(self, table: Table) -> Rows:
        """Water is `-` or `x`, and each part has a letter."""
        return tuple("".join(EMPTY if x in "-xX" else FILLED for x in row) for row in table)

    def read_answer(self, document: Document) -> WrittenAnswer:
        from .notation import read_answer

        return read_answer(document, self)

    # ---- Generating

    @classmethod
    def plant(cls, request: Request, fleet: Sequence[Ship] | None = None) -> Solution:
        """A fleet placed at random, with every tally and no shots."""
        from .planting import default_fleet, random_ships

        height, width, _ = request
        ships = default_fleet(height, width) if fleet is None else tuple(fleet)
        blank = cls(fleet=ships, rows=[None] * height, cols=[None] * width)
        return blank.with_clues(random_ships(blank, request), request)

    @classmethod
    def strategy(cls) -> Strategy:
        from ...planting.giving_cells import GivingCells

        return GivingCells()

    @classmethod
    def small_options(cls, request: Request) -> Mapping[str, Any]:
        height, width, random = request
        ships, longest = (
            random.randint(1, min(4, 1 + height * width // 4)),
            min(4, max(height, width)),
        )
        return {"fleet": sorted((random.randint(1, longest) for _ in range(ships)), reverse=True)}
