"""New puzzles that are proved unique. The same seed gives the same puzzle."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from random import Random
from typing import Any

from ..core import validate
from ..core.limits import Deadline
from ..core.puzzle import Expect, Puzzle
from ..core.solution import Solution
from ..errors import OptionError, quoted
from ..puzzles.generation import GENERATORS, Request, rival_of
from ..solvers.checks import checked


def plant(
    kind: str,
    height: int,
    width: int,
    seed: int = 0,
    *,
    fleet: Sequence[int | Sequence[str]] | None = None,
    density: float | None = None,
    **options: Any,
) -> Puzzle:
    """A seeded board with a planted solution, which need not be its only one."""
    return generate(
        kind, height, width, seed, unique=False, fleet=fleet, density=density, **options
    )


def generate(
    kind: str,
    height: int,
    width: int,
    seed: int = 0,
    *,
    unique: bool = True,
    minimal: bool = False,
    fleet: Sequence[int | Sequence[str]] | None = None,
    density: float | None = None,
    timeout: float | None = None,
    **options: Any,
) -> Puzzle:
    """A puzzle with one solution, which `expect` holds. At the time limit it raises.

    `minimal` removes optional clues until each one left is needed. `fleet` is for Battleships.
    `density` makes a nonogram of independent random cells instead of blobs. Any other
    option goes to the kind's generator: `length` for a Snake, and the number of `colors`.
    """
    if kind not in GENERATORS:
        raise OptionError(
            f"cannot generate {quoted(kind)}; choose from {', '.join(GENERATORS.names())}"
        )
    if minimal and not unique:
        raise OptionError("a minimal puzzle must be unique, so it cannot be merely solvable")
    if density is not None and not 0 <= density <= 1:
        raise OptionError(f"the density must lie between 0 and 1, not {density}")
    generator = GENERATORS[kind]
    options |= {"fleet": fleet, "density": density}
    options = {name: value for name, value in options.items() if value is not None}
    for name in options.keys() - generator.options:
        raise OptionError(f"a {kind} has no {name}")
    size = validate.side(height, "row"), validate.side(width, "column")

    request = Request(*size, Random(f"{kind} {seed}"), Deadline(timeout))
    planter = partial(generator.plant, request, **options)
    made = generator.make_unique(request, planter) if unique else planter()
    if minimal:
        made = _minimise(made, request.random, request.deadline)
    checked(made.puzzle, "".join(made.rows), "the generator")
    expect = Expect(1 if unique else None, (made.rows,))
    return made.puzzle.replace(name=f"{kind}-{height}x{width}-{seed}", expect=expect)


def _minimise(planted: Solution, random: Random, deadline: Deadline) -> Solution:
    clues = list(filter(planted.puzzle.is_optional, planted.puzzle.clues()))
    random.shuffle(clues)
    for clue in sorted(clues, key=lambda clue: (clue.type == "length", clue.type == "given")):
        leaner = Solution(planted.puzzle.without([clue]), planted.rows)
        if rival_of(leaner, deadline) is None:
            planted = leaner
    return planted
