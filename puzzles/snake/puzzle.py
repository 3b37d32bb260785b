"""Snake: one path that never touches itself."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar

from ...core.checking import disconnection
from ...core.geometry import FILLED, Cell, Rows, bit_cells, filled_sides, place, to_bits
from ...core.puzzle import Violation
from ...core.tallies import TalliedPuzzle
from ...errors import plural

if TYPE_CHECKING:
    from ...views.picture import Picture

END = "S"


@dataclass(frozen=True, kw_only=True)
class Snake(TalliedPuzzle):
    """In `grid`, `S` is an end and `#` is a body cell that is no end."""

    kind: ClassVar[str] = "snake"
    symbols: ClassVar[Mapping[str, str]] = {".": "empty cell", "#": "body cell", END: "end"}

    def broken_rules(self, rows: Rows) -> Iterator[Violation]:
        yield from self.broken_tallies(rows)
        snake, down = to_bits(rows), self.width + 1

        one = two = three = 0  # the snake's cells with at least so many filled neighbours
        for beside in (snake << 1, snake >> 1, snake << down, snake >> down):
            three |= two & beside
            two |= one & beside
            one |= snake & beside
        for cell in bit_cells(snake & ~one, self.width):
            yield Violation("neighbours", f"{place(cell)} has no filled neighbour", (cell,))
        for cell in bit_cells(three, self.width):
            message = f"{place(cell)} has more than two filled neighbours"
            yield Violation("neighbours", message, (cell,))

        ends = tuple(bit_cells(one & ~two, self.width))
        if len(ends) != 2:
            yield Violation("ends", f"the snake has {plural(len(ends), 'end')}, not 2", ends)
        for cell in ends:
            if self.givens.get(cell) == FILLED:
                yield Violation("given cells", f"the body cell at {place(cell)} is an end", (cell,))

        for step, beside in ((1, snake >> 1), (-1, snake << 1)):
            one_between = beside ^ (snake >> down)
            for r, c in bit_cells(snake & (snake >> (down + step)) & ~one_between, self.width):
                other = (r + 1, c + step)
                message = f"{place((r, c))} meets {place(other)} at a corner that is no bend"
                yield Violation("no touching", message, ((r, c), other))

        yield from disconnection(rows, FILLED, "snake cells")

    def symbol(self, rows: Sequence[str], cell: Cell) -> str:
        value = super().symbol(rows, cell)
        return END if value == FILLED and sum(filled_sides(rows, cell)) == 1 else value

    def picture(self, rows: Sequence[str] | None = None) -> Picture:
        return super().picture(rows)._replace(style="path")
