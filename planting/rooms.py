"""Rooms for a solution that is planted already."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

from ..core.geometry import Cell
from ..kind.layers import table_of
from ..kind.making import Request


def rooms_around(seeds: Sequence[Sequence[Cell]], each: int, request: Request) -> Any:
    """Return a table of rooms that have so many of the seeds `each`, or None if this try fails.

    Each seed grows at a pace of its own until the board is full, and then neighbours are joined.
    """
    board, random = request.board, request.random
    labels = {cell: label for label, seed in enumerate(seeds) for cell in seed}
    paces = [random.random() ** 2 + 0.03 for _ in seeds]
    front = [(x, labels[cell]) for cell in labels for x in board.neighbours(cell)]
    while front := [(x, label) for x, label in front if x not in labels]:
        ((cell, label),) = random.choices(front, [paces[label] for _, label in front])
        labels[cell] = label
        front += [(x, label) for x in board.neighbours(cell)]
    near: dict[int, set[int]] = {label: set() for label in range(len(seeds))}
    for cell, label in labels.items():
        near[label] |= {labels[x] for x in board.neighbours(cell)} - {label}
    rooms = _grouped(near, each, random)
    if not rooms:
        return None
    return table_of({x: rooms[label] for x, label in labels.items()}, board.height, board.width)


def _grouped(near: Mapping[int, set[int]], each: int, random: Random) -> dict[int, int] | None:
    """Part a graph into connected groups of one size, and return the group of each node.

    The node with the fewest free neighbours is taken first. Return None where that gets stuck.
    """
    free, groups = set(near), dict[int, int]()
    while free:
        choices, group = set(free), list[int]()
        while len(group) < each:
            if not choices:
                return None
            group.append(min(sorted(choices), key=lambda x: len(near[x] & free) + random.random()))
            free.remove(group[-1])
            choices = {x for member in group for x in near[member]} & free
        groups |= dict.fromkeys(group, group[0])
    return groups
