"""A Snake as data, with its rule checker."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar, Self

from ...core.checking import FilledCells, filled_sides
from ...core.geometry import FILLED, SIDES, Cell, Rows, columns, place
from ...core.limits import MAX_NUMBER
from ...core.puzzle import Clue, Violation
from ...errors import InputError, plural, quoted
from ...rules.rule import Symbol
from ...rules.shading import OnePiece
from ...rules.tallies import TalliedPuzzle
from ...views.picture import Picture

END = "S"
ONE_PIECE = OnePiece(Symbol(FILLED, "snake"), "path")
_LENGTH = Clue("length")


@dataclass(frozen=True, kw_only=True)
class Snake(TalliedPuzzle):
    """In `grid`, `S` is an end and `#` is a body cell that is no end. `length` counts all."""

    kind: ClassVar[str] = "snake"
    symbols: ClassVar[Mapping[str, str]] = {".": "empty cell", "#": "body cell", END: "end"}

    length: int | None = None

    def validate(self) -> tuple[int, int]:
        length = self.length
        if length is not None and not (type(length) is int and 0 <= length <= MAX_NUMBER):
            wanted = f"a whole number from 0 to {MAX_NUMBER:,}"
            raise InputError(f"length must be {wanted}, not {quoted(length)}")
        return super().validate()

    def broken_rules(self, rows: Rows) -> Iterator[Violation]:
        snake = FilledCells(rows)
        yield from self.broken_tallies(rows)
        yield from self._broken_neighbours(snake)
        yield from self._touching(snake)
        yield from ONE_PIECE.check(self, rows)
        if self.length is not None and (found := snake.all.bit_count()) != self.length:
            yield Violation("length", f"the snake has {plural(found, 'cell')}, not {self.length}")

    def _broken_neighbours(self, snake: FilledCells) -> Iterator[Violation]:
        """Two cells are ends, with one filled neighbour. The others have two."""
        one = two = three = 0  # the snake's cells with at least so many filled neighbours
        for step in SIDES:
            beside = snake.at(*step)
            three |= two & beside
            two |= one & beside
            one |= snake.all & beside
        for cell in snake.listed(snake.all & ~one):
            yield Violation("neighbours", f"{place(cell)} has no filled neighbour", (cell,))
        for cell in snake.listed(three):
            message = f"{place(cell)} has more than two filled neighbours"
            yield Violation("neighbours", message, (cell,))

        ends = tuple(snake.listed(one & ~two))
        if len(ends) != 2:
            yield Violation("ends", f"the snake has {plural(len(ends), 'end')}, not 2", ends)
        for cell in ends:
            if self.givens.get(cell) == FILLED:
                yield Violation("given cells", f"the body cell at {place(cell)} is an end", (cell,))

    def _touching(self, snake: FilledCells) -> Iterator[Violation]:
        """Where two filled cells meet at a corner, just one of the two between is filled."""
        for right in (1, -1):
            is_bend = snake.at(0, right) ^ snake.at(1, 0)
            for r, c in snake.listed(snake.all & snake.at(1, right) & ~is_bend):
                other = (r + 1, c + right)
                message = f"{place((r, c))} meets {place(other)} at a corner that is no bend"
                yield Violation("no touching", message, ((r, c), other))

    def symbol(self, rows: Sequence[str], cell: Cell) -> str:
        value = super().symbol(rows, cell)
        return END if value == FILLED and sum(filled_sides(rows, cell)) == 1 else value

    def clues(self) -> list[Clue]:
        return super().clues() + [_LENGTH] * (self.length is not None)

    def describe(self, clue: Clue) -> str:
        return f"the snake's length of {self.length}" if clue == _LENGTH else super().describe(clue)

    def with_all_clues(self, rows: Rows) -> Self:
        across, down = ([line.count(FILLED) for line in lines] for lines in (rows, columns(rows)))
        return self.replace(rows=across, cols=down)

    def without(self, clues: Collection[Clue]) -> Self:
        return super().without(clues).replace(length=None if _LENGTH in clues else self.length)

    def picture(self, rows: Sequence[str] | None = None) -> Picture:
        footnote = "" if self.length is None else f"length: {self.length}"
        return super().picture(rows)._replace(style="path", footnote=footnote)
