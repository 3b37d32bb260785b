"""New puzzles that are proved unique. Every choice follows from the seed, never from the clock."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from itertools import product
from random import Random
from typing import NamedTuple

from ..core import validate
from ..core.geometry import Cell, Rows, to_rows
from ..core.limits import Deadline
from ..core.puzzle import Expect, Puzzle
from ..core.solution import Solution
from ..encoder import build_model
from ..errors import OptionError, quoted
from ..puzzles.nonogram.linesolver import solve_lines
from ..puzzles.nonogram.puzzle import Nonogram
from ..solvers.driver import checked
from ..solvers.engine import OutOfConflicts
from ..solvers.engines.cdcl import Cdcl
from ..solvers.options import configure
from ..solvers.search import Search
from . import planting

Planter = Callable[[], Solution]
_PATIENCE = 20_000  # conflicts for one uniqueness test, after which the board gets more clues


def plant(
    kind: str,
    height: int,
    width: int,
    seed: int = 0,
    *,
    fleet: Sequence[int] | None = None,
    density: float | None = None,
) -> Puzzle:
    """A seeded board with a planted solution, which need not be its only one."""
    return generate(kind, height, width, seed, unique=False, fleet=fleet, density=density)


def generate(
    kind: str,
    height: int,
    width: int,
    seed: int = 0,
    *,
    unique: bool = True,
    minimal: bool = False,
    fleet: Sequence[int] | None = None,
    density: float | None = None,
    timeout: float | None = None,
) -> Puzzle:
    """A puzzle with one solution, which `expect` holds. At the time limit it raises.

    `minimal` removes optional clues until each one left is needed. `fleet` is for Battleships.
    `density` makes a nonogram of independent random cells instead of blobs.
    """
    if kind not in _MAKERS:
        raise OptionError(f"cannot generate {quoted(kind)}; choose from {', '.join(_MAKERS)}")
    if minimal and not unique:
        raise OptionError("a minimal puzzle must be unique, so it cannot be merely solvable")
    if density is not None and not 0 <= density <= 1:
        raise OptionError(f"the density must lie between 0 and 1, not {density}")
    maker = _MAKERS[kind]
    extras = {k: v for k, v in {"fleet": fleet, "density": density}.items() if v is not None}
    for name in extras.keys() - {maker.option}:
        raise OptionError(f"a {kind} has no {name}")
    size = validate.side(height, "row"), validate.side(width, "column")

    random, deadline = Random(f"{kind} {seed}"), Deadline(timeout)
    planter = partial(maker.plant, *size, random, deadline, **extras)
    made = maker.make_unique(planter, size, random, deadline) if unique else planter()
    if minimal:
        made = _minimise(made, random, deadline)
    checked(made.puzzle, "".join(made.rows), "the generator")
    expect = Expect(1 if unique else None, (made.rows,))
    return made.puzzle.replace(name=f"{kind}-{height}x{width}-{seed}", expect=expect)


def _rival(planted: Solution, deadline: Deadline, patience: int | None = None) -> Rows | None:
    """Another solution, or None once it is proved that there is none."""
    puzzle = planted.puzzle
    (config,) = configure(puzzle, None, {"guide": False})
    with Search(build_model(puzzle, config.encoding, deadline), config) as search:
        assert isinstance(search.engine, Cdcl)
        search.engine.patience = patience or search.engine.patience
        search.engine.add([search.model.blocking_clause("".join(planted.rows))])
        grid = search.find()
    return None if grid is None else to_rows(grid, puzzle.width)


def _filled_only_in(rows: Rows, other: Rows | None) -> list[Cell]:
    cells = product(range(len(rows)), range(len(rows[0])))
    return [(r, c) for r, c in cells if rows[r][c] == "#" and not (other and other[r][c] == "#")]


def _by_giving_cells(
    planter: Planter, size: Cell, random: Random, deadline: Deadline, bare_tries: int = 0
) -> Solution:
    """Give filled cells that a rival lacks. A few boards are first tried with none given."""
    planted = planter()
    while True:
        try:
            if (rival := _rival(planted, deadline, _PATIENCE)) is None:
                return planted
        except OutOfConflicts:
            rival, bare_tries = None, 0
        if bare_tries:
            planted, bare_tries = planter(), bare_tries - 1
            continue
        puzzle, rows = planted.puzzle, planted.rows
        cells = [cell for cell in _filled_only_in(rows, rival) if cell not in puzzle.givens]
        many = 1 + len(cells) // (40 if rival else 12)
        planted = Solution(puzzle.revealing(rows, random.sample(cells, many)), rows)


def _by_filling_cells(planter: Planter, size: Cell, random: Random, deadline: Deadline) -> Solution:
    """Fill cells of the picture where line logic gets stuck, until it settles every cell."""
    planted = planter()
    while True:
        puzzle, cells = planted.puzzle, list("".join(planted.rows))
        assert isinstance(puzzle, Nonogram)
        known = solve_lines(puzzle.rows, puzzle.cols, "?" * len(cells), deadline) or ""
        stuck = [i for i, symbol in enumerate(known) if symbol == "?" and cells[i] == "."]
        if not stuck and _rival(planted, deadline) is None:
            return planted
        for i in random.sample(stuck, 1 + len(stuck) // 30):
            cells[i] = "#"
        planted = planting.nonogram_of(to_rows("".join(cells), puzzle.width))


def _by_renumbering(planter: Planter, size: Cell, random: Random, deadline: Deadline) -> Solution:
    """Where a rival unshades a cell, give that cell a number which the rival shows in its lines.

    No cell can be added to the planted shading, so every rival does unshade one.
    """
    for _ in range(200):
        draft = planting.HitoriDraft(*size, random, deadline)
        for _ in range(20 + sum(size)):
            planted = draft.solution()
            if (rival := _rival(planted, deadline)) is None:
                return planted
            for cell in _filled_only_in(planted.rows, rival):
                shown = [(r, c) for r, c in draft.unshaded_in_line(cell) if rival[r][c] == "."]
                numbers = [draft.numbers[r][c] for r, c in shown]
                twice = [other for other, n in zip(shown, numbers) if numbers.count(n) > 1]
                if shown:
                    draft.repeat(cell, random.choice(twice or shown))
    raise OptionError(f"no unique Hitori of {size[0]}x{size[1]} was found; try a larger board")


def _minimise(planted: Solution, random: Random, deadline: Deadline) -> Solution:
    clues = list(filter(planted.puzzle.is_optional, planted.puzzle.clues()))
    random.shuffle(clues)
    for clue in sorted(clues, key=lambda clue: clue.type == "given"):
        leaner = Solution(planted.puzzle.without([clue]), planted.rows)
        if _rival(leaner, deadline) is None:
            planted = leaner
    return planted


class _Maker(NamedTuple):
    plant: Callable[..., Solution]
    make_unique: Callable[[Planter, Cell, Random, Deadline], Solution]
    option: str | None = None


_MAKERS = {
    "snake": _Maker(planting.plant_snake, partial(_by_giving_cells, bare_tries=10)),
    "nonogram": _Maker(planting.plant_nonogram, _by_filling_cells, "density"),
    "battleships": _Maker(planting.plant_battleships, _by_giving_cells, "fleet"),
    "hitori": _Maker(planting.plant_hitori, _by_renumbering),
}
