"""Random Hitoris, and the strategy that makes them unique."""

from collections.abc import Iterator, Sequence
from functools import partial
from math import dist
from random import Random

from ...core.geometry import Cell
from ...core.puzzle import Solution
from ...errors import OptionError
from ...kind.kind import Kind
from ...kind.making import Planter, Request, Strategy, draw
from ...planting.uniqueness import filled_only_in, rival_of
from .presolve import Walls


class Draft:
    """A shading to which no cell can be added, over a Latin rectangle of numbers."""

    def __init__(self, kind: type[Kind], request: Request) -> None:
        self._kind = kind
        height, width, random = request
        self.shaded = _maximal_shading(request)
        self.rows = draw(self.shaded, height, width)
        self.numbers = _latin_rectangle(height, width, random)
        for cell in sorted(self.shaded):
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
        return Solution(self._kind.from_dict({"numbers": self.numbers}), self.rows)


def _maximal_shading(request: Request) -> set[Cell]:
    """Shade cells in random order, unless they touch or would close a diagonal wall."""
    height, width, random = request
    if min(height, width) == 1:
        ends = [(0, 0), (height - 1, width - 1)]
        return set(ends[: min(2, height * width - 1)])
    shaded, walls = set[Cell](), Walls(height, width)
    cells = list(request.board.cells)
    random.shuffle(cells)
    for r, c in cells:
        if shaded.isdisjoint(request.board.neighbours((r, c))) and walls.extend(r * width + c + 1):
            shaded.add((r, c))
    return shaded


def _latin_rectangle(height: int, width: int, random: Random) -> list[list[int]]:
    size = max(height, width)
    down, across, symbols = (random.sample(range(size), size) for _ in range(3))
    return [[symbols[(a + b) % size] + 1 for b in across[:width]] for a in down[:height]]


class Renumbering(Strategy):
    """Change the numbers of shaded cells, since a Hitori has no clue to add."""

    def __init__(self, kind: type[Kind]) -> None:
        self._kind = kind

    def make_unique(self, request: Request, planter: Planter) -> Solution:
        """Where a rival unshades a cell, give it a number which the rival shows in its lines.

        No cell can be added to the planted shading, so every rival does unshade one.
        """
        height, width, random = request
        for _ in range(200):
            draft = Draft(self._kind, request)
            for _ in range(20 + height + width):
                planted = draft.solution()
                if (rival := rival_of(planted)) is None:
                    return planted
                for cell in filled_only_in(planted.rows, rival):
                    shown = [(r, c) for r, c in draft.unshaded_in_line(cell) if rival[r][c] == "."]
                    numbers = [draft.numbers[r][c] for r, c in shown]
                    twice = [other for other, n in zip(shown, numbers) if numbers.count(n) > 1]
                    if shown:
                        draft.repeat(cell, random.choice(twice or shown))
        raise OptionError(f"no unique Hitori of {height}x{width} was found; try a larger board")

    def vary(self, request: Request, made: Solution, stuck: Sequence[Cell]) -> Solution:
        """Renumber a shaded cell, after an unshaded one in its row or its column."""
        puzzle, rows, random, cells = made.puzzle, made.rows, request.random, request.board.cells
        shaded = [(r, c) for r, c in cells if rows[r][c] == "#"]
        if not shaded:
            return made
        if stuck:  # one of the nearest
            shaded = sorted(shaded, key=partial(dist, random.choice(stuck)))[:3]
        (r, c), numbers = random.choice(shaded), puzzle.to_dict()["numbers"]
        y, x = random.choice([(y, x) for y, x in cells if (y == r or x == c) and rows[y][x] != "#"])
        numbers[r][c] = numbers[y][x]
        return Solution(puzzle.replace(numbers=numbers), rows)
