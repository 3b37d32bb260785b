"""Eager connectivity: clauses, linear in number, that admit exactly the connected grids.

Both lowerings let each cell point at a parent and forbid cycles of pointers. In general that
takes a counter in each cell; in the plane one bit is enough. A closed curve that does not cross
itself turns through exactly one full circle, so its heading passes any fixed direction an odd
number of times. Each cell has a *winding* bit, equal to its parent's except where the heading
passes that direction. Round a cycle the bit would differ from itself, while a tree can always
be labelled from its root.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations

from ..constraints import Clause, Connected
from ..grid import CORNERS, SIDES
from ..model import Model
from ..variables import Variables

CLAUSES_PER_CELL = 30

#: For each cell's variable, its pointers: heading (clockwise from 0) to (pointer, parent cell).
Pointers = dict[int, dict[int, tuple[int, int]]]


def spanning_tree(model: Model, region: Connected, variables: Variables) -> Iterator[Clause]:
    """Every region cell but one root points at a neighbour in the region."""
    inside = 1 if region.filled else -1
    pointers = _pointers(model, model.cells, SIDES, variables)
    earlier: tuple[int, ...] = ()  # some cell before this one is in the region
    for cell, choices in pointers.items():
        for pointer, parent in choices.values():
            yield -pointer, inside * cell
            yield -pointer, inside * parent
        has_parent = (-inside * cell, *(pointer for pointer, _ in choices.values()))
        if region.root is None:  # the root is the region's first cell
            yield from ((-flag, *has_parent) for flag in earlier)
            so_far = variables.new()
            yield from ((-literal, so_far) for literal in (inside * cell, *earlier))
            earlier = (so_far,)
        elif cell != region.root:
            yield has_parent
    yield from _no_cycles(pointers, variables)


def no_walls(model: Model, region: Connected, variables: Variables) -> Iterator[Clause]:
    """The dual form, for a web: the cells outside it, joined at their corners, form a forest.

    Only a diagonal chain that closes a ring or joins border to border can divide the region.
    So each diagonal pair is a pointer one way or the other, and border cells are roots.
    """
    inside = 1 if region.filled else -1
    height, width = model.height, model.width
    if min(height, width) == 1:  # any cell but the two ends joins border to border
        yield from ((inside * cell,) for cell in model.cells[1:-1])
        return
    inner = [cell for r in range(1, height - 1) for cell in model.line("row", r)[1:-1]]
    pointers = _pointers(model, inner, CORNERS, variables)
    for cell in model.cells:
        for pointer, parent in pointers.get(cell, {}).values():
            yield -pointer, -inside * cell
            yield -pointer, -inside * parent
        r, c = model.position(cell)
        for heading in (1, 2):
            a, b = CORNERS[heading]
            if r + a < height and 0 <= c + b < width:
                other = model.cell(r + a, c + b)
                ways = ((cell, heading), (other, heading ^ 2))
                either = [pointers[v][h][0] for v, h in ways if v in pointers]
                yield inside * cell, inside * other, *either
    yield from _no_cycles(pointers, variables)


def _pointers(
    model: Model, cells: Sequence[int], steps: Sequence[tuple[int, int]], variables: Variables
) -> Pointers:
    pointers: Pointers = {}
    for cell in cells:
        variables.deadline.check()
        r, c = model.position(cell)
        pointers[cell] = {
            heading: (variables.new(), model.cell(r + a, c + b))
            for heading, (a, b) in enumerate(steps)
            if 0 <= r + a < model.height and 0 <= c + b < model.width
        }
    return pointers


def _no_cycles(pointers: Pointers, variables: Variables) -> Iterator[Clause]:
    winding = dict(zip(pointers, variables.several(len(pointers))))
    for cell, choices in pointers.items():
        yield from combinations([-pointer for pointer, _ in choices.values()], 2)
        for heading, (pointer, parent) in choices.items():
            if parent not in pointers:
                continue
            onward, mine, theirs = pointers[parent], winding[cell], winding[parent]
            if cell < parent:
                yield -pointer, -onward[heading ^ 2][0]
            # The fixed direction lies between headings 3 and 0.
            straight: tuple[int, ...] = (-pointer,)
            if heading in (0, 3) and 3 - heading in onward:
                passing = onward[3 - heading][0]
                yield -pointer, -passing, mine, theirs
                yield -pointer, -passing, -mine, -theirs
                straight = (-pointer, passing)
            yield *straight, mine, -theirs
            yield *straight, -mine, theirs
