"""Battleships in collections, and answers in ship letters."""

import re
from typing import Any

from ...notation import numbers
from ...notation.document import Document, TextLine, choice
from ...notation.tables import Tables
from ...notation.written import MARKS, WrittenAnswer, from_marks, rows_of
from . import Battleships

_MARKS = MARKS | {"w": "."} | {x: x for x in "cmtblr"} | dict(zip("s<>^v", "clrtb"))
#: Among shapes, case counts: `L` is a corner, and `l` a left end.
_CORNERS = {x: x for x in "F7LJ"} | {"f": "F", "j": "J"}
#: How collections write a shot.
_SHOTS = dict(zip("-xomnswe", "?.cmtblr"))


def fields_in_tables(tables: Tables) -> dict[str, Any]:
    """Return the fields of a collection's puzzle.

    Its size is followed by how many ships have each length, from 1. The tallies of the columns and
    of the rows come next, and then the shots.
    """
    counts: list[int] = []
    while more := tables.take_more():
        counts.append(numbers.number(more[0], 1))
    cols, rows = tables.take_sides(("columns", "rows"))
    shots = tables.take(lambda cell: choice(_SHOTS, cell.lower(), "a cell"))
    fleet = numbers.fleet(enumerate(counts, 1))
    return {"fleet": fleet, "rows": rows, "cols": cols, "grid": list(map("".join, shots))}


def read_answer(document: Document, puzzle: Battleships) -> WrittenAnswer:
    """Return the answer in a file, which may show the parts of the ships."""
    if puzzle.has_shapes:
        lines = rows_of(document, puzzle, marks := _MARKS | _CORNERS)
        if any(re.search("[CMTBR]", line.text) for line in lines):  # then `L` may be either
            marks["L"] = "#"
        return from_marks(lines, puzzle, marks)
    return from_marks(_without_tallies(rows_of(document, puzzle, _MARKS), puzzle), puzzle, _MARKS)


def _without_tallies(lines: list[TextLine], puzzle: Battleships) -> list[TextLine]:
    """CSPLib's pictures end each row with its tally, and have the columns' underneath."""
    rows = [TextLine(n, re.sub(r"(?<=[^\d\s,;])\s+\d+$", "", text)) for n, text in lines]
    has_digits = any(re.search(r"\d", row.text) for row in rows[:-1])
    if has_digits:  # then digits are cells, and a line of them is a row
        return lines
    is_tallies = len(rows) == puzzle.height + 1 and "".join(rows[-1].text.split()).isdigit()
    return rows[:-1] if is_tallies else rows
