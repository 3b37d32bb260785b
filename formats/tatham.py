"""Game IDs of Simon Tatham's Singles (Hitori) and Pattern (Nonogram), and their save files."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import partial
from string import ascii_letters, digits

from ..core.geometry import to_rows
from ..core.parsing import numbers
from ..core.parsing.document import Document, Entry, Format, Line, attempt
from ..core.puzzle import Puzzle
from ..errors import InputError, NotAPuzzleError, quoted
from ..puzzles.hitori.puzzle import Hitori
from ..puzzles.nonogram.puzzle import Nonogram
from .puzzlink import one_a_line

_PREFIX = r"\S*?(?:singles|pattern)\.html#|(?:game )?id:\s*+"
_START = rf"(?:{_PREFIX})?(\d{{1,10}})x(\d{{1,10}})[a-z]*+(:|#|%23|%3A)"
_VALUES = {symbol: value for value, symbol in enumerate(digits + ascii_letters)}


def _is_saved(document: Document) -> bool:
    return document.has(r'^[^\S\n]*+"?SAVEFILE\s*+:\d++:Simon\W+Tatham')


def _matches(document: Document) -> bool:
    return _is_saved(document) or document.has(rf'^[^\S\n]*+"?{_START}[\w/.,]++[^\S\n]*+["\t,;]*$')


def _read(document: Document) -> Iterator[Entry]:
    if _is_saved(document):
        return _read_saved(document)
    return one_a_line(document, _puzzle, r"\d+x\d+[a-z]*+(:|#|%)\S")


def _read_saved(document: Document) -> Iterator[Entry]:
    """A save file has a `KEY:length:value` on each line. The player's moves are no clues."""
    records: dict[str, Line] = {}
    for line in document.lines():
        if match := re.fullmatch(r"(GAME|PARAMS|DESC)\s*:(\d{1,9}):(.*)", line.text, re.IGNORECASE):
            key, length, value = match[1].upper(), int(match[2]), match[3]
            if key in records:
                raise InputError(f"{key} is stated twice; keep one game in a file", line.number)
            if len(value) != length:
                raise InputError(f"{key} has {len(value)} characters, not {length}", line.number)
            records[key] = Line(line.number, value)
    for key in ("GAME", "PARAMS", "DESC"):
        if key not in records:
            raise InputError(f"the line {key} is missing")
    game, description = records["GAME"], records["DESC"]
    if game.text.lower() not in ("singles", "pattern"):
        cause = f"this is a saved game of {quoted(game.text)}; only Singles and Pattern are read"
        raise NotAPuzzleError(cause, game.number)
    game_id = f"{records['PARAMS'].text}:{description.text}"
    yield attempt(partial(_puzzle, game_id), description.number)


def _puzzle(text: str) -> Puzzle:
    match = re.match(_START, text, re.IGNORECASE)
    if not match:
        raise InputError(f"expected a game ID such as 2x2:1221, not {quoted(text)}")
    if match[3] in ("#", "%23"):
        raise InputError("this is a random seed, not a puzzle; copy the Game ID instead")
    width = numbers.side(int(match[1]), "column", None)
    height = numbers.side(int(match[2]), "row", None)
    description = text[match.end() :]
    return (_pattern if "/" in description else _singles)(description, height, width)


def _singles(description: str, height: int, width: int) -> Puzzle:
    if len(description) != height * width:
        raise InputError(f"expected {height * width} cells, found {len(description)}")
    if unknown := description.strip(digits[1:] + ascii_letters):
        raise InputError(f"unknown symbol {unknown[0]!r} in a Singles ID")
    rows = to_rows(description, width)
    return Hitori(numbers=tuple(tuple(_VALUES[symbol] for symbol in row) for row in rows))


def _pattern(description: str, height: int, width: int) -> Puzzle:
    written, _, given = description.partition(",")
    if written.count("/") + 1 != height + width:
        raise InputError(f"expected {height + width} clues, found {written.count('/') + 1}")
    clues = tuple(numbers.clue(Line(0, c.replace(".", " "))) for c in written.split("/"))
    cells = []
    if len(given) > height * width + 1 or given.strip(ascii_letters):
        raise InputError(f"cannot read the given cells {quoted(given)}")
    for letter in given:
        fixed = "" if letter in "zZ" else "#" if letter.isupper() else "."
        cells.append("?" * (ord(letter.lower()) - ord("a")) + fixed)
    grid = "".join(cells).ljust(height * width, "?")
    if len(grid) > height * width + 1:
        raise InputError("the given cells run past the end of the grid")
    rows = to_rows(grid[: height * width], width)
    return Nonogram(cols=clues[:width], rows=clues[width:], grid=rows)


FORMAT = Format("Tatham's Singles and Pattern game IDs and saves", (".sav",), _matches, _read)
