"""New puzzles that are proved unique. The same seed gives the same puzzle."""

import os
from collections import abc
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import closing
from functools import partial
from random import Random
from typing import Any

from ...core import validate
from ...core.extensions import stem_of
from ...core.files import PathLike
from ...core.geometry import EMPTY
from ...core.guard import Workload, guarded
from ...core.puzzle import Expect, Puzzle, Solution
from ...core.words import indefinite, listed
from ...errors import OptionError, either, option, quoted
from ...kind.kind import Kind
from ...kind.making import Request
from ...kind.registry import KINDS, as_kind
from ...planting.general import strategy_of
from ...planting.uniqueness import rival_of
from ...planting.unsolvable import unsolvable
from ...solvers.checks import checked
from ..steps.arguments import GRADES
from .difficulty import Tries, aimed_at
from .naming import meta_for, name_for

_TRIES = 20  # at a board that is not empty
_TINY = 6  # cells


def plant(kind: str, height: int, width: int, seed: int = 0, **options: Any) -> Puzzle:
    """Return a seeded board with a planted solution, which need not be its only one."""
    return generate(kind, height, width, seed, unique=False, **options)


def generate(
    kind: str,
    height: int | None = None,
    width: int | None = None,
    seed: int = 0,
    *,
    unique: bool = True,
    no_solution: bool = False,
    minimal: bool = False,
    difficulty: str | None = None,
    picture: PathLike | None = None,
    threshold: float | None = None,
    crop: bool = False,
    timeout: float | None = None,
    progress: Callable[[int, int], object] = lambda done, most: None,
    **options: Any,
) -> Puzzle:
    """A puzzle with one solution, which `expect` holds. At the time limit it raises.

    With `no_solution`, it is instead proved to have none, and no count of its clues shows that.
    `minimal` removes optional clues until each one left is needed. `difficulty` is the grade that
    `steps` is to give it; `progress` is told the tries so far, and the most. Any other option,
    such as `fleet`, `density`, `length`, `colors` or `variant`, goes to the kind's `plant`.

    `picture` is a file to make the puzzle from, whose own size is the default. `meta["changed"]`
    then lists the cells that had to change. An image's cell is filled if its brightness is below
    the `threshold`, from 0 to 1. `crop` cuts off empty margins.
    """
    options = {name: value for name, value in options.items() if value is not None}
    kind = kind_to_make(kind, options).kind
    _check(kind, unique, minimal, difficulty, options)
    if no_solution and (minimal or difficulty or picture is not None or not unique):
        cause = "cannot be minimal, graded, merely solvable, or made from a picture"
        raise OptionError(f"a puzzle with no solution {cause}")
    flags: dict[str, Any] = {
        "solvable_only": not unique,
        "no_solution": no_solution,
        "minimal": minimal,
    }
    flags |= {"difficulty": difficulty, "threshold": threshold, "crop": crop}
    recorded = {name: value for name, value in flags.items() if value} | options
    size, random = _size(height, width), Random(f"{kind} {seed}")
    making: Iterator[Tries | Solution | Puzzle]
    if picture is not None:
        if difficulty or options.keys() - {"colors"}:
            raise OptionError("a picture decides its puzzle's density and difficulty")
        look = options.get("colors"), threshold, crop
        making = _from_picture(kind, picture, size, look, unique, random)
    elif threshold is not None or crop:
        raise OptionError("a threshold and cropping are for a picture")
    elif size is None:
        example = either("--size 10x12", "height=10, width=12")
        raise OptionError(f"give a size such as {example}, or for a nonogram {option('picture')}")
    elif no_solution:
        making = _without_solution(KINDS[kind], Request(*size, random), options)
    else:
        making = _from_chance(kind, Request(*size, random), unique, minimal, difficulty, options)
    work = _finishing(making, seed, unique, recorded)
    workload = Workload(KINDS[kind], size[0] * size[1] if size else 0)
    with closing(guarded(work, timeout, workload)) as news:
        for each in news:
            if isinstance(each, Puzzle):
                return each
            progress(*each)
    raise AssertionError("the work ends with a puzzle, or raises")


def kind_to_make(name: str, options: Collection[str]) -> type[Kind]:
    """Return the kind with this name, or the one that it hands over to for one of these options."""
    if name not in KINDS:
        raise OptionError(f"cannot generate {quoted(name)}; choose from {', '.join(KINDS.names())}")
    others = (other for option, other in KINDS[name].hands_over.items() if option in options)
    return KINDS[next(others, name)]


