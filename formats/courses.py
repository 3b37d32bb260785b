"""Battleships as two university courses set it: Toronto's CSC384, and Lisbon's Bimaru."""

import re
from collections.abc import Iterator
from itertools import islice

from ..core.geometry import Cell, place
from ..core.limits import MAX_SIDE
from ..errors import InputError, NotAPuzzleError, plural, quoted
from ..notation import numbers
from ..notation.document import Document, Entry, Format, Reading, TextLine, assuming, choice
from ..notation.numbers import GAP, GAPS
from ..puzzles.battleships import Battleships
from ..puzzles.battleships.fleet import STANDARD_FLEET
from .csplib import place_cells
from .evidence import battleships_doubt

# ---- Toronto: the rows' tallies, the columns' and the ships' counts as digits, and the grid

_TORONTO_HINTS = dict(zip("0.S<>^VMWLRTB", "?.clrtbm.lrtb"))


def _toronto_lines(document: Document) -> tuple[str | None, list[TextLine]]:
    """The title, and the lines in upper case with nothing between their characters."""
    title, body = numbers.after_title(document.lines())
    written = list(islice(numbers.not_blank(body), 2 * MAX_SIDE))
    while written and re.search(r"[^\W\d]{3} ", written[-1].text) and numbers.is_words(written[-1]):
        written.pop()  # notes under the grid
    return title, [TextLine(line.number, "".join(numbers.fields(line)).upper()) for line in written]


def _is_toronto(document: Document) -> bool:
    """Three lines of digits, above a grid in which the only digit is 0."""
    try:
        lines = [line.text for line in _toronto_lines(document)[1]]
    except InputError:
        return False
    return (
        document.kind in (None, "battleships")
        and len(lines) > 3
        and all(re.fullmatch("[0-9]+", line) for line in lines[:3])
        and min(len(lines[0]), len(lines[1])) > 1
        and not re.search("[1-9]", "".join(lines[3:]))
        and 2 * sum(len(line) == len(lines[1]) for line in lines[3:]) > len(lines[0])
    )


def _weigh_toronto(document: Document) -> Reading:
    title, lines = _toronto_lines(document)
    if len(lines) < 3:
        raise NotAPuzzleError("expected the rows' tallies, the columns' and the ships' counts")
    rows, cols, counts = (tuple(numbers.number(x, n) for x in text) for n, text in lines[:3])
    if len(lines) != 3 + len(rows):
        cause = f"the grid has {plural(len(lines) - 3, 'row')}, but the tallies are for {len(rows)}"
        raise InputError(cause, lines[-1].number)
    grid = []
    for r, (line, text) in enumerate(lines[3:]):
        if len(text) != len(cols):
            raise InputError(f"row {r + 1} has {plural(len(text), 'cell')}, not {len(cols)}", line)
        hints = (choice(_TORONTO_HINTS, x, place((r, c)), line) for c, x in enumerate(text))
        grid.append("".join(hints))
    puzzle = Battleships(
        fleet=numbers.fleet(enumerate(counts, 1)),
        rows=rows,
        cols=cols,
        grid=tuple(grid),
        meta={"title": title} if title else {},
    )
    return Reading(puzzle, battleships_doubt(puzzle))


# ---- Lisbon: ROW and COLUMN with their tallies, the number of hints, and each HINT

_LISBON_HINTS = dict(zip("WCTBLRM", ".ctblrm"))


def _is_lisbon(document: Document) -> bool:
    tallies = rf"(?:(?:{GAP})++\d[\d.e+]*+)++{GAPS}"
    after = rf"\s*+(\Z|{GAPS}(\d|HINT|\s))"
    is_alone = len(re.findall(rf"^{GAPS}ROW\b", document.head, re.IGNORECASE | re.MULTILINE)) == 1
    return is_alone and document.has(rf"^{GAPS}ROW{tallies}[\s,;]++{GAPS}COLUMN{tallies}{after}")


def _read_lisbon(document: Document) -> Iterator[Entry]:
    tallies: dict[str, tuple[int, ...]] = {}
    hints: list[tuple[Cell, str, int]] = []
    stated = None
    for line in document.lines():
        key, *rest = [field.upper() for field in numbers.fields(line)] or [""]
        if key in ("ROW", "COLUMN") and key not in tallies:
            tallies[key] = tuple(numbers.number(field, line.number) for field in rest)
        elif key == "HINT" and len(rest) == 3:
            r, c = (numbers.number(field, line.number) for field in rest[:2])
            symbol = choice(_LISBON_HINTS, rest[2], "a hint", line.number)
            hints.append(((r, c), symbol, line.number))
        elif stated is None and tallies and numbers.is_number(key) and not rest:
            stated = numbers.number(key, line.number), line.number
        elif tallies and (key == "HINT" or any(map(numbers.is_number, [key, *rest[:1]]))):
            cause = f"expected HINT, a row, a column and a letter, not {quoted(line.text)}"
            raise InputError(cause, line.number)
    for key in ("ROW", "COLUMN"):
        if key not in tallies:
            raise InputError(f"the line {key} is missing")
    if stated and stated[0] != len(hints):
        raise InputError(f"expected {plural(stated[0], 'hint')}, found {len(hints)}", stated[1])
    rows, cols = tallies["ROW"], tallies["COLUMN"]
    grid = place_cells(hints, len(rows), len(cols), "?")
    puzzle = Battleships(fleet=STANDARD_FLEET, rows=rows, cols=cols, grid=grid)
    doubt = battleships_doubt(puzzle)
    if len(rows) != len(cols):  # the file states no size by which to miss a tally
        doubt = f"it has {plural(len(rows), 'row')} and {plural(len(cols), 'column')}"
    yield assuming(puzzle, doubt and f"it is assumed to be a standard board, but {doubt}")


TORONTO = Format.of_bare_numbers("Toronto's Battleships", (), _is_toronto, _weigh_toronto)
LISBON = Format("Lisbon's Battleships (Bimaru)", (), _is_lisbon, _read_lisbon)
