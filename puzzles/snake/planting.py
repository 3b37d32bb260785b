"""Random snakes."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...core.board import Board
from ...core.geometry import Cell, Rows
from ...errors import OptionError
from ...kind.making import Request, draw
from ...planting.uniqueness import any_solution

if TYPE_CHECKING:
    from random import Random

    from . import Snake


def random_snake(blank: Snake, request: Request) -> Rows:
    """Return a snake that winds over a blank board. It has the board's `length`, if it has one."""
    height, width, length = request.height, request.width, blank.length
    if height * width < 2:
        raise OptionError("a snake needs a board of at least two cells")
    path = _grown(request, max(0.46 * height * width + 2, length or 0))[:length]
    if length is not None and not 2 <= length == len(path):  # a tight fit, or none
        return any_solution(blank, request, f"no snake of length {length} fits")
    return draw(set(path), height, width)


def _grown(request: Request, length: float) -> list[Cell]:
    """A path that is rerouted until it has about this length, or for a while."""
    height, width, random = request
    start = random.randrange(height), random.randrange(width)
    path = [start, random.choice(request.board.neighbours(start))]
    cells = set(path)
    for _ in range(30 * height * width):
        if len(path) >= length:
            break
        first = random.randrange(len(path))
        if random.random() < 0.1:
            path.reverse()
            first = max(0, len(path) - random.randint(1, 6))
        _reroute(path, cells, first, first + random.randint(2, 8), request.board, random)
    return path


def _reroute(
    path: list[Cell], cells: set[Cell], first: int, last: int, board: Board, random: Random
) -> None:
    """Try to replace the cells between `first` and `last` with at least as many others.

    A depth-first search of at most 40 steps grows a `trail` from `first` that touches no other part
    of the path. It ends beside the cell at `last`, or anywhere if the path ends before that.
    """
    old, ahead = path[first + 1 : last], path[last : last + 2]
    cells.difference_update(old)
    trail, steps = path[max(0, first - 1) : first + 1], iter(range(40))
    kept = len(trail)

    def touching(cell: Cell) -> set[Cell]:
        return cells.intersection(board.around(cell))

    def extend(must_close: bool) -> bool:
        grown = len(trail) - kept
        if not ahead and grown > len(old) + 3:
            return True
        options = board.neighbours(trail[-1])
        for cell in random.sample(options, len(options)):
            if cell in cells or next(steps, None) is None:
                continue
            others, sides = touching(cell).difference(trail[-2:]), board.neighbours(cell)
            closes = bool(ahead) and ahead[0] in sides
            if closes:
                fits = grown + 1 >= len(old) and others <= set(ahead)
            else:
                fits = not must_close and others <= set(ahead[:1])
            if fits and len(cells.intersection(sides)) == 1 + closes:
                trail.append(cell)
                cells.add(cell)
                if closes or extend(must_close=bool(others)):
                    return True
                cells.remove(trail.pop())
        return not ahead and grown >= len(old)

    if extend(must_close=bool(ahead) and ahead[0] in touching(path[first])):
        path[first + 1 : last] = trail[kept:]
    else:
        cells.update(old)
