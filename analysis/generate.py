"""New puzzles that are proved unique. The same seed gives the same puzzle."""

import os
from collections import abc
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing
from functools import partial
from random import Random
from typing import Any

from ..core import validate
from ..core.files import PathLike
from ..core.guard import Board, guarded
from ..core.parsing.document import stem_of
from ..core.puzzle import Expect, Puzzle, Solution
from ..errors import OptionError, quoted
from ..rules.generation import GENERATORS, Generator, Request, rival_of
from ..solvers.checks import checked
from .difficulty import Tries, aimed_at
from .steps.arguments import GRADES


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
    threshold: float | None = None,
    crop: bool = False,
    timeout: float | None = None,
    progress: Callable[[int, int], object] = lambda done, most: None,
    **options: Any,
) -> Puzzle:
    """A puzzle with one solution, which `expect` holds. At the time limit it raises.

    `minimal` removes optional clues until each one left is needed. `difficulty` is the grade that
    `steps` is to give it; `progress` is told the tries so far, and the most. `fleet`, `density` and
    any other option, such as `length`, `colors` or `variant`, go to the kind's generator.

    `picture` is a file to make the puzzle from, whose own size is the default. `meta["changed"]`
    then lists the cells that had to change. An image's cell is filled if its brightness is below
    the `threshold`, from 0 to 1. `crop` cuts off empty margins.
    """
    options |= {"fleet": fleet, "density": density}
    options = {name: value for name, value in options.items() if value is not None}
    if kind not in GENERATORS:
        choices = ", ".join(GENERATORS.names())
        raise OptionError(f"cannot generate {quoted(kind)}; choose from {choices}")
    kind = next((x for name, x in GENERATORS[kind].hands_over.items() if name in options), kind)
    _check(kind, unique, minimal, difficulty, options)
    size, random = _size(height, width), Random(f"{kind} {seed}")
    making: Iterator[Tries | Solution]
    if picture is not None:
        if difficulty or options.keys() - {"colors"}:
            raise OptionError("a picture decides its puzzle's density and difficulty")
        look = options.get("colors"), threshold, crop
        making = _from_picture(kind, picture, size, look, unique, random)
    elif threshold is not None or crop:
        raise OptionError("a threshold and cropping are for a picture")
    elif size is None:
        raise OptionError("give a size such as --size 10x12, or for a nonogram a --picture")
    else:
        making = _from_chance(kind, Request(*size, random), unique, minimal, difficulty, options)
    work = _finishing(making, kind, seed, unique)
    with closing(guarded(work, timeout, Board(kind, *(size or (0, 0))))) as news:
        for each in news:
            if isinstance(each, Puzzle):
                return each
            progress(*each)
    raise AssertionError("the work ends with a puzzle, or raises")


def _finishing(
    making: Iterator[Tries | Solution], kind: str, seed: int, unique: bool
) -> abc.Generator[Tries | Puzzle, None, None]:
    """Pass the progress on, and at last give the puzzle, checked and named."""
    for made in making:
        if isinstance(made, Tries):
            yield made
            continue
        puzzle = made.puzzle
        checked(puzzle, puzzle.answer_layout.grid(made.rows), "the generator")
        name = puzzle.name or f"{kind}-{puzzle.height}x{puzzle.width}-{seed}"
        yield puzzle.replace(name=name, expect=Expect(1 if unique else None, (made.rows,)))


def _from_chance(
    kind: str,
    request: Request,
    unique: bool,
    minimal: bool,
    difficulty: str | None,
    options: Mapping[str, Any],
) -> Iterator[Tries | Solution]:
    generator = GENERATORS[kind]
    make = partial(_made, generator, request, unique, minimal, options)
    if difficulty:
        yield from aimed_at(difficulty, request, generator, make, varies=not minimal)
    else:
        yield make()


def _check(
    kind: str, unique: bool, minimal: bool, difficulty: str | None, options: Mapping[str, Any]
) -> None:
    if (minimal or difficulty) and not unique:
        which = "minimal" if minimal else "graded"
        raise OptionError(f"a {which} puzzle must be unique, so it cannot be merely solvable")
    if difficulty not in (None, *GRADES):
        raise OptionError(f"unknown grade {quoted(difficulty)}; choose from {', '.join(GRADES)}")
    for name in options.keys() - GENERATORS[kind].options:
        raise OptionError(f"a {kind} has no {name}")


def _from_picture(
    kind: str,
    path: PathLike,
    size: tuple[int, int] | None,
    look: tuple[int | None, float | None, bool],
    unique: bool,
    random: Random,
) -> Iterator[Solution]:
    """The puzzle of a picture in a file. `meta["changed"]` has the cells that made it unique."""
    from ..formats.images import read_picture

    generator = GENERATORS[kind]
    if generator.from_picture is None:
        raise OptionError(f"a picture makes a nonogram, not a {kind}")
    rows, palette = read_picture(path, size, "colors" in generator.options, *look)
    request = Request(len(rows), len(rows[0]), random)
    made = generator.from_picture(request, rows, palette, unique)
    changed = [(r, c) for r, c in made.puzzle.answer_layout.places if rows[r][c] != made.rows[r][c]]
    name = stem_of(os.fspath(path)).strip("-") or None
    yield Solution(made.puzzle.replace(name=name, meta={"changed": changed}), made.rows)


def _size(height: int | None, width: int | None) -> tuple[int, int] | None:
    if height is None or width is None:
        if height != width:
            raise OptionError("give both a height and a width")
        return None
    return validate.side(height, "row"), validate.side(width, "column")


def _made(
    generator: Generator, request: Request, unique: bool, minimal: bool, options: Mapping[str, Any]
) -> Solution:
    planter = partial(generator.plant, request, **options)
    made = generator.make_unique(request, planter) if unique else planter()
    return _minimise(made, request.random) if minimal else made


def _minimise(planted: Solution, random: Random) -> Solution:
    clues = list(filter(planted.puzzle.is_optional, planted.puzzle.clues()))
    random.shuffle(clues)
    for clue in sorted(clues, key=lambda clue: (clue.type == "length", clue.type == "given")):
        leaner = Solution(planted.puzzle.without([clue]), planted.rows)
        if rival_of(leaner) is None:
            planted = leaner
    return planted
