"""The forms that an answer takes: shading, symbols, digits or diagonals in its cells.

Only `check` reads a written answer, so each form imports its reader when it is asked to.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from string import ascii_uppercase
from typing import TYPE_CHECKING, Any

from ..core.geometry import DIGITS, EMPTY, FILLED, UNKNOWN, Cell, Rows, value_of
from ..core.layout import Layout, cell_layout, two_symbol_layout
from ..core.puzzle import Puzzle
from ..core.validate import BLANKS
from ..core.words import indefinite
from ..errors import InputError, OptionError, quoted
from ..notation.document import choice
from ..views.icons import Icon, icon_named
from ..views.picture import Picture
from .rule import SHADED, UNSHADED, Symbol

if TYPE_CHECKING:
    from ..notation.document import Document
    from ..notation.tables import Table, Tables
    from ..notation.written import WrittenAnswer


FALLING, RISING = "\\", "/"


class AnswerForm:
    """What the places of an answer may hold, and how that is named, drawn and read."""

    #: How pictures draw it, as `Picture.style` lists, and the `icon` that a filled cell shows
    #: there, if any.
    style = "blocks"
    icon: Icon | None = None
    #: How pictures draw those symbols that do not show as they are.
    glyphs: Mapping[str, Icon] = {}
    #: The word for each of the grid's symbols, as in "row 1, column 2 is shaded".
    words: Mapping[str, str] = {}

    def layout(self, height: int, width: int) -> Layout:
        """Return the layout on a board of this size."""
        return cell_layout(height, width)

    def word_for(self, symbol: str) -> str:
        """For steps: return the word for a symbol, as in "is shaded". `#` means any but `.`."""
        return self.words.get(symbol) or {FILLED: "filled", EMPTY: "empty"}.get(symbol, symbol)

    def names(self, layout: Layout) -> Mapping[str, str]:
        """Return each symbol that a place can be given as, with what such a place is called."""
        return {letter: f"{word} cell" for letter, word in self.words.items()}

    def numbers(self, layout: Layout) -> Mapping[str, int]:
        """Return the number that stands for each symbol in an array, if the array has numbers."""
        return {}

    def edges(self, puzzle: Puzzle, rows: Rows) -> list[tuple[Cell, Cell]]:
        """Return each line of an answer, as the two points that it joins."""
        raise OptionError(f"the answer of {indefinite(puzzle.kind)} has no lines")

    def givens(self, grid: Any) -> Any:
        """Return the rows of given cells, from the forms in which people write them."""
        return _in_symbols(grid, _one_symbol, "")

    def typed_givens(self, tables: Tables) -> Any:
        """Return the given cells in the next table of a typed puzzle."""
        return ["".join(row) for row in tables.take(str)]

    def shown(self, puzzle: Puzzle, rows: Sequence[str] | None) -> Sequence[str]:
        """Return the cells of a picture with these rows drawn in, or else with the given cells."""
        layout = puzzle.answer_layout
        return rows or layout.rows(layout.grid(puzzle.given_rows))

    def annotated(self, puzzle: Puzzle, picture: Picture) -> Picture:
        """Return a picture with whatever else people write into such an answer."""
        return picture

    def collected(self, table: Table) -> Rows:
        """Return the solution that a puzzlekit collection states in this table."""
        return tuple("".join(EMPTY if x in BLANKS else x for x in row) for row in table)

    def read(self, document: Document, puzzle: Puzzle) -> WrittenAnswer:
        """Return the answer that a file proposes."""
        from ..notation.written import read_beside_clues

        return read_beside_clues(document, puzzle)


class Shading(AnswerForm):
    """Each cell is `#` or `.`.

    In a collection, a filled cell is one of the letters of `collected_as`. With None there, it is
    anything but a dash.
    """

    def __init__(
        self, filled: Symbol = SHADED, empty: Symbol = UNSHADED, collected_as: str | None = "x"
    ) -> None:
        self.words, self._collected_as = dict([filled, empty]), collected_as

    def numbers(self, layout: Layout) -> Mapping[str, int]:
        return {EMPTY: 0, FILLED: 1}

    def collected(self, table: Table) -> Rows:
        letters = self._collected_as

        def symbol(cell: str) -> str:
            is_filled = cell != "-" if letters is None else cell in letters
            return FILLED if is_filled else EMPTY

        return tuple("".join(map(symbol, row)) for row in table)


class Objects(Shading):
    """Each cell is empty, or has an object such as a star, which is its `#`.

    Pictures show the object as its `icon`, or else as the built-in icon of that name.
    """

    icon: Icon

    def __init__(self, noun: str, collected_as: str = "x", icon: Icon | None = None) -> None:
        super().__init__(Symbol(FILLED, f"a {noun}"), Symbol(EMPTY, "empty"), collected_as)
        self.noun, self.icon = noun, icon or icon_named(noun, FILLED)

    def names(self, layout: Layout) -> Mapping[str, str]:
        return {**super().names(layout), FILLED: self.noun}


class Parts(Shading):
    """Each cell is `#` or `.`, and a filled one is some part of a shape, such as the end of a ship.

    `names` has every symbol that a cell can be given as. The kind's `symbol` says which part a
    cell of a solution is, and pictures draw the parts in their `style`.
    """

    def __init__(self, filled: Symbol, empty: Symbol, names: Mapping[str, str], style: str) -> None:
        super().__init__(filled, empty, collected_as=None)
        self._names, self.style = names, style

    def names(self, layout: Layout) -> Mapping[str, str]:
        return self._names

    def edges(self, puzzle: Puzzle, rows: Rows) -> list[tuple[Cell, Cell]]:
        """A shape's cells are joined across the sides that they share."""
        pairs = sorted(puzzle.board.inner_edges.values())
        return [pair for pair in pairs if all(rows[r][c] == FILLED for r, c in pair)]

    def shown(self, puzzle: Puzzle, rows: Sequence[str] | None) -> Sequence[str]:
        if rows is None:
            return puzzle.given_rows
        if UNKNOWN not in "".join(rows):
            return puzzle.spell(rows)
        # While some cells are open, only a given cell is known to be a certain part.
        return tuple(
            "".join(part if x == FILLED and part not in "?." else x for x, part in zip(row, given))
            for row, given in zip(rows, puzzle.given_rows)
        )


