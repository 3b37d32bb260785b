"""New puzzles that are proved unique. The same seed gives the same puzzle."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import partial
from random import Random
from typing import Any

from ..core import validate
from ..core.files import PathLike
from ..core.limits import Deadline
from ..core.puzzle import Expect, Puzzle, Solution
from ..errors import OptionError, quoted
from ..puzzles.from_picture import portrait
from ..puzzles.generation import GENERATORS, Generator, Request, rival_of
from ..solvers.checks import checked
from ..views.colours import MOST_COLOURS
from .difficulty import aimed_at
from .steps.grades import GRADES

_COLOURED = "color-nonogram"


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
    height: int | None = None,
    width: int | None = None,
    seed: int = 0,
    *,
    unique: bool = True,
    minimal: bool = False,
    fleet: Sequence[int | Sequence[str]] | None = None,
    density: float | None = None,
    difficulty: str | None = None,
    picture: PathLike | None = None,
    timeout: float | None = None,
    **options: Any,
) -> Puzzle:
    """A puzzle with one solution, which `expect` holds. At the time limit it raises.

    `minimal` removes optional clues until each one left is needed. `difficulty` is the grade that
    `steps` is to give it. `fleet` is for Battleships. `density` makes a nonogram of independent
    random cells instead of blobs. Any other option goes to the kind's generator: `length` for a
    Snake, and the number of `colors`.

    `picture` is a file to make a nonogram from, whose own size is the default. `meta["changed"]`
    then lists the cells that had to change.
    """
    options |= {"fleet": fleet, "density": density}
    options = {name: value for name, value in options.items() if value is not None}
    kind = _COLOURED if kind == "nonogram" and "colors" in options else kind
    _check(kind, unique, minimal, difficulty, options)
    size, random, deadline = _size(height, width), Random(f"{kind} {seed}"), Deadline(timeout)
    if picture is not None:
        if kind not in ("nonogram", _COLOURED):
            raise OptionError(f"a picture makes a nonogram, not a {kind}")
        if difficulty or "density" in options:
            raise OptionError("a picture decides its nonogram's density and difficulty")
        colors = options.get("colors") if kind == _COLOURED else None
        made = portrait(picture, size, kind == _COLOURED, colors, unique, random, deadline)
    elif size is None:
        raise OptionError("give a size such as --size 10x12, or for a nonogram a --picture")
    else:
        made = _made(
            GENERATORS[kind], Request(*size, random, deadline), unique, minimal, difficulty, options
        )
    puzzle = checked(made.puzzle, "".join(made.rows), "the generator").puzzle
    name = puzzle.name or f"{kind}-{puzzle.height}x{puzzle.width}-{seed}"
    return puzzle.replace(name=name, expect=Expect(1 if unique else None, (made.rows,)))


def _check(
    kind: str, unique: bool, minimal: bool, difficulty: str | None, options: Mapping[str, Any]
) -> None:
    if kind not in GENERATORS:
        choices = ", ".join(GENERATORS.names())
        raise OptionError(f"cannot generate {quoted(kind)}; choose from {choices}")
    if (minimal or difficulty) and not unique:
        which = "minimal" if minimal else "graded"
        raise OptionError(f"a {which} puzzle must be unique, so it cannot be merely solvable")
    if difficulty not in (None, *GRADES):
        raise OptionError(f"unknown grade {quoted(difficulty)}; choose from {', '.join(GRADES)}")
    if not 0 <= (density := options.get("density", 0)) <= 1:
        raise OptionError(f"the density must lie between 0 and 1, not {density}")
    for name in options.keys() - GENERATORS[kind].options:
        raise OptionError(f"a {kind} has no {name}")
    if kind == _COLOURED and options.get("colors", 1) not in range(1, MOST_COLOURS + 1):
        raise OptionError(
            f"expected from 1 to {MOST_COLOURS} colours, not {quoted(options['colors'])}"
        )


def _size(height: int | None, width: int | None) -> tuple[int, int] | None:
    if height is None or width is None:
        if height != width:
            raise OptionError("give both a height and a width")
        return None
    return validate.side(height, "row"), validate.side(width, "column")


def _made(
    generator: Generator,
    request: Request,
    unique: bool,
    minimal: bool,
    difficulty: str | None,
    options: Mapping[str, Any],
) -> Solution:
    planter = partial(generator.plant, request, **options)

    def make() -> Solution:
        made = generator.make_unique(request, planter) if unique else planter()
        return _minimise(made, request.random, request.deadline) if minimal else made

    return aimed_at(difficulty, request, generator, make, not minimal) if difficulty else make()


def _minimise(planted: Solution, random: Random, deadline: Deadline) -> Solution:
    clues = list(filter(planted.puzzle.is_optional, planted.puzzle.clues()))
    random.shuffle(clues)
    for clue in sorted(clues, key=lambda clue: (clue.type == "length", clue.type == "given")):
        leaner = Solution(planted.puzzle.without([clue]), planted.rows)
        if rival_of(leaner, deadline) is None:
            planted = leaner
    return planted
