"""Rules about the cells that lines from centre to centre visit."""

from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import combinations
from random import Random
from typing import Any

from ..core.board import Board
from ..core.clue import Clue, Violation
from ..core.geometry import EMPTY, Cell, Rows, place
from ..core.puzzle import Puzzle
from ..encoder.constraints import Clause, Subject
from ..encoder.model import Model
from ..kind.cell_layers import Numbers
from ..kind.layers import Layer
from ..kind.rule import Rule
from ..kind.sides import Side
from ..kind.wording import Phrase, Situation, counted
from .paths import CellsOf


def visited(puzzle: Puzzle, model: Model, ends: Collection[Cell] = ()) -> dict[Cell, int]:
    """Return a variable for each cell that says that it has a line. Rules share these.

    The answer's lines must have no dead ends but these `ends`.
    """
    if declared := model.declared("visited"):
        return {cell: variable for variable, cell in declared.items()}
    cells, drawn = puzzle.board.cells, model.holding()
    variables = dict(zip(cells, model.declare("visited", cells, _is_visited)))
    meaning, goes_on = list[Clause](), list[Clause]()
    for cell, variable in variables.items():
        lines = [drawn[edge] for edge in Board.sides(cell) if edge in drawn]
        meaning += [(-variable, *lines), *((variable, -line) for line in lines)]
        if cell not in ends and lines:
            goes_on += [(-variable, *some) for some in combinations(lines, len(lines) - 1)]
    model.definitions.add(len(model.constraints))
    model.require("visited cells", meaning)
    model.require("no dead ends", goes_on)
    return variables


def _is_visited(cell: Cell) -> str:
    return f"the line passes {place(cell)}"


def has_line(rows: Rows, cell: Cell) -> bool:
    """For checks: return whether a drawing has a line in a cell."""
    return any(rows[y][x] != EMPTY for y, x in Board.sides(cell))


class VisitsAll(Rule):
    """The lines pass every cell but the `walls(puzzle)`, and none of those.

    A cell among the `ends(puzzle)` has one link, and any other has two. Given a `switch`, the rule
    applies only to the puzzles in which that is on.
    """

    name = "cover"
    rests_on = {name: ("no dead ends",)}

    def __init__(
        self,
        text: str,
        walls: CellsOf = lambda puzzle: (),
        ends: CellsOf = lambda puzzle: (),
        switch: Layer[Any] | None = None,
    ) -> None:
        self.text, self.walls, self.ends, self.switch = text, walls, ends, switch

    def applies_to(self, puzzle: Puzzle) -> bool:
        return self.switch is None or bool(self.switch.of(puzzle))

    def evident(self, puzzle: Puzzle) -> dict[Cell, str]:
        sides = (edge for wall in self.walls(puzzle) for edge in Board.sides(wall))
        return {edge: EMPTY for edge in sides if edge in puzzle.board.inner_edges}

    def state(self, puzzle: Puzzle, model: Model) -> None:
        walls, ends, drawn = self.walls(puzzle), self.ends(puzzle), model.holding()
        for cell in puzzle.board.cells:
            lines = [drawn[edge] for edge in Board.sides(cell) if edge in drawn]
            bounds = (0, 0) if cell in walls else (1 if cell in ends else 2, len(lines))
            subject = Subject(f"the links at {place(cell)}", "drawn", cell)
            model.count(self.name, lines, *bounds, subject=subject)

    def check(self, puzzle: Puzzle, rows: Rows) -> Iterator[Violation]:
        walls = self.walls(puzzle)
        for cell in puzzle.board.cells:
            if has_line(rows, cell) == (cell in walls):
                fault = "is black, but has a line" if cell in walls else "has no line"
                at = puzzle.answer_layout.of_cell(cell)
                yield Violation(self.name, f"{place(cell)} {fault}", (at,))

    def phrase(self, puzzle: Puzzle, situation: Situation) -> Phrase | None:
        cells = [puzzle.answer_layout.of_cell(situation.about)]
        if situation.about in self.walls(puzzle):
            return Phrase("a line {is} in the black cell {at cell}", "{cell} is black", cells)
        return Phrase(
            "no line {can} pass {cell}", "{cell} has only two ways left for its line", cells
        )


