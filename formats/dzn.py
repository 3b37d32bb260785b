"""MiniZinc data files: two dialects of nonograms, one of Battleships, and our own."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress

from ..core.geometry import runs
from ..core.limits import MAX_SIDE
from ..core.puzzle import Puzzle
from ..errors import InputError, quoted
from ..kind.registry import from_dict
from ..notation import numbers
from ..notation.document import Document, Entry, Format, LineCounter, TextLine, attempt, choice
from ..puzzles.battleships import Battleships
from ..puzzles.nonogram import Nonogram
from .dzn_writing import HINTS, SOURCE, write
from .labelled import account_for

_HINTS = dict(enumerate(HINTS))
_PATTERN = {1: "#", 0: ".", -1: "."}
_COMMENT = re.compile(r"%[^\n]*+|/\*(?:[^*]++|\*(?!/))*+(?:\*/)?")
_STATEMENT = re.compile(r"(?:^|(?<=[;:]))[^\S\n]*+(\w++)\s*+=([^;=]*+)(;?)", re.MULTILINE)
_ARRAY = re.compile(r"(?:array[12]d\s*+\([^\[\]]*+)?\[([^\[\]]*+)\]\s*+\)?", re.IGNORECASE)
_MOST_NUMBERS = MAX_SIDE**2


class _Statements:
    """A file's `name = value;`, by name in lower case. Values are parsed when asked for."""

    def __init__(self, text: str) -> None:
        text = _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), text)
        lines = LineCounter(text)
        if fixed := re.search(r"constraint[\s(]++\w++\[\s*+\d++\s*+,\s*+\d++\s*+\]", text):
            cause = "this constraint gives a cell, and is not read; use native JSON"
            raise InputError(cause, lines.at(fixed.start()))
        self._found: dict[str, TextLine] = {}
        self._used: set[str] = set()
        for match in _STATEMENT.finditer(text):
            name, value, end = match.groups()
            line = lines.at(match.start())
            if not end and match.end() < len(text):
                raise InputError(f"the statement for {quoted(name)} lacks its ';'", line)
            if name.lower() in self._found:
                raise InputError(f"{quoted(name)} is stated twice", line)
            if len(self._found) > MAX_SIDE:
                raise InputError(f"more statements than the limit of {MAX_SIDE:,}", line)
            self._found[name.lower()] = TextLine(line, value)

    def __contains__(self, name: str) -> bool:
        return name in self._found

    def __getitem__(self, name: str) -> TextLine:
        """A value's text, with the line that it starts on."""
        if name not in self._found:
            raise InputError(f"the statement '{name} = ...;' is missing")
        self._used.add(name)
        return self._found[name]

    def values(self) -> dict[str, str]:
        """Each value's text, without its spaces."""
        return {name: "".join(line.text.split()) for name, line in self._found.items()}

    def account_for(self, puzzle: Puzzle) -> Puzzle:
        """The puzzle, unless an array that was not asked for may be a part of it."""
        for name, (line, text) in self._found.items():
            if name not in self._used and (array := _ARRAY.fullmatch(text.strip())):
                account_for(name, [array[1]], puzzle, line)
        return puzzle

    def number(self, name: str) -> int:
        """A whole number."""
        return numbers.number(self[name].text.strip(), self[name].number)

    def side(self, name: str, noun: str) -> int:
        """A number of rows or columns."""
        return numbers.side(self.number(name), noun, self[name].number)

    def flat(self, name: str, least: int = 0) -> list[int]:
        """All numbers of a list or matrix, in order."""
        return [number for row in self._rows(name, least) for number in row]

    def table(self, name: str, height: int, width: int, least: int = 0) -> list[list[int]]:
        """A matrix, written with bars or as one list, of the given size."""
        rows, line = self._rows(name, least), self[name].number
        if len(rows) == 1 and width and len(rows[0]) == height * width:
            return [rows[0][i : i + width] for i in range(0, height * width, width)]
        if len(rows) != height or any(len(row) != width for row in rows):
            raise InputError(f"{name} should have {height} rows of {width} numbers", line)
        return rows

    def _rows(self, name: str, least: int) -> list[list[int]]:
        line, text = self[name]
        array = _ARRAY.fullmatch(text.strip())
        if not array:
            cause = f"{name} should be one list or matrix, not {quoted(text.strip())}"
            raise InputError(cause, line)
        body = array[1]
        if body.count(",") > _MOST_NUMBERS or body.count("|") > MAX_SIDE + 1:
            raise InputError(f"{name} is larger than the limit of {MAX_SIDE:,} a side", line)
        line += text.count("\n", 0, text.index("["))
        rows: list[list[int]] = []
        for part in body.split("|"):
            row = []
            for offset, written in enumerate(part.split("\n")):
                fields = written.replace(",", " ").split(maxsplit=_MOST_NUMBERS)
                row += [numbers.number(field, line + offset, least) for field in fields]
            line += part.count("\n")
            rows += [row] if row else []
        return rows


