"""Reading solutions off the diagram."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING

from ...core.geometry import EMPTY, FILLED

if TYPE_CHECKING:
    from .layers import Layer

#: The marks that some paths begin with, and the two ways in which they go on, unless they end.
Paths = tuple[str, Sequence["Paths"]]


def paths_within(layers: Sequence[Layer], literals: Collection[int]) -> list[Paths]:
    """A `Diagram`, from layers."""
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
    """A `Diagram`, from the sorted marks of every solution."""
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
