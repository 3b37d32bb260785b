"""Tables of cells as people type them, one after another."""

import csv
import re
from collections.abc import Callable, Sequence
from itertools import product
from statistics import mode
from typing import TypeVar

from ..core.validate import BLANKS
from ..errors import InputError, plural, quoted
from . import numbers
from .document import TextLine

T = TypeVar("T")
Table = Sequence[Sequence[str]]

_UPRIGHTS = re.compile("[|│┃║]")
_RULED = re.compile(r"[-+=|*.\s\u2500-\u257f]*[+=\u2500-\u257f][-+=|*\s\u2500-\u257f]*")
_EMPTY_FIELDS = "empty fields are read as blank cells, also at the edges"
_ENDS = slice(1), slice(-1, None)
_ONE_CELL = re.compile(r".?|[1-9]\d{1,2}|\d+\.0+")


class Tables:
    """The rows of a text, to be taken table by table.

    `notes` are the words above it, in lower case, and `title` is their letters alone. With
    `has_size`, the first line must be the height and the width; otherwise it may be. `is_spaced`
    says that cells never run together.
    """

    def __init__(
        self,
        lines: Sequence[TextLine],
        title: str,
        has_size: bool = False,
        notes: str = "",
        is_spaced: bool = False,
    ) -> None:
        self.title, self.notes, self.has_size, self._is_spaced = title, notes, has_size, is_spaced
        self._height, self.assumption, self._more = 0, "", list[str]()
        rows = self._split(lines[1:])
        width = len(rows[0][1]) if rows else 0
        if has_size:
            number, stated = (lines[0].number, numbers.fields(lines[0])) if lines else (1, [])
            self._height, width = numbers.sizes(
                TextLine(number, " ".join(stated[:2])), "row", "column"
            )
            self._more = stated[2:]
        elif not (rows and self._take_size(lines, len(rows), width)):
            rows = self._split(lines)
        if not rows:
            raise InputError("there are no rows of cells", lines[-1].number if lines else 1)
        self._rows = rows
        self._width = width if self._height else mode(len(cells) for _, cells in rows)
        numbers.side(self._width, "column", rows[0][0])
        self._first, self._last = lines[0].number, rows[-1][0]

    def _take_size(self, lines: Sequence[TextLine], rows: int, width: int) -> bool:
        """Whether the first line is the size of the rows below it. It may look like a row too."""
        stated, first = numbers.fields(lines[0]), self._split(lines)[0][1]
        is_short = len(stated) < 3 or (len(stated) < 5 and len(first) != width)
        has_width = is_short and stated[:2][-1:] == [str(width)] and stated != ["1"]
        if len(first) != width and stated == [str(rows - 1), str(width - 1)]:
            self._height = rows  # it is the size of the cells, over a table of their corners
            return True
        if not (has_width and stated[0].isdecimal()):
            return False
        height = int(stated[0][:9])
        if len(first) == width:
            if not height or rows % height or first[: len(stated)] != stated:
                return False
            reading = "a row of cells, not as the size" if width == 2 else "the size"
            self.assumption = f"line {lines[0].number} is read as {reading}"
            if width == 2:
                return False
        self._height, self._more = height, stated[2:]
        return True

    def _split(self, lines: Sequence[TextLine]) -> list[tuple[int, list[str]]]:
        """Each row's line and cells. Bars and ruled lines, as between boxes, are passed over."""
        lines = [x for x in lines if x.text.strip(" ") and not _RULED.fullmatch(x.text.strip())]
        for separator in ";\t,":
            if lines and all(separator in line.text.strip(" ") for line in lines):
                rows = [(n, next(csv.reader([text], delimiter=separator))) for n, text in lines]
                rows = [(n, [cell.strip() for cell in cells]) for n, cells in rows]
                packed = [(n, list(filter(None, cells))) for n, cells in rows if any(cells)]
                has_gaps = any("" in cells[_written(cells)] for _, cells in rows)
                is_ragged = len({len(cells) for _, cells in packed}) > 1
                is_even = len({len(cells) for _, cells in rows}) == 1
                # Who writes a mark for a blank means nothing by the empty fields round the table.
                has_marks = any(cell in BLANKS for _, cells in packed for cell in cells)
                if rows == packed or (has_marks and not has_gaps and not (is_ragged and is_even)):
                    return packed
                self.assumption = self.assumption or _EMPTY_FIELDS
                return rows
        rows = [(n, numbers.fields(TextLine(n, _UPRIGHTS.sub(" ", text)))) for n, text in lines]
        rows = [(n, cells) for n, cells in rows if cells]
        ruled = {n for n, cells in rows if "---" in cells[0] and not "".join(cells).strip("-")}
        rest = [cells for n, cells in rows if n not in ruled] or [cells for _, cells in rows]
        is_spaced = all(_ONE_CELL.fullmatch(cell) for cells in rest for cell in cells)
        if (is_spaced or self._is_spaced) and max(map(len, rest), default=0) > 1:
            return [(n, cells) for n, cells in rows if n not in ruled]
        width = len("".join(rest[0])) if rest else 0
        joined = [(n, list("".join(cells))) for n, cells in rows]
        return [(n, cells) for n, cells in joined if n not in ruled or len(cells) == width]

    def expect(self, tables: int, is_square: bool = False) -> None:
        """Say how many tables there are. Without a stated size, that tells their height."""
        if is_square and self.assumption:
            self._drop_margins(tables)
        self._height = self._height or max(1, len(self._rows) // tables)

    def _drop_margins(self, tables: int) -> None:
        """Pass over a spreadsheet's empty rows or columns, if that is what leaves squares.

        Of several readings the largest counts, unless one is 9x9: that is a Sudoku at cell B2.
        """
        written = [row for row in self._rows if any(row[1])]
        used = [c for c in range(self._width) if any(any(x[c : c + 1]) for _, x in written)]
        readings = product((self._rows, written), (range(self._width), used))
        if squares := [(r, c) for r, c in readings if len(r) == tables * len(c)]:
            rows, kept = min(squares, key=lambda square: len(square[1]) != 9)
            margins = set(range(self._width)) - set(kept)
            self._rows = [(n, [x for c, x in enumerate(r) if c not in margins]) for n, r in rows]
            self._width = len(kept)

    def take(self, read: Callable[[str], T]) -> list[list[T]]:
        """The next table, with each cell read."""
        rows, self._rows, table = self._rows[: self._height], self._rows[self._height :], []
        numbers.side(self._height, "row", self._last)
        if len(rows) < self._height:
            cause = f"expected a table of {plural(self._height, 'row')}, found {len(rows)}"
            raise InputError(cause, self._last)
        for r, (line, cells) in enumerate(rows, 1):
            if len(cells) != self._width:
                cause = f"row {r} has {plural(len(cells), 'cell')} where {self._width} are expected"
                raise InputError(cause, line)
            try:
                table.append([read(_whole(cell)) for cell in cells])
            except InputError as error:
                raise error.at(line) from None
        return table

    def allow_one_more_each_way(self) -> None:
        """Let the next table be one of corners, where the stated size is that of the cells."""
        if self._rows and len(self._rows[0][1]) == self._width + 1:
            self._height, self._width = self._height + 1, self._width + 1

    def take_more(self) -> list[str]:
        """The next entry of the size line, if it has more than the size."""
        more, self._more = self._more[:1], self._more[1:]
        return more

    def skip_blank_table(self) -> None:
        """Pass over an empty first table, if another of its size follows."""
        half = len(self._rows) // 2
        if half and all(x in BLANKS for _, cells in self._rows[:half] for x in cells):
            self._rows = self._rows[half:]

    def take_sides(self, sides: Sequence[str]) -> list[list[int | None]]:
        """The numbers outside the one table: a line for each side above it, or a frame round it.

        Two sides are the columns' and the rows'. Four are the top, bottom, left and right.
        """
        found = self._framing(len(sides)) if not self._height else self._rows[: len(sides)]
        self._rows = self._rows[len(sides) :] if self._height else self._rows
        self._height = self._height or len(self._rows)
        lengths = [n for n in (self._width, self._height) for _ in sides[::2]]
        for side, length, (line, cells) in zip(sides, lengths, [*found, *[(self._last, [])] * 4]):
            if len(cells) != length:
                cause = f"expected {plural(length, 'number')} or blanks for the {side}"
                raise InputError(f"{cause}, found {len(cells)}", line)
        return [
            [None if x in (*BLANKS, "?") else numbers.number(x, n) for x in row] for n, row in found
        ]

    def _framing(self, sides: int) -> list[tuple[int, list[str]]]:
        """Two sides of a frame may be at either end. Its corners may be left out."""
        rows = self._rows
        if len(rows) <= sides // 2 or self._width <= sides // 2:
            raise InputError("expected a grid with its numbers round it", self._last)
        if sides == 4:
            ends, rows, columns, inner = [rows[0], rows[-1]], rows[1:-1], [0, -1], slice(1, -1)
        else:
            at = -(_digits(rows[-1][1]) > _digits(rows[0][1]))
            ends, rows = [rows[at]], rows[:-1] if at else rows[1:]
            first, last = ([x for _, cells in rows for x in cells[end]] for end in _ENDS)
            is_after = _digits(last) > _digits(first)
            columns, inner = ([-1], slice(-1)) if is_after else ([0], slice(1, None))
        full = mode(len(cells) for _, cells in rows)
        for i, (n, cells) in enumerate(ends):
            if len(cells) == full and {cells[c] for c in columns} <= {*BLANKS}:
                ends[i] = n, cells[inner]
        self._rows, self._width = [(n, cells[inner]) for n, cells in rows], full - len(columns)
        return ends + [(rows[0][0], [x[c] for _, x in rows if x]) for c in columns]

    def finish(self) -> None:
        """Refuse what is left over."""
        for more in self._more:
            cause = f"{quoted(more)} after the size stands for a variant that is not supported"
            raise InputError(cause, self._first)
        for line, _ in self._rows:
            raise InputError("this row belongs to no table of the puzzle", line)


def _digits(cells: Sequence[str]) -> int:
    return sum(map(str.isdecimal, cells))


def _written(cells: Sequence[str]) -> slice:
    """From a row's first cell that is not empty to its last."""
    used = [c for c, cell in enumerate(cells) if cell] or [len(cells)]
    return slice(used[0], used[-1] + 1)


def _whole(cell: str) -> str:
    """A number as it is typed, where a spreadsheet has written 2.0 or 2E+00."""
    return str(int(float(cell))) if numbers.is_number(cell) and cell.isascii() else cell
