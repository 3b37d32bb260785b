"""Fillomino: regions whose sizes are their numbers, with no two of one size side by side."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from random import Random
from typing import Self

from ...core.board import Board
from ...core.checking import regions_between
from ...core.clue import Clue, Violation
from ...core.geometry import Cell, Rows, place
from ...core.puzzle import Puzzle, Solution
from ...encoder import binary
from ...encoder.model import Model
from ...errors import plural
from ...kind.addresses import Address, Cells
from ...kind.cell_layers import Numbers
from ...kind.drawings import Division
from ...kind.kind import Kind, deferred
from ...kind.making import Request
from ...kind.rule import Rule
from ...kind.wording import Pattern
from ...notation.game_ids import runs_of_blanks, size_in
from ...rules.division import Outlines, Regions
from ...views.picture import Picture


class Fillomino(Kind):
    """`numbers` has a row of numbers for each row of cells, with None where there is none.

    A region may hold any number of clues, or none, and may be larger than every clue.
    """

    kind = "fillomino"
    task = "draw lines that part the board into regions"
    numbers: Numbers = Numbers(1)
    answer = Division()
    rules = deferred(lambda: (Outlines(), Sizes(Fillomino.numbers)))

    needs_easing = True
    titles = ("filling", "allied occupation", "polyominous")
    game = "filling"
    address = Address("fillomino", Cells(numbers))

    def picture(self, rows: Sequence[str] | None = None) -> Picture:
        return super().picture(rows)._replace(ruled=max(self.height, self.width))

    @classmethod
    def from_game_id(cls, parameters: str, description: str) -> Self:
        """Each digit is a cell of its own. In old IDs, which have no letters, `0` is a blank."""
        entry = r"\d" if description.isdecimal() else "[1-9]"
        table = runs_of_blanks(description, *size_in(parameters), entry)
        return cls(numbers=[[number or None for number in row] for row in table])

    def is_from_game(self) -> bool:
        return 4 * len(Fillomino.numbers.entries(self)) <= 3 * self.height * self.width

    @classmethod
    def plant(cls, request: Request) -> Solution:
        """Regions grow one after another, each to a size that no finished neighbour has."""
        board, random = request.board, request.random
        region_of: dict[Cell, list[Cell]] = {}
        for cell in board.cells:
            if cell not in region_of:
                region = _new_region(cell, region_of, board, random)
                region_of |= dict.fromkeys(region, region)
        table = [[str(len(region_of[cell])) for cell in row] for row in board.rows]
        return cls.blank(request).with_clues(cls.answer.collected(table), request)


_SIZES = 1, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 4, 5, 5, 6, 7  # of the regions of a new puzzle


def _new_region(
    first: Cell, region_of: Mapping[Cell, list[Cell]], board: Board, random: Random
) -> list[Cell]:
    """Return a region at a free cell. Where no size will do, it takes in regions beside it."""

    def alike(region: list[Cell]) -> list[Cell] | None:
        beside = (x for cell in region for x in board.neighbours(cell) if x not in region)
        others = (region_of[x] for x in beside if x in region_of)
        return next((other for other in others if len(other) == len(region)), None)

    for size in random.sample(_SIZES, len(_SIZES)):
        region = [first]
        while len(region) < size:
            beside = (x for cell in region for x in board.neighbours(cell))
            free = [x for x in beside if x not in region_of and x not in region]
            if not free:
                break
            region.append(random.choice(free))
        if not alike(region):
            return region
    while other := alike(region):
        region += other
    return region


class Sizes(Rule):
    """Each cell has its region's size. That is the cell's clue, and differs across every line."""

    name, text = "neighbours", "two regions of one size never share a side"
    parts = {"numbers": "a number is the size of its region"}
    rests_on = {name: ("lines",), "numbers": ("lines",)}

    def __init__(self, numbers: Numbers) -> None:
        self.numbers = numbers

    def state(self, puzzle: Puzzle, model: Model) -> None:
        clues = self.numbers.known(puzzle)
        regions = Regions(model, self.name, dict(model.shortcut_clues(clues.items())))
        regions.state()
        regions.state_sizes_differ()
        for cell, number in clues.items():
            when = model.when(self.numbers.noun, *cell)
            model.require("numbers", binary.is_constant(regions.sizes[cell], number), when)

    def check(self, puzzle: Puzzle, rows: Rows) -> Iterator[Violation]:
        layout = puzzle.answer_layout
        region_of = {cell: region for region in regions_between(rows) for cell in region}
        for cell, number in self.numbers.known(puzzle).items():
            if len(region_of[cell]) != number:
                clue = puzzle.describe(Clue(self.numbers.noun, *cell))
                message = f"the region of {clue} has {plural(len(region_of[cell]), 'cell')}"
                yield Violation("numbers", message, tuple(map(layout.of_cell, region_of[cell])))
        for a, b in puzzle.board.inner_edges.values():
            if region_of[a] is not region_of[b] and len(region_of[a]) == len(region_of[b]):
                size = plural(len(region_of[a]), "cell")
                message = f"two regions of {size} meet at {place(a)} and {place(b)}"
                yield Violation(self.name, message, (layout.of_cell(a), layout.of_cell(b)))

    def read(self, puzzle: Puzzle, rows: Rows, random: Random) -> Puzzle:
        sizes = {cell: len(region) for region in regions_between(rows) for cell in region}
        return self.numbers.with_entries(puzzle, sizes)

    def patterns(self, puzzle: Puzzle, model: Model) -> Iterator[Pattern]:
        """A person looks at one unfinished region at a time, and at those beside it."""
        from .growth import Growth

        growth = Growth(puzzle, self.numbers.known(puzzle), model.holding())
        for cell in puzzle.board.cells:
            size = growth.clues.get(cell)
            if size:
                clue, watches = Clue(self.numbers.noun, *cell), growth.lines_near(cell, size)
                yield Pattern("numbers", partial(growth.of_clue, cell), clue, watches)
            else:
                watches = growth.lines_near(cell, 2)
                yield Pattern(self.name, partial(growth.of_unnumbered, cell), None, watches)
