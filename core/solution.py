"""A checked grid, together with its puzzle."""

from __future__ import annotations

from dataclasses import dataclass, field

from .geometry import Rows
from .puzzle import Puzzle


@dataclass(frozen=True, slots=True)
class Solution:
    """`rows` are strings of `#` (snake, filled, ship, shaded) or colours, and `.`."""

    puzzle: Puzzle = field(repr=False, hash=False)
    rows: Rows

    def __str__(self) -> str:
        return self.puzzle.picture(self.rows).text()

    def _repr_svg_(self) -> str:
        return self.puzzle.picture(self.rows).svg()
