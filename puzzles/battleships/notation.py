"""Battleships answers in ship letters, and puzz.link addresses."""

from __future__ import annotations

import re
from collections.abc import Sequence

from ...core.geometry import to_rows
from ...core.parsing.document import Document, Line
from ...core.parsing.streams import DIGITS, QUESTION, Stream, encode
from ...core.puzzle import Puzzle
from ...errors import InputError, quoted
from ..answers import MARKS, WrittenAnswer, from_marks, rows_of
from ..notation import Link, Notation, read_tallies, write_tallies
from .puzzle import Battleships

_MARKS = MARKS | {"w": "."} | {x: x for x in "cmtblr"} | dict(zip("s<>^v", "clrtb"))
_SHOTS = dict(enumerate(".tblrmc")) | {QUESTION: "#"}
_PRESETS = {
    "c": (3, 2, 2, 1, 1, 1),
    "d": (4, 3, 3, 2, 2, 2, 1, 1, 1, 1),
    "e": (5, 4, 4, 3, 3, 3, 2, 2, 2, 2, 1, 1, 1, 1, 1),
    "z": (),
}
_BENT = "ships that are bent or thick are not supported: only straight ones are"


# ---- Answers


def _read_answer(document: Document, puzzle: Battleships) -> WrittenAnswer:
    return from_marks(_without_tallies(rows_of(document, puzzle, _MARKS), puzzle), puzzle, _MARKS)


def _without_tallies(lines: list[Line], puzzle: Battleships) -> list[Line]:
    """CSPLib's pictures end each row with its tally, and have the columns' underneath."""
    rows = [Line(n, re.sub(r"(?<=[^\d\s,;])\s+\d+$", "", text)) for n, text in lines]
    has_digits = any(re.search(r"\d", row.text) for row in rows[:-1])
    if has_digits:  # then digits are cells, and a line of them is a row
        return lines
    is_tallies = len(rows) == puzzle.height + 1 and "".join(rows[-1].text.split()).isdigit()
    return rows[:-1] if is_tallies else rows


# ---- Addresses


def _read_link(body: Stream, height: int, width: int) -> Puzzle:
    rows, cols = read_tallies(body, height, width)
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


def _write_link(puzzle: Battleships) -> str:
    codes = {symbol: code for code, symbol in _SHOTS.items()}
    shots = encode([codes.get(symbol) for symbol in "".join(puzzle.given_rows)])
    return write_tallies(puzzle) + shots + _fleet_body(sorted(puzzle.fleet))


def _fleet_body(lengths: Sequence[int]) -> str:
    for letter, preset in _PRESETS.items():
        if sorted(preset) == lengths:
            return "//" + letter
    if lengths[-1] >= 36:
        raise InputError(f"a puzz.link address cannot hold a ship of length {lengths[-1]}")
    return f"/{len(lengths)}" + "".join(f"/{DIGITS[n]}1{_bitmap(n)}" for n in lengths)


NOTATION = Notation(read_answer=_read_answer, link=Link("battleship", _read_link, _write_link))
