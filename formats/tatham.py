"""Simon Tatham's game IDs and save files. A kind with a `game` reads its own descriptions."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from operator import attrgetter
from string import ascii_letters, digits
from typing import TYPE_CHECKING

from ..core.geometry import to_rows
from ..core.parsing import numbers
from ..core.parsing.document import Document, Entry, Format, Line, attempt
from ..core.puzzle import Puzzle
from ..errors import InputError, NotAPuzzleError, quoted
from ..puzzles.hitori.puzzle import Hitori
from ..puzzles.nonogram.puzzle import Nonogram
from ..rules.wording import listed
from .puzzlink import one_a_line
from .typed import rule_sheet, rule_sheets

_PREFIX = r"\S*?(?<![a-z])(?P<game>[a-z]++)\.html#|(?:game )?id:\s*+"
_TOWERS = r"(?=(?:d[a-z])?(?::|%3A)(?:\d*+/){4})"  # which has one number for its size
_START = (
    rf"(?:{_PREFIX})?(?P<parameters>\d{{1,10}}(?:x\d{{1,10}}|j|{_TOWERS})[a-z0-9]*+)"
    r"(?P<joint>:|#|%23|%3A)"
)
if TYPE_CHECKING:
    from ..rules.kind import Kind

_VALUES = {symbol: value for value, symbol in enumerate(digits + ascii_letters)}


def _is_saved(document: Document) -> bool:
    return document.has(r'^[^\S\n]*+"?SAVEFILE\s*+:\d++:Simon\W+Tatham')


def _matches(document: Document) -> bool:
    return _is_saved(document) or document.has(rf'^[^\S\n]*+"?{_START}[\w/.,]++[^\S\n]*+["\t,;]*$')


def _read(document: Document) -> Iterator[Entry]:
    if _is_saved(document):
        return _read_saved(document)
    return one_a_line(document, partial(_puzzle, kind=document.kind), r"\d(x\d|j)\w*+(:|#|%)\S")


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
    game_id = f"{records['PARAMS'].text}:{description.text}"
    if (name := game.text.lower().replace(" ", "")) not in (games := _games()):
        cause = f"this is a saved game of {quoted(game.text)}; {_only(games)}"
        raise NotAPuzzleError(cause, game.number)
    yield attempt(partial(_puzzle, game_id, game=name), description.number)


def _games() -> dict[str, Callable[[str, str], Puzzle]]:
    """For each game, its reader of the parameters and the description."""
    further = {kind.game: kind.from_game_id for kind in rule_sheets() if kind.game}
    return {"singles": _singles_or_pattern, "pattern": _singles_or_pattern, **further}


def _only(games: Iterable[str]) -> str:
    return f"only {listed([game.title() for game in games])} are read"


def _puzzle(text: str, kind: str | None = None, game: str | None = None) -> Puzzle:
    match = re.match(_START, text, re.IGNORECASE)
    if not match:
        raise InputError(f"expected a game ID such as 2x2:1221, not {quoted(text)}")
    if match["joint"] in ("#", "%23"):
        raise InputError("this is a random seed, not a puzzle; copy the Game ID instead")
    parts = match["parameters"].lower(), text[match.end() :]
    if game := game or (match["game"] or "").lower():
        if game not in (games := _games()):
            raise InputError(f"this is a game of {quoted(game)}; {_only(games)}")
        return games[game](*parts)
    if (wanted := rule_sheet(kind)) and wanted.game:
        with suppress(InputError):
            return wanted.from_game_id(*parts)
    try:
        return _singles_or_pattern(*parts)
    except InputError as error:
        return _of_another_game(parts, error, wanted)


def _of_another_game(
    parts: tuple[str, str], error: InputError, wanted: type[Kind] | None
) -> Puzzle:
    """An ID does not name its game, so it is that of the one kind that it fits."""
    fitting = []
    for kind in filter(attrgetter("game"), rule_sheets()):
        try:
            fitting.append(kind.from_game_id(*parts))
        except InputError as own:
            error = own if kind is wanted or re.search(kind.game_sign, ":".join(parts)) else error
    if len(fitting) > 1:
        choices = listed([f"--kind {puzzle.kind}" for puzzle in fitting], "or")
        raise InputError(f"the ID does not show its game; choose with {choices}")
    if not fitting:
        raise error
    return fitting[0]


def _singles_or_pattern(parameters: str, description: str) -> Puzzle:
    if not (size := re.fullmatch(r"(\d+)x(\d+)[a-z]*", parameters)):
        raise InputError(f"no known game has the parameters {quoted(parameters)}")
    width = numbers.side(int(size[1]), "column", None)
    height = numbers.side(int(size[2]), "row", None)
    return (_pattern if "/" in description else _singles)(description, height, width)


def _singles(description: str, height: int, width: int) -> Puzzle:
    if [*map(len, description.split("."))] == [width] * height:  # dots part the rows
        description = description.replace(".", "")
    if unknown := description.strip(digits[1:] + ascii_letters):
        raise InputError(f"unknown symbol {unknown[0]!r} in a Singles ID")
    if len(description) != height * width:
        raise InputError(f"expected {height * width} cells, found {len(description)}")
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


FORMAT = Format("Tatham's game IDs and saves", (".sav",), _matches, _read)
