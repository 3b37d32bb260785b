"""Eager connectivity: clauses that admit exactly the connected grids.

Each lowering lets each cell point at a parent and forbids cycles of pointers. A general graph
needs `_acyclic` for that, but on a grid one bit a cell is enough. A closed curve that does not
cross itself turns through exactly one full circle, so its heading passes any fixed direction an odd
number of times. Each cell has a *winding* bit, equal to its parent's except where the heading
passes that direction. Round a cycle the bit would differ from itself, while a tree can always be
labelled from its root.

Here a cell is the number of its variable, so `inside * cell` says that it is in the region.
"""

from __future__ import annotations

from array import array
from collections.abc import Iterable, Iterator, Sequence
from heapq import heappop, heappush
from itertools import combinations, compress, permutations
from typing import TYPE_CHECKING

from ...core.geometry import DIAGONALS, SIDES, Cell, place
from ..constraints import Clause, Connected, Joined
from ..model import Model
from ..variables import Variables

if TYPE_CHECKING:
    from ..words import Words

#: About how many clauses a lowering makes, for the limit on a formula's size.
CLAUSES_PER_CELL = 30

_HEADINGS: dict[tuple[Cell, ...], tuple[str, ...]] = {
    SIDES: ("up", "right", "down", "left"),
    DIAGONALS: ("up and right", "down and right", "down and left", "up and left"),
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
            parents = model.filled.around(model.filled.position(cell), steps)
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
    inner = [cell for r in range(1, model.height - 1) for cell in model.filled.line("row", r)[1:-1]]
    pointers = _Pointers(model, region, inner, DIAGONALS, variables)
    for cell in model.cells:
        for _, pointer, parent in pointers.choices(cell):
            yield -pointer, -inside * cell
            yield -pointer, -inside * parent
        downwards = model.filled.around(model.filled.position(cell), DIAGONALS[1:3])
        for heading, other in enumerate(downwards, 1):
            if other:
                ways = ((cell, heading), (other, _opposite(heading)))
                either = [pointers.of[v][h] for v, h in ways if v in pointers.of]
                yield inside * cell, inside * other, *either
    yield from _no_cycles(region, pointers, variables)


def _opposite(heading: int) -> int:
    return (heading + 2) % 4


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
                yield -pointer, -onward[_opposite(heading)]
            # The bit flips on a turn from heading 0 to 3 or from 3 to 0, and stays on any other.
            unless_kept: tuple[int, ...] = (-pointer,)
            if heading in (0, 3) and (passing := onward[3 - heading]):
                yield -pointer, -passing, mine, theirs
                yield -pointer, -passing, -mine, -theirs
                unless_kept = (-pointer, passing)
            yield *unless_kept, mine, -theirs
            yield *unless_kept, -mine, theirs


# ---- Any graph


def spanning_forest(region: Joined, variables: Variables) -> Iterator[Clause]:
    """Every node of the region points at a neighbour in it, but for the anchors or the first."""
    _, nodes, neighbours, anchors = region
    pointers: dict[tuple[int, int], int] = {}
    earlier: tuple[int, ...] = ()  # some node before this one is in the region
    for i, node in enumerate(nodes):
        if anchors and i in anchors:
            continue
        arcs = [(i, j) for j in neighbours[i]]
        own = variables.helpers(len(arcs), _leads, region, "leans on", arcs)
        pointers.update(zip(arcs, own))
        yield from ((-pointer, nodes[j]) for pointer, j in zip(own, neighbours[i]))
        if anchors is not None:
            yield -node, *own
            continue
        yield from ((-flag, -node, *own) for flag in earlier)
        (so_far,) = variables.helpers(1, _some_node_so_far, region, i)
        yield from ((-literal, so_far) for literal in (node, *earlier))
        earlier = (so_far,)
    yield from _acyclic(region, pointers, variables)


def _acyclic(
    region: Joined, paths: dict[tuple[int, int], int], variables: Variables
) -> Iterator[Clause]:
    """Vertex elimination (Rankooh and Rintanen, 2022), the node with fewest neighbours first.

    Taking a node away joins each path into it to each path out of it. So any cycle shrinks to two
    paths that lead to each other, and those are forbidden. On a grid, n nodes take n^1.5 clauses.
    """
    beside = {i: set(others) for i, others in enumerate(region.neighbours)}
    waiting = sorted((len(others), i) for i, others in beside.items())
    while waiting:
        degree, via = heappop(waiting)
        if via not in beside or degree != len(beside[via]):
            continue
        others = sorted(beside.pop(via))
        variables.reserve(degree**2)
        for a in others:
            beside[a] = beside[a].union(others) - {a, via}
            heappush(waiting, (len(beside[a]), a))
            if (a, via) in paths and (via, a) in paths:
                yield -paths[a, via], -paths[via, a]
        for a, b in permutations(others, 2):
            if (a, via) in paths and (via, b) in paths:
                if (a, b) not in paths:
                    (paths[a, b],) = variables.helpers(1, _leads, region, "leads to", [(a, b)])
                yield -paths[a, via], -paths[via, b], paths[a, b]


# ---- What the helper variables mean


def _points(words: Words, region: Connected, cell: int, headings: list[str]) -> Iterator[str]:
    where = place(words.model.filled.position(cell))
    for heading in headings:
        yield f"{where} points {heading} to its parent ({region.rule})"


def _some_so_far(words: Words, region: Connected, cell: int) -> Iterator[str]:
    state = "filled" if region.filled else "empty"
    yield f"true if at least 1 of the grid's first {cell} cells is {state}"


def _winding_bits(words: Words, region: Connected, cells: Iterable[int]) -> Iterator[str]:
    for cell in cells:
        yield f"the winding bit of {place(words.model.filled.position(cell))} ({region.rule})"


def _leads(words: Words, region: Joined, verb: str, arcs: list[tuple[int, int]]) -> Iterator[str]:
    for arc in arcs:
        first, second = (words.literal(region.nodes[i]) for i in arc)
        yield f"'{first}' {verb} '{second}' ({region.rule})"


def _some_node_so_far(words: Words, region: Joined, last: int) -> Iterator[str]:
    yield f"true if '{words.literal(region.nodes[last])}', or one before it ({region.rule})"
