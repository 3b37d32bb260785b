"""A reader of MiniZinc data: `name = value;` with numbers, lists and matrices."""

from __future__ import annotations

import re
from typing import NamedTuple

from ..core.limits import MAX_SIDE
from ..core.parsing import numbers
from ..core.parsing.document import LineCounter
from ..errors import InputError, quoted

_COMMENT = re.compile(r"%[^\n]*+|/\*(?:[^*]++|\*(?!/))*+(?:\*/)?")
_STATEMENT = re.compile(r"(?:^|(?<=;))[^\S\n]*+(\w++)\s*+=([^;=]*+)(;?)", re.MULTILINE)
_ARRAY = re.compile(r"(?:array[12]d\s*+\([^\[\]]*+)?\[([^\[\]]*+)\]\s*+\)?", re.IGNORECASE)
_MOST_NUMBERS = MAX_SIDE**2


class Statement(NamedTuple):
    """A value's text, and the line that it starts on."""

    line: int
    text: str


class Statements:
    """The statements of one file, by name in lower case. Values are parsed when asked for."""

    def __init__(self, text: str) -> None:
        text = _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), text)
        lines = LineCounter(text)
        self._found: dict[str, Statement] = {}
        for match in _STATEMENT.finditer(text):
            name, value, end = match.groups()
            line = lines.at(match.start())
            if not end and match.end() < len(text):
                raise InputError(f"the statement for {quoted(name)} lacks its ';'", line)
            if name.lower() in self._found:
                raise InputError(f"{quoted(name)} is stated twice", line)
            if len(self._found) > MAX_SIDE:
                raise InputError(f"more statements than the limit of {MAX_SIDE:,}", line)
            self._found[name.lower()] = Statement(line, value)

    def __contains__(self, name: str) -> bool:
        return name in self._found

    def __getitem__(self, name: str) -> Statement:
        if name not in self._found:
            raise InputError(f"the statement '{name} = ...;' is missing")
        return self._found[name]

    def number(self, name: str) -> int:
        """A whole number."""
        return numbers.number(self[name].text.strip(), self[name].line)

    def side(self, name: str, noun: str) -> int:
        """A number of rows or columns."""
        return numbers.side(self.number(name), noun, self[name].line)

    def flat(self, name: str, least: int = 0) -> list[int]:
        """All numbers of a list or matrix, in order."""
        return [number for row in self._rows(name, least) for number in row]

    def table(self, name: str, height: int, width: int, least: int = 0) -> list[list[int]]:
        """A matrix, written with bars or as one list, of the given size."""
        rows, line = self._rows(name, least), self[name].line
        if len(rows) == 1 and width and len(rows[0]) == height * width:
            return [rows[0][i : i + width] for i in range(0, height * width, width)]
        if len(rows) != height or any(len(row) != width for row in rows):
            raise InputError(f"{name} should have {height} rows of {width} numbers", line)
        return rows

    def _rows(self, name: str, least: int) -> list[list[int]]:
        line, text = self[name]
        array = _ARRAY.fullmatch(text.strip())
        if not array:
            raise InputError(
                f"{name} should be one list or matrix, not {quoted(text.strip())}", line
            )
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
