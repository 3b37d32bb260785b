"""The cells that a person would settle first: from shots, corners, and full or empty lines."""

from __future__ import annotations

from ...encoder.grid import CORNERS
from ...encoder.model import Model
from .puzzle import Battleships
from .rules import shot


def deduce(puzzle: Battleships, model: Model) -> str | None:
    """The grid as far as it plainly follows, with `?` elsewhere, or None at a contradiction."""
    grid, shown = model.filled, set(model.settled_literals)
    for cell, part in puzzle.givens.items():
        shown.add(-grid.at(*cell) if part == "." else grid.at(*cell))
        shown.update(clause[0] for clause in shot(grid, cell, part) if len(clause) == 1)
    ship, water = {x for x in shown if x > 0}, {-x for x in shown if x < 0}

    open_lines = [(set(grid.line(axis, index)), tally) for axis, index, tally in puzzle.tallies()]
    surrounded: set[int] = set()
    lines_before = None
    while lines_before != len(open_lines):
        model.deadline.check()
        lines_before = len(open_lines)
        for variable in () if puzzle.has_shapes else ship - surrounded:
            water.update(grid.around(grid.position(variable), CORNERS))
        surrounded |= ship
        if not ship.isdisjoint(water):
            return None
        lines, open_lines = open_lines, []
        for line, tally in lines:
            maybe = line - water
            sure = maybe & ship
            if not len(sure) <= tally <= len(maybe):
                return None
            if tally == len(sure):  # the line is full
                water |= maybe - sure
            elif tally == len(maybe):  # the line needs all its open cells
                ship |= maybe
            else:
                open_lines.append((maybe, tally))
    return "".join(["#" if v in ship else "." if v in water else "?" for v in grid.literals])
