"""puzzlekit's JSON collections, in which each problem and solution is a text."""

import re
from collections.abc import Iterator
from functools import partial
from typing import Any

from ..core import validate
from ..core.limits import MAX_SIDE
from ..core.parsing import numbers
from ..core.parsing.document import Document, Entry, Format, Line, LineCounter, attempt, choice
from ..core.puzzle import Expect, Puzzle
from ..errors import InputError, quoted
from ..puzzles.battleships.puzzle import Battleships
from ..puzzles.hitori.puzzle import Hitori
from ..puzzles.nonogram.puzzle import Nonogram
from ..puzzles.snake.puzzle import Snake
from .native import PUZZLEKIT, parse_value
from .typed import rule_sheet, rule_sheets, words_of

_KINDS = {kind: kind for kind in ("snake", "nonogram", "battleships", "hitori")}
_KINDS["battleship"] = "battleships"
_SHOTS = dict(zip("-xomnswe", "?.cmtblr"))


def _matches(document: Document) -> bool:
    return document.head.lstrip().startswith("{") and document.has(PUZZLEKIT)


def _read(document: Document) -> Iterator[Entry]:
    text = document.text
    lines = LineCounter(text)
    collection, _ = parse_value(text, len(text) - len(text.lstrip()), lines)
    if not isinstance(collection, dict) or not isinstance(collection.get("data"), dict):
        raise InputError("expected an object with the puzzles under 'data'", 1)
    title = words_of(str(collection.get("name", document.kind)))
    names = _KINDS if title in _KINDS else _KINDS | _further_names()
    if not (kind := names.get(title.replace(" ", ""))):
        name = quoted(collection.get("name", ""))
        cause = "which is not supported; `pencilsat kinds` lists what is"
        raise InputError(f"the collection's name is {name}, {cause}", 1)
    places = re.finditer(r'"problem"\s*:', text)
    for name, item in collection["data"].items():
        place = next(places, None) if isinstance(item, dict) and "problem" in item else None
        yield attempt(
            partial(_puzzle, kind, title, name, item), place and lines.at(place.start()), name
        )


def _further_names() -> dict[str, str]:
    titles = ((title, kind.kind) for kind in rule_sheets() for title in (kind.kind, *kind.titles))
    return {words_of(title).replace(" ", ""): kind for title, kind in titles}


def _puzzle(kind: str, title: str, name: str, item: Any) -> Puzzle:
    if not isinstance(item, dict) or not isinstance(item.get("problem"), str):
        raise InputError(f"expected an object with a 'problem' text, not {quoted(item)}")
    if any(str(item.get(key)).count("\n") > 5 * MAX_SIDE for key in ("problem", "solution")):
        raise InputError(f"more rows than the limit of {MAX_SIDE:,}")
    sheet = None if kind in _KINDS else rule_sheet(kind)
    try:
        lines = list(Document(item["problem"].strip(), name).lines())
        puzzle = sheet.from_text(lines, title, True) if sheet else _problem(kind, lines)
    except InputError as error:
        where = f" (line {error.line} of the problem)" if error.line else ""
        raise InputError(error.cause + where) from None
    empty = ("-", "x") if kind == "battleships" else ("-",)
    table = [line.split() for line in str(item.get("solution") or "").strip().splitlines()[1:]]
    if sheet and table and isinstance(puzzle, sheet):
        rows = puzzle.stated(validate.table(table, "the solution"))
    else:
        rows = tuple("".join("." if x.lower() in empty else "#" for x in row) for row in table)
    meta = {key: item[key] for key in ("source", "info") if item.get(key)}
    return puzzle.replace(name=name, meta=meta, expect=Expect(None, (rows,)) if rows else None)


def _problem(kind: str, lines: list[Line]) -> Puzzle:
    header = numbers.numbers(lines[0]) if lines else []
    if len(header) < 2:
        raise InputError("expected the height and the width", 1)
    height, width = numbers.side(header[0], "row", 1), numbers.side(header[1], "column", 1)
    if kind == "nonogram":
        clues = numbers.clues(lines[1:], width + height, "clue", 1)
        return Nonogram(cols=tuple(clues[:width]), rows=tuple(clues[width:]))
    if kind == "hitori":
        return Hitori(numbers=tuple(_numbers(x, width) for x in _exactly(lines[1:], height)))
    body = _exactly(lines[1:], height + 2)
    cols, rows = _numbers(body[0], width), _numbers(body[1], height)
    symbols = _SHOTS if kind == "battleships" else {"-": "?", "x": "S"}
    grid = tuple(
        "".join(choice(symbols, cell, "a cell", line.number) for cell in line.text.lower().split())
        for line in body[2:]
    )
    if kind == "snake":
        return Snake(rows=rows, cols=cols, grid=grid)
    return Battleships(
        fleet=numbers.fleet(enumerate(header[2:], 1)), rows=rows, cols=cols, grid=grid
    )


def _exactly(lines: list[Line], count: int) -> list[Line]:
    if len(lines) != count:
        raise InputError(f"expected {count} lines after the size, found {len(lines)}")
    return lines


def _numbers(line: Line, count: int) -> tuple[int | None, ...]:
    found = numbers.fields(line)
    if len(found) != count:
        raise InputError(f"expected {count} numbers, found {len(found)}", line.number)
    return tuple(None if x == "-" else numbers.number(x, line.number) for x in found)


FORMAT = Format("puzzlekit's JSON collections, any kind", (), _matches, _read)
