"""The layers whose clues are more than a number in a cell: texts, lists, arrows, and corners."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from ..core.board import Board
from ..core.clue import Clue
from ..core.geometry import SIDES, UNKNOWN, Cell, place
from ..core.puzzle import Puzzle
from ..errors import InputError, quoted
from ..views.drawing import ARROWS
from ..views.picture import Picture
from .cell_layers import Labels, Numbers
from .layers import per_puzzle

if TYPE_CHECKING:
    from ..notation.tables import Tables

#: The letters for the directions, in the order of `SIDES`.
WAYS = "nesw"
#: From the other signs that people type for them.
_SIGNS = str.maketrans(f"^>v<{ARROWS}urdl", WAYS * 3)


class Texts(Labels):
    """A text in some cells, such as `12+`, which matches a regular expression.

    `wanted` says in words what that `pattern` allows. See `Labels` for the other `settings`.
    """

    def __init__(self, pattern: str, wanted: str, **settings: Any) -> None:
        super().__init__(**{"noun": "clue", **settings})
        self.pattern, self.wanted = pattern, wanted

    def valid_entry(self, written: Any) -> str:
        text = str(written) if type(written) in (int, str) else ""
        if not (text == UNKNOWN or re.fullmatch(self.pattern, text)):
            raise InputError(f"expected {self.wanted}, not {quoted(written)}")
        return text


class NumberLists(Labels):
    """In some cells, a list of up to `longest` digits from 0 to `most`, any of which may be `?`.

    People type a list with its digits run together, as in `113`.
    """

    def __init__(self, most: int, longest: int, **settings: Any) -> None:
        super().__init__(**{"noun": "clue", **settings})
        self.most, self.longest = most, longest

    def valid_entry(self, written: Any) -> tuple[int | str, ...]:
        items = written if isinstance(written, list | tuple) else re.sub("[ ,]", "", str(written))
        texts, allowed = list(map(str, items)), {UNKNOWN, *map(str, range(self.most + 1))}
        if not (0 < len(texts) <= self.longest and allowed.issuperset(texts)):
            wanted = f"up to {self.longest} numbers from 0 to {self.most}, or ?, as in [1, 3] or 13"
            raise InputError(f"expected {wanted}, not {quoted(written)}")
        return tuple(UNKNOWN if text == UNKNOWN else int(text) for text in texts)

    def text_of(self, entry: Any) -> str:
        return " ".join(map(str, entry))

    def typed(self, entry: Any) -> str:
        return "".join(map(str, entry))

    def draw(self, puzzle: Puzzle, picture: Picture) -> Picture:
        lists = {cell: "".join(map(str, entry)) for cell, entry in self.entries(puzzle).items()}
        return picture._replace(labels={**picture.labels, **lists}, has_lists=True)


class Arrows(Numbers):
    """An entry is a number and a direction, as in `2n`; or `?`, for a clue that tells nothing."""

    def _valid_row(self, r: int, row: Sequence[Any]) -> tuple[Any, ...]:
        return Labels._valid_row(self, r, row)  # a plain number is no arrow

    def valid_entry(self, written: Any) -> str:
        text = str(written).lower().translate(_SIGNS)
        if re.fullmatch(r"[?x][nesw]?", text):
            return UNKNOWN
        if match := re.fullmatch(r"(\d{1,4})([nesw])|([nesw])(\d{1,4})", text):
            return f"{int(match[1] or match[4])}{match[2] or match[3]}"
        cause = "has no direction" if text.isdecimal() else "is no clue"
        raise InputError(
            f"{quoted(written)} {cause}; expected a number with n, e, s or w, as in 2n"
        )

    def text_of(self, entry: Any) -> str:
        return str(entry).translate(str.maketrans(WAYS, ARROWS))

    def from_text(self, tables: Tables) -> Any:
        return Labels.from_text(self, tables)

    @per_puzzle
    def known(self, puzzle: Puzzle) -> dict[Cell, Any]:
        """Return each arrow's number by its cell."""
        return {cell: int(x[:-1]) for cell, x in self.entries(puzzle).items() if x != UNKNOWN}

    def ahead(self, puzzle: Puzzle, cell: Cell) -> list[Cell]:
        """Return the cells that an arrow points at."""
        return puzzle.board.ray(cell, SIDES[WAYS.index(self.entries(puzzle)[cell][-1])])

    def describe(self, puzzle: Puzzle, clue: Clue) -> str:
        return f"the arrow {self.known(puzzle)[clue.cell]} at {place(clue.cell)}"


class CornerNumbers(Numbers):
    """A number on some corners. Its table has one row and one column more than the board.

    An entry's place, and a clue's row and column, are those of its `Corner`.
    """

    margin = 1

    def size(self, value: Any) -> tuple[int, int]:
        if min(len(value), len(value[0])) < 2:
            raise InputError(f"{self.key} stand on the corners, so their table is 2x2 or larger")
        return len(value) - 1, len(value[0]) - 1

    def table_size(self, board: Board) -> tuple[int, int]:
        return board.height + 1, board.width + 1

    def cell_of(self, puzzle: Puzzle, clue: Clue) -> Cell:
        return puzzle.board.cells_around(clue.cell)[-1]

    def describe(self, puzzle: Puzzle, clue: Clue) -> str:
        return f"the {self.entries(puzzle)[clue.cell]} at {puzzle.board.corner_name(clue.cell)}"

    def spots(self, puzzle: Puzzle) -> list[Cell]:
        return puzzle.board.corners

    def draw(self, puzzle: Puzzle, picture: Picture) -> Picture:
        texts = {corner: str(number) for corner, number in self.entries(puzzle).items()}
        return picture._replace(on_corners=texts)
