"""The constraints that the fleet implies. They take no solution away, and shorten a search."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from ...core.geometry import Cell, place
from ...encoder.constraints import Clause, Subject
from ...encoder.model import Model, Purpose
from .places import Placements
from .polyominoes import corners_of

if TYPE_CHECKING:
    from . import Battleships


def _along_lines(placements: Placements) -> dict[tuple[str, int], dict[int, int]]:
    """For each line, the variables of the placements along it, with their lengths."""
    along: dict[tuple[str, int], dict[int, int]] = {}
    for variable, (axis, index, cells, _) in placements.items():
        along.setdefault((axis, index), {})[variable] = len(cells)
    return along


class _Flag(NamedTuple):
    axis: str
    line: int
    length: int

    def in_words(self) -> str:
        return f"a ship of length {self.length} lies along {self.axis} {self.line + 1}"


class LineFlags:
    """Counts ships with one flag for each line that has room for only one ship of a length.

    The solver can then decide, and learn, which line a ship is in before it says where.
    """

    def __init__(self, puzzle: Battleships, model: Model) -> None:
        self._puzzle, self._model = puzzle, model
        #: Each line's flags so far, from the longest ship down.
        self._flags: dict[tuple[str, int], list[int]] = {}
        # Once presolve has used some shots, flags cost more to state than they save.
        has_used_shots = model.purpose is Purpose.SEARCH and model.known and puzzle.givens
        self.are_wanted = "line-flags" in model.redundant and not has_used_shots

    def counting(self, ships: Placements) -> list[int]:
        """Return the literals by which these placements, which are of one length, are counted."""
        literals, clauses = list[int](), list[Clause]()
        for (axis, index), options in _along_lines(ships).items():
            tallies = self._puzzle.rows if axis == "row" else self._puzzle.cols
            tally, length = tallies[index], max(options.values())
            if tally is None or tally >= 2 * length or len(options) == 1:
                literals += options
                continue
            (flag,) = self._model.declare(
                "line flags", [_Flag(axis, index, length)], _Flag.in_words
            )
            literals.append(flag)
            clauses += [(-flag, *options), *[(-variable, flag) for variable in options]]
            longer = self._flags.setdefault((axis, index), [])
            clauses += [(-flag, -other) for other in longer]  # two such ships pass the tally
            longer.append(flag)
        self._model.require("line-flags", clauses)
        return literals


def state_capacities(puzzle: Battleships, model: Model) -> None:
    """A line with tally t holds at most t // n ships of length n or more along it."""
    along = _along_lines(model.declared("placements"))
    for side in puzzle.tallies.sides:
        for index, tally in side.known(puzzle).items():
            options, line = along.get((side.axis, index), {}), f"{side.axis} {index + 1}"
            lengths = sorted(set(options.values()) - {1}, reverse=True)
            # Of the lengths with one bound, the shortest says most.
            for most, shortest in {tally // length: length for length in lengths}.items():
                long_enough = [x for x, length in options.items() if length >= shortest]
                things = f"the places along {line} for a ship of length {shortest} or more"
                subject = Subject(things, "taken", shortest)
                model.count("capacity", long_enough, 0, most, side.when(model, index), subject)


def corners_taken(puzzle: Battleships) -> int:
    """Return how many of the board's corners the whole fleet touches."""
    return sum(map(corners_of, puzzle.fleet))


def state_corners(puzzle: Battleships, model: Model) -> None:
    """Ships never share a corner, so the fleet leaves a fixed number of the corners free.

    On a tightly packed board, this shows early that too much room is being wasted.
    """
    board = puzzle.board
    free = model.declare("corners", board.corners, _is_free)
    water = ([model.empty.at(*cell) for cell in board.cells_around(x)] for x in board.corners)
    model.define("corners", zip(free, water))
    spare = len(free) - corners_taken(puzzle)
    model.count("corners", free, spare, spare, subject=Subject("the grid's corners", "free"))


def _is_free(corner: Cell) -> str:
    return f"no ship touches the top left corner of {place(corner)}"
