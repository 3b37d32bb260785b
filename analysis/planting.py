"""Seeded random puzzles made round a planted solution. They may have other solutions too."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from itertools import product
from math import isqrt
from random import Random

from ..core.geometry import Cell, Rows, columns, neighbours, runs
from ..core.limits import Deadline
from ..core.solution import Solution
from ..errors import OptionError
from ..puzzles.battleships.puzzle import Battleships
from ..puzzles.hitori.puzzle import Hitori
from ..puzzles.nonogram.puzzle import Nonogram
from ..puzzles.snake.puzzle import Snake

_AROUND = [(a, b) for a in (-1, 0, 1) for b in (-1, 0, 1) if a or b]


def draw(cells: Collection[Cell], height: int, width: int) -> Rows:
    """The grid in which these cells are filled."""
    return tuple(
        "".join("#" if (r, c) in cells else "." for c in range(width)) for r in range(height)
    )


def _tallies(lines: Sequence[str]) -> tuple[int, ...]:
    return tuple(line.count("#") for line in lines)


# ---- Snake


def plant_snake(height: int, width: int, random: Random, deadline: Deadline) -> Solution:
    """A snake that winds over the whole board, with every tally and both ends given."""
    if height * width < 2:
        raise OptionError("a snake needs a board of at least two cells")
    start = random.randrange(height), random.randrange(width)
    path = [start, random.choice(neighbours(start, height, width))]
    cells = set(path)
    for _ in range(30 * height * width):
        deadline.check()
        if len(path) >= 0.46 * height * width + 2:
            break
        first = random.randrange(len(path))
        if random.random() < 0.1:
            path.reverse()
            first = max(0, len(path) - random.randint(1, 6))
        _reroute(path, cells, first, first + random.randint(2, 8), (height, width), random)
    rows = draw(cells, height, width)
    snake = Snake(rows=_tallies(rows), cols=_tallies(columns(rows)))
    return Solution(snake.revealing(rows, (path[0], path[-1])), rows)


def _reroute(
    path: list[Cell], cells: set[Cell], first: int, last: int, size: Cell, random: Random
) -> None:
    """Try to replace the cells between `first` and `last` with at least as many others."""
    old, ahead = path[first + 1 : last], path[last : last + 2]
    cells.difference_update(old)
    trail, steps = path[max(0, first - 1) : first + 1], iter(range(40))
    kept = len(trail)

    def touching(cell: Cell) -> set[Cell]:
        return cells.intersection([(cell[0] + a, cell[1] + b) for a, b in _AROUND])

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


# ---- Nonogram


def nonogram_of(rows: Rows) -> Solution:
    """The puzzle whose clues describe a picture."""
    clues = tuple(map(runs, rows)), tuple(map(runs, columns(rows)))
    return Solution(Nonogram(rows=clues[0], cols=clues[1]), rows)


def plant_nonogram(
    height: int, width: int, random: Random, deadline: Deadline, density: float | None = None
) -> Solution:
    """Blobs, like a picture; or, given a `density`, independent cells, which are much harder."""
    cells = list(product(range(height), range(width)))
    noise = {cell: random.random() for cell in cells}
    if density is not None:
        return nonogram_of(draw({c for c in cells if noise[c] < density}, height, width))
    for _ in range(1 + min(height, width) // 20):
        deadline.check()
        near = ([cell, *neighbours(cell, height, width)] for cell in cells)
        noise = {group[0]: sum(map(noise.__getitem__, group)) / len(group) for group in near}
    darkest = sorted(cells, key=noise.__getitem__)[: (11 * len(cells) + 10) // 20]
    return nonogram_of(draw(set(darkest), height, width))


# ---- Battleships


def default_fleet(height: int, width: int) -> tuple[int, ...]:
    """One longest ship, two of the next length, and so on, covering about a fifth of the board."""
    longest = 1
    while longest < max(height, width) and _pyramid(longest + 1) <= 0.28 * height * width:
        longest += 1
    longest = min(longest, 3 + isqrt(max(height, width)))
    copies = max(1, height * width // (5 * _pyramid(longest)))
    return tuple(n for n in range(longest, 0, -1) for _ in range(copies * (longest + 1 - n)))


def _pyramid(longest: int) -> int:
    return longest * (longest + 1) * (longest + 2) // 6


def plant_battleships(
    height: int, width: int, random: Random, deadline: Deadline, fleet: Sequence[int] | None = None
) -> Solution:
    """A fleet placed at random, with every tally and no shots."""
    fleet = default_fleet(height, width) if fleet is None else tuple(fleet)
    blank = Battleships(fleet=fleet, rows=(None,) * height, cols=(None,) * width)
    attempts = (_scatter(fleet, height, width, random, deadline) for _ in range(50))
    rows = next(filter(None, attempts), None)
    if rows is None:  # a tight fit, or none: a solver can tell
        from ..solvers.driver import solutions

        packed = solutions(blank, 1, timeout=deadline.remaining(), seed=random.randrange(2**30))
        if not (found := list(packed)):
            raise OptionError(f"the fleet does not fit on a board of {height}x{width}")
        rows = found[0].rows
    return Solution(blank.replace(rows=_tallies(rows), cols=_tallies(columns(rows))), rows)


def _scatter(
    fleet: Sequence[int], height: int, width: int, random: Random, deadline: Deadline
) -> Rows | None:
    ships: set[Cell] = set()
    taken: set[Cell] = set()
    for length in sorted(fleet, reverse=True):
        deadline.check()
        if length > max(height, width):
            return None
        for _ in range(200):
            down = random.randrange(2)
            r, c = random.randrange(height), random.randrange(width)
            ship = [(r + i * down, c + i * (1 - down)) for i in range(length)]
            if ship[-1][0] < height and ship[-1][1] < width and taken.isdisjoint(ship):
                break
        else:
            return None
        ships.update(ship)
        taken.update(ship, ((r + a, c + b) for r, c in ship for a, b in _AROUND))
    return draw(ships, height, width)


# ---- Hitori


class HitoriDraft:
    """A shading to which no cell can be added, over a Latin rectangle of numbers."""

    def __init__(self, height: int, width: int, random: Random, deadline: Deadline) -> None:
        self.height, self.width, self.random = height, width, random
        self.shaded = _maximal_shading(height, width, random, deadline)
        self.rows = draw(self.shaded, height, width)
        self.numbers = _latin_rectangle(height, width, random)
        for cell in sorted(self.shaded):
            deadline.check()
            self.repeat(cell, random.choice(list(self.unshaded_in_line(cell))))

    def unshaded_in_line(self, cell: Cell) -> Iterator[Cell]:
        """The unshaded cells in a cell's row and column."""
        r, c = cell
        yield from ((r, x) for x, value in enumerate(self.rows[r]) if value == ".")
        yield from ((y, c) for y, row in enumerate(self.rows) if row[c] == ".")

    def repeat(self, shaded: Cell, other: Cell) -> None:
        """Give a shaded cell the number of another."""
        self.numbers[shaded[0]][shaded[1]] = self.numbers[other[0]][other[1]]

    def solution(self) -> Solution:
        """The puzzle as it stands, with the planted shading."""
        return Solution(Hitori(numbers=tuple(map(tuple, self.numbers))), self.rows)


