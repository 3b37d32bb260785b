"""Hitori with one character a cell and nothing between them: digits, or letters with `a` for 1."""

from __future__ import annotations

import re
from itertools import islice

from ..core.limits import MAX_SIDE
from ..core.parsing import numbers
from ..core.parsing.document import Document, Format, Line, Reading
from ..core.parsing.numbers import PADDING
from ..errors import InputError, quoted
from ..puzzles.hitori.puzzle import Hitori
from .evidence import weigh_hitori

_ROW = re.compile(r"[0-9]+|[a-z]+|[A-Z]+")


def _parts(document: Document) -> tuple[str | None, list[int], list[Line]]:
    """The title, the size if one is stated, and the rows."""
    title, body = numbers.after_title(document.lines())
    written = (Line(n, text.strip(PADDING)) for n, text in body if text.strip(PADDING))
    lines = list(islice((line for line in written if line.text[0] != "#"), 2 * MAX_SIDE))
    while lines and " " in lines[-1].text and numbers.is_words(lines[-1]):
        lines.pop()  # notes under the grid
    if len(lines) > 2:
        height, width = len(lines) - 1, len(lines[1].text)
        stated = numbers.fields(lines[0])
        if stated == [str(height), str(width)] or stated == [str(height)] == [str(width)]:
            return title, [height, width], lines[1:]
    return title, [], lines


def _matches(document: Document) -> bool:
    """Lines of several characters, nearly all of one length."""
    try:
        _, _, lines = _parts(document)
    except InputError:
        return False
    lengths = sorted(len(line.text) for line in lines if _ROW.fullmatch(line.text))
    usual = lengths[len(lengths) // 2] if lengths else 0
    is_grid = usual > 1 and lengths.count(usual) >= max(2, len(lines) - (usual > 2))
    return is_grid and document.kind in (None, "hitori")


def _weigh(document: Document) -> Reading:
    title, size, lines = _parts(document)
    for line in lines:
        if not _ROW.fullmatch(line.text) or line.text.isdigit() != lines[0].text.isdigit():
            raise InputError(f"expected a row of digits, not {quoted(line.text)}", line.number)
        numbers.side(len(line.text), "column", line.number)
    numbers.rectangle([line.text for line in lines], [line.number for line in lines])
    grid = tuple(tuple(int(x, 36) - 9 * x.isalpha() for x in line.text) for line in lines)
    puzzle = Hitori(numbers=grid, meta={"title": title} if title else {})
    # The same lines could be a column of long numbers, so more evidence is needed than for a grid.
    if not size and puzzle.height != puzzle.width:
        return Reading(puzzle, "its digits run together, and it is not square")
    if len({number for row in grid for number in row}) > max(puzzle.height, puzzle.width) + 1:
        return Reading(puzzle, "its digits run together, and are too varied for its size")
    return weigh_hitori(puzzle)


FORMAT = Format.of_bare_numbers("Hitori with its digits run together", (), _matches, _weigh)
