"""Simple Loop: one loop through every white cell."""

from collections.abc import Iterator
from random import Random
from typing import Any

from ..core.clue import Clue
from ..core.geometry import FILLED, Cell, Rows
from ..core.puzzle import Puzzle, Solution
from ..kind.addresses import Address, Cells
from ..kind.cell_layers import Marks
from ..kind.drawings import Links
from ..kind.kind import Kind, deferred
from ..kind.making import Request
from ..notation.codes import Packed
from ..planting.loops import random_loop
from ..rules.loops import Loop
from ..rules.visits import VisitsAll, has_line


class SimpleLoop(Kind):
    """`walls` has a string for each row, with `#` for a black cell."""

    kind = "simple-loop"
    task = "draw a loop through the centres of cells"
    walls: Marks = Marks({FILLED: "wall"}, also={"x": FILLED, "■": FILLED, "1": FILLED})
    answer = Links()
    rules = deferred(lambda: (Loop(), Cover()))

    is_tight = True
    titles = ("pure loop", "einfacher rundweg")
    address = Address("simpleloop", Cells(walls, Packed((None, FILLED), 5)))

    def blemishes(self) -> list[Clue]:
        """Published puzzles have few black cells."""
        return [Clue("wall", *cell) for cell in SimpleLoop.walls.entries(self)]

    @classmethod
    def plant(cls, request: Request) -> Solution:
        blank = cls.blank(request)
        return blank.with_clues(random_loop(blank.answer_layout, request.random), request)


class Cover(VisitsAll):
    """The black cells of a new puzzle are those that its loop leaves out."""

    def __init__(self) -> None:
        super().__init__(
            "the loop passes every white cell, and no black one", SimpleLoop.walls.entries
        )

    def read(self, puzzle: Puzzle, rows: Rows, random: Random) -> Puzzle:
        walls = {cell: FILLED for cell in puzzle.board.cells if not has_line(rows, cell)}
        return SimpleLoop.walls.with_entries(puzzle, walls)

    def moves(self, puzzle: Any, rows: Rows, at: Cell, random: Random) -> Iterator[Solution]:
        """The loop changes as it does in other kinds, but also beside a cell."""
        for edge in puzzle.answer_layout.beside(at) if puzzle.answer_layout.cell_at(at) else ():
            yield from Loop().moves(puzzle, rows, edge, random)
