"""The grid's vocabulary.

A *cell* is (row, column), counted from 0. A *line* is a row or a column. *Rows* are a grid as
one string a row. A *neighbour* shares a side. Messages for people count from 1.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from operator import itemgetter

Cell = tuple[int, int]
Rows = tuple[str, ...]

FILLED, EMPTY, UNKNOWN = "#", ".", "?"
SIDES = ((-1, 0), (0, 1), (1, 0), (0, -1))  # up, right, down, left
AXES = ("row", "column")

_BITS = bytes.maketrans(b"#.", b"10")


def place(cell: Cell) -> str:
    """A cell's position, for people."""
    return f"row {cell[0] + 1}, column {cell[1] + 1}"


def to_rows(flat: str, width: int) -> Rows:
    """Cut a grid that is listed row by row into its rows."""
    return _cutter(len(flat), width, False)(flat)[:-1]


def columns(rows: Sequence[str]) -> tuple[str, ...]:
    """The grid's columns, each read from the top."""
    flat = "".join(rows)
    return _cutter(len(flat), len(rows[0]), True)(flat)[:-1]


@lru_cache(maxsize=64)
def _cutter(size: int, width: int, downwards: bool) -> Callable[[str], tuple[str, ...]]:
    """Takes all lines in one call, and one more slice so that a single line is a tuple too."""
    if downwards:
        return itemgetter(*(slice(c, None, width) for c in range(width)), slice(0))
    return itemgetter(*(slice(i, i + width) for i in range(0, size, width)), slice(0))


def line_cells(axis: str, index: int, height: int, width: int) -> tuple[Cell, ...]:
    """The cells of one row or column."""
    if axis == "row":
        return tuple((index, c) for c in range(width))
    return tuple((r, index) for r in range(height))


def neighbours(cell: Cell, height: int, width: int) -> list[Cell]:
    """The cells that share a side with `cell`."""
    r, c = cell
    return [(r + a, c + b) for a, b in SIDES if 0 <= r + a < height and 0 <= c + b < width]


def filled_sides(rows: Sequence[str], cell: Cell) -> tuple[bool, ...]:
    """Whether the neighbour above, to the right, below and to the left is filled."""
    r, c = cell
    height, width = len(rows), len(rows[0])
    return tuple(
        0 <= r + a < height and 0 <= c + b < width and rows[r + a][c + b] == FILLED
        for a, b in SIDES
    )


def runs(line: str) -> tuple[int, ...]:
    """The lengths of a line's runs of filled cells."""
    return tuple(map(len, line.replace(EMPTY, " ").split()))


def to_bits(rows: Sequence[str]) -> int:
    """The filled cells as a bit set, in which (r, c) is bit `r * (width + 1) + c`.

    The spare bit after each row keeps a shift by one from wrapping into the next row.
    """
    return int(EMPTY.join(rows).encode().translate(_BITS)[::-1], 2)


def bit_cells(bits: int, width: int) -> Iterator[Cell]:
    """The cells of a bit set made by `to_bits`, in reading order."""
    digits = f"{bits:b}"[::-1]
    at = digits.find("1")
    while at >= 0:
        yield divmod(at, width + 1)
        at = digits.find("1", at + 1)
