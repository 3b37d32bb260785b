"""All that a view needs to know about a grid."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

Cell = tuple[int, int]

_MOST_DRAWN = 5  # equal ships


class Drawing(NamedTuple):
    """A grid and its clues.

    `cells` has a string a row: `?` open, `.` empty, `#` filled, `S` a path's end, and
    `c m t b l r F 7 L J` the parts of ships. `style` is "blocks", "path" or "ships". With a
    `palette`, a filled cell is the name of one of its colours.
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
    palette: Mapping[str, str] | None = None
    row_inks: Sequence[str] = ()  #: for each clue, the colours of its numbers
    col_inks: Sequence[str] = ()
    fleet: Sequence[tuple[Sequence[str], int]] = ()  #: each ship's cells, and how many there are
    noted: frozenset[Cell] = frozenset()  #: more faintly than those that are marked
    has_key: bool = False  #: whether to number the lines and name the colours, for words about them

    @property
    def is_partial(self) -> bool:
        """Whether some cells are open, and some that are not given are settled."""
        open_cells = sum(row.count("?") for row in self.cells)
        return 0 < open_cells < len(self.cells) * len(self.cells[0]) - len(self.givens)

    def inked(self, axis: str) -> list[list[tuple[int, str]]]:
        """The rows' or the columns' clues: each number with its colour's name, or with ""."""
        is_rows = axis == "row"
        clues, inks = (
            (self.row_clues, self.row_inks) if is_rows else (self.col_clues, self.col_inks)
        )
        inks = inks or [""] * len(clues)
        return [[(n, own[i : i + 1]) for i, n in enumerate(x)] for x, own in zip(clues, inks)]

    def ships(self) -> list[tuple[Sequence[str], str]]:
        """The ships to draw. One of which there are many is drawn once, with a word after it."""
        return [
            each
            for ship, number in self.fleet
            for each in ([(ship, "")] * number if number <= _MOST_DRAWN else [(ship, f"x{number}")])
        ]

    def filled(self, r: int, c: int) -> bool:
        """Whether the cell exists and is filled."""
        inside = 0 <= r < len(self.cells) and 0 <= c < len(self.cells[0])
        return inside and self.cells[r][c] not in "?."
