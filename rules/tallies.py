"""Puzzles whose rows and columns may state how many of their cells are filled."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress, repeat
from typing import Self

from ..core import validate
from ..core.checking import line_cells
from ..core.geometry import AXES, FILLED, Rows, columns
from ..core.puzzle import Clue, Puzzle, Violation
from ..encoder.model import Model
from ..errors import plural
from ..views.picture import Picture

Tallies = tuple[int | None, ...]


@dataclass(frozen=True, kw_only=True)
class TalliedPuzzle(Puzzle):
    """`rows` and `cols` hold a tally for each line, or None where it has none."""

    rows: Tallies
    cols: Tallies

    def validate(self) -> tuple[int, int]:
        self.store(
            rows=validate.numbers(self.rows, "rows", gaps=True),
            cols=validate.numbers(self.cols, "cols", gaps=True),
        )
        return len(self.rows), len(self.cols)

    def tallies(self) -> list[tuple[str, int, int]]:
        """Each stated tally, as (axis, index, tally)."""
        return [
            (axis, index, tally)
            for axis, tallies in zip(AXES, (self.rows, self.cols))
            for index, tally in enumerate(tallies)
            if tally is not None
        ]

    @cached_property
    def _are_told(self) -> tuple[bool, ...]:
        return tuple([tally is not None for tally in self.rows + self.cols])

    @cached_property
    def _told(self) -> tuple[int | None, ...]:
        return tuple(compress(self.rows + self.cols, self._are_told))

    def broken_tallies(self, rows: Rows) -> Iterator[Violation]:
        """A violation for each line that does not meet its tally."""
        if not self._told:
            return
        counts = tuple(map(str.count, rows + columns(rows), repeat(FILLED)))
        if tuple(compress(counts, self._are_told)) == self._told:
            return
        for axis, index, tally in self.tallies():
            if (count := counts[index if axis == "row" else self.height + index]) != tally:
                message = f"{axis} {index + 1} has {plural(count, 'filled cell')}, not {tally}"
                yield Violation(
                    "tallies", message, line_cells(axis, index, self.height, self.width)
                )

    def clues(self) -> list[Clue]:
        return [Clue.of_line(axis, index) for axis, index, _ in self.tallies()] + super().clues()

    def describe(self, clue: Clue) -> str:
        if clue.type not in AXES:
            return super().describe(clue)
        tally = (self.rows if clue.type == "row" else self.cols)[clue.line]
        return f"{clue.type} {clue.line + 1}'s tally of {tally}"

    def is_optional(self, clue: Clue) -> bool:
        return True

    def without(self, clues: Collection[Clue]) -> Self:
        rows, cols = (
            [None if Clue.of_line(axis, i) in clues else tally for i, tally in enumerate(tallies)]
            for axis, tallies in zip(AXES, (self.rows, self.cols))
        )
        return super().without(clues).replace(rows=rows, cols=cols)

    def picture(self, rows: Sequence[str] | None = None) -> Picture:
        row_clues, col_clues = (
            [() if tally is None else (tally,) for tally in tallies]
            for tallies in (self.rows, self.cols)
        )
        return super().picture(rows)._replace(row_clues=row_clues, col_clues=col_clues)


# ---- The rule that Snake and Battleships share.


def state_tallies(puzzle: TalliedPuzzle, model: Model) -> None:
    """A tally, where given, is its line's number of filled cells."""
    for axis, index, tally in puzzle.tallies():
        cells = model.filled.line(axis, index)
        model.count("tallies", cells, tally, tally, model.when_line(axis, index))


def stated_totals(puzzle: TalliedPuzzle, model: Model) -> list[int]:
    """How many cells are filled: by the rows, and by the columns, if each has a firm tally."""
    sides = model.firm((puzzle.rows, puzzle.cols))
    return [sum(filter(None, tallies)) for tallies in sides if None not in tallies]
