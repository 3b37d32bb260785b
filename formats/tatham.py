"""Simon Tatham's game IDs and save files. A kind with a `game` reads its own descriptions."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from operator import attrgetter

from ..core.puzzle import Puzzle
from ..core.words import listed
from ..errors import InputError, NotAPuzzleError, quoted
from ..kind.kind import Kind
from ..kind.registry import KINDS, loadable_kinds
from ..notation.document import Document, Entry, Format, TextLine, attempt
from .puzzlink import one_a_line

_PREFIX = r"\S*?(?<![a-z])(?P<game>[a-z]++)\.html#|(?:game )?id:\s*+"
_TOWERS = r"(?=(?:d[a-z])?(?::|%3A)(?:\d*+/){4})"  # which has one number for its size
_START = (
    rf"(?:{_PREFIX})?(?P<parameters>\d{{1,10}}(?:x\d{{1,10}}|j|{_TOWERS})[a-z0-9]*+)"
    r"(?P<joint>:|#|%23|%3A)"
)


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
    records: dict[str, TextLine] = {}
    for line in document.lines():
        if match := re.fullmatch(r"(GAME|PARAMS|DESC)\s*:(\d{1,9}):(.*)", line.text, re.IGNORECASE):
            key, length, value = match[1].upper(), int(match[2]), match[3]
            if key in records:
                raise InputError(f"{key} is stated twice; keep one game in a file", line.number)
            if len(value) != length:
                raise InputError(f"{key} has {len(value)} characters, not {length}", line.number)
            records[key] = TextLine(line.number, value)
    for key in ("GAME", "PARAMS", "DESC"):
        if key not in records:
            raise InputError(f"the line {key} is missing")
    game, description = records["GAME"], records["DESC"]
    game_id = f"{records['PARAMS'].text}:{description.text}"
    if (name := game.text.lower().replace(" ", "")) not in (games := _games()):
        cause = f"this is a saved game of {quoted(game.text)}; {_only(games)}"
        raise NotAPuzzleError(cause, game.number)
    yield attempt(partial(_puzzle, game_id, game=name), description.number)


def _games() -> dict[str, type[Kind]]:
    """Return the kind of each game that is read."""
    return {kind.game: kind for kind in loadable_kinds() if kind.game}


def _only(games: Iterable[str]) -> str:
    return f"only {listed([game.title() for game in games])} are read"


def _puzzle(text: str, kind: str | None = None, game: str | None = None) -> Puzzle:
    match = re.match(_START, text, re.IGNORECASE)
    if not match:
        raise InputError(f"expected a game ID such as 2x2:1221, not {quoted(text)}")
    if match["joint"] in ("#", "%23"):
        raise InputError("this is a random seed, not a puzzle; copy the Game ID instead")
    parts = match["parameters"].lower(), text[match.end() :]
    game = game or (match["game"] or "").lower()
    if not game:
        return _of_unnamed_game(*parts, KINDS[kind] if kind else None)
    for each in loadable_kinds():
        if each.game == game:
            return each.from_game_id(*parts)
    raise InputError(f"this is a game of {quoted(game)}; {_only(_games())}")


def _of_unnamed_game(parameters: str, description: str, wanted: type[Kind] | None) -> Puzzle:
    """An ID does not name its game, so it is that of the kind that the user wants, or that it fits.

    A kind with formats of its own wins over the others. If none fits, the error is that of the
    last kind whose `game_sign` the ID has.
    """
    if wanted and wanted.game:
        with suppress(InputError):
            return wanted.from_game_id(parameters, description)
    fitting, error = [], InputError(f"no known game has the parameters {quoted(parameters)}")
    for kind in filter(attrgetter("game"), loadable_kinds()):
        try:
            fitting.append(kind.from_game_id(parameters, description))
            if kind.has_own_formats:
                break
        except InputError as own:
            if kind is wanted or re.search(kind.game_sign, f"{parameters}:{description}"):
                error = own
    if len(fitting) > 1:
        choices = listed([f"--kind {puzzle.kind}" for puzzle in fitting], "or")
        raise InputError(f"the ID does not show its game; choose with {choices}")
    if not fitting:
        raise error
    return fitting[0]


FORMAT = Format("Tatham's game IDs and saves", (".sav",), _matches, _read)