class VisitCounts(Rule):
    """Each number counts the cells of `group(puzzle, cell)` that have a line."""

    def __init__(
        self, numbers: Numbers, group: Callable[[Any, Cell], Sequence[Cell]], text: str
    ) -> None:
        self.numbers, self.group, self.name, self.text = numbers, group, f"{numbers.noun}s", text

    def state(self, puzzle: Puzzle, model: Model) -> None:
        visits = visited(puzzle, model)
        for home, number in self.numbers.known(puzzle).items():
            literals, when = (
                [visits[x] for x in self.group(puzzle, home)],
                model.when(self.numbers.noun, *home),
            )
            subject = Subject(f"the cells of the {number} at {place(home)}", "on the line")
            model.count(self.name, literals, number, number, when, subject)

    def _found(self, puzzle: Puzzle, rows: Rows, home: Cell) -> int:
        return sum(has_line(rows, cell) for cell in self.group(puzzle, home))

    def check(self, puzzle: Puzzle, rows: Rows) -> Iterator[Violation]:
        for home, number in self.numbers.known(puzzle).items():
            if (found := self._found(puzzle, rows, home)) != number:
                clue = puzzle.describe(Clue(self.numbers.noun, *home))
                places = tuple(map(puzzle.answer_layout.of_cell, self.group(puzzle, home)))
                yield Violation(self.name, f"{clue} would have to be {found}", places)

    def phrase(self, puzzle: Puzzle, situation: Situation) -> Phrase | None:
        clue = situation.clue
        return counted(situation, puzzle.describe(clue), "cells of the line") if clue else None

    def read(self, puzzle: Puzzle, rows: Rows, random: Random) -> Puzzle:
        found = {home: self._found(puzzle, rows, home) for home in self.numbers.spots(puzzle)}
        return self.numbers.with_entries(puzzle, found)


class VisitTallies(Rule):
    """Each number at a side counts the cells of its row or column that have a line."""

    name = "tallies"

    def __init__(self, sides: Sequence[Side], text: str, ends: CellsOf = lambda puzzle: ()) -> None:
        self.sides, self.text, self.ends = sides, text, ends

    def state(self, puzzle: Puzzle, model: Model) -> None:
        visits = visited(puzzle, model, self.ends(puzzle))
        for side in self.sides:
            for index, number in side.known(puzzle).items():
                literals = [visits[cell] for cell in side.line(puzzle, index)]
                subject = Subject(f"the cells of {side.axis} {index + 1}", "on the line")
                model.count(self.name, literals, number, number, side.when(model, index), subject)

    def _found(self, puzzle: Puzzle, rows: Rows, side: Side) -> list[int]:
        lines = (side.line(puzzle, index) for index in range(len(side.of(puzzle))))
        return [sum(has_line(rows, cell) for cell in line) for line in lines]

    def check(self, puzzle: Puzzle, rows: Rows) -> Iterator[Violation]:
        for side in self.sides:
            found = self._found(puzzle, rows, side)
            for index, number in side.known(puzzle).items():
                if found[index] != number:
                    message = f"{puzzle.describe(side.clue(index))} would have to be {found[index]}"
                    places = tuple(map(puzzle.answer_layout.of_cell, side.line(puzzle, index)))
                    yield Violation(self.name, message, places)

    def phrase(self, puzzle: Puzzle, situation: Situation) -> Phrase | None:
        clue = situation.clue
        return counted(situation, puzzle.describe(clue), "cells of the line") if clue else None

    def read(self, puzzle: Puzzle, rows: Rows, random: Random) -> Puzzle:
        return puzzle.replace(**{x.key: self._found(puzzle, rows, x) for x in self.sides})
