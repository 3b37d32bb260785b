"""The second step from a text to tables: cutting its rows into cells.

Cells may be parted by spaces, tabs, commas, semicolons or bars, or may run together.
"""

import csv
import re
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from ..core.limits import MAX_SIDE
from ..core.validate import BLANKS
from ..errors import InputError
from . import numbers
from .document import TextLine

_BAR = re.compile("[|│┃║]")
_HEAVY_BAR = re.compile("[┃║]")
_RULED = re.compile(r"[-+=|*:.\s\u2500-\u257f]*(\+[-= ]|[-= ]\+|==|[^\0-\u24ff│┃║\u2580-\uffff]).*")
_DASHED = re.compile(r"[|*:\s]*---[-|*:\s]*")
_ONE_CELL = re.compile(r".?|[1-9]\d{1,2}|\d+\.0+|-1|_+")
_SIZE = re.compile(r"(\d{1,9}) ?[xX\xd7] ?(\d{1,9})")


class Row(NamedTuple):
    """One line's cells."""

    line: int
    cells: list[str]
    #: What stands between its separators, for a line that may be a size.
    fields: Sequence[str] = ()
    #: After how many cells each bar or gap stands that parts them into groups.
    bars: tuple[int, ...] = ()
    #: Whether a blank line, a ruled line or some words stand above it.
    is_after_gap: bool = False
    #: Whether it is a size in a form that no row has, such as `5x7`.
    is_size: bool = False


class Style(NamedTuple):
    """What a kind's cells are like."""

    #: Whether a cell may have several characters, so that cells run together only if all do.
    is_spaced: bool = False
    #: Whether a cell may have a comma, where spaces part the cells.
    has_commas: bool = False
    #: Whether the rows are a collection's, in which only spaces part the cells.
    is_collected: bool = False


def rows_of(lines: Sequence[TextLine], style: Style) -> list[Row]:
    """Return the rows among some lines. Frames and ruled lines are no rows."""
    if style.is_collected:
        return [Row(number, text.split(), text.split()) for number, text in lines if text]
    written = [line for line in lines if line.text.strip(" ") and not _is_ruled(line)]
    sizes = {n: match for n, text in written if (match := _SIZE.fullmatch(text.strip(" ,;\t")))}
    if len(sizes) == len(written):  # then they are cells, as of an Akari
        sizes = {}
    written = [line for line in written if line.number not in sizes]
    rows = _delimited(written, style) or _between_bars(written) or _typed(written, style)
    rows = _without_dashed([row for row in rows if row.cells], dict(written))
    rows += [Row(n, [*x.groups()], x.groups(), is_size=True) for n, x in sizes.items()]
    rows.sort(key=lambda row: row.line)
    index = {line.number: i for i, line in enumerate(lines)}
    is_listed = len(index) < len(lines)  # a bracketed table may have all its rows on one line
    return [
        row._replace(is_after_gap=not is_listed and index[row.line] > index[above.line] + 1)
        for above, row in zip(rows[:1] + rows, rows)
    ]


def _is_ruled(line: TextLine) -> bool:
    text = line.text.strip()
    if re.search(r"[^-+=|*:.\s\u2500-\u257f]", text) or not _RULED.match(text):
        return False
    if re.search(r"[-─][+┼] {2,}[+┼]|[+┼] {2,}[+┼][-─]", text):
        raise InputError(_DRAWN, line.number)
    return True


_DRAWN = "lines are drawn between only some cells, and are not read; give rooms a table of labels"


def _without_dashed(rows: list[Row], texts: dict[int, str]) -> list[Row]:
    """Drop each line of dashes, unless it is as wide as the rows, in which a dash is the blank."""
    dashed = {row.line for row in rows if _DASHED.fullmatch(texts[row.line])}
    others = [row for row in rows if row.line not in dashed]
    if not others:
        return rows
    widths = {len(row.cells) for row in others if "-" in row.cells}
    return [row for row in rows if row.line not in dashed or len(row.cells) in widths]


# ---- Spreadsheets


