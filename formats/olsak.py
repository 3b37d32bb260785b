"""Olšák's `.g` nonograms: free text, then the rows' and the columns' clues, each under a `:`."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

from ..core.limits import MAX_SIDE
from ..core.parsing import numbers
from ..core.parsing.document import Document, Entry, Format, Line, assuming
from ..core.parsing.numbers import GAPS, PADDING
from ..errors import InputError
from ..puzzles.nonogram.puzzle import Nonogram
from .evidence import doubt_of_labels

_OPENING = rf"^{GAPS}:(?!-).*+\n"
_CLUES = rf"[\s,;\"]*+(?:{GAPS}\d.*+\n[\s,;]*+)++"


def _matches(document: Document) -> bool:
    return document.has(rf"{_OPENING}{_CLUES}{GAPS}:.*+\n[\s,;\"]*+\d") and not document.has("^```")


def _read(document: Document) -> Iterator[Entry]:
    sections: list[list[Line]] = [[]]
    labels = []
    for line in islice(document.lines(), 30 * MAX_SIDE):
        if line.text.lstrip(PADDING).startswith(":"):
            sections.append([])
            labels.append(line.text.lower())
        elif len(sections) == 1 or not line.text.startswith("#"):
            sections[-1].append(line)
    preamble, *lists = sections
    if sum(any(map(numbers.is_data, section)) for section in lists) >= 6:
        raise InputError("triangular nonograms are not supported")
    if len(lists) < 2:
        raise InputError("expected the rows' and the columns' clues, each under a line with ':'")
    if extra := next((x for section in lists[2:] for x in section if numbers.is_data(x)), None):
        raise InputError("more clues follow the columns'; keep one puzzle in a file", extra.number)
    (rows, cols), assumptions = zip(*map(_clues, lists, ("row", "column"), (True, len(lists) > 2)))
    if "col" in labels[0] and "row" not in labels[0] and "row" in labels[1]:
        rows, cols = cols, rows
    title = next((text for _, text in preamble if text.strip(PADDING)), "#")
    meta = {} if title.startswith("#") else {"title": title.strip(PADDING)}
    puzzle = Nonogram(rows=rows, cols=cols, meta=meta)
    yield assuming(puzzle, *assumptions, doubt_of_labels(puzzle))


def _clues(
    lines: list[Line], noun: str, is_closed: bool
) -> tuple[tuple[numbers.Runs, ...], str | None]:
    """No blank line is customary above a `:`, so even a single one there is worth a word."""
    return numbers.uncounted_clues([*lines, *[Line(0, "")] * is_closed], noun)


FORMAT = Format("Olšák's nonograms with : lines", (".g",), _matches, _read)
