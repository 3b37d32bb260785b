"""Tournament sets of 25x25 nonograms: a line such as `$1`, the columns' clues, and the rows'."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import partial
from itertools import groupby, islice

from ..core.parsing import numbers
from ..core.parsing.document import Document, Entry, Format, Line, attempt
from ..core.parsing.numbers import GAPS, PADDING
from ..core.puzzle import Puzzle
from ..puzzles.nonogram.puzzle import Nonogram

_SIDE = 25


def _matches(document: Document) -> bool:
    return document.has(rf"^{GAPS}\$\d+{GAPS}$")


def _read(document: Document) -> Iterator[Entry]:
    label = Line(0, "")

    def owner(line: Line) -> Line:
        nonlocal label
        label = line if re.match(rf"{GAPS}\$\d", line.text) else label
        return label

    for start, lines in groupby(document.lines(), owner):
        if start.number:
            name = start.text.strip(PADDING + "$")
            yield attempt(partial(_puzzle, name, start, lines), start.number, name)


def _puzzle(name: str, start: Line, lines: Iterator[Line]) -> Puzzle:
    clues = numbers.clues(islice(lines, 1, None), 2 * _SIDE, "clue", start.number)
    cols, rows = clues[:_SIDE], clues[_SIDE:]
    return Nonogram(name=name, rows=tuple(rows), cols=tuple(cols))


FORMAT = Format("tournament sets of 25x25 nonograms", (), _matches, _read)
