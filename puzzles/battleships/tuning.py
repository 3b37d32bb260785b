"""What makes Battleships faster, and changes no solution."""

from collections.abc import Sequence
from functools import partial
from itertools import product
from typing import NamedTuple

from ...core.geometry import Cell, place
from ...encoder.constraints import Clause
from ...encoder.encoders import Encoder, Plan
from ...encoder.grid import CORNERS
from ...encoder.lower.lowering import Encoding
from ...encoder.model import SETTLED, Model
from ...rules.tallies import stated_totals
from .guidance import DivesAndShuffles, long_ships_first, ship_by_ship
from .polyominoes import corners_of
from .puzzle import Battleships
from .rules import Placements, shot, state_cover, state_rules

_PACKED = 0.8  # the share of the corners that a fleet must take for counting them to pay
_REDUNDANT = {
    "capacity": "a line with tally t holds at most t // n ships of length n or more",
    "line-flags": "count the fleet by lines, where a line has room for one ship of a length",
    "cover": "a ship cell belongs to some placement, even where the tallies imply it",
    "corners": "a ship of length n has 2(n + 1) of the grid's corners to itself",
}


def _encode(puzzle: Battleships, model: Model) -> None:
    model.answer.fixed_total = True
    if model.explains and set(stated_totals(puzzle, model)) - {sum(puzzle.sizes)}:
        model.contradict("totals")  # a person adds them up first
    if model.presolve:
        if (known := deduce(puzzle, model)) is None:
            return model.contradict(SETTLED)
        model.settle(known)
    if puzzle.has_shapes:
        return _encode_shapes(puzzle, model)
    # Once presolve has used some shots, flags cost more to state than they save.
    has_flags = "line-flags" in model.redundant and not (
        model.guided and model.known and puzzle.givens
    )
    state_rules(puzzle, model, partial(_by_line, puzzle, model, {}) if has_flags else list)
    if "cover" in model.redundant and stated_totals(puzzle, model):
        state_cover(model)
    if "corners" in model.redundant:
        _state_corners(puzzle, model)
    placements = model.declared("placements")
    if "capacity" in model.redundant:
        _state_capacities(puzzle, model, placements)
    lengths = {variable: flag.length for variable, flag in model.declared("line flags").items()}
    model.priorities = partial(long_ships_first, puzzle, model.filled, placements, lengths)
    model.guide = DivesAndShuffles(puzzle)
    model.lister = partial(ship_by_ship, puzzle)


def _encode_shapes(puzzle: Battleships, model: Model) -> None:
    """The other implied constraints are about straight ships."""
    from .shapes import state_shaped_rules

    state_shaped_rules(puzzle, model)
    if "corners" in model.redundant:
        _state_corners(puzzle, model)
    placements = model.declared("placements")
    model.priorities = partial(long_ships_first, puzzle, model.filled, placements, {})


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


def _by_line(
    puzzle: Battleships, model: Model, flags: dict[tuple[str, int], list[int]], ships: Placements
) -> list[int]:
    """Literals that count these placements, with one flag for each line that has room for one.

    The solver can then decide, and learn, which line a ship is in before it says where. `flags`
    collects each line's flags, from the longest ship down.
    """
    literals, clauses = list[int](), list[Clause]()
    for (axis, index), options in _along_lines(ships).items():
        tally, length = (
            (puzzle.rows if axis == "row" else puzzle.cols)[index],
            max(options.values()),
        )
        if tally is None or tally >= 2 * length or len(options) == 1:
            literals += options
            continue
        (flag,) = model.declare("line flags", [_Flag(axis, index, length)], _Flag.in_words)
        literals.append(flag)
        clauses += [(-flag, *options), *[(-variable, flag) for variable in options]]
        longer = flags.setdefault((axis, index), [])
        clauses += [(-flag, -other) for other in longer]  # two such ships pass the tally
        longer.append(flag)
    model.require("line-flags", clauses)
    return literals


def _state_capacities(puzzle: Battleships, model: Model, placements: Placements) -> None:
    """A line with tally t holds at most t // n ships of length n or more along it."""
    along = _along_lines(placements)
    for axis, index, tally in puzzle.tallies():
        options = along.get((axis, index), {})
        lengths = sorted(set(options.values()) - {1}, reverse=True)
        for most, shortest in {tally // length: length for length in lengths}.items():
            long_enough = [variable for variable, length in options.items() if length >= shortest]
            things = f"the places along {axis} {index + 1} for a ship of length {shortest} or more"
            when = model.when_line(axis, index)
            model.count("capacity", long_enough, 0, most, when, of=(things, "taken"))


def _corners_taken(puzzle: Battleships) -> int:
    return sum(map(corners_of, puzzle.fleet))


def _state_corners(puzzle: Battleships, model: Model) -> None:
    """Ships never share a point where grid lines cross, so the fleet leaves a fixed number free.

    On a tightly packed board, this shows early that too much room is being wasted.
    """
    corners = list(product(range(model.height + 1), range(model.width + 1)))
    free = model.declare("corners", corners, _is_free)
    cells = (model.empty.around(corner, ((-1, -1), (-1, 0), (0, -1), (0, 0))) for corner in corners)
    model.define("corners", zip(free, ([cell for cell in four if cell] for four in cells)))
    spare = len(corners) - _corners_taken(puzzle)
    model.count("corners", free, spare, spare, of=("the grid's corners", "free"))


def _is_free(corner: Cell) -> str:
    return f"no ship touches the top left corner of {place(corner)}"


def _plans(puzzle: Battleships) -> Sequence[Plan]:
    """Counting is most of the work, so native cardinality wins at every size."""
    large = puzzle.height * puzzle.width > 200
    is_packed = _corners_taken(puzzle) > _PACKED * (puzzle.height + 1) * (puzzle.width + 1)
    packing = ("corners",) if is_packed else ()
    if puzzle.has_shapes:
        encoding = Encoding(redundant=packing, presolve=True)
        return Plan("minicard", encoding), Plan("cadical195", encoding)
    encoding = Encoding(redundant=("capacity" if large else "line-flags", *packing), presolve=True)
    other = encoding._replace(redundant=("capacity", "line-flags", *packing))
    return Plan("minicard", encoding), Plan("minicard", other)


ENCODER = Encoder(_encode, _REDUNDANT, _plans)


# ---- The cells that a person would settle first: from shots, corners, and full or empty lines.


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
