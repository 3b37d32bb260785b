"""Battleships' rules as constraints, with one variable for each place that a ship can lie in."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import compress, repeat
from math import prod
from operator import neg
from typing import NamedTuple

from ...core.geometry import SIDES, Cell
from ...encoder import Encoder, Plan
from ...encoder.lower.lowering import Encoding
from ...encoder.model import Clause, Model
from ..tallies import state_tallies
from .presolve import Sea
from .puzzle import Battleships

# The sides, as indices into SIDES, on which each part's ship goes on.
_GOES_ON = {"c": (), "b": (0,), "l": (1,), "t": (2,), "r": (3,)}
#: For each line, its flags and the length of the ship that each stands for.
Flags = dict[tuple[str, int], list[tuple[int, int]]]


class Placement(NamedTuple):
    """One ship in one place, and the variable that says it is there."""

    variable: int
    cells: range
    line: tuple[str, int]


def encode(puzzle: Battleships, model: Model) -> None:
    """The fleet's straight ships never touch, and meet the tallies and the shots."""
    model.fixed_total = True

    # A shot shows a part of a ship, and so something about its neighbours.
    shots = {cell: _shot(model, cell, part) for cell, part in puzzle.givens.items()}
    for cell, clauses in shots.items():
        model.require("shots", clauses, model.when("given", *cell))

    sea = Sea(puzzle, model.switchable)
    if model.presolve:
        forced = [clause[0] for clauses in shots.values() for clause in clauses if len(clause) == 1]
        forced += [model.cell(*x) * (-1 if part == "." else 1) for x, part in puzzle.givens.items()]
        if not sea.deduce(forced, model.deadline):
            return model.contradict("settled by presolve")
        model.settle(sea.known())

    # Ships never touch at a corner. It follows that every group of ship cells is straight.
    model.require("no touching", _corners(model, sea))

    state_tallies(puzzle, model)

    # The fleet has so many ships of each length.
    fleet = Counter(puzzle.fleet)
    model.reserve(sum(sea.count_places(length) * (length + 4) for length in fleet))
    placements: list[Placement] = []
    flags: Flags = {}
    for length in sorted(fleet, reverse=True):
        options = _placements(model, sea, length)
        ships = [option.variable for option in options]
        if "line-flags" in model.redundant and not model.switchable:
            ships = _by_line(puzzle, model, options, flags)
        model.count("fleet", ships, fleet[length], fleet[length])
        placements += options

    # There is no other ship. Where the tallies give the total, it is enough that it is the fleet's.
    totals = [sum(filter(None, side)) for side in (puzzle.rows, puzzle.cols) if None not in side]
    if model.switchable or not totals or "cover" in model.redundant:
        model.require("no other ships", _covers(model, placements))
    if model.switchable:
        return
    if any(total != sum(puzzle.fleet) for total in totals):
        model.contradict("no other ships")

    if "capacity" in model.redundant:
        _capacities(puzzle, model, placements)
    model.priorities = partial(_long_ships_first, puzzle, placements, flags)


def _shot(model: Model, cell: Cell, part: str) -> list[Clause]:
    r, c = cell
    sides = [
        model.cell(r + a, c + b) if 0 <= r + a < model.height and 0 <= c + b < model.width else 0
        for a, b in SIDES
    ]
    if part == "m":  # both above and below, or both left and right
        return [[side for side in (sides[i], sides[j]) if side] for i in (0, 2) for j in (1, 3)]
    if part not in _GOES_ON:
        return []
    ship = [[sides[i]] if sides[i] else [] for i in _GOES_ON[part]]
    return [*ship, *([-side] for i, side in enumerate(sides) if side and i not in _GOES_ON[part])]


def _corners(model: Model, sea: Sea) -> Iterator[Clause]:
    return (
        (-model.cell(r, c), -model.cell(r + 1, c + step))
        for step in (1, -1)
        for r, c in sea.open_diagonals(step)
    )


