"""Solutions as people write them. A kind's notation puts its own reader together from these."""

import re
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from ..core.clue import Violation
from ..core.geometry import FILLED, UNKNOWN, Cell, Rows, place, to_rows
from ..core.puzzle import Puzzle
from ..errors import InputError, plural, quoted
from . import numbers
from .answer_rows import is_picture, written_rows
from .document import Document, TextLine

#: What a cell may hold, in lower case, and the symbol that it stands for.
MARKS = dict.fromkeys([*"#x1@*o■█▓▪◼⬛●", "true"], "#")
MARKS |= dict.fromkeys([*".-0_~·□░▫◻⬜○", "false"], ".")
MARKS[UNKNOWN] = UNKNOWN
#: Beside dots these fill a cell, but beside a solid mark they cross it out.
_TWO_FACED = ("x", "o")


class Judgement(NamedTuple):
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
    lines, marks = rows_of(document, puzzle, MARKS), MARKS
    if document.has(r"array2d|\[\|") and {*"".join(x.text for x in lines)} - {" "} == {"1", "2"}:
        marks = {"1": ".", "2": FILLED}  # the states of MiniZinc's `regular`
    return from_marks(lines, puzzle, marks)


def read_beside_clues(document: Document, puzzle: Puzzle) -> WrittenAnswer:
    """Read a shaded grid whose cells may show their clues, a shaded cell's in brackets."""
    labels = _clues_shown(puzzle)
    if puzzle.fill_symbols != FILLED:
        return _read_symbols(document, puzzle, labels.values())
    if not labels:
        return read_plain(document, puzzle)
    lines = rows_of(document, puzzle, MARKS | dict.fromkeys(labels.values(), "."))
    table = cells_of(lines, puzzle, has_numbers=True)
    # Zeros and ones alone are marks, except in a picture, where they can only be clues.
    if is_picture(document) or not {cell for row in table for cell in row} <= {"0", "1"}:
        icons = puzzle.picture().icons
        for (r, c), label in labels.items():
            known = {label: ".", f"[{label}]": FILLED} | ({"x": "."} if (r, c) in icons else {})
            table[r][c] = known.get(table[r][c], table[r][c])
    return from_marks(
        [TextLine(n, " ".join(row)) for (n, _), row in zip(lines, table)], puzzle, MARKS
    )


def _clues_shown(puzzle: Puzzle) -> dict[Cell, str]:
    return {cell: text.lower() for cell, text in puzzle.picture().texts().items()}


def read_bits(document: Document, puzzle: Puzzle) -> WrittenAnswer:
    """Zeros and ones. A blank is an open cell."""
    marks = dict.fromkeys("?.-_", UNKNOWN) | {"0": "0", "1": "1"}
    lines, advice = rows_of(document, puzzle, marks), "write 0 or 1, or ? for an open cell"
    return WrittenAnswer(_symbols(cells_of(lines, puzzle), lines, marks, advice))


def read_digits(document: Document, puzzle: Puzzle) -> WrittenAnswer:
    """Digits as numbers or as letters. A blank is an open cell, unless cells can be empty.

    A wall is empty, though it may show its clue.
    """
    shown, walls = _clues_shown(puzzle), puzzle.picture().icons
    blanks = [*".-_0", *shown.values(), *("#x" if walls else "")]
    marks = dict.fromkeys(blanks, UNKNOWN if puzzle.answer_layout.is_full else ".")
    marks[UNKNOWN] = UNKNOWN
    for number, digit in enumerate(puzzle.fill_symbols, 1):
        marks |= {str(number): digit, digit.lower(): digit}
    lines = [
        x for x in rows_of(document, puzzle, marks) if not re.fullmatch("[ +-]*--[ +-]*", x.text)
    ]
    if len(lines) == 1 and len(lines[0].text) == puzzle.height * puzzle.width:
        lines = [TextLine(lines[0].number, row) for row in to_rows(lines[0].text, puzzle.width)]
    packed = (TextLine(n, "".join(text.split())) for n, text in lines)
    lines = [short if len(short.text) == puzzle.width else x for short, x in zip(packed, lines)]
    advice = f"write a digit from 1 to {len(puzzle.fill_symbols)}, or ? for an open cell"
    table = cells_of(lines, puzzle)
    for r, c in walls:
        if table[r][c].strip("#x") in ("", shown.get((r, c))):
            table[r][c] = "."
    return WrittenAnswer(_symbols(table, lines, marks, advice))


def read_letters(document: Document, puzzle: Puzzle) -> WrittenAnswer:
    """Letters in either case. A blank or an `x` is an empty cell."""
    marks = dict.fromkeys(".-_x", ".") | {x.lower(): x for x in UNKNOWN + puzzle.fill_symbols}
    lines = rows_of(document, puzzle, marks)
    advice = f"write a letter from A to {puzzle.fill_symbols[-1]}, or . for an empty cell"
    return WrittenAnswer(_symbols(cells_of(lines, puzzle), lines, marks, advice))


def _read_symbols(document: Document, puzzle: Puzzle, clues: Collection[str] = ()) -> WrittenAnswer:
    """An empty cell may show one of the `clues`, as in a picture."""
    marks = dict.fromkeys([*clues, *(mark for mark in MARKS if MARKS[mark] == ".")], ".")
    marks |= {symbol: symbol for symbol in UNKNOWN + puzzle.fill_symbols}
    lines = [line for line in rows_of(document, puzzle, marks) if not _is_title(line, puzzle.width)]
    advice = f"write one of {' '.join(puzzle.fill_symbols)}, or . for an empty cell"
    return WrittenAnswer(_symbols(cells_of(lines, puzzle, cased=marks), lines, marks, advice))


def _is_title(line: TextLine, width: int) -> bool:
    """Where every letter can be a symbol, only its spaces and its length give a title away."""
    words = line.text.split()
    has_word = any(len(word) > 2 and word.isalpha() for word in words)
    return has_word and len(words) > 1 and len("".join(words)) != width


def _symbols(
    table: list[list[str]], lines: Sequence[TextLine], marks: Mapping[str, str], advice: str
) -> Rows:
    for r, (cells, line) in enumerate(zip(table, lines)):
        for c, cell in enumerate(cells):
            if cell not in marks:
                raise InputError(f"{place((r, c))} is {quoted(cell)}; {advice}", line.number)
    return tuple("".join(marks[cell] for cell in row) for row in table)


def rows_of(document: Document, puzzle: Puzzle, marks: Mapping[str, str]) -> list[TextLine]:
    """The lines that hold the answer's rows."""
    return written_rows(document, puzzle.height, puzzle.width, [x.lower() for x in marks])


def cells_of(
    lines: Sequence[TextLine],
    puzzle: Puzzle,
    has_numbers: bool = False,
    cased: Collection[str] = (),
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
            raise InputError(
                cause + ("; write ? for an open cell" if has_blanks else ""), line.number
            )
        table.append([cell if cell in cased else cell.lower() for cell in cells])
    return table


def from_marks(
    lines: Sequence[TextLine], puzzle: Puzzle, marks: Mapping[str, str]
) -> WrittenAnswer:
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
                names = puzzle.symbol_names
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
