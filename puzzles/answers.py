"""Solutions as people write them. A kind's notation puts its own reader together from these."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from ..core.geometry import FILLED, UNKNOWN, Rows, place
from ..core.parsing import numbers
from ..core.parsing.answers import written_rows
from ..core.parsing.document import Document, Line
from ..core.puzzle import Puzzle, Violation
from ..errors import InputError, plural, quoted

#: What a cell may hold, in lower case, and the symbol that it stands for.
MARKS = dict.fromkeys([*"#x1@*o■█▓▪◼⬛●", "true"], "#")
MARKS |= dict.fromkeys([*".-0_~·□░▫◻⬜○", "false"], ".")
MARKS[UNKNOWN] = UNKNOWN
#: Beside dots these fill a cell, but beside a solid mark they cross it out.
_TWO_FACED = ("x", "o")


class Verdict(NamedTuple):
    """The judgement of a solution that a file states, with remarks that do not count against it."""

    name: str | None
    line: int | None
    violations: Sequence[Violation]
    remarks: Sequence[str] = ()


class WrittenAnswer(NamedTuple):
    """A proposed grid, and what is wrong with the way that it is written."""

    rows: Rows
    faults: tuple[Violation, ...] = ()
    remarks: tuple[str, ...] = ()

    def violations(self, puzzle: Puzzle) -> list[Violation]:
        """All that keeps it from being a solution."""
        return [*puzzle.check(self.rows), *self.faults]


def write_spelled(puzzle: Puzzle, rows: Rows) -> str:
    """The grid in the kind's own symbols."""
    return "\n".join(puzzle.spell(rows)) + "\n"


def read_plain(document: Document, puzzle: Puzzle) -> WrittenAnswer:
    """A grid of `MARKS`, or of the puzzle's own fill symbols, as text or as lists."""
    if puzzle.fill_symbols != FILLED:
        return _read_symbols(document, puzzle)
    return from_marks(rows_of(document, puzzle, MARKS), puzzle, MARKS)


def _read_symbols(document: Document, puzzle: Puzzle) -> WrittenAnswer:
    marks = {mark: "." for mark, symbol in MARKS.items() if symbol == "."} | {UNKNOWN: UNKNOWN}
    marks |= {symbol: symbol for symbol in puzzle.fill_symbols}
    lines = [line for line in rows_of(document, puzzle, marks) if not _is_title(line, puzzle.width)]
    advice = f"write one of {' '.join(puzzle.fill_symbols)}, or . for an empty cell"
    return WrittenAnswer(_symbols(cells_of(lines, puzzle, cased=marks), lines, marks, advice))


def _is_title(line: Line, width: int) -> bool:
    """Where every letter can be a symbol, only its spaces and its length give a title away."""
    words = line.text.split()
    has_word = any(len(word) > 2 and word.isalpha() for word in words)
    return has_word and len(words) > 1 and len("".join(words)) != width


def _symbols(
    table: list[list[str]], lines: Sequence[Line], marks: Mapping[str, str], advice: str
) -> Rows:
    for r, (cells, line) in enumerate(zip(table, lines)):
        for c, cell in enumerate(cells):
            if cell not in marks:
                raise InputError(f"{place((r, c))} is {quoted(cell)}; {advice}", line.number)
    return tuple("".join(marks[cell] for cell in row) for row in table)


def rows_of(document: Document, puzzle: Puzzle, marks: Mapping[str, str]) -> list[Line]:
    """The lines that hold the answer's rows."""
    return written_rows(document, puzzle.height, puzzle.width, [x.lower() for x in marks])


def cells_of(
    lines: Sequence[Line], puzzle: Puzzle, has_numbers: bool = False, cased: Collection[str] = ()
) -> list[list[str]]:
    """Each row's cells, which may run together unless a row is one number.

    They are in lower case, but for those among `cased`.
    """
    if len(lines) != puzzle.height:
        cause = f"the solution has {plural(len(lines), 'row')} where the puzzle has {puzzle.height}"
        raise InputError(cause, lines[-1].number if lines else 1)
    table = []
    for r, line in enumerate(lines, 1):
        cells = numbers.fields(line)
        if len(cells) == 1 and not (has_numbers and puzzle.width == 1):
            cells = list(cells[0])
        if len(cells) != puzzle.width:
            cause = f"row {r} has {plural(len(cells), 'cell')} where the puzzle has {puzzle.width}"
            has_blanks = re.search(r"(^|[,;\t])\s*([,;\t]|$)", line.text)
            raise InputError(cause + "; write ? for an open cell" * bool(has_blanks), line.number)
        table.append([cell if cell in cased else cell.lower() for cell in cells])
    return table


def from_marks(lines: Sequence[Line], puzzle: Puzzle, marks: Mapping[str, str]) -> WrittenAnswer:
    """The grid in these rows. A mark that tells more than `#` does must tell the truth.

    The symbol `+` claims that the kind has no more telling symbol for the cell than `#`.
    """
    table = cells_of(lines, puzzle, cased=marks)
    marks = _as_used(marks, {cell for row in table for cell in row}, lines[0].number)
    written = _symbols(table, lines, marks, "write # for a filled cell and . for an empty one")
    rows = tuple(re.sub(r"[^.?]", "#", row) for row in written)
    if UNKNOWN in "".join(rows):  # open cells leave open what the others' symbols are
        return WrittenAnswer(rows)
    faults = []
    for r, (row, right) in enumerate(zip(written, puzzle.spell(rows))):
        for c, (symbol, actual) in enumerate(zip(row, right)):
            claim = symbol.replace("+", "#")
            if symbol != "#" and claim != actual:
                names = puzzle.symbols
                message = f"{place((r, c))} is marked as {names[claim]} but is {names[actual]}"
                faults.append(Violation("marks", message, ((r, c),)))
    return WrittenAnswer(rows, tuple(faults))


def _as_used(marks: Mapping[str, str], used: set[str], line: int) -> Mapping[str, str]:
    """What the marks mean in a grid that uses these. Two of them cannot both say just "filled"."""
    if UNKNOWN in used and (marked := used - {UNKNOWN}) and marked <= {*_TWO_FACED}:
        cause = f"{' and '.join(sorted(marked))} may mean a filled cell, or not; use # and ."
        raise InputError(cause, line)
    if any(marks.get(mark) == "." for mark in used):
        solid = sorted(mark for mark in used if marks.get(mark) == "#")
        if len(solid) > 1 and not used.isdisjoint(_TWO_FACED):
            cause = f"{' and '.join(solid)} may both mean a filled cell, or not; use only # and ."
            raise InputError(cause, line)
        return marks
    if any(marks.get(mark) not in (None, "S", UNKNOWN) and mark not in _TWO_FACED for mark in used):
        return {**marks, **dict.fromkeys(_TWO_FACED, ".")}
    return {**marks, "o": "."} if "x" in used else marks
