"""The last step from a text to tables: taking one puzzle's rows, table by table."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from statistics import mode
from typing import Any, TypeVar

from ..core.geometry import place
from ..core.validate import BLANKS
from ..errors import InputError, plural, quoted
from . import numbers
from .cells import Row
from .document import TextLine
from .extents import height_of_first, refuse_labels, refuse_other_forms, without_margins

T = TypeVar("T")
Table = Sequence[Sequence[str]]

_ALSO_BLANK = re.compile(r"_+|-1|null|None")
_EMPTY_EDGES = "empty fields are read as blank cells, also at the edges"


class FormError(InputError):
    """The rows are not laid out as the kind's are, so an example of those would help."""


class Tables:
    """Some rows, of which a kind takes those of the first puzzle. The others are the `rest`.

    The first line may be a size, and with `has_size` it must be. `notes` are the words about the
    puzzle in lower case, `variants` says which of the kind's they ask for, and `fields` has what
    lines such as `length = 21` state.
    """

    def __init__(
        self,
        rows: Sequence[Row],
        notes: str = "",
        variants: Mapping[str, bool] = {},
        fields: Mapping[str, Any] = {},
        has_size: bool = False,
        has_amount: bool = False,
    ) -> None:
        self.notes, self.variants, self.fields, self.has_size = notes, variants, fields, has_size
        self.rest = list(rows)
        #: What the rows could not show, in words.
        self.assumptions: list[str] = []
        #: What the size line has after the size, as far as nothing has taken it.
        self.more: list[str] = []
        #: The rows of the table that was taken last.
        self.taken: list[Row] = []
        self._stated: tuple[int, ...] = ()
        self._height = self._width = 0
        self._is_framed = False
        if not self.rest:
            raise FormError("there are no rows of cells")
        self._first, self._last = rows[0].line, rows[-1].line
        self._take_size(has_amount)

    # ---- The size

    @property
    def is_size_stated(self) -> bool:
        """Whether the rows begin with their size."""
        return bool(self._stated)

    def _take_size(self, has_amount: bool) -> None:
        first, *body = self.rest
        if self.has_size or first.is_size:
            self._stated = numbers.sizes(
                TextLine(first.line, " ".join(first.fields[:2])), "row", "column"
            )
            self.more, self.rest = list(first.fields[2:]), body
            return
        stated = [int(x) for x in first.fields if re.fullmatch("[1-9][0-9]{0,8}", x)]
        if (
            not body
            or not 0 < len(stated) == len(first.fields) < 4
            or (stated[2:] and 1 in stated[:2])
        ):
            return
        has_second = len(body) > 1 and _is_one_number(body[0])
        if len(stated) == 1 and has_second and len(body[0].cells) != len(body[1].cells):
            stated, body = [*stated, int(body[0].fields[0])], body[1:]
        width = len(body[0].cells)
        if "" in first.cells:  # a spreadsheet pads it, so only the exact size is no row
            is_size = stated[:2] == [len(body), width] and first.cells[:2] == [*first.fields[:2]]
        else:  # a frame or a table of corners is up to two cells wider than its size
            sides = *stated[:2], stated[0] * stated[:2][-1]
            is_row = len(first.cells) == width and (len(body[0].fields) > 1 or len(stated) == 1)
            is_size = not is_row and any(0 <= width - side <= 2 for side in sides)
        if is_size:
            self._stated, self.more, self.rest = tuple(stated[:2]), list(first.fields[2:]), body
        elif "" in first.cells or len(body) < 2:
            return
        elif stated[:2] == [len(body), width] and (len(stated) == 2 or has_amount):
            cause = "this may be the size or the first row"
            raise InputError(
                f"{cause}; write a size as {len(body)}x{width}, above all rows", first.line
            )

    def expect(
        self, tables: int, is_square: bool = False, is_dense: bool = False, margin: int = 0
    ) -> None:
        """Say how many tables the puzzle has, from which their size is worked out.

        A dense table has few blanks, so empty rows and columns are no part of it. A table may have
        a `margin` of so many more rows and columns than its stated size.
        """
        if any("" in row.cells for row in self.rest):
            if (is_square or is_dense) and not self._stated:
                self.rest = without_margins(self.rest, tables, is_square)
            elif not self._stated:
                self.assumptions.append(_EMPTY_EDGES)
        if not self.rest:
            raise FormError("there are no rows of cells", self._last)
        if not self._stated:
            refuse_other_forms(self.rest, is_dense, FormError)
            self._width = mode(len(row.cells) for row in self._first_grid())
            self._height = height_of_first(self.rest, tables, self._width, is_square)
        elif self.has_size:
            self._height, self._width = self._stated
            if len(self.rest[0].cells) == self._width + margin:
                self._height, self._width = self._height + margin, self._width + margin
        else:
            self._fit_size(tables, is_square, margin)
        numbers.side(self._width, "column", self.rest[0].line)
        numbers.side(self._height, "row", self._last)

    def _first_grid(self) -> Sequence[Row]:
        """Return the rows down to the first gap, if those are enough to show a width."""
        end = next((i for i, row in enumerate(self.rest) if i and row.is_after_gap), None)
        return self.rest[:end] if end and end > 2 else self.rest

    def _fit_size(self, tables: int, is_square: bool, margin: int) -> None:
        """The rows show which number is the width, or that the size is that of a square's boxes."""
        a, b = self._stated[0], self._stated[-1]
        if b == 1 and all(len(row.fields) == 1 for row in self.rest):  # nothing runs together
            self.rest = [row._replace(cells=list(row.fields)) for row in self.rest]
        width = mode(len(row.cells) for row in self.rest[: max(a, b)])
        sizes = [(h + m, w + m) for m in (0, margin) for h, w in ((a, b), (b, a))]
        if is_square:
            sizes.append((a * b, a * b))
        if len(self._stated) == 1 and len(self.rest) == tables * a:
            sizes.append((a, width))
        fitting = [size for size in sizes if size[1] == width]
        if not fitting:
            refuse_other_forms(self.rest, False, FormError)
            cause = f"the size is {a}x{b}, but the rows have {plural(width, 'cell')}"
            raise FormError(cause, self._first)
        self._height, self._width = min(fitting, key=lambda x: tables * x[0] != len(self.rest))

    # ---- Tables

    def peek(self) -> set[str]:
        """Return the different cells of the next table, and leave it to be taken."""
        return {_plain(cell) for row in self.rest[: self._height] for cell in row.cells}

    def repeats(self, cell: str) -> bool:
        """Return whether a cell stands twice in some row of the next table."""
        return any(row.cells.count(cell) > 1 for row in self.rest[: self._height])

    @property
    def width(self) -> int:
        """The number of cells in a row."""
        return self._width

    def take(self, read: Callable[[str], T], stand_ins: Iterable[str] = ()) -> list[list[T]]:
        """Return the next table, with each cell read.

        In a table with no usual blank, the first of the `stand_ins` that it has is the blank.
        """
        used = self.peek()
        blank = None if used & set(BLANKS) else next((x for x in stand_ins if x in used), None)
        self.taken, self.rest = self.rest[: self._height], self.rest[self._height :]
        if len(self.taken) < self._height or any(row.is_size for row in self.taken):
            found = sum(not row.is_size for row in self.taken)
            cause = f"expected a table of {plural(self._height, 'row')}, found {found}"
            raise FormError(cause, self._last)
        if not self._stated and not self._is_framed:
            refuse_labels(self.taken)
        table = []
        for r, row in enumerate(self.taken):
            if len(row.cells) != self._width:
                has = f"row {r + 1} has {plural(len(row.cells), 'cell')}"
                raise InputError(f"{has} where {self._width} are expected", row.line)
            entries: list[T] = []
            try:
                for cell in map(_plain, row.cells):
                    entries.append(read("." if cell == blank else cell))
            except InputError as error:
                raise InputError(f"{place((r, len(entries)))}: {error.cause}", row.line) from None
            table.append(entries)
        if len({row.bars for row in self.taken if row.bars}) > 1 and not self._is_framed:
            cause = "the bars or gaps differ from row to row, and are not read"
            raise InputError(f"{cause}; give rooms a table of labels", self.taken[0].line)
        return table

    def drawn_box(self) -> tuple[int, int] | None:
        """Return the height and width of the boxes that bars and gaps draw in the last table."""
        side, bars = self._width, self.taken[0].bars
        gaps = tuple(r for r, row in enumerate(self.taken) if r and row.is_after_gap)
        bars, gaps = (() if len(own) == side - 1 else own for own in (bars, gaps))
        if not (bars or gaps):
            return None
        wide = bars[0] if bars else side // gaps[0]
        high = side // wide
        regular = tuple(range(wide, side, wide)), tuple(range(high, side, high))
        if wide * high == side and bars in ((), regular[0]) and gaps in ((), regular[1]):
            return high, wide
        if not bars:  # a stray blank line draws nothing
            return None
        raise InputError("the bars draw no regular boxes; give a table of labels", self._first)

    def skip_blank_table(self) -> None:
        """Pass over an empty first table, if another of its size follows."""
        half = len(self.rest) // 2
        if half and all(x in BLANKS for row in self.rest[:half] for x in row.cells):
            self.rest = self.rest[half:]

    def take_lines(self) -> list[TextLine]:
        """Return all the rows as they are, for a kind whose clues make no table."""
        lines, self.rest = [TextLine(x.line, " ".join(x.fields)) for x in self.rest], []
        return lines

    @property
    def stated_size(self) -> tuple[int, int]:
        """The height and the width on the first line."""
        return self._stated[0], self._stated[-1]

    # ---- Numbers outside the table

    def take_sides(
        self, sides: Sequence[str], read: Callable[[str, int], Any] = numbers.number
    ) -> dict[str, list[Any]]:
        """Return the numbers outside the one table: in a frame, or on a line each above it.

        `sides` are the keys of the top and the left, or of the top, bottom, left and right.
        `read` takes an entry and the number of its line.
        """
        if any(side in self.fields for side in sides):
            self.expect(1)
            return {}
        self._is_framed, each = True, len(sides) // 2
        if self._stated:
            self._height, self._width = self.stated_size
        below = self.rest[len(sides) : len(sides) + 1] or self.rest[-1:]
        if self._stated and (self.has_size or not below or len(below[0].cells) == self._width):
            found, self.rest = self.rest[: len(sides)], self.rest[len(sides) :]
            found = [x._replace(cells=[*x.fields]) if len(x.fields) > 1 else x for x in found]
        else:
            found = self._take_frame(len(sides))
        lengths = [self._width] * each + [self._height] * each
        found += [Row(self._last, [])] * len(sides)
        for side, length, row in zip(sides, lengths, found):
            if len(row.cells) != length:
                cause = f"expected {plural(length, 'number')} or blanks for {quoted(side)}"
                raise FormError(f"{cause}, found {len(row.cells)}", row.line)
        return {
            side: [None if _plain(x) in (*BLANKS, "?") else read(x, row.line) for x in row.cells]
            for side, row in zip(sides, found)
        }

    def _take_frame(self, sides: int) -> list[Row]:
        """Two sides of a frame may be at either end. Its corners may be left out."""
        refuse_other_forms(self.rest, False, FormError)
        full = mode(len(row.cells) for row in self._first_grid())
        end = self._height + sides // 2 if self._stated else len(self._first_grid())
        rows, later = self.rest[:end], self.rest[end:]
        if len(later) == 1 and not self._stated:  # a blank line sets the last numbers off
            rows, later = self.rest, []
        if len(rows) <= sides // 2 or full <= sides // 2:
            raise FormError("expected a grid with its numbers round it", self._last)
        if sides == 4:
            ends, rows, columns, inner = [rows[0], rows[-1]], rows[1:-1], [0, -1], slice(1, -1)
        else:
            is_below = _digits(rows[-1].cells) > _digits(rows[0].cells)
            ends, rows = ([rows[-1]], rows[:-1]) if is_below else ([rows[0]], rows[1:])
            first, last = ([row.cells[end] for row in rows] for end in (0, -1))
            is_after = _digits(last) > _digits(first)
            columns, inner = ([-1], slice(-1)) if is_after else ([0], slice(1, None))
        full = mode(len(row.cells) for row in rows)
        for i, row in enumerate(ends):
            if len(row.cells) == full and not {row.cells[c] for c in columns} <= {*BLANKS}:
                cause = "expected a grid with its numbers round it, and blanks in the corners"
                raise FormError(cause, row.line)
            if len(row.cells) == full:
                ends[i] = row._replace(cells=row.cells[inner])
        self._height, self._width = len(rows), full - len(columns)
        self.rest = [row._replace(cells=row.cells[inner]) for row in rows] + later
        return ends + [Row(rows[0].line, [row.cells[c] for row in rows]) for c in columns]

    def finish(self, clues: int) -> None:
        """Refuse what the size line has left, unless that is just the number of `clues`."""
        if self.more and self.more != [str(clues)]:
            cause = (
                f"{quoted(self.more[0])} after the size stands for a variant that is not supported"
            )
            raise InputError(cause, self._first)


def _is_one_number(row: Row) -> bool:
    return len(row.fields) == 1 and bool(re.fullmatch("[1-9][0-9]{0,3}", row.fields[0]))


def _digits(cells: Sequence[str]) -> int:
    return sum(map(str.isdecimal, cells))


def _plain(cell: str) -> str:
    """Return a cell as it is typed, where a program has written 2.0, 2E+00 or -1 for a blank."""
    if len(cell) < 2:
        return cell
    whole = re.sub(r"^(\d+),0{1,2}$", r"\1", cell)
    if not whole.isdecimal() and numbers.is_number(whole) and whole.isascii() and whole[0] != "+":
        whole = str(int(float(whole)))
    return "." if _ALSO_BLANK.fullmatch(whole) else whole
