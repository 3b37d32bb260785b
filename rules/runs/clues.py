"""Puzzles in which every row and column states its runs."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterator
from typing import Any

from ...core.checking import line_cells
from ...core.geometry import AXES, Rows, columns
from ...core.puzzle import Clue, Puzzle, Violation


class PuzzleWithRuns(Puzzle):
    """A kind declares `rows` and `cols` as its own fields, and says what a run is."""

    rows: tuple[Any, ...]
    cols: tuple[Any, ...]

    @staticmethod
    @abstractmethod
    def runs_in(line: str) -> Any:
        """The clue that describes a line."""

    @staticmethod
    @abstractmethod
    def in_words(runs: Any) -> str:
        """A line's clue as it is written."""

    def broken_rules(self, rows: Rows) -> Iterator[Violation]:
        words = self.in_words
        for axis, clues, lines in zip(AXES, (self.rows, self.cols), (rows, columns(rows))):
            for index, (clue, found) in enumerate(zip(clues, map(self.runs_in, lines))):
                if found != clue:
                    yield Violation(
                        "runs",
                        f"{axis} {index + 1} has the runs {words(found)}, not {words(clue)}",
                        line_cells(axis, index, self.height, self.width),
                    )

    def clues(self) -> list[Clue]:
        sides = zip(AXES, (self.height, self.width))
        return [Clue.of_line(axis, i) for axis, n in sides for i in range(n)] + super().clues()

    def describe(self, clue: Clue) -> str:
        if clue.type not in AXES:
            return super().describe(clue)
        runs = (self.rows if clue.type == "row" else self.cols)[clue.line]
        return f"{clue.type} {clue.line + 1}'s clue {self.in_words(runs)}"
