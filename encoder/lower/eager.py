"""Eager connectivity: clauses, linear in number, that admit exactly the connected grids.

Both lowerings let each cell point at a parent and forbid cycles of pointers. In general that
takes a counter in each cell; in the plane one bit is enough. A closed curve that does not cross
itself turns through exactly one full circle, so its heading passes any fixed direction an odd
number of times. Each cell has a *winding* bit, equal to its parent's except where the heading
passes that direction. Round a cycle the bit would differ from itself, while a tree can always
be labelled from its root.
"""

from __future__ import annotations

from array import array
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, compress
from typing import TYPE_CHECKING

from ...core.geometry import Cell, place
from ..constraints import Clause, Connected
from ..grid import CORNERS, SIDES
from ..model import Model
from ..variables import Variables

if TYPE_CHECKING:
    from ..words import Words

CLAUSES_PER_CELL = 30

_HEADINGS: dict[tuple[Cell, ...], tuple[str, ...]] = {
    SIDES: ("up", "right", "down", "left"),
    CORNERS: ("up and right", "down and right", "down and left", "up and left"),
}


class _Pointers:
    """For some cells, a variable for each step that stays on the grid: "the parent is there".

    `of[cell][heading]` is that variable, or 0. Headings count clockwise from 0.
    """

    def __init__(
        self,
        model: Model,
        region: Connected,
        cells: Sequence[int],
        steps: tuple[Cell, ...],
        variables: Variables,
    ) -> None:
        self._offsets = [down * model.width + right for down, right in steps]
        self.of: dict[int, Sequence[int]] = {}
        for cell in cells:
            variables.deadline.check()
            parents = model.filled.around(model.position(cell), steps)
            headings = list(compress(_HEADINGS[steps], parents))
            made = iter(variables.helpers(len(headings), _points, region, cell, headings))
            self.of[cell] = array("i", [next(made) if parent else 0 for parent in parents])

    def choices(self, cell: int) -> list[tuple[int, int, int]]:
        """A cell's pointers, as (heading, variable, parent cell)."""
        pointers = enumerate(self.of.get(cell, ()))
        return [(h, pointer, cell + self._offsets[h]) for h, pointer in pointers if pointer]


def spanning_tree(model: Model, region: Connected, variables: Variables) -> Iterator[Clause]:
    """Every region cell but one root points at a neighbour in the region."""
    inside = 1 if region.filled else -1
    pointers = _Pointers(model, region, model.cells, SIDES, variables)
    earlier: tuple[int, ...] = ()  # some cell before this one is in the region
    for cell in model.cells:
        choices = pointers.choices(cell)
        for _, pointer, parent in choices:
            yield -pointer, inside * cell
            yield -pointer, inside * parent
        has_parent = (-inside * cell, *(pointer for _, pointer, _ in choices))
        if region.root is None:  # the root is the region's first cell
            yield from ((-flag, *has_parent) for flag in earlier)
            (so_far,) = variables.helpers(1, _some_so_far, region, cell)
            yield from ((-literal, so_far) for literal in (inside * cell, *earlier))
            earlier = (so_far,)
        elif cell != region.root:
            yield has_parent
    yield from _no_cycles(region, pointers, variables)


def no_walls(model: Model, region: Connected, variables: Variables) -> Iterator[Clause]:
    """The dual form, for a web: the cells outside it, joined at their corners, form a forest.

    Only a diagonal chain that closes a ring or joins border to border can divide the region.
    So each diagonal pair is a pointer one way or the other, and border cells are roots.
    """
    inside = 1 if region.filled else -1
    if min(model.height, model.width) == 1:  # any cell but the two ends joins border to border
        yield from ((inside * cell,) for cell in model.cells[1:-1])
        return
    inner = [cell for r in range(1, model.height - 1) for cell in model.line("row", r)[1:-1]]
    pointers = _Pointers(model, region, inner, CORNERS, variables)
    for cell in model.cells:
        for _, pointer, parent in pointers.choices(cell):
            yield -pointer, -inside * cell
            yield -pointer, -inside * parent
        for heading, other in enumerate(model.filled.around(model.position(cell), CORNERS[1:3]), 1):
            if other:
                ways = ((cell, heading), (other, heading ^ 2))
                either = [pointers.of[v][h] for v, h in ways if v in pointers.of]
                yield inside * cell, inside * other, *either
    yield from _no_cycles(region, pointers, variables)


def _no_cycles(region: Connected, pointers: _Pointers, variables: Variables) -> Iterator[Clause]:
    bits = variables.helpers(len(pointers.of), _winding_bits, region, pointers.of)
    winding = dict(zip(pointers.of, bits))
    for cell in pointers.of:
        choices = pointers.choices(cell)
        yield from combinations([-pointer for _, pointer, _ in choices], 2)
        for heading, pointer, parent in choices:
            if parent not in pointers.of:
                continue
            onward, mine, theirs = pointers.of[parent], winding[cell], winding[parent]
            if cell < parent:
                yield -pointer, -onward[heading ^ 2]
            # The fixed direction lies between headings 3 and 0.
            straight: tuple[int, ...] = (-pointer,)
            if heading in (0, 3) and (passing := onward[3 - heading]):
                yield -pointer, -passing, mine, theirs
                yield -pointer, -passing, -mine, -theirs
                straight = (-pointer, passing)
            yield *straight, mine, -theirs
            yield *straight, -mine, theirs


# ---- What the helper variables mean


def _points(words: Words, region: Connected, cell: int, headings: list[str]) -> Iterator[str]:
    for heading in headings:
        yield f"{place(words.model.position(cell))} points {heading} to its parent ({region.rule})"


def _some_so_far(words: Words, region: Connected, cell: int) -> Iterator[str]:
    state = "filled" if region.filled else "empty"
    yield f"true if at least 1 of the grid's first {cell} cells is {state}"


def _winding_bits(words: Words, region: Connected, cells: Iterable[int]) -> Iterator[str]:
    for cell in cells:
        yield f"the winding bit of {place(words.model.position(cell))} ({region.rule})"
