"""A Hitori as data, with its rule checker."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress
from typing import ClassVar, Self

from ...core import validate
from ...core.checking import line_cells
from ...core.geometry import EMPTY, Rows, place
from ...core.puzzle import Clue, Puzzle, Violation
from ...errors import InputError
from ...rules.rule import SHADED, UNSHADED
from ...rules.shading import Apart, OnePiece
from ...views.picture import Picture

APART, ONE_PIECE = Apart(SHADED), OnePiece(UNSHADED, "web")

_IS_UNSHADED = bytes.maketrans(b".#", b"\1\0")
#: Its axis and index, its place among the cells in reading order, and its numbers.
_Line = tuple[str, int, slice, tuple[int | None, ...]]


@dataclass(frozen=True, kw_only=True)
class Hitori(Puzzle):
    """`numbers` holds the rows of numbers, with None in a cell that has none."""

    kind: ClassVar[str] = "hitori"
    symbols: ClassVar[Mapping[str, str]] = {".": "unshaded cell", "#": "shaded cell"}

    numbers: tuple[tuple[int | None, ...], ...]

    def validate(self) -> tuple[int, int]:
        given = validate.sequence(self.numbers, "numbers")
        validate.side(len(given), "row")
        rows = tuple(validate.numbers(row, f"row {r}", gaps=True) for r, row in enumerate(given, 1))
        if ragged := validate.ragged_row(rows):
            raise InputError(ragged[1])
        self.store(numbers=rows)
        return len(rows), len(rows[0])

    def broken_rules(self, rows: Rows) -> Iterator[Violation]:
        is_unshaded = "".join(rows).encode().translate(_IS_UNSHADED)
        for axis, index, cells, numbers in self._numbered_lines:
            shown = list(compress(numbers, is_unshaded[cells]))
            if len(set(shown)) < len(shown):
                yield from self._repeats(rows, axis, index, shown)
        yield from APART.check(self, rows)
        if not any(is_unshaded):
            yield Violation("connectivity", "no cell is unshaded")
        yield from ONE_PIECE.check(self, rows)

    @cached_property
    def _numbered_lines(self) -> list[_Line]:
        width = self.width
        rows = [
            ("row", r, slice(r * width, (r + 1) * width), x) for r, x in enumerate(self.numbers)
        ]
        cols = [("column", c, slice(c, None, width), x) for c, x in enumerate(zip(*self.numbers))]
        lines = []
        for axis, index, cells, numbers in rows + cols:
            if None in numbers:  # each blank differs from all else
                numbers = tuple([-i if x is None else x for i, x in enumerate(numbers, 1)])
            if len(set(numbers)) < len(numbers):
                lines.append((axis, index, cells, numbers))
        return lines

    def _repeats(
        self, rows: Rows, axis: str, index: int, shown: list[int | None]
    ) -> Iterator[Violation]:
        for number, times in Counter(shown).items():
            if times > 1:
                cells = tuple(
                    (r, c)
                    for r, c in line_cells(axis, index, self.height, self.width)
                    if self.numbers[r][c] == number and rows[r][c] == EMPTY
                )
                message = f"{number} stays unshaded {times} times in {axis} {index + 1}"
                yield Violation("no repeats", message, cells)

    def clues(self) -> list[Clue]:
        return [
            Clue("number", r, c)
            for r, row in enumerate(self.numbers)
            for c, number in enumerate(row)
            if number is not None
        ] + super().clues()

    def describe(self, clue: Clue) -> str:
        if clue.type != "number":
            return super().describe(clue)
        r, c = clue.cell
        return f"the {self.numbers[r][c]} at {place(clue.cell)}"

    def is_optional(self, clue: Clue) -> bool:
        return True

    def without(self, clues: Collection[Clue]) -> Self:
        blanks = {clue.cell for clue in clues if clue.type == "number"}
        numbers = [
            [None if (r, c) in blanks else number for c, number in enumerate(row)]
            for r, row in enumerate(self.numbers)
        ]
        return super().without(clues).replace(numbers=numbers)

    def picture(self, rows: Sequence[str] | None = None) -> Picture:
        return super().picture(rows)._replace(numbers=self.numbers)
