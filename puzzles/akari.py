"""Akari: bulbs that light every open cell, and no other bulb."""

from collections.abc import Collection, Iterator
from itertools import filterfalse
from random import Random
from typing import Self, cast

from ..core.clue import Violation
from ..core.geometry import EMPTY, FILLED, SIDES, UNKNOWN, Cell, Rows, place
from ..core.puzzle import Puzzle, Solution
from ..encoder.model import Model
from ..kind.addresses import Address, Cells
from ..kind.answers import Objects
from ..kind.cell_layers import Numbers
from ..kind.groups import beside
from ..kind.kind import Kind, deferred
from ..kind.layers import entries_of
from ..kind.making import Request, draw
from ..kind.rule import Rule, StepWords, Symbol
from ..kind.wording import Phrase, Situation
from ..notation.codes import UP_TO_FOUR
from ..notation.game_ids import runs_of_blanks, size_in
from ..rules.counting import Clear, CountIn


class Akari(Kind):
    """`walls` has each wall's number, `?` for a wall with none, and None for an open cell."""

    kind = "akari"
    task = "put bulbs in open cells"
    walls: Numbers = Numbers(0, 4, marks_cell=True, icon="wall")
    answer = Objects("bulb", collected_as="o")
    rules = deferred(
        lambda: (
            Clear("walls", Akari.walls, "no bulb stands on a wall"),
            Light(Akari.walls),
            CountIn(
                Akari.walls,
                beside,
                Symbol(FILLED, "bulbs"),
                "a wall's number counts the bulbs at its sides",
            ),
        )
    )

    is_tight = True
    titles = ("light up", "bijutsukan")
    game = "lightup"
    address = Address("akari lightup", Cells(walls, UP_TO_FOUR))

    @classmethod
    def from_game_id(cls, parameters: str, description: str) -> Self:
        size = size_in(parameters, r"(b\d+)?(s\d)?")
        table = runs_of_blanks(description, *size, "[0-4B]")
        return cls(walls=[[UNKNOWN if x == "B" else x for x in row] for row in table])

    def is_from_game(self) -> bool:
        return 2 * len(Akari.walls.entries(self)) <= self.height * self.width

    @classmethod
    def plant(cls, request: Request) -> Solution:
        """The walls look the same upside down."""
        height, width, random = request
        blank = cls.blank(request)
        half = random.sample(blank.answer_layout.places, round(height * width * _WALLS / 2))
        walls = {*half, *map(blank.board.opposite, half)}
        lit = Light(cls.walls).lighting(blank, walls, [], random)
        return cast(Self, lit.puzzle).with_clues(lit.rows, request)


_WALLS = 0.22  # of the cells, in a new puzzle


class Light(Rule):
    """A stretch between walls has at most one bulb, and one of a cell's two stretches has one."""

    name, text = "light", "each open cell is lit by a bulb in its row or column, up to a wall"
    parts = {"bulbs apart": "no bulb lights another"}
    words = {
        "bulbs apart": StepWords(
            "two bulbs {are} in each other's light {at cell}",
            empties="the bulb {at cell} lights its row and column",
        )
    }

    def __init__(self, walls: Numbers) -> None:
        self.walls = walls

    def state(self, puzzle: Puzzle, model: Model) -> None:
        bulb, across, clauses = model.holding(), dict[int, tuple[int, ...]](), []
        for cells in puzzle.board.stretches(self.walls.mask(puzzle)):
            bulbs = tuple([bulb[cell] for cell in cells])
            if len(bulbs) > 1:
                model.count("bulbs apart", bulbs, 0, 1)
            if bulbs[0] not in across:  # the stretches in rows come first
                across |= dict.fromkeys(bulbs, bulbs)
            else:
                clauses += [across[x] + bulbs[:i] + bulbs[i + 1 :] for i, x in enumerate(bulbs)]
                if len(bulbs) > 30:
                    model.reserve(len(bulbs) ** 2 // 10)
        model.require(self.name, clauses)

    def phrase(self, puzzle: Puzzle, situation: Situation) -> Phrase | None:
        cells = [*situation.found, *situation.seen]  # the dark one is in line with them all
        dark = [(r, c) for r, c in cells if all(r == y or c == x for y, x in cells)][:1]
        so = "{cell} needs light, and only one place is left for its bulb"
        return Phrase("{cell} {is} left dark", so, dark) if situation.rule == self.name else None

    def check(self, puzzle: Puzzle, rows: Rows) -> Iterator[Violation]:
        walls, bulbs = self.walls.entries(puzzle), entries_of(rows, EMPTY)
        lit = {*walls, *bulbs}
        for bulb in bulbs:
            lit.update(seen := _lit_by(puzzle, bulb, walls))
            for other in sorted(bulbs.keys() & seen):
                if bulb < other:
                    message = f"the bulbs at {place(bulb)} and {place(other)} light each other"
                    yield Violation("bulbs apart", message, (bulb, other))
        for cell in filterfalse(lit.__contains__, puzzle.answer_layout.places):
            yield Violation(self.name, f"{place(cell)} is dark", (cell,))

    def moves(self, puzzle: Puzzle, rows: Rows, at: Cell, random: Random) -> Iterator[Solution]:
        """A wall comes or goes here or close by, and so does the one opposite."""
        walls = set(self.walls.entries(puzzle))
        for cell in (at, *puzzle.board.neighbours(at)):
            changed = walls ^ {cell, puzzle.board.opposite(cell)}
            yield self.lighting(puzzle, changed, list(entries_of(rows, EMPTY)), random)

    def lighting(
        self, puzzle: Puzzle, walls: set[Cell], old: list[Cell], random: Random
    ) -> Solution:
        """Bulbs go into dark cells while there are any, first where they were."""
        cells, bulbs, lit = puzzle.answer_layout.places, set(), set(walls)
        for cell in (*old, *random.sample(cells, len(cells))):
            if cell not in lit:
                bulbs.add(cell)
                lit.update([cell], _lit_by(puzzle, cell, walls))
        board = self.walls.with_entries(puzzle, dict.fromkeys(walls, UNKNOWN))
        return Solution(board, draw(bulbs, puzzle.height, puzzle.width))


def _lit_by(puzzle: Puzzle, bulb: Cell, walls: Collection[Cell]) -> list[Cell]:
    cells = []
    for step in SIDES:
        for cell in puzzle.board.ray(bulb, step):
            if cell in walls:
                break
            cells.append(cell)
    return cells
