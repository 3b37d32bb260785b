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
    counts, tables.more = [numbers.number(count) for count in tables.more], []
    tallies = tables.take_sides(("cols", "rows"))
    shots = tables.take(lambda cell: choice(_SHOTS, cell.lower(), "the cell"))
    fleet = {"fleet": numbers.fleet(enumerate(counts, 1))} if counts or tables.has_size else {}
    return tallies | fleet | {"grid": list(map("".join, shots))}


def typed_shots(puzzle: Battleships) -> list[list[str]]:
    """Return the table of shots, with a blank for any that has no letter there."""
    letters = {part: letter for letter, part in _SHOTS.items()}
    return [[letters.get(part, "-") for part in row] for row in puzzle.given_rows]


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
