"""Simon Tatham's game IDs and save files. A kind with a `game` reads its own descriptions."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial

from ..core.puzzle import Puzzle
from ..core.words import indefinite, listed
from ..errors import InputError, NotAPuzzleError, option, quoted
from ..kind.kind import Kind
from ..kind.registry import KINDS, loadable_kinds
from ..notation.document import Document, Entry, Format, TextLine, assuming, attempt
from .naming import kind_in_file_name
from .puzzlink import one_a_line

_PREFIX = r"\S*?(?<![a-z])(?P<game>[a-z]++)\.html#|(?:game )?id:\s*+"
#: The games that have one number for their size are known by how their descriptions begin.
_DESCRIPTIONS = (
    r"(?:\d*+/){4}",  # Towers
    r"[a-z_\d]++,[adms]\d",  # Keen
    r"(?:\d++[URDL]*+,){3}",  # Unequal
    r"(?!\d{81}\b|\d{16}\b)[\d\[\]]{6}",  # Dominosa, unless it is a numbered line of digits
)
_BY_SIDE = rf"(?=[a-z]{{0,4}}(?::|%3A)(?:{'|'.join(_DESCRIPTIONS)}))"
_START = (
    rf"(?:{_PREFIX})?(?P<parameters>\d{{1,10}}(?:x\d{{1,10}}|j|{_BY_SIDE})[a-z0-9]*+)"
    r"(?P<joint>:|#|%23|%3A)"
)


def _is_saved(document: Document) -> bool:
    return document.has(r'^[^\S\n]*+"?SAVEFILE\s*+:\d++:Simon\W+Tatham')


def _matches(document: Document) -> bool:
    return _is_saved(document) or document.has(
        rf'^[^\S\n]*+"?{_START}[\w/.,*\[\]]++[^\S\n]*+["\t,;]*$'
    )


def _read(document: Document) -> Iterator[Entry]:
    if _is_saved(document):
        return _read_saved(document)
    named = kind_in_file_name(document, by_any_name=True)
    kind = document.kind or (named.kind if named else None)
    return one_a_line(document, partial(_puzzle, kind=kind), r"\d(x\d|j)\w*+(:|#|%)\S")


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
    games = _games()
    name = game.text.lower().replace(" ", "")
    for kind in games.values():  # a save has the game's title, and an address its short name
        if name in (title.replace(" ", "") for title in kind.titles):
            name = kind.game or name
    if name not in games:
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
    """Return the puzzle of the kind that the user wants, or of the one game that fits an ID."""
    if wanted and wanted.game:
        try:
            return wanted.from_game_id(parameters, description)
        except InputError:
            if not _fitting(parameters, description):  # or else `--kind` passes over it
                raise
    fitting = _fitting(parameters, description)
    if len(fitting) > 1:
        choices = listed([option("kind", puzzle.kind) for puzzle in fitting], "or")
        raise InputError(f"the ID does not show its game; choose with {choices}")
    if fitting:
        guess = (
            f"read as {indefinite(fitting[0].kind)}, since no other known game writes such an ID"
        )
        return assuming(fitting[0], guess)
    for kind in _games().values():  # a damaged ID is blamed on the game whose sign it has
        if re.search(kind.game_sign, f"{parameters}:{description}"):
            kind.from_game_id(parameters, description)
    cause = "no game that pencilsat knows writes such an ID"
    raise InputError(f"{cause}; if it is typed or changed, name its kind with {option('kind')}")


def _fitting(parameters: str, description: str) -> list[Kind]:
    """Return the puzzle of each game that could have written an ID."""
    fitting = []
    for kind in _games().values():
        with suppress(InputError):
            puzzle = kind.from_game_id(parameters, description)
            if puzzle.is_from_game():
                fitting.append(puzzle)
    return fitting


FORMAT = Format("Tatham's game IDs and saves", (".sav",), _matches, _read)
