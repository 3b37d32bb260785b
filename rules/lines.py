"""Rules in which a number outside the board says something of its row or column."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import repeat
from typing import TYPE_CHECKING, Any

from ..core.clue import Violation
from ..core.geometry import EMPTY, FILLED, Rows
from ..core.puzzle import Puzzle
from ..encoder.model import Model
from ..errors import plural
from ..kind.rule import Rule, Symbol
from ..kind.sides import Side
from ..kind.wording import Phrase, Situation, counted

if TYPE_CHECKING:
    from random import Random


class FromSides(Rule):
    """Each number at a side says something of its line. By default, how many cells are filled.

    A subclass that says something else overrides `state` and `number_for`.
    """

    def __init__(self, name: str, sides: Sequence[Side], text: str) -> None:
        self.name, self.sides, self.text = name, sides, text

    def state(self, puzzle: Puzzle, model: Model) -> None:
        filled = model.in_cells()
        for side in self.sides:
            for index, number in side.known(puzzle).items():
                line = filled.line(side.axis, index)
                model.count(self.name, line, number, number, side.when(model, index))

    def number_for(self, line: str) -> int:
        """Return the number that a line of an answer would have, read from the number's side."""
        return len(line) - line.count(EMPTY)

    def check(self, puzzle: Puzzle, rows: Rows) -> Iterator[Violation]:
        layout = puzzle.answer_layout
        for side in self.sides:
            lines = side.lines_in(layout.cell_rows(rows))
            for index, number in side.known(puzzle).items():
                found = self.number_for(lines[index])
                if found != number:
                    message = f"{puzzle.describe(side.clue(index))} would have to be {found}"
                    yield Violation(
                        self.name, message, tuple(layout.locate(side.line(puzzle, index)))
                    )

    def phrase(self, puzzle: Any, situation: Situation) -> Phrase | None:
        icon, clue = puzzle.answer.icon, situation.clue
        return counted(situation, puzzle.describe(clue), f"{icon.name}s") if clue and icon else None

    def read(self, puzzle: Puzzle, rows: Rows, random: Random) -> Puzzle:
        cells = puzzle.answer_layout.cell_rows(rows)
        numbers = {
            side.key: list(map(self.number_for, side.lines_in(cells))) for side in self.sides
        }
        return puzzle.replace(**numbers)


class Tallies(FromSides):
    """A tally, where there is one, counts the cells of its row or column that are `#`."""

    def __init__(self, rows: Side, cols: Side, text: str) -> None:
        super().__init__("tallies", (rows, cols), text)

    def totals(self, puzzle: Puzzle, model: Model) -> list[int]:
        """Return how many cells are filled: by the rows and by the columns, if all have a tally."""
        sides = model.fixed_clues(side.of(puzzle) for side in self.sides)
        return [sum(tallies) for tallies in sides if None not in tallies]

    def state(self, puzzle: Puzzle, model: Model) -> None:
        super().state(puzzle, model)
        if model.layout.has_only_cells and self.totals(puzzle, model):
            model.answer.fixed_total = True

    def check(self, puzzle: Puzzle, rows: Rows) -> Iterator[Violation]:
        layout = puzzle.answer_layout
        for side in self.sides:
            tallies = side.known(puzzle)
            if not tallies:
                continue
            counts = tuple(map(str.count, side.lines_in(layout.cell_rows(rows)), repeat(FILLED)))
            if counts == side.of(puzzle):  # every solution comes this way, so make it quick
                continue
            for index, tally in tallies.items():
                if counts[index] != tally:
                    found = plural(counts[index], "filled cell")
                    message = f"{side.axis} {index + 1} has {found}, not {tally}"
                    yield Violation(
                        self.name, message, tuple(layout.locate(side.line(puzzle, index)))
                    )


class SymbolTallies(FromSides):
    """Each number at a side counts the cells of its line that hold one symbol."""

    def __init__(self, name: str, sides: Sequence[Side], symbol: Symbol, text: str) -> None:
        super().__init__(name, sides, text)
        self.letter, self.things = symbol.letter, symbol.things

    def state(self, puzzle: Puzzle, model: Model) -> None:
        holding = model.in_cells(self.letter)
        for side in self.sides:
            for index, number in side.known(puzzle).items():
                line = holding.line(side.axis, index)
                model.count(self.name, line, number, number, side.when(model, index))

    def number_for(self, line: str) -> int:
        return line.count(self.letter)

    def phrase(self, puzzle: Any, situation: Situation) -> Phrase | None:
        clue = situation.clue
        return counted(situation, puzzle.describe(clue), self.things) if clue else None
