"""All that a view needs to know about a grid."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

Cell = tuple[int, int]


class Drawing(NamedTuple):
    """A grid and its clues.

    `cells` has a string a row: `?` open, `.` empty, `#` filled, `S` a path's end, and
    `c m t b l r` the parts of ships. `style` is "blocks", "path" or "ships".
    """

    cells: Sequence[str]
    givens: frozenset[Cell] = frozenset()
    title: str = ""
    style: str = "blocks"
    row_clues: Sequence[Sequence[int]] = ()
    col_clues: Sequence[Sequence[int]] = ()
    numbers: Sequence[Sequence[int | None]] = ()
    ruled: int = 0  #: every so many grid lines, one is heavier
    footnote: str = ""
    marked: frozenset[Cell] = frozenset()
    marked_rows: frozenset[int] = frozenset()
    marked_cols: frozenset[int] = frozenset()

    def filled(self, r: int, c: int) -> bool:
        """Whether the cell exists and is filled."""
        inside = 0 <= r < len(self.cells) and 0 <= c < len(self.cells[0])
        return inside and self.cells[r][c] not in "?."
