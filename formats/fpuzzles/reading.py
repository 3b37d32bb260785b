"""From f-puzzles' JSON to a `Sudoku`. What may be a rule and is not known is refused by name."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from typing import Any

from ...core import validate
from ...core.checking import pieces
from ...core.geometry import Cell, to_rows
from ...core.puzzle import Expect, Puzzle
from ...errors import InputError, either, quoted
from ...kind.answers import digit
from ...kind.figures import Sights, Spots, Trails, cells_named, name_of
from ...kind.groups import regular_boxes
from ...kind.layers import table_of
from ...kind.speech import rule_sheet
from ...notation.document import assuming, choice
from ...puzzles.sudoku import Sudoku
from .keys import DRAWINGS, FIGURES, NEGATIVES, SWITCHES

MAX_SIDE = 16

_READ = "size", "grid", "negative", "title", "author", "ruleset", "solution"
#: What says nothing of the rules: the editor's settings, a player's marks, and colours.
_SETTINGS = "highlightConflicts", "disabledlogic", "truecandidatesoptions"
_OF_A_PLAYER = "centerPencilMarks", "cornerPencilMarks", "candidates", "highlight", "c", "cArray"
_OF_A_CELL = "value", "given", "region", "givenPencilMarks", "parity", *_OF_A_PLAYER
_OF_A_FIGURE = "cell", "cells", "cloneCells", "lines", "value", "values", "direction"
_LOOKS = "outlineC", "fontC", "baseC", "width", "isNewConstraint", "fromConstraint"
_PARITIES = {"Odd": Sudoku.odd_cells.key, "Even": Sudoku.even_cells.key}
_LONGEST_SHOWN = 2000  # characters of the rules in words


def sudoku_in(data: Mapping[str, Any], ignores_drawings: bool) -> Puzzle:
    """Return the puzzle, with an assumption for its rules in words and for ignored drawings."""
    stated = {key: value for key, value in data.items() if value}
    _refuse_unknown(stated, (*_READ, *_SETTINGS, *SWITCHES, *FIGURES, *DRAWINGS), "")
    fields = defaultdict[str, Any](list, _in_grid(data))
    fields |= {switch.key: stated.get(key) for key, switch in SWITCHES.items()}
    for name in validate.sequence(stated.get("negative", ()), "negative"):
        if not (isinstance(name, str) and name in NEGATIVES):
            raise InputError(f"the negative constraint {quoted(name)} is not supported")
        fields[NEGATIVES[name].key] = True
    for key, layer in FIGURES.items():
        for where, entry in _entries(stated, key):
            try:
                fields[layer.key] += _figures_in(entry, key)
            except InputError as error:
                raise InputError(f"{where}: {error.cause}") from None
    puzzle = _with_plain_cages(Sudoku(**fields))

    strays = list(_stray_drawings(stated))
    if strays and not ignores_drawings:
        cause = f"{strays[0]} belongs to no known constraint, and may stand for a rule"
        flag = either("--ignore-drawings", "ignore_drawings=True")
        raise InputError(f"{cause}; if it is only a decoration, use {flag}")
    meta: dict[str, str] = {key: str(stated[key]) for key in ("title", "author") if key in stated}
    words, notes = str(stated.get("ruleset", "")).strip(), []
    if words and words != rule_sheet(puzzle):
        meta |= {} if strays else {"rules": words}
        shown = " ".join(words.split())[:_LONGEST_SHOWN]
        notes.append(f"its rules in words are not read, only its constraints. They say: {shown}")
    if strays:
        others = f", with {len(strays) - 1} more" if len(strays) > 1 else ""
        notes.append(f"{strays[0]} is ignored{others}")
    expect = _expected(stated.get("solution"), puzzle)
    return assuming(puzzle.replace(name=meta.get("title"), meta=meta, expect=expect), *notes)


def _refuse_unknown(entry: Mapping[str, Any], known: Collection[str], where: str) -> None:
    for key, value in entry.items():
        if key not in known and value is not None:
            raise InputError(f"{where}the key {quoted(key)} may be a rule, and is not supported")


def _entries(data: Mapping[str, Any], key: str) -> Iterator[tuple[str, Mapping[str, Any]]]:
    """Yield the objects in one of the lists, each with its place in words."""
    for number, entry in enumerate(validate.sequence(data.get(key, ()), key), 1):
        if not isinstance(entry, dict):
            raise InputError(f"{key} {number} must be an object, not {quoted(entry)}")
        yield f"{key} {number}", entry


def _in_grid(data: Mapping[str, Any]) -> dict[str, Any]:
    """Return the fields for what the cells state."""
    rows = validate.table(data.get("grid"), "grid")
    side = data.get("size", len(rows))
    if not side == len(rows) == len(rows[0]):
        raise InputError(f"the size is {quoted(side)}, but the grid is {len(rows)}x{len(rows[0])}")
    if len(rows) > MAX_SIDE:
        raise InputError(f"a side of {side} is past the limit of {MAX_SIDE} for f-puzzles")
    usual = regular_boxes(len(rows))
    boxes, digits, fields = list(map(list, usual)), {}, defaultdict[str, Any](list)
    for r, row in enumerate(rows):
        for c, cell in enumerate(row):
            name = name_of((r, c))
            if not isinstance(cell, dict):
                raise InputError(f"grid, {name}: expected an object, not {quoted(cell)}")
            _refuse_unknown(cell, _OF_A_CELL, f"grid, {name}: ")
            value, region = cell.get("value") if cell.get("given") else None, cell.get("region", -1)
            if value:
                digits[r, c] = _number(value)
                if digits[r, c] not in range(1, len(rows) + 1):
                    raise InputError(f"grid, {name}: {quoted(value)} is no digit from 1 to {side}")
            if type(region) is not int:
                raise InputError(f"grid, {name}: a cell that is in no region is not supported")
            boxes[r][c] = region + 1 if region >= 0 else usual[r][c]
            if cell.get("parity"):  # which is how early versions wrote these
                fields[choice(_PARITIES, cell["parity"], f"grid, {name}: parity")].append(name)
            if marks := cell.get("givenPencilMarks"):
                fields["pencil_marks"].append({"cells": name, "value": marks})
    has_regular_boxes = boxes == usual and (len(rows) < 4 or len(set(usual[0])) > 1)
    grid = table_of(digits, len(rows), len(rows))
    return fields | {"grid": grid, "size": len(rows), "boxes": None if has_regular_boxes else boxes}


def _number(value: Any) -> Any:
    """The site writes most numbers as texts."""
    is_number = isinstance(value, str) and value.strip().isdecimal() and len(value) < 10
    return int(value) if is_number else value


def _figures_in(entry: Mapping[str, Any], key: str) -> list[Any]:
    """Return the native entries for one of the site's, which may hold several lines or cells."""
    _refuse_unknown(entry, (*_OF_A_FIGURE, *_LOOKS), "")
    layer, value = FIGURES[key], _number(entry.get("values", entry.get("value")))
    if value in ("", []) or (value == 0 and key in ("killercage", "littlekillersum")):
        value = None
    if value is None and layer.value and layer.value.is_required:
        return []  # the setter has yet to fill it in
    more = {} if value is None else {"value": value.upper() if value in ("x", "v") else value}
    if isinstance(layer, Sights):
        way = {"direction": entry.get("direction")} if layer.are_diagonal else {}
        return [{"cell": entry.get("cell"), **way, **more}]
    if isinstance(layer, Spots):
        cells = cells_named(entry.get("cells") or [entry.get("cell")])
        return [{"cells": name_of(cell), **more} for cell in cells]
    if not isinstance(layer, Trails):
        # The site lists a clone twice, once from each of its two shapes.
        shapes = [entry.get("cells"), *([entry.get("cloneCells")] if layer.others else [])]
        return [dict(zip(("cells", "copy"), sorted(shapes, key=cells_named))) | more]
    figures = []
    for line in map(cells_named, validate.sequence(entry.get("lines"), "lines")):
        circle = cells_named(entry.get("cells", ())) if layer.others else []
        pill = {} if circle in ([], line[:1]) else {"circle": list(map(name_of, sorted(circle)))}
        if len(line) > 1 or (line and pill and line[0] not in circle):  # a bare bulb says nothing
            start = circle[:1] if circle and line[0] not in circle else []
            figures.append({"cells": list(map(name_of, start + line)), **pill, **more})
    return figures


