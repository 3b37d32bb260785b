"""Puzzles that stand on one line each, as Sudokus do in most collections."""

import re
from collections.abc import Sequence
from math import isqrt
from typing import NamedTuple

from ..errors import InputError, quoted
from .cells import Row
from .document import TextLine

_RUN = re.compile(r"[\w.?*-]{16,}")
#: Beside a grid, for which a zero byte stands: HoDoKu's candidates, cells, or a part of a grid.
_MORE_CLUES = re.compile(r"\0:\d|(\b\d{3}\b[\s,;]*){3}|(\b\d+\b[\s,;]+){6}|[\d.]{24}")
_LONG = 64  # cells; several shorter lines may well be the rows of one board


class OneLine(NamedTuple):
    """The grids on a line, each as rows, and the words beside them."""

    grids: list[list[Row]]
    notes: list[TextLine]


def is_square(number: int) -> bool:
    """Return whether so many cells make a square of 4x4 or larger."""
    return number >= 16 and isqrt(number) ** 2 == number


def length_of_lines(lines: Sequence[TextLine], is_square_kind: bool) -> int | None:
    """Return how many cells each of these lines has, if each is a whole puzzle."""
    lengths = [_length(line.text) for line in lines if line.text.strip()]
    found = [length for length in lengths if length]
    if not found or 2 * len(found) < len(lengths) or len(set(found)) > 2:
        return None
    length, count = found[0], len(lengths)
    is_spaced = not _RUN.search(next(line.text for line in lines if _length(line.text)))
    if count == length:  # it is one square, unless that would have too few different symbols
        symbols = {symbol for line in lines for symbol in line.text if symbol.isalnum()}
        return length if is_square_kind and 1 < len(symbols) <= isqrt(length) + 1 else None
    if count == 1 or (length >= _LONG and (length == 81 or 2 * count < length or count > length)):
        return length
    if is_square_kind:
        return length if count % length and not (count > length / 2 and length < _LONG) else None
    if not is_spaced and 4 * count <= length:
        cause = "each line may be a whole puzzle, or a row of one board"
        raise InputError(f"{cause}; write the size above, or a row to a line", lines[0].number)
    return length if all(_has_size(_fields(x.text)) for x in lines if x.text.strip()) else None


def _fields(text: str) -> list[str]:
    return re.split(r'[\s,;"]+', text.strip(' \t,;"'))


def _has_size(fields: Sequence[str]) -> int:
    """Return how many of a line's first fields state the size of the rest."""
    if len(fields) > 17 and fields[0].isdecimal() and len(fields[0]) < 4:
        side = int(fields[0])
        if len(fields) - 1 in (side**2, side**4):
            return 1
        if fields[1] == fields[0] and len(fields) - 2 == side**2:
            return 2
    return 0


def _length(text: str) -> int | None:
    runs = [len(run) for run in _RUN.findall(text) if is_square(len(run))]
    if runs:
        return max(runs)
    fields = _fields(text)
    cells = len(fields) - _has_size(fields)
    return cells if is_square(cells) and max(map(len, fields)) < 4 else None


def read_line(line: TextLine, length: int) -> OneLine:
    """Return the grids of this length on a line. Beside them, only words and a few numbers."""
    grids: list[Sequence[str]] = [run for run in _RUN.findall(line.text) if len(run) == length]
    rest = line.text
    for grid in grids:
        rest = rest.replace(str(grid), "\0", 1)
    if not grids:
        fields = _fields(line.text)
        grids, rest = [fields[_has_size(fields) :]], ""
        if len(grids[0]) != length:
            found = max(len(fields), *map(len, fields))
            raise InputError(f"expected {length} cells on the line, found {found}")
    if _MORE_CLUES.search(rest):
        extra = quoted(rest.rpartition("\0")[2].strip())
        cause = f"{extra} beside the grid may be more clues, such as deleted candidates"
        raise InputError(f"{cause}, and is not read; remove it")
    rest = rest.strip('\0 \t,;"')
    side, number = isqrt(length), line.number
    folded = [
        [Row(number, [*grid[at : at + side]]) for at in range(0, length, side)] for grid in grids
    ]
    return OneLine(folded, [TextLine(number, rest.replace("\0", ","))] if rest else [])
