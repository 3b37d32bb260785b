"""Solutions as people write them. A kind's notation puts its own reader together from these."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ..core.geometry import Rows, place
from ..core.parsing import numbers
from ..core.parsing.document import Document, Line, choice
from ..core.puzzle import Puzzle, Violation
from ..errors import InputError, plural

#: What a cell may hold, in lower case, and the symbol that it stands for.
MARKS = {"#": "#", ".": ".", "x": "#", "-": ".", "1": "#", "0": "."}


class WrittenAnswer(NamedTuple):
    """A proposed grid, and what is wrong with the way that it is written."""

    rows: Rows
    faults: tuple[Violation, ...] = ()

    def violations(self, puzzle: Puzzle) -> list[Violation]:
        """All that keeps it from being a solution."""
        return [*puzzle.check(self.rows), *self.faults]


def write_spelled(puzzle: Puzzle, rows: Rows) -> str:
    """The grid in the kind's own symbols."""
    return "\n".join(puzzle.spell(rows)) + "\n"


def read_plain(document: Document, puzzle: Puzzle) -> WrittenAnswer:
    """A grid of `MARKS`, as text or as lists."""
    return from_marks(rows_of_lists(document) or rows_of_text(document, puzzle), puzzle, MARKS)


def rows_of_lists(document: Document) -> list[Line]:
    """The rows of a nested list or a JSON list of strings, if the file is one."""
    text = re.sub(r"%.*", "", document.text)
    if table := re.search(r"\[\s*+\[", text):
        rows = re.finditer(r"\[([^\[\]]*+)\]", text[table.start() + 1 :])
        first = text.count("\n", 0, table.start()) + 1
        return [Line(first, row[1]) for row in rows]
    if re.match(r'\s*\[\s*"', text):
        try:
            return [Line(1, str(row)) for row in json.loads(text)]
        except (ValueError, RecursionError):
            raise InputError("invalid JSON", 1) from None
    return []


def rows_of_text(document: Document, puzzle: Puzzle) -> list[Line]:
    """The lines that are neither remarks nor the grid's size."""

    def is_remark(line: Line) -> bool:
        words = re.findall(r"[^\W\d]{3,}", line.text.lower())
        return line.text.startswith("@") or any(word.strip("cmtblrwsx") for word in words)

    lines = [line for line in document.lines() if not numbers.is_blank(line)]
    lines = [line for line in lines if not is_remark(line)]
    sizes = ([str(puzzle.height)], [str(puzzle.height), str(puzzle.width)])
    if len(lines) > puzzle.height and numbers.fields(lines[0]) in sizes:
        # After the stated rows, a .singlessol file may have a seed and comments.
        extra = [line for line in lines[1 + puzzle.height :] if line.text[0] != "#"]
        lines = lines[1 : 1 + puzzle.height] + extra
    return lines


def cells_of(lines: Sequence[Line], puzzle: Puzzle, has_numbers: bool = False) -> list[list[str]]:
    """Each row's cells in lower case, which may run together unless a row is one number."""
    if len(lines) != puzzle.height:
        cause = f"the solution has {plural(len(lines), 'row')} where the puzzle has {puzzle.height}"
        raise InputError(cause, lines[-1].number if lines else 1)
    table = []
    for r, line in enumerate(lines, 1):
        cells = [cell.lower() for cell in numbers.fields(line)]
        if len(cells) == 1 and not (has_numbers and puzzle.width == 1):
            cells = list(cells[0])
        if len(cells) != puzzle.width:
            cause = f"row {r} has {plural(len(cells), 'cell')} where the puzzle has {puzzle.width}"
            raise InputError(cause, line.number)
        table.append(cells)
    return table


def from_marks(lines: Sequence[Line], puzzle: Puzzle, marks: Mapping[str, str]) -> WrittenAnswer:
    """The grid in these rows. A mark that tells more than `#` does must tell the truth.

    The symbol `+` claims that the kind has no more telling symbol for the cell than `#`.
    """
    written = [
        "".join(choice(marks, x, place((r, c)), line.number) for c, x in enumerate(row))
        for r, (row, line) in enumerate(zip(cells_of(lines, puzzle), lines))
    ]
    rows = tuple(re.sub(r"[^.]", "#", row) for row in written)
    faults = []
    for r, (row, right) in enumerate(zip(written, puzzle.spell(rows))):
        for c, (symbol, actual) in enumerate(zip(row, right)):
            claim = symbol.replace("+", "#")
            if symbol != "#" and claim != actual:
                names = puzzle.symbols
                message = f"{place((r, c))} is marked as {names[claim]} but is {names[actual]}"
                faults.append(Violation("marks", message, ((r, c),)))
    return WrittenAnswer(rows, tuple(faults))
