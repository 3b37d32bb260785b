"""Battleships answers in ship letters, and puzz.link addresses."""

import re
from collections import Counter
from collections.abc import Sequence

from ...core.geometry import to_rows
from ...core.parsing.document import Document, Line
from ...core.parsing.streams import DIGITS, QUESTION, Stream, encode
from ...core.puzzle import Puzzle
from ...errors import InputError, quoted
from ...rules.notation import ADDRESS, Link, Notation, read_tallies, write_tallies
from ...rules.written import MARKS, WrittenAnswer, from_marks, rows_of
from .polyominoes import Ship, cells_of, drawn, ship_with, ships_in, size_of, standard_form
from .puzzle import Battleships

_MARKS = MARKS | {"w": "."} | {x: x for x in "cmtblr"} | dict(zip("s<>^v", "clrtb"))
#: Among shapes, case counts: `L` is a corner, and `l` a left end.
_CORNERS = {x: x for x in "F7LJ"} | {"f": "F", "j": "J"}
_SHOTS = dict(enumerate(".tblrmcF7LJ")) | {QUESTION: "#"}
_PRESETS: dict[str, Sequence[Ship]] = {
    "c": (3, 2, 2, 1, 1, 1),
    "d": (4, 3, 3, 2, 2, 2, 1, 1, 1, 1),
    "e": (5, 4, 4, 3, 3, 3, 2, 2, 2, 2, 1, 1, 1, 1, 1),
    "t": ships_in("tetrominoes"),
    "p": ships_in("pentominoes"),
    "z": (),
}


# ---- Answers


def _read_answer(document: Document, puzzle: Battleships) -> WrittenAnswer:
    if puzzle.has_shapes:
        lines = rows_of(document, puzzle, marks := _MARKS | _CORNERS)
        if any(re.search("[CMTBR]", line.text) for line in lines):  # then `L` may be either
            marks["L"] = "#"
        return from_marks(lines, puzzle, marks)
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
    is_bare = body.rest().startswith("/")  # a fleet alone
    rows, cols = read_tallies(body, height, width)
    shots = body.slots(height * width)
    body.ran_out &= not is_bare
    fleet = _fleet(body.rest())
    if unknown := next((shot for shot in shots if shot and shot not in _SHOTS), None):
        raise InputError(f"{unknown} stands for no part of a ship")
    grid = to_rows("".join("?" if shot is None else _SHOTS[shot] for shot in shots), width)
    return Battleships(fleet=fleet, rows=rows, cols=cols, grid=grid)


def _fleet(text: str) -> tuple[Ship, ...]:
    if text[:2] == "//" and text[2:] in _PRESETS:
        return tuple(_PRESETS[text[2:]])
    parts = text.split("/", 100_000)
    if len(parts) < 2 or parts[0] or parts[1] != str(len(parts) - 2):
        raise InputError(f"expected a fleet such as //d at the address's end, not {quoted(text)}")
    return tuple(sorted(map(_read_piece, parts[2:]), key=size_of, reverse=True))


def _read_piece(piece: str) -> Ship:
    """A width, a height, and the cells: five to a base-32 digit, without the zeros at the end."""
    match = re.fullmatch("([1-9a-z])([1-9a-z])([0-9a-v]{1,245})", piece)
    width, height = (int(match[i], 36) if match else 0 for i in (1, 2))
    bits = "".join(f"{int(digit, 32):05b}" for digit in piece[2:]).rstrip("0") if match else ""
    if not 0 < len(bits) <= width * height:
        raise InputError(f"expected a ship such as 31s or 22u in the fleet, not {quoted(piece)}")
    return ship_with(cells_of(to_rows(bits.replace("1", "#"), width)))


def _write_piece(ship: Ship) -> str:
    if isinstance(ship, int) and ship >= 36:
        raise InputError(f"{ADDRESS} cannot hold a ship of length {ship}")
    rows = drawn(cells_of(ship))
    if max(len(rows), len(rows[0])) >= 36:
        raise InputError(f"{ADDRESS} cannot hold a ship that is more than 35 cells across")
    bits = "".join(rows).replace("#", "1").replace(".", "0")
    cells = "".join(DIGITS[int(five.ljust(5, "0"), 2)] for five in to_rows(bits, 5))
    return DIGITS[len(rows[0])] + DIGITS[len(rows)] + cells.rstrip("0")


def _write_link(puzzle: Battleships) -> str:
    codes = {symbol: code for code, symbol in _SHOTS.items()}
    shots = encode([codes.get(symbol) for symbol in "".join(puzzle.given_rows)])
    return write_tallies(puzzle) + shots + _fleet_body(puzzle.fleet)


def _fleet_body(fleet: Sequence[Ship]) -> str:
    for letter, preset in _PRESETS.items():
        if Counter(map(standard_form, preset)) == Counter(map(standard_form, fleet)):
            return "//" + letter
    return f"/{len(fleet)}" + "".join(f"/{_write_piece(x)}" for x in sorted(fleet, key=size_of))


NOTATION = Notation(read_answer=_read_answer, link=Link("battleship", _read_link, _write_link))
