"""When to build a diagram, and how to read a finished one. Every search loads this much."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Collection, Generator, Sequence
from functools import partial
from typing import TYPE_CHECKING

from ....core.geometry import EMPTY, FILLED
from ....encoder.model import Model
from ...guides import Guide

if TYPE_CHECKING:
    from .layers import Layer

#: Some solutions as a tree. A solution's *marks* are `#` or `.` for each answer variable. A node
#: has the marks that its solutions share next, and two branches or none. So the two solutions `#.#`
#: and `#..` are `("#.", [("#", ()), (".", ())])`.
Paths = tuple[str, Sequence["Paths"]]
#: A finished diagram, as a function from some literals to the solutions that make them true. That
#: is a list of one tree, or an empty list.
Diagram = Callable[[Collection[int]], list[Paths]]

_A_LONG_LIST = 200  # solutions before any work is done
_STATES_A_SOLUTION = 60  # of work for each further one, so that a list that soon ends loses little
_OWN_LISTER = 15_000  # states' worth of time for a kind's lister, which may have to import NumPy


class DiagramBuilder:
    """Builds a decision diagram of all solutions, a little at a time, beside a guided listing.

    The work that it may spend grows with the solutions that the solver has listed so far. So a
    short list pays nothing, and a long one at most a fixed share more.
    """

    def __init__(self, model: Model, guide: Guide | None) -> None:
        #: How many solutions the solver has given.
        self.listed = 0
        # The work starts in debt, by the list's first solutions and by the cost of setting up.
        self._spent = _A_LONG_LIST * _STATES_A_SOLUTION + 10 * model.top
        self._steps: Generator[int, None, Diagram | None] | None = None
        if guide:
            self._steps = _steps(model, guide)
        self._diagram: Diagram | None = None

    def advance(self) -> Diagram | None:
        """Go on with the diagram, and give it if it is ready. Most are never begun, or given up."""
        while self._steps and self._spent < self.listed * _STATES_A_SOLUTION:
            try:
                self._spent += next(self._steps)
            except StopIteration as end:
                self._steps, self._diagram = None, end.value
        return self._diagram


def _steps(model: Model, guide: Guide) -> Generator[int, None, Diagram | None]:
    from .layers import build

    has_own_way = type(guide).all_solutions is not Guide.all_solutions
    if has_own_way and not model.side_constraints:
        yield _OWN_LISTER
        grids = guide.all_solutions(model)
        if grids is not None:
            return partial(listed_within, sorted(set(map(model.answer.marks, grids))))
    layers = yield from build(model)
    return None if layers is None else partial(paths_within, layers)


# ---- Reading solutions off the diagram.


def paths_within(layers: Sequence[Layer], literals: Collection[int]) -> list[Paths]:
    """Return the solutions that make some literals true, from a diagram's layers.

    A layer is two lists, with each node's child if the layer's variable is false, and if it is
    true.
    """
    edges = [
        [
            (mark, children)
            for mark, children, opposite in zip((EMPTY, FILLED), layer, (variable, -variable))
            if opposite not in literals
        ]
        for variable, layer in enumerate(layers, 1)
    ]
    reached = [{0}]
    for allowed in edges:
        ends = (children[node] for _, children in allowed for node in reached[-1])
        reached.append({node for node in ends if node is not None})

    below: dict[int | None, Paths] = dict.fromkeys(reached.pop(), ("", ()))
    for allowed in reversed(edges):
        above: dict[int | None, Paths] = {}
        for node in reached.pop():
            ways = [
                (mark + rest[0], rest[1])
                for mark, children in allowed
                if (rest := below.get(children[node]))
            ]
            if ways:
                above[node] = ways[0] if len(ways) == 1 else ("", ways)
        below = above
    return list(below.values())


def listed_within(ordered: Sequence[str], literals: Collection[int]) -> list[Paths]:
    """Return the solutions that make some literals true, from the sorted marks of them all."""
    for literal in literals:
        at, wanted = abs(literal) - 1, FILLED if literal > 0 else EMPTY
        ordered = [marks for marks in ordered if marks[at] == wanted]
    return [_tree(ordered, 0)] if ordered else []


def _tree(ordered: Sequence[str], start: int) -> Paths:
    first, last, fork = ordered[0], ordered[-1], start
    if len(ordered) == 1:
        return first[start:], ()
    while first[fork] == last[fork]:
        fork += 1
    middle = bisect_left(ordered, last[: fork + 1])
    return first[start:fork], (_tree(ordered[:middle], fork), _tree(ordered[middle:], fork))


def next_path(stack: list[Paths]) -> str:
    """Take one whole path's marks off a stack, on which all the others stay."""
    marks, ways = stack.pop()
    while ways:
        (first, onward), (second, other) = ways
        stack.append((marks + second, other))
        marks, ways = marks + first, onward
    return marks
