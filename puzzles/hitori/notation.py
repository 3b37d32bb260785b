"""Hitori as `.singles` files, answers that keep their numbers, and puzz.link addresses."""

import re
import warnings
from collections.abc import Sequence

from ...core.geometry import UNKNOWN, place
from ...core.parsing import numbers
from ...core.parsing.document import Document, Line, only, refuse_givens
from ...core.parsing.streams import DIGITS, Stream
from ...core.puzzle import Clue, Puzzle, Violation
from ...errors import InputError, quoted
from ...rules.notation import ADDRESS, Link, Notation, no_room_for
from ...rules.written import MARKS, WrittenAnswer, cells_of, from_marks, rows_of
from .puzzle import Hitori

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
        lines.append(" ".join(f"{n}{'B' * (mark == '#')}" for n, mark in zip(row, marks)))
    if seed := str(hitori.meta.get("seed", "")).split():
        lines += ["", f"@{seed[0]}"]
    return "\n".join(lines) + "\n"


def _read_answer(document: Document, puzzle: Hitori) -> WrittenAnswer:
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
    table: Sequence[Sequence[str]], lines: Sequence[Line], puzzle: Hitori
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


# ---- Addresses


def _read_link(body: Stream, height: int, width: int) -> Puzzle:
    def cell() -> int | None:
        if body.lacks_next() or body.skip(".@%"):
            return None
        return body.digits(2 if body.skip("-") else 1, 36)

    grid = tuple(tuple(cell() for _ in range(width)) for _ in range(height))
    if extra := body.rest():
        message = f"{quoted(extra)} follows the last cell of a {height}x{width} grid; it is ignored"
        warnings.warn(message, stacklevel=1)
    return Hitori(numbers=grid)


def _write_link(puzzle: Hitori) -> str:
    refuse_givens(puzzle, ADDRESS)
    cells = []
    for r, row in enumerate(puzzle.numbers):
        for c, number in enumerate(row):
            if number is None:
                cells.append(".")
            elif number < 36**2:
                cells.append(("-" + DIGITS[number // 36]) * (number >= 36) + DIGITS[number % 36])
            else:
                raise no_room_for(puzzle, Clue("number", r, c))
    return "".join(cells)


NOTATION = Notation(write_singles, _read_answer, Link("hitori", _read_link, _write_link))
