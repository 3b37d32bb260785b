"""A nonogram as data, with its rule checker."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar

from ...core import validate
from ...core.checking import line_cells
from ...core.geometry import AXES, Rows, columns, runs
from ...core.puzzle import Clue, Puzzle, Violation
from ...views.picture import Picture

Runs = tuple[int, ...]


@dataclass(frozen=True, kw_only=True)
class Nonogram(Puzzle):
    """`rows` and `cols` hold each line's run lengths, from the left and from the top."""

    kind: ClassVar[str] = "nonogram"

    rows: tuple[Runs, ...]
    cols: tuple[Runs, ...]

    def validate(self) -> tuple[int, int]:
        self.store(rows=_valid(self.rows, "rows", "row"), cols=_valid(self.cols, "cols", "column"))
        return len(self.rows), len(self.cols)

    def broken_rules(self, rows: Rows) -> Iterator[Violation]:
        for axis, clues, lines in zip(AXES, (self.rows, self.cols), (rows, columns(rows))):
            for index, (clue, found) in enumerate(zip(clues, map(runs, lines))):
                if found != clue:
                    yield Violation(
                        "runs",
                        f"{axis} {index + 1} has the runs {_words(found)}, not {_words(clue)}",
                        line_cells(axis, index, self.height, self.width),
                    )

    def clues(self) -> list[Clue]:
        sides = zip(AXES, (self.height, self.width))
        return [Clue.of_line(axis, i) for axis, n in sides for i in range(n)] + super().clues()

    def describe(self, clue: Clue) -> str:
        if clue.type not in AXES:
            return super().describe(clue)
        lengths = (self.rows if clue.type == "row" else self.cols)[clue.line]
        return f"{clue.type} {clue.line + 1}'s clue {_words(lengths)}"

    def picture(self, rows: Sequence[str] | None = None) -> Picture:
        row_clues, col_clues = ([c or (0,) for c in clues] for clues in (self.rows, self.cols))
        return super().picture(rows)._replace(row_clues=row_clues, col_clues=col_clues, ruled=5)


def _valid(clues: object, key: str, axis: str) -> tuple[Runs, ...]:
    lines = validate.sequence(clues, key)
    validate.side(len(lines), axis)
    return tuple([validate.numbers(c, f"{axis} {i}", least=1) for i, c in enumerate(lines, 1)])


def _words(lengths: Runs) -> str:
    return " ".join(map(str, lengths)) or "0"
