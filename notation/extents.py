"""Where a grid ends, among rows that may hold several, or margins, or no grid at all."""

import re
from collections.abc import Sequence
from itertools import pairwise, product

from ..core.validate import BLANKS
from ..errors import InputError
from .cells import Row

_LEAST_HEIGHT = 3  # of a grid that a gap alone sets off from another


def height_of_first(rows: Sequence[Row], tables: int, width: int, is_square: bool) -> int:
    """Return the height of the first puzzle, which has so many tables of this width.

    A gap may part two puzzles, two tables of one, or only some rows of a table. Where the rows do
    not show which, that is refused.
    """
    starts = [i for i, row in enumerate(rows) if i == 0 or row.is_after_gap]
    parts = [rows[start:end] for start, end in pairwise([*starts, len(rows)])]
    alike = next((i for i, part in enumerate(parts) if _is_of_another_width(part, width)), None)
    heights = [len(part) for part in parts[:alike] or parts]
    total = sum(heights)
    if is_square and total % (tables * width) == 0:
        return width
    if total == tables * width or min(heights) < _LEAST_HEIGHT:
        return max(1, total // tables)
    if len(heights) >= tables and len(set(heights[:tables])) == 1 and len(heights) % tables == 0:
        puzzles = heights[::tables]
    else:
        puzzles = [max(1, height // tables) for height in heights]
    if len(set(puzzles)) > 1 and puzzles[0] != width:
        cause = "a gap parts the rows here, and it is unclear whether another puzzle begins"
        raise InputError(f"{cause}; remove it, or give each puzzle a title", parts[1][0].line - 1)
    return puzzles[0]


def _is_of_another_width(part: Sequence[Row], width: int) -> bool:
    """Return whether some rows are plainly no part of a grid. One odd row may be just a slip."""
    return part[0].is_size or all(len(row.cells) != width for row in part)


def without_margins(rows: Sequence[Row], tables: int, is_square: bool) -> list[Row]:
    """Return a spreadsheet's rows without the empty rows and columns that are no cells.

    A square keeps as many as leave it square. Of several readings the largest counts, unless one is
    9x9: that is a Sudoku at cell B2.
    """
    written = [
        row._replace(is_after_gap=row.is_after_gap or not any(above.cells))
        for above, row in zip([*rows[:1], *rows], rows)
        if any(row.cells)
    ]
    width = max(len(row.cells) for row in rows)
    used = sorted({c for row in written for c, cell in enumerate(row.cells) if cell})
    if not used:
        return list(rows)
    span, kept = range(used[0], used[-1] + 1), used
    if is_square:
        readings = product((rows, written), (range(width), span, used))
        squares = [(r, c) for r, c in readings if len(r) % (tables * len(c)) == 0]
        if not squares:
            return list(rows)
        chosen, columns = min(squares, key=lambda square: len(square[1]) != 9)
        written, kept = list(chosen), list(columns)
    elif len(span) * tables == len(written):
        kept = list(span)
    elif len({b - a for a, b in pairwise(used)}) > 1 and len(used) * tables != len(written):
        raise InputError("an empty column parts the grid; keep one grid in a file", written[0].line)
    return [
        row._replace(cells=[row.cells[c] for c in kept if c < len(row.cells)]) for row in written
    ]


def other_form(rows: Sequence[Row]) -> str | None:
    """Return what some rows are, if they are plainly no grid of cells."""
    lines = [" ".join(row.fields) for row in rows[:200]]
    if len(lines) > 3 and all(re.fullmatch(r"-?[1-9]\d{2,} 0", line) for line in lines[-4:]):
        return "these are DIMACS clauses"
    listed = [re.sub(r"[,:=()]", " ", line).split() for line in lines]
    if sum(bool(re.search(r"(?i)\br\d+c\d+", line)) for line in lines) > len(lines) / 2:
        return "this is a list of coordinates"
    entries = [fields for fields in listed if len(fields) > 2]
    is_full = not any(cell in BLANKS for row in rows[:200] for cell in row.cells)
    if is_full and len(entries) > 4 and all(x.isdecimal() for fields in entries for x in fields):
        lengths, places = set(map(len, entries)), [tuple(map(int, x[:2])) for x in entries]
        is_sorted = places == sorted(set(places)) or len(entries) > 3 * max(lengths)
        if (
            lengths <= {3, 4}
            and len(lengths) == 1
            and len(set(places)) == len(places)
            and is_sorted
        ):
            return "this is a list of coordinates"
        if len(lengths) > 1 and all(length % 2 for length in lengths):
            return "this is a list of cages by their coordinates"
    return None


def refuse_other_forms(rows: Sequence[Row], is_dense: bool, error: type[InputError]) -> None:
    """Refuse rows that are plainly no grid. A dense kind's narrow grid may look like a list."""
    form = other_form(rows)
    if form and not (is_dense and "coordinates" in form):
        raise error(f"{form}, and no grid of cells", rows[0].line)


def refuse_labels(rows: Sequence[Row]) -> None:
    """Refuse a first row or column that counts up, where the rest shows that it is no cells."""

    def counts_up(cells: Sequence[str]) -> bool:
        counting = [str(number) for number in range(len(cells) + 1)]
        return len(cells) > 1 and list(cells) in (counting[:-1], counting[1:])

    top, left = rows[0].cells, [row.cells[0] for row in rows if row.cells]
    has_both = counts_up(top[1:]) and counts_up(left[1:]) and (top[0] != "1" or len(top) > 3)
    for axis, line, across in (("row", top, left), ("column", left, top)):
        is_square_without = len(across) == len(line) + 1 and counts_up(line)
        if len(line) > 2 and (has_both or is_square_without):
            cause = f"the first {axis} counts up, like labels; remove it, or if it is cells,"
            raise InputError(f"{cause} write {len(left)}x{len(top)} above the grid", rows[0].line)
