"""A Snake as data, with its rule checker."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar

from ...core.checking import FilledCells, disconnection, filled_sides
from ...core.geometry import FILLED, SIDES, Cell, Rows, place
from ...core.puzzle import Violation
from ...core.tallies import TalliedPuzzle
from ...errors import plural
from ...views.picture import Picture

END = "S"


@dataclass(frozen=True, kw_only=True)
class Snake(TalliedPuzzle):
    """In `grid`, `S` is an end and `#` is a body cell that is no end."""

    kind: ClassVar[str] = "snake"
    symbols: ClassVar[Mapping[str, str]] = {".": "empty cell", "#": "body cell", END: "end"}

    def broken_rules(self, rows: Rows) -> Iterator[Violation]:
        snake = FilledCells(rows)
        yield from self.broken_tallies(rows)
        yield from self._broken_neighbours(snake)
        yield from self._touching(snake)
        yield from disconnection(rows, FILLED, "snake cells")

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

    def picture(self, rows: Sequence[str] | None = None) -> Picture:
        return super().picture(rows)._replace(style="path")
