"""A nonogram as data, with its rule checker."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from ...core import validate
from ...core.geometry import FILLED, runs
from ...rules.runs.clues import PuzzleWithRuns
from ...views.picture import Picture

Runs = tuple[int, ...]


@dataclass(frozen=True, kw_only=True)
class Nonogram(PuzzleWithRuns):
    """`rows` and `cols` hold each line's run lengths, from the left and from the top."""

    kind: ClassVar[str] = "nonogram"

    rows: tuple[Runs | None, ...]
    cols: tuple[Runs | None, ...]

    def validate(self) -> tuple[int, int]:
        self.store(rows=_valid(self.rows, "rows", "row"), cols=_valid(self.cols, "cols", "column"))
        return len(self.rows), len(self.cols)

    runs_in = staticmethod(runs)

    @staticmethod
    def in_words(runs: Runs) -> str:
        return " ".join(map(str, runs)) or "0"

    @staticmethod
    def blocks_of(clue: Runs) -> tuple[Runs, str]:
        return clue, FILLED * len(clue)

    @staticmethod
    def totals(clues: Sequence[Runs]) -> dict[str, int]:
        return {FILLED: sum(map(sum, clues))}

    def picture(self, rows: Sequence[str] | None = None) -> Picture:
        sides = self.rows, self.cols
        row_clues, col_clues = ([() if c is None else c or (0,) for c in x] for x in sides)
        return super().picture(rows)._replace(row_clues=row_clues, col_clues=col_clues, ruled=5)


def _valid(clues: object, key: str, axis: str) -> tuple[Runs | None, ...]:
    lines = validate.sequence(clues, key)
    validate.side(len(lines), axis)
    numbered = enumerate(lines, 1)
    return tuple([c if c is None else validate.numbers(c, f"{axis} {i}", 1) for i, c in numbered])
