"""From a `Sudoku` to f-puzzles' JSON."""

import warnings
from collections.abc import Iterator
from typing import Any

from ...core.clue import Figure
from ...core.geometry import UNKNOWN, Rows, value_of
from ...core.puzzle import Puzzle
from ...errors import InputError
from ...kind.figures import Figures, Sights, Spots, Trails, name_of
from ...kind.groups import regular_boxes
from ...kind.speech import rule_sheet
from ...notation.document import only
from ...puzzles.sudoku import Sudoku
from ...solvers.driver import solve
from ...views.ornaments import Blot, Lettering, Stroke
from .keys import ADDED, FIGURES, NEGATIVES, SWITCHES
from .reading import MAX_SIDE

_SOLVING = 30  # seconds


def data_of(puzzle: Puzzle) -> dict[str, Any]:
    """Return the JSON of a Sudoku, with its title, its author, its rules and its solution."""
    sudoku, meta = only(Sudoku, puzzle, "f-puzzles"), puzzle.meta
    if sudoku.width > MAX_SIDE:
        raise InputError(f"f-puzzles holds a side of up to {MAX_SIDE}, not {sudoku.width}")
    words = {"title": meta.get("title") or sudoku.name, "author": meta.get("author")}
    words["ruleset"] = meta.get("rules") or rule_sheet(sudoku)
    data: dict[str, Any] = {"size": sudoku.width, "grid": _grid(sudoku)}
    data |= {key: str(text) for key, text in words.items() if text}
    data |= {key: True for key, switch in SWITCHES.items() if switch.of(sudoku)}
    if sudoku.diagonals:
        data |= {"diagonal+": True, "diagonal-": True}
    if negative := [name for name, switch in NEGATIVES.items() if switch.of(sudoku)]:
        data["negative"] = negative
    for key, layer in FIGURES.items():
        for figure in all_cages(sudoku) if key == "killercage" else layer.figures(sudoku):
            data.setdefault(key, []).append(_entry(key, layer, figure))
            for sort, drawing in _drawings(layer, figure) if key in ADDED else ():
                data.setdefault(sort, []).append(drawing | {"fromConstraint": ADDED[key]})
    if rows := _solution(sudoku):
        data["solution"] = list(map(value_of, "".join(rows)))
    return data


def all_cages(puzzle: Sudoku) -> list[Figure]:
    """Return the cages of a puzzle's table, and then its other ones."""
    return [
        Figure("cage", Sudoku.cages.around(puzzle, cell), None if total == UNKNOWN else total)
        for cell, total in sorted(Sudoku.sums.entries(puzzle).items())
    ] + Sudoku.more_cages.figures(puzzle)


def _grid(puzzle: Sudoku) -> list[list[dict[str, Any]]]:
    grid: list[list[dict[str, Any]]] = [[{} for _ in row] for row in puzzle.board.rows]
    usual = regular_boxes(puzzle.width)
    for r, c in puzzle.board.cells:
        if (r, c) in puzzle.givens:
            grid[r][c] |= {"value": value_of(puzzle.givens[r, c]), "given": True}
        if puzzle.boxes and (box := puzzle.boxes[r][c]) and box != usual[r][c]:
            grid[r][c]["region"] = box - 1
    for marks in Sudoku.pencil_marks.figures(puzzle):
        grid[marks.cell[0]][marks.cell[1]]["givenPencilMarks"] = list(marks.value)
    return grid


def _entry(key: str, layer: Figures, figure: Figure) -> dict[str, Any]:
    cells, others = (list(map(name_of, own)) for own in (figure.cells, figure.others))
    value = {} if figure.value is None else {"value": str(figure.value)}
    if isinstance(layer, Sights):
        return {**layer.written(figure), **value} | ({"cells": cells} if layer.are_diagonal else {})
    if isinstance(layer, Spots) and key not in ADDED:
        return {"cell": cells[0]}
    if isinstance(layer, Trails):
        return {"lines": [cells], **value} | (
            {"cells": others or cells[:1]} if layer.others else {}
        )
    if isinstance(figure.value, tuple):
        return {"cells": cells, "values": list(figure.value)}
    return {"cells": cells, **value} | ({"cloneCells": others} if others else {})


def _drawings(layer: Figures, figure: Figure) -> Iterator[tuple[str, dict[str, Any]]]:
    """Yield those of a figure's ornaments that stand in the middles of cells."""
    names: dict[Any, str] = {cell: name_of(cell) for cell in (*figure.cells, *figure.others)}
    for ornament in layer.look(figure):
        if isinstance(ornament, Stroke) and ornament.points == figure.cells:
            lines = [list(map(name_of, figure.cells))]
            yield "line", {"lines": lines, "outlineC": ornament.colour, "width": ornament.width}
        elif isinstance(ornament, Blot):
            outline = ornament.outline.replace("none", ornament.fill)
            paint = {"baseC": ornament.fill, "outlineC": outline, "fontC": "#000000"}
            size = {"width": ornament.width, "height": ornament.width}
            sort = "rectangle" if ornament.is_square else "circle"
            yield sort, {"cells": [names[ornament.centre]], **paint, **size}
        elif isinstance(ornament, Lettering):
            cells = [names[ornament.centre]] if ornament.centre in names else [*names.values()][:2]
            text = {"value": ornament.text, "fontC": "#000000", "size": 1.5 * ornament.height}
            yield "text", {"cells": cells, **text}


def _solution(puzzle: Sudoku) -> Rows | None:
    """Return the solution that the puzzle states, or else its only one. The sites mark by it."""
    for rows in puzzle.expect.solutions if puzzle.expect else ():
        if not puzzle.check(rows):
            return rows
    if "solution" not in puzzle.cache:
        result = solve(puzzle, 2, timeout=_SOLVING)
        is_unique = result.status == "unique"
        puzzle.cache["solution"] = result.solutions[0].rows if is_unique else None
        if not is_unique:
            name = puzzle.name or puzzle.kind
            warnings.warn(f"{name}: the link has no solution in it: {result.summary}", stacklevel=1)
    solution: Rows | None = puzzle.cache["solution"]
    return solution
