"""Nonograms as bare lists of clues: `.nin`, `.mk`, `.cwd` and tournament sets."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import partial
from itertools import groupby, islice, pairwise, takewhile

from ..core.limits import MAX_SIDE
from ..core.parsing import numbers
from ..core.parsing.document import Document, Entry, Format, Line, attempt
from ..core.parsing.numbers import GAPS, PADDING
from ..core.puzzle import Puzzle
from ..errors import InputError
from ..puzzles.nonogram.puzzle import Nonogram

_TOURNAMENT_SIDE = 25


def _header(document: Document) -> tuple[dict[str, str], Line, Iterator[Line]]:
    title, lines = numbers.after_title(document.lines())
    first = next(lines, None)
    if first is None:
        raise InputError("expected the puzzle's size", 1)
    return {"title": title} if title else {}, first, lines


def _starts_with(document: Document, *counts: int) -> bool:
    """Whether the first lines of numbers hold so many numbers each."""
    found = numbers.leading_counts(document, len(counts))
    return found == list(counts) and document.kind in (None, "nonogram")


def _is_divider(line: Line) -> bool:
    return line.text.strip(PADDING) == "#"


def _nonogram(clues: list[numbers.Runs], height: int, meta: dict[str, str]) -> Puzzle:
    return Nonogram(rows=tuple(clues[:height]), cols=tuple(clues[height:]), meta=meta)


def _read_nin(document: Document) -> Iterator[Entry]:
    meta, first, lines = _header(document)
    width, height = numbers.sizes(first, "column", "row")
    yield _nonogram(numbers.clues(lines, height + width, "clue", first.number), height, meta)


def _matches_nin(document: Document) -> bool:
    """Two sizes. A Hitori grid may start with them too, but then it has a row for each line."""
    counts = numbers.leading_counts(document, 4)
    return _starts_with(document, 2) and (
        len(set(counts[1:])) > 1 or _sums_agree(_read_nin(document))
    )


def _sums_agree(entries: Iterator[Entry]) -> bool:
    try:
        (puzzle,) = entries
    except InputError:
        return False
    assert isinstance(puzzle, Nonogram)
    return sum(map(sum, puzzle.rows)) == sum(map(sum, puzzle.cols))


def _read_mk(document: Document) -> Iterator[Entry]:
    meta, first, lines = _header(document)
    height, width = numbers.sizes(first, "row", "column")
    above = takewhile(lambda line: not _is_divider(line), lines)
    clues = numbers.clues(above, height, "row clue", first.number)
    yield _nonogram(clues + numbers.clues(lines, width, "column clue", first.number), height, meta)


def _matches_mk(document: Document) -> bool:
    return _starts_with(document, 2) and document.has(rf"^{GAPS}#{GAPS}\n\s*{GAPS}\d")


def _matches_cwd(document: Document) -> bool:
    """Two sizes on lines of their own, and then a clue for each line that they promise."""
    counts = numbers.leading_counts(document, 50)
    return _starts_with(document, 1, 1) and (max(counts) > 1 or _sums_agree(_read_cwd(document)))


def _read_cwd(document: Document) -> Iterator[Entry]:
    meta, first, lines = _header(document)
    second = next((line for line in lines if not numbers.is_blank(line)), first)
    if second is first or len(numbers.fields(first)) != 1 or len(numbers.fields(second)) != 1:
        raise InputError("expected the height and then the width, on two lines", first.number)
    height = numbers.side(numbers.numbers(first)[0], "row", first.number)
    width = numbers.side(numbers.numbers(second)[0], "column", second.number)
    body = list(islice(lines, 10 * MAX_SIDE))
    written = [line.number for line in body if not numbers.is_blank(line)]
    breaks = [i for i, (a, b) in enumerate(pairwise(written), 1) if b > a + 1]
    if len(written) == height + width and len(breaks) == 1 and breaks != [height]:
        cause = f"{breaks[0]} clues stand above the blank line, but the height is {height}"
        raise InputError(cause, written[breaks[0]] - 1)
    if len(written) < height + width:
        del body[height : height + all(map(numbers.is_blank, body[height : height + 1]))]
    yield _nonogram(numbers.clues(body, height + width, "clue", second.number), height, meta)


def _read_tournament(document: Document) -> Iterator[Entry]:
    label = Line(0, "")

    def owner(line: Line) -> Line:
        nonlocal label
        label = line if re.match(rf"{GAPS}\$\d", line.text) else label
        return label

    for start, lines in groupby(document.lines(), owner):
        if start.number:
            name = start.text.strip(PADDING + "$")
            yield attempt(partial(_tournament, name, start, lines), start.number, name)


def _tournament(name: str, start: Line, lines: Iterator[Line]) -> Puzzle:
    clues = numbers.clues(islice(lines, 1, None), 2 * _TOURNAMENT_SIDE, "clue", start.number)
    cols, rows = clues[:_TOURNAMENT_SIDE], clues[_TOURNAMENT_SIDE:]
    return Nonogram(name=name, rows=tuple(rows), cols=tuple(cols))


NIN = Format("Wilk's nonograms", (".nin",), _matches_nin, _read_nin)
MK = Format("Olšák's nonograms", (".mk",), _matches_mk, _read_mk)
CWD = Format("nonograms with the size on two lines", (".cwd",), _matches_cwd, _read_cwd)
TOURNAMENT = Format(
    "tournament sets of 25x25 nonograms",
    (),
    lambda document: document.has(rf"^{GAPS}\$\d+{GAPS}$"),
    _read_tournament,
)
