"""The form of an answer that has more numbers than there are digits."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from ..core.geometry import EMPTY, FILLED, NUMERALS, UNKNOWN, Rows, value_of
from ..core.layout import Layout, number_layout
from ..core.puzzle import Puzzle
from ..core.validate import BLANKS
from ..errors import InputError, quoted
from ..views.icons import Icon
from .answers import AnswerForm

if TYPE_CHECKING:
    from ..notation.document import Document
    from ..notation.tables import Table
    from ..notation.written import WrittenAnswer

_WALLS = FILLED, "x", "X"


class Numerals(AnswerForm):
    """Each cell holds a number from 1 up to the number of cells.

    In the rows it is one of the `NUMERALS`. Pictures, words, arrays and `check` have the number.
    """

    style = "symbols"
    glyphs = {symbol: Icon(str(n), str(n)) for n, symbol in enumerate(NUMERALS, 1)}
    words = {symbol: glyph.name for symbol, glyph in glyphs.items()}

    def layout(self, height: int, width: int) -> Layout:
        return number_layout(height, width, NUMERALS[: height * width], True)

    def names(self, layout: Layout) -> Mapping[str, str]:
        names = {symbol: self.words[symbol] for symbol in layout.symbols}
        return names if layout.is_full else names | {EMPTY: "hole"}

    def numbers(self, layout: Layout) -> Mapping[str, int]:
        return {symbol: value_of(symbol) for symbol in layout.written}

    def givens(self, grid: Any) -> Any:
        """A row is a string of symbols, or a list of numbers."""
        if not isinstance(grid, list | tuple):
            return grid
        return ["".join(map(_numeral, x)) if isinstance(x, list | tuple) else x for x in grid]

    def collected(self, table: Table) -> Rows:
        return tuple("".join(map(_numeral, row)).replace(UNKNOWN, EMPTY) for row in table)

    def read(self, document: Document, puzzle: Puzzle) -> WrittenAnswer:
        """A blank is an open cell, unless the puzzle's picture has a wall there."""
        from ..notation.written import WrittenAnswer, cells_of, rows_of

        symbols, walls = puzzle.fill_symbols, puzzle.picture().icons
        marks = dict.fromkeys([*symbols, *BLANKS, *_WALLS, UNKNOWN, "0"], "")
        table, rows = cells_of(rows_of(document, puzzle, marks), puzzle, cased=symbols), []
        for r, row in enumerate(table):
            held = [cell if cell in tuple(symbols) else _numeral(cell) for cell in row]
            rows.append(
                "".join(
                    x.replace(UNKNOWN, EMPTY) if (r, c) in walls else x for c, x in enumerate(held)
                )
            )
        return WrittenAnswer(puzzle.valid_marks(rows, "the solution"))


def _numeral(cell: object) -> str:
    """Return the symbol for a number, and `?` for a blank or a wall."""
    text = "" if cell is None else str(cell)
    if text in (*BLANKS, *_WALLS, UNKNOWN, "0"):
        return UNKNOWN
    if not (text.isdecimal() and len(text) < 4 and 0 < int(text) <= len(NUMERALS)):
        raise InputError(f"expected a number from 1 to {len(NUMERALS)}, not {quoted(cell)}")
    return NUMERALS[int(text) - 1]
