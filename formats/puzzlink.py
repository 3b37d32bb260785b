"""puzz.link and pzv.jp addresses, for all four kinds. The address is the puzzle."""

from __future__ import annotations

import re
import warnings
from collections.abc import Iterator, Sequence

from ..errors import InputError, quoted
from ..puzzles import Battleships, Clue, Hitori, Nonogram, Puzzle, Snake
from ..puzzles.geometry import to_rows
from ..puzzles.tallies import TalliedPuzzle
from . import numbers
from .document import Document, Entry, Format, refuse_givens
from .links import one_a_line
from .streams import DIGITS, QUESTION, Slot, Stream, encode

_SIGN = (
    r"\?(?:\w++=[^&\s]*+&)*+([a-z_]++)/(?:(v:[^/\s]*+)/)?(?:[a-z][^/\s]*+/)?(\d{1,10})/(\d{1,10})"
)
_SHOTS = dict(enumerate(".tblrmc")) | {QUESTION: "#"}
_PRESETS = {
    "c": (3, 2, 2, 1, 1, 1),
    "d": (4, 3, 3, 2, 2, 2, 1, 1, 1, 1),
    "e": (5, 4, 4, 3, 3, 3, 2, 2, 2, 2, 1, 1, 1, 1, 1),
    "z": (),
}
_BENT = "ships that are bent or thick are not supported: only straight ones are"


def _matches(document: Document) -> bool:
    return document.has(rf"^[^\S\n]*+[^\s?]*+{_SIGN}")


def _read(document: Document) -> Iterator[Entry]:
    return one_a_line(document, _puzzle, r"\?\w++[/=]")


def _puzzle(address: str) -> Puzzle:
    match = re.match(rf"[^?]*+{_SIGN}(?:/|$)", address, re.IGNORECASE)
    if not match:
        raise InputError(f"expected an address like puzz.link/p?hitori/2/2/1221: {quoted(address)}")
    if re.search(_SIGN, address[match.end() :], re.IGNORECASE):
        raise InputError("there are two addresses on this line; give each a line of its own")
    kind = match[1].lower().removesuffix("_edit").removesuffix("_play")
    if kind not in _READERS:
        raise InputError(f"{quoted(kind)} is not supported; only {', '.join(_READERS)} are")
    if match[2]:
        warnings.warn(f"variant rules {quoted(match[2])} are ignored", stacklevel=1)
    width = numbers.side(int(match[3]), "column", None)
    height = numbers.side(int(match[4]), "row", None)
    body = Stream(address[match.end() :].removesuffix("/").lower())
    puzzle = _READERS[kind](body, height, width)
    if body.ran_out:
        message = f"{quoted(address)} may be cut off: it ends early, and the rest is read as empty"
        warnings.warn(message, stacklevel=1)
    return puzzle


def _hitori(body: Stream, height: int, width: int) -> Puzzle:
    def cell() -> int | None:
        if body.lacks_next() or body.skip(".@%"):
            return None
        return body.digits(2 if body.skip("-") else 1, 36)

    grid = tuple(tuple(cell() for _ in range(width)) for _ in range(height))
    if extra := body.rest():
        message = f"{quoted(extra)} follows the last cell of a {height}x{width} grid; it is ignored"
        warnings.warn(message, stacklevel=1)
    return Hitori(numbers=grid)