def _matches(document: Document) -> bool:
    """A name that we know, whose value has no list in a list and ends as a statement does."""
    names = r"(^|;)[^\S\n]*+(maxlen|row_rules|row_rule_len|rowsum|maxship)\s*+="
    return document.has(f"^{SOURCE}") or (
        document.has(names + r"(?!\s*+[\[({]\s*+[\[({])[^;=]*+;") and not document.has("^```")
    )


def _read(document: Document) -> Iterator[Entry]:
    data = _Statements(document.text)
    if puzzle := _as_written(document, data):
        yield puzzle
        return
    make = next((make for make, names in _DIALECTS.items() if any(x in data for x in names)), None)
    if make is None:
        known = "maxlen, row_rules or rowsum"
        raise InputError(f"this is MiniZinc data with unknown names; expected {known}", 1)
    yield attempt(lambda: data.account_for(make(data)), 1)


def _as_written(document: Document, data: _Statements) -> Puzzle | None:
    """The puzzle in the comment of a file of ours, unless the data were changed since."""
    if not (comment := re.search(f"(?m)^{SOURCE}(.*)", document.text)):
        return None
    with suppress(ValueError, RecursionError, InputError):
        puzzle = from_dict(json.loads(comment[1]))
        if _Statements(write(puzzle)).values() == data.values():
            return puzzle
    if not re.search('"kind": "(nonogram|battleships)"', comment[1]):
        raise InputError(
            "the data differ from the puzzle in the first comment; change that in JSON", 1
        )
    return None


def _benchmark(data: _Statements) -> Puzzle:
    """A run of n is n ones; 0 parts runs and -1 pads."""

    def clues(name: str, count: int) -> tuple[numbers.Runs, ...]:
        table, line = data.table(name, count, data.number("maxlen"), -1), data[name].number
        what = f"an entry of {name}"
        return tuple(runs("".join(choice(_PATTERN, x, what, line) for x in row)) for row in table)

    height, width = data.side("y", "row"), data.side("x", "column")
    return Nonogram(rows=clues("rows", height), cols=clues("cols", width))


def _kjellerstrand(data: _Statements) -> Puzzle:
    """Run lengths, padded with zeros."""

    def clues(axis: str, noun: str) -> tuple[numbers.Runs, ...]:
        size = data.side(f"{axis}s", noun), data.number(f"{axis}_rule_len")
        table, line = data.table(f"{axis}_rules", *size), data[f"{axis}_rules"].number
        return tuple(numbers.padded_clue(TextLine(line, " ".join(map(str, row)))) for row in table)

    return Nonogram(rows=clues("row", "row"), cols=clues("col", "column"))


def _battleships(data: _Statements) -> Puzzle:
    rows, cols = tuple(data.flat("rowsum")), tuple(data.flat("colsum"))
    ships, grid = data.flat("ship"), None
    if "maxship" in data and data.number("maxship") != len(ships):
        raise InputError("ship should have a count for each length to maxship", data["ship"].number)
    if name := next((name for name in ("hint", "hints") if name in data), None):
        table, line = data.table(name, len(rows), len(cols)), data[name].number
        grid = tuple("".join(choice(_HINTS, x, "a hint", line) for x in row) for row in table)
    return Battleships(fleet=numbers.fleet(enumerate(ships, 1)), rows=rows, cols=cols, grid=grid)


#: The names that show each dialect.
_DIALECTS = {
    _benchmark: ("maxlen",),
    _kjellerstrand: ("row_rules", "row_rule_len", "col_rules"),
    _battleships: ("rowsum", "colsum", "maxship"),
}
FORMAT = Format("MiniZinc data", (".dzn",), _matches, _read, write)
