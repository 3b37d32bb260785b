"""Hitori as `.singles` files, answers that keep their numbers, and game IDs."""

import re
from collections.abc import Sequence
from string import ascii_letters
from typing import Any

from ...core.clue import Violation
from ...core.geometry import UNKNOWN, place, to_rows
from ...core.puzzle import Puzzle
from ...errors import InputError
from ...notation import numbers
from ...notation.document import Document, TextLine, only, refuse_givens
from ...notation.game_ids import size_in
from ...notation.tables import Tables
from ...notation.written import MARKS, WrittenAnswer, cells_of, from_marks, rows_of
from . import Hitori

#: A number that is shaded and still shown: 4B, 4*, #4, [4] or (4). `-` is a cell without one.
_SHADED = re.compile(r"(\d+|-)[b#*x]|[#*x](\d+)|[\[(](\d+|-)[\])]")

# ---- Answers


def write_singles(puzzle: Puzzle, shading: Sequence[str] | None = None) -> str:
    """A `.singles` file or, with a `shading`, a `.singlessol` file."""
    hitori = only(Hitori, puzzle, ".singles")
    if hitori.height != hitori.width:
        raise InputError(f".singles holds square grids, not {hitori.height}x{hitori.width}")
    if shading is None:
        refuse_givens(hitori, ".singles")
    lines = [str(hitori.height), ""]
    for r, row in enumerate(hitori.numbers):
        for c, number in enumerate(row):
            if number is None or not (shading or 1 <= number <= hitori.width):
                what = "the blank" if number is None else f"the {number}"
                wanted = f"numbers from 1 to {hitori.width}"
                raise InputError(f".singles holds {wanted}, not {what} at {place((r, c))}")
        marks = shading[r] if shading else "." * hitori.width
        lines.append(" ".join(f"{n}B" if mark == "#" else str(n) for n, mark in zip(row, marks)))
    if seed := str(hitori.meta.get("seed", "")).split():
        lines += ["", f"@{seed[0]}"]
    return "\n".join(lines) + "\n"


def read_answer(document: Document, puzzle: Hitori) -> WrittenAnswer:
    """Return the answer in a file: a grid of marks, or the numbers with the shaded ones marked."""
    lines = rows_of(document, puzzle, MARKS)
    table = cells_of(lines, puzzle, has_numbers=True)
    if _has_numbers(table, puzzle):
        return _numbered(table, lines, puzzle)
    return from_marks(lines, puzzle, MARKS)


def _has_numbers(table: Sequence[Sequence[str]], puzzle: Hitori) -> bool:
    cells = {cell for row in table for cell in row}
    return not cells <= set(MARKS) or (
        cells <= {"0", "1"} and all(n == 1 for row in puzzle.numbers for n in row)
    )


def _numbered(
    table: Sequence[Sequence[str]], lines: Sequence[TextLine], puzzle: Hitori
) -> WrittenAnswer:
    """A shaded cell has a mark beside its number, or a mark or 0 in its place; an open one `?`."""
    rows, faults = [], []
    for r, (row, line) in enumerate(zip(table, lines)):
        shading = ""
        for c, (cell, number) in enumerate(zip(row, puzzle.numbers[r])):
            if cell.endswith(UNKNOWN):
                shading += UNKNOWN
                continue
            marked = _SHADED.fullmatch(cell)
            shown = "".join(marked.groups("")) if marked else cell
            is_blank = number is None and shown in (".", "-", "_")
            is_hidden = not is_blank and shown in MARKS and shown not in ("1", str(number))
            shading += "#" if marked or is_hidden else "."
            if is_hidden or is_blank:
                continue
            if (written := numbers.number(shown, line.number)) != number:
                message = f"{place((r, c))} holds {written} where the puzzle has {number}"
                faults.append(Violation("numbers", message, ((r, c),)))
        rows.append(shading)
    return WrittenAnswer(tuple(rows), tuple(faults))


# ---- Typed grids


def numbers_in_table(tables: Tables) -> Any:
    """Return the numbers in a table. Under a size they may be letters, with `a` for 1."""
    tables.expect(1, is_dense=True)
    cells = tables.peek()
    letters = {cell for cell in cells if cell in ascii_letters and len(cell) == 1}
    has_both_cases = len({letter.islower() for letter in letters}) > 1
    if ("#" in cells and letters == cells - {"#"}) or (has_both_cases and letters == cells):
        marks = "# hides a cell's number" if "#" in cells else "capitals mark cells"
        cause = f"this looks like a game in progress, in which {marks}; give the blank puzzle"
        raise InputError(cause)
    if letters == cells and tables.is_size_stated:
        return tables.take(lambda letter: int(letter, 36) - 9)
    return Hitori.numbers.from_text(tables)


# ---- Game IDs


def numbers_in_game_id(parameters: str, description: str) -> list[list[int]]:
    """Return the numbers in an ID of Singles: 1 to 9, then `a` for 10, and `A` for 36."""
    height, width = size_in(parameters)
    numbers.side(height, "row", None)
    numbers.side(width, "column", None)
    if [*map(len, description.split("."))] == [width] * height:  # dots part the rows
        description = description.replace(".", "")
    symbols = "123456789" + ascii_letters
    if unknown := description.strip(symbols):
        raise InputError(f"unknown symbol {unknown[0]!r} in a Singles ID")
    if len(description) != height * width:
        raise InputError(f"expected {height * width} cells, found {len(description)}")
    return [[symbols.index(x) + 1 for x in row] for row in to_rows(description, width)]
