"""Battleships as `Hint:` and `Row tallies:` lines, alone or in CSPLib's collection."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import partial

from ..core.geometry import Cell, Rows, place
from ..core.puzzle import Expect, Puzzle
from ..errors import InputError, quoted
from ..notation import numbers
from ..notation.document import (
    Document,
    Entry,
    Format,
    TextLine,
    attempt,
    choice,
    only,
    refuse_givens,
)
from ..notation.numbers import GAPS
from ..puzzles.battleships import Battleships
from ..puzzles.battleships.fleet import STANDARD_FLEET

_HINTS = dict(zip(("water", "circle", "middle", "top", "bottom", "left", "right"), ".cmtblr"))
#: The lines that a board may have, and how people spell each one's key.
_SPELLINGS = {
    "name": r"board\W*id",
    "hints": r"hints?",
    "rows": r"row[a-z]*+[\W_]*+tall\w+",
    "columns": r"col[a-z]*+[\W_]*+tall\w+",
    "answer": r"placeship",
    "size": r"start-new-board",
    "fleet": r"fleet|ships",
    "statistics": r"(?:nodes|solutions)(?=:)",
    "picture": r"display\w*(?=:)",
}
_KEYS = "|".join(f"(?P<{key}>{spelling})" for key, spelling in _SPELLINGS.items())
_KEY = re.compile(rf"{GAPS}(?:{_KEYS})\b[\s:=]*", re.IGNORECASE)
_ONCE = ("name", "rows", "columns", "size", "fleet")
_MOST_LINES = 300_000
Board = dict[str, list[TextLine]]


def _matches(document: Document) -> bool:
    keys = r"(row|col)[a-z]*+[\W_]*+tall\w+|hint(?=(\W++\d++){2}[ \t,;\"]++[a-z])"
    return document.has(rf"^{GAPS}({keys})[\s:=,;\"]++-?\d") and not document.has("^```")


def _read(document: Document) -> Iterator[Entry]:
    for board in _boards(document):
        name = board["name"][0].text.strip(' ,;"') if "name" in board else None
        first = min(lines[0].number for lines in board.values())
        yield attempt(partial(_puzzle, board, name), first, name)


def _boards(document: Document) -> Iterator[Board]:
    board: Board = {}
    for line in document.lines():
        match = _KEY.match(line.text)
        key = (match and match.lastgroup) or ""
        if board and (line.text.startswith("===") or (key == "name" and "rows" in board)):
            yield board
            board = {}
        if match:
            board.setdefault(key, []).append(TextLine(line.number, line.text[match.end() :]))
            if len(board[key]) > _MOST_LINES:
                raise InputError(f"more lines than the limit of {_MOST_LINES:,}", line.number)
        elif _is_stray(line, board):
            board.setdefault("stray", []).append(line)
    if board:
        yield board


def _is_stray(line: TextLine, board: Board) -> bool:
    """Whether an unknown line may hold a clue, so that skipping it would change the puzzle."""
    if "picture" in board or "stray" in board or line.text.startswith(("#", "%")):
        return False
    text = line.text[:200].lower()
    if re.search(r"\d[\s,;]+\d", text) and re.search(rf"\b({'|'.join(_HINTS)})\b", text):
        return True  # it looks like a hint
    return bool(board) and numbers.is_data(line)


def _puzzle(board: Board, name: str | None) -> Puzzle:
    for line in board.get("stray", ()):
        raise InputError(f"expected a hint or tallies, not {quoted(line.text)}", line.number)
    for key in _ONCE:
        if len(board.get(key, ())) > 1:
            again = board[key][1]
            raise InputError("stated twice; put a line of ==== between boards", again.number)
    for key, words in (("rows", "Row"), ("columns", "Column")):
        if key not in board:
            raise InputError(f"the line '{words} tallies:' is missing")
    rows, cols = (tuple(numbers.numbers(board[key][0])) for key in ("rows", "columns"))
    height = numbers.side(len(rows), "row", board["rows"][0].number)
    width = numbers.side(len(cols), "column", board["columns"][0].number)
    for line in board.get("size", ()):
        if sorted(numbers.numbers(line)) != sorted((height, width)):
            raise InputError(f"the tallies are for a board of {height}x{width}", line.number)
    fleet = tuple(numbers.numbers(board["fleet"][0], 1)) if "fleet" in board else STANDARD_FLEET
    shots = [_hint(line) for line in board.get("hints", ())]
    ships = [part for line in board.get("answer", ()) for part in _ship(line)]
    expect = Expect(None, (place_cells(ships, height, width, "."),)) if ships else None
    grid = place_cells(shots, height, width, "?")
    return Battleships(name=name, fleet=fleet, rows=rows, cols=cols, grid=grid, expect=expect)


def _hint(line: TextLine) -> tuple[Cell, str, int]:
    found = numbers.fields(line)
    if len(found) not in (3, 4):
        cause = f"expected a row, a column and a kind, not {quoted(line.text)}"
        raise InputError(cause, line.number)
    r, c = (numbers.number(field, line.number) for field in found[:2])
    return (r, c), choice(_HINTS, found[2].lower(), "the hint's kind", line.number), line.number


def _ship(line: TextLine) -> list[tuple[Cell, str, int]]:
    found = numbers.fields(line)
    if len(found) != 4 or found[3].upper() not in ("S", "E"):
        raise InputError("expected a length, a row, a column and S or E", line.number)
    length, r, c = (numbers.number(field, line.number) for field in found[:3])
    down = found[3].upper() == "S"
    steps = range(numbers.side(length, "cell", line.number))
    return [((r + i, c) if down else (r, c + i), "#", line.number) for i in steps]


def place_cells(cells: list[tuple[Cell, str, int]], height: int, width: int, blank: str) -> Rows:
    """A grid with some symbols put in. Each comes with its cell, and its line in the file."""
    grid = [[blank] * width for _ in range(height)]
    for (r, c), symbol, line in cells:
        if not (0 <= r < height and 0 <= c < width):
            raise InputError(f"{place((r, c))} is outside the {height}x{width} board", line)
        if grid[r][c] not in (blank, symbol):
            raise InputError(f"{place((r, c))} has two different hints", line)
        grid[r][c] = symbol
    return tuple(map("".join, grid))


def _write(puzzle: Puzzle) -> str:
    target = "the Battleships text"
    board = only(Battleships, puzzle, target)
    refuse_givens(board, target, "#F7LJ")
    if Counter(board.fleet) != Counter(STANDARD_FLEET):
        raise InputError(f"{target} holds only the standard fleet, not {board.to_dict()['fleet']}")
    words = {symbol: word.title() for word, symbol in _HINTS.items()}
    lines = [f"Board ID: {' '.join(board.name.split())}"] if board.name else []
    lines += [f"Hint: {r} {c} {words[symbol]}" for (r, c), symbol in board.givens.items()]
    for axis, tallies in (("Row", board.rows), ("Column", board.cols)):
        if None in tallies:
            which = f"{axis.lower()} {tallies.index(None) + 1}"
            raise InputError(f"{target} needs every tally, and {which} has none")
        lines.append(f"{axis} tallies: {' '.join(map(str, tallies))}")
    return "\n".join(lines) + "\n"


FORMAT = Format("CSPLib's Battleships text", (), _matches, _read, _write, ("=" * 40 + "\n").join)