def _delimited(lines: Sequence[TextLine], style: Style) -> list[Row] | None:
    """Return the rows of a spreadsheet, or None if the lines are none."""
    separator = next((x for x in ";\t," if 2 * sum(x in t for _, t in lines) > len(lines)), None)
    if separator is None:
        return None
    rows = []
    for number, text in lines:
        text = _BAR.sub(separator, text.strip(" ")) if separator in text else text
        if text.count('"') == 2 and text[0] == text[-1] == '"':  # the whole row is quoted
            text = text[1:-1]
        if text.count(separator) > 2 * MAX_SIDE:
            numbers.side(text.count(separator) + 1, "column", number)
        cells = [
            x.strip() for x in next(csv.reader([text], delimiter=separator, skipinitialspace=True))
        ]
        rows.append(
            Row(number, cells if separator in text else numbers.fields(TextLine(number, text)))
        )
    if any(_BAR.search(text) for _, text in lines) or (
        any(" " in cell for row in rows for cell in row.cells)
        and not any('"' in text for _, text in lines)
        and (style.has_commas or not style.is_spaced or separator != ";")
    ):
        return None  # the separators only stand among spaces or bars
    rows = [row._replace(fields=list(filter(None, row.cells))) for row in rows]
    # Who writes a mark for a blank means nothing by the empty fields round the table.
    has_marks = any(cell in BLANKS for row in rows for cell in row.fields)
    has_gaps = any("" in _trimmed(row.cells) for row in rows)
    full = [row for row in rows if len(row.fields) > 2] or [row for row in rows if row.fields]
    is_ragged = len({len(row.fields) for row in full}) > 1
    is_even = len({len(row.cells) for row in full}) == 1
    if has_marks and not has_gaps and not (is_ragged and is_even):
        return [row._replace(cells=list(row.fields)) for row in rows if row.fields]
    return rows


def _trimmed(cells: Sequence[str]) -> Sequence[str]:
    """Return a row from its first cell that is not empty to its last."""
    used = [c for c, cell in enumerate(cells) if cell]
    return cells[used[0] : used[-1] + 1] if used else []


# ---- Typed rows


def _between_bars(lines: Sequence[TextLine]) -> list[Row] | None:
    """Return the rows of a table with a bar round every cell, in which a blank may be a space."""
    rows = []
    for number, text in lines:
        text = text.strip()
        if _DASHED.fullmatch(text):
            continue
        parts = [part.strip() for part in _BAR.split(text)]
        if len(parts) < 2 or not all(map(_ONE_CELL.fullmatch, parts)):
            return None
        first, *cells, last = parts
        if first or last:
            cells = [first, *cells, last]
        heavy = [i for i, bar in enumerate(_BAR.findall(text)) if _HEAVY_BAR.match(bar)]
        bars = tuple(i for i in heavy if 0 < i < len(cells)) if not (first or last) else ()
        rows.append(Row(number, [cell or "." for cell in cells], cells, bars))
    is_grouped = all(len(cell) > 1 for row in rows for cell in row.cells)
    return None if is_grouped else rows


def _typed(lines: Sequence[TextLine], style: Style) -> list[Row]:
    """Return rows whose cells are parted by spaces or run together, perhaps in groups."""
    groups = [[_fields(TextLine(n, x), style) for x in _BAR.split(text)] for n, text in lines]
    fields = [[field for group in own for field in group] for own in groups]
    # Fields of these lengths are groups of cells, as in `53. .7. ...`.
    shapes = {
        tuple(map(len, own))
        for own in fields
        if 2 * len(own) <= max(len(lines), 4) and not all(map(_ONE_CELL.fullmatch, own))
    }
    ((usual, _),) = Counter(map(len, fields)).most_common(1) or [(1, 0)]
    rows = []
    for (number, _), own, parts in zip(lines, fields, groups):
        if style.is_spaced and usual > 1:
            runs_together = False
        else:
            runs_together = len(own) == 1 or (
                tuple(map(len, own)) in shapes and not _is_spaced(own)
            )
        if runs_together:
            parts = [_cells_in(field, own) for field in own]
        cells = [cell for part in parts for cell in part]
        bars = tuple(dict.fromkeys(x for x in accumulate(map(len, parts)) if 0 < x < len(cells)))
        rows.append(Row(number, cells, own, bars))
    return rows


def _is_spaced(fields: Sequence[str]) -> bool:
    """Return whether fields are cells, though one is odd: most are single characters."""
    return 2 * sum(len(field) == 1 for field in fields) > len(fields)


def _cells_in(field: str, fields: Sequence[str]) -> list[str]:
    """A number beside a row that has no digits is one cell: that row's tally."""
    is_tally = field.isdecimal() and any(len(x) > 3 and not re.search(r"\d", x) for x in fields)
    return [field] if is_tally and len(fields) == 2 else list(field)


def _fields(line: TextLine, style: Style) -> list[str]:
    text = line.text.strip(' \t;"' if style.has_commas else numbers.PADDING)
    if style.has_commas and " " in text and "\\" not in text:
        return text.split()
    gaps = re.findall(r'[\s,;"]+', text[:20_000])
    if len({("," in gap, ";" in gap) for gap in gaps}) > 1:  # as in 1,5;2 or 1 2; 3 4
        cause = "the row mixes separators, so its cells are unclear; use one kind"
        raise InputError(cause, line.number)
    return numbers.fields(line)
