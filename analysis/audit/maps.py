"""Which of someone's variables are the cells: a *map*, as a file or as Python's values.

Every form is first made into rows of numbers. Their shape then tells a grid from a list of cells.
"""

import json
import os
import re
from collections.abc import Mapping, Sequence
from decimal import Decimal
from inspect import signature
from itertools import groupby
from typing import Any, NamedTuple

from ...core.files import read_text, source_name
from ...core.geometry import Cell
from ...core.layout import Layout
from ...core.puzzle import Puzzle
from ...encoder.answer import Answer
from ...errors import InputError, plural, quoted
from .cnf import is_list, whole_number

NUMBERINGS = "columns", "negated", "columns,negated"
_VARIABLES_A_MIB = 10_000  # of a file
_COMMENT = re.compile(r"(?:^\s*c(?:\s|$)|[#%]|//).*")
_SEPARATORS = re.compile(r"""->|[\s,;:=|()\[\]{}"']+""")
_DECIMAL = re.compile(r"[-+]?[0-9]{1,18}(\.[0-9]*)?([eE][-+]?[0-9]{1,2})?")
#: A cell's name, with any symbol's number: x_3_4, r3c4, cell(3,4) or x[3][4][7].
_CELL_NAME = re.compile(
    r"(?i)(?<![\w.])[a-z][a-z_]*[(\[]?(\d+)(?:[_c]|, ?|\]\[)(\d+)(?:(?:[_dv]|, ?|\]\[)(\d+))?"
)
_NAMES = "expected numbers, or the names 'row col variable'"
_HEADINGS = (("row", "r"), ("col", "column", "c"), ("variable", "var", "v", "literal", "lit", "id"))


class _Row(NamedTuple):
    numbers: list[int]
    line: int | None = None
    is_named: bool = False