class Binary(AnswerForm):
    """Each cell is `0` or `1`."""

    style = "symbols"
    words = {FILLED: "1", EMPTY: "0"}

    def layout(self, height: int, width: int) -> Layout:
        return two_symbol_layout(height, width, "1", "0")

    def names(self, layout: Layout) -> Mapping[str, str]:
        return {"0": "0", "1": "1"}

    def numbers(self, layout: Layout) -> Mapping[str, int]:
        return {"0": 0, "1": 1}

    def givens(self, grid: Any) -> Any:
        return _in_symbols(grid, lambda x: UNKNOWN if x in (None, *BLANKS) else str(x), "01?")

    def typed_givens(self, tables: Tables) -> Any:
        """The two symbols are 0 and 1, or else 1 and 2, or O and X. A third is the blank."""
        used = {cell.lower() for cell in tables.peek()}
        symbols = {"0": "0", "1": "1"}
        if tables.has_size or ("2" in used and "0" not in used and used & {*BLANKS}):
            symbols = {"1": "0", "2": "1"}
        elif "o" in used:
            symbols = {"o": "0", "x": "1"}

        def symbol(cell: str) -> str:
            if cell.lower() not in (*symbols, *BLANKS, UNKNOWN):
                raise InputError(f"expected {', '.join(symbols)} or a blank, not {quoted(cell)}")
            return symbols.get(cell.lower(), UNKNOWN)

        return tables.take(symbol, [x for x in "2xX*" if x.lower() not in symbols])

    def collected(self, table: Table) -> Rows:
        """Collections write 1 and 2."""
        return tuple("".join("1" if x == "2" else "0" for x in row) for row in table)

    def read(self, document: Document, puzzle: Puzzle) -> WrittenAnswer:
        from ..notation.written import read_bits

        return read_bits(document, puzzle)


class Diagonals(AnswerForm):
    """Each cell has one of its two diagonals: `\\`, which falls, or `/`, which rises."""

    style = "diagonals"
    words = {FILLED: "a falling line", EMPTY: "a rising line"}

    def layout(self, height: int, width: int) -> Layout:
        return two_symbol_layout(height, width, FALLING, RISING)

    def names(self, layout: Layout) -> Mapping[str, str]:
        return {FALLING: "falling line", RISING: "rising line"}

    def edges(self, puzzle: Puzzle, rows: Rows) -> list[tuple[Cell, Cell]]:
        return [
            ((r, c), (r + 1, c + 1)) if rows[r][c] == FALLING else ((r, c + 1), (r + 1, c))
            for r, c in puzzle.board.cells
        ]

    def read(self, document: Document, puzzle: Puzzle) -> WrittenAnswer:
        from ..notation.drawings import read_diagonals

        return read_diagonals(document, puzzle)