def _with_plain_cages(puzzle: Sudoku) -> Sudoku:
    """Return the puzzle with a table of the cages that are whole, have a sum and do not overlap."""
    labels, sums, rest = dict[Cell, int](), dict[Cell, Any](), []
    for label, cage in enumerate(Sudoku.more_cages.figures(puzzle)):
        is_whole = len(pieces(cage.cells, puzzle.board.neighbours)) == 1
        if labels.keys() & cage.cells or not (is_whole and cage.value):
            rest.append(cage)
        else:
            labels |= dict.fromkeys(cage.cells, label + 1)
            sums[min(cage.cells)] = cage.value
    if not labels:
        return puzzle
    cages, totals = (table_of(entries, puzzle.height, puzzle.width) for entries in (labels, sums))
    return Sudoku.more_cages.with_figures(puzzle, rest).replace(cages=cages, sums=totals)


def _cells_of(entry: Mapping[str, Any]) -> set[str]:
    names = [entry.get("cell"), entry.get("cells"), entry.get("cloneCells"), entry.get("lines")]
    for _ in range(2):
        names = [x for each in names for x in (each if isinstance(each, list) else [each])]
    return {str(name).upper() for name in names if name}


def _stray_drawings(data: Mapping[str, Any]) -> Iterator[str]:
    """Yield the name of each drawing that does not just show a known constraint.

    It does if it lies within one. Cages and regions cover so much that it must match one of those.
    """
    shown, regions = list[set[str]](), list[tuple[set[str], Any]]()
    for key, layer in FIGURES.items():
        entries = [entry for _, entry in _entries(data, key)]
        if key in ("killercage", "extraregion"):
            regions += [(_cells_of(entry), entry.get("value")) for entry in entries]
        elif isinstance(layer, Spots):
            shown.append(set().union(*map(_cells_of, entries)))
        elif isinstance(layer, Sights):
            shown += [{str(entry.get("cell")).upper()} for entry in entries]
        else:
            shown += map(_cells_of, entries)
    for key in DRAWINGS:
        for _, entry in _entries(data, key):
            cells, value = _cells_of(entry), entry.get("value") or None
            is_region = any(cells == own and value in (None, total) for own, total in regions)
            is_within = any(map(cells.issubset, shown)) and not (key == "cage" and value)
            if cells and not (entry.get("fromConstraint") or is_region or is_within):
                yield f"the {key}{f' {quoted(value)}' if value else ''} drawn at {min(cells)[:10]}"


def _expected(solution: object, puzzle: Puzzle) -> Expect | None:
    """A solution that is not complete, as a setter's draft may have, is passed over."""
    with suppress(InputError):
        if isinstance(solution, list | str):
            rows = to_rows("".join(map(digit, solution)), puzzle.width)
            return Expect(None, (puzzle.valid_rows(rows, "the solution"),))
    return None