def cell_literals(puzzle: Puzzle, map: Any) -> Sequence[int]:
    """For each answer variable in order, the literal that stands for it in their formula."""
    if map is None:
        return Answer(puzzle.answer_layout).variables
    if is_numbering(map):
        return _numbered(puzzle.answer_layout, map)
    is_file, answer = isinstance(map, str | os.PathLike), Answer(puzzle.answer_layout)
    limit = 2**20 * (1 + len(answer.variables) // _VARIABLES_A_MIB)
    try:
        rows = _rows_in_text(read_text(map, limit)) if is_file else _rows_in(_called(map, puzzle))
        return _distinct(_in_reading_order(rows, puzzle), answer)
    except InputError as error:
        raise error.at(source=source_name(map) if is_file else "the map") from None


def is_numbering(map: object) -> bool:
    """Whether a map is one of the `NUMBERINGS`. A file of that name comes first."""
    return isinstance(map, str) and map in NUMBERINGS and not os.path.exists(map)


def numberings_for(puzzle: Puzzle) -> list[str]:
    """Return the `NUMBERINGS` that a kind can have. A drawing has no columns of cells."""
    layout = puzzle.answer_layout
    can_be = {"columns": layout.has_only_cells, "negated": len(layout.symbols) == 1}
    return [name for name in NUMBERINGS if all(map(can_be.get, name.split(",")))]


def _numbered(layout: Layout, name: str) -> list[int]:
    (height, width), each, sign = layout.shape, len(layout.symbols), -1 if "negated" in name else 1
    cells = (
        c * height + r if "columns" in name else r * width + c
        for r in range(height)
        for c in range(width)
    )
    return [sign * (cell * each + k) for cell in cells for k in range(1, each + 1)]


# ---- From each form to rows of numbers


def _called(map: Any, puzzle: Puzzle) -> Any:
    """The map itself, where a function gives it for the puzzle, or cell by cell."""
    if not callable(map):
        return map
    required = [each for each in signature(map).parameters.values() if each.default is each.empty]
    if len(required) == 1:
        return _called(map(puzzle), puzzle)
    if len(required) != 2:
        raise InputError("a function must take a puzzle, or a row and a column from 0")
    return [map(r, c) for r, c in puzzle.answer_layout.places]


def _rows_in(value: Any) -> list[_Row]:
    if isinstance(value, Mapping):
        if len(value) == 1 and re.fullmatch(r"[A-Za-z_ ]+", str(*value)):  # {"cells": [...]}
            return _rows_in(*value.values())
        return [
            _Row(_numbers(_cell_key(key)) + _numbers(item), None, True)
            for key, item in value.items()
        ]
    if not is_list(value):
        raise InputError(f"expected a list, a dictionary or a file, not {quoted(value)}")
    return [_Row(_numbers(item)) for item in value]


def _cell_key(key: Any) -> Any:
    if isinstance(key, str) and (name := _CELL_NAME.match(key)):
        return list(filter(None, name.groups()))
    cell = _words(key) if isinstance(key, str) else key
    if len(_numbers(cell)) != 2:
        raise InputError(f"a key must be a row and a column, not {quoted(key)}")
    return cell


def _numbers(value: Any, line: int | None = None) -> list[int]:
    if isinstance(value, Mapping):  # {"row": 0, "col": 0, "variable": 1}
        if (order := _order_of(list(value))) is None:
            raise InputError(f"{_NAMES}, not {quoted(value)}")
        return _numbers([list(value.values())[i] for i in order])
    if is_list(value):
        return [number for item in value for number in _numbers(item, line)]
    if isinstance(value, str | float) and _DECIMAL.fullmatch(str(value)):
        exact = Decimal(value)  # NumPy and spreadsheets save 11 as 1.1e+01 or 11.0
        value = int(exact) if exact == int(exact) else value
    if (number := whole_number(value)) is None:
        raise InputError(f"expected a whole number, not {quoted(value)}", line)
    return [number]


def _rows_in_text(text: str) -> list[_Row]:
    text = text.replace("\N{MINUS SIGN}", "-")
    if text.lstrip().startswith(("[", "{")):
        try:
            return _rows_in(json.loads(text))
        except RecursionError:
            raise InputError("the lists are nested too deeply") from None
        except json.JSONDecodeError:
            pass  # what Python or NumPy printed is read line by line
    rows, order = [], [0, 1, 2]
    for number, line in enumerate(text.split("\n"), 1):
        bare = _COMMENT.sub("", line)
        if name := _CELL_NAME.search(bare):  # before or after its variable
            rest = _words(bare.replace(name[0], " ", 1))
            rows.append(_Row(_numbers([*filter(None, name.groups()), *rest], number), number, True))
            continue
        words = _words(bare)
        # A heading counts even as a comment: to pass over "# col row var" would transpose the grid.
        names = re.findall(r"\w+", line)
        if heading := _order_of(names) or (names[:1] == ["c"] and _order_of(names[1:])):
            order = heading
        elif words and all(map(str.isalpha, words)):
            raise InputError(f"{_NAMES}, not {quoted(line.strip())}", number)
        elif words:
            in_order = [words[i] for i in order] if len(words) == len(order) else words
            rows.append(_Row(_numbers(in_order, number), number))
    return rows


def _words(line: str) -> list[str]:
    return list(filter(None, _SEPARATORS.split(line)))


def _order_of(heading: Sequence[Any]) -> list[int] | None:
    """Where these names have the row, the column and the variable, if they are just those."""
    found = [[i for i, x in enumerate(heading) if str(x).lower() in names] for names in _HEADINGS]
    return [at[0] for at in found] if len(heading) == 3 and all(found) else None


# ---- From rows of numbers to literals


def _in_reading_order(rows: Sequence[_Row], puzzle: Puzzle) -> list[tuple[int, int | None]]:
    """Each literal with its line."""
    layout = puzzle.answer_layout
    (height, width), each = layout.shape, len(layout.symbols)
    if rows and all(row.is_named for row in rows):
        if each > 1 and len(rows) > height * width:  # a row for each symbol of each cell
            by_cell = groupby(sorted(rows, key=lambda x: x.numbers), lambda x: x.numbers[:2])
            rows = [_Row(at + [x for row in own for x in row.numbers[3:]]) for at, own in by_cell]
        if {len(row.numbers) for row in rows} == {2 + each}:
            return _by_cell(rows, layout)
    cells, lengths = height * width, [len(row.numbers) for row in rows]
    shapes = ((height, width * each), (1, cells * each), (cells, each), (cells * each, 1))
    if any(len(rows) == count and set(lengths) == {length} for count, length in shapes):
        return [(literal, line) for numbers, line, _ in rows for literal in numbers]
    if len(rows) >= height and set(lengths) == {2 + each} and sum(lengths) != cells * each:
        return _by_cell(rows, layout)

    wanted = f"{plural(height, 'row')} of {plural(width * each, 'variable')}"
    variables = " ".join(["variable"] * each)
    expected = f"expected {wanted}, or 'row col {variables}' for {plural(cells, 'cell')}"
    if len(set(lengths)) > 1:
        usual = width * each if len(rows) == height else max(lengths, key=lengths.count)
        r = next(r for r, length in enumerate(lengths) if length != usual)
        raise InputError(f"{expected}, but row {r + 1} has {lengths[r]} numbers", rows[r].line)
    found = f"{plural(len(rows), 'row')} of {lengths[0]}" if rows else "nothing"
    raise InputError(f"{expected}, but found {found}")


def _by_cell(rows: Sequence[_Row], layout: Layout) -> list[tuple[int, int | None]]:
    """Rows and columns count from 0 if any is 0. Every cell is listed, so that cannot mislead."""
    first = 0 if any(0 in row.numbers[:2] for row in rows) else 1
    counting, places = f"counting from {first}", dict.fromkeys(layout.places)
    found: dict[Cell, _Row] = {}
    for (r, c, *literals), line, _ in rows:
        cell = r - first, c - first
        if cell not in places:
            fault = "is outside the" if layout.has_only_cells else "is no edge of the"
            cause = f"row {r}, column {c} {fault} {layout.height}x{layout.width} grid, {counting}"
            raise InputError(f"{cause}; the order is 'row col variable'", line)
        if found.setdefault(cell, _Row(literals, line)).numbers != literals:
            raise InputError(f"row {r}, column {c} is listed twice, with different variables", line)
    for r, c in places:
        if (r, c) not in found:
            raise InputError(f"row {r + first}, column {c + first}, {counting}, has no variable")
    return [(x, found[cell].line) for cell in sorted(found) for x in found[cell].numbers]


def _distinct(literals: Sequence[tuple[int, int | None]], answer: Answer) -> list[int]:
    owners: dict[int, int] = {}
    for ours, (literal, line) in enumerate(literals, 1):
        where = answer.layout.name(answer.position(ours))
        if literal == 0:
            raise InputError(f"{where} has the variable 0, but variables count from 1", line)
        if (owner := owners.setdefault(abs(literal), ours)) != ours:
            both = f"{answer.layout.name(answer.position(owner))} and {where}"
            raise InputError(f"variable {abs(literal)} stands for both {both}", line)
    return [literal for literal, _ in literals]