class Symbols(AnswerForm):
    """Each cell holds one of the kind's own symbols or, unless the answer `is_full`, is empty."""

    style = "symbols"

    def __init__(
        self, *symbols: Symbol, is_full: bool = False, glyphs: Mapping[str, Icon] = {}
    ) -> None:
        self.glyphs = glyphs
        self.letters, self.is_full = "".join(letter for letter, _ in symbols), is_full
        self.words = dict(symbols) if is_full else dict(symbols) | {EMPTY: "empty"}

    def layout(self, height: int, width: int) -> Layout:
        return cell_layout(height, width, self.letters, self.is_full)


class Digits(AnswerForm):
    """Each cell holds a digit from 1 up to the board's longer side. From 10 on, it is a letter.

    A kind with other digits, or with empty cells, overrides its `answer_layout`.
    """

    style = "symbols"

    def layout(self, height: int, width: int) -> Layout:
        if max(height, width) > len(DIGITS):
            raise InputError(f"digits go up to {len(DIGITS)}, and so does a side")
        return cell_layout(height, width, DIGITS[: max(height, width)], True)

    def names(self, layout: Layout) -> Mapping[str, str]:
        names = {digit: digit for digit in layout.symbols}
        return names if layout.is_full else names | {EMPTY: "empty cell"}

    def numbers(self, layout: Layout) -> Mapping[str, int]:
        return {symbol: value_of(symbol) for symbol in layout.written}

    def givens(self, grid: Any) -> Any:
        """A row is a string or a list of numbers, and a blank is `.`, `0` or null as well."""
        return _in_symbols(grid, digit, DIGITS + UNKNOWN)

    def typed_givens(self, tables: Tables) -> Any:
        """The whole table shows its alphabet: from 1, from 0, or from A."""
        used, side = {cell.upper() for cell in tables.peek()}, tables.width
        if side > len(DIGITS):
            raise InputError(f"digits go up to {len(DIGITS)}, and so does a side")
        written = used - {*BLANKS, UNKNOWN, "*"}
        if side < DIGITS.index("X") and "X" in used:
            written.remove("X")
        alphabet = None
        if written and written <= set(ascii_uppercase[:side]) and written - set(DIGITS[:side]):
            alphabet = list(ascii_uppercase[:side])
        elif "0" in written and written != used and not written & {DIGITS[side - 1], str(side)}:
            is_decimal = any(len(cell) > 1 for cell in written)
            alphabet = [*map(str, range(side))] if is_decimal else ["0", *DIGITS[: side - 1]]
        blanks = used - written
        if alphabet and alphabet[0] == "0" and side < 10 and tables.repeats("0"):
            alphabet = None  # then it is one more blank
        if not alphabet:
            return tables.take(lambda cell: UNKNOWN if cell.upper() in blanks else digit(cell))
        shown = f"{alphabet[0]} to {alphabet[-1]} are read, and shown, as 1 to {DIGITS[side - 1]}"
        tables.assumptions.append(f"the symbols {shown}")
        renamed = dict(zip(alphabet, DIGITS)) | dict.fromkeys(blanks, UNKNOWN)
        return tables.take(lambda cell: choice(renamed, cell.upper(), "the cell"))

    def collected(self, table: Table) -> Rows:
        return tuple(row.replace(UNKNOWN, EMPTY) for row in self.givens(table))

    def read(self, document: Document, puzzle: Puzzle) -> WrittenAnswer:
        from ..notation.written import read_digits

        return read_digits(document, puzzle)


class OwnDigits(Digits):
    """Digits whose range does not follow from the board's side, so the kind has its own layout."""

    def typed_givens(self, tables: Tables) -> Any:
        return tables.take(digit, ["x", "X"])


def digit(cell: object) -> str:
    """Return the digit for a number or a letter, and `?` for a blank."""
    text = "" if cell is None else str(cell).upper()
    if text in (*BLANKS, UNKNOWN, "0", "*"):
        return UNKNOWN
    if re.fullmatch(r"\d{1,3}", text) and 0 < int(text) <= len(DIGITS):
        return DIGITS[int(text) - 1]
    if len(text) != 1:
        raise InputError(f"expected a digit or a blank, not {quoted(cell)}")
    return text


def _one_symbol(cell: object) -> str:
    if cell is None:
        return UNKNOWN
    if not (isinstance(cell, str) and len(cell) == 1):
        raise InputError(f"grid: a given cell is one character, such as #, not {quoted(cell)}")
    return cell


def _in_symbols(grid: Any, symbol: Callable[[Any], str], plain: str) -> Any:
    """Return a table with each cell as its `symbol`. What is no table is left for validation."""

    def spelled(row: Any) -> Any:
        is_plain = isinstance(row, str) and not row.strip(plain)
        if is_plain or not isinstance(row, str | list | tuple):
            return row
        return "".join(map(symbol, row))

    return list(map(spelled, grid)) if isinstance(grid, list | tuple) else grid
