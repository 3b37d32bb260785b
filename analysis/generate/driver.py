"""New puzzles that are proved unique. The same seed gives the same puzzle."""

import os
from collections import abc
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import closing
from functools import partial
from random import Random
from typing import Any

from ...core.extensions import stem_of
from ...core.files import PathLike
from ...core.geometry import EMPTY
from ...core.guard import Workload, guarded
from ...core.inputs import TableLike
from ...core.puzzle import Expect, Puzzle, Solution
from ...errors import OptionError, either, option, quoted
from ...kind.kind import Kind
from ...kind.making import Planter, Request, Strategy
from ...kind.registry import KINDS, as_kind
from ...planting.general import strategy_of
from ...planting.themes import Themed
from ...planting.uniqueness import rival_of
from ...planting.unsolvable import unsolvable
from ...solvers.checks import checked
from .difficulty import Tries, aimed_at, eased
from .masks import mask_in
from .naming import meta_for, name_for
from .wishes import Wishes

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
    symmetry: str | None = None,
    mask: PathLike | TableLike | None = None,
    clues: int | None = None,
    picture: PathLike | None = None,
    threshold: float | None = None,
    crop: bool = False,
    timeout: float | None = None,
    progress: Callable[[int, int], object] = lambda done, most: None,
    **options: Any,
) -> Puzzle:
    """Return a new puzzle with one solution, which `expect` holds. At the time limit it raises.

    With `no_solution`, it is instead proved to have none, and no count of its clues shows that.
    `minimal` removes optional clues until each one left is needed. `difficulty` is the grade that
    `steps` is to give it; `progress` is called with the tries so far, and the most. Any other
    option, such as `fleet`, `density`, `length`, `colors` or `variant`, is one of the kind's own.

    Where clues stand in cells, their places may have a `symmetry`: "rotate", "quarter", "mirror" or
    "diagonal". A `mask` is a file or a table with `#` at just those places, and gives the size.
    `clues` is the most that there may be.

    `picture` is a file to make the puzzle from, whose own size is the default. `meta["changed"]`
    then lists the cells that had to change. An image's cell is filled if its brightness is below
    the `threshold`, from 0 to 1. `crop` cuts off empty margins.
    """
    options = {name: value for name, value in options.items() if value is not None}
    own = kind_to_make(kind, options)
    rows = None if mask is None else mask_in(mask)
    wishes = Wishes(not unique, no_solution, minimal, difficulty, symmetry, rows, clues)
    wishes.check(own, options)
    size, random = wishes.size(own, height, width), Random(f"{own.kind} {seed}")
    making: Iterator[Tries | Solution | Puzzle]
    if picture is not None:
        if wishes._replace(solvable_only=False, minimal=False) != Wishes() or options.keys() - {
            "colors"
        }:
            raise OptionError("a picture decides its puzzle's clues, density and difficulty")
        look = options.get("colors"), threshold, crop
        making = _from_picture(own.kind, picture, size, look, unique, random)
    elif threshold is not None or crop:
        raise OptionError("a threshold and cropping are for a picture")
    elif size is None:
        example = either("--size 10x12", "height=10, width=12")
        raise OptionError(f"give a size such as {example}, or for a nonogram {option('picture')}")
    else:
        making = _from_chance(own, Request(*size, random), wishes, options)
    stated = wishes._asdict() | {"threshold": threshold, "crop": crop}
    work = _finishing(making, seed, unique, {k: x for k, x in stated.items() if x} | options)
    with closing(guarded(work, timeout, Workload(own, size[0] * size[1] if size else 0))) as news:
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


def _from_chance(
    kind: type[Kind], request: Request, wishes: Wishes, options: Mapping[str, Any]
) -> Iterator[Tries | Solution | Puzzle]:
    theme, taken = wishes.theme(kind)
    planter = partial(kind.plant, request, **options, **taken)
    strategy = strategy_of(kind) if theme is None else Themed(kind, request, theme)
    # With every clue that its solution bears out, a changed board would be wrong at a glance.
    is_planted = wishes.solvable_only or (wishes.no_solution and kind.strategy() is not None)
    make = partial(_made, kind, request, planter, None if is_planted else strategy, wishes.minimal)
    if wishes.no_solution:
        yield unsolvable(request, make)
    elif wishes.difficulty:
        yield from aimed_at(wishes.difficulty, request, strategy, make, varies=not wishes.minimal)
    elif kind.needs_easing and not (is_planted or wishes.minimal or wishes.mask or wishes.clues):
        yield eased(make(), request, strategy)
    else:
        yield make()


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


def _made(
    kind: type[Kind], request: Request, planter: Planter, strategy: Strategy | None, minimal: bool
) -> Solution:
    """Return a new puzzle, never an empty board. With no strategy it need not be unique."""
    for _ in range(_TRIES):
        made = strategy.make_unique(request, planter) if strategy else planter()
        if minimal:
            made = _minimise(made, request.random)
        if not _is_empty(made):
            return made
        if kind.gives_cells() and not strategy:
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
