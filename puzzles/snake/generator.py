"""Random Snakes."""

from functools import partial
from itertools import product
from random import Random

from ...core.geometry import AROUND, Cell, neighbours
from ...core.puzzle import Solution
from ...errors import OptionError
from ...rules.generation import Generator, Request, any_solution, by_giving_cells, draw, tallies_of
from .puzzle import END, Snake


def _plant(request: Request, length: int | None = None) -> Solution:
    """A snake that winds over the board, with every tally and both ends given."""
    height, width = request.height, request.width
    if height * width < 2:
        raise OptionError("a snake needs a board of at least two cells")
    blank = Snake(rows=(None,) * height, cols=(None,) * width, length=length)
    path = _grown(request, max(0.46 * height * width + 2, length or 0))[:length]
    rows = draw(set(path), height, width)
    if length is not None and not 2 <= length == len(path):  # a tight fit, or none
        rows = any_solution(blank, request, f"no snake of length {length} fits")
    snake = blank.replace(**tallies_of(rows))
    cells = product(range(height), range(width))
    return Solution(snake.revealing(rows, [x for x in cells if snake.symbol(rows, x) == END]), rows)


def _grown(request: Request, length: float) -> list[Cell]:
    """A path that is rerouted until it has about this length, or for a while."""
    height, width, random = request
    start = random.randrange(height), random.randrange(width)
    path = [start, random.choice(neighbours(start, height, width))]
    cells = set(path)
    for _ in range(30 * height * width):
        if len(path) >= length:
            break
        first = random.randrange(len(path))
        if random.random() < 0.1:
            path.reverse()
            first = max(0, len(path) - random.randint(1, 6))
        _reroute(path, cells, first, first + random.randint(2, 8), (height, width), random)
    return path


def _reroute(
    path: list[Cell], cells: set[Cell], first: int, last: int, size: Cell, random: Random
) -> None:
    """Try to replace the cells between `first` and `last` with at least as many others."""
    old, ahead = path[first + 1 : last], path[last : last + 2]
    cells.difference_update(old)
    trail, steps = path[max(0, first - 1) : first + 1], iter(range(40))
    kept = len(trail)

    def touching(cell: Cell) -> set[Cell]:
        return cells.intersection([(cell[0] + a, cell[1] + b) for a, b in AROUND])

    def extend(must_close: bool) -> bool:
        grown = len(trail) - kept
        if not ahead and grown > len(old) + 3:
            return True
        options = neighbours(trail[-1], *size)
        for cell in random.sample(options, len(options)):
            if cell in cells or next(steps, None) is None:
                continue
            others, sides = touching(cell).difference(trail[-2:]), neighbours(cell, *size)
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


GENERATOR = Generator(_plant, partial(by_giving_cells, bare_tries=10), options=("length",))