def _nonogram(body: Stream, height: int, width: int) -> Puzzle:
    sizes = [(height + 1) // 2] * width + [(width + 1) // 2] * height
    slots = iter(body.slots(sum(sizes)))
    lines = [[next(slots) for _ in range(size)] for size in sizes]
    if any(QUESTION in line for line in lines):
        raise InputError("nonogram clues of unknown length are not supported")
    clues = tuple(tuple(run for run in reversed(line) if run) for line in lines)
    body.finish()
    return Nonogram(cols=clues[:width], rows=clues[width:])


def _tallies(body: Stream, height: int, width: int) -> tuple[tuple[Slot, ...], tuple[Slot, ...]]:
    slots = tuple(None if slot == QUESTION else slot for slot in body.slots(width + height))
    return slots[width:], slots[:width]


def _snake(body: Stream, height: int, width: int) -> Puzzle:
    triples = [0 if body.lacks_next() else body.digits(1, 27) for _ in range(0, height * width, 3)]
    cells = "".join("?#S"[triple // place % 3] for triple in triples for place in (9, 3, 1))
    rows, cols = _tallies(body, height, width)
    body.finish()
    return Snake(rows=rows, cols=cols, grid=to_rows(cells[: height * width], width))


def _battleships(body: Stream, height: int, width: int) -> Puzzle:
    rows, cols = _tallies(body, height, width)
    shots = body.slots(height * width)
    fleet = _fleet(body.rest())
    if any(shot is not None and shot not in _SHOTS for shot in shots):
        raise InputError(_BENT)
    grid = to_rows("".join("?" if shot is None else _SHOTS[shot] for shot in shots), width)
    return Battleships(fleet=fleet, rows=rows, cols=cols, grid=grid)


def _fleet(text: str) -> tuple[int, ...]:
    if text in ("//t", "//p"):
        raise InputError(_BENT)
    if text[:2] == "//" and text[2:] in _PRESETS:
        return _PRESETS[text[2:]]
    parts = text.split("/", 100_000)
    if len(parts) < 2 or parts[0] or parts[1] != str(len(parts) - 2):
        raise InputError(f"expected a fleet such as //d at the address's end, not {quoted(text)}")
    lengths = []
    for piece in parts[2:]:
        shape = Stream(piece)
        across, down = shape.digits(1, 36), shape.digits(1, 36)
        if min(across, down) != 1 or shape.rest() != _bitmap(across * down):
            raise InputError(_BENT)
        lengths.append(across * down)
    return tuple(sorted(lengths, reverse=True))


def _bitmap(length: int) -> str:
    """A straight ship's cells, five to a base-32 digit."""
    return "v" * (length // 5) + ("", "g", "o", "s", "u")[length % 5]


_READERS = {"hitori": _hitori, "nonogram": _nonogram, "snake": _snake, "battleship": _battleships}


def _write(puzzle: Puzzle) -> str:
    if isinstance(puzzle, Hitori):
        kind, body = "hitori", _hitori_body(puzzle)
    elif isinstance(puzzle, Nonogram):
        kind, body = "nonogram", _nonogram_body(puzzle)
    elif isinstance(puzzle, Snake):
        kind, body = "snake", _snake_body(puzzle)
    elif isinstance(puzzle, Battleships):
        kind, body = "battleship", _battleships_body(puzzle)
    else:
        raise InputError(f"puzz.link addresses cannot be written for a {puzzle.kind}")
    return f"https://puzz.link/p?{kind}/{puzzle.width}/{puzzle.height}/{body}\n"


def _refusal(puzzle: Puzzle, clue: Clue) -> InputError:
    return InputError(f"a puzz.link address cannot hold {puzzle.describe(clue)}")


def _hitori_body(puzzle: Hitori) -> str:
    refuse_givens(puzzle, "a puzz.link address")
    cells = []
    for r, row in enumerate(puzzle.numbers):
        for c, number in enumerate(row):
            if number is None:
                cells.append(".")
            elif number < 36**2:
                cells.append(("-" + DIGITS[number // 36]) * (number >= 36) + DIGITS[number % 36])
            else:
                raise _refusal(puzzle, Clue("number", r, c))
    return "".join(cells)


def _nonogram_body(puzzle: Nonogram) -> str:
    refuse_givens(puzzle, "a puzz.link address")
    slots: list[Slot] = []
    sides = (("column", puzzle.cols, puzzle.height), ("row", puzzle.rows, puzzle.width))
    for axis, clues, length in sides:
        for index, clue in enumerate(clues):
            spare = (length + 1) // 2 - len(clue)
            if spare < 0 or max(clue, default=0) > 255:
                raise _refusal(puzzle, Clue.of_line(axis, index))
            slots += [*reversed(clue), *[None] * spare]
    return encode(slots)


def _tallies_body(puzzle: TalliedPuzzle) -> str:
    for axis, index, tally in puzzle.tallies():
        if tally > 255:
            raise _refusal(puzzle, Clue.of_line(axis, index))
    return encode(puzzle.cols + puzzle.rows)


def _snake_body(puzzle: Snake) -> str:
    refuse_givens(puzzle, "a puzz.link address", ".")
    codes = "".join(puzzle.given_rows).translate(str.maketrans("?#S", "012"))
    triples = (int(triple.ljust(3, "0"), 3) for triple in to_rows(codes, 3))
    return "".join(DIGITS[triple] for triple in triples) + _tallies_body(puzzle)


def _battleships_body(puzzle: Battleships) -> str:
    codes = {symbol: code for code, symbol in _SHOTS.items()}
    shots = encode([codes.get(symbol) for symbol in "".join(puzzle.given_rows)])
    return _tallies_body(puzzle) + shots + _fleet_body(sorted(puzzle.fleet))


def _fleet_body(lengths: Sequence[int]) -> str:
    for letter, preset in _PRESETS.items():
        if sorted(preset) == lengths:
            return "//" + letter
    if lengths[-1] >= 36:
        raise InputError(f"a puzz.link address cannot hold a ship of length {lengths[-1]}")
    return f"/{len(lengths)}" + "".join(f"/{DIGITS[n]}1{_bitmap(n)}" for n in lengths)


FORMAT = Format("puzz.link addresses, any kind", (), _matches, _read, _write, "".join)