def _finishing(
    making: Iterator[Tries | Solution | Puzzle], seed: int, unique: bool, options: Mapping[str, Any]
) -> abc.Generator[Tries | Puzzle, None, None]:
    """Pass the progress on, and at last give the puzzle, checked and named."""
    for made in making:
        if isinstance(made, Tries):
            yield made
            continue
        if isinstance(made, Solution):
            puzzle, expect = made.puzzle, Expect(1 if unique else None, (made.rows,))
            checked(puzzle, puzzle.answer_layout.grid(made.rows), "the generator")
        else:
            puzzle, expect = made, Expect(0)
        name = puzzle.name or name_for(puzzle.kind, puzzle.height, puzzle.width, seed, options)
        meta = meta_for(seed, options) | {**puzzle.meta}
        yield puzzle.replace(name=name, meta=meta, expect=expect)


def _without_solution(
    kind: type[Kind], request: Request, options: Mapping[str, Any]
) -> Iterator[Puzzle]:
    """With every clue that its solution bears out, a changed board would be wrong at a glance."""
    has_spare_clues = kind.strategy() is None
    yield unsolvable(request, partial(_made, kind, request, has_spare_clues, False, options))


def _from_chance(
    kind: str,
    request: Request,
    unique: bool,
    minimal: bool,
    difficulty: str | None,
    options: Mapping[str, Any],
) -> Iterator[Tries | Solution]:
    make = partial(_made, KINDS[kind], request, unique, minimal, options)
    if difficulty:
        yield from aimed_at(difficulty, request, strategy_of(KINDS[kind]), make, varies=not minimal)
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
    known = KINDS[kind].option_names()
    for name in options:
        if name not in known:
            raise OptionError(_no_such_option(kind, name, known))


def _no_such_option(kind: str, name: str, known: Collection[str]) -> str:
    if name == "size":
        return f"give the size as a height and a width, as in generate({kind!r}, 9, 9)"
    advice = f", or use {listed(list(map(option, known)), 'or')}" if known else ""
    return f"{option(name)} does not apply to {indefinite(kind)}; leave it out{advice}"


def _from_picture(
    kind: str,
    path: PathLike,
    size: tuple[int, int] | None,
    look: tuple[int | None, float | None, bool],
    unique: bool,
    random: Random,
) -> Iterator[Solution]:
    """The puzzle of a picture in a file. `meta["changed"]` has the cells that made it unique."""
    from ...formats.images import read_picture

    if not KINDS[kind].is_made_from_pictures():
        raise OptionError(f"a picture makes a nonogram, not a {kind}")
    rows, palette = read_picture(path, size, "colors" in KINDS[kind].option_names(), *look)
    request = Request(len(rows), len(rows[0]), random)
    made = KINDS[kind].from_picture(request, rows, palette, unique)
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
    kind: type[Kind], request: Request, unique: bool, minimal: bool, options: Mapping[str, Any]
) -> Solution:
    """Return a new puzzle, which is never an empty board."""
    planter = partial(kind.plant, request, **options)
    for _ in range(_TRIES):
        made = strategy_of(kind).make_unique(request, planter) if unique else planter()
        if minimal:
            made = _minimise(made, request.random)
        if not _is_empty(made):
            return made
        if kind.gives_cells() and not unique:
            places = made.puzzle.answer_layout.places
            shown = request.random.sample(places, 1 + len(places) // 4)
            return Solution(made.puzzle.revealing(made.rows, shown), made.rows)
    raise OptionError(
        f"every {kind.kind} of {request.height}x{request.width} that was made is an empty board; "
        "try another size or, for a kind of your own, give its rules a `read` or the kind a `plant`"
    )


def _is_empty(made: Solution) -> bool:
    """Return whether a board shows nothing at all. A tiny one may well need nothing."""
    puzzle = as_kind(made.puzzle)
    if puzzle.clues() or puzzle.height * puzzle.width <= _TINY:
        return False
    values = (layer.of(puzzle) for layer in puzzle.layers if layer.is_required)
    return all(map(_is_blank, values))


def _is_blank(value: object) -> bool:
    if isinstance(value, tuple):
        return all(map(_is_blank, value))
    return value is None or (isinstance(value, str) and not value.strip(EMPTY))


def _minimise(planted: Solution, random: Random) -> Solution:
    """Remove each clue that can go: the kind's own, then given cells, then customary ones."""
    puzzle = as_kind(planted.puzzle)
    clues = list(filter(puzzle.is_optional, puzzle.clues()))
    random.shuffle(clues)
    for clue in sorted(clues, key=lambda clue: (puzzle.is_customary(clue), clue.type == "given")):
        leaner = Solution(planted.puzzle.without([clue]), planted.rows)
        if rival_of(leaner) is None:
            planted = leaner
    return planted
