"""Variant Sudokus as f-puzzles writes them: its JSON, and its own and SudokuPad's links.

Nothing is fetched. Only the signs of the format are here, so that other files do not wait for
Sudoku's rules to be loaded.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial
from typing import Any

from ...core.puzzle import Puzzle
from ...errors import InputError
from ...notation.document import Document, Entry, Format, attempt
from ..catalogue import FORMATS

_SITES = r"f-puzzles\.com|sudokupad\.app|crackingthecryptic\.com|sudokupad\.svencodes\.com"
#: How a link of these sites begins, or a short link, or a bare code.
SIGN = rf"(?:https?://)?(?:[\w-]+\.)*(?:{_SITES}|tinyurl\.com)/|(?:fpuzzles)?N4Ig[^\n]{{20}}"

are_drawings_ignored = ContextVar("are_drawings_ignored", default=False)


@contextmanager
def ignoring_drawings(is_wanted: bool = True) -> Iterator[None]:
    """Within this, a drawing that no known constraint accounts for is passed over."""
    token = are_drawings_ignored.set(is_wanted or are_drawings_ignored.get())
    try:
        yield
    finally:
        are_drawings_ignored.reset(token)


def is_fpuzzles(value: Any) -> bool:
    """Return whether a JSON value is f-puzzles': its grid has an object for each cell."""
    grid = value.get("grid") if isinstance(value, dict) and "kind" not in value else None
    row = grid[0] if isinstance(grid, list) and grid else None
    return isinstance(row, list) and any(isinstance(cell, dict) for cell in row)


def puzzle_in(value: dict[str, Any]) -> Puzzle:
    """Return the puzzle in f-puzzles' JSON."""
    from .reading import sudoku_in

    return sudoku_in(value, are_drawings_ignored.get())


def puzzle_at(link: str) -> Puzzle:
    """Return the puzzle in a link."""
    from .links import unpacked

    return puzzle_in(unpacked(link))


def _matches(document: Document) -> bool:
    return document.has(rf"^[^\S\n]*+[\"<]?(?:{SIGN})")


def _read(document: Document) -> Iterator[Entry]:
    if document.head.lstrip().startswith(("{", "[")):
        yield from FORMATS["json"].read(document)
        return
    for number, text in document.lines():
        if match := re.search(rf"(?:{SIGN})[^\"<>,;\t]*", text, re.IGNORECASE):
            yield attempt(partial(puzzle_at, match[0]), number)
        elif "://" in text and not text.startswith("#"):  # a list may have other sites' too
            others = FORMATS["puzzlink"].read(Document(text, document.source))
            yield from (
                InputError(x.cause, number) if isinstance(x, InputError) else x for x in others
            )


def _write(start: str, puzzle: Puzzle) -> str:
    from .links import packed
    from .writing import data_of

    return f"{start}{packed(data_of(puzzle))}\n"


def _format(summary: str, start: str) -> Format:
    return Format(summary, (), _matches, _read, partial(_write, start), "".join)


FPUZZLES = _format("f-puzzles' links and JSON, for Sudoku", "https://www.f-puzzles.com/?load=")
SUDOKUPAD = _format("SudokuPad's links, for Sudoku", "https://sudokupad.app/fpuzzles")