def plant_hitori(height: int, width: int, random: Random, deadline: Deadline) -> Solution:
    """A board on which each planted shaded cell repeats a number of its row or column."""
    return HitoriDraft(height, width, random, deadline).solution()


def _maximal_shading(height: int, width: int, random: Random, deadline: Deadline) -> set[Cell]:
    """Shade cells in random order, unless they touch or would close a diagonal wall."""
    if min(height, width) == 1:
        ends = [(0, 0), (height - 1, width - 1)]
        return set(ends[: min(2, height * width - 1)])
    border = (-1, -1)
    parent = {border: border}

    def chain(cell: Cell) -> Cell:
        while parent[cell] != cell:
            parent[cell] = parent[parent[cell]]
            cell = parent[cell]
        return cell

    cells = list(product(range(height), range(width)))
    random.shuffle(cells)
    for r, c in cells:
        deadline.check()
        sides = neighbours((r, c), height, width)
        if any(side in parent for side in sides):
            continue
        corners = [(r + a, c + b) for a in (-1, 1) for b in (-1, 1)]
        met = [chain(x) for x in corners if x in parent and x != border]
        met += [chain(border)] * (len(sides) < 4)
        if len(set(met)) == len(met):
            parent.update(dict.fromkeys([(r, c), *met], met[0] if met else (r, c)))
    return set(parent) - {border}


def _latin_rectangle(height: int, width: int, random: Random) -> list[list[int]]:
    size = max(height, width)
    down, across, symbols = (random.sample(range(size), size) for _ in range(3))
    return [[symbols[(a + b) % size] + 1 for b in across[:width]] for a in down[:height]]
