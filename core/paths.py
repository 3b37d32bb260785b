"""Putting the lines of a drawing in order."""

from collections import defaultdict
from collections.abc import Iterable

from ..errors import OptionError
from .geometry import Cell, place


def paths_along(edges: Iterable[tuple[Cell, Cell]]) -> list[list[Cell]]:
    """Return the points of each path, and then of each loop, from the first in reading order."""
    onward = defaultdict[Cell, list[Cell]](list)
    for a, b in edges:
        onward[a].append(b)
        onward[b].append(a)
    for point, others in onward.items():
        if len(others) > 2:
            raise OptionError(f"the lines branch at {place(point)}, so they are no paths")
    paths = []
    for start in sorted(onward, key=lambda point: (len(onward[point]), point)):
        path = [start]
        while onward[path[-1]]:
            following = min(onward[path[-1]])
            onward[path[-1]].remove(following)
            onward[following].remove(path[-1])
            path.append(following)
        if len(path) > 1:
            paths.append(path)
    return paths
