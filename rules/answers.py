"""The forms that an answer takes: shading, symbols, digits, or a drawing."""

from collections.abc import Mapping
from itertools import product
from typing import Any

from ..core.geometry import DIGITS, EMPTY, FILLED, UNKNOWN, Rows
from ..core.layout import Layout, cell_layout, lattice_layout
from ..core.parsing.tables import BLANKS, Table
from ..errors import InputError, quoted
from .rule import SHADED, UNSHADED, Symbol
from .written import read_beside_clues, read_digits, read_drawing


class Shading:
    """Each cell is `#` or `.`. The other forms build on this one."""

    style = "blocks"  #: of its pictures
    read = staticmethod(read_beside_clues)  #: for `check`

    def __init__(self, filled: Symbol = SHADED, empty: Symbol = UNSHADED) -> None:
        self.words = dict([filled, empty])

    def layout(self, height: int, width: int) -> Layout:
        """The layout on a board of this size."""
        return cell_layout(height, width)

    def names(self, layout: Layout) -> Mapping[str, str]:
        """What a given place with each symbol is called."""
        return {letter: f"{word} cell" for letter, word in self.words.items()}

    def givens(self, grid: Any) -> Any:
        """The rows of given cells, from the forms in which people write them."""
        return grid

    def stated(self, table: Table) -> Rows:
        """A solution as a puzzlekit collection states it."""
        return tuple("".join(EMPTY if x in BLANKS else FILLED for x in row) for row in table)


class Symbols(Shading):
    """Each cell holds one of the kind's own symbols or, unless the answer `is_full`, is empty."""

    style = "symbols"

    def __init__(self, *symbols: Symbol, is_full: bool = False) -> None:
        self.letters, self.is_full = "".join(letter for letter, _ in symbols), is_full
        self.words = dict(symbols) | ({} if is_full else {EMPTY: "empty"})

    def layout(self, height: int, width: int) -> Layout:
        return cell_layout(height, width, self.letters, self.is_full)

    def stated(self, table: Table) -> Rows:
        return tuple("".join(EMPTY if x in BLANKS else x for x in row) for row in table)


class Digits(Shading):
    """Each cell holds a digit from 1 up to the board's longer side."""

    style = "symbols"
    read = staticmethod(read_digits)

    def __init__(self) -> None:
        self.words = {}

    def layout(self, height: int, width: int) -> Layout:
        if max(height, width) > len(DIGITS):
            raise InputError(f"digits go up to {len(DIGITS)}, and so does a side")
        return cell_layout(height, width, DIGITS[: max(height, width)], True)

    def names(self, layout: Layout) -> Mapping[str, str]:
        return {digit: digit for digit in layout.symbols}

    def givens(self, grid: Any) -> Any:
        """A row is a string or a list of numbers, and a blank is `.`, `0` or null as well."""
        if not isinstance(grid, list | tuple):
            return grid
        return ["".join(map(digit, x)) if isinstance(x, list | tuple | str) else x for x in grid]

    def stated(self, table: Table) -> Rows:
        return tuple(row.replace(UNKNOWN, EMPTY) for row in self.givens(table))


def digit(cell: object) -> str:
    """The digit for a number or a letter, and `?` for a blank."""
    text = "" if cell is None else str(cell).upper()
    if text in (*BLANKS, UNKNOWN, "0", "*"):
        return UNKNOWN
    if text.isdecimal() and len(text) < 4 and 0 < int(text) <= len(DIGITS):
        return DIGITS[int(text) - 1]
    if len(text) != 1:
        raise InputError(f"expected a digit or a blank, not {quoted(cell)}")
    return text


class Fences(Shading):
    """A drawing of lines along the cells' sides."""

    style = "fences"
    read = staticmethod(read_drawing)

    def __init__(self) -> None:
        self.words = {FILLED: "drawn", EMPTY: "left out"}

    def layout(self, height: int, width: int) -> Layout:
        return lattice_layout(height, width, self.style == "fences")

    def names(self, layout: Layout) -> Mapping[str, str]:
        return {"-": "line", "|": "line", EMPTY: "cross"}

    def stated(self, table: Table) -> Rows:
        """The table has each cell's piece, and a line parts two that differ."""
        layout = self.layout(len(table), len(table[0]))
        cells = product(range(len(table)), range(len(table[0])))
        piece = {(2 * r + 1, 2 * c + 1): table[r][c] for r, c in cells if table[r][c] not in BLANKS}
        pairs = (
            [(r - 1, c), (r + 1, c)] if c % 2 else [(r, c - 1), (r, c + 1)]
            for r, c in layout.places
        )
        return layout.rows("".join(".#"[piece.get(a) != piece.get(b)] for a, b in pairs))


class Links(Fences):
    """A drawing of lines from one cell's centre to the next."""

    style = "links"
