"""The forms that an answer takes: shading, symbols, digits, or a drawing."""

from collections.abc import Callable, Mapping
from itertools import product
from typing import Any

from ..core.geometry import DIGITS, EMPTY, FILLED, SIDES, UNKNOWN, Rows
from ..core.layout import Layout, bit_layout, cell_layout, lattice_layout
from ..core.parsing.tables import BLANKS, Table
from ..errors import InputError, quoted
from .rule import SHADED, UNSHADED, Symbol
from .written import read_beside_clues, read_bits, read_digits, read_drawing


class Shading:
    """Each cell is `#` or `.`. The other forms build on this one.

    Pictures show `#` as its `icon`, if any. In a collection, it is any letter of `stated_as`.
    """

    style, icon = "blocks", ""  #: of its pictures
    read = staticmethod(read_beside_clues)  #: for `check`

    def __init__(
        self,
        filled: Symbol = SHADED,
        empty: Symbol = UNSHADED,
        icon: str = "",
        stated_as: str = "x",
    ) -> None:
        self.words, self.icon, self._stated_as = dict([filled, empty]), icon, stated_as

    def layout(self, height: int, width: int) -> Layout:
        """The layout on a board of this size."""
        return cell_layout(height, width)

    def names(self, layout: Layout) -> Mapping[str, str]:
        """What a given place with each symbol is called."""
        names = {letter: f"{word} cell" for letter, word in self.words.items()}
        return names | {FILLED: self.icon} if self.icon else names

    def givens(self, grid: Any) -> Any:
        """The rows of given cells, from the forms in which people write them."""
        return grid

    def stated(self, table: Table) -> Rows:
        """A solution as a puzzlekit collection states it."""
        return tuple("".join(".#"[x in self._stated_as] for x in row) for row in table)


class Objects(Shading):
    """Each cell is empty, or has an object such as a star, which is its `#`."""

    def __init__(self, noun: str, stated_as: str = "x") -> None:
        super().__init__(Symbol(FILLED, f"a {noun}"), Symbol(EMPTY, "empty"), noun, stated_as)


class Binary(Shading):
    """Each cell is `0` or `1`."""

    style = "symbols"
    read = staticmethod(read_bits)

    def __init__(self) -> None:
        self.words = {FILLED: "1", EMPTY: "0"}

    def layout(self, height: int, width: int) -> Layout:
        return bit_layout(height, width)

    def names(self, layout: Layout) -> Mapping[str, str]:
        return {"0": "0", "1": "1"}

    def givens(self, grid: Any) -> Any:
        return _in_symbols(grid, lambda x: UNKNOWN if x in (None, *BLANKS) else str(x), "01?")

    def stated(self, table: Table) -> Rows:
        return tuple("".join("01"[x == "2"] for x in row) for row in table)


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
    """Each cell holds a digit from 1 up to the board's longer side.

    A kind with other digits, or with empty cells, overrides its `answer_layout`.
    """

    style = "symbols"
    read = staticmethod(read_digits)

    def __init__(self) -> None:
        self.words = {}

    def layout(self, height: int, width: int) -> Layout:
        if max(height, width) > len(DIGITS):
            raise InputError(f"digits go up to {len(DIGITS)}, and so does a side")
        return cell_layout(height, width, DIGITS[: max(height, width)], True)

    def names(self, layout: Layout) -> Mapping[str, str]:
        return {x: x for x in layout.symbols} | ({} if layout.is_full else {EMPTY: "empty cell"})

    def givens(self, grid: Any) -> Any:
        """A row is a string or a list of numbers, and a blank is `.`, `0` or null as well."""
        return _in_symbols(grid, digit, DIGITS + UNKNOWN)

    def stated(self, table: Table) -> Rows:
        return tuple(row.replace(UNKNOWN, EMPTY) for row in self.givens(table))


def _in_symbols(grid: Any, symbol: Callable[[Any], str], plain: str) -> Any:
    def spelled(row: Any) -> Any:
        is_done = (
            not row.strip(plain) if isinstance(row, str) else not isinstance(row, list | tuple)
        )
        return row if is_done else "".join(map(symbol, row))

    return list(map(spelled, grid)) if isinstance(grid, list | tuple) else grid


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
        self.words = {FILLED: "drawn", EMPTY: "crossed out"}

    def layout(self, height: int, width: int) -> Layout:
        return lattice_layout(height, width, True)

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
    """A drawing of lines from one cell's centre to the next. See `Lattice` for the options."""

    style = "links"

    def __init__(self, shades: bool = False, doubles: bool = False) -> None:
        super().__init__()
        self.shades, self.doubles = shades, doubles
        self.words |= {"-": "single", "=": "double", EMPTY: "absent"} if doubles else {}

    def layout(self, height: int, width: int) -> Layout:
        return lattice_layout(height, width, False, self.shades, self.doubles)

    def names(self, layout: Layout) -> Mapping[str, str]:
        names = {**super().names(layout), "=": "double line", "H": "double line"}
        return {x: names.get(x, "shaded cell") for x in layout.written}

    def stated(self, table: Table) -> Rows:
        """A cell has the ways that its line goes, as in `ne`; or a bridge; or `x` for shading."""
        drawing = [[EMPTY] * (2 * len(table[0]) + 1) for _ in range(2 * len(table) + 1)]
        for r, c in product(range(len(table)), range(len(table[0]))):
            ways, lines = _BRIDGES.get(table[r][c], (table[r][c], "-|"))
            drawing[2 * r + 1][2 * c + 1] = FILLED if ways == "x" else EMPTY
            for way, (down, right) in zip("nesw", SIDES):
                if way in ways:
                    drawing[2 * r + 1 + down][2 * c + 1 + right] = lines[down]
        return tuple(map("".join, drawing))


_BRIDGES = {"1": ("ew", "-|"), "2": ("ew", "=H"), "a": ("ns", "-|"), "b": ("ns", "=H")}
