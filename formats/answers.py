"""Solutions as each puzzle's community writes them."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..errors import InputError, OptionError, plural, quoted
from ..puzzles import Battleships, Hitori, Puzzle, Snake, Solution, Violation
from ..puzzles.geometry import Rows, place
from . import numbers, prolog
from .document import Document, Line, choice
from .singles import write_singles
from .terms import Fact, facts

STYLES = ("picture", "grid", "customary")

_PLAIN = {"#": "#", ".": ".", "x": "#", "-": ".", "1": "#", "0": "."}
_SNAKE = {"#": "#", ".": ".", "x": "#", "-": ".", "s": "S", "0": ".", "1": "S", "2": "+"}
_SHIPS = {"#": "#", ".": ".", "-": ".", "1": "#", "0": ".", "w": ".", **{x: x for x in "cmtblr"}}


class Answer(NamedTuple):
    """A proposed grid, and what is wrong with the way that it is written."""

    rows: Rows
    faults: tuple[Violation, ...] = ()

    def violations(self, puzzle: Puzzle) -> list[Violation]:
        """All that keeps it from being a solution."""
        return [*puzzle.check(self.rows), *self.faults]


def write_answer(solution: Solution, style: str) -> str:
    """A solution as a `grid` of `#` and `.`, or in the form `customary` for its kind."""
    puzzle, rows = solution.puzzle, solution.rows
    if style not in STYLES[1:]:
        raise OptionError(f"unknown style {quoted(style)}; choose grid or customary")
    if style == "customary":
        if isinstance(puzzle, Snake):
            return prolog.snake_fact(puzzle, "solution", puzzle.spell(rows))
        if isinstance(puzzle, Hitori):
            return write_singles(puzzle, rows)
        rows = puzzle.spell(rows)
    return "\n".join(rows) + "\n"


def read_answer(document: Document, puzzle: Puzzle) -> Answer:
    """The grid that a file proposes for `puzzle`."""
    try:
        lines = _rows_of_lists(document, puzzle) or _rows_of_text(document, puzzle)
        if len(lines) != puzzle.height:
            found = plural(len(lines), "row")
            last = lines[-1].number if lines else 1
            raise InputError(f"the solution has {found} where the puzzle has {puzzle.height}", last)
        table = [_cells(line, r, puzzle) for r, line in enumerate(lines)]
        if isinstance(puzzle, Hitori) and _has_numbers(table, puzzle):
            return _numbered(table, lines, puzzle)
        return _lettered(table, lines, puzzle)
    except InputError as error:
        raise error.at(source=document.source) from None


def _rows_of_lists(document: Document, puzzle: Puzzle) -> list[Line]:
    """The rows of a Prolog fact, a nested list or a JSON list of strings."""
    text = re.sub(r"%.*", "", document.text)
    stated = [f for f in facts(document.text) if f.name == "solution" and not f.is_table]
    if stated:
        mine = [f for f in stated if prolog.name_of(f) == puzzle.name] or stated
        if len(mine) > 1:
            raise InputError("there are several solution facts; check this file alone to judge all")
        grid = prolog.snake_grid(prolog.arguments(mine[0], 4)[3])
        return [Line(mine[0].line, row.translate(str.maketrans(".S#", "012"))) for row in grid]
    if table := re.search(r"\[\s*+\[", text):
        rows = re.finditer(r"\[([^\[\]]*+)\]", text[table.start() + 1 :])
        first = text.count("\n", 0, table.start()) + 1
        return [Line(first, row[1]) for row in rows]
    if re.match(r'\s*\[\s*"', text):
        try:
            return [Line(1, str(row)) for row in json.loads(text)]
        except (ValueError, RecursionError):
            raise InputError("invalid JSON", 1) from None
    return []


def _rows_of_text(document: Document, puzzle: Puzzle) -> list[Line]:
    def is_remark(line: Line) -> bool:
        words = re.findall(r"[^\W\d]{3,}", line.text.lower())
        return line.text.startswith("@") or any(word.strip("cmtblrwsx") for word in words)

    lines = [line for line in document.lines() if not numbers.is_blank(line)]
    lines = [line for line in lines if not is_remark(line)]
    sizes = ([str(puzzle.height)], [str(puzzle.height), str(puzzle.width)])
    if len(lines) > puzzle.height and numbers.fields(lines[0]) in sizes:
        # After the stated rows, a .singlessol file may have a seed and comments.
        extra = [line for line in lines[1 + puzzle.height :] if line.text[0] != "#"]
        lines = lines[1 : 1 + puzzle.height] + extra
    return _without_tallies(lines, puzzle) if isinstance(puzzle, Battleships) else lines


def _without_tallies(lines: list[Line], puzzle: Battleships) -> list[Line]:
    """CSPLib's pictures end each row with its tally, and have the columns' underneath."""
    if len(lines) == puzzle.height + 1 and lines[-1].text.replace(" ", "").isdigit():
        lines = lines[:-1]
    return [Line(n, re.sub(r"(?<=[.A-Za-z])\s+\d+$", "", text)) for n, text in lines]


def _cells(line: Line, r: int, puzzle: Puzzle) -> list[str]:
    cells = [cell.lower() for cell in numbers.fields(line)]
    if len(cells) == 1 and not (puzzle.width == 1 and isinstance(puzzle, Hitori)):
        cells = list(cells[0])
    if len(cells) != puzzle.width:
        cause = f"row {r + 1} has {plural(len(cells), 'cell')} where the puzzle has {puzzle.width}"
        raise InputError(cause, line.number)
    return cells


def _has_numbers(table: Sequence[Sequence[str]], puzzle: Hitori) -> bool:
    cells = {cell for row in table for cell in row}
    return not cells <= set(_PLAIN) or (
        cells <= {"0", "1"} and all(n == 1 for row in puzzle.numbers for n in row)
    )


def _numbered(table: Sequence[Sequence[str]], lines: Sequence[Line], puzzle: Hitori) -> Answer:
    """Hitori with its numbers kept: a shaded cell ends in B, or is 0 or `#`."""
    rows, faults = [], []
    for r, (row, line) in enumerate(zip(table, lines)):
        shading = ""
        for c, (cell, number) in enumerate(zip(row, puzzle.numbers[r])):
            hidden = cell in ("#", "x") or (cell == "0" and number != 0)
            shading += "#" if hidden or cell.endswith("b") else "."
            if hidden or (number is None and cell in ".-"):
                continue
            if (written := numbers.number(cell.removesuffix("b"), line.number)) != number:
                message = f"{place((r, c))} holds {written} where the puzzle has {number}"
                faults.append(Violation("numbers", message, ((r, c),)))
        rows.append(shading)
    return Answer(tuple(rows), tuple(faults))


def _lettered(table: Sequence[Sequence[str]], lines: Sequence[Line], puzzle: Puzzle) -> Answer:
    symbols = _SHIPS if isinstance(puzzle, Battleships) else _PLAIN
    if isinstance(puzzle, Snake):
        symbols = _SNAKE
    written = [
        "".join(choice(symbols, x, place((r, c)), line.number) for c, x in enumerate(row))
        for r, (row, line) in enumerate(zip(table, lines))
    ]
    rows = tuple(re.sub(r"[^.]", "#", row) for row in written)
    faults = []
    for r, (row, right) in enumerate(zip(written, puzzle.spell(rows))):
        for c, (symbol, actual) in enumerate(zip(row, right)):
            claim = symbol.replace("+", "#")  # + says body, where # says only filled
            if symbol != "#" and claim != actual:
                names = puzzle.symbols
                message = f"{place((r, c))} is marked as {names[claim]} but is {names[actual]}"
                faults.append(Violation("marks", message, ((r, c),)))
    return Answer(rows, tuple(faults))


def judge_facts(document: Document) -> Iterator[tuple[str, int, list[Violation]]]:
    """For each `solution/4` fact: its name, its line, and what is wrong with it.

    A fact is judged by its own hints, and against the `puzzle/4` fact of its name if there is one.
    """
    puzzles = {p.name: p for p in prolog.FORMAT.read(document) if isinstance(p, Snake)}
    for fact in facts(document.text):
        if fact.name.lower() == "solution" and not fact.is_table:
            name = prolog.name_of(fact)
            try:
                violations = _judge(fact, puzzles.get(name))
            except InputError as error:
                violations = [Violation("form", error.cause)]
            yield name or "solution", fact.line, violations


def _judge(fact: Fact, stated: Snake | None) -> list[Violation]:
    _, row_hints, col_hints, cells = prolog.arguments(fact, 4)
    own = Snake(
        rows=prolog.tallies(row_hints, "the row hints"),
        cols=prolog.tallies(col_hints, "the column hints"),
        grid=(grid := prolog.snake_grid(cells)),
    )
    if "?" in "".join(grid):
        raise InputError("a solution cannot have a cell of -1")
    table = [row.translate(str.maketrans(".S#", "012")) for row in grid]
    blank = own.replace(grid=None)
    answer = _lettered(table, [Line(fact.line, "")] * own.height, blank)
    violations = answer.violations(blank)
    if stated is not None:
        if (stated.height, stated.width) != (own.height, own.width):
            raise InputError(f"the puzzle of this name is {stated.height}x{stated.width}")
        violations += [v for v in stated.check(answer.rows) if v not in violations]
    return violations
