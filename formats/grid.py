"""Hitori as a plain grid of numbers, typed or saved from a spreadsheet."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from ..errors import InputError, quoted
from ..limits import MAX_SIDE
from ..puzzles import Hitori
from . import numbers
from .document import Document, Entry, Format, Line

_BLANKS = ("", ".", "-", "_", "?")
Table = list[list[str]]


def _matches(document: Document) -> bool:
    _, body = numbers.after_title(Document(document.head, document.source).lines())
    start = [line for line in islice(body, 20) if not numbers.is_blank(line)]
    return document.kind in (None, "hitori") and 2 * sum(map(numbers.is_data, start)) > len(start)


def _read(document: Document) -> Iterator[Entry]:
    title, body = numbers.after_title(document.lines())
    written = (line for line in body if not numbers.is_blank(line) and line.text[0] != "#")
    lines = list(islice(written, MAX_SIDE + 20))
    if next(written, None):
        raise InputError(f"more rows than the limit of {MAX_SIDE:,}", lines[-1].number)
    while lines and numbers.is_words(lines[-1]):
        lines.pop()  # notes under the grid
    if not lines:
        raise InputError("there are no rows of numbers", 1)

    table, places = _table(document, lines), [line.number for line in lines]
    if _starts_with_size(table):
        if len(table[1]) == 2:
            cause = "this may be the grid's size or its first row; use native JSON for this puzzle"
            raise InputError(cause, places[0])
        table, places = table[1:], places[1:]
    numbers.rectangle(table, places)
    _refuse_damaged_rows(document, {line.number for line in lines}, len(table[0]))
    if _is_heading(table):
        raise InputError("this looks like a heading that numbers the columns; remove it", places[0])
    grid = tuple(
        tuple(None if cell in _BLANKS else numbers.number(cell, line) for cell in row)
        for row, line in zip(table, places)
    )
    if len(grid[0]) == 1 < len(grid) and all(len(row[0]) == len(grid) for row in table):
        raise InputError("the digits run together; put spaces between the numbers", places[0])
    yield Hitori(numbers=grid, meta={"title": title} if title else {})


def _table(document: Document, lines: Sequence[Line]) -> Table:
    """The cells. Two separators in a row are an empty cell only where the rows need one."""
    packed = [numbers.fields(line) for line in lines]
    raw = document.text.split("\n", lines[-1].number)  # with the tabs at the ends of lines
    for separator in ";,\t":
        if all(separator in raw[line.number - 1] for line in lines):
            split = [raw[line.number - 1].split(separator, 2 * MAX_SIDE) for line in lines]
            table = [[cell.strip().strip('"').strip() for cell in row] for row in split]
            used = [c for row in table for c, cell in enumerate(row) if cell]
            first, last = min(used, default=0), max(used, default=0)
            aligned = all(len(row) > last for row in table)
            if aligned and not any(re.search(r"[\s,;]", cell) for row in table for cell in row):
                return _without_spacers([row[first : last + 1] for row in table])
    return packed


def _without_spacers(table: Table) -> Table:
    """Drop a size line's padding. A wholly empty column is a spacer, unless it squares the grid."""
    if _starts_with_size([[cell for cell in table[0] if cell], *table[1:]]):
        return [[cell for cell in table[0] if cell], *table[1:]]
    used = [c for c, column in enumerate(zip(*table)) if any(column)]
    if len(table[0]) == len(table):
        return table
    return [[row[c] for c in used] for row in table]


def _refuse_damaged_rows(document: Document, used: set[int], width: int) -> None:
    """A row with one bad cell, such as `NaN` or `#REF!`, must not pass for a title or a note."""
    for line in islice(document.lines(), max(used) + 20):
        if line.number not in used and not re.match(r"#(\s|$)", line.text):
            places = re.split(
                r"[,;\t]" if re.search(r"[,;\t]", line.text) else " +", line.text[:9999]
            )
            cells = [cell for place in places if (cell := place.strip(' "'))]
            others = [cell for cell in cells if not numbers.is_number(cell)]
            if len(others) == 1 < len(cells) <= width and len(places) >= width > 2:
                raise InputError(f"expected a number, not {quoted(others[0])}", line.number)


def _is_heading(table: Table) -> bool:
    """Whether the first row counts the columns, as a spreadsheet or a data frame writes it."""
    first, counting = table[0], [str(c) for c in range(len(table[0]))]
    has_corner = first in (["", *counting[1:]], ["", *counting[:-1]])
    return len(first) > 2 and (has_corner or (first == counting and len(table) == len(first) + 1))


def _starts_with_size(table: Table) -> bool:
    """Whether the first line is "height width", as in puzzlekit's loose files."""
    return len(table) > 2 and table[0] == [str(len(table) - 1), str(len(table[1]))]


FORMAT = Format("Hitori as a plain grid", (".txt", ".csv", ".tsv"), _matches, _read)
