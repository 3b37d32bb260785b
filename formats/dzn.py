"""MiniZinc data files: two dialects of nonograms, and one of Battleships."""

from __future__ import annotations

from collections.abc import Iterator

from ..core.geometry import runs
from ..core.parsing import numbers
from ..core.parsing.document import Document, Entry, Format, attempt, choice
from ..core.puzzle import Puzzle
from ..errors import InputError
from ..puzzles.battleships.puzzle import Battleships
from ..puzzles.nonogram.puzzle import Nonogram
from .statements import Statements

_HINTS = dict(enumerate("?.clrtbm"))
_PATTERN = {1: "#", 0: ".", -1: "."}


def _matches(document: Document) -> bool:
    names = r"(^|;)[^\S\n]*+(maxlen|row_rules|row_rule_len|rowsum|maxship)\s*+="
    return document.has(names) and not document.has("^```")


def _read(document: Document) -> Iterator[Entry]:
    data = Statements(document.text)
    make = _battleships
    if "maxlen" in data or "x" in data:
        make = _benchmark
    elif "row_rules" in data or "row_rule_len" in data:
        make = _kjellerstrand
    yield attempt(lambda: make(data), 1)


def _benchmark(data: Statements) -> Puzzle:
    """A run of n is n ones; 0 parts runs and -1 pads."""

    def clues(name: str, count: int) -> tuple[numbers.Runs, ...]:
        table, line = data.table(name, count, data.number("maxlen"), -1), data[name].line
        what = f"an entry of {name}"
        return tuple(runs("".join(choice(_PATTERN, x, what, line) for x in row)) for row in table)

    height, width = data.side("y", "row"), data.side("x", "column")
    return Nonogram(rows=clues("rows", height), cols=clues("cols", width))


def _kjellerstrand(data: Statements) -> Puzzle:
    """Run lengths, padded with zeros."""

    def clues(axis: str, noun: str) -> tuple[numbers.Runs, ...]:
        size = data.side(f"{axis}s", noun), data.number(f"{axis}_rule_len")
        return tuple(tuple(filter(None, row)) for row in data.table(f"{axis}_rules", *size))

    return Nonogram(rows=clues("row", "row"), cols=clues("col", "column"))


def _battleships(data: Statements) -> Puzzle:
    rows, cols = tuple(data.flat("rowsum")), tuple(data.flat("colsum"))
    ships, grid = data.flat("ship"), None
    if "maxship" in data and data.number("maxship") != len(ships):
        raise InputError("ship should have a count for each length to maxship", data["ship"].line)
    if name := next((name for name in ("hint", "hints") if name in data), None):
        table, line = data.table(name, len(rows), len(cols)), data[name].line
        grid = tuple("".join(choice(_HINTS, x, "a hint", line) for x in row) for row in table)
    return Battleships(fleet=numbers.fleet(enumerate(ships, 1)), rows=rows, cols=cols, grid=grid)


FORMAT = Format("MiniZinc data for nonograms and Battleships", (".dzn",), _matches, _read)
