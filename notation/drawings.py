"""Answers that are drawn, as people write them: lines, diagonals, and the sizes of regions."""

import re
from itertools import pairwise

from ..core.geometry import FILLED, UNKNOWN
from ..core.puzzle import Puzzle
from ..core.validate import BLANKS
from ..errors import InputError
from . import numbers
from .answer_rows import written_rows
from .document import Document
from .written import WrittenAnswer, cells_of, rows_of


def read_drawing(document: Document, puzzle: Puzzle) -> WrittenAnswer:
    """The rows of a drawing; or its picture, which has `+` at the corners and `x` for no line."""
    layout = puzzle.answer_layout
    raw = [line.rstrip() for line in document.text.split("\n")]
    corners = [i for i, line in enumerate(raw) if line.lstrip().startswith("+")]
    if not corners:
        lines = written_rows(
            document, layout.height, layout.width, layout.written + UNKNOWN, keeps_bars=True
        )
        texts = [text.replace(" ", "").replace(",", "").strip('"') for _, text in lines]
        return WrittenAnswer(puzzle.valid_marks(texts, "the solution"))
    picture = raw[corners[0] : corners[-1] + 1]
    xs = [match.start() for match in re.finditer(r"\+", picture[0])]
    if (len(picture), len(xs)) != (layout.height, puzzle.width + 1):
        cause = f"expected the picture of one {puzzle.height}x{puzzle.width} board"
        raise InputError(cause, corners[0] + 1)
    spans = [x for a, b in pairwise([*xs, 0]) for x in (slice(a, a + 1), slice(a + 1, b))]
    shown = [_in_picture(picture[r][spans[c]], r * c % 2 == 1) for r, c in layout.places]
    grid = "".join(shown).translate(layout.unspelling)
    rows = layout.rows(grid.replace(" ", ".").replace("x", "."))
    # The boards of `steps` have numbered columns, and may have no cross yet.
    is_numbered = "".join(raw[corners[-1] + 1 :][:1]).split()[:2] == ["1", "2"]
    if "x" in grid or (is_numbered and puzzle.check(rows)):
        rows = layout.rows(grid.replace(" ", UNKNOWN).replace("x", "."))
    return WrittenAnswer(rows)


def _in_picture(text: str, is_cell: bool) -> str:
    """A place's symbol, `x` for a cross, or a blank. A line or a clue leaves a cell unshaded."""
    if is_cell:
        return FILLED if FILLED in text else "." if text.strip(" *'") else " "
    return next((x for x in text if x in "-|=Hx."), " ")


def read_sizes(document: Document, puzzle: Puzzle) -> list[list[str]] | None:
    """Return a table with a number or `?` in each cell, or None if the file is no such table."""
    if document.has(r"^\s*\+|\|[^\d\n]*$|\.-\.") or not document.has(r"\d"):
        return None
    lines = rows_of(document, puzzle, dict.fromkeys([*"0123456789", UNKNOWN], FILLED))
    table = cells_of(lines, puzzle, has_numbers=True)
    for row, line in zip(table, lines):
        for c, cell in enumerate(row):
            is_open = cell in (*BLANKS, UNKNOWN, "0")
            row[c] = UNKNOWN if is_open else str(numbers.number(cell, line.number, least=1))
    return table


def read_labels(document: Document, puzzle: Puzzle) -> list[list[str]] | None:
    """Return a table with a label in each cell, or None if the file is no such table."""
    lines = [line for line in document.lines() if line.text]
    if document.has(r"[+|.?]") or len(lines) != puzzle.height:
        return None
    table = [numbers.fields(line) for line in lines]
    return cells_of(lines, puzzle, cased={*document.text, *(x for row in table for x in row)})


def read_diagonals(document: Document, puzzle: Puzzle) -> WrittenAnswer:
    """Return the rows of `/`, `\\` and `?` in a list, a plain grid or a picture."""
    if document.has(r"\A\s*[\[{]"):
        lines = written_rows(document, puzzle.height, puzzle.width, "/\\?")
    else:  # in a picture, the lines with the corners' numbers have dashes
        lines = [x for x in document.lines() if not re.search(r"[^\W\d]{2}|--|[━─]", x.text)]
    signs = str.maketrans("\u2571\u2572.", "/\\?")
    rows = ("".join(re.findall(r"[/\\?]", line.text.translate(signs))) for line in lines)
    return WrittenAnswer(puzzle.valid_marks(list(filter(None, rows)), "the solution"))
