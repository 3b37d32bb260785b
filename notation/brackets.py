"""A lone table in brackets, as programs, JSON and MiniZinc have it, turned into plain rows.

Nothing is executed. Whatever stands beside the table becomes a note, or is refused by its name.
"""

import re
from collections.abc import Iterator
from math import isqrt
from typing import NamedTuple

from ..errors import InputError, quoted
from .document import LineCounter, TextLine
from .sections import Section

_SIGN = re.compile(
    r"""[\d"'_.el]\s*,?\s*[\])}]\s*,?\s*[\[({]\s*[-\d"'_.nNA-Z]|\[\s*\||array2d"""
    r"""|\[\s*["'][^"'\n]+["']\s*,|\[(\s*[-\w.]+\s*,){15}|[:=]\s*["'][\w.-]{81,}["']"""
)
_TOKEN = re.compile(
    r"""(?P<comment>(?://|%|\#(?=\s|\w{3})).*)|(?P<skip>array[12]d\s*\([^\[]*|<[?!][^>]*>|</?\w+)"""
    r"""|(?P<label>["']?[A-Za-z_][\w ]*?["']?\s*(?::|=)(?=\s*[^\s=]))"""
    r"""|(?P<text>"[^"\n]*"|'[^'\n]*')"""
    r"""|(?P<sign>[\[\](){}|;\n])|(?P<word>[^\s,;\[\](){}|"'<>]+)"""
)
_SOLUTION = re.compile(r"(?i)solution|answer|solved")
_HARMLESS = re.compile(
    r"(?i)id|index|number|no|seed|level|difficulty|rating|score|version|date|year"
)
_SIZE = re.compile(r"(?i)[nmhwrcsk]|.*(size|width|height|rows|cols|columns|side|order|dim\w*)")
_LEAST_LINE = 16  # characters, in a text that is a whole puzzle


class _Value(NamedTuple):
    """What a label has: its rows, or else one scalar."""

    label: str
    line: int
    rows: list[TextLine]
    scalar: str = ""


def has_bracketed_table(text: str) -> bool:
    """Return whether a text has a table in brackets, outside lines such as `fleet = [2, 1]`."""
    return _SIGN.search(text) is not None


def bracketed_sections(text: str, extension: str) -> list[Section]:
    """Return a section for each table that is a puzzle."""
    sections, notes = list[Section](), list[TextLine]()
    values = list(_values(text, notes))
    tables = [value for value in values if value.rows and not _SOLUTION.search(value.label)]
    for value in tables:
        if value.label != tables[0].label:
            what = "MiniZinc data" if extension in (".dzn", ".mzn") else "bracketed lists"
            cause = f"of {what}, only a lone table is read, and {quoted(value.label)} is one more"
            raise InputError(f"{cause}; type the puzzle as a grid, or use native JSON", value.line)
    for value in values:
        if value.rows and not _SOLUTION.search(value.label):
            sections.append(Section(notes, _with_size(value.rows)))
        elif value.rows and sections:
            sections[-1].solution = value.rows
        elif not value.rows:
            notes += _as_note(value, tables)
    return sections or [Section(notes)]


def _with_size(rows: list[TextLine]) -> list[TextLine]:
    """Return the rows under their size, so that the first is not taken for one."""
    width = rows[0].text.count(",") + 1
    return [TextLine(0, f"{len(rows)}x{width}"), *rows] if min(len(rows), width) > 1 else rows


def _as_note(value: _Value, tables: list[_Value]) -> list[TextLine]:
    """Return what a scalar says in words, unless it says nothing or only the size."""
    label, line, _, scalar = value
    if scalar.lower() in ("", "false", "null", "none") or _HARMLESS.fullmatch(label.split("_")[-1]):
        return []
    if not re.fullmatch(r"-?[\d.]+|true|True", scalar):
        return [TextLine(line, scalar)]
    if _SIZE.fullmatch(label) and tables:
        sides = len(tables[0].rows), len(tables[0].rows[0].text.split(","))
        if (
            scalar in map(str, (*sides, isqrt(sides[0]), sides[0] - 1, sides[1] - 1))
            or sides[0] == 1
        ):
            return []
    return [TextLine(line, f"{label} = {scalar.lower()}")]


def _values(text: str, notes: list[TextLine]) -> Iterator[_Value]:
    """Yield each table, list and scalar with the label before it. Other words go to the notes."""
    lines, label, depth = LineCounter(text), "", 0
    rows: list[list[tuple[int, str]]] = []
    cells: list[tuple[int, str]] = []
    row_depth = 0

    def table() -> Iterator[_Value]:
        if rows:
            yield _Value(label, rows[0][0][0], _as_lines(rows))
        rows.clear()

    for token in _TOKEN.finditer(text):
        sort, word, line = token.lastgroup, token[0], lines.at(token.start())
        if sort == "comment":
            notes.append(TextLine(line, word))
        elif sort == "label":
            yield from table()
            label, depth = word.strip("\"' \t:=").split()[-1], 0
            cells.clear()
        elif sort == "sign" and word in "[({":
            depth += 1
            cells.clear()  # they were a type or a function's name
        elif sort == "sign" and word in "])}|":
            if cells:
                rows.append(cells[:])
                row_depth = depth
                cells.clear()
            depth = max(0, depth - 1) if word != "|" else depth
            if depth < row_depth - 1 and word != "|":
                yield from table()
        elif sort in ("text", "word") and depth:
            cells.append((line, word.strip("\"'") or "."))
        elif (
            sort == "text" and re.fullmatch(rf".[\w.-]{{{_LEAST_LINE},}}.", word) and _is_line(word)
        ):
            yield _Value(label, line, [TextLine(line, word[1:-1])])
        elif sort in ("text", "word") and label and not rows:
            yield _Value(label, line, [], word.strip("\"'"))
        elif sort == "word" and not label:
            notes.append(TextLine(line, word))
    yield from table()


def _is_line(word: str) -> bool:
    cells = word[1:-1]
    return isqrt(len(cells)) ** 2 == len(cells) and bool(re.search(r"[0.]{2}|^\d+$", cells))


def _as_lines(rows: list[list[tuple[int, str]]]) -> list[TextLine]:
    """Return rows as lines of text. One flat list is rows of text, or is cut at line ends."""
    if len(rows) == 1 and len(rows[0]) > 1:
        by_line: dict[int, list[tuple[int, str]]] = {}
        for line, cell in rows[0]:
            by_line.setdefault(line, []).append((line, cell))
        if all(len(cell) > 2 and cell != "null" for _, cell in rows[0]):
            rows = [[each] for each in rows[0]]
        elif len(set(map(len, by_line.values()))) == 1:
            rows = list(by_line.values())
    return [TextLine(row[0][0], ",".join(cell for _, cell in row)) for row in rows]
