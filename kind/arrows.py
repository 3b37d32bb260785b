"""The layer of numbers that point one way."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Any

from ..core import validate
from ..core.clue import Clue
from ..core.geometry import SIDES, UNKNOWN, Cell, place
from ..core.puzzle import Puzzle
from ..core.validate import BLANKS
from ..errors import InputError, quoted
from ..views.drawing import ARROWS
from ..views.picture import Picture
from .cell_layers import Numbers
from .layers import entries_of, per_puzzle, table_of

if TYPE_CHECKING:
    from ..notation.tables import Tables

#: The letters for the directions, in the order of `SIDES`.
WAYS = "nesw"
#: From the other signs that people type for them.
_SIGNS = str.maketrans(f"^>v<{ARROWS}urdl", WAYS * 3)


class Arrows(Numbers):
    """An entry is a number and a direction, as in `2n`; or `?`, for a clue that tells nothing."""

    def valid(self, value: Any) -> Any:
        table = validate.table(value, self.key)
        written = entries_of(table).items()
        arrows = {cell: self._arrow(entry, cell) for cell, entry in written if entry not in BLANKS}
        return table_of(arrows, len(table), len(table[0]))

    def _arrow(self, entry: object, cell: Cell) -> str:
        text = str(entry).lower().translate(_SIGNS)
        if re.fullmatch(r"[?x][nesw]?", text):
            return UNKNOWN
        if match := re.fullmatch(r"(\d{1,4})([nesw])|([nesw])(\d{1,4})", text):
            return f"{int(match[1] or match[4])}{match[2] or match[3]}"
        cause = "has no direction" if text.isdecimal() else "is no clue"
        wanted = "a number with n, e, s or w, as in 2n"
        raise InputError(f"{self.key}, {place(cell)}: {quoted(entry)} {cause}; expected {wanted}")

    def from_text(self, tables: Tables) -> Any:
        return tables.take(str)

    @per_puzzle
    def known(self, puzzle: Puzzle) -> dict[Cell, Any]:
        """Return each arrow's number by its cell."""
        return {cell: int(x[:-1]) for cell, x in self.entries(puzzle).items() if x != UNKNOWN}

    def ahead(self, puzzle: Puzzle, cell: Cell) -> list[Cell]:
        """Return the cells that an arrow points at."""
        return puzzle.board.ray(cell, SIDES[WAYS.index(self.entries(puzzle)[cell][-1])])

    def describe(self, puzzle: Puzzle, clue: Clue) -> str:
        return f"the arrow {self.known(puzzle)[clue.cell]} at {place(clue.cell)}"

    def draw(self, puzzle: Puzzle, picture: Picture) -> Picture:
        signs = str.maketrans(WAYS, ARROWS)
        labels = {cell: entry.translate(signs) for cell, entry in self.entries(puzzle).items()}
        return picture._replace(labels=labels)