def _placements(model: Model, sea: Sea, length: int) -> list[Placement]:
    """A variable for each place, true if and only if its cells are ship and its ends are water."""
    width, height, known = model.width, model.height, model.known or "?" * len(model.cells)
    placements, clauses = [], list[Clause]()
    for axis, (r, c) in sea.places(length):
        model.deadline.check()
        first, variable = model.cell(r, c), model.new()
        if axis == "row":
            cells, index, room = range(first, first + length), r, (c > 0, c + length < width)
        else:
            cells = range(first, first + length * width, width)
            index, room = c, (r > 0, r + length < height)
        ends = compress((first - cells.step, cells.stop), room)
        water = model.neighbours[first - 1] if length == 1 else ends
        needs = [v for v in cells if known[v - 1] == "?"]
        needs += [-v for v in water if known[v - 1] == "?"]
        clauses += [(-variable, literal) for literal in needs]
        clauses.append([variable, *map(neg, needs)])
        placements.append(Placement(variable, cells, (axis, index)))
    model.require("placements", clauses)
    return placements


def _by_line(
    puzzle: Battleships, model: Model, options: Sequence[Placement], flags: Flags
) -> list[int]:
    """Literals that count these placements, with one flag for each line that has room for one.

    The solver can then decide, and learn, which line a ship is in before it says where.
    """
    literals, clauses = [], list[Clause]()
    for (axis, index), group in _along_lines(options).items():
        tally, length = (puzzle.rows if axis == "row" else puzzle.cols)[index], len(group[0].cells)
        variables = [option.variable for option in group]
        if tally is None or tally >= 2 * length or len(group) == 1:
            literals += variables
        else:
            literals.append(flag := model.new())
            clauses += [(-flag, *variables), *((-variable, flag) for variable in variables)]
            longer = flags.setdefault((axis, index), [])
            clauses += [(-flag, -other) for other, _ in longer]  # two such ships pass the tally
            longer.append((flag, length))
    model.require("line-flags", clauses)
    return literals


def _along_lines(placements: Sequence[Placement]) -> dict[tuple[str, int], list[Placement]]:
    along: dict[tuple[str, int], list[Placement]] = {}
    for placement in placements:
        along.setdefault(placement.line, []).append(placement)
    return along


def _covers(model: Model, placements: Sequence[Placement]) -> list[Clause]:
    covers = [[-cell] for cell in model.cells]
    for variable, cells, _ in placements:
        for cell in cells:
            covers[cell - 1].append(variable)
    return list(compress(covers, map(".".__ne__, model.known or repeat("?"))))


def _capacities(puzzle: Battleships, model: Model, placements: Sequence[Placement]) -> None:
    """A line with tally t holds at most t // n ships of length n or more along it."""
    along = _along_lines(placements)
    for axis, index, tally in puzzle.tallies():
        options = along.get((axis, index), [])
        lengths = sorted({len(option.cells) for option in options} - {1}, reverse=True)
        for most, shortest in {tally // length: length for length in lengths}.items():
            long_enough = [p.variable for p in options if len(p.cells) >= shortest]
            model.count("capacity", long_enough, 0, most)


def _long_ships_first(
    puzzle: Battleships, placements: Sequence[Placement], flags: Flags
) -> dict[int, float]:
    """As a person would: the longest ships first, and each where the tallies are highest."""
    rows, cols = ([1 if t is None else t for t in side] for side in (puzzle.rows, puzzle.cols))
    appeal = [row * col for row in rows for col in cols]
    highest = 2 * max(appeal) + 1
    return {
        variable: len(cells) + prod((appeal[v - 1] / highest) ** (1 / len(cells)) for v in cells)
        for variable, cells, _ in placements
        if len(cells) > 2  # short ships are best left to the solver
    } | {flag: length + 0.9 for line in flags.values() for flag, length in line if length > 2}


def plans(puzzle: Battleships) -> Sequence[Plan]:
    """Counting is most of the work, so native cardinality wins at every size."""
    large = puzzle.height * puzzle.width > 200
    encoding = Encoding(redundant=("capacity" if large else "line-flags",), presolve=True)
    other = encoding._replace(redundant=("capacity", "line-flags"))
    return Plan("minicard", encoding), Plan("minicard", other)


ENCODER = Encoder(
    encode,
    {
        "capacity": "a line with tally t holds at most t // n ships of length n or more",
        "line-flags": "count the fleet by lines, where a line has room for one ship of a length",
        "cover": "a ship cell belongs to some placement, even where the tallies imply it",
    },
    plans,
)
